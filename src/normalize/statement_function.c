/* A reference to a statement function becomes its body, converted to the function's type. One that
 * involves other functions or characters stays, and so does one that would grow too large; the
 * mapped arrays that it reads then stay whole. */
#include "analysis/usage.h"
#include "ir/build.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "normalize/hpf.h"

/* Nodes made for one reference, with those within it. Each level of nesting can square them. */
enum { MOST_NODES = 10000 };

typedef struct {
    Program *program;
    int nodes;
} Expansion;

static bool is_call(const Expr *expr)
{
    return (expr->kind == EXPR_CALL && expr->symbol->kind != SYMBOL_STATEMENT_FUNCTION) ||
           (expr->kind == EXPR_INTRINSIC && intrinsic_class(expr) >= INTRINSIC_RANDOM);
}

static Expr *converted(const Program *program, Expr *value, Type type)
{
    static const char *const conversions[] = {[TYPE_INTEGER] = "int",
                                              [TYPE_REAL] = "real",
                                              [TYPE_COMPLEX] = "cmplx",
                                              [TYPE_LOGICAL] = "logical"};
    if (types_agree(value->type, type))
        return value->kind == EXPR_BINARY || value->kind == EXPR_UNARY || expr_variable(value)
                   ? build_paren(value)
                   : value;
    Expr *kind = build_integer_of_kind(type.kind, program->kinds.integer);
    return intrinsic_call(program, conversions[type.base],
                          type.base == TYPE_COMPLEX ? EXPRS(value, NULL, kind)
                                                    : EXPRS(value, kind));
}

static bool can_expand(const Expr *call)
{
    FOR_EACH (argument, call->operands)
        if (expr_has(argument, is_call) || argument->type.base >= TYPE_CHARACTER)
            return false;
    return call->type.base < TYPE_CHARACTER && !expr_has(call->symbol->initial, is_call);
}

static bool is_reference(const Expr *expr)
{
    return expr->kind == EXPR_CALL && expr->symbol->kind == SYMBOL_STATEMENT_FUNCTION;
}

static void keep_arrays_whole(const Symbol *function)
{
    Use *uses = usage_of_expr(function->initial);
    FOR_EACH (use, uses)
        if (use.variable->dimensions)
            use.variable->replicated_because =
                pool_format("the statement function %s reads it", function->name);
}

static bool count_node(Expr **slot, void *nodes)
{
    (void)slot;
    return ++*(int *)nodes <= MOST_NODES;
}

static bool expand_within(Expr **slot, void *context)
{
    Expansion *expansion = context;
    Expr *call = *slot;
    if (!is_reference(call) || expansion->nodes > MOST_NODES)
        return true;
    const Symbol *function = call->symbol;
    if (!can_expand(call)) {
        keep_arrays_whole(function);
        return true;
    }
    Expr *body = copy_expr(function->initial);
    FOR_INDEX (i, function->members)
        body = copy_substituting(body, function->members[i], call->operands[i]);
    walk_expr(&body, count_node, &expansion->nodes);
    walk_expr(&body, expand_within, expansion);
    *slot = converted(expansion->program, body, function->type);
    (*slot)->keyword = call->keyword;
    return false;
}

static bool expand(Expr **slot, void *program)
{
    if (!is_reference(*slot))
        return true;
    Expansion expansion = {.program = program};
    Expr *expanded = copy_expr(*slot);
    walk_expr(&expanded, expand_within, &expansion);
    if (expansion.nodes > MOST_NODES) {
        keep_arrays_whole((*slot)->symbol);
        return true;
    }
    *slot = expanded;
    return false;
}

static bool note_use(Expr **slot, void *context)
{
    Symbol *function = (*slot)->symbol, ***used = context;
    if (is_reference(*slot) && !CONTAINS(*used, function)) {
        arrput(*used, function);
        walk_expr(&function->initial, note_use, used);
    }
    return true;
}

void normalize_statement_functions(Translation *translation)
{
    Unit **units = walk_units(translation->program);
    Symbol **used = NULL;
    FOR_EACH (unit, units) {
        walk_all_exprs(unit->body, expand, translation->program);
        walk_all_exprs(unit->body, note_use, &used);
    }
    FOR_EACH (unit, units)
        for (int i = COUNT(unit->symbols) - 1; i >= 0; i--)
            if (unit->symbols[i]->kind == SYMBOL_STATEMENT_FUNCTION &&
                !CONTAINS(used, unit->symbols[i]))
                arrdel(unit->symbols, i);
}
