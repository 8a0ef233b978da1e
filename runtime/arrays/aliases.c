/* A handle that ends keeps its layout and its view, so an alias with the same identity need not
 * copy them. Directives are known by their hashes, as halos are. */
#include "arrays/aliases.h"

#include "arrays/usage.h"
#include "hpfc/job.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_RETIRED = 32, IDLE_SLOTS = 64 };

/* The first words of hashes. */
enum { DISTRIBUTES = -1, ALIGNS = -2 };

static struct {
    int count;
    hpfc_array *arrays[MOST_RETIRED]; /* the oldest first */
} retired;

static Directive idle[IDLE_SLOTS];

static hpfc_array *remove_retired(int index)
{
    hpfc_array *array = retired.arrays[index];
    retired.count--;
    for (int r = index; r < retired.count; r++)
        retired.arrays[r] = retired.arrays[r + 1];
    return array;
}

static hpfc_array *handle_like(const hpfc_array *array)
{
    for (int r = retired.count - 1; r >= 0; r--)
        if (retired.arrays[r]->identity == array->identity)
            return remove_retired(r);
    hpfc_array *alias = hpfc_rt_zeroed(sizeof *alias);
    alias->layout = array->layout;
    alias->view = array->view;
    return alias;
}

HOT hpfc_array *hpfc_rt_alias_new(hpfc_array *array)
{
    if (array->identity == 0)
        hpfc_rt_array_identify(array);
    hpfc_array *alias = handle_like(array);
    memset(alias, 0, offsetof(hpfc_array, name));
    alias->identity = array->identity;
    alias->borrows = true;
    alias->store = array->store;
    alias->store->users++;
    memcpy(alias->name, array->name, sizeof alias->name);
    memcpy(alias->halo, array->halo, sizeof alias->halo);
    if (array_mappings_are_visible()) {
        alias->ultimate = array->ultimate;
        alias->with_ultimate = array->with_ultimate;
    }
    return alias;
}

HOT void hpfc_rt_alias_retire(hpfc_array *array)
{
    if (!array->borrows || array->identity == 0) {
        free(array);
        return;
    }
    if (retired.count == MOST_RETIRED)
        free(remove_retired(0));
    retired.arrays[retired.count++] = array;
}

static bool is_worth_remembering(const hpfc_array *array)
{
    return array->borrows && array->identity != 0 && !array_mappings_are_visible();
}

HOT Directive hpfc_rt_directive_to_distribute(const hpfc_array *array, const int64_t *formats,
                                              const int64_t *onto)
{
    enum { WORDS_PER_AXIS = 5 };
    if (!is_worth_remembering(array))
        return 0;
    int rank = array->layout.rank;
    for (int d = 0; d < rank; d++)
        if (formats[2 * d] == HPFC_GEN_BLOCK)
            return 0;
    int64_t setting[] = {DISTRIBUTES, array->identity, hpfc_rt_usage_era(), hpfc_ranks()};
    uint64_t hash = hash_words(hash_words(0, setting, 4), formats, 2 * rank);
    return onto && onto[0] > 0 && onto[0] <= HPFC_MAX_RANK
               ? hash_words(hash, onto, 1 + WORDS_PER_AXIS * onto[0])
               : hash;
}

HOT Directive hpfc_rt_directive_to_align(const hpfc_array *array)
{
    if (!is_worth_remembering(array))
        return 0;
    if (array->root->identity == 0)
        hpfc_rt_array_identify(array->root);
    int64_t setting[] = {ALIGNS, array->identity, array->root->identity, hpfc_ranks()};
    uint64_t hash = hash_words(0, setting, 4);
    for (int t = 0; t < array->alignment.target_rank; t++) {
        const Link *link = &array->alignment.links[t];
        int64_t words[] = {link->dimension, link->stride, link->offset, link->span.lower,
                           link->span.upper};
        hash = hash_words(hash, words, 5);
    }
    return hash;
}

HOT bool hpfc_rt_directive_is_idle(Directive directive)
{
    return directive != 0 && idle[directive % IDLE_SLOTS] == directive;
}

void hpfc_rt_directive_note_idle(Directive directive)
{
    if (directive != 0)
        idle[directive % IDLE_SLOTS] = directive;
}
