/* A handle is not its array's bytes, and each rank has its own. So a holder stays whole where its
 * structure is read, written or passed on as bytes, or is copied where nothing could copy the
 * array too. */
#include "analysis/effects.h"
#include "analysis/usage.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"
#include "mapping/components/parts.h"
#include "mapping/initial.h"
#include "mapping/select.h"

typedef struct {
    Components *components;
    Unit *unit;
    Stmt *stmt;
} Scrutiny;

static void object(Holder *holder, const char *what, Position at)
{
    Holder *first = holder ? survey_first_kin(holder) : NULL;
    if (first && !first->problem)
        first->problem = at.file ? pool_format("%s on line %d", what, at.line) : what;
}

static void object_to_type(const Scrutiny *scrutiny, Type type, bool only_owners, const char *what,
                           Position at)
{
    Holder **holders = survey_holders_in(scrutiny->components, type, only_owners);
    FOR_EACH (holder, holders)
        object(holder, what, at);
}

static bool is_ordinary(const Unit *unit)
{
    return !unit->entries && !unit->is_elemental && unit->extrinsic == EXTRINSIC_HPF;
}

static bool is_null(const Expr *expr)
{
    return !expr || expr_is_intrinsic(expr, "null");
}

/* Structures */

static void check_argument(const Scrutiny *scrutiny, const Expr *call, int operand)
{
    const Expr *actual = call->operands[operand];
    const Symbol *dummy = usage_dummy(call, operand);
    const Unit *callee = call->symbol->definition;
    Position at = scrutiny->stmt->at;
    if (effects_call_is_foreign(call) || (callee && !is_ordinary(unit_procedure((Unit *)callee))))
        object_to_type(scrutiny, actual->type, false, "its structure is passed to other code", at);
    bool is_reset = dummy && (dummy->attributes & (ATTR_IN | ATTR_OUT)) == ATTR_OUT;
    if (!expr_variable(actual) || (dummy && (dummy->attributes & ATTR_VALUE)) ||
        (is_reset && (actual->kind == EXPR_SUBSCRIPT ? dummy->dimensions != NULL
                                                     : scrutiny->stmt->kind == STMT_WHILE)))
        object_to_type(scrutiny, actual->type, true, "a copy of its structure is passed", at);
}

static void check_operand(const Scrutiny *scrutiny, const Expr *parent, int operand)
{
    const Expr *expr = parent->operands[operand];
    if (!expr || expr->type.base != TYPE_DERIVED)
        return;
    bool is_part = parent->kind == EXPR_COMPONENT || parent->kind == EXPR_SUBSCRIPT;
    bool is_asked_about =
        expr_is_intrinsic(parent, "size shape lbound ubound allocated associated present null");
    if (parent->kind == EXPR_CALL)
        check_argument(scrutiny, parent, operand);
    else if (!is_part && !is_asked_about)
        object_to_type(scrutiny, expr->type, false, "its structure is in an expression",
                       scrutiny->stmt->at);
}

static void check_constructor(const Scrutiny *scrutiny, const Expr *structure)
{
    FOR_INDEX (m, structure->operands)
        if (!is_null(structure->operands[m]))
            object(survey_holder(scrutiny->components, structure->type.derived->members[m]),
                   "a structure constructor gives it a value", scrutiny->stmt->at);
}

static void check_statement(const Scrutiny *scrutiny, bool is_masked)
{
    const Stmt *stmt = scrutiny->stmt;
    bool is_plain_copy = stmt->kind == STMT_ASSIGN && stmt->target->rank == 0 && !is_masked &&
                         (expr_variable(stmt->value) || stmt->value->kind == EXPR_STRUCTURE ||
                          (stmt->value->kind == EXPR_CALL && stmt->value->symbol->definition));
    if (stmt->kind == STMT_ASSIGN && !is_plain_copy)
        object_to_type(scrutiny, stmt->target->type, true, "several of its structures are assigned",
                       stmt->at);
    FOR_EACH (item, stmt->items) {
        if (stmt->kind == STMT_IO)
            object_to_type(scrutiny, item->type, false, "its structure is in an I/O list",
                           stmt->at);
        if (stmt->kind == STMT_ALLOCATE && stmt_specifier(stmt, "source"))
            object_to_type(scrutiny, item->type, true, "its structure is allocated with SOURCE",
                           stmt->at);
    }
}

