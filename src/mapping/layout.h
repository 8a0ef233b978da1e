/* What the compiler knows of where an array's elements lie.
 *
 * The runtime holds the real layouts, and is right whatever they are. This knowledge only steers
 * choices: which loops to share out, and after which reference. */
#ifndef HPFC_MAPPING_LAYOUT_H
#define HPFC_MAPPING_LAYOUT_H

#include "ir/directive.h"

/* In order of generality: code for one kind serves the kinds before it. */
typedef enum { SPREAD_NONE, SPREAD_BLOCK, SPREAD_CYCLIC } Spread;

FormatKind layout_format_of(Spread spread);

typedef struct {
    Spread spread;
    int axis;         /* of the processor grid, from 0 */
    bool is_indirect; /* a map puts its elements elsewhere than its blocks do */
} DimensionLayout;

/* The widths that loops read beyond a rank's part. Arrays that may be one another share them. */
typedef struct Halo {
    struct Halo *merged_into;
    int64_t below[MAX_RANK], above[MAX_RANK];
    Expr *first; /* where its stencils start in the first dimension: a literal, or null */
} Halo;

struct Layout {
    DimensionLayout dimensions[MAX_RANK]; /* of an array that may move: see layout_assume */
    DimensionLayout on_entry[MAX_RANK];   /* of a dummy that takes its actual's layout */
    Halo *halo;
    Symbol *actual; /* of a dummy, once its storage is lowered: the handle that is passed; of a
                       slice: its home */
    bool is_lent;   /* of an argument: it is no layout, but a place in a pool */
};

/* Makes `array` a mapped array. For an allocatable, the mapping's expressions are evaluated by
 * each ALLOCATE. */
void layout_give(Symbol *array, Mapping *mapping);

/* Gives layouts to the arrays and templates of a unit that its directives map. Dummies and results
 * are left to mapping/versions.c, as they depend on the call. */
void layout_give_all(Unit *unit);

/* The layout of a dummy that is given an array with the layout `actual`. */
void layout_give_dummy(Symbol *dummy, const Layout *actual);

/* The dimension that a distribution spreads by a map, or -1. That takes a map for its only
 * distributed dimension: an ordinary vector, or consecutive elements of a mapped one. */
int layout_indirect_dimension(const Mapping *mapping);

/* Whether a dummy's directive asks for a layout of its own. */
bool layout_is_prescribed(const Symbol *dummy);

const Mapping **layout_mappings_in(const Symbol *array, MappingSet set);

bool layout_may_be_realigned(const Symbol *array);

/* Makes each array's layout just general enough for the mappings that it may have. */
void layout_assume(const Reaching *reaching);

/* The layout of a mapped array, or of a section of one with scalar and triplet subscripts. Null
 * for any other expression. */
Layout *layout_of_section(const Expr *expr);

/* Of any array, mapped or not. */
DimensionLayout layout_along(const Symbol *array, int dimension);
bool layout_is_spread(const Symbol *array, int dimension);

/* Whole in all dimensions, with halos of its own. */
Layout *layout_new(void);

/* BLOCK in one dimension, and `*` in the others. */
Format *layout_in_blocks(int rank, int dimension);

/* The widths that stand for all arrays that share them. */
Halo *layout_halo(const Layout *layout);
void layout_share_halo(const Layout *first, const Layout *second);

/* "(*, BLOCK)" */
const char *layout_text(const Layout *layout, int rank);

/* Whether an EXPR_CALL returns a mapped array. */
bool layout_call_is_mapped(const Expr *call);

/* An unallocated array for the result of such a call. The statement `result = call` hands the
 * result over without a copy, and a DEALLOCATE ends it. */
Symbol *layout_result_temporary(Unit *unit, const Expr *call);

/* Where the declared alignments lead: so many cells of `target` lie between one subscript of a
 * dimension and the next. 0 if that is not a constant. */
typedef struct {
    const Symbol *target;
    int64_t cells;
} Spacing;

Spacing layout_spacing(const Symbol *array, int dimension);

#endif
