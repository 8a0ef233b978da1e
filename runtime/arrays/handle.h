/* What a handle on an array holds, and what the runtime's own parts do with one. */
#ifndef HPFC_RUNTIME_HANDLE_H
#define HPFC_RUNTIME_HANDLE_H

#include "arrays/store.h"
#include "arrays/usage.h"

struct hpfc_array {
    Store *store;     /* null for a template */
    int64_t identity; /* of the layout and the view; 0 until it is first needed */
    bool borrows;     /* the store is another array's, or the program's own memory */
    bool is_cut_apart;
    Favourite favourite;
    hpfc_array *older, *newer; /* among all that are live */

    /* For a dummy that became a copy: the elements that it stands for. */
    hpfc_array *origin;

    struct Slice *slice; /* if hpfc_slice made it: see slices/pool.h */

    /* The distributed array or template that this one is aligned with, in the end. */
    hpfc_array *root;
    /* The arrays that have this one as their root, as a doubly linked list. */
    hpfc_array *first_follower, *next_follower, *previous_follower;

    /* Of a template, as a store has them: see irregular/deal.h. */
    struct Table *table;
    int table_dimension;

    /* lookahead.h: how many elements were read singly from this version of the store. */
    int64_t version_read, reads;
    struct Lookahead *lookahead;

    /* aliases.c clears all that comes before this. */
    char name[64];
    int64_t halo[2 * HPFC_MAX_RANK];
    Layout layout;
    Alignment view;      /* of the elements with the store's */
    Alignment alignment; /* with the root */

    /* The root as the program may ask for it: these outlast the root, and pass to sections. */
    Distributee ultimate;
    Alignment with_ultimate;
};

/* Whether the program may ask how arrays are mapped. If not, `ultimate` means nothing. */
static inline bool array_mappings_are_visible(void)
{
    return !hpfc_rt_usage_has_begun();
}

/* The newest live handle. */
hpfc_array *hpfc_rt_arrays(void);

/* A handle with no store, whose elements every rank owns. */
hpfc_array *hpfc_rt_array_new(const char *name, int rank, const Box *bounds);

/* Gives the array a new store of its own for its layout, and forgets the one that it had. */
void hpfc_rt_array_new_store(hpfc_array *array, int64_t element_bytes);

/* A handle on ordinary storage that the ranks of `ranks` have. */
hpfc_array *hpfc_rt_array_wrap(void *data, int rank, const Box *bounds, int64_t element_bytes,
                               Interval ranks);

/* A new handle on the elements of `parent` that `alignment` picks. */
hpfc_array *hpfc_rt_array_view(hpfc_array *parent, int rank, const Box *bounds,
                               const Alignment *alignment);

/* A passing handle on all of a store, which is not among the live ones. */
static inline hpfc_array array_all_of(Store *store)
{
    return (hpfc_array){
        .store = store, .layout = store->layout, .view = hpfc_rt_alignment_identity(store->rank)};
}

/* Stands in for an array that is absent or not allocated, and that a nest cannot touch. */
hpfc_array *hpfc_rt_no_array(void);

void hpfc_rt_array_identify(hpfc_array *array);

static inline void array_address(const hpfc_array *array, int port, Addressing *addressing)
{
    addressing->port = port;
    hpfc_rt_store_address(array->store, array->layout.rank, &array->view, addressing);
}

/* The box outside which the array is all zeros. False if that is empty. */
bool hpfc_rt_array_filled(const hpfc_array *array, Box *box);

/* Collective: cuts blocks anew where that is due, and says if it did. No nest may be running. */
bool hpfc_rt_rebalance(void);

/* Likewise gives a usage these cuts, if the points of work `lost` without them have paid for it. */
bool hpfc_rt_rebalance_to(int usage, const int64_t *cuts, double lost);

/* Collective: to(box) = from(box). */
void hpfc_rt_array_assign(hpfc_array *to, hpfc_array *from, const Box *box);

/* Collective: assigns as many elements as both have, in array element order. `to` must be zero
 * wherever `from` was never written. */
void hpfc_rt_array_assign_in_order(hpfc_array *to, hpfc_array *from);

/* Ends all alignments of the array and with it. Nothing moves. */
void hpfc_rt_array_unlink(hpfc_array *array);

#endif
