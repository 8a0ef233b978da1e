/* Decides which memory is a pool, and follows it into the dummies that it may be lent to. */
#include "analysis/effects.h"
#include "carve/parts.h"
#include "extrinsic/extrinsic.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"
#include "normalize/reach.h"

enum { FEWEST_ELEMENTS = 4096 };

static bool is_large(Symbol *array)
{
    int64_t size = 0;
    return !constant_size(build_symbol(array), &size) || size >= FEWEST_ELEMENTS;
}

static bool loses_loops(Census *census, Symbol *array)
{
    return is_large(array) && census_of(census, array)->is_swept &&
           !census_allows_slice(census, array);
}

/* An array that is only reshaped could be distributed itself, and gathered for those calls. That is
 * better than to run its own loops at home. */
static bool is_worth_a_pool(Census *census, const Object *object)
{
    bool is_cut = object->is_redeclared;
    bool is_reshaped = false;
    Symbol **large = NULL;
    FOR_EACH (array, object->arrays)
        if (is_large(array)) {
            arrput(large, array);
            is_cut |= census_of(census, array)->is_cut;
            is_reshaped |= census_of(census, array)->is_reshaped;
        }
    FOR_EACH (array, large)
        is_reshaped = is_reshaped && !loses_loops(census, array);
    return large && (is_cut || is_reshaped);
}

static bool has_adjustable_slice(Census *census, const Unit *unit)
{
    FOR_EACH (dummy, unit->dummies)
        if (dummy && dummy->carving && COUNT(dummy->dimensions) > 1 &&
            !carve_has_fixed_size(dummy) && census_allows_slice(census, dummy))
            return true;
    return false;
}

/* Scratch space that is declared for the finest grid serves the coarser ones too. As a slice, it
 * can have the blocks of each. */
static bool accompanies_slices(Census *census, const Object *object)
{
    bool accompanies = false;
    FOR_EACH (array, object->arrays)
        accompanies |= COUNT(array->dimensions) > 1 && carve_has_fixed_size(array) &&
                       is_large(array) && census_of(census, array)->is_swept &&
                       has_adjustable_slice(census, array->owner);
    FOR_EACH (array, object->arrays)
        accompanies = accompanies && !loses_loops(census, array);
    return accompanies;
}

static bool is_unknown_on_entry(const Expr *expr, const void *procedure)
{
    const Symbol *variable = expr->kind == EXPR_SYMBOL ? expr_variable(expr) : NULL;
    if (!variable)
        return expr->kind == EXPR_SUBSCRIPT;
    if (variable->dimensions || (variable->attributes & (ATTR_IN | ATTR_OUT)) == ATTR_OUT)
        return true;
    if (variable->attributes & ATTR_DUMMY)
        return false;
    return ((const Unit *)procedure)->effects->is_opaque ||
           !(variable->common || variable->owner->kind == UNIT_MODULE);
}

static void make_size_explicit(Reaches *reaches, Symbol *dummy)
{
    int last = COUNT(dummy->dimensions) - 1;
    const Expr *upper = carve_has_assumed_size(dummy) ? reach_upper(reaches, dummy, last) : NULL;
    if (upper && !expr_any(upper, is_unknown_on_entry, dummy->owner))
        dummy->dimensions[last].upper = copy_expr(upper);
}

static void follow_passings(Census *census, Symbol **roots)
{
    Reaches reaches = {.program = census->translation->program};
    Symbol **arrays = NULL;
    APPEND_ALL(arrays, roots);
    FOR_EACH (array, arrays) {
        Passing *passings = census_of(census, array)->passings;
        FOR_EACH (passing, passings) {
            Symbol *dummy = passing.dummy;
            if (!dummy->carving && census_allows(census, dummy)) {
                dummy->carving = NEW(Carving, 0);
                make_size_explicit(&reaches, dummy);
                arrput(arrays, dummy);
            }
            if (dummy->carving)
                arrput(array->carving->takers, dummy);
        }
    }
}

static void make_pool(Census *census, const Object *object, int number)
{
    Carving carving = {.roots = object->arrays, .object = object->is_shared ? number : 0};
    FOR_EACH (array, object->arrays)
        carving.has_values |= array->initial || (array->attributes & ATTR_IN_DATA);
    FOR_EACH (array, object->arrays) {
        carving.bytes = census_of(census, array)->bytes;
        array->carving = pool_copy(&carving, sizeof carving);
        array->is_carved = true;
    }
}

/* Returns the new roots. */
static Symbol **make_pools(Census *census, const Object *objects,
                           bool (*qualifies)(Census *, const Object *))
{
    Symbol **roots = NULL;
    FOR_INDEX (o, objects)
        if (!objects[o].arrays[0]->carving && qualifies(census, &objects[o])) {
            make_pool(census, &objects[o], o + 1);
            APPEND_ALL(roots, objects[o].arrays);
        }
    follow_passings(census, roots);
    return roots;
}

void carve_find_pools(Translation *translation)
{
    Program *program = translation->program;
    if (translation->options.no_auto || !program_main(program) ||
        extrinsic_may_see_layouts(program))
        return;
    Census census = {translation, .units = walk_units(program)};
    effects_analyze(census.units);
    census_take(&census);
    Object *objects = objects_of(&census);
    Symbol **roots = make_pools(&census, objects, is_worth_a_pool);
    APPEND_ALL(roots, make_pools(&census, objects, accompanies_slices));
    peers_find(&census, roots);
    effects_forget(census.units);
}

static void find_leads(Symbol **arrays)
{
    for (bool grew = true; grew;) {
        grew = false;
        for (int a = COUNT(arrays) - 1; a >= 0; a--) {
            Carving *carving = arrays[a]->carving;
            bool leads = carving->formats;
            FOR_EACH (taker, carving->takers)
                leads |= taker->carving->leads_to_slice;
            grew |= leads && !carving->leads_to_slice;
            carving->leads_to_slice = leads;
        }
    }
}

static void keep_if_useful(Symbol **roots)
{
    bool is_useful = false;
    FOR_EACH (root, roots)
        is_useful |= root->carving->leads_to_slice;
    FOR_EACH (root, roots) {
        root->is_carved = is_useful;
        if (is_useful)
            root->attributes &= ~(unsigned)ATTR_WORKSPACE;
    }
}

void carve_keep_useful_pools(Translation *translation)
{
    Unit **units = walk_units(translation->program);
    Symbol **arrays = NULL;
    FOR_EACH (unit, units)
        FOR_EACH (symbol, unit->symbols)
            if (symbol->carving)
                arrput(arrays, symbol);
    find_leads(arrays);
    FOR_EACH (array, arrays)
        if (array->carving->roots && array->carving->roots[0] == array)
            keep_if_useful(array->carving->roots);
}
