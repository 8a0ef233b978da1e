/* The arrays that have storage of their own, and the names that dummies and sections give them. */
#include <math.h>

#include "analysis/usage.h"
#include "auto/model.h"
#include "carve/carve.h"
#include "ir/walk.h"
#include "mapping/versions.h"

/* An array whose extents nothing tells of is taken to have about this many elements. */
static const double UNKNOWN_SIZE = 1e6;

static bool may_be_mapped(const Symbol *array)
{
    const Unit *owner = array->owner;
    bool is_static = array->common || owner->kind == UNIT_MODULE;
    return array->kind == SYMBOL_VARIABLE && !array->replicated_because &&
           !(array->attributes &
             (ATTR_DUMMY | ATTR_RESULT | ATTR_TEMPORARY | ATTR_DYNAMIC | ATTR_ASSOCIATED)) &&
           !(array->common && (array->attributes & ATTR_IN_DATA)) && !owner->is_imported &&
           (is_static || !(owner->is_pure || owner->is_recursive));
}

static Root *new_root(Model *model, Symbol *array)
{
    Root *root = NEW(Root, .rank = COUNT(array->dimensions), .is_free = true);
    root->is_slice = array->carving && array->carving->peers;
    root->symbols = root->is_slice ? array->carving->peers : VECTOR(Symbol *, array);
    if (array->common && !array->carving)
        root->symbols = select_common_twins(model->commons, array, &root->is_free);
    FOR_EACH (symbol, root->symbols) {
        root->is_free &=
            (root->is_slice || (may_be_mapped(symbol) && !symbol->carving)) && !symbol->mapping;
        hmput(model->root_of, symbol, root);
    }
    Bounds bounds[MAX_RANK] = {0};
    FOR_INDEX (d, array->dimensions)
        bounds[d] = array->dimensions[d];
    if (carve_has_assumed_size(array)) /* which may be spelt 1 */
        bounds[root->rank - 1].upper = NULL;
    roots_measure(model, root, bounds);
    arrput(model->roots, root);
    return root;
}

static Root *root_of(Model *model, Symbol *array)
{
    Root *root = hmget(model->root_of, array);
    return root ? root : new_root(model, array);
}

bool roots_is_prescribed(const Symbol *dummy)
{
    return layout_is_prescribed(dummy) && dummy->mapping->formats;
}

void roots_begin(Model *model, Unit **units)
{
    model->commons = select_common_blocks(units);
    FOR_EACH (unit, units)
        layout_give_all(unit);
    FOR_EACH (unit, units)
        FOR_EACH (symbol, unit->symbols) {
            if ((symbol->attributes & ATTR_DUMMY) && roots_is_prescribed(symbol))
                layout_give(symbol, symbol->mapping);
            if (symbol->layout && symbol->kind == SYMBOL_VARIABLE && !symbol->replicated_because)
                FOR_INDEX (d, symbol->dimensions)
                    root_of(model, symbol)->spreads[d] = symbol->layout->dimensions[d].spread;
        }
    FOR_EACH (unit, units)
        FOR_EACH (symbol, unit->symbols)
            symbol->layout = NULL;
}

void roots_measure(Model *model, Root *root, const Bounds *bounds)
{
    int unknown = 0;
    for (int d = 0; d < root->rank; d++) {
        Guess extent = guess_count(model, bounds[d].lower, bounds[d].upper, NULL);
        root->extents[d] = extent.value;
        root->has_known_extent[d] = guess_is_sure(extent);
        unknown += isnan(extent.value);
    }
    for (int d = 0; d < root->rank; d++)
        if (isnan(root->extents[d]))
            root->extents[d] = round(pow(UNKNOWN_SIZE, 1.0 / unknown));
}

void roots_limit(Model *model, Symbol *dummy, const Root *whole)
{
    Root *root = root_of(model, dummy);
    int unknown = 0;
    for (int d = 0; d < root->rank; d++)
        unknown += !root->has_known_extent[d];
    double excess = roots_size(root) / roots_size(whole);
    for (int d = 0; d < root->rank && excess > 1; d++)
        if (!root->has_known_extent[d])
            root->extents[d] = ceil(root->extents[d] / pow(excess, 1.0 / unknown));
}

