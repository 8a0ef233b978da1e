/* A list of recent plans, and behind it a hash table of lasting ones. */
#include "nests/cache.h"

#include "arrays/identity.h"

#include <string.h>

enum {
    MOST_ARCHIVED = 1024, /* at one site */
    SLOTS = 2 * MOST_ARCHIVED,
    ARCHIVE_BUDGET = 8 << 20, /* bytes for all sites */
    /* A bigger plan goes with so much work that making it again does not show. */
    LARGEST_ARCHIVED = 16 << 10,
    MOST_TRUST = 8,
    MOST_PREFETCHED = 8, /* pieces or messages of an exchange */
};

struct Archive {
    int count;
    Plan *latest; /* the last that was found here */
    int trust; /* rises with each miss of a key that was missed before, and falls with the others */
    Plan *plans[SLOTS];     /* with open addressing */
    uint32_t missed[SLOTS]; /* part of the hash of the last key that was planned for each slot */
};

static int64_t archived_bytes;

static bool same_words(const Words *a, const Words *b)
{
    if (a->count != b->count)
        return false;
    for (int64_t w = a->count - 1; w >= 0; w--)
        if (a->at[w] != b->at[w])
            return false;
    return true;
}

static uint64_t hash_key(const Words *key)
{
    uint64_t hash = 1;
    for (int64_t w = 0; w < key->count; w++)
        hash = hash_word(hash, key->at[w]);
    return hash;
}

/* The slot of the key's plan, or the free one where it would go. */
static Plan **archive_slot(Archive *archive, const Words *key)
{
    uint64_t slot = hash_key(key) % SLOTS;
    while (archive->plans[slot] && !same_words(&archive->plans[slot]->key, key))
        slot = (slot + 1) % SLOTS;
    return &archive->plans[slot];
}

static Plan *bring_to_front(Cache *cache, int index)
{
    Plan *plan = cache->recent[index];
    uint64_t hash = cache->hashes[index];
    for (int p = index; p > 0; p--) {
        cache->recent[p] = cache->recent[p - 1];
        cache->hashes[p] = cache->hashes[p - 1];
    }
    cache->hashes[0] = hash;
    return cache->recent[0] = plan;
}

static inline void prefetch(const void *data, int64_t bytes)
{
    for (int64_t offset = 0; offset < bytes; offset += CACHE_LINE)
        __builtin_prefetch((const char *)data + offset);
}

static inline void prefetch_exchange(const Exchange *exchange)
{
    for (int64_t p = 0; p < lesser(exchange->pieces.count, MOST_PREFETCHED); p++)
        prefetch(&exchange->pieces.at[p], offsetof(Piece, start) + CACHE_LINE / 2);
    prefetch(exchange->sends.at,
             lesser(exchange->sends.count, MOST_PREFETCHED) * (int64_t)sizeof(Message));
    prefetch(exchange->receives.at,
             lesser(exchange->receives.count, MOST_PREFETCHED) * (int64_t)sizeof(Message));
    __builtin_prefetch(exchange->receiving.at);
}

static inline void prefetch_head(const Plan *plan, bool fetches)
{
    prefetch(plan, offsetof(Plan, index_lists) + CACHE_LINE);
    if (fetches)
        prefetch(&plan->phases[FETCHES], offsetof(Exchange, spans));
}

/* A kernel drives plans out of the processor's cache. Asked for together, their parts come back in
 * the time of one. */
HOT static void prefetch_parts(const Plan *plan)
{
    __builtin_prefetch(plan->key.at);
    __builtin_prefetch(plan->boxes.at);
    prefetch(plan->views.at, plan->views.count * (int64_t)sizeof(hpfc_view));
    for (int64_t w = 0; w < plan->windows.count; w++)
        prefetch(&plan->windows.at[w], offsetof(Placement, changes) + CACHE_LINE);
    if (plan_moves_in(plan, FETCHES)) {
        prefetch(plan->halos.at, plan->halos.count * (int64_t)sizeof(Halo));
        prefetch(plan->split.at, plan->split.count * (int64_t)sizeof(Box));
        prefetch_exchange(&plan->phases[FETCHES]);
    }
}

