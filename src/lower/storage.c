/* When each mapped array exists. Those of modules exist from the start, saved ones from their
 * procedure's first call, and dummies and other locals for the length of a call. */
#include <string.h>

#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"
#include "lower/exits.h"
#include "lower/placement.h"
#include "lower/runtime.h"
#include "lower/spmd.h"
#include "mapping/layout.h"

typedef struct {
    Program *program;
    Unit *unit;
    Symbol **begun;
    Stmt **entry, **exit;
} Storage;

static Expr *handle(const Storage *storage, Symbol *array)
{
    return runtime_handle(storage->program, array);
}

static Expr *exists(const Storage *storage, Symbol *array)
{
    return runtime_is_set(storage->program, handle(storage, array));
}

static Stmt *release(const Storage *storage, Position at, Symbol *array)
{
    return runtime_call(storage->program, at, "free", EXPRS(handle(storage, array)));
}

/* ALLOCATE and DEALLOCATE */

/* gfortran's STAT for an ALLOCATE that fails, and for deallocating what is not allocated. */
enum { STAT_ALLOCATE_FAILS = 5014, STAT_DEALLOCATE_FAILS = 1 };

/* Sets STAT= and ERRMSG= as gfortran does. */
static Stmt **reported_failure(const Stmt *stmt)
{
    bool allocates = stmt->kind == STMT_ALLOCATE;
    Stmt **stmts =
        STMTS(build_assign(stmt->at, copy_plain(stmt_specifier(stmt, "stat")),
                           build_integer(allocates ? STAT_ALLOCATE_FAILS : STAT_DEALLOCATE_FAILS)));
    const char *message = allocates ? "Attempt to allocate an allocated object"
                                    : "Attempt to deallocate an unallocated object";
    const Expr *receiver = stmt_specifier(stmt, "errmsg");
    if (receiver)
        arrput(stmts, build_assign(stmt->at, copy_plain(receiver), build_string(message)));
    return stmts;
}

static Stmt **allocation_of(const Storage *storage, const Stmt *stmt, const Expr *item)
{
    Symbol *array = expr_variable(item);
    bool allocates = stmt->kind == STMT_ALLOCATE;
    Bounds bounds[MAX_RANK];
    for (int d = 0; allocates && d < COUNT(array->dimensions); d++)
        bounds[d] =
            (Bounds){item->operands[d + 1]->operands[0], item->operands[d + 1]->operands[1]};
    Stmt **work = allocates
                      ? placement_create(storage->program, storage->unit, stmt->at, array, bounds)
                      : STMTS(release(storage, stmt->at, array));
    if ((array->attributes & (ATTR_GENERATED | ATTR_HANDLE)) == ATTR_GENERATED)
        return work;
    Expr *fails = allocates ? exists(storage, array) : build_unary(OP_NOT, exists(storage, array));
    if (stmt_specifier(stmt, "stat") && allocates &&
        !expr_has(item, expr_is_call)) /* to call once */
        work = STMTS(build_if(stmt->at, placement_lacks_room(storage->program, array, bounds),
                              reported_failure(stmt), work));
    if (stmt_specifier(stmt, "stat"))
        return STMTS(build_if(stmt->at, fails, reported_failure(stmt), work));
    const char *message =
        pool_format("%s is %s allocated", array->name, allocates ? "already" : "not");
    Stmt *failure =
        runtime_call(storage->program, stmt->at, "runtime_error",
                     EXPRS(runtime_place(storage->program, stmt->at), build_string(message),
                           build_integer_of_kind((int64_t)strlen(message), INDEX_KIND)));
    arrins(work, 0, build_if(stmt->at, fails, STMTS(failure), NULL));
    return work;
}

static int alignment_depth(const Symbol *array)
{
    int depth = 0;
    for (; array->mapping && array->mapping->target; array = array->mapping->target)
        depth++;
    return depth;
}

