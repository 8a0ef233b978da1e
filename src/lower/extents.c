/* The boxes of carved arrays that a statement touches, on all ranks together.
 *
 *     fetched = what it reads before it writes it ∪ what it may or may not write
 *     claimed = what it may write
 *
 * So scratch space that takes another shape is not moved first. */
#include "carve/carve.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"
#include "lower/runtime.h"
#include "lower/slices.h"

/* References further apart than this are announced apart. */
enum { NEAR = 16 };

typedef struct {
    Symbol *array;
    Region region; /* it is fetched if it reads, and claimed if it writes */
} Extent;

typedef struct {
    Lowering *lowering;
    Program *program;
    const Nest *nest;
    Poly *poly;
    Extent *extents;
} Survey;

/* Extents */

/* Takes `other` into the range of `into`, if they are a small constant apart. Returns how many
 * subscripts that adds, or -1. */
static int64_t widen(Subscript *into, const Subscript *other)
{
    int64_t below = 0;
    int64_t above = 0;
    if (into->kind == SUBSCRIPT_UNKNOWN && other->kind == SUBSCRIPT_UNKNOWN)
        return 0;
    if (!nest_subscript_is_bounded(into) || !nest_subscript_is_bounded(other) ||
        !affine_distance(&into->lower, &other->lower, &below) ||
        !affine_distance(&other->upper, &into->upper, &above) || below > NEAR || above > NEAR)
        return -1;
    below = below > 0 ? below : 0;
    above = above > 0 ? above : 0;
    into->kind = below + above > 0 ? SUBSCRIPT_RANGE : into->kind;
    into->lower.constant -= below;
    into->upper.constant += above;
    return below + above;
}

/* What is claimed without being fetched must be overwritten in full. It can grow only by the next
 * subscript of one dimension, as in `a(i, 1)` and `a(i, 2)`. */
static bool merge(Extent *into, const Extent *other)
{
    Region merged = into->region;
    if (into->array != other->array || merged.loop != other->region.loop ||
        merged.reads != other->region.reads || merged.writes != other->region.writes)
        return false;
    int64_t growth = 0;
    int differences = 0;
    FOR_INDEX (d, into->array->dimensions) {
        Subscript reverse = other->region.subscripts[d];
        int64_t lacking = widen(&reverse, &merged.subscripts[d]);
        int64_t added = widen(&merged.subscripts[d], &other->region.subscripts[d]);
        if (added < 0 || lacking < 0)
            return false;
        growth += added;
        differences += added > 0 || lacking > 0;
    }
    if (!merged.reads && growth > 0 && (growth > 1 || differences > 1))
        return false;
    into->region = merged;
    return true;
}

static void add_extent(Survey *survey, const Access *access, bool is_fetched, bool is_claimed)
{
    Extent extent = {access->array,
                     {.loop = access->point->loop, .reads = is_fetched, .writes = is_claimed}};
    bool is_all_of_unknown_size =
        access->reference->kind == EXPR_SYMBOL && carve_has_assumed_size(access->array);
    for (int d = 0; d < COUNT(access->array->dimensions) && !is_all_of_unknown_size; d++)
        extent.region.subscripts[d] = access->subscripts[d];
    FOR_INDEX (e, survey->extents)
        if (merge(&survey->extents[e], &extent))
            return;
    arrput(survey->extents, extent);
}

/* The runtime's library may do anything with a handle. */
static bool is_handle(const Access *access)
{
    FOR_EACH (use, access->point->uses)
        if (use.designator == access->reference && use.call && runtime_is_handle(use.call))
            return true;
    return false;
}

static void add_access(Survey *survey, const Access *access)
{
    const Nest *nest = survey->nest;
    bool runs_through = !nest->objection;
    bool is_covered = access->reads && runs_through &&
                      CONTAINS(nest->scope.written, access->array) &&
                      poly_is_covered(survey->poly, access, 0);
    if (access->reads && !is_covered)
        add_extent(survey, access, true, false);
    if (access->writes || is_handle(access))
        add_extent(survey, access, !is_covered && !(runs_through && partition_fills_box(access)),
                   true);
}

