/* The source of a debt never owes the same slots itself, so debts may be paid in any order. */
#include "arrays/debts.h"

#include "arrays/backlog.h"
#include "arrays/chores.h"

/* A debt that falls into more boxes than this is paid in full. */
enum { MOST_BOXES = 24 };

/* What it costs not to copy. Each element of the frame around the copy is swapped back; to start
 * takes as long as copying a fraction of the cache, and so does visiting so many columns. */
enum { SWAP_COST = 2, STARTS_PER_CACHE = 32, RUNS_PER_START = 128 };

typedef struct {
    Store *debtor, *source; /* zeros have no source */
    Boxes boxes;
} Debt;

static VECTOR(Debt) debts;

HOT bool hpfc_rt_debts_exist(void)
{
    return debts.count > 0;
}

static void count_parties(const Debt *debt, int change)
{
    debt->debtor->debts += change;
    debt->debtor->own_debts += change;
    if (debt->source)
        debt->source->debts += change;
}

HOT static void incur(Store *debtor, Store *source, const Box *slots)
{
    Debt *debt = VECTOR_ADD(debts);
    debt->debtor = debtor;
    debt->source = source;
    debt->boxes.count = 0;
    *VECTOR_ADD(debt->boxes) = *slots;
    count_parties(debt, 1);
}

/* Its vector stays, for the next debt. */
static void strike(Debt *debt)
{
    count_parties(debt, -1);
    Debt struck = *debt;
    *debt = debts.at[--debts.count];
    debts.at[debts.count] = struck;
}

static void pay(const Debt *debt, const Box *slots)
{
    static Boxes due;
    due.count = 0;
    for (int64_t b = 0; b < debt->boxes.count; b++)
        if (!hpfc_rt_box_meet(debt->debtor->rank, &debt->boxes.at[b], slots, VECTOR_ADD(due)))
            due.count--;
    if (due.count > 0)
        hpfc_rt_chore_copy(debt->debtor, debt->source, &due);
}

HOT void hpfc_rt_debts_use(Store *store, const Box *slots, Use use)
{
    for (int64_t d = debts.count - 1; d >= 0 && store->debts > 0; d--) {
        Debt *debt = &debts.at[d];
        if (debt->debtor != store && (debt->source != store || use == USE_READS))
            continue;
        if (debt->debtor != store || use != USE_OVERWRITES)
            pay(debt, slots);
        hpfc_rt_boxes_subtract(store->rank, &debt->boxes, 0, slots);
        if (debt->boxes.count > MOST_BOXES)
            pay(debt, &store->kept);
        if (debt->boxes.count > MOST_BOXES || debt->boxes.count == 0)
            strike(debt);
    }
}

void hpfc_rt_debts_clear(Store *store)
{
    incur(store, NULL, &store->kept);
}

static bool owes_zeros(const Store *store)
{
    for (int64_t d = 0; d < debts.count && store->own_debts > 0; d++)
        if (debts.at[d].debtor == store && !debts.at[d].source)
            return true;
    return false;
}

/* Widens `hull` by the slots in which the store's memory may not be zero. */
HOT static void add_used_slots(const Store *store, Box *hull)
{
    Box used = store->kept;
    if (owes_zeros(store) || hpfc_rt_store_keep_filled(store, &used))
        hpfc_rt_box_join(store->rank, hull, &used);
}

/* The copy outdates the halos of `to`. If `from` has no valid ones either, neither need keep any.
 */
HOT static Box used_slots(const Store *to, const Store *from, const Box *copied)
{
    Box hull = *copied;
    add_used_slots(to, &hull);
    add_used_slots(from, &hull);
    if (from->halos.count == 0 && hpfc_rt_box_equals(to->rank, &to->owned, &from->owned))
        hpfc_rt_box_meet(to->rank, &hull, &to->owned, &hull);
    return hull;
}

HOT bool hpfc_rt_debts_are_worthwhile(const Store *to, const Store *from, const Box *slots)
{
    if (to == from || to->rank != from->rank || to->memory.is_on_disk != from->memory.is_on_disk ||
        !store_can_hand_memory(to) || !store_can_hand_memory(from) ||
        !hpfc_rt_box_contains(to->rank, &to->owned, slots) ||
        !hpfc_rt_box_contains(to->rank, &from->owned, slots))
        return false;
    Box used = used_slots(to, from, slots);
    int64_t volume = hpfc_rt_box_volume(to->rank, slots);
    int64_t frame = hpfc_rt_box_volume(to->rank, &used) - volume;
    int64_t runs = volume / greater(interval_length(slots->along[0]), 1);
    int64_t overhead = (1 + runs / RUNS_PER_START) * hpfc_rt_cache_bytes() / STARTS_PER_CACHE;
    return to->element_bytes * (volume - SWAP_COST * frame) > overhead;
}

HOT void hpfc_rt_debts_copy(Store *to, Store *from, const Box *slots)
{
    static Boxes frame;
    hpfc_rt_debts_use(from, slots, USE_WRITES);
    hpfc_rt_debts_use(to, slots, USE_OVERWRITES);
    frame.count = 0;
    *VECTOR_ADD(frame) = used_slots(to, from, slots);
    hpfc_rt_boxes_subtract(to->rank, &frame, 0, slots);
    hpfc_rt_chore_swap_except(to, from, &frame);
    incur(from, to, slots);
}
