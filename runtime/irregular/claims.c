/* Tells the owners which elements each rank reads and writes. An owner thereby sees all claims to
 * an element, and can pick the last of several writers, or find that iterations clash. */
#include "collective.h"
#include "hpfc/job.h"
#include "irregular/list.h"

/* Whether the rank counts, for a fetch; its place in serial order, for a scatter. */
enum { ASKED_EXTRA = ASKED_WIDTH };

/* The words of a claim, by which rows that have arrived are grouped. */
enum { CLAIM_ELEMENT, CLAIM_ROW, CLAIM_WIDTH };

typedef struct {
    int64_t clashes;
    Interval written; /* along the last dimension */
} Verdict;

static Rows asking_rows(const List *list, const Rows *ghosts, bool of_stores)
{
    bool says_counts = !of_stores && list->mode == HPFC_LIST_TESTED;
    Rows rows = {.width = ASKED_WIDTH + (of_stores ? list->order_length : says_counts)};
    int64_t length = list_record_length(list);
    int64_t records = length > 0 ? hpfc_size(list->array, 0) / length : 0;
    for (int64_t g = 0; g < ghosts->count && (list->counts || !of_stores); g++) {
        const int64_t *ghost = rows_at(ghosts, g), counts = list->counts;
        if (ghost[GHOST_RECORD] < 0 || ghost[GHOST_RECORD] >= records ||
            (of_stores && !ghost[GHOST_IS_WRITTEN]))
            continue;
        for (int64_t e = 0; e < length; e++) {
            int64_t *row = rows_add(&rows);
            row[ASKED_GHOST] = g * length + e;
            row[ASKED_ELEMENT] = ghost[GHOST_RECORD] * length + e;
            for (int w = ASKED_EXTRA; w < rows.width; w++)
                row[w] = says_counts ? counts : ghost[GHOST_ORDER + w - ASKED_EXTRA];
        }
    }
    return rows;
}

/* Makes the user's end of a route, and returns what the others ask of this rank. */
static Rows ask(const List *list, const Rows *ghosts, bool of_stores, Route *route)
{
    Rows rows = asking_rows(list, ghosts, of_stores);
    hpfc_rt_locate_owners(list->array, &rows, of_stores);
    Rows asked = hpfc_rt_rows_mail(&rows);
    route->user = hpfc_rt_end_of(&rows, ASKED_GHOST, list->array->store->element_bytes);
    hpfc_rt_rows_free(&rows);
    return asked;
}

static Rows claims_of(const Rows *asked)
{
    Rows claims = {.width = CLAIM_WIDTH};
    for (int64_t r = 0; r < asked->count; r++) {
        int64_t *claim = rows_add(&claims);
        claim[CLAIM_ELEMENT] = rows_at(asked, r)[ASKED_ELEMENT];
        claim[CLAIM_ROW] = r;
    }
    hpfc_rt_rows_sort(&claims);
    return claims;
}

static int64_t *claimant(const Rows *asked, const Rows *claims, int64_t claim)
{
    return rows_at(asked, rows_at(claims, claim)[CLAIM_ROW]);
}

static bool is_later(const int64_t *order, const Rows *stores, const int64_t *store)
{
    const int64_t *other = store + ASKED_EXTRA;
    int w = 0;
    while (ASKED_EXTRA + w < stores->width - 1 && order[w] == other[w])
        w++;
    return order[w] > other[w];
}

/* The slot of an element that another rank asks for, in a list that lies in place. */
static int64_t slot_of(List *list, const int64_t *asked)
{
    int64_t subscripts[HPFC_MAX_RANK] = {0}, slot = 0;
    hpfc_rt_element_subscripts(&list->array->layout, asked[ASKED_ELEMENT], subscripts);
    locator_find(&list->slots, list->leading, subscripts + list->leading, &slot);
    return slot;
}

static Memory marks_for_slots(const List *list, int64_t bytes)
{
    return hpfc_rt_memory_take_sparse(list->frame.first_ghost * bytes);
}

static void drop_all_but_last(Rows *stores)
{
    Rows claims = claims_of(stores);
    for (int64_t first = 0, end = 0; first < claims.count; first = end) {
        end = hpfc_rt_rows_group_end(&claims, first);
        int64_t *last = claimant(stores, &claims, first);
        for (int64_t c = first + 1; c < end; c++) {
            int64_t *rival = claimant(stores, &claims, c);
            bool wins = is_later(rival + ASKED_EXTRA, stores, last);
            (wins ? last : rival)[ASKED_ELEMENT] = DROPPED;
            last = wins ? rival : last;
        }
    }
    hpfc_rt_rows_free(&claims);
}

/* The slots in place that a note stands for. */
static Interval own_slots(const List *list, const Stream *stream, int64_t note)
{
    int64_t slot = stream_slots(stream)[note];
    int64_t length = stream->has_runs ? stream->lengths.at[note] : 1;
    return slot < list->frame.first_ghost ? (Interval){slot, slot + length - 1} : NO_INTERVAL;
}

/* What this rank writes in place stays, unless another's write is later. A run that leaves the
 * rank's part has ghosts even for its own records; returns whether it writes one in both places. */
