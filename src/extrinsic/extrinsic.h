/* EXTRINSIC procedures, and the inquiries of HPF's libraries.
 *
 * Global code reaches an extrinsic procedure through a gate: a generated global procedure with the
 * dummies and directives of its interface, whose body is the call. The gate's dummies are mapped as
 * any others are, and only that one call needs to be lowered in a special way. */
#ifndef HPFC_EXTRINSIC_EXTRINSIC_H
#define HPFC_EXTRINSIC_EXTRINSIC_H

#include "translate.h"

/* region.c */

/* The kind of a procedure, by its interface or its code. */
Extrinsic extrinsic_kind(const Symbol *procedure);

/* Makes extrinsic all the code that extrinsic code calls, with a copy of what global code calls
 * too, and keeps whole the arrays that it names. */
void extrinsic_mark_regions(Translation *translation);

/* gate.c */
void extrinsic_add_gates(Translation *translation);

/* lend.c */

/* Records where the procedure behind a gate runs, once the gate's dummies have their layouts. */
void extrinsic_record(Record *record, const Unit *gate);

/* Gives the call in each gate the local parts of its arguments, and lowers inquiries. */
void extrinsic_lower(Translation *translation);

/* inquiry.c */

/* Whether the procedure asks the local library about its dummies, or just for their bounds. */
bool extrinsic_asks(Unit *procedure);
bool extrinsic_asks_bounds(Unit *procedure);

/* Whether the program can tell how its arrays are mapped. */
bool extrinsic_may_see_layouts(const Program *program);

/* Turns a unit's inquiries into calls of the runtime. False if it has none. */
bool extrinsic_lower_inquiries(Program *program, Unit *unit);

/* bounds.c. Allocates the static arrays whose bounds depend on the number of ranks. */
void extrinsic_allocate_static(Translation *translation);

#endif