/* Calls of the runtime */

Stmt *extents_at_home(Program *program, Position at, const char *verb, Expr *start, Expr *first,
                      Expr *last)
{
    bool is_open = last->kind == EXPR_SYMBOL && last->symbol->owner == program->runtime;
    return runtime_call(program, at, pool_format("%s_home", verb),
                        EXPRS(start, runtime_element_bytes(program, start),
                              build_index(program, first),
                              is_open ? last : build_index(program, last)));
}

/* The distance in elements from the array's first to a corner of the box. */
static Expr *corner_of(const Program *program, Symbol *array, Expr **box, bool is_upper)
{
    Expr *distance = NULL;
    for (int d = COUNT(array->dimensions) - 1; d >= 0; d--) {
        Expr *along =
            build_subtract(copy_expr(box[2 * d + is_upper]), build_bound(program, array, d, false));
        if (distance && !constant_is(distance, 0))
            along = build_add(along, build_multiply(build_index(program, distance),
                                                    build_inquiry(program, "size", array, d)));
        distance = along;
    }
    return distance;
}

static Stmt *call_for(const Survey *survey, const char *verb, Symbol *array, Expr **box)
{
    Program *program = survey->program;
    Position at = survey->nest->root->at;
    if (array->layout)
        return runtime_call(
            program, at, verb,
            EXPRS(runtime_handle(program, array), build_index_array(copy_exprs(box))));
    Expr *last =
        arrlast(box) ? corner_of(program, array, box, true) : runtime_constant(program, "assumed");
    return extents_at_home(program, at, verb, build_symbol(array),
                           corner_of(program, array, box, false), last);
}

/* Statements under one condition share its IF. */
static void append_under(Stmt ***out, const Expr *condition, Stmt *stmt)
{
    if (condition && *out && expr_equal(arrlast(*out)->condition, condition))
        arrput(arrlast(*out)->body, stmt);
    else
        arrput(*out,
               condition ? build_if(stmt->at, copy_expr(condition), STMTS(stmt), NULL) : stmt);
}

/* At home a box is announced as the run from its first element to its last, gaps and all. */
static void announce(Survey *survey, Extent *extent, Stmt ***fetches, Stmt ***claims)
{
    Symbol *array = extent->array;
    Region *region = &extent->region;
    int rank = COUNT(array->dimensions);
    region->reads |=
        !partition_find_footprint(survey->poly, region, rank, NULL) || (!array->layout && rank > 1);
    if (region->footprint.is_empty)
        return;
    Expr *condition = NULL;
    Expr **box = describe_box(survey->lowering, survey->nest, region, rank, &condition);
    FOR_INDEX (end, box) {
        bool is_unlimited = end == 2 * rank - 1 && carve_has_assumed_size(array);
        if (!box[end] && !is_unlimited)
            box[end] = build_bound(survey->program, array, end / 2, end % 2);
    }
    if (region->reads)
        append_under(fetches, condition, call_for(survey, "fetch", array, box));
    if (region->writes)
        append_under(claims, condition, call_for(survey, "claim", array, box));
}

void extents_announce(Lowering *lowering, Stmt *stmt, Stmt ***fetches, Stmt ***claims)
{
    const Nest *nest = nest_of(lowering->program, stmt);
    Survey survey = {lowering, lowering->program, nest, poly_new(nest), NULL};
    FOR_EACH (access, nest->accesses)
        if (access->array->is_carved)
            add_access(&survey, access);
    Stmt **own = NULL;
    FOR_INDEX (e, survey.extents)
        announce(&survey, &survey.extents[e], &own, claims);
    APPEND_ALL(own, *fetches);
    *fetches = own;
    poly_free(survey.poly);
}
