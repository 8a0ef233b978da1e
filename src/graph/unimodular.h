/* Unimodular transformations, which the user asks for by directive or by option. */
#ifndef HPFC_GRAPH_UNIMODULAR_H
#define HPFC_GRAPH_UNIMODULAR_H

#include "translate.h"

/* Carries them out, or reports as an error why one would be wrong. */
void unimodular_transform(Translation *translation);

/* For `hpfc explain`: records a matrix for each nest that has no parallel loop without one. */
void unimodular_suggest(Translation *translation);

#endif
