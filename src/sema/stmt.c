/* Resolves each statement by its kind, and the constructs with the scopes that they open. */
#include "sema/stmt.h"

#include "ir/constant.h"
#include "sema/declare.h"
#include "sema/directive.h"
#include "sema/expr.h"
#include "sema/flow.h"

static void resolve_bodies(Scope *scope, Stmt *construct)
{
    construct->body = stmt_resolve_all(scope, construct->body);
    construct->otherwise = stmt_resolve_all(scope, construct->otherwise);
}

static bool resolve_do_bound(Scope *scope, const Expr *index, Expr *bound)
{
    if (!bound || index->type.base != TYPE_REAL)
        return expr_resolve_scalar_index(scope, bound, "a loop bound");
    return expr_resolve(scope, bound) &&
           ((bound->rank == 0 && check_is_numeric(bound->type)) ||
            sema_error(scope, bound->at, "a loop bound must be a scalar number"));
}

void stmt_resolve_do_control(Scope *scope, Expr *index, Expr *const bounds[3])
{
    if (expr_resolve_variable(scope, index) &&
        (index->kind != EXPR_SYMBOL || index->rank > 0 ||
         (index->type.base != TYPE_INTEGER && index->type.base != TYPE_REAL)))
        sema_error(scope, index->at, "a DO variable must be a scalar integer");
    resolve_do_bound(scope, index, bounds[0]);
    resolve_do_bound(scope, index, bounds[1]);
    int64_t step = 1;
    if (resolve_do_bound(scope, index, bounds[2]) && constant_integer(bounds[2], &step) &&
        step == 0)
        sema_error(scope, bounds[2]->at, "the step of a loop cannot be zero");
}

static void check_masked_body(Scope *scope, const Stmt *construct, Stmt **body, bool has_mask)
{
    bool is_where = construct->kind == STMT_WHERE;
    const char *word = is_where ? "WHERE" : "FORALL";
    FOR_EACH (stmt, body) {
        bool is_for_forall = stmt->kind == STMT_FORALL || stmt->kind == STMT_POINTER_ASSIGN;
        const Expr *masked = stmt->kind == STMT_ASSIGN ? stmt->target : stmt->condition;
        if (stmt->kind == STMT_CALL)
            sema_error(scope, stmt->at, "a call or defined assignment in %s is not supported",
                       word);
        else if (stmt->kind != STMT_ASSIGN && stmt->kind != STMT_WHERE &&
                 stmt->kind != STMT_LABEL && (is_where || !is_for_forall))
            sema_error(scope, stmt->at, "only assignments can stand in %s", word);
        else if (has_mask && masked && masked->rank == 0)
            sema_error(scope, masked->at, "an array is needed in WHERE");
        else if (has_mask && masked)
            check_conformable(scope, masked->at, construct->condition, masked);
    }
}

static void resolve_where(Scope *scope, Stmt *where)
{
    int errors = diagnostic_error_count();
    const Expr *mask = where->condition;
    if (expr_resolve(scope, where->condition) && (mask->type.base != TYPE_LOGICAL || !mask->rank))
        sema_error(scope, mask->at, "the mask of WHERE must be a logical array");
    resolve_bodies(scope, where);
    bool is_sound =
        diagnostic_error_count() == errors && !scope_may_have_lost_names(scope) && mask->rank > 0;
    check_masked_body(scope, where, where->body, is_sound);
    check_masked_body(scope, where, where->otherwise, is_sound);
}

/* FORALL and DO CONCURRENT. Gives the scope of the indices. */
static Scope *resolve_indexed(Scope *scope, Stmt *construct)
{
    Scope *inner = scope_nest(scope);
    FOR_EACH (range, construct->items) {
        expr_resolve_loop_bounds(scope, range);
        scope_bind_index(inner, range->operands[IMPLIED_VARIABLE], construct->declaration);
    }
    construct->declaration = NULL;
    expr_resolve_scalar(inner, construct->condition, TYPE_LOGICAL, "a mask");
    resolve_bodies(inner, construct);
    if (construct->kind == STMT_FORALL)
        check_masked_body(scope, construct, construct->body, false);
    return inner;
}

static void resolve_case_value(Scope *scope, Expr *value, BaseType base)
{
    if (value && expr_resolve_scalar(scope, value, base, "a CASE value") &&
        !check_is_constant(value))
        sema_error(scope, value->at, "a CASE value must be a constant");
}

static void resolve_case_values(Scope *scope, Expr **items, BaseType base)
{
    FOR_EACH (item, items) {
        bool is_range = item->kind == EXPR_TRIPLET;
        resolve_case_value(scope, is_range ? item->operands[0] : item, base);
        resolve_case_value(scope, is_range ? item->operands[1] : NULL, base);
    }
}

static void resolve_select(Scope *scope, Stmt *select)
{
    const Expr *value = select->value;
    bool is_valid = expr_resolve(scope, select->value);
    BaseType base = value->type.base;
    if (is_valid && (value->rank > 0 ||
                     (base != TYPE_INTEGER && base != TYPE_LOGICAL && base != TYPE_CHARACTER)))
        is_valid = sema_error(scope, value->at,
                              "SELECT CASE needs a scalar integer, logical or character value");
    FOR_EACH (branch, select->body) {
        branch->label = 0;
        branch->name = NULL;
        if (is_valid)
            resolve_case_values(scope, branch->items, base);
        resolve_bodies(scope, branch);
    }
}

Scope *stmt_open_construct(Scope *outer, Stmt *construct)
{
    Scope *scope = scope_open(outer->sema, construct->scope, outer, outer->dialect);
    scope->flow = outer->flow;
    return scope;
}

