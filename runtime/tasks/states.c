/* Variables that no task has reached are not listed, and hold the state of the whole job. */
#include "tasks/states.h"

#include "tasks/subset.h"

#include <search.h>
#include <string.h>

typedef struct {
    void *variable;
    int shown;             /* the subset whose state the variable holds, or 0 for the job */
    VECTOR(void *) states; /* of the others, by their numbers */
} Place;

static void *places;

static int compare_places(const void *left, const void *right)
{
    uintptr_t one = (uintptr_t)((const Place *)left)->variable;
    uintptr_t other = (uintptr_t)((const Place *)right)->variable;
    return (one > other) - (one < other);
}

static Place *add_place(void *variable)
{
    Place *place = hpfc_rt_zeroed(sizeof *place);
    place->variable = variable;
    if (!tsearch(place, &places, compare_places))
        hpfc_rt_fail("out of memory for the state of a task");
    return place;
}

HOT void hpfc_rt_state_choose(void *variable)
{
    const Subset *subset = hpfc_rt_subset_current();
    if (!places && !subset)
        return;
    int wanted = subset ? subset->number : 0;
    Place **found = tfind(&(Place){.variable = variable}, &places, compare_places);
    if (wanted == (found ? (*found)->shown : 0))
        return;
    Place *place = found ? *found : add_place(variable);
    VECTOR_RESIZE(place->states, greater(place->states.count, wanted + 1));
    memcpy(&place->states.at[place->shown], variable, sizeof(void *));
    memcpy(variable, &place->states.at[wanted], sizeof(void *));
    place->shown = wanted;
}
