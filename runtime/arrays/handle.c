/* Makes and ends handles: new arrays, wrapped storage, sections and dummy arguments.
 *
 * A section is aligned with its parent and shares its store, whatever its strides are. A dummy is
 * a copy only if it has another shape than its actual, or is given another layout. */
#include "arrays/handle.h"

#include "arrays/aliases.h"
#include "arrays/identity.h"
#include "arrays/usage.h"
#include "collective.h"
#include "disk/budget.h"
#include "hpfc/job.h"
#include "irregular/table.h"
#include "transfer.h"

#include <stdlib.h>
#include <string.h>

/* More than any machine holds, and yet safe to compute offsets in. */
#define MOST_BYTES ((int64_t)1 << 56)

static hpfc_array *newest;

hpfc_array *hpfc_rt_arrays(void)
{
    return newest;
}

static hpfc_array *enlist(hpfc_array *array)
{
    array->older = newest;
    if (newest)
        newest->newer = array;
    return newest = array;
}

static hpfc_array *array_with_layout(const char *name, const Layout *layout)
{
    hpfc_array *array = hpfc_rt_zeroed(sizeof *array);
    array->layout = *layout;
    memcpy(array->name, name, strnlen(name, sizeof array->name - 1));
    return enlist(array);
}

static void stand_alone(hpfc_array *array)
{
    if (!array_mappings_are_visible())
        return;
    array->ultimate = hpfc_rt_distributee(array->layout.rank, &array->layout.bounds, NULL, NULL);
    array->with_ultimate = hpfc_rt_alignment_identity(array->layout.rank);
}

hpfc_array *hpfc_rt_array_new(const char *name, int rank, const Box *bounds)
{
    Layout layout = hpfc_rt_layout_replicated(rank, bounds, (Interval){0, hpfc_ranks() - 1});
    hpfc_array *array = array_with_layout(name, &layout);
    stand_alone(array);
    return array;
}

void hpfc_rt_array_new_store(hpfc_array *array, int64_t element_bytes)
{
    array->store = hpfc_rt_store_new(&array->layout, array->halo, element_bytes);
    array->store->favourite = array->favourite;
    array->view = hpfc_rt_alignment_identity(array->layout.rank);
    array->borrows = false;
    array->identity = 0;
}

static double bytes_within(int rank, const Box *bounds, int64_t element_bytes)
{
    double bytes = (double)greater(element_bytes, 1);
    for (int d = 0; d < rank; d++) {
        Interval along = bounds->along[d];
        bytes *= interval_is_empty(along) ? 0 : (double)along.upper - (double)along.lower + 1;
    }
    return bytes;
}

bool hpfc_lacks_room(int rank, const int64_t *bounds, int64_t element_bytes)
{
    enum { LEAST_DOUBTFUL_SHARE = 1 << 26 }; /* smaller ones are not worth the messages */
    Box box = hpfc_rt_box_from(rank, bounds);
    double bytes = bytes_within(rank, &box, element_bytes), share = bytes / hpfc_ranks();
    return bytes > (double)MOST_BYTES ||
           (share >= LEAST_DOUBTFUL_SHARE && hpfc_rt_budget == 0 &&
            hpfc_rt_holds_anywhere(!hpfc_rt_memory_would_grant((int64_t)share)));
}

hpfc_array *hpfc_new(const char *name, int rank, const int64_t *bounds, const int64_t *halo,
                     int64_t element_bytes)
{
    Box box = hpfc_rt_box_from(rank, bounds);
    double bytes = bytes_within(rank, &box, element_bytes);
    if (bytes > (double)MOST_BYTES)
        hpfc_rt_fail("array '%s' is too large: %.3g bytes", name, bytes);
    hpfc_array *array = hpfc_rt_array_new(name, rank, &box);
    for (int h = 0; halo && h < 2 * rank; h++)
        array->halo[h] = greater(halo[h], 0);
    if (element_bytes >= 0)
        hpfc_rt_array_new_store(array, element_bytes);
    return array;
}

