/* Joins the nests that set the edges of arrays, as periodic boundaries do. Each runs on the owner
 * of one column, and would wait for a message of its own. Those of one owner become one nest, and
 * so share their messages; to get there, a nest may pass others that touch other arrays. */
#include "analysis/effects.h"
#include "partition/covers.h"
#include "partition/steps.h"

/* Each join analyses the whole of the longer nest again. */
enum { MOST_WAITING = 8, MOST_JOINED = 8 };

static const Axis **fixed_axes(const Partition *partition)
{
    const Axis **fixed = NULL;
    FOR_INDEX (a, partition->axes)
        if (partition->axes[a].kind == AXIS_FIXED)
            arrput(fixed, &partition->axes[a]);
    return fixed;
}

/* Whether it runs on one owner, and has no effect but on the elements of its windows. */
static bool sets_edge(const Partition *partition)
{
    FOR_EACH (axis, partition->axes)
        if (axis.kind != AXIS_FIXED && axis.kind != AXIS_CHUNK)
            return false;
    FOR_EACH (window, partition->windows)
        if (window->is_written && !window->array->layout)
            return false;
    return fixed_axes(partition) && partition->is_task && !partition->nest->homes &&
           !partition->reductions && !partition->elections && !partition->replayed &&
           !partition->scratch;
}

static bool have_one_owner(const Partition *left, const Partition *right)
{
    const Axis **one = fixed_axes(left), **other = fixed_axes(right);
    if (COUNT(one) != COUNT(other))
        return false;
    FOR_INDEX (a, one)
        if (one[a]->grid_axis != other[a]->grid_axis ||
            !affine_equal(&one[a]->offset, &other[a]->offset))
            return false;
    return true;
}

static bool must_keep_order(const Partition *earlier, const Partition *later)
{
    FOR_EACH (one, earlier->windows)
        FOR_EACH (other, later->windows)
            if ((one->is_written || other->is_written) &&
                (one->array == other->array || effects_may_share_storage(one->array, other->array)))
                return true;
    return false;
}

/* Null unless the joint nest is as good as its parts, and can be cut into tiles as they can. */
static const Partition *join(const Planner *planner, const Edge *edge, const Partition *added)
{
    if (COUNT(edge->stmts) == MOST_JOINED || COUNT(edge->partition->axes) != COUNT(added->axes))
        return NULL;
    Stmt **stmts = NULL;
    APPEND_ALL(stmts, edge->stmts);
    arrput(stmts, added->nest->root);
    Stmt *block = covers_block_of(planner->unit, stmts[0]->at, stmts);
    block->reaching = stmts[0]->reaching;
    flow_add_part(planner->flow, block, added->nest->root, NULL);
    Trial trial = choice_begin(planner, block);
    Choice choice = choice_of_windows(&trial);
    const Partition *joint =
        choice.grade == GRADE_LOCAL ? paces_derive(&trial, choice.partition) : NULL;
    poly_free(trial.poly);
    bool is_as_good = joint && sets_edge(joint) && have_one_owner(joint, added) &&
                      COUNT(joint->axes) == COUNT(added->axes);
    return is_as_good ? joint : NULL;
}

/* The last edge with the same owner that the nest may follow at once, or -1. */
static int find_kin(const Edge *edges, const Partition *added)
{
    for (int e = COUNT(edges) - 1; e >= 0; e--) {
        if (have_one_owner(edges[e].partition, added))
            return e;
        if (must_keep_order(edges[e].partition, added))
            break;
    }
    return -1;
}

bool edges_hold(Planner *planner, Sequence *sequence, const Partition *partition)
{
    if (!sets_edge(partition))
        return false;
    if (COUNT(sequence->edges) == MOST_WAITING)
        edges_release(planner, sequence);
    Stmt *root = partition->nest->root;
    int kin = find_kin(sequence->edges, partition);
    const Partition *joint = kin < 0 ? NULL : join(planner, &sequence->edges[kin], partition);
    if (joint) {
        sequence->edges[kin].partition = joint;
        arrput(sequence->edges[kin].stmts, root);
    } else {
        int place = kin < 0 ? COUNT(sequence->edges) : kin + 1;
        arrins(sequence->edges, place, ((Edge){partition, VECTOR(Stmt *, root)}));
    }
    return true;
}

void edges_release(Planner *planner, Sequence *sequence)
{
    FOR_EACH (edge, sequence->edges) {
        strategy_adopt(planner, edge.partition);
        arrput(sequence->stmts, edge.partition->nest->root);
    }
    sequence->edges = NULL;
}