static void lower_allocation(const Storage *storage, Stmt *stmt, Stmt ***out)
{
    Expr **mapped = NULL;
    Expr **ordinary = NULL;
    FOR_EACH (item, stmt->items) {
        int position = COUNT(mapped); /* targets before what is aligned with them */
        while (position > 0 && alignment_depth(expr_variable(mapped[position - 1])) >
                                   alignment_depth(expr_variable(item)))
            position--;
        if (expr_variable(item)->layout)
            arrins(mapped, position, item);
        else
            arrput(ordinary, item);
    }
    stmt->items = ordinary;
    Expr *status = copy_plain(stmt_specifier(stmt, "stat"));
    if (ordinary) {
        arrput(*out, stmt);
    } else if (status) {
        arrput(*out, build_assign(stmt->at, status, build_integer(0)));
    }
    FOR_EACH (item, mapped)
        APPEND_ALL(*out, allocation_of(storage, stmt, item));
}

static Stmt *remapping_of(const Storage *storage, const Stmt *stmt)
{
    Symbol *target = stmt->target->symbol;
    Stmt **work = NULL;
    FOR_EACH (array, stmt->mapping->discards)
        if (array->layout)
            arrput(work, runtime_call(storage->program, stmt->at, "abandon",
                                      EXPRS(handle(storage, array))));
    APPEND_ALL(work,
               placement_map(storage->program, storage->unit, stmt->at, target, stmt->mapping));
    return build_if(stmt->at, exists(storage, target), work, NULL);
}

static void lower_stmt(Stmt *stmt, Stmt ***out, void *context)
{
    const Storage *storage = context;
    Symbol *target =
        stmt->target && stmt->target->kind == EXPR_SYMBOL ? stmt->target->symbol : NULL;
    if (stmt->kind == STMT_ALLOCATE || stmt->kind == STMT_DEALLOCATE) {
        lower_allocation(storage, stmt, out);
    } else if (stmt->kind == STMT_REMAP && target && target->layout) {
        arrput(*out, remapping_of(storage, stmt));
    } else {
        if (stmt->kind == STMT_ASSIGN && target && target->layout) /* a function's result */
            stmt->target = handle(storage, target);
        arrput(*out, stmt);
    }
}

/* Entry and exit */

/* Old codes declare a dummy of any length as x(1). */
static bool is_assumed(Bounds bounds, bool is_last)
{
    return !bounds.upper || bounds.upper->kind == EXPR_STAR ||
           (is_last && constant_is(bounds.lower, 1) && constant_is(bounds.upper, 1));
}

/* The argument becomes a handle of its own, and the dummy a local one with the dummy's bounds. */
static void begin_dummy(Storage *storage, Symbol *dummy)
{
    Program *program = storage->program;
    Unit *unit = storage->unit;
    Symbol *actual =
        build_variable(unit, pool_format("%s_actual", dummy->name), runtime_pointer_type(program));
    actual->attributes |= ATTR_DUMMY | ATTR_IN;
    unit->dummies[POSITION_OF(unit->dummies, dummy)] = actual;
    dummy->layout->actual = actual;
    Expr **bounds = NULL;
    FOR_INDEX (d, dummy->dimensions) {
        Bounds declared = dummy->dimensions[d];
        arrput(bounds, copy_expr(declared.lower));
        arrput(bounds, is_assumed(declared, d + 1 == COUNT(dummy->dimensions))
                           ? runtime_constant(program, "assumed")
                           : copy_expr(declared.upper));
    }
    Expr **arguments = EXPRS(build_symbol(actual), build_integer(COUNT(dummy->dimensions)),
                             build_index_array(bounds));
    arrput(
        storage->entry,
        build_assign(unit->at, handle(storage, dummy),
                     runtime_function(program, "dummy", runtime_pointer_type(program), arguments)));
    arrins(storage->exit, 0, release(storage, unit->end, dummy));
    if (!layout_is_prescribed(dummy))
        return;
    Stmt **mapping = placement_map(program, unit, dummy->mapping->at, dummy, dummy->mapping);
    APPEND_ALL(storage->entry,
               dummy->attributes & ATTR_OPTIONAL
                   ? STMTS(build_if(unit->at, exists(storage, dummy), mapping, NULL))
                   : mapping);
}