hpfc_array *hpfc_rt_no_array(void)
{
    static hpfc_array *empty;
    if (!empty)
        empty = hpfc_new("", 1, (int64_t[]){1, 0}, NULL, 1);
    return empty;
}

hpfc_array *hpfc_rt_array_wrap(void *data, int rank, const Box *bounds, int64_t element_bytes,
                               Interval ranks)
{
    Layout layout = hpfc_rt_layout_replicated(rank, bounds, ranks);
    hpfc_array *array = array_with_layout("", &layout);
    stand_alone(array);
    hpfc_rt_array_new_store(array, element_bytes);
    array->borrows = true;
    array->store->data = data;
    hpfc_rt_store_extend(array->store, bounds);
    return array;
}

hpfc_array *hpfc_wrap(void *data, int rank, const int64_t *bounds, int64_t element_bytes)
{
    Box box = hpfc_rt_box_from(rank, bounds);
    if (rank > 0 && box.along[rank - 1].upper == HPFC_ASSUMED) {
        int64_t slice_bytes = element_bytes * hpfc_rt_box_volume(rank - 1, &box);
        box.along[rank - 1].upper =
            box.along[rank - 1].lower + MOST_BYTES / greater(slice_bytes, 1);
    }
    return hpfc_rt_array_wrap(data, rank, &box, element_bytes, (Interval){0, hpfc_ranks() - 1});
}

hpfc_array *hpfc_rt_array_view(hpfc_array *parent, int rank, const Box *bounds,
                               const Alignment *alignment)
{
    Layout layout = hpfc_rt_layout_aligned(rank, bounds, &parent->layout, alignment);
    hpfc_array *array = array_with_layout(parent->name, &layout);
    array->view = hpfc_rt_alignment_compose(alignment, &parent->view);
    if (array_mappings_are_visible()) {
        array->ultimate = parent->ultimate;
        array->with_ultimate = hpfc_rt_alignment_compose(alignment, &parent->with_ultimate);
    }
    array->borrows = true;
    array->store = parent->store;
    array->store->users++;
    for (int d = 0; d < alignment->target_rank; d++)
        if (alignment->links[d].dimension != NO_DIMENSION)
            memcpy(&array->halo[2 * alignment->links[d].dimension], &parent->halo[2 * d],
                   2 * sizeof *array->halo);
    return array;
}

static void require_allocated(const hpfc_array *array)
{
    if (!array)
        hpfc_rt_fail("an array is used that is not allocated");
}

static Link scalar_link(int64_t subscript)
{
    return (Link){.dimension = NO_DIMENSION, .span = {subscript, subscript}};
}

hpfc_array *hpfc_section(hpfc_array *parent, const int64_t *subscripts)
{
    require_allocated(parent);
    Alignment alignment = {.target_rank = parent->layout.rank};
    Box bounds = {0}, taken = {0};
    int rank = 0;
    for (int d = 0; d < parent->layout.rank; d++) {
        int64_t first = subscripts[3 * d], last = subscripts[3 * d + 1];
        int64_t stride = subscripts[3 * d + 2];
        int64_t count = stride == 0 ? 1 : greater((last - first + stride) / stride, 0);
        taken.along[d] = interval_image((Interval){0, count - 1}, stride, first);
        if (stride == 0) {
            alignment.links[d] = scalar_link(first);
            continue;
        }
        alignment.links[d] = (Link){.dimension = rank, .stride = stride, .offset = first - stride};
        bounds.along[rank++] = (Interval){1, count};
    }
    if (hpfc_rt_box_volume(rank, &bounds) > 0 &&
        !hpfc_rt_box_contains(parent->layout.rank, &parent->layout.bounds, &taken))
        hpfc_rt_fail("a section of array '%s' is out of bounds", parent->name);
    return hpfc_rt_array_view(parent, rank, &bounds, &alignment);
}

/* An assumed extent is the actual's, if the extents before it are; otherwise it is an assumed
 * size, which takes in all the elements that are left. */
