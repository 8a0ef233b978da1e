/* The program as a tree: expressions, statements, symbols and scoping units.
 *
 * The parser builds it with names only. Sema resolves and types it in place, and from then on it
 * is valid: kinds marked "syntax" are gone, and symbols, not declarations, say what names mean.
 * Every later pass maps valid trees to valid trees, and the SPMD program is one more of them.
 * Nodes are never shared: copy an expression to use it twice. Plural fields are vectors. */
#ifndef HPFC_IR_TREE_H
#define HPFC_IR_TREE_H

#include "support/diagnostic.h"
#include "support/name.h"
#include "support/pool.h"

enum { MAX_RANK = 7 };

typedef struct Expr Expr;
typedef struct Stmt Stmt;
typedef struct Symbol Symbol;
typedef struct Unit Unit;
typedef struct Declaration Declaration; /* front/syntax.h */
typedef struct Mapping Mapping;         /* ir/directive.h */
typedef struct Reaching Reaching;       /* ir/directive.h */
typedef struct Advice Advice;           /* ir/directive.h */
typedef struct Layout Layout;           /* mapping/layout.h */
typedef struct Carving Carving;         /* carve/carve.h */

/* Types */

typedef enum {
    TYPE_NONE, /* subroutines, BOZ and Hollerith constants, triplets */
    TYPE_INTEGER,
    TYPE_REAL,
    TYPE_COMPLEX,
    TYPE_LOGICAL,
    TYPE_CHARACTER,
    TYPE_DERIVED,
} BaseType;

typedef struct {
    BaseType base;
    int kind; /* as gfortran numbers them: 8 for DOUBLE PRECISION and for COMPLEX*16 */
    /* A character length: EXPR_STAR if assumed, an empty EXPR_TRIPLET if deferred. In the type of
     * an expression it is null where unknown. Types share it, so it is never changed in place. */
    Expr *length;
    Symbol *derived;
} Type;

/* Expressions */

typedef enum {
    EXPR_INTEGER,   /* `value`; `text` is its spelling, or null if generated */
    EXPR_REAL,      /* `text` is its spelling, without a kind suffix */
    EXPR_COMPLEX,   /* operands: real part, imaginary part */
    EXPR_LOGICAL,   /* `value` */
    EXPR_STRING,    /* `text` holds `value` characters, without quotes */
    EXPR_HOLLERITH, /* likewise */
    EXPR_BOZ,       /* `text` is its spelling, as in z'ff' */
    EXPR_SYMBOL,    /* `symbol`: a variable, named constant, procedure or namelist group */
    EXPR_SUBSCRIPT, /* operands: the array, then its subscripts; `value` is 1 if known contiguous */
    EXPR_SUBSTRING, /* operands: the string, first?, last? */
    EXPR_COMPONENT, /* `symbol` (syntax: `name`) of operand 0 */
    EXPR_TRIPLET,   /* operands: first?, last?, stride? */
    EXPR_UNARY,     /* `op` */
    EXPR_BINARY,    /* `op` */
    EXPR_PAREN,     /* the user's parentheses; printers add those that precedence needs */
    EXPR_CALL,      /* `symbol` is the specific procedure; operands in the order of its dummies */
    EXPR_INTRINSIC, /* `name`, as the user wrote it; operands in the standard's order */
    EXPR_ARRAY,     /* [operands]; `value` is 1 where the type is spelt out */
    EXPR_STRUCTURE, /* the type's constructor; operands in the order of its components */
    EXPR_IMPLIED_DO, /* operands: variable, first, last, step?, then the items */
    EXPR_STAR,       /* `*` as a unit, format, bound, length or directive subscript */
    EXPR_LABEL,      /* `value`: a format, a branch target or an alternate return */
    EXPR_NAME,       /* syntax: `name` */
    EXPR_APPLY,      /* syntax: operand 0 followed by a parenthesized list */
} ExprKind;

typedef enum {
    OP_ADD,      /* also unary + */
    OP_SUBTRACT, /* also unary - */
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_POWER,
    OP_CONCAT,
    OP_EQ,
    OP_NE,
    OP_LT,
    OP_LE,
    OP_GT,
    OP_GE,
    OP_NOT,
    OP_AND,
    OP_OR,
    OP_EQV,
    OP_NEQV,
    OP_DEFINED, /* syntax: `name`, without its dots. Sema makes it an EXPR_CALL. */
} Operator;

