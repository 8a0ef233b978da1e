/* IF (c) THEN; A; GOTO 10; END IF; B; 10 CONTINUE is IF (c) THEN; A; ELSE; B; END IF. */
#include "analysis/labels.h"
#include "ir/build.h"
#include "ir/walk.h"
#include "normalize/jumps.h"

/* Each skip nests what follows it one deeper. */
enum { MOST_SKIPS = 32 };

/* Where in the list a jump goes, if that is forward; or -1. `loop` is the one that the list ends.
 */
static int destination(Stmt **stmts, int from, const Stmt *jump, const Stmt *loop)
{
    if (jump->kind == STMT_CYCLE)
        return loop && loop->construct == jump->construct ? COUNT(stmts) : -1;
    for (int i = from; i < COUNT(stmts) && jump->kind == STMT_GOTO; i++)
        if (stmts[i]->kind == STMT_LABEL && stmts[i]->label == jump->items[0]->value)
            return i;
    return -1;
}

static bool absorb(Stmt ***stmts, int position, const Stmt *loop, Mentions **mentions)
{
    Stmt *test = (*stmts)[position];
    if (test->kind != STMT_IF || test->otherwise || COUNT(test->body) == 0 || test->construct)
        return false;
    const Stmt *jump = arrlast(test->body);
    int end = destination(*stmts, position, jump, loop);
    Stmt **skipped = NULL;
    for (int i = position + 1; i < end; i++)
        arrput(skipped, (*stmts)[i]);
    if (end < 0 || labels_enter(skipped, *mentions))
        return false;
    bool frees_label =
        jump->kind == STMT_GOTO && --hmgetp(*mentions, jump->items[0]->value)->value == 0;
    arrdeln(*stmts, position + 1, end + frees_label - position - 1);
    (void)arrpop(test->body);
    if (COUNT(test->body) > 0) {
        test->otherwise = skipped;
    } else {
        test->condition = build_unary(OP_NOT, build_paren(test->condition));
        test->body = skipped;
    }
    return true;
}

static void absorb_all(Stmt ***stmts, const Stmt *loop, Mentions **mentions)
{
    int absorbed = 0;
    for (int i = COUNT(*stmts) - 1; i >= 0; i--)
        while (absorbed < MOST_SKIPS && absorb(stmts, i, loop, mentions))
            absorbed++;
    FOR_INDEX (i, *stmts) {
        Stmt *stmt = (*stmts)[i];
        const Stmt *ended = stmt->kind == STMT_IF && i + 1 == COUNT(*stmts) ? loop : NULL;
        absorb_all(&stmt->body, stmt->kind == STMT_DO ? stmt : ended, mentions);
        absorb_all(&stmt->otherwise, ended, mentions);
    }
}

static bool visit_loop(Stmt *stmt, void *mentions)
{
    if (stmt->kind != STMT_DO)
        return true;
    absorb_all(&stmt->body, stmt, mentions);
    return false;
}

void normalize_skips(Unit *procedure)
{
    Mentions *mentions = labels_count(procedure->body);
    walk_stmts(procedure->body, visit_loop, &mentions);
}
