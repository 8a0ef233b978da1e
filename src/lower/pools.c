/* When each pool exists. A procedure enters those that it names, which does nothing after the first
 * time. A local pool ends with the call, and an allocatable one with its allocation. */
#include "carve/carve.h"
#include "ir/build.h"
#include "ir/walk.h"
#include "lower/exits.h"
#include "lower/runtime.h"
#include "lower/slices.h"

static Stmt *enter_pool(Program *program, Position at, Symbol *root)
{
    Expr *bytes = root->common ? build_integer_of_kind(root->carving->bytes, INDEX_KIND)
                               : runtime_bytes(program, build_symbol(root));
    return runtime_call(program, at, "pool",
                        EXPRS(build_symbol(root), bytes, build_integer(root->carving->object),
                              build_integer(root->carving->has_values)));
}

static Stmt *if_allocated(Program *program, Symbol *root, Stmt *stmt)
{
    return build_if_there(program, stmt->at, build_symbol(root), STMTS(stmt))[0];
}

static Stmt *end_pool(Program *program, Position at, Symbol *root)
{
    return if_allocated(program, root,
                        runtime_call(program, at, "pool_end", EXPRS(build_symbol(root))));
}

static void follow_allocation(Stmt *stmt, Stmt ***out, void *program)
{
    Stmt **entries = NULL;
    FOR_EACH (item, stmt->items) {
        Symbol *root = expr_variable(item);
        if (root && root->is_carved && stmt->kind == STMT_ALLOCATE)
            arrput(entries, if_allocated(program, root, enter_pool(program, stmt->at, root)));
        if (root && root->is_carved && stmt->kind == STMT_DEALLOCATE)
            arrput(*out, end_pool(program, stmt->at, root));
    }
    arrput(*out, stmt);
    APPEND_ALL(*out, entries);
}

static bool ends_with_call(const Unit *unit, const Symbol *symbol)
{
    return symbol->is_carved && !symbol->layout && unit->kind != UNIT_PROGRAM && !symbol->common &&
           !(symbol->attributes & (ATTR_DUMMY | ATTR_SAVE | ATTR_EQUIVALENCED));
}

/* The name that is used may be far shorter than another of the same memory. */
static Symbol **with_equivalents(Symbol **named)
{
    Symbol **all = NULL;
    APPEND_ALL(all, named);
    FOR_EACH (array, named) {
        Symbol **others = array->attributes & ATTR_EQUIVALENCED ? array->owner->symbols : NULL;
        FOR_EACH (other, others)
            if (other->is_carved && (other->attributes & ATTR_EQUIVALENCED))
                ADD_ONCE(all, other);
    }
    return all;
}

Stmt **pools_around(Program *program, Unit *unit, Symbol **named, Stmt **body)
{
    Stmt **stmts = NULL;
    Stmt **ends = NULL;
    named = with_equivalents(named);
    FOR_EACH (array, named)
        if (!(array->attributes & (ATTR_DUMMY | ATTR_ALLOCATABLE)))
            arrput(stmts, enter_pool(program, unit->at, array));
    FOR_EACH (symbol, unit->symbols)
        if (ends_with_call(unit, symbol) && carve_has_fixed_size(symbol) && !unit->is_recursive)
            symbol->attributes |= ATTR_SAVE; /* so that its slices need not be made at each call */
        else if (ends_with_call(unit, symbol))
            arrput(ends, end_pool(program, unit->end, symbol));
    body = walk_rewrite(body, follow_allocation, program);
    APPEND_ALL(stmts, exits_with_cleanup(unit, body, ends));
    return stmts;
}
