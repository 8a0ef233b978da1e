/* Variables of COMMON blocks and modules that every procedure uses as if they were its own. */
#ifndef HPFC_PARTITION_WORKSPACE_H
#define HPFC_PARTITION_WORKSPACE_H

#include "translate.h"

/* Gives them ATTR_WORKSPACE, and leaves no summaries of effects behind. */
void workspace_mark(Translation *translation);

/* Whether two members of COMMON have the same type and size. */
bool workspace_members_are_alike(Symbol *left, Symbol *right);

#endif
