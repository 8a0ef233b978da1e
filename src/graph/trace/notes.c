/* The tracer hears of one element at a time, so sections, implied DOs and FORALLs become loops. */
#include "graph/trace/notes.h"

#include "analysis/effects.h"
#include "emit/fortran.h"
#include "ir/build.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "lower/runtime.h"

/* The way from a designator to its elements. */
typedef struct {
    Program *program;
    Unit *unit;
    Position at;
    bool wants_first; /* just the first element, and so no loops */
    Stmt **prelude;
    Stmt **loops; /* innermost first, and still without bodies */
    Expr **subscripts;
} Expansion;

static Expr *bound_of(const Expansion *expansion, const Expr *array, int dimension,
                      const char *name)
{
    const Bounds *declared = &array->symbol->dimensions[dimension];
    if (declared->upper && declared->upper->kind == EXPR_STAR)
        name = "lbound";
    Expr *number = build_integer_of_kind(dimension + 1, expansion->program->kinds.integer);
    return intrinsic_call(expansion->program, name, EXPRS(copy_expr(array), number));
}

static Expr *running_through(Expansion *expansion, Expr *first, Expr *last, Expr *step)
{
    if (expansion->wants_first)
        return first;
    Symbol *index = build_variable(expansion->unit, "k", type_integer(INDEX_KIND));
    arrput(expansion->loops, build_do(expansion->at, index, first, last, step, NULL));
    return build_symbol(index);
}

/* `subscript` is null in a whole array. */
static Expr *scalar_subscript(Expansion *expansion, const Expr *array, int dimension,
                              const Expr *subscript)
{
    if (subscript && subscript->kind != EXPR_TRIPLET && subscript->rank == 0)
        return copy_expr(subscript);
    if (subscript && subscript->kind != EXPR_TRIPLET) {
        Symbol *list = build_allocatable(expansion->unit, "list", subscript->type, 1);
        Expr *whole = build_symbol(list);
        arrput(expansion->prelude, build_assign(expansion->at, whole, copy_expr(subscript)));
        return build_subscript(build_symbol(list),
                               EXPRS(scalar_subscript(expansion, whole, 0, NULL)));
    }
    Expr *first = subscript ? copy_expr(subscript->operands[0]) : NULL;
    Expr *last = subscript ? copy_expr(subscript->operands[1]) : NULL;
    return running_through(expansion,
                           first ? first : bound_of(expansion, array, dimension, "lbound"),
                           last ? last : bound_of(expansion, array, dimension, "ubound"),
                           subscript ? copy_expr(subscript->operands[2]) : NULL);
}

/* One element of the designator. A substring stands for its string. */
static Expr *element_of(Expansion *expansion, const Expr *designator)
{
    if (designator->kind == EXPR_SUBSTRING)
        return element_of(expansion, designator->operands[0]);
    const Expr *name = designator->kind == EXPR_SUBSCRIPT ? designator->operands[0] : designator;
    Expr *array = name->kind == EXPR_SYMBOL
                      ? build_symbol(name->symbol)
                      : build_component(element_of(expansion, name->operands[0]), name->symbol);
    Expr **subscripts = NULL;
    FOR_INDEX (d, name->symbol->dimensions)
        arrput(subscripts,
               scalar_subscript(expansion, array, d,
                                name == designator ? NULL : designator->operands[d + 1]));
    APPEND_ALL(expansion->subscripts, subscripts);
    return subscripts ? build_subscript(array, subscripts) : array;
}

static Stmt **in_loops(const Expansion *expansion, Stmt **body)
{
    FOR_EACH (loop, expansion->loops) {
        loop->body = body;
        body = STMTS(loop);
    }
    Stmt **stmts = expansion->prelude;
    APPEND_ALL(stmts, body);
    return stmts;
}

/* Calls hpfc_trace_access with these arguments, for a scalar or each of its components. */
static Stmt **accesses_of(const Expansion *outer, Expr *scalar, Expr **arguments)
{
    enum { ADDRESS = 3 };
    if (scalar->type.base != TYPE_DERIVED) {
        arguments = copy_exprs(arguments);
        arrins(arguments, ADDRESS, scalar);
        return STMTS(runtime_call(outer->program, outer->at, "trace_access", arguments));
    }
    Stmt **stmts = NULL;
    FOR_EACH (member, scalar->type.derived->members) {
        if (member->attributes & (ATTR_POINTER | ATTR_ALLOCATABLE | ATTR_PRIVATE))
            continue;
        Expansion inner = {.program = outer->program, .unit = outer->unit, .at = outer->at};
        Expr *part = element_of(&inner, build_component(copy_expr(scalar), member));
        APPEND_ALL(stmts, in_loops(&inner, accesses_of(&inner, part, arguments)));
    }
    return stmts;
}

