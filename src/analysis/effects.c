/* Summarizes each procedure, and grows the summaries along the call graph until none changes. */
#include "analysis/effects.h"

#include <string.h>

#include "analysis/usage.h"
#include "ir/build.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"

static const Effects harmless = {0};
static const Effects foreign = {.acts = true};
static const Effects unknown = {.acts = true, .is_opaque = true};

/* The routines of BLAS, and the computational ones of LAPACK, less their type letter. */
static const char blas_routines[] =
    "rotg rotmg rot rotm swap scal copy axpy dot dotu dotc sdot nrm2 asum cnrm2 znrm2 casum zasum "
    "sscal dscal drot srot gemv gbmv hemv hbmv hpmv symv sbmv spmv trmv tbmv tpmv trsv tbsv tpsv "
    "ger geru gerc her hpr her2 hpr2 syr spr syr2 spr2 gemm symm hemm syrk herk syr2k her2k trmm "
    "trsm lamch lange lacpy laset laswp lapy2";
static const char lapack_matrices[] = "bd gb ge gg gt hb he hp hs or pb po pp pt sb sp st sy tb tp "
                                      "tr un";
static const char lapack_operations[] =
    "sv svx trf trs tri con rfs equ qrf qp3 lqf rqf qlf gqr mqr glq mlq hrd trd brd eqr ev evd evr "
    "evx es gv gvd gvx svd sdd ls lsd lss lsy";

bool effects_foreign_is_pure(const Symbol *procedure)
{
    Name name = procedure->name;
    if (procedure->interface && procedure->interface->is_pure)
        return true;
    if (name_among(name, "isamax idamax icamax izamax lsame ilaenv"))
        return true;
    if (strlen(name) < 4 || !strchr("sdcz", name[0]))
        return false;
    return name_among(name + 1, blas_routines) ||
           (name_among(pool_string(name + 1, 2), lapack_matrices) &&
            name_among(name + 3, lapack_operations));
}

static bool is_indirect(const Symbol *procedure)
{
    return procedure->attributes & (ATTR_DUMMY | ATTR_POINTER);
}

/* Of an intrinsic module, or of the runtime. */
static bool is_built_in(const Symbol *procedure)
{
    return !procedure->definition && procedure->owner && procedure->owner->is_imported &&
           !(procedure->attributes & ATTR_EXTERNAL);
}

bool effects_call_is_foreign(const Expr *call)
{
    const Symbol *procedure = call->symbol;
    return call->kind == EXPR_CALL && procedure->kind == SYMBOL_PROCEDURE &&
           !procedure->definition && !is_indirect(procedure) && !is_built_in(procedure);
}

bool effects_uses_exceptions(const Expr *call)
{
    return call->kind == EXPR_CALL && call->symbol->owner &&
           name_is(call->symbol->owner->name, "ieee_exceptions") &&
           name_among(call->symbol->name, "ieee_get_flag ieee_set_flag ieee_set_halting_mode");
}

const Effects *effects_of_call(const Expr *call)
{
    const Symbol *procedure = call->symbol;
    if (procedure->kind != SYMBOL_PROCEDURE)
        return &harmless;
    if (is_indirect(procedure))
        return &unknown;
    if (procedure->definition) {
        const Effects *effects = unit_procedure(procedure->definition)->effects;
        return effects ? effects : &unknown;
    }
    if (effects_uses_exceptions(call))
        return &foreign;
    return is_built_in(procedure) || effects_foreign_is_pure(procedure) ? &harmless : &foreign;
}

bool effects_call_defines(const Expr *call, int operand)
{
    if (call->kind == EXPR_INTRINSIC)
        return intrinsic_defines(call, operand);
    const Symbol *procedure = call->symbol;
    if (procedure->kind != SYMBOL_PROCEDURE)
        return false;
    const Unit *callee = procedure->definition ? procedure->definition : procedure->interface;
    if (!callee)
        return !is_built_in(procedure) || call->type.base == TYPE_NONE;
    const Symbol *dummy = usage_dummy(call, operand);
    if (!dummy || (dummy->attributes & ATTR_VALUE))
        return false;
    if ((dummy->attributes & (ATTR_IN | ATTR_OUT)) && !(dummy->attributes & ATTR_POINTER))
        return dummy->attributes & ATTR_OUT;
    return !callee->effects || operand >= COUNT(callee->effects->writes_dummy) ||
           callee->effects->writes_dummy[operand];
}

