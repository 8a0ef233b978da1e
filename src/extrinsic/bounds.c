/* HPF lets NUMBER_OF_PROCESSORS stand in the bounds of an array that Fortran makes static. Such an
 * array becomes allocatable, and is allocated when the job has started or, if a procedure saves it,
 * at that procedure's first call. */
#include "extrinsic/extrinsic.h"
#include "ir/build.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"

typedef struct {
    Program *program;
    Symbol **allocated;
} Statics;

static bool is_known_late(const Expr *expr, const void *context)
{
    const Statics *statics = context;
    if (expr->kind == EXPR_INTRINSIC)
        return name_among(expr->name, "number_of_processors processors_shape");
    return expr->kind == EXPR_SYMBOL && CONTAINS(statics->allocated, expr->symbol);
}

static bool has_late_bounds(const Statics *statics, const Symbol *array)
{
    FOR_EACH (bounds, array->dimensions)
        if (expr_any(bounds.lower, is_known_late, statics) ||
            expr_any(bounds.upper, is_known_late, statics))
            return true;
    return false;
}

static Stmt *allocation_of(Statics *statics, Symbol *array)
{
    if (array->common || array->initial || (array->attributes & (ATTR_EQUIVALENCED | ATTR_IN_DATA)))
        diagnostic_error(array->at,
                         "the bounds of '%s' depend on the number of processors, so it cannot be "
                         "in COMMON or EQUIVALENCE, or have an initial value",
                         array->name);
    Stmt *allocation = build_allocate(array->at, array, array->dimensions);
    FOR_INDEX (d, array->dimensions)
        array->dimensions[d] = (Bounds){0};
    array->attributes |= ATTR_ALLOCATABLE;
    arrput(statics->allocated, array);
    Expr *exists = intrinsic_call(statics->program, "allocated", EXPRS(build_symbol(array)));
    return build_if(array->at, build_unary(OP_NOT, exists), STMTS(allocation), NULL);
}

void extrinsic_allocate_static(Translation *translation)
{
    Statics statics = {.program = translation->program};
    Unit *main = program_main(statics.program);
    Unit **units = walk_units(statics.program);
    int after_start = 1; /* hpfc_init */
    FOR_EACH (unit, units) {
        bool is_static = unit->kind == UNIT_MODULE || unit->kind == UNIT_PROGRAM;
        int after_entry = 0;
        FOR_EACH (array, unit->symbols) {
            if (array->kind != SYMBOL_VARIABLE || !has_late_bounds(&statics, array) ||
                !(is_static || array->common || (array->attributes & ATTR_SAVE)))
                continue;
            Stmt *allocation = allocation_of(&statics, array);
            int position = is_static ? after_start++ : after_entry++;
            Unit *user = is_static ? main : unit;
            if (user)
                arrins(user->body, position, allocation);
        }
    }
}
