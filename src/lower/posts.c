/* In a factorization, the owner of a column finds a scalar such as the pivot's row, and soon after
 * all ranks fetch that column. Where only brief work lies between the two, the scalar is posted, so
 * that it can travel with the column: see hpfc_post. A wrong guess costs time, never a result. */
#include "ir/build.h"
#include "ir/walk.h"
#include "lower/lowering.h"
#include "lower/runtime.h"

static const Partition *kernel_of(Lowering *lowering, const Stmt *stmt)
{
    ptrdiff_t planned = hmgeti(lowering->plans, stmt);
    return planned >= 0 ? lowering->plans[planned].value.partition : NULL;
}

static bool has_one_owner(const Access *access)
{
    const Layout *layout = access->array->layout;
    for (int d = 0; layout && d < COUNT(access->array->dimensions); d++)
        if (layout->dimensions[d].spread != SPREAD_NONE &&
            !nest_subscript_is_fixed(&access->subscripts[d]))
            return false;
    return layout;
}

static bool fetches_for_all(const Partition *partition)
{
    if (!partition->home || has_one_owner(partition->home))
        return false;
    FOR_EACH (access, partition->nest->accesses)
        if (access->reads && has_one_owner(access))
            return true;
    return false;
}

static bool is_brief(Stmt *stmt)
{
    return !stmt_has(stmt, expr_is_call) && !stmt_is_loop(stmt) &&
           !(stmt->target && stmt->target->rank > 0);
}

typedef struct {
    Lowering *lowering;
    int deepest; /* of the nests on the way */
    bool has_ended, has_carrier;
} Way;

static bool look_ahead(Stmt *stmt, void *context)
{
    Way *way = context;
    if (way->has_ended)
        return false;
    const Partition *partition = kernel_of(way->lowering, stmt);
    if (!partition) {
        way->has_ended = !is_brief(stmt);
        return true;
    }
    int depth = nest_greatest_depth(partition->nest);
    way->has_ended = fetches_for_all(partition);
    way->has_carrier = way->has_ended && depth > way->deepest;
    way->deepest = depth > way->deepest ? depth : way->deepest;
    return false;
}

Stmt *posts_make(Lowering *lowering, Stmt **stmts, int sender, Stmt **launch)
{
    enum { FARTHEST = 32 };
    const Partition *partition = kernel_of(lowering, stmts[sender]);
    if (!partition->from_leader || !partition->home || !has_one_owner(partition->home))
        return NULL;
    Way way = {lowering, .deepest = -1};
    int last = sender;
    while (!way.has_ended && last + 1 < COUNT(stmts) && last - sender < FARTHEST) {
        last++;
        walk_stmts(STMTS(stmts[last]), look_ahead, &way);
    }
    if (!way.has_carrier)
        return NULL;
    FOR_EACH (stmt, launch)
        if (runtime_is_call(lowering->program, stmt, "broadcast_from"))
            *stmt = *runtime_call(lowering->program, stmt->at, "post", stmt->value->operands);
    return stmts[last];
}