bool effects_reaches_out(const Expr *expr)
{
    if (expr->kind == EXPR_INTRINSIC)
        return intrinsic_class(expr) >= INTRINSIC_RANDOM;
    const Effects *effects = expr->kind == EXPR_CALL ? effects_of_call(expr) : &harmless;
    return effects->acts || effects->is_opaque || effects->maps || effects->writes;
}

static bool is_nonlocal_call(const Expr *expr)
{
    if (effects_reaches_out(expr))
        return true;
    if (expr->kind != EXPR_CALL)
        return false;
    if (expr->symbol->kind == SYMBOL_STATEMENT_FUNCTION)
        return !effects_expr_is_local(expr->symbol->initial);
    FOR_INDEX (i, expr->operands)
        if (expr_variable(expr->operands[i]) && effects_call_defines(expr, i))
            return true;
    return false;
}

bool effects_expr_is_local(const Expr *expr)
{
    return !expr_has(expr, is_nonlocal_call);
}

static bool may_store(const Expr *expr)
{
    return expr->kind == EXPR_IMPLIED_DO || effects_calls_or_reaches_out(expr);
}

/* Most statements store into their target alone, which takes no list of uses to see. */
static bool add_stored(Stmt *stmt, void *context)
{
    Symbol ***written = context;
    bool has_others =
        (stmt->kind != STMT_ASSIGN && stmt->kind != STMT_DO && stmt->kind != STMT_IF) ||
        stmt_has(stmt, may_store);
    Symbol *target = expr_variable(stmt->target);
    Use *uses = has_others ? usage_of_stmt(stmt) : NULL;
    FOR_EACH (use, uses)
        if (use.flags & USE_MAY_WRITE)
            ADD_ONCE(*written, use.variable);
    if (target && !has_others)
        ADD_ONCE(*written, target);
    return true;
}

static bool add_stored_by_callee(Expr **slot, void *context)
{
    Symbol ***written = context;
    Symbol **writes = (*slot)->kind == EXPR_CALL ? effects_of_call(*slot)->writes : NULL;
    FOR_EACH (variable, writes)
        ADD_ONCE(*written, variable);
    return true;
}

Symbol **effects_written(Stmt **stmts)
{
    Symbol **written = NULL;
    walk_stmts(stmts, add_stored, &written);
    walk_all_exprs(stmts, add_stored_by_callee, &written);
    return written;
}

bool effects_holds_pointer(const Symbol *variable)
{
    if (variable->attributes & ATTR_POINTER)
        return true;
    const Symbol *type = variable->type.base == TYPE_DERIVED ? variable->type.derived : NULL;
    for (int i = 0; type && i < COUNT(type->members); i++)
        if (type->members[i]->type.derived == type || effects_holds_pointer(type->members[i]))
            return true;
    return false;
}

static bool may_point_at(const Symbol *pointer, const Symbol *target)
{
    return effects_holds_pointer(pointer) &&
           ((target->attributes & ATTR_TARGET) || effects_holds_pointer(target));
}

bool effects_may_share_storage(const Symbol *left, const Symbol *right)
{
    if (left == right || (left->may_overlap && right->may_overlap))
        return true;
    if (left->common && right->common && left->common != right->common)
        return left->common->name == right->common->name;
    if ((left->attributes | right->attributes) & ATTR_ASSOCIATED)
        return true;
    if (may_point_at(left, right) || may_point_at(right, left))
        return true;
    /* An equivalenced variable may lie in COMMON without being named there. */
    return ((left->attributes & ATTR_EQUIVALENCED) &&
            (right->common || (right->attributes & ATTR_EQUIVALENCED))) ||
           ((right->attributes & ATTR_EQUIVALENCED) && left->common);
}

bool effects_touch(Symbol *const *variables, const Symbol *variable)
{
    FOR_INDEX (i, variables)
        if (effects_may_share_storage(variables[i], variable))
            return true;
    return false;
}

/* The reads or the writes of a summary, with an index: a caller inherits all that its callees
 * touch, which can be thousands of variables. */
typedef struct {
    Symbol ***variables;
    struct {
        const Symbol *key;
        bool value;
    } * members;
    struct {
        Name key;
        const Common *value; /* the only declaration among them, or null if there are two */
    } * blocks;
} Touched;

/* The summary of one procedure, while it is being grown. */
typedef struct {
    Unit *unit;
    Effects *effects;
    Touched reads, writes;
    bool grew;
} Summary;

