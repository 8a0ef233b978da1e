/* Chooses the regions of each procedure: the longest runs of statements in which all its linearized
 * arrays have views. Each becomes
 *
 *     IF (the subscripts are within the views) THEN; CALL the copy; ELSE; the original; END IF */
#include "normalize/recover/shapes/shapes.h"

#include "analysis/effects.h"
#include "analysis/usage.h"
#include "ir/build.h"
#include "ir/walk.h"
#include "normalize/recover.h"
#include "normalize/recover/common.h"

typedef struct {
    Translation *translation;
    Strides *strides;
    int region_count;
    Procedure procedure;
} Shaper;

typedef enum { FIT_NONE, FIT_SOME, FIT_ALL } Fit;

static bool is_strided(Shaper *shaper, const Expr *expr)
{
    const Symbol *array = expr->symbol;
    return expr->kind == EXPR_SYMBOL && expr->rank == 1 && hmget(shaper->strides, array);
}

static bool mentions_strided(Shaper *shaper, Stmt **stmts)
{
    Expr **exprs = walk_flat_exprs(stmts);
    FOR_EACH (expr, exprs)
        if (is_strided(shaper, expr))
            return true;
    return false;
}

static bool loops_over_strided(Shaper *shaper, Stmt **stmts)
{
    FOR_EACH (stmt, stmts)
        if (stmt->kind == STMT_DO ? mentions_strided(shaper, stmt->body)
                                  : loops_over_strided(shaper, stmt->body) ||
                                        loops_over_strided(shaper, stmt->otherwise))
            return true;
    return false;
}

static void survey(Region *region)
{
    region->changes = values_changes(region->values.unit, region->stmts);
    region->references = references_in(region->values, region->stmts);
}

static bool can_name(const Unit *unit, const Symbol *variable)
{
    for (; unit; unit = unit->host)
        if (variable->owner == unit)
            return true;
    return variable->owner->kind == UNIT_MODULE && !(variable->attributes & ATTR_PRIVATE);
}

/* The strides of the array elsewhere, in terms of the values that variables have here. Those of a
 * module's or a host's array may have been found in another procedure's variables. */
static Polynomial *usual_strides(Shaper *shaper, const Region *region, const Symbol *array)
{
    Polynomial *known = hmget(shaper->strides, array);
    Polynomial *strides = NULL;
    FOR_EACH (stride, known) {
        Symbol **variables = polynomial_variables(stride);
        FOR_EACH (variable, variables)
            if (!can_name(region->values.unit, variable))
                return NULL;
        Expr *expr = polynomial_expr(region->program, stride, INDEX_KIND);
        arrput(strides, values_read(&region->values, expr));
    }
    return strides;
}

static bool add_views(Shaper *shaper, Region *region, Symbol *array)
{
    Polynomial *own = strides_infer(references_to(region->references, array));
    Polynomial *usual = usual_strides(shaper, region, array);
    if (COUNT(usual) > COUNT(own) && views_add(region, array, usual))
        return true;
    return (own && views_add(region, array, own)) || (usual && views_add(region, array, usual));
}

static Fit plan_region(Shaper *shaper, const Values *values, Stmt **stmts, Region *region)
{
    *region = (Region){shaper->translation->program, &shaper->procedure, *values,
                       .stmts = copy_stmts(stmts)};
    region->changes = values_changes(values->unit, stmts);
    guard_assume_sizes(region);
    survey(region);
    if (flat_count_steps(region))
        survey(region);
    Symbol **arrays = references_arrays(region->references);
    Strides *usual = NULL;
    FOR_EACH (array, arrays)
        hmput(usual, array, usual_strides(shaper, region, array));
    if (flat_split_loops(region, usual))
        survey(region);
    bool has_all = true;
    FOR_EACH (array, arrays)
        if (strides_may_have(array) && !add_views(shaper, region, array))
            has_all &= !hmget(usual, array);
    if (!region->views)
        return FIT_NONE;
    return has_all ? FIT_ALL : FIT_SOME;
}

