/* What HPF directives say, after sema has checked them. */
#ifndef HPFC_IR_DIRECTIVE_H
#define HPFC_IR_DIRECTIVE_H

#include "ir/tree.h"

typedef enum {
    FORMAT_WHOLE, /* `*` */
    FORMAT_BLOCK,
    FORMAT_CYCLIC,
    FORMAT_GEN_BLOCK,
    FORMAT_INDIRECT,
} FormatKind;

typedef struct {
    FormatKind kind;
    Expr *argument; /* the block size, if given, or the array of GEN_BLOCK and INDIRECT */
} Format;

typedef enum {
    ALIGN_FOLLOW,    /* at stride * i + offset, where i is the subscript of `dimension` */
    ALIGN_FIXED,     /* at offset */
    ALIGN_REPLICATE, /* everywhere */
} AlignKind;

/* Where the alignee lies along one dimension of its target. */
typedef struct {
    AlignKind kind;
    int dimension;         /* from 0 */
    Expr *stride, *offset; /* may ask for LBOUND of the target, be it a template */
    bool from_lower_bound; /* a colon form: i counts from 0 at the alignee's lower bound */
} AlignSubscript;

typedef enum {
    MAPPING_PRESCRIPTIVE,
    MAPPING_DESCRIPTIVE,   /* *(BLOCK), WITH *x */
    MAPPING_TRANSCRIPTIVE, /* DISTRIBUTE x *: there are no formats */
} MappingStyle;

/* Some of an array's mappings: a bit for the declared one, then one for each of its `later` ones.
 * The top bit is free for analyses. */
typedef uint64_t MappingSet;
#define MAPPINGS_DECLARED ((MappingSet)1)
#define MAPPINGS_ANY ((MappingSet)1 << 62)

/* An alignment, if it has a target, or else a distribution. */
struct Mapping {
    Position at;
    MappingStyle style;
    bool is_inferred;  /* no directive gave it */
    bool is_cut_apart; /* see hpfc_cut_apart */
    Symbol *target;
    AlignSubscript *subscripts; /* one for each dimension of the target */
    Format *formats;            /* one for each dimension of the distributee */
    Mapping **later;            /* the remappings that may follow it; set by mapping/select.c */
    Expr *onto;                 /* null, or a SYMBOL_PROCESSORS or a section of one */
    MappingSet alone;           /* of a remapping: the set of just itself */
    Symbol **discards;          /* of a remapping: arrays whose values need not move */
};

/* The mappings that an array or template may have before a statement, or after a remapping. */
struct Reaching {
    Symbol *array;
    MappingSet mappings;
};

/* INDEPENDENT and ON, with their clauses, and UNIMODULAR. */
struct Advice {
    Position at;
    bool independent;
    Expr **fresh; /* NEW */
    Expr **reductions;
    Expr *home; /* null, or an element or section of an array, template or arrangement */
    bool resident;
    int64_t **matrix; /* the rows of UNIMODULAR */
    Expr **probed;    /* arrays found private at run time, which all iterations use alike */
    Expr **filled;    /* arrays of which each iteration stores into all that it reads */
    /* For an array, the section that an iteration keeps to. Its ends move one way with the index,
     * and if the loop stores into the array, the sections do not overlap. */
    Expr **stripes;
    Expr *weight;          /* the work of an iteration, where the inner bounds do not tell it */
    Expr **probed_globals; /* those of them that stand for all that its calls change */
    bool wants_equal_work; /* its blocks should hold equally many inner iterations */
};

#endif
