/* Brings the many spellings of a two-way branch to one: IF (condition) GO TO label. */
#include "normalize/recover/loops/steps.h"

#include "analysis/effects.h"
#include "ir/build.h"
#include "ir/walk.h"

Expr *branches_negate(Expr *condition)
{
    static const Operator opposites[] = {[OP_EQ] = OP_NE, [OP_NE] = OP_EQ, [OP_LT] = OP_GE,
                                         [OP_LE] = OP_GT, [OP_GT] = OP_LE, [OP_GE] = OP_LT};
    while (condition->kind == EXPR_PAREN)
        condition = condition->operands[0];
    if (condition->kind == EXPR_UNARY)
        return condition->operands[0];
    /* Reals do not qualify: a NaN is neither less than 0 nor at least 0. */
    if (condition->kind == EXPR_BINARY && condition->op >= OP_EQ && condition->op <= OP_GE &&
        condition->operands[0]->type.base == TYPE_INTEGER &&
        condition->operands[1]->type.base == TYPE_INTEGER)
        return build_binary(opposites[condition->op], condition->operands[0],
                            condition->operands[1]);
    return build_unary(OP_NOT, build_paren(condition));
}

int branches_target(const Stmt *stmt)
{
    return stmt && stmt->kind == STMT_GOTO ? (int)stmt->items[0]->value : 0;
}

Stmt *branches_guarded(const Stmt *stmt)
{
    bool is_simple = stmt->kind == STMT_IF && COUNT(stmt->body) == 1 && !stmt->construct;
    return is_simple && COUNT(stmt->otherwise) == 0 ? stmt->body[0] : NULL;
}

void branches_mention(Recovery *recovery, int label, int change)
{
    int64_t key = label;
    int count = hmget(recovery->mentions, key);
    hmput(recovery->mentions, key, count + change);
}

bool branches_is_idle_label(Recovery *recovery, const Stmt *stmt)
{
    return stmt->kind == STMT_LABEL && hmget(recovery->mentions, (int64_t){stmt->label}) == 0;
}

static Stmt *jump_if(const Stmt *branch, Operator op, int64_t label)
{
    Expr *condition = build_binary(op, copy_expr(branch->value), build_integer(0));
    return build_if(branch->at, condition, STMTS(build_go_to(branch->at, label)), NULL);
}

/* As in gfortran, a NaN takes the third label. */
static void expand_arithmetic_if(Stmt *stmt, Stmt ***out, void *unused)
{
    (void)unused;
    if (stmt->kind != STMT_ARITHMETIC_IF || !effects_expr_is_local(stmt->value)) {
        arrput(*out, stmt);
        return;
    }
    int64_t below = stmt->items[0]->value;
    int64_t zero = stmt->items[1]->value;
    int64_t above = stmt->items[2]->value;
    if (below != above)
        arrput(*out, jump_if(stmt, below == zero ? OP_LE : OP_LT, below));
    if (zero != below && zero != above)
        arrput(*out, jump_if(stmt, OP_EQ, zero));
    arrput(*out, build_go_to(stmt->at, above));
}

/* Shortens the jumps that end `out`, for a label that comes next. */
static void arrive_at(Recovery *recovery, Stmt ***out, int label)
{
    int count = COUNT(*out);
    Stmt *last = count > 0 ? (*out)[count - 1] : NULL;
    Stmt *test = count > 1 ? (*out)[count - 2] : NULL;
    if (test && branches_target(last) && branches_target(last) != label &&
        branches_target(branches_guarded(test)) == label) {
        test->condition = branches_negate(test->condition);
        test->body[0] = last;
    } else if (branches_target(last) != label) {
        return;
    }
    TRUNCATE(*out, count - 1);
    branches_mention(recovery, label, -1);
}

typedef struct {
    Mentions *mentions;
    Mentions *jumped_over; /* the labels so far that follow a GO TO */
} Rotation;

static int position_of_label(Stmt **stmts, int label)
{
    int position = COUNT(stmts) - 1;
    while (position >= 0 && stmts[position]->label != label)
        position--;
    return position;
}

/* Moves a test that is entered by a jump from the bottom of its loop to the top:
 *     GO TO 20; 10 body; 20 test; IF (c) GO TO 10
 * becomes
 *     20 test; IF (.NOT. c) GO TO 10; body; GO TO 20; 10 */
static void rotate_loop(Rotation *rotation, Stmt ***out)
{
    Stmt *test = arrlast(*out);
    int label = branches_target(branches_guarded(test));
    if (!label || hmget(rotation->mentions, (int64_t){label}) != 1 ||
        !hmget(rotation->jumped_over, (int64_t){label}))
        return;
    int top = position_of_label(*out, label);
    int entrance = top > 0 ? branches_target((*out)[top - 1]) : 0;
    int middle = entrance ? position_of_label(*out, entrance) : -1;
    if (middle <= top)
        return;
    test->condition = branches_negate(test->condition);
    Stmt **turned = stmts_slice(*out, middle, COUNT(*out));
    APPEND_ALL(turned, stmts_slice(*out, top + 1, middle));
    APPEND_ALL(turned, stmts_slice(*out, top - 1, top + 1));
    TRUNCATE(*out, top - 1);
    APPEND_ALL(*out, turned);
}

static void shorten_jump(Stmt *stmt, Stmt ***out, void *recovery)
{
    if (stmt->kind == STMT_LABEL)
        arrive_at(recovery, out, stmt->label);
    if (!branches_is_idle_label(recovery, stmt))
        arrput(*out, stmt);
}

static void rotate_loops(Stmt *stmt, Stmt ***out, void *context)
{
    arrput(*out, stmt);
    Rotation *rotation = context;
    if (stmt->kind == STMT_LABEL && COUNT(*out) > 1 && branches_target((*out)[COUNT(*out) - 2]))
        hmput(rotation->jumped_over, (int64_t){stmt->label}, true);
    rotate_loop(rotation, out);
}

void branches_simplify(Recovery *recovery)
{
    Unit *unit = recovery->unit;
    unit->body = walk_rewrite(unit->body, expand_arithmetic_if, NULL);
    recovery->mentions = labels_count(unit->body);
    unit->body = walk_rewrite(unit->body, shorten_jump, recovery);
    unit->body =
        walk_rewrite(unit->body, rotate_loops, &(Rotation){.mentions = recovery->mentions});
}
