/* What makes the usual dummy argument cheap: it has its actual's bounds, and a directive that says
 * what holds already. Both were so at the last call too, and are remembered from then. */
#ifndef HPFC_RUNTIME_ALIASES_H
#define HPFC_RUNTIME_ALIASES_H

#include "arrays/handle.h"

/* A new handle, not yet among the live ones, with the layout and the view of `array`. The rest of
 * it is as in a new section. */
hpfc_array *hpfc_rt_alias_new(hpfc_array *array);

/* Frees a handle that is no longer live, or keeps it for a later alias. */
void hpfc_rt_alias_retire(hpfc_array *array);

/* A directive on a dummy, by its numbers. Two that are equal ask the same of the same layout. */
typedef uint64_t Directive;

/* These give 0 for one that is not worth remembering. */
Directive hpfc_rt_directive_to_distribute(const hpfc_array *array, const int64_t *formats,
                                          const int64_t *onto);
Directive hpfc_rt_directive_to_align(const hpfc_array *array);

/* Whether it was found to change nothing, and that has not been forgotten. */
bool hpfc_rt_directive_is_idle(Directive directive);
void hpfc_rt_directive_note_idle(Directive directive);

#endif
