/* Walks statements with the values of their integers, and the ranges that their conditions leave.
 */
#include "analysis/symbolic/references.h"

#include "analysis/usage.h"
#include "ir/walk.h"

static bool is_element(const Use *use)
{
    const Expr *designator = use->designator;
    return designator->kind == EXPR_SUBSCRIPT && designator->rank == 0 &&
           designator->operands[0]->kind == EXPR_SYMBOL && !usage_starts_sequence(use);
}

static void add_own(Reference **references, const Values *values, Stmt *stmt,
                    const Enclosure *enclosure)
{
    Use *uses = usage_of_stmt(stmt);
    Values during = values_during(values, stmt);
    FOR_EACH (use, uses) {
        if (!use.variable->dimensions)
            continue;
        Reference reference = {use.variable,
                               use.designator,
                               stmt,
                               enclosure,
                               values->ranges,
                               .reads = use.flags & USE_READ,
                               .writes = use.flags & USE_MAY_WRITE};
        for (int d = 1; is_element(&use) && d < COUNT(use.designator->operands); d++)
            arrput(reference.subscripts, values_read(&during, use.designator->operands[d]));
        arrput(*references, reference);
    }
}

/* A jump into a branch passes by its condition. */
static const Range *ranges_of_branch(const Values *values, Stmt *stmt, bool holds)
{
    if (stmt->kind != STMT_IF || !values->ranges)
        return values->ranges;
    bool has_label = stmts_hold(VECTOR(Stmt *, stmt), STMT_LABEL);
    Changes changes = values_changes(values->unit, VECTOR(Stmt *, stmt));
    return has_label ? values->ranges : values_ranges_if(values, &changes, stmt->condition, holds);
}

static void add_all(Reference **references, Values values, Stmt **stmts, const Enclosure *enclosure)
{
    FOR_EACH (stmt, stmts) {
        add_own(references, &values, stmt, enclosure);
        for (int holds = 1; holds >= 0; holds--) {
            Stmt **list = holds ? stmt->body : stmt->otherwise;
            if (COUNT(list) == 0)
                continue;
            Values inside = values_inside(&values, stmt);
            inside.ranges = ranges_of_branch(&inside, stmt, holds);
            add_all(references, inside, list,
                    NEW(Enclosure, enclosure, stmt, values, inside.ranges));
        }
        if (stmt != arrlast(stmts))
            values_step(&values, stmt);
    }
}

Reference *references_in(Values values, Stmt **stmts)
{
    Reference *references = NULL;
    add_all(&references, values, stmts, NULL);
    return references;
}

Symbol **references_arrays(const Reference *references)
{
    Symbol **arrays = NULL;
    FOR_INDEX (i, references)
        ADD_ONCE(arrays, references[i].array);
    return arrays;
}

Reference *references_to(const Reference *references, const Symbol *array)
{
    Reference *found = NULL;
    FOR_INDEX (i, references)
        if (references[i].array == array)
            arrput(found, references[i]);
    return found;
}

Polynomial references_slope(const Reference *reference, int dimension, const Symbol *index)
{
    Polynomial subscript = reference->subscripts ? reference->subscripts[dimension] : NULL;
    Polynomial slope = polynomial_difference(subscript, index);
    for (const Range *range = reference->ranges; range; range = range->outer) {
        if (polynomial_mentions(slope, range->index))
            return NULL;
        if (range->index == index)
            break;
    }
    return slope;
}