static Box dummy_bounds(const hpfc_array *actual, int rank, const int64_t *bounds)
{
    Box box = hpfc_rt_box_from(rank, bounds);
    bool same_shape = rank == actual->layout.rank;
    int64_t before = 1;
    for (int d = 0; d < rank; d++) {
        Interval *along = &box.along[d];
        if (along->upper == HPFC_ASSUMED)
            along->upper = along->lower - 1 +
                           (same_shape ? hpfc_size(actual, d + 1)
                                       : ceiling_divide(hpfc_size(actual, 0), greater(before, 1)));
        same_shape = same_shape && interval_length(*along) == hpfc_size(actual, d + 1);
        before *= interval_length(*along);
    }
    return box;
}

/* Whether the dummy is a corner of the actual: their extents are equal up to some dimension, in
 * which the dummy may be shorter, and after which it has no more to tell apart. */
static bool is_corner(const Layout *actual, int rank, const Box *bounds, Alignment *alignment)
{
    bool ended = false;
    alignment->target_rank = actual->rank;
    for (int d = 0; d < rank || d < actual->rank; d++) {
        Interval mine = d < rank ? bounds->along[d] : (Interval){1, 1};
        Interval theirs = d < actual->rank ? actual->bounds.along[d] : (Interval){1, 1};
        if (interval_length(mine) >
            (ended ? lesser(interval_length(theirs), 1) : interval_length(theirs)))
            return false;
        ended = ended || interval_length(mine) < interval_length(theirs);
        if (d < actual->rank)
            alignment->links[d] =
                d < rank ? (Link){.dimension = d, .stride = 1, .offset = theirs.lower - mine.lower}
                         : scalar_link(theirs.lower);
    }
    return true;
}

static bool has_bounds(const hpfc_array *array, int rank, const int64_t *bounds)
{
    for (int d = 0; d < rank && rank == array->layout.rank; d++) {
        Interval along = array->layout.bounds.along[d];
        if (bounds[2 * d] != along.lower ||
            (bounds[2 * d + 1] != along.upper && bounds[2 * d + 1] != HPFC_ASSUMED))
            return false;
    }
    return rank == array->layout.rank;
}

static hpfc_array *reshaped_dummy(hpfc_array *actual, int rank, const int64_t *bounds)
{
    Box box = dummy_bounds(actual, rank, bounds);
    Alignment alignment = {0};
    if (is_corner(&actual->layout, rank, &box, &alignment))
        return hpfc_rt_array_view(actual, rank, &box, &alignment);

    hpfc_array *dummy = hpfc_rt_array_new(actual->name, rank, &box);
    if (!hpfc_rt_layout_is_everywhere(&actual->layout) && rank > 0) {
        int64_t formats[2 * HPFC_MAX_RANK] = {0};
        formats[2 * (rank - 1)] = HPFC_BLOCK;
        dummy->layout = hpfc_rt_layout_distributed(rank, &box, formats, NULL);
        dummy->ultimate = hpfc_rt_distributee(rank, &box, formats, NULL);
    }
    hpfc_rt_array_new_store(dummy, actual->store->element_bytes);
    alignment = hpfc_rt_alignment_identity(actual->layout.rank);
    dummy->origin =
        hpfc_rt_array_view(actual, actual->layout.rank, &actual->layout.bounds, &alignment);
    hpfc_rt_array_assign_in_order(dummy, actual);
    dummy->store->changed = false;
    return dummy;
}

HOT hpfc_array *hpfc_dummy(hpfc_array *actual, int rank, const int64_t *bounds)
{
    if (!actual)
        return NULL;
    return has_bounds(actual, rank, bounds) ? enlist(hpfc_rt_alias_new(actual))
                                            : reshaped_dummy(actual, rank, bounds);
}

HOT void hpfc_free(hpfc_array **array)
{
    hpfc_array *ending = *array;
    if (!ending)
        return;
    if (ending->origin && ending->store->changed)
        hpfc_rt_array_assign_in_order(ending->origin, ending);
    hpfc_free(&ending->origin);
    hpfc_rt_array_unlink(ending);
    hpfc_rt_store_release(ending->store);
    if (ending->table)
        hpfc_rt_table_release(ending->table);
    *(ending->newer ? &ending->newer->older : &newest) = ending->older;
    if (ending->older)
        ending->older->newer = ending->newer;
    if (ending->lookahead)
        free(ending->lookahead);
    hpfc_rt_alias_retire(ending);
    *array = NULL;
}

