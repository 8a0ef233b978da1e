/* Reduces the library's functions to three kinds of work. A name such as SUM_PREFIX gives the
 * operation and the function. COUNT is a sum of ones, and the indices of a scatter become one. */
#include "normalize/library/task.h"

#include <string.h>

#include "ir/build.h"
#include "ir/intrinsic_table.h"
#include "ir/walk.h"
#include "lower/runtime.h"

static bool has_ending(const Expr *call, const char *endings)
{
    const char *underscore = strrchr(call->name, '_');
    return underscore && name_among(underscore + 1, endings);
}

/* "sum" for SUM_PREFIX. */
static const char *stem_of(const Expr *call)
{
    return pool_string(call->name, strcspn(call->name, "_"));
}

bool task_is_call(const Expr *expr)
{
    return expr->kind == EXPR_INTRINSIC && intrinsic_of(expr)->module &&
           has_ending(expr, "prefix suffix scatter up down");
}

bool task_has_columns(const Expr *call)
{
    return name_is(stem_of(call), "grade") && !intrinsic_argument(call, "dim");
}

static Expr *one_if(const Program *program, Expr *condition, int kind)
{
    return intrinsic_call(
        program, "merge",
        EXPRS(build_integer_of_kind(1, kind), build_integer_of_kind(0, kind), condition));
}

static Expr *index_of(const Expr *call, int dimension)
{
    return intrinsic_argument(call, pool_format("indx%d", dimension + 1));
}

/* i + m * (j + n * (k - 1) - 1), for a base of m by n by any. */
static Expr *place_in_base(const Program *program, const Expr *call, Expr **extents)
{
    Expr *place = index_of(call, call->rank - 1);
    for (int d = call->rank - 2; d >= 0; d--) {
        Expr *planes = build_binary(OP_SUBTRACT, place, build_integer_of_kind(1, INDEX_KIND));
        place = build_binary(OP_ADD, index_of(call, d),
                             build_binary(OP_MULTIPLY, build_index(program, extents[d]), planes));
    }
    return place;
}

static Type element_type(const Expr *call)
{
    return name_is(stem_of(call), "grade") ? call->operands[0]->type : call->type;
}

TaskOperands task_operands(const Program *program, const Expr *call, Expr **base_extents)
{
    TaskOperands operands = {.array = call->operands[0],
                             .type = element_type(call),
                             .key = intrinsic_argument(call, "segment")};
    if (intrinsic_argument(call, "array"))
        operands.mask = intrinsic_argument(call, "mask");
    if (name_is(stem_of(call), "count"))
        operands.array = one_if(program, operands.array, call->type.kind);
    if (!has_ending(call, "scatter"))
        return operands;
    operands.key = place_in_base(program, call, base_extents);
    if (call->type.base == TYPE_CHARACTER) /* a copy, which takes the length of the base */
        operands.array = build_paren(operands.array);
    return operands;
}

static const char *operation_of(const Expr *call)
{
    static const struct {
        const char *stems, *operation;
    } operations[] = {
        {"sum count", "sum"}, {"product", "product"}, {"maxval", "max"},         {"minval", "min"},
        {"all iall", "and"},  {"any iany", "or"},     {"parity iparity", "xor"},
    };
    for (int i = 0; i < LENGTH_OF(operations); i++)
        if (name_among(stem_of(call), operations[i].stems))
            return operations[i].operation;
    return "copy";
}

static const char *function_of(const Expr *call)
{
    if (has_ending(call, "up down"))
        return call->name;
    return has_ending(call, "scatter") ? "scatter_onto" : strchr(call->name, '_') + 1;
}

/* The reduction of the same name, of no elements. */
static Expr *empty_value(const Program *program, const Expr *call)
{
    const char *stem = stem_of(call);
    if (!has_ending(call, "prefix suffix") || name_is(stem, "copy"))
        return build_integer(0);
    Expr *none = NEW(Expr, .kind = EXPR_ARRAY, .type = call->type, .rank = 1, .value = 1);
    return intrinsic_call(program, name_is(stem, "count") ? "sum" : stem, EXPRS(none));
}

static Expr *exclusive_flag(TaskSite site, Expr *exclusive, Stmt ***out)
{
    if (!exclusive)
        return build_integer(0);
    Expr *flag = one_if(site.program, exclusive, INDEX_KIND);
    if (!expr_may_be_absent(exclusive))
        return flag;
    Expr *saved = build_symbol(build_variable(site.unit, "is_exclusive", flag->type));
    arrput(*out, build_assign(site.at, saved, build_integer(0)));
    arrput(*out, build_if_so(site.program, site.at, "present", exclusive,
                             STMTS(build_assign(site.at, saved, flag))));
    return saved;
}

void task_emit(TaskSite site, const char *function, const Expr *call, Expr **arrays, Stmt ***out)
{
    Program *program = site.program;
    Expr *dim = intrinsic_argument(call, "dim");
    Expr *type = name_is(stem_of(call), "copy") ? build_integer(0)
                                                : runtime_type_code(program, element_type(call));
    Expr **task = EXPRS(runtime_constant(program, function_of(call)), type,
                        runtime_constant(program, operation_of(call)), build_integer(dim != NULL),
                        dim ? dim : build_integer(0),
                        exclusive_flag(site, intrinsic_argument(call, "exclusive"), out),
                        build_integer(site.keeps_order));
    Expr **arguments = EXPRS(build_index_array(task), empty_value(program, call));
    APPEND_ALL(arguments, arrays);
    arrput(*out, runtime_call(program, site.at, function, arguments));
}
