/* Keeps slices and the home in step, from what statements announce.
 *
 * The ledger is exact, but costs time in proportion to the columns of a box. So each slice
 * remembers the boxes that it knows the answer for, until an overlapping slice disturbs them. In a
 * steady state an announcement only finds its box among those. */
#include "slices/pool.h"

#include "hpfc/job.h"
#include "hpfc/slice.h"

enum {
    MOST_ANSWERS = 24,
    SHORTEST_RUN = 256,
    MOVE_BYTES = 8 << 10, /* what a move costs before it has moved anything */
};

typedef enum { FRESH, SOLE } Answer;

static Boxes *answers_of(Slice *slice, Answer answer)
{
    return answer == FRESH ? &slice->fresh : &slice->sole;
}

/* Finds the parts of a box that lack the answer, and notes that they are about to have it. */
static void find_missing(Slice *slice, Answer answer, const Box *box, Boxes *missing)
{
    Boxes *known = answers_of(slice, answer);
    missing->count = 0;
    for (int64_t b = 0; b < known->count; b++)
        if (hpfc_rt_box_contains(slice->rank, &known->at[b], box))
            return;
    *VECTOR_ADD(*missing) = *box;
    for (int64_t b = 0; b < known->count; b++)
        hpfc_rt_boxes_subtract(slice->rank, missing, 0, &known->at[b]);
    if (missing->count == 0)
        return;
    if (known->count > MOST_ANSWERS)
        known->count = 0;
    hpfc_rt_boxes_unite(slice->rank, known, box);
}

static void disturb(Slice *slice, Answer answer, Interval span)
{
    Boxes *known = answers_of(slice, answer);
    Box hull;
    if (known->count > MOST_ANSWERS)
        known->count = 0;
    if (known->count > 0 && hpfc_rt_slice_hull(slice, span, &hull))
        hpfc_rt_boxes_subtract(slice->rank, known, 0, &hull);
}

/* The slices of a pool by number, and then its home. */
static Slice *member(Pool *pool, int64_t number)
{
    return number < pool->slices.count ? pool->slices.at[number] : &pool->home;
}

static bool is_rival(const Slice *other, const Slice *slice, Interval span)
{
    return other != slice && !interval_is_empty(interval_meet(other->span, span));
}

static void copy_from(Slice *slice, Slice *holder, const Runs *runs)
{
    static Runs held;
    held.count = 0;
    hpfc_rt_ledger_select(&slice->pool->ledger, runs, holder, &held);
    if (held.count == 0)
        return;
    hpfc_rt_slice_move(slice, holder, &held);
    disturb(holder, SOLE, (Interval){held.at[0].lower, VECTOR_LAST(held)->upper});
    double bytes = 0;
    for (int64_t r = 0; r < held.count; r++)
        bytes += (double)interval_length(held.at[r]);
    slice->pool->waste += MOVE_BYTES + (slice->array ? bytes / (2 * hpfc_ranks()) : bytes);
}

static void fetch(Slice *slice, const Box *box)
{
    static Boxes missing;
    static Runs runs;
    Pool *pool = slice->pool;
    find_missing(slice, FRESH, box, &missing);
    for (int64_t b = 0; b < missing.count; b++) {
        Interval span = hpfc_rt_slice_span(slice, &missing.at[b]);
        hpfc_rt_slice_runs(slice, &missing.at[b], &runs);
        for (int64_t s = 0; s <= pool->slices.count; s++)
            if (is_rival(member(pool, s), slice, span))
                copy_from(slice, member(pool, s), &runs);
    }
}

static void claim(Slice *slice, const Box *box)
{
    static Boxes missing;
    static Runs runs;
    Pool *pool = slice->pool;
    find_missing(slice, SOLE, box, &missing);
    for (int64_t b = 0; b < missing.count; b++) {
        Interval span = hpfc_rt_slice_span(slice, &missing.at[b]);
        hpfc_rt_slice_runs(slice, &missing.at[b], &runs);
        hpfc_rt_ledger_assign(&pool->ledger, &runs, slice);
        for (int64_t s = 0; s <= pool->slices.count; s++)
            for (Answer answer = FRESH; answer <= SOLE; answer++)
                if (is_rival(member(pool, s), slice, span))
                    disturb(member(pool, s), answer, span);
    }
    if (missing.count > 0)
        find_missing(slice, FRESH, box, &missing);
}

