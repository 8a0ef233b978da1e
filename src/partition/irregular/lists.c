/* Decides which accesses go through lists, and what keeps each list's result the serial one. */
#include "ir/walk.h"
#include "mapping/layout.h"
#include "partition/irregular/steps.h"

bool lists_is_ragged(const Loop *loop)
{
    return loop && loop->stmt->kind == STMT_DO && !loop->lower && !loop->upper;
}

bool lists_is_irregular(const Access *access, int dimension)
{
    const Subscript *subscript = &access->subscripts[dimension];
    DimensionLayout layout = layout_along(access->array, dimension);
    int depth = subscript->kind == SUBSCRIPT_AFFINE ? affine_innermost(&subscript->lower) : -1;
    return layout.spread != SPREAD_NONE &&
           (layout.is_indirect || subscript->kind == SUBSCRIPT_UNKNOWN ||
            (depth >= 0 && lists_is_ragged(nest_loop_at(access->point->loop, depth))));
}

static bool needs_list(const Access *access)
{
    FOR_INDEX (d, access->array->dimensions)
        if (lists_is_irregular(access, d))
            return true;
    return false;
}

/* Leading dimensions that no rank boundary crosses travel whole, unless one row is picked out. */
static bool lies_within_records(const List *list, int dimension)
{
    FOR_EACH (access, list->accesses)
        if (nest_subscript_is_fixed(&access->subscripts[dimension]) &&
            !affine_is_constant(&access->subscripts[dimension].lower))
            return false;
    return list->array->layout && layout_along(list->array, dimension).spread == SPREAD_NONE;
}

static bool names_one_record(const Access *access, int leading)
{
    if (access->reference->kind != EXPR_SUBSCRIPT)
        return false;
    FOR_EACH (use, access->point->uses)
        if (use.designator == access->reference && usage_starts_sequence(&use))
            return false;
    for (int d = leading; d < COUNT(access->array->dimensions); d++) {
        const Expr *subscript = access->reference->operands[d + 1];
        if (subscript->type.base != TYPE_INTEGER || subscript->rank > 0)
            return false;
    }
    return true;
}

/* Whether every access gives a whole element a new value. */
static bool only_assigns(const Access **accesses)
{
    FOR_EACH (access, accesses)
        if (access->point->stmt->kind != STMT_ASSIGN ||
            access->point->stmt->target != access->reference || access->reference->rank > 0)
            return false;
    return true;
}

static bool have_one_record(const List *list)
{
    FOR_EACH (access, list->accesses)
        for (int d = list->leading; d < COUNT(list->array->dimensions); d++)
            if (!names_one_record(access, list->leading) ||
                !expr_equal(access->reference->operands[d + 1],
                            list->accesses[0]->reference->operands[d + 1]))
                return false;
    return true;
}

/* Whether the listed accesses only read what the nest has not changed yet, while the others stay
 * in windows. */
static bool reads_old_values(const Trial *trial, const Access **all, List *list)
{
    FOR_EACH (read, list->accesses) {
        if (read->writes)
            return false;
        FOR_EACH (write, all) {
            if (write->writes && poly_depends(trial->poly, write, read, 0))
                return false;
            if (write->writes && poly_depends(trial->poly, read, write, 0))
                list->mode = LIST_SNAPSHOT;
        }
    }
    return true;
}

static void count_leading(List *list, int most)
{
    list->leading = 0;
    while (list->leading < most && lies_within_records(list, list->leading))
        list->leading++;
}

/* For a list of all of an array's accesses. */
static bool choose_writing_mode(const Trial *trial, List *list)
{
    const Nest *nest = trial->nest;
    list->operation = reduction_of(nest, list->array);
    if (list->operation) {
        list->mode = LIST_REDUCES;
        return reduction_may_reorder(list->operation, list->array->type,
                                     trial->planner->keeps_order);
    }
    if (only_assigns(list->accesses)) {
        list->mode = LIST_SCATTERS;
        list->leading = 0;
        return true;
    }
    list->mode = LIST_TESTED;
    return (nest->root->advice && nest->root->advice->independent) || have_one_record(list);
}

