/* Assignment between two layouts, and all that is a case of it: gathering, scattering, and the
 * boxes that I/O moves to and from rank 0. Single elements have a shorter way. */
#include "arrays/backlog.h"
#include "arrays/exchange.h"
#include "arrays/handle.h"
#include "arrays/lookahead.h"
#include "arrays/team.h"
#include "arrays/usage.h"
#include "hpfc/job.h"
#include "hpfc/reorder.h"
#include "irregular/deal.h"
#include "transfer.h"

#include <string.h>

/* Up to this size, another shape is reached in fewer steps through a copy on every rank. */
enum { LARGEST_WHOLE_COPY = 64 << 10 };

/* One rank's part in an assignment: its seats in the source and in the destination. */
typedef struct {
    int rank;
    Seat seats[2];
} Party;

typedef struct {
    Exchange *exchange;
    const Layout *layouts[2];
    const Box *box;
    int64_t element_bytes;
} Assignment;

static Party party_of(const Assignment *assignment, int rank)
{
    Party party = {.rank = rank};
    for (int side = FROM; side <= TO; side++)
        hpfc_rt_layout_seat(assignment->layouts[side], rank, &party.seats[side]);
    return party;
}

static void plan_pair(const Assignment *assignment, int peer, const Party *giver,
                      const Party *taker, const Addressing *from, const Addressing *to)
{
    const Layout *const *layouts = assignment->layouts;
    const Seat *seats[] = {&giver->seats[FROM], &taker->seats[TO]};
    if (!hpfc_rt_layout_supplies(layouts[FROM], seats[FROM], &taker->seats[FROM]))
        return;
    Box box = *assignment->box;
    Share shares[2][HPFC_MAX_RANK];
    for (int side = FROM; side <= TO; side++) {
        if (!hpfc_rt_layout_narrow(layouts[side], seats[side], &box))
            return;
        for (int d = 0; d < layouts[side]->rank; d++)
            shares[side][d] = layout_share(layouts[side], seats[side], d);
    }
    Selection selection = {
        layouts[TO]->rank, assignment->element_bytes, &box, {shares[FROM], shares[TO]}};
    hpfc_rt_exchange_add(assignment->exchange, peer, TO, &selection, from, to);
}

/* Plans the messages with those who own, on the other side, what this rank owns on `side`. Ranks
 * start with different peers, so that they do not all turn to the same one. */
static void plan_peers(const Assignment *assignment, const Party *me, int side,
                       const Addressing *here)
{
    const Layout *other = assignment->layouts[!side];
    Box part = *assignment->box;
    if (!hpfc_rt_layout_narrow(assignment->layouts[side], &me->seats[side], &part))
        return;
    Team peers;
    hpfc_rt_team_of_owners(other, &part, &peers);
    if (side == TO)
        hpfc_rt_team_keep_suppliers(other, &peers, &me->seats[FROM]);
    for (int64_t size = team_size(other, &peers), turn = 1; turn <= size; turn++) {
        Party peer =
            party_of(assignment, hpfc_rt_team_member(other, &peers, (me->rank + turn) % size));
        if (peer.rank != me->rank && side == FROM)
            plan_pair(assignment, peer.rank, me, &peer, here, NULL);
        else if (peer.rank != me->rank)
            plan_pair(assignment, peer.rank, &peer, me, NULL, here);
    }
}

void hpfc_rt_array_assign(hpfc_array *to, hpfc_array *from, const Box *box)
{
    static Exchange exchange;
    store_undeal(from->store);
    store_undeal(to->store);
    Assignment assignment = {
        &exchange, {&from->layout, &to->layout}, box, to->store->element_bytes};
    Box read, written;
    hpfc_rt_alignment_image(&from->view, box, &read);
    hpfc_rt_alignment_image(&to->view, box, &written);
    store_reserve(from->store, &read);
    store_reserve(to->store, &written);
    Addressing source, destination;
    array_address(from, FROM, &source);
    array_address(to, TO, &destination);
    hpfc_rt_exchange_reset(&exchange, TAG_REMAP, false);
    Party me = party_of(&assignment, hpfc_rank());
    plan_pair(&assignment, me.rank, &me, &me, &source, &destination);
    plan_peers(&assignment, &me, FROM, &source);
    plan_peers(&assignment, &me, TO, &destination);
    store_note_write(to->store, &written);
    Port ports[] = {{.base = store_data(from->store)}, {.base = store_data(to->store)}};
    hpfc_rt_exchange_run(&exchange, ports);
}

