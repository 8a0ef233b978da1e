/* Which arrays can be stored in parts. The others lose their directives and stay replicated. */
#ifndef HPFC_MAPPING_SELECT_H
#define HPFC_MAPPING_SELECT_H

#include "analysis/usage.h"
#include "translate.h"

/* Sets `replicated_because` on each array that cannot be mapped, dummies included. */
void select_whole_arrays(Translation *translation);

/* Why a use keeps its array whole, or null. */
const char *select_objection_to_use(const Stmt *stmt, const Use *use);

/* Whether a value of the type is just its bytes, and starts as any. */
bool select_is_plain_data(Type type);

/* Drops the directives of those, and moves the mapped members of COMMON blocks into a module. */
void select_mapped_arrays(Translation *translation);

/* common.c. `units` are all of the program's. */
void select_common_members(Translation *translation, Unit **units);

typedef struct CommonBlocks CommonBlocks;

CommonBlocks *select_common_blocks(Unit **units);

/* The declarations of a member's storage, and whether they are alike and can leave their block. */
Symbol **select_common_twins(CommonBlocks *blocks, Symbol *member, bool *can_move);

#endif