/* In COMMON it then runs on into the members after it. */
void roots_keep_whole(Model *model, Root *root)
{
    root->is_free = false;
    FOR_EACH (symbol, root->symbols) {
        Symbol **members = symbol->common ? symbol->common->members : NULL;
        for (int m = POSITION_OF(members, symbol) + 1; members && m < COUNT(members); m++)
            if (members[m]->dimensions)
                root_of(model, members[m])->is_free = false;
    }
}

static View whole_view(Root *root)
{
    View view = {.root = root};
    for (int d = 0; d < MAX_RANK; d++)
        view.dimensions[d] = d;
    return view;
}

static View view_of_dummy(const Phase *procedure, const Symbol *dummy)
{
    while (procedure && (procedure->loop || procedure->unit != dummy->owner))
        procedure = procedure->parent;
    int position = procedure ? POSITION_OF(procedure->unit->dummies, dummy) : -1;
    return position < 0 ? (View){0} : procedure->dummies[position];
}

View roots_view(Model *model, const Phase *procedure, Symbol *variable)
{
    if (!variable->dimensions || variable->kind != SYMBOL_VARIABLE ||
        (variable->attributes & ATTR_TEMPORARY))
        return (View){0};
    bool is_passed = (variable->attributes & ATTR_DUMMY) && !roots_is_prescribed(variable);
    View passed = is_passed ? view_of_dummy(procedure, variable) : (View){0};
    return passed.root ? passed : whole_view(root_of(model, variable));
}

/* A dummy of another shape would be a copy, made at each call. */
static bool has_same_columns(Model *model, const Symbol *dummy, View view)
{
    for (int d = 0; d + 1 < COUNT(dummy->dimensions); d++) {
        Bounds bounds = dummy->dimensions[d];
        int theirs = view.dimensions[d];
        Guess extent = guess_count(model, bounds.lower, bounds.upper, NULL);
        if (bounds.upper && view.root->has_known_extent[theirs] &&
            (extent.is_rough || extent.value != view.root->extents[theirs]))
            return false;
    }
    return true;
}

bool roots_is_lent(Model *model, const Phase *caller, const Expr *call, int operand)
{
    const Expr *actual = call->operands[operand];
    const Symbol *dummy = usage_dummy(call, operand);
    if (!dummy || !dummy->carving || !carve_is_run(call, operand))
        return false;
    const Root *root = roots_view(model, caller, expr_variable(actual)).root;
    return root && root->symbols[0]->carving &&
           (actual->kind == EXPR_SYMBOL || !root->is_slice || !versions_can_map(call, operand));
}

View roots_passed(Model *model, const Phase *caller, const Expr *call, int operand)
{
    const Expr *actual = call->operands[operand];
    if (!expr_variable(actual) || !versions_can_map(call, operand) ||
        roots_is_lent(model, caller, call, operand))
        return (View){0};
    const Expr *array = actual->kind == EXPR_SUBSCRIPT ? actual->operands[0] : actual;
    View whole = array->kind == EXPR_SYMBOL ? roots_view(model, caller, array->symbol) : (View){0};
    if (!whole.root || actual == array)
        return whole.root && has_same_columns(model, usage_dummy(call, operand), whole) ? whole
                                                                                        : (View){0};
    View section = {.root = whole.root};
    for (int d = 0, kept = 0; d < array->rank; d++) {
        const Expr *subscript = actual->operands[d + 1];
        if (subscript->kind == EXPR_TRIPLET)
            section.dimensions[kept++] = whole.dimensions[d];
        else if (subscript->rank > 0)
            return (View){0};
    }
    return section;
}

double roots_size(const Root *root)
{
    double size = 1;
    for (int d = 0; d < root->rank; d++)
        size *= root->extents[d];
    return size;
}

bool roots_is_spread(const Root *root)
{
    for (int d = 0; d < root->rank; d++)
        if (root->spreads[d] != SPREAD_NONE)
            return true;
    return false;
}
