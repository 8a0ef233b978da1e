/* The state of rewriting one statement: where new statements go, and what varies within it.
 *
 * Nothing here changes an expression in place, so nodes are shared freely until the finished
 * statements are copied. A step that meets what it cannot do sets `failed` and carries on with
 * whatever is at hand; the result is then thrown away. */
#ifndef HPFC_NORMALIZE_ARRAY_REWRITER_H
#define HPFC_NORMALIZE_ARRAY_REWRITER_H

#include "ir/build.h"
#include "ir/intrinsic.h"

/* Statements in the making, and the DEALLOCATEs that follow them. */
typedef struct Frame {
    struct Frame *parent;
    Stmt **before, **after;
    bool is_inside; /* it runs for each iteration of a FORALL or an implied DO */
} Frame;

typedef struct {
    Program *program;
    Unit *unit;
    Position at;
    Frame *frame;
    Symbol ***indices;    /* those that the procedure's statements use one after another */
    Symbol **varying;     /* loop indices, and variables that are set inside their loops */
    Symbol **temporaries; /* the arrays made for this statement */
    Expr **controls;      /* the bounds and masks of its FORALLs and implied DOs */
    bool keeps_order;     /* --strict-fp */
    bool takes_all;       /* for C: arrays that are not mapped get loops too */
    bool copies_shifts;   /* set for a second try, after `has_many_pieces` */
    bool has_many_pieces;
    bool failed;
} Rewriter;

void rewriter_emit(Rewriter *rewriter, Stmt *stmt);
void rewriter_emit_all(Rewriter *rewriter, Stmt **stmts);

/* Starts a frame within the current one; ends it; ends it and gives its statements. */
void rewriter_open(Rewriter *rewriter);
Frame rewriter_leave(Rewriter *rewriter);
Stmt **rewriter_close(Rewriter *rewriter);

/* A point to go back to after an attempt whose frames have been left. */
typedef struct {
    int symbols, varying, indices;
    bool failed;
} Checkpoint;

Checkpoint rewriter_checkpoint(const Rewriter *rewriter);
void rewriter_undo(Rewriter *rewriter, Checkpoint checkpoint);

/* A new variable. With a rank, or a length that is not constant, it is allocatable. */
Symbol *rewriter_variable(Rewriter *rewriter, const char *name, Type type, int rank);

/* A loop index that this statement has not used yet; and one that no other statement uses. */
Symbol *rewriter_index(Rewriter *rewriter, const char *name, Type type);
Symbol *rewriter_own_index(Rewriter *rewriter, const char *name, Type type);

/* A new variable that is assigned the value now. */
Expr *rewriter_save(Rewriter *rewriter, const char *name, Expr *value);

/* A scalar that loops may evaluate again and again: itself if it is simple, or else saved. */
Expr *rewriter_stable(Rewriter *rewriter, Expr *scalar);

/* Whether it is made of constants, scalar variables and inquiries alone. True for null. */
bool rewriter_is_simple(const Expr *expr);

bool rewriter_varies(const Rewriter *rewriter, const Expr *expr);

/* A copy of the node alone, whose operands may be replaced. */
Expr *rewriter_node(const Expr *expr);

/* 0, .FALSE. or blanks. */
Expr *rewriter_zero(Rewriter *rewriter, Type type);

#define INTRINSIC(rewriter, name, ...) intrinsic_call((rewriter)->program, name, EXPRS(__VA_ARGS__))

#endif