static void raise_flag(Summary *summary, bool *flag, bool value)
{
    summary->grew |= value && !*flag;
    *flag |= value;
}

bool effects_outlives(const Unit *unit, const Symbol *variable)
{
    bool is_local = unit_procedure(variable->owner) == unit && !variable->common &&
                    !(variable->attributes & (ATTR_SAVE | ATTR_EQUIVALENCED));
    return !is_local && !(variable->attributes & (ATTR_CONSTRUCT_INDEX | ATTR_WORKSPACE));
}

static void note_touched(Touched *touched, const Symbol *variable)
{
    hmput(touched->members, variable, true);
    const Common *block = variable->common;
    if (!block)
        return;
    bool is_only =
        hmgeti(touched->blocks, block->name) < 0 || hmget(touched->blocks, block->name) == block;
    hmput(touched->blocks, block->name, is_only ? block : NULL);
}

static Touched touched_of(Symbol ***variables)
{
    Touched touched = {.variables = variables};
    FOR_EACH (variable, *variables)
        note_touched(&touched, variable);
    return touched;
}

static void add_outliving(Summary *summary, Touched *touched, Symbol *variable)
{
    if (!effects_outlives(summary->unit, variable) || hmgeti(touched->members, variable) >= 0)
        return;
    /* Two declarations of a COMMON block overlap every other, so more would add nothing. */
    const Common *block = variable->common;
    if (block && hmgeti(touched->blocks, block->name) >= 0 && !hmget(touched->blocks, block->name))
        return;
    note_touched(touched, variable);
    arrput(*touched->variables, variable);
    summary->grew = true;
}

static void add_write(Summary *summary, Symbol *variable)
{
    int dummy = POSITION_OF(summary->unit->dummies, variable);
    if (dummy >= 0)
        raise_flag(summary, &summary->effects->writes_dummy[dummy], true);
    add_outliving(summary, &summary->writes, variable);
}

static bool goes_through_pointer(const Expr *designator)
{
    for (;; designator = designator->operands[0]) {
        if (designator->symbol && (designator->symbol->attributes & ATTR_POINTER))
            return true;
        if (designator->kind == EXPR_SYMBOL)
            return false;
    }
}

/* An ordinary array that is passed to such a procedure is spread out for it. */
static bool maps_its_dummies(const Unit *callee)
{
    if (callee && !callee->is_pure)
        FOR_EACH (dummy, callee->dummies)
            if (dummy && dummy->mapping)
                return true;
    return callee && callee->result && callee->result->mapping;
}

static void add_call(Summary *summary, const Expr *call)
{
    Effects *effects = summary->effects;
    if (call->kind == EXPR_INTRINSIC)
        raise_flag(summary, &effects->acts, intrinsic_class(call) >= INTRINSIC_RANDOM);
    if (call->kind != EXPR_CALL)
        return;
    const Effects *callee = effects_of_call(call);
    raise_flag(summary, &effects->acts, callee->acts);
    raise_flag(summary, &effects->is_opaque, callee->is_opaque);
    raise_flag(summary, &effects->maps, callee->maps || maps_its_dummies(call->symbol->definition));
    FOR_EACH (variable, callee->reads)
        add_outliving(summary, &summary->reads, variable);
    FOR_EACH (variable, callee->writes)
        add_write(summary, variable);
}

static bool visit_call(Expr **slot, void *context)
{
    Summary *summary = context;
    if (!summary->unit->is_pure || !effects_uses_exceptions(*slot)) /* see lower/once.c */
        add_call(summary, *slot);
    if ((*slot)->kind == EXPR_CALL && (*slot)->symbol->kind == SYMBOL_STATEMENT_FUNCTION)
        walk_expr(&(*slot)->symbol->initial, visit_call, summary);
    return true;
}

bool effects_calls_or_reaches_out(const Expr *expr)
{
    return expr->kind == EXPR_CALL || effects_reaches_out(expr);
}

bool effects_stmt_acts(const Stmt *stmt)
{
    if (stmt->kind != STMT_IO)
        return stmt->kind == STMT_STOP;
    const Expr *unit = stmt_specifier(stmt, "unit");
    return !unit || unit->type.base != TYPE_CHARACTER;
}

static void add_reads(Summary *summary, Use *uses)
{
    FOR_EACH (use, uses)
        add_outliving(summary, &summary->reads, use.variable);
}

