/* A loop along an INDIRECT dimension runs where the map puts its elements. The runtime lists each
 * rank's indices in a distributed vector, and the loop runs over that vector instead. All other
 * subscripts are then irregular, and go through lists, which lie by the map. */
#include "ir/build.h"
#include "ir/walk.h"
#include "lower/runtime.h"
#include "mapping/layout.h"
#include "partition/irregular/irregular.h"
#include "partition/irregular/steps.h"

typedef struct {
    const Access *access;
    int dimension;
    const Loop *loop;
} Home;

static bool encloses_mapped(const Nest *nest, const Loop *loop)
{
    FOR_EACH (access, nest->accesses)
        if (access->array->layout && access->writes && !nest_encloses(loop, access->point->loop))
            return false;
    return true;
}

/* The owner computes, if there is one. */
static Home find_home(const Nest *nest)
{
    Home home = {0};
    FOR_EACH (access, nest->accesses)
        for (int d = 0; access->array->layout && d < COUNT(access->array->dimensions); d++) {
            const Loop *loop = nest_subscript_loop(access, d);
            if (loop && access->array->layout->dimensions[d].is_indirect &&
                (!home.access || (access->writes && !home.access->writes)) && loop->is_exact &&
                nest_loop_is_rectangular(loop) && encloses_mapped(nest, loop))
                home = (Home){access, d, loop};
        }
    return home;
}

/* The dimension in which all of the array's accesses take the same subscript from the loop. */
static int exclusive_dimension(const Nest *nest, const Access *write, const Loop *loop)
{
    FOR_INDEX (d, write->array->dimensions) {
        bool agree = nest_subscript_loop(write, d) == loop;
        FOR_EACH (access, nest->accesses)
            agree = agree &&
                    (access->array != write->array ||
                     (nest_subscript_loop(access, d) == loop &&
                      affine_equal(&access->subscripts[d].lower, &write->subscripts[d].lower)));
        if (agree)
            return d;
    }
    return -1;
}

Exclusion indirect_exclusion(const Nest *nest)
{
    Exclusion exclusion = {find_home(nest).loop, NULL, NULL};
    FOR_EACH (access, nest->accesses) {
        if (!exclusion.loop || !access->writes || !access->array->layout ||
            CONTAINS(exclusion.arrays, access->array))
            continue;
        int dimension = exclusive_dimension(nest, access, exclusion.loop);
        if (dimension >= 0) {
            arrput(exclusion.arrays, access->array);
            arrput(exclusion.dimensions, dimension);
        }
    }
    return exclusion;
}

/* Whether the result is the same in whatever order a rank takes its iterations. */
static bool is_orderless(const Partition *partition, const Loop *loop)
{
    FOR_EACH (list, partition->schedule->lists)
        if (list->mode == LIST_SCATTERS || list->mode == LIST_TESTED)
            return false;
    FOR_EACH (window, partition->windows)
        if (window->is_written && window->mode != WINDOW_REDUCES)
            return false;
    return !partition_seeks_last(partition) && !partition->from_leader &&
           COUNT(partition->axes) == 1 && partition_loop_axis(partition, loop) &&
           !partition->schedule->frame;
}

/* A copy of the nest in which the loop runs over `indices`. */
static Stmt *over_indices(const Trial *trial, const Loop *loop, Symbol *indices, Symbol *position)
{
    Stmt *root = copy_stmt(trial->nest->root);
    Stmt **originals = walk_flat_stmts(STMTS(trial->nest->root));
    Stmt *copy = walk_flat_stmts(STMTS(root))[POSITION_OF(originals, loop->stmt)];
    Expr *index = build_subscript(build_symbol(indices), EXPRS(build_symbol(position)));
    arrins(copy->body, 0, build_assign(copy->at, copy->target, index));
    copy->target = build_symbol(position);
    copy->first = build_integer(1);
    copy->last = build_inquiry(trial->planner->translation->program, "ubound", indices, 0);
    copy->step = NULL;
    return root;
}

static Stmt *list_indices(const Trial *trial, Home home, Symbol *indices)
{
    Program *program = trial->planner->translation->program;
    const Stmt *loop = home.loop->stmt;
    Affine offset = affine_without_loops(home.access->subscripts[home.dimension].lower);
    Expr **numbers =
        EXPRS(build_integer(nest_subscript_stride(home.access, home.dimension)),
              affine_expr(&offset, trial->nest->scope.parameters), copy_expr(loop->first),
              copy_expr(loop->last), build_integer(home.loop->step));
    return runtime_call(program, loop->at, "own_indices",
                        EXPRS(runtime_handle(program, indices),
                              runtime_handle(program, home.access->array),
                              build_integer(home.dimension + 1), build_index_array(numbers)));
}

Stmt **indirect_plan(Planner *planner, const Trial *trial)
{
    const Nest *nest = trial->nest;
    Home home = nest->objection ? (Home){0} : find_home(nest);
    if (!home.loop)
        return NULL;
    Unit *spare = NEW(Unit, 0);
    Name name = home.loop->stmt->target->symbol->name;
    Type type = type_integer(INDEX_KIND);
    Symbol *indices = build_allocatable(spare, pool_format("%s_owned", name), type, 1);
    Symbol *position = build_variable(spare, pool_format("%s_position", name), type);
    layout_give(indices, NEW(Mapping, .formats = VECTOR(Format, {FORMAT_BLOCK, NULL})));
    Stmt *root = over_indices(trial, home.loop, indices, position);
    flow_add_part(planner->flow, root, nest->root, NULL);
    Trial mapped = choice_begin(planner, root);
    Exclusion exclusion = indirect_exclusion(nest);
    exclusion.loop = mapped.nest->loops[POSITION_OF(nest->loops, home.loop)];
    Partition *partition = irregular_attempt(&mapped, &exclusion).partition;
    poly_free(mapped.poly);
    if (!partition || !is_orderless(partition, exclusion.loop) || partition->home->array != indices)
        return NULL;
    build_move_symbol(indices, planner->unit);
    build_move_symbol(position, planner->unit);
    return STMTS(list_indices(trial, home, indices), irregular_adopt(planner, partition),
                 build_deallocate(root->at, indices));
}
