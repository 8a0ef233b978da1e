/* Values other than one scalar stay in the executable, in an ordinary twin of the array, of which
 * each rank copies its own part. */
#include "mapping/initial.h"

#include "analysis/effects.h"
#include "ir/build.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "mapping/select.h"

/* The model is evaluated more than once, and must give no length. */
static bool should_split(const Stmt *stmt, const Expr *model)
{
    bool may_be_mapped = false;
    FOR_EACH (item, stmt->items) {
        const Expr *object = item->kind == EXPR_SUBSCRIPT ? item->operands[0] : item;
        if (object->kind != EXPR_SYMBOL || object->type.base == TYPE_CHARACTER)
            return false;
        may_be_mapped |=
            object->rank && (object->type.base != TYPE_DERIVED || object->symbol->mapping ||
                             (object->symbol->attributes & ATTR_DUMMY));
    }
    return may_be_mapped && !expr_has(model, effects_calls_or_reaches_out);
}

static Expr *shaped_like(const Program *program, Expr *object, const Expr *model)
{
    Expr **bounds = NULL;
    for (int d = 1; d <= object->rank; d++) {
        Expr *lower = intrinsic_call(program, "lbound", EXPRS(copy_plain(model), build_integer(d)));
        Expr *upper = intrinsic_call(program, "ubound", EXPRS(copy_plain(model), build_integer(d)));
        arrput(bounds, build_triplet(lower, upper, NULL));
    }
    return build_subscript(object, bounds);
}

static void split_allocation(Stmt *stmt, Stmt ***out, void *program)
{
    arrput(*out, stmt);
    if (stmt->kind != STMT_ALLOCATE)
        return;
    Expr *source = stmt_specifier(stmt, "source");
    Expr *model = source ? source : stmt_specifier(stmt, "mold");
    if (!model || !should_split(stmt, model))
        return;
    int position = POSITION_OF(stmt->specifiers, model);
    arrdel(stmt->specifiers, position);
    Stmt **assignments = NULL;
    FOR_INDEX (i, stmt->items) {
        Expr *item = stmt->items[i];
        if (source)
            arrput(assignments,
                   build_assign(stmt->at, build_symbol(expr_variable(item)), copy_plain(source)));
        if (item->kind == EXPR_SYMBOL && item->rank > 0)
            stmt->items[i] = shaped_like(program, item, model);
    }
    const Expr *status = stmt_specifier(stmt, "stat");
    if (status && assignments)
        assignments =
            STMTS(build_if(stmt->at, build_binary(OP_EQ, copy_plain(status), build_integer(0)),
                           assignments, NULL));
    APPEND_ALL(*out, assignments);
}

Stmt **initial_split_allocation(const Program *program, Stmt *stmt)
{
    Stmt **stmts = NULL;
    split_allocation(stmt, &stmts, (void *)program);
    return stmts;
}

void initial_split_allocations(const Program *program, Unit *unit)
{
    unit->body = walk_rewrite(unit->body, split_allocation, (void *)program);
}

static Expr *twin_of(Unit *unit, const Symbol *array)
{
    Symbol *twin = build_variable(unit, pool_format("%s_initial", array->name), array->type);
    twin->attributes |= ATTR_SAVE | (array->attributes & ATTR_IN_DATA);
    twin->initial = array->initial;
    FOR_EACH (bounds, array->dimensions)
        arrput(twin->dimensions, ((Bounds){copy_expr(bounds.lower), copy_expr(bounds.upper)}));
    FOR_EACH (set, unit->data)
        FOR_INDEX (i, set.objects)
            set.objects[i] = copy_substituting(set.objects[i], array, build_symbol(twin));
    return build_symbol(twin);
}

static Stmt *take_values(Unit *unit, Symbol *array)
{
    bool is_scalar = array->initial && array->initial->rank == 0;
    Expr *value = is_scalar ? array->initial : twin_of(unit, array);
    array->initial = NULL;
    array->attributes &= ~(unsigned)ATTR_IN_DATA;
    return build_assign(array->at, build_symbol(array), value);
}

