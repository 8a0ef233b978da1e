/* Chooses the references whose accesses make up a graph. It leaves out the nest's DO variables,
 * scalars that the nest does not change, and the local variables of the procedures that it calls.
 */
#include "analysis/effects.h"
#include "analysis/usage.h"
#include "emit/fortran.h"
#include "graph/graph.h"
#include "ir/build.h"
#include "ir/walk.h"

typedef struct {
    Graph *graph;
    Unit **callees;
    bool is_opaque; /* the list of what the nest writes may be short */
    Unit *unit;
    int loops_seen;
} Finder;

static void add_callee(Finder *finder, const Symbol *procedure)
{
    if (procedure->kind == SYMBOL_PROCEDURE && procedure->definition)
        ADD_ONCE(finder->callees, unit_procedure(procedure->definition));
}

/* A procedure argument may be any procedure that is passed anywhere. */
static void add_passed_procedures(Finder *finder)
{
    Unit **units = walk_units(finder->graph->program);
    FOR_EACH (unit, units) {
        Expr **exprs = walk_flat_exprs(unit->body);
        FOR_EACH (expr, exprs)
            if (expr->kind == EXPR_SYMBOL)
                add_callee(finder, expr->symbol);
    }
}

static void add_callees(Finder *finder, Stmt **stmts)
{
    Expr **exprs = walk_flat_exprs(stmts);
    FOR_EACH (expr, exprs) {
        if (expr->kind != EXPR_CALL)
            continue;
        add_callee(finder, expr->symbol);
        finder->is_opaque |= effects_of_call(expr)->is_opaque;
        if (expr->symbol->attributes & ATTR_DUMMY)
            add_passed_procedures(finder);
    }
}

static bool is_drawn(const Finder *finder, const Symbol *variable)
{
    const Graph *graph = finder->graph;
    FOR_EACH (loop, graph->loops)
        if (loop.stmt->target && loop.stmt->target->symbol == variable)
            return false;
    if (variable->attributes & ATTR_CONSTRUCT_INDEX)
        return false;
    const Unit *owner = unit_procedure(variable->owner);
    if (CONTAINS(finder->callees, owner) && !effects_outlives(owner, variable))
        return (variable->attributes & ATTR_DUMMY) || effects_holds_pointer(variable);
    return variable->dimensions || variable->type.base == TYPE_DERIVED || finder->is_opaque ||
           effects_touch(graph->written, variable);
}

/* Whether the callee may get a copy of the argument, and not its storage. */
static bool may_be_copied(const Expr *argument, const Symbol *dummy)
{
    if (dummy && ((dummy->attributes & ATTR_VALUE) || (argument->rank > 0 && !dummy->dimensions)))
        return true;
    if (argument->rank == 0 || argument->kind == EXPR_SYMBOL)
        return false;
    if (argument->kind != EXPR_SUBSCRIPT)
        return argument->operands[0]->rank > 0;
    bool takes_any_shape = dummy && !dummy->dimensions[0].upper, is_whole_so_far = true;
    for (int i = 1; i < COUNT(argument->operands); i++) {
        const Expr *subscript = argument->operands[i];
        bool is_triplet = subscript->kind == EXPR_TRIPLET;
        if (is_triplet ? !takes_any_shape && (!is_whole_so_far || subscript->operands[2])
                       : subscript->rank > 0)
            return true;
        is_whole_so_far &= is_triplet && !subscript->operands[0] && !subscript->operands[1];
    }
    return false;
}

static bool is_passed(Finder *finder, const Stmt *stmt, const Use *use)
{
    if (!use->call || use->call->kind != EXPR_CALL)
        return false;
    const Symbol *procedure = use->call->symbol;
    const Symbol *dummy = usage_taker(use);
    if ((procedure->definition || (procedure->attributes & ATTR_DUMMY)) &&
        !may_be_copied(use->designator, dummy))
        return true;
    if (use->variable->dimensions)
        graph_note(finder->graph,
                   pool_format("%s on line %d is not followed into %s, but taken as a whole",
                               emit_fortran_expr(use->designator), stmt->at.line, procedure->name));
    return false;
}