static void begin_variable(Storage *storage, Symbol *array)
{
    Unit *unit = storage->unit;
    bool is_static = array->owner->kind == UNIT_MODULE || array->owner->kind == UNIT_PROGRAM;
    bool is_saved = is_static || (array->attributes & ATTR_SAVE);
    Position at = array->mapping && array->mapping->at.file ? array->mapping->at : unit->at;
    if (is_saved)
        array->initial = runtime_null(storage->program);
    else if (!(array->attributes & ATTR_RESULT))
        arrins(storage->exit, 0, release(storage, unit->end, array));
    if (array->attributes & ATTR_ALLOCATABLE) {
        if (!is_saved)
            arrput(storage->entry,
                   build_assign(at, handle(storage, array), runtime_null(storage->program)));
        return;
    }
    Stmt **creation = placement_create(storage->program, unit, at, array, array->dimensions);
    if (is_saved && !is_static)
        creation = STMTS(build_if(at, build_unary(OP_NOT, exists(storage, array)), creation, NULL));
    APPEND_ALL(storage->entry, creation);
}

static void begin(Storage *storage, const Unit *owner, Symbol *array);

typedef struct {
    Storage *storage;
    const Unit *owner;
} Beginning;

static bool begin_mentioned(Expr **slot, void *context)
{
    const Beginning *beginning = context;
    if ((*slot)->kind == EXPR_SYMBOL)
        begin(beginning->storage, beginning->owner, (*slot)->symbol);
    return true;
}

/* What an array's bounds and alignment refer to begins before it. */
static void begin(Storage *storage, const Unit *owner, Symbol *array)
{
    if (!array->layout || array->is_carved || array->owner != owner ||
        CONTAINS(storage->begun, array))
        return;
    arrput(storage->begun, array);
    walk_declaration(array, begin_mentioned, &(Beginning){storage, owner});
    for (int d = 0; array->mapping && d < COUNT(array->mapping->formats); d++)
        walk_expr(&array->mapping->formats[d].argument, begin_mentioned,
                  &(Beginning){storage, owner});
    if (array->mapping && array->mapping->target)
        begin(storage, owner, array->mapping->target);
    if (array->kind == SYMBOL_TEMPLATE && !placement_template_lasts(array))
        return;
    if (array->attributes & ATTR_HANDLE) /* it is bound before each use */
        return;
    if (!(array->attributes & ATTR_DUMMY))
        begin_variable(storage, array);
    else if (!(array->attributes & ATTR_ALLOCATABLE))
        begin_dummy(storage, array);
    else if ((array->attributes & (ATTR_IN | ATTR_OUT)) == ATTR_OUT)
        arrput(storage->entry, release(storage, storage->unit->at, array));
}

static void begin_all(Storage *storage, const Unit *owner)
{
    FOR_EACH (symbol, owner->symbols)
        begin(storage, owner, symbol);
}

static void lower_unit(Program *program, Unit *unit)
{
    Storage storage = {.program = program, .unit = unit};
    unit->body = walk_rewrite(unit->body, lower_stmt, &storage);
    Stmt **body = NULL;
    if (unit->kind == UNIT_PROGRAM) {
        arrput(body, unit->body[0]); /* hpfc_init */
        arrdel(unit->body, 0);
        const char *setting = program->sees_layouts ? "cede_world" : "balance";
        if (program->sees_layouts || !program->has_tasks) /* balancing takes all ranks */
            arrput(body, runtime_call(program, unit->at, setting, NULL));
        if (program->uses_disk)
            arrput(body, runtime_call(program, unit->at, "use_disk", NULL));
        FOR_EACH (module, program->units)
            if (module->kind == UNIT_MODULE)
                begin_all(&storage, module);
    }
    if (unit->kind != UNIT_MODULE)
        begin_all(&storage, unit);
    APPEND_ALL(body, storage.entry);
    APPEND_ALL(body, exits_with_cleanup(unit, unit->body, storage.exit));
    unit->body = body;
}

void lower_storage(Translation *translation)
{
    Unit **units = walk_units(translation->program);
    FOR_EACH (unit, units)
        lower_unit(translation->program, unit);
}
