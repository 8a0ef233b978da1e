/* Control flow between statements, and whether a variable's value is still needed at a place. */
#ifndef HPFC_ANALYSIS_FLOW_H
#define HPFC_ANALYSIS_FLOW_H

#include "ir/tree.h"

typedef struct Flow Flow;

/* The flow through a procedure, at whose end the variables that outlive it are needed. */
Flow *flow_of_unit(Unit *unit);

/* The flow through these statements alone: nothing is needed after them. */
Flow *flow_of_stmts(Stmt **stmts);

/* Lets a part that was split off a loop stand where the loop stood, ahead of other parts that read
 * the variables `read_later`. */
void flow_add_part(Flow *flow, const Stmt *part, const Stmt *loop, Symbol **read_later);

/* Whether a loop or a task defines all that it reads of an array. */
typedef bool CoversArray(Stmt *loop, Symbol *array, void *context);

/* Whether the value may be read once the statement is done. `covers` may be null. */
bool flow_needed_after(Flow *flow, const Stmt *stmt, Symbol *variable, CoversArray *covers,
                       void *context);

/* Likewise from just before a statement that the flow was built from. */
bool flow_needed_from(Flow *flow, const Stmt *stmt, Symbol *variable, CoversArray *covers,
                      void *context);

/* Whether the value that one iteration leaves may be read, by a later one or after the loop. */
bool flow_needed_across(Flow *flow, const Stmt *loop, Symbol *variable);

bool flow_needed_at_start(Flow *flow, Symbol *variable);

typedef enum { FLOW_GOES_ON, FLOW_ENDS, FLOW_FOUND } FlowVerdict;

/* Judges a statement without its body or, given null, the end of the procedure. */
typedef FlowVerdict FlowJudge(Stmt *stmt, void *context);

/* Whether some path from the statement on comes to FLOW_FOUND before it comes to FLOW_ENDS. */
bool flow_search(Flow *flow, const Stmt *stmt, FlowJudge *judge, void *context);

/* What may hold after a statement's own work, as a set of bits, given what may hold before it. */
typedef uint64_t FlowTransfer(Stmt *stmt, uint64_t facts, void *context);

/* Carries facts from the start and from each ENTRY along all paths. Returns those at the end. */
uint64_t flow_propagate(Flow *flow, uint64_t facts, FlowTransfer *transfer, void *context);

/* What the last such call brought to the statement. */
uint64_t flow_facts_before(Flow *flow, const Stmt *stmt);

/* The labels that the statement itself may jump to. An assigned GOTO may have others. */
Expr **flow_jump_labels(Stmt *stmt);

#endif