enum { IMPLIED_VARIABLE, IMPLIED_FIRST, IMPLIED_LAST, IMPLIED_STEP, IMPLIED_ITEMS };

/* Two subscripts that have the same test, which is not 0, and different numbers are known to differ
 * while they stay fixed: see normalize/levels.h. */
typedef struct {
    int test, number;
} TimeLevel;

/* Operands marked `?` above, and absent optional arguments, are null. An EXPR_INTRINSIC has a slot
 * for every argument of its intrinsic: SUM(a, m) has the operands a, null, m. */
struct Expr {
    ExprKind kind;
    Operator op;
    Position at;
    Type type;
    int rank;
    int verified; /* the last round of ir/verify.c that saw it */
    TimeLevel level;
    Expr **operands;
    Symbol *symbol;
    Name name;
    const char *text;
    int64_t value;
    /* Of an I/O or ALLOCATE specifier, always. Of an argument: in syntax only, but for the
     * extensions "%val", "%ref" and "%loc". */
    Name keyword;
    /* Syntax: the kind suffix of a literal, or the type of an EXPR_ARRAY. */
    Declaration *written_type;
};

/* Statements */

typedef enum {
    STMT_ASSIGN,         /* target = value; a defined assignment is a STMT_CALL */
    STMT_POINTER_ASSIGN, /* target => value */
    STMT_CALL,           /* value: an EXPR_CALL or EXPR_INTRINSIC (syntax: a name or EXPR_APPLY) */
    STMT_IF,             /* condition, body, otherwise; ELSE IF is an IF alone in `otherwise` */
    STMT_SELECT,         /* value; the body holds STMT_CASEs */
    STMT_CASE,           /* items: values and triplets, none for DEFAULT; body */
    STMT_DO,             /* target = first, last, step?; body */
    STMT_WHILE,          /* condition?; body */
    STMT_CONCURRENT,     /* items: EXPR_IMPLIED_DOs with no items; condition?; body */
    STMT_FORALL,         /* likewise. The indices of both are symbols with ATTR_CONSTRUCT_INDEX. */
    STMT_WHERE,          /* as STMT_IF */
    STMT_BLOCK,          /* scope, body */
    STMT_ASSOCIATE,      /* scope, whose symbols have their selectors in `items`; body */
    STMT_EXIT,           /* construct */
    STMT_CYCLE,          /* construct */
    STMT_LABEL,          /* label: a place that is jumped to */
    STMT_GOTO,           /* items: one label */
    STMT_COMPUTED_GOTO,  /* items: labels; value */
    STMT_ASSIGNED_GOTO,  /* items: labels, perhaps none; value */
    STMT_ARITHMETIC_IF,  /* items: three labels; value */
    STMT_ASSIGN_LABEL,   /* ASSIGN value TO target */
    STMT_RETURN,         /* value? */
    STMT_STOP,           /* name: "stop", "error stop" or "pause"; value? */
    STMT_IO,             /* name: "read", "write" (PRINT too), "open", ...; specifiers, items */
    STMT_ALLOCATE,       /* items, where bounds are EXPR_SUBSCRIPTs of triplets; specifiers */
    STMT_DEALLOCATE,     /* items, specifiers */
    STMT_NULLIFY,        /* items */
    STMT_ENTRY,          /* scope: the entry's name, dummies and result */
    STMT_FORMAT,         /* label; name: its text from "(" to ")". Kept in Unit.formats. */
    STMT_REMAP,          /* REDISTRIBUTE or REALIGN of target, to `mapping` */
    STMT_ON,             /* ON advice->home, around body; without a home, a TASK_REGION */
    STMT_COMMENT,        /* name: a remark for the reader of generated code */
    STMT_CONTINUE,       /* syntax */
    STMT_DECLARATION,    /* syntax: `declaration` */
} StmtKind;

