/* Chooses how long a store's columns are, where the program cannot tell.
 *
 * A program that uses the first n rows of nmax would touch a page or two for each column. So an
 * undistributed dimension keeps only the subscripts that have been asked for, and widens when more
 * are. This is each rank's own business. */
#include "arrays/store.h"
#include "arrays/usage.h"

/* Columns of a multiple of this many bytes fall into a few cache sets. */
enum { CONFLICTING_BYTES = 2048 };

/* Boundary values are often set after the inside. */
enum { MARGIN = 2 };

static void align_vectors(const Store *store, Interval *column)
{
    int64_t lanes = VECTOR_BYTES / store->element_bytes;
    if (!store->favourite.exists || store->shares[0].spread.cyclic || lanes < 2 ||
        store->element_bytes * interval_length(*column) < SHORTEST_ALIGNED_BYTES)
        return;
    column->lower -= modulo(
        column->lower - greater(store->favourite.subscript, store->owned.along[0].lower), lanes);
    column->upper += modulo(-interval_length(*column), lanes);
}

void hpfc_rt_column_pad(Interval *column, int64_t element_bytes)
{
    if (element_bytes > 0 && element_bytes * interval_length(*column) % CONFLICTING_BYTES == 0)
        column->upper += ceiling_divide(CACHE_LINE, element_bytes);
}

static void pad(const Store *store, Interval *column)
{
    align_vectors(store, column);
    hpfc_rt_column_pad(column, store->element_bytes);
}

void hpfc_rt_store_free_pitch(Store *store)
{
    store->has_free_pitch =
        hpfc_rt_usage_has_begun() && store->rank > 1 && store->has_part && store->element_bytes > 0;
    if (store->has_free_pitch)
        pad(store, &store->kept.along[0]);
    store->has_free_pitch &= !store->is_listed; /* a list may name any element */
}

/* All of `owned`, unless that is more than twice as much. */
static Interval narrowed(Interval wanted, Interval owned)
{
    wanted = interval_meet(wanted, owned);
    return 2 * interval_length(wanted) < interval_length(owned) ? wanted : owned;
}

static Interval first_choice(Interval needed, Interval owned)
{
    return interval_length(needed) < THINNEST_CORNER
               ? owned
               : narrowed((Interval){needed.lower - MARGIN, needed.upper + MARGIN}, owned);
}

/* By half at least, so that a dimension that creeps is not copied at each step. */
static Interval widened(Interval kept, Interval needed, Interval owned)
{
    int64_t half = interval_length(kept) / 2;
    if (needed.lower < kept.lower)
        kept.lower = lesser(needed.lower, kept.lower - half);
    if (needed.upper > kept.upper)
        kept.upper = greater(needed.upper, kept.upper + half);
    return narrowed(kept, owned);
}

void hpfc_rt_store_choose_pitch(Store *store, const Box *box)
{
    Box kept = store->kept;
    bool changes = false;
    for (int d = 0; d < store->rank - 1; d++) {
        Interval needed = box->along[d], owned = store->owned.along[d], *along = &kept.along[d];
        bool fits = along->lower <= needed.lower && needed.upper <= along->upper;
        if (store->shares[d].spread.positions > 1 || (store->has_chosen_pitch && fits))
            continue;
        *along =
            store->has_chosen_pitch ? widened(*along, needed, owned) : first_choice(needed, owned);
        changes = true;
    }
    store->has_chosen_pitch = true;
    if (!changes)
        return;
    pad(store, &kept.along[0]);
    if (!hpfc_rt_box_equals(store->rank, &kept, &store->kept))
        hpfc_rt_store_move(store, &kept);
}

void hpfc_rt_store_make_twins(Store *first, Store *second)
{
    if (!hpfc_rt_usage_has_begun())
        return;
    int rank = first->rank;
    Box kept = first->kept;
    hpfc_rt_box_join(rank, &kept, &second->kept);
    if (first->has_free_pitch && !hpfc_rt_box_equals(rank, &kept, &first->kept) &&
        !hpfc_rt_box_equals(rank, &kept, &second->kept))
        pad(first, &kept.along[0]);
    for (int s = 0; s < 2; s++) {
        Store *store = s ? second : first;
        store->is_twin = true;
        if (!hpfc_rt_box_equals(rank, &kept, &store->kept))
            hpfc_rt_store_move(store, &kept);
    }
}
