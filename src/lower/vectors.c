/* The runtime keeps no address of a constructor, so the statements of a procedure share a few
 * scratch vectors. */
#include "lower/vectors.h"

#include "ir/build.h"
#include "ir/walk.h"

typedef struct {
    Symbol *vector;
    int operand; /* each of a call's operands has its own */
} Scratch;

typedef struct {
    const Program *program;
    Unit *unit;
    Scratch *scratches;
} Filler;

static bool varies(const Expr *expr, const void *unused)
{
    (void)unused;
    return expr->symbol && expr->symbol->kind != SYMBOL_CONSTANT;
}

/* A constant one costs nothing. */
static bool is_list_of_scalars(const Expr *expr)
{
    if (!expr || expr->kind != EXPR_ARRAY || expr->type.base == TYPE_CHARACTER)
        return false;
    FOR_EACH (item, expr->operands)
        if (item->rank > 0 || item->kind == EXPR_IMPLIED_DO)
            return false;
    return expr_any(expr, varies, NULL);
}

static Symbol *scratch_for(Filler *filler, const Expr *list, int operand)
{
    int length = COUNT(list->operands);
    FOR_EACH (scratch, filler->scratches)
        if (scratch.operand == operand && scratch.vector->dimensions[0].upper->value == length &&
            types_agree(scratch.vector->type, list->type) &&
            scratch.vector->type.derived == list->type.derived)
            return scratch.vector;
    Symbol *vector = build_vector(filler->unit, "list", list->type, length);
    arrput(filler->scratches, ((Scratch){vector, operand}));
    return vector;
}

static void fill(Symbol *vector, const Expr *list, Position at, Stmt ***out)
{
    FOR_INDEX (i, list->operands)
        arrput(*out, build_assign(at, build_element(vector, i + 1), list->operands[i]));
}

static void fill_arguments(Filler *filler, Expr *call, Position at, Stmt ***out)
{
    if (!call || call->kind != EXPR_CALL || call->symbol->owner != filler->program->runtime)
        return;
    FOR_INDEX (i, call->operands)
        if (is_list_of_scalars(call->operands[i])) {
            Symbol *vector = scratch_for(filler, call->operands[i], i);
            fill(vector, call->operands[i], at, out);
            call->operands[i] = build_symbol(vector);
        }
}

/* Such as the integers that a task is given, and changes. */
static bool sets_own_vector(const Stmt *stmt)
{
    if (stmt->kind != STMT_ASSIGN || stmt->target->kind != EXPR_SYMBOL)
        return false;
    const Symbol *vector = stmt->target->symbol;
    return vector->attributes == ATTR_GENERATED && is_list_of_scalars(stmt->value) &&
           expr_equal(vector->dimensions[0].lower, build_integer(1)) &&
           !expr_mentions(stmt->value, vector);
}

static Stmt **fill_within(Filler *filler, Stmt **stmts)
{
    Stmt **out = NULL;
    FOR_EACH (stmt, stmts) {
        if (sets_own_vector(stmt)) {
            fill(stmt->target->symbol, stmt->value, stmt->at, &out);
            continue;
        }
        if (stmt->kind == STMT_CALL || stmt->kind == STMT_ASSIGN || stmt->kind == STMT_IF)
            fill_arguments(filler, stmt->kind == STMT_IF ? stmt->condition : stmt->value, stmt->at,
                           &out);
        bool runs_in_order = stmt->kind != STMT_WHERE && stmt->kind != STMT_FORALL &&
                             stmt->kind != STMT_CONCURRENT && !stmt->is_simd;
        if (runs_in_order) {
            stmt->body = fill_within(filler, stmt->body);
            stmt->otherwise = fill_within(filler, stmt->otherwise);
        }
        arrput(out, stmt);
    }
    return out;
}

void vectors_fill_by_element(Translation *translation)
{
    Program *program = translation->program;
    if (!translation->options.is_for_back_end || !program->runtime)
        return;
    Unit **units = walk_units(program);
    FOR_EACH (unit, units)
        unit->body = fill_within(&(Filler){.program = program, .unit = unit}, unit->body);
}