/* Holders */

static bool is_unsteady(const Expr *expr, const void *context)
{
    const Scrutiny *scrutiny = context;
    if (expr->kind == EXPR_CALL || survey_holder_of(scrutiny->components, expr))
        return true;
    if (expr->kind != EXPR_SYMBOL || expr->type.base != TYPE_INTEGER)
        return false;
    Stmt *stmt = scrutiny->stmt;
    return (expr->symbol->attributes & ATTR_CONSTRUCT_INDEX) ||
           (stmt->kind == STMT_IO && CONTAINS(effects_written(STMTS(stmt)), expr->symbol));
}

static bool exchanges_arrays(const Scrutiny *scrutiny, const Expr *left, const Expr *right)
{
    return survey_holder_of(scrutiny->components, left) &&
           (is_null(right) || survey_holder_of(scrutiny->components, right));
}

/* Statements and intrinsics that see a holder's association, rather than its values. */
static void check_association(const Scrutiny *scrutiny, Expr *left, Expr *right)
{
    Expr *sides[] = {left, right};
    for (int s = 0; s < LENGTH_OF(sides) && !exchanges_arrays(scrutiny, left, right); s++)
        for (const Expr *part = sides[s]; part && expr_variable(part);
             part = part->operands ? part->operands[0] : NULL)
            object(survey_holder_of(scrutiny->components, part),
                   "it is associated with a section or an ordinary array", scrutiny->stmt->at);
}

typedef struct {
    Components *components;
    Holder **holders;
    Symbol **arrays;
} StandIns;

static bool put_stand_in(Expr **slot, void *context)
{
    StandIns *stand_ins = context;
    Holder *holder = survey_holder_of(stand_ins->components, *slot);
    if (!holder)
        return true;
    Symbol *array = pool_copy(&holder->declared, sizeof *array);
    array->kind = SYMBOL_VARIABLE;
    arrput(stand_ins->holders, holder);
    arrput(stand_ins->arrays, array);
    *slot = build_symbol(array);
    return false;
}

/* What would keep a variable whole in its place. */
static void check_as_variables(const Scrutiny *scrutiny)
{
    Stmt *copy = copy_without_body(scrutiny->stmt);
    StandIns stand_ins = {.components = scrutiny->components};
    walk_own_exprs(copy, put_stand_in, &stand_ins);
    if (stand_ins.arrays && copy->kind == STMT_ALLOCATE)
        initial_split_allocation(scrutiny->components->program, copy);
    Use *uses = stand_ins.arrays ? usage_of_stmt(copy) : NULL;
    FOR_EACH (use, uses) {
        int position = POSITION_OF(stand_ins.arrays, use.variable);
        if (position < 0 || (use.call && name_is(use.call->name, "move_alloc")))
            continue;
        const Symbol *dummy = usage_taker(&use);
        const char *objection = select_objection_to_use(copy, &use);
        if (objection)
            object(stand_ins.holders[position], objection, NOWHERE);
        if (dummy && (dummy->attributes & ATTR_TARGET) && (use.variable->attributes & ATTR_POINTER))
            object(stand_ins.holders[position], "it is passed as a target", copy->at);
        if (dummy && ((dummy->attributes & ATTR_POINTER) ||
                      ((dummy->attributes & ATTR_ALLOCATABLE) && scrutiny->stmt->body)))
            object(stand_ins.holders[position], "it is passed as a pointer", copy->at);
    }
}

static void check_expr(const Scrutiny *scrutiny, Expr *expr)
{
    Holder *holder = survey_holder_of(scrutiny->components, expr);
    Position at = scrutiny->stmt->at;
    if (holder && !is_ordinary(scrutiny->unit))
        object(holder, "an elemental or extrinsic procedure, or one with an ENTRY, uses it", at);
    if (holder && expr->operands &&
        (expr->operands[0]->rank > 0 || expr_any(expr->operands[0], is_unsteady, scrutiny)))
        object(holder, "one statement reaches it in several structures", at);
    if (expr->operands && expr_is_intrinsic(expr, "associated move_alloc"))
        check_association(scrutiny, expr->operands[0], expr->operands[1]);
    if (expr->kind == EXPR_STRUCTURE)
        check_constructor(scrutiny, expr);
    FOR_INDEX (i, expr->operands)
        check_operand(scrutiny, expr, i);
}