static Stmt *if_present(const Expansion *expansion, Symbol *variable, Stmt **stmts)
{
    Expr *is_present = intrinsic_call(expansion->program, "present", EXPRS(build_symbol(variable)));
    return build_if(expansion->at, is_present, stmts, NULL);
}

/* The statements in a DO that runs as the implied DO does, with an index of its own. */
static Stmt **in_implied_do(const Expansion *expansion, const Expr *implied, Stmt **stmts)
{
    Symbol *old = implied->operands[IMPLIED_VARIABLE]->symbol;
    Symbol *index = build_variable(expansion->unit, old->name, old->type);
    walk_rename(stmts, old, index);
    return STMTS(build_do(expansion->at, index, copy_expr(implied->operands[IMPLIED_FIRST]),
                          copy_expr(implied->operands[IMPLIED_LAST]),
                          copy_expr(implied->operands[IMPLIED_STEP]), stmts));
}

static Stmt **in_scopes(const Expansion *expansion, const Reference *reference, Stmt **around,
                        Stmt **stmts)
{
    Expr **exprs = walk_flat_own_exprs(reference->stmt);
    for (int i = COUNT(exprs) - 1; i >= 0; i--)
        if (exprs[i]->kind == EXPR_IMPLIED_DO &&
            expr_includes_node(exprs[i], reference->designator))
            stmts = in_implied_do(expansion, exprs[i], stmts);
    for (int i = COUNT(around) - 1; i >= 0; i--) {
        if (around[i]->condition && around[i] != reference->stmt)
            stmts = STMTS(build_if(expansion->at, copy_expr(around[i]->condition), stmts, NULL));
        FOR_EACH (item, around[i]->items)
            stmts = in_implied_do(expansion, item, stmts);
    }
    return stmts;
}

static Expr *variable_number(Tracer *tracer, const Symbol *variable)
{
    Symbol *origin = hmget(tracer->origins, variable);
    return origin ? build_symbol(origin)
                  : build_integer(graph_variable(tracer->graph, variable->name));
}

static Stmt **notes_of_access(Expansion *expansion, const Reference *reference, Expr *site,
                              Expr *variable)
{
    Expr *element = element_of(expansion, reference->designator);
    Expr **subscripts = copy_exprs(expansion->subscripts);
    if (COUNT(subscripts) > MAX_RANK)
        TRUNCATE(subscripts, MAX_RANK);
    Expr **arguments = EXPRS(site, variable, build_integer(reference->writes),
                             build_integer(COUNT(subscripts)), build_index_array(subscripts));
    return in_loops(expansion, accesses_of(expansion, element, arguments));
}

Stmt **notes_of_site(Tracer *tracer, int number, Stmt **around)
{
    const Site *site = &tracer->graph->sites[number];
    const Expr *designator = site->reference.designator;
    Expansion expansion = {tracer->program, site->unit, site->reference.stmt->at,
                           .wants_first = site->is_passed};
    if (!effects_expr_is_local(designator)) {
        graph_note(tracer->graph, pool_format("%s on line %d is left out, as its subscripts have "
                                              "side effects",
                                              emit_fortran_expr(designator), expansion.at.line));
        return NULL;
    }
    Symbol *variable = expr_variable(designator);
    Expr *name = variable_number(tracer, variable), *slot = build_integer(number);
    Stmt **stmts = site->is_passed
                       ? STMTS(runtime_call(tracer->program, expansion.at, "trace_pass",
                                            EXPRS(slot, name, element_of(&expansion, designator))))
                       : notes_of_access(&expansion, &site->reference, slot, name);
    if (variable->attributes & ATTR_OPTIONAL)
        stmts = STMTS(if_present(&expansion, variable, stmts));
    return in_scopes(&expansion, &site->reference, around, stmts);
}

Stmt *notes_of_dummy(Tracer *tracer, Symbol *dummy)
{
    Expansion expansion = {tracer->program, dummy->owner, dummy->owner->at, .wants_first = true};
    Stmt *stmt = runtime_call(tracer->program, expansion.at, "trace_origin",
                              EXPRS(element_of(&expansion, build_symbol(dummy)),
                                    build_symbol(hmget(tracer->origins, dummy))));
    return dummy->attributes & ATTR_OPTIONAL ? if_present(&expansion, dummy, STMTS(stmt)) : stmt;
}