void hpfc_rt_pool_evict(Pool *pool, int64_t number)
{
    static Runs all, held;
    Slice *slice = pool->slices.at[number];
    all.count = held.count = 0;
    *VECTOR_ADD(all) = slice->span;
    hpfc_rt_ledger_select(&pool->ledger, &all, slice, &held);
    copy_from(&pool->home, slice, &all);
    hpfc_rt_ledger_assign(&pool->ledger, &held, &pool->home);
    hpfc_rt_pool_drop(pool, number);
}

/* A box of one component in a few would be as many runs as elements. True if it had to grow. */
static bool take_all_components(const Slice *slice, Box *box)
{
    int64_t bytes = slice->element_bytes;
    bool grew = false;
    for (int d = 0; d < slice->rank - 1; d++) {
        bytes *= interval_length(slice->bounds.along[d]);
        if (bytes > SHORTEST_RUN)
            break;
        grew |= interval_length(box->along[d]) < interval_length(slice->bounds.along[d]);
        box->along[d] = slice->bounds.along[d];
    }
    return grew;
}

/* Puts a handle's box into its slice's subscripts; false if it is empty. A subscript that is out of
 * bounds may run on into the next dimension, so such a box stands for the whole handle. */
static bool find_box(const hpfc_array *array, const int64_t *bounds, Box *box, bool *is_exact)
{
    const Layout *layout = &array->layout;
    Box given = hpfc_rt_box_from(layout->rank, bounds);
    Interval *last = &given.along[layout->rank - 1];
    *last = interval_meet(*last, layout->bounds.along[layout->rank - 1]);
    for (int d = 0; d < layout->rank; d++)
        if (interval_is_empty(given.along[d]) || !array->slice)
            return false;
    *is_exact = hpfc_rt_box_contains(layout->rank, &layout->bounds, &given);
    if (!*is_exact)
        given = layout->bounds;
    hpfc_rt_alignment_image(&array->view, &given, box);
    *is_exact &= !take_all_components(array->slice, box);
    array->slice->pool->work +=
        (double)(array->slice->element_bytes * hpfc_rt_box_volume(layout->rank, &given));
    return true;
}

void hpfc_fetch(hpfc_array *slice, const int64_t *box)
{
    Box within;
    bool is_exact = false;
    if (find_box(slice, box, &within, &is_exact))
        fetch(slice->slice, &within);
}

void hpfc_claim(hpfc_array *slice, const int64_t *box)
{
    Box within;
    bool is_exact = false;
    if (!find_box(slice, box, &within, &is_exact))
        return;
    if (!is_exact)
        fetch(slice->slice, &within);
    claim(slice->slice, &within);
}

void hpfc_dwell(hpfc_array *slice)
{
    if (slice->slice)
        slice->slice->pool->work +=
            DWELLING * (double)(slice->slice->element_bytes * hpfc_size(slice, 0));
}

static void use_home(void (*use)(Slice *, const Box *), void *array, int64_t element_bytes,
                     Interval elements)
{
    Pool *pool = hpfc_rt_pool_at(array);
    int64_t most = POOL_REACH / 2 / element_bytes;
    elements = interval_meet(elements, (Interval){-most, most});
    if (!pool || interval_is_empty(elements))
        return;
    int64_t place = pool_place(pool, array);
    use(&pool->home, &(Box){{{place + elements.lower * element_bytes,
                              place + (elements.upper + 1) * element_bytes - 1}}});
}

void hpfc_fetch_home(void *array, int64_t element_bytes, int64_t first, int64_t last)
{
    use_home(fetch, array, element_bytes, (Interval){first, last});
}

void hpfc_claim_home(void *array, int64_t element_bytes, int64_t first, int64_t last)
{
    use_home(claim, array, element_bytes, (Interval){first, last});
}