static void resolve_associate(Scope *outer, Stmt *associate)
{
    Scope *scope = stmt_open_construct(outer, associate);
    FOR_EACH (selector, associate->items) {
        Name name = selector->keyword;
        selector->keyword = NULL;
        bool is_valid = expr_resolve(outer, selector);
        Binding *binding = scope_define(scope, SYMBOL_VARIABLE, name, selector->at);
        if (!binding)
            continue;
        binding->is_broken = !is_valid;
        binding->progress = FINISHED;
        binding->symbol->type = selector->type;
        binding->symbol->attributes = ATTR_ASSOCIATED;
        for (int d = 0; d < selector->rank; d++)
            arrput(binding->symbol->dimensions, (Bounds){0});
    }
    resolve_bodies(scope, associate);
}

static void resolve_construct(Scope *scope, Stmt *stmt)
{
    Scope *inner = scope;
    flow_enter(scope, stmt);
    if (stmt->kind == STMT_DO) {
        stmt_resolve_do_control(scope, stmt->target,
                                (Expr *[]){stmt->first, stmt->last, stmt->step});
        resolve_bodies(scope, stmt);
    } else if (stmt->kind == STMT_FORALL || stmt->kind == STMT_CONCURRENT) {
        inner = resolve_indexed(scope, stmt);
    } else if (stmt->kind == STMT_WHERE) {
        resolve_where(scope, stmt);
    } else if (stmt->kind == STMT_SELECT) {
        resolve_select(scope, stmt);
    } else if (stmt->kind == STMT_BLOCK) {
        unit_analyze_block(scope, stmt);
    } else if (stmt->kind == STMT_ASSOCIATE) {
        resolve_associate(scope, stmt);
    } else {
        expr_resolve_scalar(scope, stmt->condition, TYPE_LOGICAL, "a condition");
        resolve_bodies(scope, stmt);
    }
    flow_leave(scope);
    /* Last, as it may name variables that the body declares implicitly. */
    if (stmt->advice)
        advice_resolve(inner, stmt->advice);
}

/* Without its home an ON would mean a TASK_REGION, so then only its body is kept. */
static void resolve_on(Scope *scope, Stmt *on, Stmt ***out)
{
    bool had_home = on->advice && on->advice->home;
    resolve_construct(scope, on);
    if (had_home && !on->advice->home)
        APPEND_ALL(*out, on->body);
    else
        arrput(*out, on);
}

static void resolve_branch(Scope *scope, Stmt *branch)
{
    FOR_EACH (label, branch->items)
        flow_refer(scope, label, LABEL_TARGET);
    const Expr *value = branch->value;
    if (branch->kind != STMT_ARITHMETIC_IF)
        expr_resolve_scalar_index(scope, branch->value, "the value that selects a branch");
    else if (expr_resolve(scope, branch->value) &&
             (value->rank > 0 || !check_is_numeric(value->type)))
        sema_error(scope, value->at, "an arithmetic IF needs a scalar number");
}

static void resolve_declaration(Scope *scope, const Declaration *declaration, Stmt ***out)
{
    if (declaration->directive.is_executable)
        directive_resolve_remap(scope, declaration, out);
    else if (declaration->kind == DECLARE_DATA)
        storage_resolve(scope, declaration);
    else if (declaration->kind == DECLARE_HPF)
        sema_error(scope, declaration->at, "this directive belongs among the declarations");
    else
        sema_error(scope, declaration->at, "a declaration cannot follow executable statements");
}

static void resolve_action(Scope *scope, Stmt *stmt)
{
    switch (stmt->kind) {
    case STMT_ASSIGN:
        assign_resolve(scope, stmt);
        break;
    case STMT_POINTER_ASSIGN:
        assign_resolve_pointer(scope, stmt);
        break;
    case STMT_ALLOCATE:
    case STMT_DEALLOCATE:
    case STMT_NULLIFY:
        assign_resolve_allocation(scope, stmt);
        break;
    case STMT_CALL:
        call_resolve(scope, stmt->value, true);
        break;
    case STMT_IO:
        io_resolve(scope, stmt);
        break;
    case STMT_EXIT:
    case STMT_CYCLE:
        flow_resolve_jump(scope, stmt);
        break;
    case STMT_GOTO:
    case STMT_COMPUTED_GOTO:
    case STMT_ASSIGNED_GOTO:
    case STMT_ARITHMETIC_IF:
    case STMT_RETURN:
        resolve_branch(scope, stmt);
        break;
    case STMT_ASSIGN_LABEL:
        flow_refer(scope, stmt->value, LABEL_EITHER);
        expr_resolve_scalar(scope, stmt->target, TYPE_INTEGER, "the variable of ASSIGN");
        break;
    case STMT_STOP:
        if (stmt->value)
            expr_resolve(scope, stmt->value);
        break;
    case STMT_ENTRY:
        if (!stmt->scope->self)
            sema_error(scope, stmt->at, "ENTRY belongs in a subroutine or a function");
        break;
    default:
        resolve_construct(scope, stmt);
    }
}

Stmt **stmt_resolve_all(Scope *scope, Stmt **stmts)
{
    Stmt **out = NULL;
    FOR_EACH (stmt, stmts) {
        flow_place_label(scope, stmt, &out);
        if (stmt->kind == STMT_DECLARATION) {
            resolve_declaration(scope, stmt->declaration, &out);
        } else if (stmt->kind == STMT_ON) {
            resolve_on(scope, stmt, &out);
        } else if (stmt->kind != STMT_CONTINUE) {
            resolve_action(scope, stmt);
            arrput(out, stmt);
        }
    }
    return out;
}
