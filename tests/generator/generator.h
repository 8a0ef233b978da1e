/* What the parts of the generator share.
 *
 * The generator knows the value of every bound, also of those that the compiler sees only at run
 * time, and the range of every index. That is how it keeps subscripts in bounds. Data are small
 * whole numbers, so real arithmetic is exact in any order. */
#ifndef HPFC_GENERATOR_GENERATOR_H
#define HPFC_GENERATOR_GENERATOR_H

#include "draw.h"

enum { HIGHEST_RANK = 3 };

typedef struct {
    int least, greatest;
} Range;

/* Text for an integer, and the values that it may take. */
typedef struct {
    const char *text;
    Range range;
} Index;

typedef enum { ORDINARY, DISTRIBUTED, ALIGNED } Placement;

/* An array or a template. */
typedef struct {
    const char *name;
    int rank;
    Range declared[HIGHEST_RANK], bounds[HIGHEST_RANK]; /* the latter of the part in use */
    Placement placement;
    bool is_dynamic, is_allocatable;
    bool is_target; /* of the nest being drawn */
} Array;

typedef struct {
    Index index;
    int dimension; /* that it usually subscripts */
    const char *name;
} Loop;

/* A subroutine while it is drawn. Its dummies n and p hold a size and a small number. */
typedef struct {
    const char *name;
    bool is_real;
    bool has_spare_room; /* its arrays are declared larger than they are used, as in old codes */
    int n, p;
    int wildness; /* the percentage of choices that are unusual */
    Array **arrays, **templates;
    Loop *loops;              /* the open ones */
    Index *copies;            /* integer variables that hold a subscript in this iteration */
    const char **temporaries; /* what else has been set in this iteration */
    const char **declarations, **statements;
    int indent, names;
} Procedure;

/* procedure.c */

extern bool procedure_omits_directives;

Procedure *procedure_new(const char *name, bool is_real, int n);
const char *procedure_type(bool is_real);
const char *procedure_fresh_name(Procedure *procedure, const char *stem);

/* The value as a literal, or in terms of n or p. */
const char *procedure_number(const Procedure *procedure, int value);

/* " + 2", " - 1" or "" */
const char *procedure_offset(int offset);

/* Appends an item to a list with commas, which starts as null. */
const char *procedure_list(const char *list, const char *item);

/* "0:n + 1, 1:5" */
const char *procedure_bounds(const Procedure *procedure, int rank, const Range *bounds);

/* The array, or the section of it that is in use. */
const char *procedure_used_part(const Procedure *procedure, const Array *array);

int range_length(Range range);

#define FORMATTED __attribute__((format(printf, 2, 3)))
void declare(Procedure *procedure, const char *format, ...) FORMATTED;

/* Adds a statement, after expression_expand. Blocks are indented by their first and last lines. */
void say(Procedure *procedure, const char *format, ...) FORMATTED;

/* Prints it, with the scalars that every procedure has. `dummies` follow n and p. */
void procedure_print(Procedure *procedure, const char *dummies);

/* support.c: prints the module whose procedures fill and show arrays. */
void support_print(void);

/* mappings.c */

void mappings_add_template(Procedure *procedure, int rank);

/* Draws directives for an array, which may align it with a template or an earlier array. */
void mappings_map(Procedure *procedure, Array *array, bool may_be_dynamic);

/* Aligns it element by element with one of the same rank. */
void mappings_map_alike(Procedure *procedure, Array *array, const Array *model);

void mappings_remap(Procedure *procedure);

/* expressions.c */

/* Replaces each of these marks by a new draw: @e an element, @t a term, @v a value below `top`,
 * @c a condition, @d a digit. */
const char *expression_expand(Procedure *procedure, const char *pattern);

/* An element whose subscripts are at most `reach` from the indices, unless they are wild. */
const char *expression_element(Procedure *procedure, const Array *array, int reach);

/* A subscript within the bounds. */
Index expression_subscript(Procedure *procedure, Range bounds, int dimension, int reach);

/* loops.c */

/* Opens a loop within 1 to n, for this dimension or, with HIGHEST_RANK and above, for none. */
void loops_open(Procedure *procedure, int dimension);
void loops_close(Procedure *procedure);

/* Opens a loop for each of the first `rank` dimensions other than `skipped`; closes them all. */
void loops_open_all(Procedure *procedure, int rank, int skipped);
void loops_close_all(Procedure *procedure);

/* The kinds of work that a procedure can hold. */

void loops_nest(Procedure *procedure);
void sections_statement(Procedure *procedure);
void sections_call(Procedure *procedure);
void kernels_time_loop(Procedure *procedure);
void kernels_recurrence(Procedure *procedure);
void kernels_sweeps(Procedure *procedure);
void kernels_product(Procedure *procedure);
void irregular_time_loop(Procedure *procedure);

#endif