static bool choose_mode(const Trial *trial, const Exclusion *exclusion, const Access **all,
                        List *list)
{
    int excluded = POSITION_OF(exclusion->arrays, list->array);
    int last = COUNT(list->array->dimensions) - 1;
    if (excluded < 0 && reads_old_values(trial, all, list)) {
        count_leading(list, last);
        return true;
    }
    list->accesses = all;
    list->mode = LIST_UPDATES;
    count_leading(list, excluded < 0 ? last : exclusion->dimensions[excluded]);
    return excluded >= 0 || choose_writing_mode(trial, list);
}

/* Every rank has an ordinary array, so it needs a list only to learn what the others scatter. */
static bool is_scattered_to_all(const Trial *trial, const Symbol *array, const Access **accesses)
{
    bool is_unknown = false;
    FOR_EACH (access, accesses)
        FOR_INDEX (d, array->dimensions)
            is_unknown |= access->subscripts[d].kind == SUBSCRIPT_UNKNOWN;
    return !array->layout && is_unknown && only_assigns(accesses) && partition_can_wrap(array) &&
           privates_is_flat(array) && !(array->attributes & ATTR_OPTIONAL) &&
           !CONTAINS(trial->nest->fresh, array);
}

/* A list for each component that is accumulated into, and one for the others; or null. */
static List **lists_of_fields(const Trial *trial, Symbol *array, const Access **all)
{
    List **lists = NULL;
    List *others = NEW(List, .array = array);
    Symbol **fields = NULL;
    FOR_EACH (access, all) {
        if (!fields_of(access))
            return NULL;
        if (access->writes)
            ADD_ONCE(fields, fields_of(access));
    }
    FOR_EACH (field, fields) {
        arrput(lists, NEW(List, array, LIST_REDUCES, fields_reduction(trial, array, field),
                          .field = field));
        if (!arrlast(lists)->operation)
            return NULL;
    }
    FOR_EACH (access, all) {
        int position = POSITION_OF(fields, fields_of(access));
        if (position >= 0 || needs_list(access))
            arrput((position >= 0 ? lists[position] : others)->accesses, access);
    }
    if (lists && others->accesses)
        arrput(lists, others);
    FOR_EACH (list, lists)
        count_leading(list, COUNT(array->dimensions) - 1);
    return lists;
}

/* Adds the array's lists, if it needs any. False if it cannot have them. */
static bool add_lists(const Trial *trial, const Exclusion *exclusion, Symbol *array, List ***lists)
{
    const Access **all = NULL;
    List *list = NEW(List, .array = array);
    FOR_EACH (access, trial->nest->accesses)
        if (access->array == array)
            arrput(all, access);
    bool is_scattered = is_scattered_to_all(trial, array, all);
    FOR_EACH (access, all)
        if (is_scattered || needs_list(access))
            arrput(list->accesses, access);
    if (!list->accesses)
        return true;
    bool has_mode = choose_mode(trial, exclusion, all, list);
    List **by_field = list->mode == LIST_TESTED ? lists_of_fields(trial, array, all) : NULL;
    APPEND_ALL(*lists, by_field ? by_field : VECTOR(List *, list));
    return by_field || has_mode;
}

List **lists_find(const Trial *trial, const Exclusion *exclusion)
{
    List **lists = NULL;
    Symbol **arrays = NULL;
    FOR_EACH (access, trial->nest->accesses)
        ADD_ONCE(arrays, access->array);
    FOR_EACH (array, arrays)
        if (!add_lists(trial, exclusion, array, &lists))
            return NULL;
    FOR_EACH (list, lists)
        FOR_EACH (access, list->accesses)
            if (!names_one_record(access, list->leading))
                return NULL;
    return lists;
}
