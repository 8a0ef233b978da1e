/* The statements from a label to the last jump back to it become the body of an endless DO, in
 * which that jump is a CYCLE and a jump to just past the end is an EXIT. Each list is read once:
 * when a statement closes a loop, the tail of what has been read becomes its body. */
#include "normalize/recover/loops/steps.h"

#include "ir/build.h"
#include "ir/walk.h"

/* Jumps around deeper nests stay jumps: the later passes take time that grows with the depth. */
enum { DEEPEST_NEST = 64 };

/* One list of statements, of which those before `next` have been moved to `out`. */
typedef struct {
    Recovery *recovery;
    Stmt **stmts, **out;
    int next;
    int settled;          /* no loop may start before this position in `out` */
    Mentions *last_jumps; /* the position in `stmts` of the last that jumps to each label */
    Mentions *places;     /* where each label was put in `out` */
} List;

static Stmt **jumps_in(Stmt **stmts)
{
    Stmt **jumps = NULL;
    Stmt **flat = walk_flat_stmts(stmts);
    FOR_EACH (stmt, flat)
        if (branches_target(stmt))
            arrput(jumps, stmt);
    return jumps;
}

/* The position of a label in `out`, or -1. */
static int place_of(List *list, int label)
{
    int place = hmget(list->places, (int64_t){label});
    return place >= list->settled && place < COUNT(list->out) && list->out[place]->label == label
               ? place
               : -1;
}

static bool comes_next(const List *list, int label)
{
    for (int i = list->next; i < COUNT(list->stmts) && list->stmts[i]->kind == STMT_LABEL; i++)
        if (list->stmts[i]->label == label)
            return true;
    return false;
}

/* Loops may share their first statement. The inner one tests a counter that the outer resets. */
static bool closes_inner_loop(List *list, int label)
{
    const Stmt *test = arrlast(list->out);
    if (branches_target(branches_guarded(test)) != label)
        return false;
    int end = hmget(list->last_jumps, (int64_t){label});
    for (int i = list->next; i < end; i++) {
        const Stmt *stmt = list->stmts[i];
        if (stmt->kind == STMT_ASSIGN && stmt->target->kind == EXPR_SYMBOL &&
            values_can_track(stmt->target->symbol) &&
            expr_mentions(test->condition, stmt->target->symbol) &&
            !expr_mentions(stmt->value, stmt->target->symbol))
            return true;
    }
    return false;
}

static bool ends_in_cycle(Stmt **stmts, const Stmt *loop)
{
    return COUNT(stmts) > 0 && arrlast(stmts)->kind == STMT_CYCLE &&
           arrlast(stmts)->construct == loop->construct;
}

/* Control that comes to the end of the body leaves the loop. */
static void end_body(Stmt *loop)
{
    Stmt *last = arrlast(loop->body);
    Stmt *exit = NEW(Stmt, .kind = STMT_EXIT, .at = last->at, .construct = loop->construct);
    bool is_test = last->kind == STMT_IF && !last->construct;
    if (ends_in_cycle(loop->body, loop)) {
        (void)arrpop(loop->body);
    } else if (is_test && ends_in_cycle(last->body, loop)) {
        Stmt **repeated = stmts_slice(last->body, 0, COUNT(last->body) - 1);
        last->condition = branches_negate(last->condition);
        last->body = last->otherwise;
        last->otherwise = NULL;
        arrput(last->body, exit);
        APPEND_ALL(loop->body, repeated);
    } else {
        arrput(loop->body, exit);
    }
}

static int depth_of(const Stmt *stmt)
{
    int deepest = 0;
    for (int side = 0; side < 2; side++) {
        Stmt **inner = side ? stmt->otherwise : stmt->body;
        FOR_EACH (each, inner) {
            int depth = depth_of(each);
            deepest = depth > deepest ? depth : deepest;
        }
    }
    return deepest + stmt_is_loop(stmt);
}

static void add(List *list, Stmt *stmt);

static void add_loop(List *list, Stmt *loop)
{
    Stmt **after = counted_convert(list->recovery, loop, &list->out);
    if (depth_of(loop) >= DEEPEST_NEST)
        list->settled = COUNT(list->out);
    add(list, loop);
    FOR_EACH (stmt, after)
        add(list, stmt);
}

static void close_loop(List *list, int label)
{
    Recovery *recovery = list->recovery;
    int place = place_of(list, label);
    Stmt **body = stmts_slice(list->out, place + 1, COUNT(list->out));
    if (labels_enter(body, recovery->mentions))
        return;
    Stmt *loop = build_while(body[0]->at, NULL, body);
    loop->construct = ++recovery->last_construct;
    Stmt **jumps = jumps_in(body);
    FOR_EACH (jump, jumps) {
        int target = branches_target(jump);
        if (target != label && !comes_next(list, target))
            continue;
        *jump = (Stmt){target == label ? STMT_CYCLE : STMT_EXIT, jump->at,
                       .construct = loop->construct};
        branches_mention(recovery, target, -1);
    }
    end_body(loop);
    TRUNCATE(list->out, place + !branches_is_idle_label(recovery, list->out[place]));
    add_loop(list, loop);
}

static void add(List *list, Stmt *stmt)
{
    if (branches_is_idle_label(list->recovery, stmt))
        return;
    if (stmt->kind == STMT_LABEL)
        hmput(list->places, (int64_t){stmt->label}, COUNT(list->out));
    arrput(list->out, stmt);
    Stmt **jumps = list->places ? jumps_in(STMTS(stmt)) : NULL;
    int innermost = 0;
    FOR_EACH (jump, jumps) {
        int label = branches_target(jump);
        if (place_of(list, label) > (innermost ? place_of(list, innermost) : -1) &&
            (hmget(list->last_jumps, (int64_t){label}) < list->next ||
             closes_inner_loop(list, label)))
            innermost = label;
    }
    if (innermost)
        close_loop(list, innermost);
}

static Stmt **recover_list(Recovery *recovery, Stmt **stmts)
{
    List list = {recovery, .stmts = stmts};
    FOR_INDEX (i, stmts) {
        stmts[i]->body = recover_list(recovery, stmts[i]->body);
        stmts[i]->otherwise = recover_list(recovery, stmts[i]->otherwise);
        Stmt **jumps = hmlen(recovery->mentions) > 0 ? jumps_in(STMTS(stmts[i])) : NULL;
        FOR_EACH (jump, jumps)
            hmput(list.last_jumps, (int64_t){branches_target(jump)}, i);
    }
    while (list.next < COUNT(stmts)) {
        Stmt *stmt = stmts[list.next++];
        if (stmt->kind == STMT_WHILE)
            add_loop(&list, stmt);
        else
            add(&list, stmt);
    }
    return list.out;
}

void goto_loops_recover(Recovery *recovery)
{
    Stmt **flat = walk_flat_stmts(recovery->unit->body);
    FOR_EACH (stmt, flat)
        if (stmt->construct > recovery->last_construct)
            recovery->last_construct = stmt->construct;
    recovery->unit->body = recover_list(recovery, recovery->unit->body);
}
