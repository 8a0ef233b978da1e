/* This rank's part of an array in memory. Sections and dummies share their parent's store, and
 * find their elements through it each time, so it may grow and move under them. */
#ifndef HPFC_RUNTIME_STORE_H
#define HPFC_RUNTIME_STORE_H

#include "arrays/layout.h"
#include "arrays/memory.h"
#include "arrays/piece.h"
#include "hpfc/nest.h"

enum { REMEMBERED_HALOS = 4 };

/* A first access that is thinner than this is to a boundary, and tells nothing of the rest. */
enum { THINNEST_CORNER = 8 };

/* The messages to one peer, or those from it. */
typedef struct {
    int peer;
    bool receives;
} Channel;

/* The signatures of the latest halos in a channel, or 0. Its two ends remember the same. */
typedef struct {
    Channel channel;
    uint64_t signatures[REMEMBERED_HALOS];
} HaloHistory;

/* A vector that crosses a cache line costs two accesses. Short columns would grow by too much. */
enum { VECTOR_BYTES = 32, SHORTEST_ALIGNED_BYTES = 12 * VECTOR_BYTES };

/* See hpfc_favour. */
typedef struct {
    bool exists;
    int64_t subscript;
} Favourite;

/* What every nest needs comes first. */
typedef struct Store {
    char *data;          /* null until it is first needed */
    int64_t identity;    /* of its shape; 0 until it is first needed */
    struct Store *dealt; /* for irregular/deal.h */
    int users, rank;
    int tiled; /* the last dimension, but for any of a few components or time levels */
    VECTOR(HaloHistory) halos; /* since it was last written */
    int64_t last_writer;       /* the run of a nest that last wrote to it on this rank */
    int debts;                 /* that it is a party to: see debts.h */
    int own_debts;             /* those of them that it owes */
    bool is_claimed;           /* by the backlog */

    /* These are alike on all ranks, which all see the same history. */
    bool changed;    /* since it was filled as the copy of an argument */
    bool written;    /* since it was made, so that it may not be all zeros */
    uint64_t sweep;  /* if its last write was a sweep's, a mark of that run */
    int64_t version; /* of its values: no other store has it, and each write changes it */
    Box filled;      /* if it was written, the subscripts outside which it is still zero */
    int64_t era;     /* in which its blocks were last cut anew */

    int64_t due[2];     /* the backlog's demands on it */
    int copies;         /* into it that would have been debts, but for its shape */
    bool is_twin;       /* it is shaped to swap memory with another store */
    bool stays_in_core; /* alike on all ranks: see hpfc_keep_in_core */
    Favourite favourite;
    bool has_part, has_free_pitch, has_chosen_pitch;
    int64_t element_bytes;
    Layout layout; /* of the array */
    int64_t halo[2 * HPFC_MAX_RANK];
    Box owned, kept; /* slots, without and with the halo; see also pitch.c */
    Share shares[HPFC_MAX_RANK];
    Memory memory;
    int64_t advised; /* the filled slots when the pages of sparse memory were last chosen */

    /* For irregular/list.h: room after the slots, and the schedule whose ghosts are there. */
    int64_t annex_bytes, annex_user;
    bool is_listed;
    /* For irregular/deal.h: */
    struct Table *table;
    int table_dimension;
} Store;

/* The latest version of any store. */
extern int64_t hpfc_rt_version;

/* Whether its memory is the program's own. */
static inline bool store_is_wrapped(const Store *store)
{
    return store->data && !store->memory.data;
}

/* `halo` holds the room to keep below and above the part in each dimension. */
Store *hpfc_rt_store_new(const Layout *layout, const int64_t *halo, int64_t element_bytes);

/* Gives the store another layout and no memory, and forgets what it had. */
void hpfc_rt_store_shape(Store *store, const Layout *layout);

/* Before it has memory: lets pitch.c choose its extents, unless the program may see layouts. */
void hpfc_rt_store_free_pitch(Store *store);

/* Lengthens a column whose successors would compete with it for cache sets. */
void hpfc_rt_column_pad(Interval *column, int64_t element_bytes);

void hpfc_rt_store_choose_pitch(Store *store, const Box *box);

