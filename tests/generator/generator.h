/* What the parts of the generator share.
 *
 * The generator knows the value of every bound, also of those that the compiler sees only at run
 * time, and the range of every index. That is how it keeps subscripts in bounds. Data are small
 * whole numbers, so real arithmetic is exact in any order. */
#ifndef HPFC_GENERATOR_GENERATOR_H
#define HPFC_GENERATOR_GENERATOR_H

#include "draw.h"
#include "driver/text.h"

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

/* A template or an array. The array may be a view of a variable of another shape or type. */
typedef struct {
    const char *name;
    int rank;
    Range declared[HIGHEST_RANK], bounds[HIGHEST_RANK]; /* the latter of the part in use */
    const char *before, *after; /* what stands around a view's subscripts, as "a(" and ", old)" */
    const char *origin;         /* in a vector, the subscript before its first element */
    const char *pitches[HIGHEST_RANK];
    Placement placement;
    bool is_dynamic, is_allocatable;
    bool has_open_end; /* it has an assumed size, and its last column may be cut short */
    bool is_scattered; /* its elements may not lie side by side */
    bool is_target;    /* of the nest being drawn */
} Array;

typedef struct {
    Index index;
    int dimension;            /* that it usually subscripts */
    const char *cycle, *exit; /* statements */
    int next, after;          /* the labels that they jump to, if any */
    const char *last_lines;
} Loop;

typedef struct Procedure Procedure;

/* Draws some statements. */
typedef void Work(Procedure *procedure);

/* A subroutine while it is drawn. Its dummies n and p hold a size and a small number. */
struct Procedure {
    const char *name;
    bool is_real;
    bool has_spare_room; /* its arrays are declared larger than they are used, as in old codes */
    bool is_static;      /* what is being declared cannot depend on n or p */
    bool is_external, is_silent;
    const char *scalars;    /* a COMMON statement, if it shares t1 and t2 with its callees */
    bool inherits_scalars;  /* it does not set those first */
    Procedure *host;        /* if it is an internal procedure */
    const char **contained; /* the lines of its own */
    bool has_levels;        /* the variables old and new select its arrays' time levels */
    int n, p;
    int wildness;  /* the percentage of choices that are unusual */
    int jumpiness; /* the percentage of loops that are no plain DO loops */
    int calls;     /* how often it runs, at most */
    Array **arrays, **templates;
    Array *pool; /* the vector that holds its arrays, if there is one */
    Loop *loops; /* the open ones */
    const Array *forall_target;
    Index *copies;            /* integer variables that hold a subscript in this iteration */
    const char **temporaries; /* what else has been set in this iteration */
    const char *module;       /* that declares its arrays */
    const char **common;      /* or the lines that declare them in COMMON */
    const char *block;        /* that COMMON block's name, in the case itself */
    int block_size;           /* and its number of elements */
    const char **declarations, **statements;
    int indent, names;
};

/* cases.c */

void cases_add(int number);

/* program.c */

typedef enum { DATA_MODULES, MODULE_PROCEDURES, EXTERNAL_PROCEDURES, MAIN_PROGRAM } Section;

void program_add(Section section, const char *line);
void program_add_indented(Section section, const char **lines);
void program_print(bool with_directives);

/* procedure.c */

Procedure *procedure_new(const char *name, bool is_real, int n);
Procedure *procedure_new_callee(Procedure *caller, int n);
const char *procedure_type(bool is_real);
const char *procedure_fresh_name(Procedure *procedure, const char *stem);

/* Declares a new integer variable. */
const char *procedure_integer(Procedure *procedure, const char *stem);

/* The value as a literal, or in terms of n or p. */
const char *procedure_number(const Procedure *procedure, int value);

/* " + 2", " - 1" or "" */
const char *procedure_offset(int offset);

/* Appends an item to a list with commas, which starts as null. */
const char *procedure_list(const char *list, const char *item);

/* "0:n + 1, 1:5" */
const char *procedure_bounds(const Procedure *procedure, int rank, const Range *bounds);

int range_length(Range range);

#define FORMATTED __attribute__((format(printf, 2, 3)))
void declare(Procedure *procedure, const char *format, ...) FORMATTED;

/* Adds a statement for each line, after expression_expand. Blocks are indented by their first and
 * last lines. */
void say(Procedure *procedure, const char *format, ...) FORMATTED;

/* Adds it to the program, with the scalars that every procedure has. `dummies` follow n and p. */
void procedure_finish(Procedure *procedure, const char *dummies);

/* support.c */

/* Arrays of up to this many elements can be filled from the file of numbers. */
enum { NUMBERS_ON_FILE = 30000 };

/* The procedures that fill, show and combine arrays, as far as the text calls them. */
const char **support_procedures(const char *text);

/* arrays.c */

