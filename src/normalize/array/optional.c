#include "normalize/array/optional.h"

#include "analysis/usage.h"
#include "ir/intrinsic_table.h"
#include "ir/walk.h"
#include "normalize/array/shape.h"

static bool takes_absent(const Expr *call, int operand)
{
    if (!expr_may_be_absent(call->operands[operand]))
        return false;
    if (call->kind == EXPR_CALL) {
        const Symbol *dummy = usage_dummy(call, operand);
        return call->operands[operand]->rank > 0 && shape_form(call) == FORM_ELEMENTAL && dummy &&
               (dummy->attributes & ATTR_OPTIONAL);
    }
    if (call->kind != EXPR_INTRINSIC || intrinsic_class(call) >= INTRINSIC_RANDOM ||
        expr_is_intrinsic(call, "associated"))
        return false;
    const Intrinsic *intrinsic = intrinsic_of(call);
    return intrinsic->is_variadic ? operand >= 2 : intrinsic_dummy(intrinsic, operand)->is_optional;
}

typedef struct {
    Symbol *dummy;
    bool is_present;
} Case;

static bool find_dummy(Expr **slot, void *context)
{
    Case *found = context;
    FOR_INDEX (i, (*slot)->operands)
        if (!found->dummy && takes_absent(*slot, i))
            found->dummy = (*slot)->operands[i]->symbol;
    return !found->dummy;
}

bool optional_is_passed_in(Expr *expr)
{
    Case found = {0};
    walk_expr(&expr, find_dummy, &found);
    return found.dummy;
}

static Expr *surely_present(Expr *dummy)
{
    return dummy->rank == 0 ? build_paren(dummy) : build_full_section(dummy);
}

static bool decide(Expr **slot, void *context)
{
    const Case *decided = context;
    Expr *call = *slot;
    FOR_INDEX (i, call->operands)
        if (takes_absent(call, i) && call->operands[i]->symbol == decided->dummy)
            call->operands[i] = decided->is_present ? surely_present(call->operands[i]) : NULL;
    return true;
}

static Stmt **for_case(const Stmt *stmt, Case decided)
{
    Stmt **copy = STMTS(copy_stmt(stmt));
    walk_all_exprs(copy, decide, &decided);
    return copy;
}

/* A statement with a body may hold labels, which cannot be written twice. */
static bool save_scalar(Expr **slot, void *rewriter)
{
    if (optional_is_passed_in(*slot))
        *slot = rewriter_save(rewriter, "scalar", *slot);
    return false;
}

bool optional_split(Rewriter *rewriter, Stmt *stmt)
{
    Case found = {0};
    bool is_masked = stmt_is_masked(stmt);
    if (is_masked)
        walk_all_exprs(STMTS(stmt), find_dummy, &found);
    else
        walk_own_exprs(stmt, find_dummy, &found);
    if (!found.dummy)
        return false;
    if ((stmt->body || stmt->otherwise) && !is_masked) {
        walk_own_exprs(stmt, save_scalar, rewriter);
        return false;
    }
    Expr *is_present = INTRINSIC(rewriter, "present", build_symbol(found.dummy));
    rewriter_emit(rewriter,
                  build_if(stmt->at, is_present, for_case(stmt, (Case){found.dummy, true}),
                           for_case(stmt, found)));
    return true;
}
