/* Frames, generated variables, and the scalars that are evaluated ahead of a statement's loops. */
#include "normalize/array/rewriter.h"

#include "ir/constant.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"

void rewriter_emit(Rewriter *rewriter, Stmt *stmt)
{
    arrput(rewriter->frame->before, stmt);
}

void rewriter_emit_all(Rewriter *rewriter, Stmt **stmts)
{
    APPEND_ALL(rewriter->frame->before, stmts);
}

void rewriter_open(Rewriter *rewriter)
{
    Frame *parent = rewriter->frame;
    rewriter->frame = NEW(Frame, .parent = parent, .is_inside = parent && parent->is_inside);
}

Frame rewriter_leave(Rewriter *rewriter)
{
    Frame frame = *rewriter->frame;
    rewriter->frame = frame.parent;
    return frame;
}

Stmt **rewriter_close(Rewriter *rewriter)
{
    Frame frame = rewriter_leave(rewriter);
    APPEND_ALL(frame.before, frame.after);
    return frame.before;
}

Checkpoint rewriter_checkpoint(const Rewriter *rewriter)
{
    return (Checkpoint){.symbols = COUNT(rewriter->unit->symbols),
                        .varying = COUNT(rewriter->varying),
                        .indices = COUNT(*rewriter->indices),
                        .failed = rewriter->failed};
}

void rewriter_undo(Rewriter *rewriter, Checkpoint checkpoint)
{
    TRUNCATE(rewriter->unit->symbols, checkpoint.symbols);
    TRUNCATE(rewriter->varying, checkpoint.varying);
    TRUNCATE(*rewriter->indices, checkpoint.indices);
    rewriter->failed = checkpoint.failed;
}

Symbol *rewriter_variable(Rewriter *rewriter, const char *name, Type type, int rank)
{
    int64_t length = 0;
    bool is_deferred = type.base == TYPE_CHARACTER && !constant_integer(type.length, &length);
    if (type.base == TYPE_CHARACTER)
        type.length = is_deferred ? build_triplet(NULL, NULL, NULL) : build_integer(length);
    /* The variable belongs to the procedure, where a BLOCK's types have no name. */
    bool is_hidden = type.base == TYPE_DERIVED && type.derived->owner->kind == UNIT_CONSTRUCT;
    rewriter->failed |=
        is_hidden || rank > MAX_RANK || (is_deferred && rank > 0 && !rewriter->takes_all);

    Symbol *variable = rank > 0 || is_deferred ? build_allocatable(rewriter->unit, name, type, rank)
                                               : build_variable(rewriter->unit, name, type);
    variable->attributes |= rank > 0 ? ATTR_TEMPORARY : 0;
    if (rewriter->frame->is_inside)
        arrput(rewriter->varying, variable);
    return variable;
}

Symbol *rewriter_own_index(Rewriter *rewriter, const char *name, Type type)
{
    Symbol *index = build_variable(rewriter->unit, name, type);
    arrput(rewriter->varying, index);
    return index;
}

Symbol *rewriter_index(Rewriter *rewriter, const char *name, Type type)
{
    FOR_EACH (index, *rewriter->indices)
        if (name_is(index->name, name) && types_agree(index->type, type) &&
            !CONTAINS(rewriter->varying, index)) {
            arrput(rewriter->varying, index);
            return index;
        }
    Symbol *index = rewriter_own_index(rewriter, name, type);
    arrput(*rewriter->indices, index);
    return index;
}

Expr *rewriter_save(Rewriter *rewriter, const char *name, Expr *value)
{
    Symbol *variable = rewriter_variable(rewriter, name, value->type, value->rank);
    bool has_own_bounds = value->kind == EXPR_SYMBOL || value->kind == EXPR_COMPONENT;
    for (int d = 0; rewriter->takes_all && !has_own_bounds && d < value->rank; d++)
        variable->dimensions[d].lower = build_integer(1);
    rewriter_emit(rewriter, build_assign(rewriter->at, build_symbol(variable), value));
    if (value->rank > 0)
        arrput(rewriter->frame->after, build_deallocate(rewriter->at, variable));
    return build_symbol(variable);
}

bool rewriter_is_simple(const Expr *expr)
{
    if (!expr)
        return true;
    if (expr->rank > 0 || expr->kind == EXPR_SUBSCRIPT || expr->kind == EXPR_COMPONENT ||
        expr->kind == EXPR_CALL)
        return false;
    if (expr->kind == EXPR_SYMBOL)
        return !(expr->symbol->attributes & (ATTR_POINTER | ATTR_EQUIVALENCED | ATTR_ASSOCIATED));
    int first = 0;
    if (expr->kind == EXPR_INTRINSIC && intrinsic_class(expr) != INTRINSIC_ELEMENTAL) {
        if (intrinsic_class(expr) != INTRINSIC_INQUIRY)
            return false;
        first = COUNT(expr->operands) > 0 && expr->operands[0] &&
                expr->operands[0]->kind == EXPR_SYMBOL;
    }
    for (int i = first; i < COUNT(expr->operands); i++)
        if (!rewriter_is_simple(expr->operands[i]))
            return false;
    return true;
}

static bool is_saving(const Stmt *stmt)
{
    return stmt->kind == STMT_ASSIGN && stmt->target->kind == EXPR_SYMBOL &&
           name_is(stmt->target->symbol->name, "scalar") &&
           (stmt->target->symbol->attributes & ATTR_GENERATED) && expr_variable(stmt->value);
}

Expr *rewriter_stable(Rewriter *rewriter, Expr *scalar)
{
    if (rewriter_is_simple(scalar) || constant_is_known(scalar))
        return scalar;
    /* One variable for both sides of a(:, p(i)) = a(:, p(i)) + b shows that they are one column. */
    Stmt **before = rewriter->frame->before;
    for (int i = COUNT(before) - 1; i >= 0 && is_saving(before[i]); i--)
        if (expr_equal(before[i]->value, scalar))
            return before[i]->target;
    return rewriter_save(rewriter, "scalar", scalar);
}

static bool is_varying(const Expr *expr, const void *context)
{
    const Rewriter *rewriter = context;
    return expr->kind == EXPR_SYMBOL && CONTAINS(rewriter->varying, expr->symbol);
}

bool rewriter_varies(const Rewriter *rewriter, const Expr *expr)
{
    return expr_any(expr, is_varying, rewriter);
}

Expr *rewriter_node(const Expr *expr)
{
    Expr *node = pool_copy(expr, sizeof *expr);
    node->operands = NULL;
    APPEND_ALL(node->operands, expr->operands);
    return node;
}

Expr *rewriter_zero(Rewriter *rewriter, Type type)
{
    Expr *zero = NEW(Expr, .type = type);
    int64_t length = 0;
    switch (type.base) {
    case TYPE_REAL:
        zero->kind = EXPR_REAL;
        zero->text = "0.0";
        return zero;
    case TYPE_COMPLEX:
        type.base = TYPE_REAL;
        zero->kind = EXPR_COMPLEX;
        zero->operands = EXPRS(rewriter_zero(rewriter, type), rewriter_zero(rewriter, type));
        return zero;
    case TYPE_CHARACTER:
        rewriter->failed |= !constant_integer(type.length, &length) || type.kind != 1;
        return build_string(pool_format("%*s", (int)length, ""));
    default:
        zero->kind = type.base == TYPE_LOGICAL ? EXPR_LOGICAL : EXPR_INTEGER;
        return zero;
    }
}