static Stmt *on_first_call(Unit *unit, Stmt **stmts)
{
    Symbol *is_first = build_variable(unit, "is_first_call", type_logical());
    is_first->attributes |= ATTR_SAVE;
    is_first->initial = build_logical(true);
    arrput(stmts, build_assign(unit->at, build_symbol(is_first), build_logical(false)));
    return build_if(unit->at, build_symbol(is_first), stmts, NULL);
}

/* The unit at whose start the assignments can stand, or null. */
static Unit *starter_of(const Program *program, Unit *unit)
{
    if (unit->kind != UNIT_MODULE)
        return unit->kind == UNIT_BLOCK_DATA || unit->entries ? NULL : unit;
    return program_main(program);
}

/* Ahead of all that is there already. */
static void run_once(Unit *unit, Unit *starter, Stmt **stmts)
{
    if (!stmts)
        return;
    if (starter->kind != UNIT_PROGRAM)
        stmts = STMTS(on_first_call(unit, stmts));
    APPEND_ALL(stmts, starter->body);
    starter->body = stmts;
}

void initial_assign_values(const Program *program, Unit *unit)
{
    Unit *starter = starter_of(program, unit);
    Stmt **stmts = NULL;
    FOR_EACH (array, unit->symbols)
        if (starter && array->kind == SYMBOL_VARIABLE && array->mapping &&
            !array->replicated_because && (array->initial || (array->attributes & ATTR_IN_DATA)) &&
            (!array->common || starter->kind == UNIT_PROGRAM))
            arrput(stmts, take_values(unit, array));
    run_once(unit, starter, stmts);
}

/* Default values */

bool initial_can_give_defaults(const Symbol *array)
{
    return (array->mapping || (array->attributes & ATTR_DUMMY)) && !array->common &&
           array->owner->kind != UNIT_BLOCK_DATA;
}

static bool needs_defaults(const Symbol *array)
{
    return array && array->kind == SYMBOL_VARIABLE && array->dimensions &&
           !array->replicated_because && !select_is_plain_data(array->type);
}

/* A scalar that is never set has them. */
static Stmt *give_defaults(const Program *program, Unit *unit, Position at, Symbol *array)
{
    Symbol *fresh = build_variable(unit, pool_format("%s_default", array->name), array->type);
    Stmt *stmt = build_assign(at, build_symbol(array), build_symbol(fresh));
    return build_if_there(program, at, build_symbol(array), STMTS(stmt))[0];
}

typedef struct {
    const Program *program;
    Unit *unit;
} Defaults;

static void default_allocation(Stmt *stmt, Stmt ***out, void *context)
{
    const Defaults *defaults = context;
    arrput(*out, stmt);
    FOR_EACH (item, stmt->items)
        if (stmt->kind == STMT_ALLOCATE && item->kind == EXPR_SUBSCRIPT &&
            item->operands[0]->kind == EXPR_SYMBOL && needs_defaults(item->operands[0]->symbol))
            arrput(*out,
                   give_defaults(defaults->program, defaults->unit, stmt->at, expr_variable(item)));
}

void initial_assign_defaults(const Program *program, Unit *unit)
{
    Unit *starter = starter_of(program, unit);
    Stmt **once = NULL;
    Stmt **each_time = NULL;
    FOR_EACH (array, unit->symbols) {
        bool is_given = (array->attributes & ATTR_DUMMY) &&
                        (array->attributes & (ATTR_IN | ATTR_OUT)) != ATTR_OUT;
        bool lasts = unit->kind == UNIT_MODULE || (array->attributes & ATTR_SAVE);
        if (starter && needs_defaults(array) && !is_given &&
            !(array->attributes & ATTR_ALLOCATABLE))
            arrput(*(lasts ? &once : &each_time),
                   give_defaults(program, starter, array->at, array));
    }
    APPEND_ALL(each_time, walk_rewrite(unit->body, default_allocation, &(Defaults){program, unit}));
    unit->body = each_time;
    run_once(unit, starter, once);
}