/* Makes two stores keep the same slots, unless the program may see layouts. */
void hpfc_rt_store_make_twins(Store *first, Store *second);

/* Must come before a box of subscripts is addressed. It may move the store. */
static inline void store_reserve(Store *store, const Box *box)
{
    if (store->has_free_pitch)
        hpfc_rt_store_choose_pitch(store, box);
}

/* Counts one user less, and frees the store after the last. */
void hpfc_rt_store_release(Store *store);
void hpfc_rt_store_free(Store *store);

/* Whether its memory is, or will be, in a scratch file. */
bool hpfc_rt_store_spills(const Store *store);

/* Gives the store its memory; without `zeroed`, the caller fills all that the rank owns. */
void hpfc_rt_store_allocate(Store *store, bool zeroed);

/* For those who settle the elements that they touch: see backlog.h. */
static inline char *store_memory(Store *store)
{
    if (!store->data)
        hpfc_rt_store_allocate(store, true);
    return store->data;
}

/* Whether its memory lags behind its values. */
static inline bool store_is_unsettled(const Store *store)
{
    return store->is_claimed || store->debts > 0;
}

void hpfc_rt_store_settle(Store *store);

static inline void store_settle(Store *store)
{
    if (store_is_unsettled(store))
        hpfc_rt_store_settle(store);
}

static inline bool store_is_irregular(const Store *store)
{
    return store->annex_bytes > 0 || store->is_listed || store->table || store->dealt;
}

/* Whether nothing has used it or planned with it yet. */
static inline bool store_is_new(const Store *store)
{
    return !store->data && store->identity == 0 && store->halos.count == 0 &&
           !store_is_irregular(store);
}

/* Whether it has memory of its own, which holds nothing but its slots. */
static inline bool store_can_hand_memory(const Store *store)
{
    return store->data && store->data == store->memory.data && !store_is_irregular(store);
}

/* Leaves `from` with none. */
void hpfc_rt_store_hand_memory(Store *to, Store *from);

/* Narrows a box of slots to those that may not be zero. False if that leaves none. */
bool hpfc_rt_store_keep_filled(const Store *store, Box *slots);

static inline char *store_data(Store *store)
{
    store_settle(store);
    return store_memory(store);
}

/* The box of slots whose corners lie at these byte offsets. */
Box hpfc_rt_store_slots(const Store *store, Interval offsets);

void hpfc_rt_store_extend(Store *store, const Box *box);

static inline bool store_has_filled(const Store *store, const Box *box)
{
    return store->written && hpfc_rt_box_contains(store->rank, &store->filled, box);
}

/* Says which subscripts are about to be written, so that new memory gets pages to suit. */
static inline void store_expect_write(Store *store, const Box *box)
{
    if (!store_has_filled(store, box))
        hpfc_rt_store_extend(store, box);
}

/* Every rank calls this when any of them writes what was expected. */
static inline void store_note_expected_write(Store *store)
{
    store->changed = true;
    store->version = ++hpfc_rt_version;
    store->halos.count = 0;
    store->sweep = 0;
}

/* Both at once. */
static inline void store_note_write(Store *store, const Box *box)
{
    store_expect_write(store, box);
    store_note_expected_write(store);
}

/* Whether the halos with this signature are still valid. If not, they are about to be. */
bool hpfc_rt_store_recall_halo(Store *store, Channel channel, uint64_t signature);

void hpfc_rt_store_identify(Store *store);

/* Where the elements lie of an array of `rank` dimensions that `view` aligns with the store. */
void hpfc_rt_store_address(const Store *store, int rank, const Alignment *view,
                           Addressing *addressing);

/* Keeps other slots, which take in all that were reserved. All values stay. */
void hpfc_rt_store_move(Store *store, const Box *kept);

/* Makes the annex end no earlier than this offset. It may move the store. */
void hpfc_rt_store_annex(Store *store, int64_t end);

/* Grows the halo until it takes in the slots of `needed`. All values stay. */
void hpfc_rt_store_grow(Store *store, const Box *needed);

/* Fills the halo with POISON, which is a NaN in every real type. */
enum { POISON = 0xFF };
void hpfc_rt_store_poison(Store *store);

#endif