static bool drop_if_overwritten_here(List *list, Rows *stores)
{
    Memory marks = marks_for_slots(list, sizeof(int64_t *));
    int64_t **store_of = (int64_t **)marks.data;
    Interval contested = {FAR, -FAR};
    bool clashes = false;
    for (int64_t r = 0; r < stores->count; r++)
        if (rows_at(stores, r)[ASKED_ELEMENT] != DROPPED) {
            int64_t slot = slot_of(list, rows_at(stores, r));
            store_of[slot] = rows_at(stores, r);
            contested = (Interval){lesser(contested.lower, slot), greater(contested.upper, slot)};
        }
    for (const Stream *own = list->streams.at; own < list->streams.at + list->streams.count; own++)
        for (int64_t n = 0; n < own->count; n++) {
            const int64_t *order =
                &own->orders.at[list->runs_in_blocks ? 0 : n * list->order_length];
            Interval slots = interval_meet(contested, own_slots(list, own, n));
            for (int64_t slot = slots.lower; slot <= slots.upper; slot++) {
                int64_t *store = store_of[slot];
                clashes |= store && store[ASKED_PEER] == hpfc_rank();
                if (store && is_later(order, stores, store))
                    store[ASKED_ELEMENT] = DROPPED;
            }
        }
    hpfc_rt_memory_give(&marks);
    return clashes && list_has_runs(list);
}

/* Whether this rank touches in place what another stores, or writes what another fetches. */
static bool find_clash_here(List *list, const Rows *fetches, const Rows *stores)
{
    enum { FETCHED = 1, STORED };
    Memory marks = marks_for_slots(list, 1);
    for (int64_t r = 0; r < fetches->count; r++)
        if (rows_at(fetches, r)[ASKED_EXTRA])
            marks.data[slot_of(list, rows_at(fetches, r))] = FETCHED;
    for (int64_t r = 0; r < stores->count; r++)
        marks.data[slot_of(list, rows_at(stores, r))] = STORED;
    bool clashes = false;
    for (const Stream *own = list->streams.at; own < list->streams.at + list->streams.count; own++)
        for (int64_t n = 0; n < own->count; n++) {
            Interval slots = own_slots(list, own, n);
            for (int64_t slot = slots.lower; slot <= slots.upper; slot++)
                clashes |= marks.data[slot] >= (own->writes ? FETCHED : STORED);
        }
    hpfc_rt_memory_give(&marks);
    return clashes;
}

/* Whether a rank fetches what another stores. Whoever stores an element fetches it too. */
static bool find_clash(const Rows *fetches, const Rows *stores)
{
    Rows reads = claims_of(fetches), writes = claims_of(stores);
    bool clashes = false;
    for (int64_t w = 0, first = 0; w < writes.count && !clashes; w++) {
        const int64_t *write = claimant(stores, &writes, w);
        while (first < reads.count && *rows_at(&reads, first) < write[ASKED_ELEMENT])
            first++;
        for (int64_t r = first; r < reads.count && *rows_at(&reads, r) == write[ASKED_ELEMENT];
             r++) {
            const int64_t *read = claimant(fetches, &reads, r);
            clashes |= read[ASKED_EXTRA] && read[ASKED_PEER] != write[ASKED_PEER];
        }
    }
    hpfc_rt_rows_free(&reads);
    hpfc_rt_rows_free(&writes);
    return clashes;
}

static void merge_verdicts(void *lower, const void *higher, const void *unused)
{
    (void)unused;
    Verdict *into = lower;
    const Verdict *other = higher;
    into->clashes |= other->clashes;
    into->written.lower = lesser(into->written.lower, other->written.lower);
    into->written.upper = greater(into->written.upper, other->written.upper);
}

/* Returns whether iterations clash here. */
static bool settle_claims(List *list, const Rows *fetches, Rows *stores)
{
    if (list->mode == HPFC_LIST_TESTED)
        return find_clash(fetches, stores) ||
               (list->in_place && find_clash_here(list, fetches, stores));
    if (list->mode != HPFC_LIST_SCATTERS || stores->count == 0)
        return false;
    drop_all_but_last(stores);
    return list->in_place && drop_if_overwritten_here(list, stores);
}

static void agree_on_writes(List *list, const Rows *fetches, Rows *stores)
{
    const Layout *layout = &list->array->layout;
    int last = layout->rank - 1;
    int64_t slice = greater(hpfc_rt_box_volume(last, &layout->bounds), 1);
    Verdict verdict = {.written = list->own_writes};
    for (int64_t r = 0; r < stores->count; r++) {
        int64_t x = layout->bounds.along[last].lower + rows_at(stores, r)[ASKED_ELEMENT] / slice;
        merge_verdicts(&verdict, &(Verdict){false, {x, x}}, NULL);
    }
    verdict.clashes = settle_claims(list, fetches, stores);
    hpfc_rt_merge_all(&verdict, &(Verdict){0}, sizeof verdict, merge_verdicts, NULL);
    list->clashes = verdict.clashes;
    list->written = layout->bounds;
    list->written.along[last] = verdict.written;
}

void hpfc_rt_list_route(List *list, const Rows *ghosts)
{
    Rows fetches = list_fetches(list) ? ask(list, ghosts, false, &list->fetches) : (Rows){0};
    Rows stores = list_writes(list) ? ask(list, ghosts, true, &list->stores) : (Rows){0};
    if (list_writes(list))
        agree_on_writes(list, &fetches, &stores);
    int64_t bytes = list->array->store->element_bytes;
    list->fetches.owner = hpfc_rt_end_of(&fetches, ASKED_ELEMENT, bytes);
    list->stores.owner = hpfc_rt_end_of(&stores, ASKED_ELEMENT, bytes);
    hpfc_rt_rows_free(&fetches);
    hpfc_rt_rows_free(&stores);
}