static Fit fit_of(Shaper *shaper, const Values *values, Stmt **stmts)
{
    if (!extract_is_possible(&shaper->procedure, stmts))
        return FIT_NONE;
    if (!mentions_strided(shaper, stmts))
        return FIT_ALL;
    Region region;
    return plan_region(shaper, values, stmts, &region);
}

static void report(Shaper *shaper, const Region *region)
{
    FOR_EACH (view, region->views)
        record_decision(&shaper->translation->record, DECISION_LAYOUT, region->stmts[0]->at,
                        "%s is taken for an array of %d dimensions%s", view.array->name,
                        COUNT(view.strides) + 1,
                        region->margins || region->conditions
                            ? ", if its subscripts pass a test at run time"
                            : "");
}

static Stmt **shape_region(Shaper *shaper, const Values *values, Stmt **stmts)
{
    Region region;
    plan_region(shaper, values, stmts, &region);
    region.number = ++shaper->region_count;
    report(shaper, &region);
    Stmt *call = extract_region(shaper->translation->program, &region, arrlast(stmts));
    Expr *condition = guard_condition(&region);
    FOR_EACH (stmt, stmts)
        stmt->is_last_resort = true;
    FOR_EACH (stmt, region.preamble)
        arrput(shaper->procedure.unit->symbols, stmt->target->symbol);
    arrput(region.preamble, condition ? build_if(call->at, condition, STMTS(call), stmts) : call);
    return region.preamble;
}

/* Whether the loop runs along a dimension of a linearized array, as one over times or sizes does
 * not. */
static bool sweeps(Shaper *shaper, const Values *values, Stmt *stmt)
{
    Reference *references = stmt->kind == STMT_DO ? references_in(*values, STMTS(stmt)) : NULL;
    FOR_EACH (reference, references) {
        const Symbol *array = reference.array;
        Polynomial *strides = hmget(shaper->strides, array);
        Polynomial subscript = strides && reference.subscripts ? reference.subscripts[0] : NULL;
        if (subscript && !polynomial_mentions(strides[0], stmt->target->symbol) &&
            polynomial_degree(subscript, polynomial_atom_of(stmt->target->symbol)) > 0)
            return true;
    }
    return false;
}

/* The end of the longest region that starts at `first`; or `first` itself if there is none. */
static int end_of_region(Shaper *shaper, const Values *values, Stmt **stmts, int first)
{
    enum { MOST_STATEMENTS = 64 };
    Fit fit = fit_of(shaper, values, STMTS(stmts[first]));
    if (fit != FIT_ALL)
        return first + (fit == FIT_SOME && sweeps(shaper, values, stmts[first]));
    int end = first + 1;
    Values moved = *values;
    for (int next = end; next < COUNT(stmts) && next < first + MOST_STATEMENTS; next++) {
        values_step(&moved, stmts[next - 1]);
        if (fit_of(shaper, &moved, STMTS(stmts[next])) != FIT_ALL)
            break;
        end = mentions_strided(shaper, STMTS(stmts[next])) ? next + 1 : end;
    }
    while (end > first + 1 && fit_of(shaper, values, stmts_slice(stmts, first, end)) != FIT_ALL)
        end = first + (end - first) / 2;
    return end;
}

static Stmt **shape_list(Shaper *shaper, Values values, Stmt **stmts)
{
    Stmt **out = NULL;
    for (int first = 0, end = 0; first < COUNT(stmts); first = end) {
        Stmt *stmt = stmts[first];
        Values before = values;
        bool matters = loops_over_strided(shaper, STMTS(stmt));
        end = matters ? end_of_region(shaper, &before, stmts, first) : first;
        bool is_region = end > first;
        end += !is_region;
        for (int i = first; i < end; i++)
            values_step(&values, stmts[i]);
        if (is_region) {
            APPEND_ALL(out, shape_region(shaper, &before, stmts_slice(stmts, first, end)));
            continue;
        }
        if (matters && stmt->kind != STMT_CONCURRENT && !sweeps(shaper, &before, stmt)) {
            Values inside = values_inside(&before, stmt);
            stmt->body = shape_list(shaper, inside, stmt->body);
            stmt->otherwise = shape_list(shaper, inside, stmt->otherwise);
        }
        arrput(out, stmt);
    }
    return out;
}

