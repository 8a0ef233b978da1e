/* The steps by which judge.c comes to a verdict on one loop. */
#ifndef HPFC_EXPLAIN_VERDICT_JUDGE_H
#define HPFC_EXPLAIN_VERDICT_JUDGE_H

#include "explain/verdict.h"

/* The pairs of accesses to an array grow with the square. */
enum { MOST_PAIRS = 20000 };

typedef struct {
    const Setting *setting;
    const Nest *nest;
    Poly *poly;
    Flow *flow; /* through the loop alone */
    int depth;  /* of the loop, in the setting's nest */
    Verdict verdict;
} Judge;

/* judge.c. These two let INDEPENDENT dispel a doubt about the data. */
void judge_block(Judge *judge, Blocker blocker);
void judge_obstruct(Judge *judge, Cause cause, const Stmt *stmt, const char *text);

/* scalars.c */

void scalars_judge(Judge *judge, Symbol *variable);

/* Notes a variable, which may be an array, if it is a reduction or the best value of a search. */
bool scalars_accumulate(Judge *judge, const Symbol *variable);

bool scalars_is_index(const Nest *nest, const Symbol *variable);

/* arrays.c */

typedef struct {
    const Access *own;
    const Access *outer; /* the same in the setting's nest, if that is another and has it */
} Twin;

typedef struct {
    Twin *reads, *writes;
} Touches;

Touches arrays_touches(const Judge *judge, const Symbol *array);
void arrays_judge(Judge *judge, Symbol *array);

/* interchange.c */

void interchange_find(Judge *judge);

/* The loop that is all of another's body but for labels, or null. */
const Stmt *interchange_sole_loop(const Stmt *loop);

#endif