static void check_stmts(Scrutiny *scrutiny, Stmt **stmts, bool is_masked)
{
    FOR_EACH (stmt, stmts) {
        scrutiny->stmt = stmt;
        Expr **exprs = walk_flat_own_exprs(stmt);
        FOR_EACH (expr, exprs)
            check_expr(scrutiny, expr);
        if (stmt->kind == STMT_POINTER_ASSIGN)
            check_association(scrutiny, stmt->target, stmt->value);
        check_statement(scrutiny, is_masked);
        check_as_variables(scrutiny);
        bool masks = is_masked || stmt_is_masked(stmt);
        check_stmts(scrutiny, stmt->body, masks);
        check_stmts(scrutiny, stmt->otherwise, masks);
    }
}

/* Declarations */

static bool check_specification(Expr **slot, void *context)
{
    const Scrutiny *scrutiny = context;
    const Expr *expr = *slot;
    if (expr->kind == EXPR_INTRINSIC && constant_is_known(expr))
        return false;
    Holder *asked = expr->kind == EXPR_INTRINSIC && expr->rank == 0 &&
                            name_among(expr->name, "size lbound ubound")
                        ? survey_holder_of(scrutiny->components, expr->operands[0])
                        : NULL;
    if (asked && !holder_has_fixed_shape(asked))
        return false;
    object(survey_holder_of(scrutiny->components, expr), "a declaration depends on it", expr->at);
    return true;
}

static void check_symbol(Scrutiny *scrutiny, Symbol *symbol)
{
    enum {
        BY_ADDRESS =
            ATTR_EQUIVALENCED | ATTR_IN_DATA | ATTR_IN_NAMELIST | ATTR_BIND_C | ATTR_VOLATILE,
        LASTS = ATTR_SAVE | ATTR_ASSOCIATED | ATTR_POINTER
    };
    Holder *holder = survey_holder(scrutiny->components, symbol);
    bool is_variable = symbol->kind == SYMBOL_VARIABLE;
    bool has_storage_order = symbol->common || (symbol->attributes & BY_ADDRESS);
    walk_declaration(symbol, check_specification, scrutiny);
    if (holder && (has_storage_order || (symbol->attributes & (ATTR_DUMMY | ATTR_RESULT))))
        object(holder, "it is, or is associated with, a dummy, a result or shared storage",
               symbol->at);
    if (holder && !select_is_plain_data(symbol->type))
        object(holder, "its elements have a varying length, pointers or default values", NOWHERE);
    if (has_storage_order || symbol->mapping || (symbol->initial && !is_null(symbol->initial)))
        object_to_type(scrutiny, symbol->type, false,
                       "its structure is mapped, shared or initialized", symbol->at);
    if (is_variable && !(symbol->attributes & LASTS) &&
        (symbol->owner->kind == UNIT_CONSTRUCT || symbol->owner->entries))
        object_to_type(scrutiny, symbol->type, true,
                       "its structure is declared in a BLOCK or with an ENTRY", symbol->at);
    if (symbol->kind != SYMBOL_TYPE)
        return;
    Type type = {.base = TYPE_DERIVED, .derived = symbol};
    if (symbol->attributes & (ATTR_SEQUENCE | ATTR_BIND_C))
        object_to_type(scrutiny, type, false, "its type is SEQUENCE or BIND(C)", symbol->at);
    FOR_EACH (member, symbol->members) {
        check_symbol(scrutiny, member);
        if (member->type.derived == symbol && (member->attributes & ATTR_ALLOCATABLE))
            object_to_type(scrutiny, type, true, "its type holds itself", member->at);
    }
}

void objections_to_holders(Components *components, Unit *unit)
{
    Scrutiny scrutiny = {components, unit, NULL};
    Symbol **symbols = walk_symbols(unit);
    FOR_EACH (symbol, symbols)
        check_symbol(&scrutiny, symbol);
    check_stmts(&scrutiny, unit->body, false);
}