const char *array_reference(const Array *array, const char **subscripts);
const char *array_first_element(const Array *array);

/* The array, or the section of it that is in use. All of a vector's stretch is defined. */
const char *array_used_part(const Procedure *procedure, const Array *array);

int array_size(const Array *array);
bool array_is_all_in_use(const Array *array);

/* Makes it a view of the vector with its name, from the element after `origin` on. Its pitches
 * may be in terms of `size`, a variable that equals n. */
void array_linearize(Procedure *procedure, Array *array, const char *origin, const char *size);

/* Declares a vector with these bounds, which is in no list of the procedure. */
Array *array_new_vector(Procedure *procedure, const char *stem, int length);

void array_fill(Procedure *procedure, const Array *array);
void array_show(Procedure *procedure, const Array *array);

/* Brings its values below `top` again. */
void array_reduce(Procedure *procedure, const Array *array);

/* storage.c */

typedef struct {
    int rank;
    int alike;   /* the percentage of arrays that have the first one's bounds and layout */
    int mapped;  /* of the others, the percentage that have directives */
    int dynamic; /* and of those, the percentage that may be remapped */
    int templated;
    bool is_uniform; /* all have the highest rank */
    bool is_old;     /* they lie in vectors */
} Wishes;

/* Declares and fills the arrays of a case. The first has the highest rank. */
void storage_add_arrays(Procedure *procedure, Wishes wishes);

/* Takes more of an array into use, or shares the pool out anew. */
void storage_change(Procedure *procedure);

/* Draws the bounds of an array that is not yet declared. */
Array *storage_draw_shape(Procedure *procedure, int rank, const Array *model);

/* mappings.c */

void mappings_add_template(Procedure *procedure, int rank, bool may_be_dynamic);

/* Draws directives for an array, which may align it with a template or an earlier array. */
void mappings_map(Procedure *procedure, Array *array, bool may_be_dynamic);

/* Aligns it element by element with one of the same rank. */
void mappings_map_alike(Procedure *procedure, Array *array, const Array *model);

/* "*, block, *" */
const char *mappings_draw_blocks(int rank);

Work mappings_remap;

/* expressions.c */

/* Replaces each of these marks by a new draw: @e an element, @t a term, @v a value below `top`,
 * @c a condition, @d a digit, {a|b|c} one of the alternatives. @T is "real" or "integer". */
const char *expression_expand(Procedure *procedure, const char *pattern);

/* An element whose subscripts are at most `reach` from the indices, unless they are wild. */
const char *expression_element(Procedure *procedure, const Array *array, int reach);

/* A subscript within the bounds. */
Index expression_subscript(Procedure *procedure, Range bounds, int dimension, int reach);

/* An array of the highest rank, other than `other` if there is one. */
Array *expression_field(const Procedure *procedure, const Array *other);

/* loops.c */

/* Opens a loop within 1 to n, for this dimension or, with HIGHEST_RANK and above, for none. */
void loops_open(Procedure *procedure, int dimension);

/* Opens one over i, j, k, l or m, whose ends are patterns that keep it within 1 to n. */
void loops_open_between(Procedure *procedure, const char *index, const char *first,
                        const char *last);
void loops_close(Procedure *procedure);

/* Opens a loop for each of the first `rank` dimensions other than `skipped`; closes them all. */
void loops_open_all(Procedure *procedure, int rank, int skipped);
void loops_close_all(Procedure *procedure);

/* Writes the heading of a loop over `step`, which stands outside all nests; and its end. */
Loop loops_begin_steps(Procedure *procedure, int steps);
void loops_end(Procedure *procedure, Loop loop);

/* sections.c */

typedef struct {
    int rank;
    int extents[HIGHEST_RANK];
} Shape;

int sections_size(Shape shape);

/* The arrays that have sections of their own shape. */
Array **sections_arrays(const Procedure *procedure);

/* Draws a shape that the array has room for, and a section of it. */
const char *sections_draw(Procedure *procedure, const Array *array, Shape *shape, int shortest);

/* A section of that shape of any array, or else null. */
const char *sections_draw_alike(Procedure *procedure, Shape shape);

/* calls.c */

/* Has the work done by the procedure itself, or by a callee that sees its arrays in some way. */
void calls_delegate(Procedure *procedure, Work *work);

/* The kinds of work that a procedure can hold. */

Work nests_any, sections_statement, sections_forall, intrinsics_statement, transfers_any;
Work calls_with_sections, calls_with_corners, calls_on_columns, calls_on_vectors, overlays_call;
Work kernels_stencil, kernels_recurrence, kernels_product, factorizations_any;
Work steps_time_loop, steps_sweeps, irregular_time_loop;
Work counters_nest;

/* These two declare their own arrays. */
Work counters_pairs;
void tasks_region(Procedure *procedure, int rank);

#endif