/* Assigns between the array and ordinary storage for `box` that the ranks of `holders` have.
 * `side` is the array's. */
static void assign_plain(hpfc_array *array, int side, const Box *box, const void *elements,
                         Interval holders)
{
    int rank = hpfc_rt_array_rank(array);
    if (hpfc_rt_box_volume(rank, box) == 0)
        return;
    if (!hpfc_rt_box_contains(rank, &array->layout.bounds, box))
        hpfc_rt_fail("a subscript of array '%s' is out of bounds", array->name);
    if (side == TO && hpfc_rt_usage_widen(&array->layout, box))
        hpfc_rt_rebalance();
    hpfc_array *plain =
        hpfc_rt_array_wrap((void *)elements, rank, box, array->store->element_bytes, holders);
    hpfc_rt_array_assign(side == TO ? array : plain, side == TO ? plain : array, box);
    hpfc_free(&plain);
}

void hpfc_gather(hpfc_array *array, void *whole)
{
    assign_plain(array, FROM, &array->layout.bounds, whole, (Interval){0, hpfc_ranks() - 1});
}

void hpfc_scatter(hpfc_array *array, const void *whole)
{
    assign_plain(array, TO, &array->layout.bounds, whole, (Interval){0, hpfc_ranks() - 1});
}

void hpfc_rt_collect(hpfc_array *array, const int64_t *bounds, void *elements)
{
    Box box = hpfc_rt_box_from(hpfc_rt_array_rank(array), bounds);
    assign_plain(array, FROM, &box, elements, (Interval){0, 0});
}

void hpfc_rt_deal(hpfc_array *array, const int64_t *bounds, const void *elements)
{
    Box box = hpfc_rt_box_from(hpfc_rt_array_rank(array), bounds);
    assign_plain(array, TO, &box, elements, (Interval){0, 0});
}

void hpfc_rt_array_assign_in_order(hpfc_array *to, hpfc_array *from)
{
    const Layout *layout = &to->layout;
    if (layout->rank == from->layout.rank &&
        hpfc_rt_box_equals(layout->rank, &layout->bounds, &from->layout.bounds)) {
        Box filled;
        if (hpfc_rt_array_filled(from, &filled))
            hpfc_rt_array_assign(to, from, &filled);
        return;
    }
    int64_t needed = hpfc_size(to, 0), given = hpfc_size(from, 0);
    int64_t bytes = greater(needed, given) * to->store->element_bytes;
    if (bytes > LARGEST_WHOLE_COPY && !hpfc_rt_layout_is_everywhere(&from->layout)) {
        hpfc_reorder(to, NULL, from, NULL);
        return;
    }
    Memory sequence = hpfc_rt_memory_take(bytes, false);
    if (needed > given)
        hpfc_gather(to, sequence.data);
    hpfc_gather(from, sequence.data);
    hpfc_scatter(to, sequence.data);
    hpfc_rt_memory_give(&sequence);
}

static bool carry_subscripts(const hpfc_array *array, const int64_t *given, int64_t *subscripts)
{
    return hpfc_rt_box_carry(hpfc_rt_array_rank(array), &array->layout.bounds, given, subscripts);
}

static void box_around(int rank, const int64_t *subscripts, Box *box)
{
    for (int d = 0; d < rank; d++)
        box->along[d] = (Interval){subscripts[d], subscripts[d]};
}