struct Stmt {
    StmtKind kind;
    Position at;
    int last_line; /* of a construct of the source: where the statement that ends it starts */
    int verified;  /* as of an Expr */
    Expr *target, *value, *condition;
    Expr *first, *last, *step;
    Expr **items;
    Expr **specifiers; /* each with its keyword: "unit", "fmt", "nml", "iostat", "stat", ... */
    Stmt **body, **otherwise;
    /* In syntax any statement may have a label. Sema leaves labels on STMT_LABEL and STMT_FORMAT
     * only, and drops those that nothing names. */
    int label;
    /* A construct's number, unique in its procedure, or 0 where nothing names it. EXIT and CYCLE
     * name the nearest enclosing construct that has their number. */
    int construct;
    Name name;
    Unit *scope;
    Advice *advice; /* of a loop under INDEPENDENT, or of STMT_ON */
    /* Of a generated DO whose iterations may run in vector lanes: the scalars of which each lane
     * has its own, those of reductions with their operator as keyword. */
    bool is_simd;
    Expr **lanes;
    bool is_scalar; /* of a generated DO whose iterations must not */
    /* It is the unlikely branch of a test, and runs on whole copies of any mapped arrays. */
    bool is_last_resort;
    bool is_task;    /* of an IF: see tasks/tasks.h */
    bool is_entered; /* a label within a loop, which a jump from outside that loop names */
    Mapping *mapping;
    Reaching *reaching; /* for the arrays that may move; copies of a statement share it */
    Declaration *declaration;
};

/* Symbols */

typedef enum {
    SYMBOL_VARIABLE,
    SYMBOL_CONSTANT, /* `initial` is its value */
    SYMBOL_COMPONENT,
    SYMBOL_PROCEDURE,
    SYMBOL_STATEMENT_FUNCTION, /* `members` are its dummies, and `initial` is its body */
    SYMBOL_GENERIC,            /* `members` are its specifics; may be named "operator(+)" */
    SYMBOL_TYPE,               /* `members` are its components */
    SYMBOL_NAMELIST,           /* `members` */
    SYMBOL_TEMPLATE,
    SYMBOL_PROCESSORS,
} SymbolKind;

typedef enum {
    ATTR_DUMMY = 1 << 0,
    ATTR_RESULT = 1 << 1,
    ATTR_IN = 1 << 2, /* INTENT(INOUT) is both */
    ATTR_OUT = 1 << 3,
    ATTR_OPTIONAL = 1 << 4,
    ATTR_VALUE = 1 << 5,
    ATTR_ALLOCATABLE = 1 << 6,
    ATTR_POINTER = 1 << 7,
    ATTR_TARGET = 1 << 8,
    ATTR_SAVE = 1 << 9, /* also where a bare SAVE, DATA or an initial value implies it */
    ATTR_VOLATILE = 1 << 10,
    ATTR_CONTIGUOUS = 1 << 11,
    ATTR_PRIVATE = 1 << 12,
    ATTR_PROTECTED = 1 << 13,
    ATTR_BIND_C = 1 << 14,
    ATTR_EXTERNAL = 1 << 15,
    ATTR_INTRINSIC = 1 << 16, /* an intrinsic that is passed as an argument */
    ATTR_SEQUENCE = 1 << 17,  /* Fortran's, of a type; HPF's, of a variable */
    ATTR_EQUIVALENCED = 1 << 18,
    ATTR_IN_DATA = 1 << 19,
    ATTR_IN_NAMELIST = 1 << 20,
    ATTR_ASSOCIATED = 1 << 21,      /* a name in ASSOCIATE */
    ATTR_CONSTRUCT_INDEX = 1 << 22, /* of FORALL, DO CONCURRENT, a constructor or DATA */
    ATTR_DYNAMIC = 1 << 23,
    ATTR_INHERIT = 1 << 24,
    ATTR_OUT_OF_CORE = 1 << 25,
    ATTR_GENERATED = 1 << 26, /* ours, so its name may change to avoid a collision */
    ATTR_TEMPORARY = 1 << 27, /* one array statement allocates and deallocates it */
    ATTR_WORKSPACE = 1 << 28, /* global, but no call reads what another left in it */
    /* A component or pointer that has become the handle of a mapped array; or the mapped array
     * through which a procedure uses such a handle, and which does not own it. */
    ATTR_HANDLE = 1 << 29,
} Attribute;