/* Archived plans come in the same order each time round, so they are fetched a turn ahead. */
static void prefetch_successors(const Plan *plan)
{
    const Plan *next = plan->successor;
    if (!next)
        return;
    prefetch_parts(next);
    if (next->successor)
        prefetch_head(next->successor, !next->quiet);
}

static Plan *find_archived(Archive *archive, const Words *key)
{
    Plan *latest = archive->latest, *plan = latest ? latest->successor : NULL;
    if (!plan || !same_words(&plan->key, key))
        plan = *archive_slot(archive, key);
    if (!plan)
        return NULL;
    if (latest)
        latest->successor = plan;
    prefetch_successors(plan);
    return archive->latest = plan;
}

static Plan *find_older(Cache *cache, const Words *key)
{
    uint64_t hash = hash_key(key);
    for (int p = 1; p < RECENT_PLANS; p++)
        if (cache->hashes[p] == hash && cache->recent[p] && same_words(&cache->recent[p]->key, key))
            return bring_to_front(cache, p);
    return NULL;
}

HOT Plan *hpfc_rt_cache_find(Cache *cache, const Words *key)
{
    Plan *plan =
        cache->archive && cache->archive->count > 0 ? find_archived(cache->archive, key) : NULL;
    if (plan)
        return plan;
    plan = cache->recent[0];
    if (plan) {
        prefetch_head(plan, true);
        prefetch_parts(plan);
    }
    return plan && same_words(&plan->key, key) ? plan : find_older(cache, key);
}

/* Where keys have stopped recurring, the latest plan is the one to fill, as it is in the cache. */
Plan *hpfc_rt_cache_claim(Cache *cache)
{
    int last = cache->archive && cache->archive->trust == -MOST_TRUST ? 0 : RECENT_PLANS - 1;
    int index = 0;
    while (index < last && cache->recent[index])
        index++;
    if (!cache->recent[index])
        cache->recent[index] = hpfc_rt_zeroed(sizeof(Plan));
    else if (!cache->archive)
        cache->archive = hpfc_rt_zeroed(sizeof(Archive));
    return bring_to_front(cache, index);
}

#define VECTOR_BYTES(vector) ((vector).capacity * (int64_t)sizeof *(vector).at)

/* The parts that matter; a pipeline is never small. */
static int64_t plan_bytes(const Plan *plan)
{
    int64_t bytes = (int64_t)sizeof *plan + VECTOR_BYTES(plan->windows) +
                    VECTOR_BYTES(plan->views) + VECTOR_BYTES(plan->boxes) +
                    plan->tiles.capacity * LARGEST_ARCHIVED;
    for (int x = 0; x < MAX_DIMENSIONS; x++)
        bytes += hpfc_rt_indices_bytes(&plan->indices[x]);
    for (int phase = 0; phase < PHASE_COUNT; phase++)
        bytes += VECTOR_BYTES(plan->phases[phase].pieces) + VECTOR_BYTES(plan->phases[phase].spans);
    return bytes;
}

/* A key that holds data, such as a pivot row, recurs now and then by chance; that does not count.
 */
static bool keeps_recurring(Archive *archive, uint64_t hash)
{
    uint32_t *missed = &archive->missed[hash % SLOTS], before = *missed;
    *missed = (uint32_t)(hash >> 32);
    bool recurs = before == *missed;
    archive->trust = (int)clamp(archive->trust + (recurs ? 1 : -1), -MOST_TRUST, MOST_TRUST);
    return recurs && archive->trust > 0;
}

void hpfc_rt_cache_file(Cache *cache, const Words *key)
{
    Plan *plan = cache->recent[0];
    VECTOR_RESIZE(plan->key, key->count);
    memcpy(plan->key.at, key->at, (size_t)key->count * sizeof *key->at);
    cache->hashes[0] = hash_key(key);
    Archive *archive = cache->archive;
    if (!archive || !keeps_recurring(archive, cache->hashes[0]) || archive->count == MOST_ARCHIVED)
        return;
    Plan **slot = archive_slot(archive, key);
    int64_t bytes = plan_bytes(plan);
    if (*slot || bytes > LARGEST_ARCHIVED || archived_bytes + bytes > ARCHIVE_BUDGET)
        return;
    *slot = plan;
    archive->count++;
    archived_bytes += bytes;
    cache->recent[0] = NULL;
}