/* The element's address if this rank owns it, and otherwise null. */
static char *find_element(hpfc_array *array, const int64_t *subscripts)
{
    if (array->store->dealt)
        return hpfc_rt_dealt_element(array, subscripts);
    int rank = array->layout.rank;
    Box element;
    box_around(rank, subscripts, &element);
    Seat seat;
    hpfc_rt_layout_seat(&array->layout, hpfc_rank(), &seat);
    if (!hpfc_rt_layout_narrow(&array->layout, &seat, &element))
        return NULL;
    Box in_store;
    hpfc_rt_alignment_image(&array->view, &element, &in_store);
    store_reserve(array->store, &in_store);
    Addressing addressing;
    array_address(array, 0, &addressing);
    int64_t offset = addressing.start;
    for (int d = 0; d < rank; d++)
        offset += ruler_bytes(&addressing.along[d], subscripts[d]);
    hpfc_rt_backlog_settle_bytes(array->store, (Interval){offset, offset}, true);
    return store_memory(array->store) + offset;
}

/* Reading outside the array gives zero bytes, since programs do so in conditions such as
 * `i <= n .and. a(i) > 0` without using the value. */
void hpfc_get(hpfc_array *array, const int64_t *subscripts, void *value)
{
    int64_t bytes = hpfc_rt_element_bytes(array), within[HPFC_MAX_RANK] = {0};
    if (!carry_subscripts(array, subscripts, within)) {
        memset(value, 0, (size_t)bytes);
        return;
    }
    bool is_spread = !array->store->dealt && !hpfc_rt_layout_is_everywhere(&array->layout);
    const char *ahead = is_spread ? hpfc_rt_look_ahead(array, within) : NULL;
    const char *element = ahead ? ahead : find_element(array, within);
    if (element)
        memcpy(value, element, (size_t)bytes);
    if (array->store->dealt)
        hpfc_broadcast_from(hpfc_rt_dealt_owner(array, within), value, bytes);
    else if (is_spread && !ahead)
        hpfc_broadcast_from(hpfc_rt_layout_owner(&array->layout, within), value, bytes);
}

/* Where this rank keeps an element that is about to change, or null. */
static char *element_to_store(hpfc_array *array, const int64_t *subscripts)
{
    int64_t within[HPFC_MAX_RANK] = {0};
    if (!carry_subscripts(array, subscripts, within))
        hpfc_rt_fail("a subscript of array '%s' is out of bounds", array->name);
    Box element, written;
    box_around(array->layout.rank, within, &element);
    hpfc_rt_alignment_image(&array->view, &element, &written);
    if (!store_has_filled(array->store, &written) &&
        hpfc_rt_usage_widen(&array->store->layout, &written))
        hpfc_rt_rebalance();
    store_note_write(array->store, &written);
    return find_element(array, within);
}

bool hpfc_stores(hpfc_array *array, const int64_t *subscripts)
{
    return element_to_store(array, subscripts);
}

void hpfc_put(hpfc_array *array, const int64_t *subscripts, const void *value)
{
    char *element = element_to_store(array, subscripts);
    if (element)
        memcpy(element, value, (size_t)array->store->element_bytes);
}

static void apply_changes(char *to, const char *after, const char *before, int64_t bytes)
{
    for (int64_t b = 0; b < bytes; b++)
        if (after[b] != before[b])
            to[b] = after[b];
}

void hpfc_put_changes(hpfc_array *array, const int64_t *subscripts, const void *value,
                      const void *before)
{
    char *element = element_to_store(array, subscripts);
    if (element)
        apply_changes(element, value, before, array->store->element_bytes);
}

void hpfc_scatter_changes(hpfc_array *array, const void *whole, const void *before)
{
    int64_t bytes = hpfc_size(array, 0) * hpfc_rt_element_bytes(array);
    Memory current = hpfc_rt_memory_take(bytes, false);
    hpfc_gather(array, current.data);
    apply_changes(current.data, whole, before, bytes);
    hpfc_scatter(array, current.data);
    hpfc_rt_memory_give(&current);
}