/* Explicit shape has both bounds, and an assumed size has EXPR_STAR above. Assumed shape has only
 * the lower bound, and deferred shape has neither. */
typedef struct {
    Expr *lower, *upper;
} Bounds;

typedef struct {
    Name name; /* "" for blank COMMON */
    Position at;
    Symbol **members;
    bool saved;
    const char *binding; /* null without BIND(C) */
} Common;

struct Symbol {
    SymbolKind kind;
    Name name; /* as declared. A USE makes no symbol: references point into the module. */
    Position at;
    Unit *owner;
    Type type;
    Bounds *dimensions;
    unsigned attributes;
    int verified; /* the round of ir/verify.c that is within its scope */
    Expr *initial;
    Symbol **members;
    Common *common;
    const char *binding; /* BIND's NAME= */
    Unit *interface;     /* of a procedure: its explicit interface, if it has one */
    Unit *definition;    /* of a procedure: its code (or ENTRY), if the program holds it */
    Mapping *mapping;    /* what directives say */
    Bounds *shadows;     /* SHADOW widths */
    Layout *layout;      /* set exactly where the array is stored in parts */
    Carving *carving;    /* of an array that lies in a pool, or may */
    bool is_carved;      /* it does */
    bool may_overlap;    /* any other that has this mark */
    const char *replicated_because; /* why it cannot be, if that is so */
    const struct Atom *atom;        /* of an integer: itself, in analysis/symbolic/polynomial.h */
    struct Folded *folded;          /* of a named constant: what ir/constant.c has worked out */
};

/* Scoping units */

typedef enum {
    UNIT_PROGRAM,
    UNIT_SUBROUTINE,
    UNIT_FUNCTION,
    UNIT_MODULE,
    UNIT_BLOCK_DATA,
    UNIT_ENTRY,     /* its host holds the code, and owns the dummies and the result */
    UNIT_CONSTRUCT, /* the scope of BLOCK or ASSOCIATE */
} UnitKind;

typedef enum { EXTRINSIC_HPF, EXTRINSIC_LOCAL, EXTRINSIC_SERIAL, EXTRINSIC_F77_LOCAL } Extrinsic;

/* DATA objects /values/. A value with a repeat count is an OP_MULTIPLY of the two. */
typedef struct {
    Expr **objects, **values;
} DataSet;

struct Unit {
    UnitKind kind;
    Name name;
    Position at, end;
    Unit *host;
    Symbol *self;     /* the procedure as its host, or it itself, knows it */
    Symbol **symbols; /* all that it owns, in order of appearance */
    Symbol **dummies; /* null for an alternate return */
    Symbol *result;
    Common **commons;
    Expr ***equivalences;
    DataSet *data;
    Stmt **formats;
    Stmt **body;
    Unit **contained;
    Unit **entries;
    Extrinsic extrinsic;
    int fresh_labels; /* how many build_fresh_label has tried */
    bool is_interface, is_recursive, is_pure, is_elemental;
    bool is_gate;            /* extrinsic/extrinsic.h */
    bool only_claims_purity; /* declared PURE, and is not */
    /* A module that is not printed: an intrinsic one, the runtime's, or one of another file. */
    bool is_imported;
    Declaration *heading;    /* syntax */
    struct Scope *scope;     /* sema's table of names */
    struct Effects *effects; /* analysis/effects.h */
};

/* The kinds of the default types, which options can change. */
typedef struct {
    int integer, real, double_precision;
} DefaultKinds;

typedef struct {
    Unit **units; /* each module before its users */
    DefaultKinds kinds;
    Unit *runtime;        /* lower/runtime.h */
    int skeletons;        /* auto/probe.h: how many have been named */
    bool runs_alone;      /* it is serial, and yet starts MPI */
    bool has_tasks;       /* tasks/tasks.h */
    bool uses_disk;       /* it has OUT_OF_CORE arrays */
    bool sees_layouts;    /* it calls extrinsic procedures, or asks about mappings */
    bool has_wide_bounds; /* normalize/wide.h */
} Program;

#endif
