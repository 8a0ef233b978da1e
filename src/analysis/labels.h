/* Whether control enters or leaves some statements other than at their ends. */
#ifndef HPFC_ANALYSIS_LABELS_H
#define HPFC_ANALYSIS_LABELS_H

#include "ir/tree.h"

/* A map from each label to how often it is named. */
typedef struct {
    int64_t key;
    int value;
} Mentions;

Mentions *labels_count(Stmt **stmts);

/* Whether they hold an ENTRY, or a label that is named elsewhere. `all` is the procedure's count.
 */
bool labels_enter(Stmt **stmts, Mentions *all);

/* Whether a jump, EXIT or CYCLE in them goes to a place outside them. */
bool labels_leave(Stmt **stmts);

#endif