/* Whether the statement evaluates its expressions, and does not just move storage about. */
static bool touches_values(const Stmt *stmt)
{
    switch (stmt->kind) {
    case STMT_ALLOCATE:
    case STMT_DEALLOCATE:
    case STMT_NULLIFY:
    case STMT_POINTER_ASSIGN:
    case STMT_ASSOCIATE:
        return false;
    default:
        return stmt->kind != STMT_CALL || !name_is(stmt->value->name, "move_alloc");
    }
}

static const char *pattern_of(const Expr *designator)
{
    if (designator->kind != EXPR_SYMBOL && designator->kind != EXPR_COMPONENT)
        return pattern_of(designator->operands[0]);
    const char *text = designator->symbol->name;
    if (designator->kind == EXPR_COMPONENT)
        text = pool_format("%s%%%s", pattern_of(designator->operands[0]), text);
    FOR_INDEX (d, designator->symbol->dimensions)
        text = pool_format("%s%s#", text, d ? ", " : "(");
    return designator->symbol->dimensions ? pool_format("%s)", text) : text;
}

static Symbol **implied_indices(Stmt *stmt)
{
    Symbol **indices = NULL;
    Expr **exprs = walk_flat_own_exprs(stmt);
    FOR_EACH (expr, exprs)
        if (expr->kind == EXPR_IMPLIED_DO)
            arrput(indices, expr->operands[IMPLIED_VARIABLE]->symbol);
    return indices;
}

static void add_own_sites(Finder *finder, Stmt *stmt, int loop)
{
    Use *uses = touches_values(stmt) ? usage_of_stmt(stmt) : NULL;
    Symbol **indices = implied_indices(stmt);
    Site *writes = NULL;
    FOR_EACH (use, uses) {
        if (use.flags == USE_SHAPE || !expr_variable(use.designator) ||
            CONTAINS(indices, use.variable) || !is_drawn(finder, use.variable))
            continue;
        Site site = {{stmt, use.designator, false},
                     pattern_of(use.designator),
                     finder->unit,
                     loop,
                     is_passed(finder, stmt, &use)};
        bool is_input = stmt->kind == STMT_IO && !use.call && (use.flags & USE_MAY_WRITE);
        if (site.is_passed || ((use.flags & USE_READ) && !is_input))
            arrput(finder->graph->sites, site);
        site.reference.writes = true;
        if (!site.is_passed && (use.flags & USE_MAY_WRITE))
            arrput(writes, site);
    }
    APPEND_ALL(finder->graph->sites, writes);
}

/* The bounds of a DO belong to the loop around it, and the condition of a DO WHILE to itself. */
static void add_sites(Finder *finder, Stmt **stmts, int loop)
{
    FOR_EACH (stmt, stmts) {
        bool is_drawn_loop = finder->unit == finder->graph->unit &&
                             (stmt->kind == STMT_DO || stmt->kind == STMT_WHILE);
        int inner = is_drawn_loop ? finder->loops_seen++ : loop;
        if (stmt->kind == STMT_WHILE)
            add_own_sites(finder, stmt, inner);
        else if (stmt != finder->graph->root)
            add_own_sites(finder, stmt, loop);
        add_sites(finder, stmt->body, inner);
        add_sites(finder, stmt->otherwise, inner);
    }
}

Unit **graph_find_sites(Graph *graph)
{
    Finder finder = {.graph = graph, .unit = graph->unit};
    if (graph->is_traced)
        add_callees(&finder, STMTS(graph->root));
    FOR_EACH (callee, finder.callees)
        add_callees(&finder, callee->body);
    if (CONTAINS(finder.callees, graph->unit)) {
        graph->problem = "it may call its own procedure";
        return NULL;
    }
    add_sites(&finder, STMTS(graph->root), IN_CALLEE);
    FOR_EACH (callee, finder.callees) {
        finder.unit = callee;
        add_sites(&finder, callee->body, IN_CALLEE);
    }
    return finder.callees;
}
