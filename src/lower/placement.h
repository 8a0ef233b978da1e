/* The runtime calls that create a mapped array and that carry out a directive. */
#ifndef HPFC_LOWER_PLACEMENT_H
#define HPFC_LOWER_PLACEMENT_H

#include "ir/directive.h"

/* Creates the array with these bounds, and maps it. Helper variables go into `unit`. */
Stmt **placement_create(Program *program, Unit *unit, Position at, Symbol *array,
                        const Bounds *bounds);

/* Whether memory is too short for that. */
Expr *placement_lacks_room(Program *program, Symbol *array, const Bounds *bounds);

/* DISTRIBUTE, ALIGN, REDISTRIBUTE or REALIGN. */
Stmt **placement_map(Program *program, Unit *unit, Position at, Symbol *array,
                     const Mapping *mapping);

/* The numbers for a processor arrangement or a section of one, or for none if it is null. */
Expr *placement_onto(const Expr *onto);

/* Whether a template exists between its uses, as it must if it is redistributed. */
bool placement_template_lasts(const Symbol *template);

/* indirect.c: what follows the distribution of an array that has an INDIRECT dimension. */
Stmt *placement_follow_map(Program *program, Position at, const Mapping *mapping, Expr *handle);

/* Gives a slice its handle, and the blocks of `leader` if that is not null. */
Stmt *placement_bind_slice(Program *program, Position at, Symbol *slice, Symbol *leader);

#endif
