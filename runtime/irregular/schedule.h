/* The schedules that one nest of the source keeps. */
#ifndef HPFC_RUNTIME_SCHEDULE_H
#define HPFC_RUNTIME_SCHEDULE_H

#include "irregular/list.h"
#include "nests/site.h"

enum { KEPT_SCHEDULES = 64 };

/* This rank's share of the bytes that a schedule was made from. */
typedef struct {
    int64_t whole_bytes;
    Memory copy;
} Watch;

typedef struct {
    Words key;
    Words versions; /* of the index arrays */
    VECTOR(Watch) watches;
    int64_t serial; /* of its inspection */
    VECTOR(List) lists;
} Schedule;

/* A list as the nest announces it. */
typedef struct {
    hpfc_array *array;
    Field field;
    int64_t first_word; /* of its description */
} Announcement;

/* What a kernel's number stands for: a list, or one of its streams. */
typedef struct {
    List *list;
    Stream *stream; /* or null */
} Outlet;

struct hpfc_schedules {
    Schedule *kept[KEPT_SCHEDULES]; /* the one in use, then the others from the latest on */
    int kept_count;

    /* While the nest runs: */
    VECTOR(Announcement) announced;
    Words descriptions, key;
    VECTOR(Outlet) outlets;
    hpfc_site *site;
    int64_t watch_count;
    bool is_stale, clashed;
    int stage; /* of the pass that is under way, or BEFORE_PASSES */
};

enum { LAST_PASS = 0, BEFORE_PASSES = -1 };

static inline const hpfc_list_description *schedules_description(const hpfc_schedules *schedules,
                                                                 int64_t list)
{
    return (const hpfc_list_description *)&schedules->descriptions
        .at[schedules->announced.at[list].first_word];
}

/* choose.c. Collective: the chosen schedule with this run's arrays, empty if it is stale. */
Schedule *hpfc_rt_schedule_confirm(hpfc_schedules *schedules);

#endif
