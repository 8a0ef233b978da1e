/* Finds a nest's plan among those that its site keeps, or takes the nest's description.
 *
 * The key of a plan holds the identities of layouts and stores, not handles, so swapped arrays and
 * fresh dummies and temporaries find the plans of their predecessors. */
#include "irregular/deal.h"
#include "nests/survey.h"

#include "arrays/leftovers.h"
#include "tasks/states.h"

/* Nests do not nest, so all sites share one survey and its memory. */
static Survey survey;

bool hpfc_rt_nest_has_begun;

HOT static void key_arrays(const hpfc_site *site, int64_t *key)
{
    for (int64_t a = 0; a < site->arrays.count; a++) {
        hpfc_array *array = site->arrays.at[a];
        if (array->identity == 0)
            hpfc_rt_array_identify(array);
        if (array->store && !array->store->data && array->store->identity == 0)
            hpfc_rt_leftover_take(array->store);
        if (array->store && array->store->identity == 0)
            hpfc_rt_store_identify(array->store);
        key[2 * a] = array->identity;
        key[2 * a + 1] = array->store ? array->store->identity : 0;
    }
}

HOT bool hpfc_nest(hpfc_site **nest, const char *place, hpfc_array *const *arrays, int array_count,
                   const int64_t *parameters, int parameter_count)
{
    hpfc_rt_state_choose(nest);
    if (!*nest)
        *nest = hpfc_rt_zeroed(sizeof **nest);
    hpfc_site *site = *nest;
    hpfc_rt_nest_has_begun = true;
    hpfc_rt_profile_place(place);
    if (hpfc_rt_usage_needs_look())
        hpfc_rt_rebalance();
    site->place = place;
    VECTOR_RESIZE(site->arrays, array_count);
    for (int a = 0; a < array_count; a++) {
        site->arrays.at[a] = arrays[a] ? arrays[a] : hpfc_rt_no_array();
        store_undeal(site->arrays.at[a]->store);
    }
    VECTOR_RESIZE(site->key, 2 * array_count + parameter_count);
    key_arrays(site, site->key.at);
    for (int p = 0; p < parameter_count; p++)
        site->key.at[2 * array_count + p] = parameters[p];
    site->plan = hpfc_rt_cache_find(&site->cache, &site->key);
    if (site->plan)
        return false;
    site->plan = hpfc_rt_cache_claim(&site->cache);
    hpfc_rt_survey_begin(&survey, site);
    return true;
}

void hpfc_axis(hpfc_site *nest, int home, const hpfc_axis_description *axis)
{
    if (survey.axis_count == MAX_DIMENSIONS)
        hpfc_rt_fail("a loop nest has more than %d axes", MAX_DIMENSIONS);
    if (axis->kind != HPFC_AXIS_CHUNK && home >= 1 && home <= nest->arrays.count)
        survey.home = home - 1;
    hpfc_axis_description *added = &survey.axes[survey.axis_count++];
    *added = *axis;
    added->first = clamp(axis->first, -FAR, FAR);
    added->last = clamp(axis->last, -FAR, FAR);
    added->step = axis->kind == HPFC_AXIS_CYCLIC ? greater(axis->step, 1) : 1;
}

void hpfc_window(hpfc_site *nest, int array, int mode, int type, int operation)
{
    (void)nest;
    Window *window = VECTOR_ADD(survey.windows);
    window->array = array - 1;
    window->mode = mode;
    window->type = mode == HPFC_REDUCES ? type : 0;
    window->operation = mode == HPFC_REDUCES ? operation : 0;
    window->follows_any = false;
    for (int d = 0; d < HPFC_MAX_RANK; d++) {
        window->follows[d] = (Follow){.axis = NONE, .stride = 1};
        window->paces[d].axis = NONE;
    }
}

void hpfc_follow(hpfc_site *nest, int window, int dimension, int axis, int64_t stride,
                 int64_t offset)
{
    (void)nest;
    const hpfc_axis_description *followed = &survey.axes[axis - 1];
    Window *follower = &survey.windows.at[window - 1];
    follower->follows[dimension - 1] = (Follow){.axis = axis - 1,
                                                .stride = stride * followed->step,
                                                .offset = stride * followed->first + offset};
    follower->follows_any = true;
}

void hpfc_pace(hpfc_site *nest, int window, int dimension, int axis, int64_t stride, int64_t least,
               int64_t greatest)
{
    nest->plan->is_paced = true;
    survey.windows.at[window - 1].paces[dimension - 1] = (Pace){axis - 1, stride, least, greatest};
}

void hpfc_effort(hpfc_site *nest, int effort)
{
    (void)nest;
    survey.effort = effort;
}

bool hpfc_describe(hpfc_site *nest, int64_t *box)
{
    if (hpfc_rt_survey_next(&survey, box))
        return true;
    /* Planning may have grown the stores, and the plan is for them as they are now. */
    key_arrays(nest, nest->key.at);
    hpfc_rt_cache_file(&nest->cache, &nest->key);
    return false;
}

void hpfc_reads(hpfc_site *nest, int window, const int64_t *bounds)
{
    (void)nest;
    hpfc_rt_survey_record(&survey, window - 1, READS, bounds);
}

void hpfc_writes(hpfc_site *nest, int window, const int64_t *bounds)
{
    (void)nest;
    hpfc_rt_survey_record(&survey, window - 1, WRITES, bounds);
}
