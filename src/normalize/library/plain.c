/* Each call gets a pure internal function of its own, with the types and ranks that it needs, which
 * hands its arguments to the runtime. So the call stays where it is, be that in a WHERE, a FORALL
 * or an output list. */
#include "normalize/library/plain.h"

#include "ir/build.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "lower/outline.h"
#include "lower/runtime.h"
#include "normalize/library/task.h"

typedef struct {
    Program *program;
    Unit *unit;
} Caller;

/* The function in the making. Its nodes are shared until it is finished. */
typedef struct {
    Program *program;
    Unit *unit;
    Expr *call; /* with the dummies as its arguments */
    Stmt **body;
} Function;

static Expr *size_of(const Function *function, Expr *array, Expr *dim)
{
    return intrinsic_call(function->program, "size", EXPRS(array, dim, build_integer(INDEX_KIND)));
}

static Expr **extents_of(const Function *function, Expr *array)
{
    Expr **extents = NULL;
    for (int d = 1; array && d <= array->rank; d++)
        arrput(extents, size_of(function, array, build_integer(d)));
    return extents;
}

/* The array whose shape and length the result has. */
static Expr *model_of(const Function *function)
{
    Expr *base = intrinsic_argument(function->call, "base");
    return base ? base : function->call->operands[0];
}

static Expr *new_array(const Function *function, const char *name, Type type, Expr **extents)
{
    if (type.base == TYPE_CHARACTER)
        type.length =
            intrinsic_call(function->program, "len", EXPRS(copy_expr(model_of(function))));
    Symbol *array = build_variable(function->unit, name, type);
    FOR_EACH (extent, extents)
        arrput(array->dimensions, ((Bounds){build_integer(1), copy_expr(extent)}));
    return build_symbol(array);
}

static Expr *new_dummy(Outline *outline, Name keyword, Expr *argument)
{
    Type type = argument->type;
    type.length = NULL;
    Symbol *dummy = outline_dummy(outline, keyword, type, argument);
    dummy->attributes |= ATTR_IN | (expr_may_be_absent(argument) ? ATTR_OPTIONAL : 0);
    for (int d = 0; d < argument->rank; d++)
        arrput(dummy->dimensions, (Bounds){.lower = build_integer(1)});
    return build_symbol(dummy);
}

static void assign(Function *function, Expr *target, Expr *value)
{
    arrput(function->body, build_assign(function->unit->at, target, value));
}

static Expr *new_result(Function *function)
{
    Expr *model = model_of(function);
    Expr **extents = task_has_columns(function->call)
                         ? EXPRS(build_integer(model->rank), size_of(function, model, NULL))
                         : extents_of(function, model);
    Expr *result = new_array(function, "answer", function->call->type, extents);
    result->symbol->attributes |= ATTR_RESULT;
    function->unit->result = result->symbol;
    function->unit->self->type = result->type;
    if (intrinsic_argument(function->call, "base"))
        assign(function, result, model);
    return result;
}

/* A variable with the operand's values, in the shape of the first argument. */
static Expr *as_array(Function *function, const char *name, Expr *operand, Type type)
{
    bool is_flag = operand->type.base == TYPE_LOGICAL && expr_may_be_absent(operand);
    if (operand->kind == EXPR_SYMBOL && operand->rank > 0 && !is_flag)
        return operand;
    Expr *array =
        new_array(function, name, type, extents_of(function, function->call->operands[0]));
    Stmt *fill = build_assign(function->unit->at, array, operand);
    if (is_flag) {
        assign(function, array, build_logical(true));
        fill = build_if_so(function->program, fill->at, "present", operand, STMTS(fill));
    }
    arrput(function->body, fill);
    return array;
}

static void call_runtime(Function *function, Expr *result)
{
    Program *program = function->program;
    TaskOperands operands = task_operands(
        program, function->call, extents_of(function, intrinsic_argument(function->call, "base")));
    Expr *array = as_array(function, "values", operands.array, operands.type);
    Expr *mask = operands.mask, *key = operands.key;
    Expr **arguments =
        EXPRS(result, array, mask ? as_array(function, "chosen", mask, mask->type) : NULL,
              key ? as_array(function, "keys", key, key->type) : NULL);
    Expr **sizes = NULL;
    FOR_INDEX (i, arguments) {
        arrput(sizes,
               arguments[i] ? runtime_element_bytes(program, arguments[i]) : build_integer(0));
        arguments[i] = arguments[i] ? arguments[i] : build_index_array(NULL);
    }
    APPEND_ALL(sizes, EXPRS(size_of(function, result, NULL), build_integer(array->rank)));
    APPEND_ALL(sizes, extents_of(function, array));
    arrput(arguments, build_index_array(sizes));
    TaskSite site = {.program = program, .unit = function->unit, .at = function->unit->at};
    task_emit(site, "library_plain", function->call, arguments, &function->body);
}

static bool replace_call(Expr **slot, void *context)
{
    const Caller *caller = context;
    Expr *call = *slot;
    if (!task_is_call(call))
        return true;
    Outline outline = outline_begin(caller->program, caller->unit, call->name, call->at);
    Function function = {caller->program, outline.unit, pool_copy(call, sizeof *call), NULL};
    function.unit->kind = UNIT_FUNCTION;
    function.unit->is_pure = true;
    function.call->operands = copy_exprs(call->operands);
    FOR_INDEX (i, call->operands)
        if (call->operands[i])
            function.call->operands[i] =
                new_dummy(&outline, intrinsic_keyword(call, i), call->operands[i]);
    call_runtime(&function, new_result(&function));
    function.unit->body = copy_stmts(function.body);
    *call = (Expr){.kind = EXPR_CALL,
                   .at = call->at,
                   .type = call->type,
                   .rank = call->rank,
                   .keyword = call->keyword,
                   .symbol = function.unit->self,
                   .operands = outline.arguments};
    return true;
}

static bool refuse_call(Expr **slot, void *unused)
{
    (void)unused;
    if (task_is_call(*slot))
        diagnostic_error((*slot)->at, "'%s' in a declaration is not supported", (*slot)->name);
    return true;
}

void normalize_plain_library(Translation *translation)
{
    Unit **units = walk_units(translation->program);
    FOR_EACH (unit, units) {
        Symbol **symbols = walk_symbols(unit);
        FOR_EACH (symbol, symbols)
            walk_declaration(symbol, refuse_call, NULL);
        walk_all_exprs(unit->body, replace_call, &(Caller){translation->program, unit});
    }
}
