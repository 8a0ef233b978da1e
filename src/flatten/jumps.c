/* Fortran's older jumps, and the SELECTs that C's switch cannot say, as IFs and simple SELECTs. */
#include "flatten/steps.h"

void flatten_go_to(Rewriter *rewriter, Expr *condition, const Expr *label)
{
    rewriter_open(rewriter);
    rewriter_emit(rewriter, build_go_to(rewriter->at, label->value));
    say_if(rewriter, condition);
}

/* The value is the position of a label from 1, or else the label itself. */
static void branch(Rewriter *rewriter, Expr *value, Expr **labels, bool by_position)
{
    Stmt *select = NEW(Stmt, .kind = STMT_SELECT, .at = rewriter->at, .value = value);
    FOR_INDEX (i, labels) {
        Expr *key = build_integer(by_position ? i + 1 : labels[i]->value);
        arrput(select->body, NEW(Stmt, .kind = STMT_CASE, .at = rewriter->at, .items = EXPRS(key),
                                 .body = STMTS(build_go_to(rewriter->at, labels[i]->value))));
    }
    rewriter_emit(rewriter, select);
}

static bool is_format(const Unit *unit, int64_t label)
{
    FOR_EACH (format, unit->formats)
        if (format->label == label)
            return true;
    return false;
}

Expr **flatten_assigned_labels(Unit *unit, bool are_formats)
{
    Expr **labels = NULL;
    Stmt **stmts = walk_flat_stmts(unit->body);
    FOR_EACH (stmt, stmts) {
        bool is_new =
            stmt->kind == STMT_ASSIGN_LABEL && is_format(unit, stmt->value->value) == are_formats;
        for (int i = 0; is_new && i < COUNT(labels); i++)
            is_new = labels[i]->value != stmt->value->value;
        if (is_new)
            arrput(labels, stmt->value);
    }
    return labels;
}

static void arithmetic_if(Rewriter *rewriter, const Stmt *stmt)
{
    Expr *value = stmt->value;
    if (value->kind != EXPR_SYMBOL)
        value = rewriter_save(rewriter, "sign", value);
    flatten_go_to(rewriter, build_binary(OP_LT, value, build_integer(0)), stmt->items[0]);
    flatten_go_to(rewriter, build_binary(OP_EQ, value, build_integer(0)), stmt->items[1]);
    flatten_go_to(rewriter, NULL, stmt->items[2]);
}

/* A subroutine with alternate returns is a function that says which to take. */
static bool alternate_returns(Rewriter *rewriter, Expr *call)
{
    Expr **labels = NULL;
    FOR_EACH (argument, call->operands)
        if (argument && argument->kind == EXPR_LABEL)
            arrput(labels, argument);
    if (!labels)
        return false;
    call = rewriter_node(call);
    call->type = type_integer(4);
    branch(rewriter, call, labels, true);
    return true;
}

static bool is_switch(const Stmt *select)
{
    FOR_EACH (choice, select->body)
        FOR_EACH (item, choice->items)
            if (!constant_is_known(item))
                return false;
    return select->value->type.base == TYPE_INTEGER;
}

static Expr *matches(Expr *value, Expr *item)
{
    if (item->kind != EXPR_TRIPLET)
        return build_binary(value->type.base == TYPE_LOGICAL ? OP_EQV : OP_EQ, value, item);
    Expr *low = item->operands[0], *high = item->operands[1];
    return build_and(low ? build_binary(OP_GE, value, low) : NULL,
                     high ? build_binary(OP_LE, value, high) : NULL);
}

static void select_by_ifs(Rewriter *rewriter, const Stmt *select)
{
    Expr *value = select->value;
    if (value->kind != EXPR_SYMBOL)
        value = rewriter_save(rewriter, "selector", value);
    Stmt **rest = NULL;
    FOR_EACH (choice, select->body)
        if (!choice->items)
            rest = choice->body;
    for (int i = COUNT(select->body) - 1; i >= 0; i--) {
        const Stmt *choice = select->body[i];
        Expr *condition = NULL;
        FOR_EACH (item, choice->items)
            condition = build_or(condition, matches(value, item));
        if (condition)
            rest = STMTS(build_if(choice->at, condition, choice->body, rest));
    }
    rewriter_emit(rewriter, NEW(Stmt, .kind = STMT_BLOCK, .at = select->at, .body = rest,
                                .construct = select->construct));
}

bool flatten_jump(Rewriter *rewriter, Stmt *stmt)
{
    switch (stmt->kind) {
    case STMT_COMPUTED_GOTO:
        branch(rewriter, build_index(rewriter->program, stmt->value), stmt->items, true);
        return true;
    case STMT_ASSIGNED_GOTO:
        branch(rewriter, stmt->value, flatten_assigned_labels(rewriter->unit, false), false);
        say_call(rewriter, "fail",
                 EXPRS(runtime_place(rewriter->program, stmt->at),
                       runtime_text(rewriter->program, "Assigned label is not a target label")));
        return true;
    case STMT_ASSIGN_LABEL:
        say_assign(rewriter, stmt->target, build_integer(stmt->value->value));
        return true;
    case STMT_ARITHMETIC_IF:
        arithmetic_if(rewriter, stmt);
        return true;
    case STMT_CALL:
        return alternate_returns(rewriter, stmt->value);
    case STMT_SELECT:
        if (is_switch(stmt))
            return false;
        select_by_ifs(rewriter, stmt);
        return true;
    default:
        return false;
    }
}