static bool add_sizes(Stmt *stmt, void *sizes)
{
    Use *uses = stmt->kind == STMT_DO ? usage_of_stmt(stmt) : NULL;
    FOR_EACH (use, uses)
        ADD_ONCE(*(Symbol ***)sizes, use.variable);
    return true;
}

static bool has_nested_vector(Stmt *stmt, void *found)
{
    Expr **exprs = stmt->kind == STMT_DO ? walk_flat_exprs(stmt->body) : NULL;
    FOR_EACH (expr, exprs)
        *(bool *)found |= expr->kind == EXPR_SYMBOL && strides_may_have(expr->symbol);
    return stmt->kind != STMT_DO;
}

static void infer_strides(Unit *unit, Strides **strides)
{
    bool has_vector = false;
    walk_stmts(unit->body, has_nested_vector, &has_vector);
    Reference *references = has_vector ? references_in((Values){.unit = unit}, unit->body) : NULL;
    Symbol **arrays = references_arrays(references);
    FOR_EACH (array, arrays) {
        Polynomial *found =
            strides_may_have(array) ? strides_infer(references_to(references, array)) : NULL;
        if (found)
            hmput(*strides, array, found);
    }
}

static Polynomial *row_ends(Shaper *shaper, const Unit *unit)
{
    Polynomial *ends = NULL;
    Reference *references = references_in((Values){.unit = unit}, unit->body);
    FOR_EACH (reference, references) {
        const Symbol *array = reference.array;
        for (const Range *range = reference.ranges; range && hmget(shaper->strides, array);
             range = range->outer)
            if (polynomial_is(references_slope(&reference, 0, range->index), 1) &&
                polynomial_atoms(polynomial_subtract(reference.subscripts[0],
                                                     polynomial_variable(range->index))))
                arrput(ends, range->upper);
    }
    return ends;
}

/* A stride may be tested before the program has set it. Ranks must then agree. */
static void define_strides(Shaper *shaper, Unit *unit)
{
    Symbol **variables = NULL;
    FOR_EACH (array, unit->symbols) {
        Polynomial *strides = hmget(shaper->strides, array);
        FOR_EACH (stride, strides) {
            Symbol **named = polynomial_variables(stride);
            FOR_EACH (variable, named)
                ADD_ONCE(variables, variable);
        }
    }
    Flow *flow = variables ? flow_of_unit(unit) : NULL;
    FOR_EACH (variable, variables)
        if (variable->owner == unit && values_can_track(variable) &&
            !effects_outlives(unit, variable) && !(variable->attributes & ATTR_DUMMY) &&
            flow_needed_at_start(flow, variable))
            arrins(unit->body, 0, build_assign(unit->at, build_symbol(variable), build_integer(0)));
}

static bool can_shape(const Unit *unit)
{
    return !unit->is_pure && !unit->is_elemental && recover_can_follow(unit);
}

void recover_shapes(Translation *translation)
{
    if (translation->options.no_auto)
        return;
    Unit **units = walk_units(translation->program);
    aliases_merge(translation, units);
    effects_analyze(units);
    Shaper shaper = {.translation = translation};
    FOR_EACH (unit, units)
        if (can_shape(unit))
            infer_strides(unit, &shaper.strides);
    hints_spread(units, &shaper.strides);
    FOR_EACH (unit, units) {
        if (!loops_over_strided(&shaper, unit->body) || !can_shape(unit))
            continue;
        shaper.procedure = (Procedure){unit, flow_of_unit(unit), labels_count(unit->body),
                                       .changes = values_changes(unit, unit->body),
                                       .rows = row_ends(&shaper, unit)};
        walk_stmts(unit->body, add_sizes, &shaper.procedure.sizes);
        unit->body = shape_list(&shaper, (Values){.unit = unit}, unit->body);
        define_strides(&shaper, unit);
    }
    effects_forget(walk_units(translation->program));
}