/* Of an array whose store was written. */
static inline Interval filled_along(const hpfc_array *array, int dimension)
{
    Interval bounds = array->layout.bounds.along[dimension];
    for (int s = 0; s < array->store->rank; s++) {
        const Link *link = &array->view.links[s];
        if (link->dimension == dimension)
            return hpfc_rt_interval_preimage(array->store->filled.along[s], link->stride,
                                             link->offset, bounds);
    }
    return bounds;
}

bool hpfc_rt_array_filled(const hpfc_array *array, Box *box)
{
    *box = array->layout.bounds;
    for (int d = 0; d < array->layout.rank && array->store->written; d++)
        box->along[d] = filled_along(array, d);
    return array->store->written && hpfc_rt_box_volume(array->layout.rank, box) > 0;
}

void hpfc_rt_array_identify(hpfc_array *array)
{
    /* After a recut, the same spread may stand for other cells. */
    Description description;
    description.words[0] = hpfc_rt_usage_era();
    description.count = 1;
    hpfc_rt_layout_describe(&array->layout, &array->view, &description);
    array->identity = hpfc_rt_identify(&description);
}

/* A dimension with no elements has the bounds 1 and 0. So has an array that is not there, since a
 * nest asks beforehand what a condition within it may never need. */
static Interval inquired_bounds(const hpfc_array *array, int dimension)
{
    if (!array)
        return NO_INTERVAL;
    if (dimension < 1 || dimension > array->layout.rank)
        hpfc_rt_fail("array '%s' has no dimension %d", array->name, dimension);
    Interval bounds = array->layout.bounds.along[dimension - 1];
    return interval_is_empty(bounds) ? NO_INTERVAL : bounds;
}

int64_t hpfc_lbound(const hpfc_array *array, int dimension)
{
    return inquired_bounds(array, dimension).lower;
}

int64_t hpfc_ubound(const hpfc_array *array, int dimension)
{
    return inquired_bounds(array, dimension).upper;
}

void hpfc_favour(hpfc_array *array, int64_t subscript)
{
    array->favourite = (Favourite){true, subscript};
}

void hpfc_cut_apart(hpfc_array *array)
{
    array->is_cut_apart = true;
}

HOT int64_t hpfc_rows_around(const hpfc_array *array, int64_t row, int side)
{
    if (!array || !array->store->written)
        return row;
    Interval rows = filled_along(array, 0);
    if (row < rows.lower || row > rows.upper)
        return row;
    return side < 0 ? rows.lower : rows.upper;
}

int64_t hpfc_panel(const hpfc_array *array, int dimension)
{
    enum { ALWAYS_AFFORDABLE = 1 << 20 };
    int64_t extent = greater(hpfc_size(array, dimension), 1);
    int64_t slice_bytes = array ? hpfc_size(array, 0) / extent * array->store->element_bytes : 0;
    if (hpfc_rt_budget > 0 && array && !array->store->stays_in_core) {
        int64_t affordable = greater(budget_for_panel() / greater(slice_bytes, 1), 1);
        if (affordable < ceiling_divide(extent, hpfc_ranks()))
            return affordable;
    }
    return lesser(extent, greater(ceiling_divide(extent, hpfc_ranks()),
                                  ALWAYS_AFFORDABLE / greater(slice_bytes, 1)));
}

int64_t hpfc_size(const hpfc_array *array, int dimension)
{
    return array && dimension == 0 ? hpfc_rt_box_volume(array->layout.rank, &array->layout.bounds)
                                   : interval_length(inquired_bounds(array, dimension));
}

int hpfc_rt_array_rank(const hpfc_array *array)
{
    require_allocated(array);
    return array->layout.rank;
}

int64_t hpfc_rt_element_bytes(const hpfc_array *array)
{
    require_allocated(array);
    return array->store->element_bytes;
}