static bool visit_stmt(Stmt *stmt, void *context)
{
    Summary *summary = context;
    Effects *effects = summary->effects;
    raise_flag(summary, &effects->acts, effects_stmt_acts(stmt));
    raise_flag(summary, &effects->maps,
               stmt->is_task ||
                   (stmt->kind == STMT_REMAP && stmt->target->symbol->kind == SYMBOL_TEMPLATE));
    Use *uses = usage_of_stmt(stmt);
    FOR_EACH (use, uses) {
        bool is_mapped = use.variable->mapping || use.variable->layout || use.variable->is_carved;
        raise_flag(summary, &effects->maps,
                   is_mapped && !(use.variable->attributes & ATTR_DUMMY &&
                                  use.variable->owner == summary->unit));
        if (use.flags & (USE_READ | USE_SHAPE))
            add_outliving(summary, &summary->reads, use.variable);
        if (use.flags & USE_MAY_WRITE) {
            add_write(summary, use.variable);
            raise_flag(summary, &effects->is_opaque, goes_through_pointer(use.designator));
        }
    }
    add_reads(summary, usage_of_specifications(stmt));
    walk_own_exprs(stmt, visit_call, summary);
    return true;
}

static bool summarize(Unit *unit)
{
    Summary summary = {.unit = unit,
                       .effects = unit->effects,
                       .reads = touched_of(&unit->effects->reads),
                       .writes = touched_of(&unit->effects->writes)};
    FOR_EACH (symbol, unit->symbols)
        if (symbol->kind == SYMBOL_VARIABLE || symbol->kind == SYMBOL_TEMPLATE) {
            add_reads(&summary, usage_of_declaration(symbol));
            walk_declaration(symbol, visit_call, &summary);
        }
    walk_stmts(unit->body, visit_stmt, &summary);
    return summary.grew;
}

typedef struct {
    Unit *key;
    Unit **value;
} Callers;

/* Appends `unit` after the procedures that it calls, and notes who calls whom. */
static void order_callees_first(Unit *unit, Unit ***order, Callers **callers)
{
    if (hmgeti(*callers, unit) < 0)
        hmput(*callers, unit, NULL);
    if (unit->effects)
        return;
    unit->effects = NEW(Effects, .acts = unit->is_gate);
    FOR_EACH (dummy, unit->dummies)
        arrput(unit->effects->writes_dummy, dummy && (dummy->attributes & ATTR_OUT));
    Expr **exprs = walk_flat_exprs(unit->body);
    FOR_EACH (symbol, unit->symbols)
        if (symbol->kind == SYMBOL_STATEMENT_FUNCTION)
            APPEND_ALL(exprs, walk_flat_own_exprs(&(Stmt){.value = symbol->initial}));
    FOR_EACH (expr, exprs)
        if (expr->kind == EXPR_CALL && expr->symbol->definition) {
            Unit *callee = unit_procedure(expr->symbol->definition);
            order_callees_first(callee, order, callers);
            Callers *entry = hmgetp(*callers, callee);
            if (!entry->value || arrlast(entry->value) != unit)
                arrput(entry->value, unit);
        }
    arrput(*order, unit);
}

void effects_analyze(Unit **units)
{
    Unit **pending = NULL;
    Callers *callers = NULL;
    FOR_EACH (unit, units)
        order_callees_first(unit, &pending, &callers);
    struct {
        Unit *key;
        bool value;
    } *settled = NULL;
    FOR_EACH (unit, pending) {
        hmput(settled, unit, true);
        if (!summarize(unit))
            continue;
        Unit **affected = hmget(callers, unit);
        FOR_EACH (caller, affected)
            if (hmget(settled, caller)) {
                hmput(settled, caller, false);
                arrput(pending, caller);
            }
    }
}

void effects_forget(Unit **units)
{
    FOR_EACH (unit, units)
        unit->effects = NULL;
}

bool effects_allow_versions(Stmt *root)
{
    Expr **exprs = walk_flat_exprs(STMTS(root));
    FOR_EACH (expr, exprs)
        if (expr->kind == EXPR_CALL && !effects_expr_is_local(expr))
            return false;
    Stmt **stmts = walk_flat_stmts(STMTS(root));
    FOR_EACH (stmt, stmts)
        if (stmt->scope || stmt->kind == STMT_IO || stmt->kind == STMT_REMAP ||
            stmt->kind == STMT_ALLOCATE || stmt->kind == STMT_DEALLOCATE ||
            stmt->kind == STMT_ASSIGN_LABEL)
            return false;
    return true;
}
