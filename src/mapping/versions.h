/* One version of a procedure for each combination of layouts that reaches it. The procedure as
 * written is the version for ordinary arrays. */
#ifndef HPFC_MAPPING_VERSIONS_H
#define HPFC_MAPPING_VERSIONS_H

#include "mapping/layout.h"
#include "translate.h"

typedef struct Versions Versions;

/* Of one procedure. Without a limit, each level of calls could multiply their number. */
enum { MOST_VERSIONS = 64 };

/* Gives layouts and summaries to the program as written, and starts from its main program. */
Versions *versions_begin(Translation *translation);

/* The next procedure to translate, or null. Those that the main program never reaches come last,
 * with `is_reached` false. */
Unit *versions_next(Versions *versions, bool *is_reached);

/* Notes the procedures that a translated unit still names. */
void versions_follow_calls(Versions *versions, Unit *unit);

/* Whether the callee can take this operand as a mapped array. */
bool versions_can_map(const Expr *call, int operand);

/* Whether the callee has a version for these layouts, or may get one. If not, the call has to pass
 * whole arrays. */
bool versions_has_room(Versions *versions, const Expr *call, Layout **layouts);

/* Sends the call to the version whose dummies are given these layouts, one for each operand and
 * null for ordinary ones. */
void versions_specialize(Versions *versions, Unit *caller, Expr *call, Layout **layouts,
                         bool maps_result);

/* Names a clone after its original and its role, and adds it to the program. */
void versions_name(Program *program, Unit *unit, const char *role, int number);

/* The caller's own name for a version of an external procedure. */
Symbol *versions_external_symbol(Unit *caller, Unit *version, const Symbol *original);

/* Removes the procedures that their versions have replaced. */
void versions_end(Versions *versions);

/* saved.c. Moves what a procedure keeps between calls to where all its versions can share it. */
void versions_share_saved(Program *program, Unit *unit);

#endif
