/* The plans that a site keeps, by key.
 *
 * A few recent plans are kept in any case, and the oldest is reused for a new key. A nest inside a
 * sequential loop goes through many more keys than that, and through the same ones again in the
 * next time step; so a small plan whose key has been missed before is kept for good. */
#ifndef HPFC_RUNTIME_CACHE_H
#define HPFC_RUNTIME_CACHE_H

#include "nests/plan.h"

enum { RECENT_PLANS = 8 };

typedef struct Archive Archive;

typedef struct {
    Archive *archive;              /* null until there are more keys than recent plans */
    Plan *recent[RECENT_PLANS];    /* the latest first */
    uint64_t hashes[RECENT_PLANS]; /* of their keys */
} Cache;

/* Null if there is no plan for the key. */
Plan *hpfc_rt_cache_find(Cache *cache, const Words *key);

/* A plan to fill, which may be an old one. */
Plan *hpfc_rt_cache_claim(Cache *cache);

/* Files the plan that was last claimed, now that it is complete. */
void hpfc_rt_cache_file(Cache *cache, const Words *key);

#endif
