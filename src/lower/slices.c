/* What stands around the body of a procedure that has carved arrays:
 *
 *     enter the pools that it names
 *     IF (the runtime accepts its slices) THEN
 *         bind them; the body; free them
 *     ELSE
 *         the body, with every array at home
 *     END IF
 *
 * A slice is a local symbol that stands for its array, the home, in the first of these bodies. */
#include "lower/slices.h"

#include "carve/carve.h"
#include "explain/hooks.h"
#include "ir/build.h"
#include "ir/clone.h"
#include "ir/constant.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "lower/exits.h"
#include "lower/placement.h"
#include "lower/runtime.h"

/* A carved array that the procedure names. A bit of the masks stands for some statements. */
typedef struct {
    Symbol *home, *slice; /* the latter may be null */
    uint64_t uses, stores;
    bool is_dwelt_on; /* its loops do much more than pass over it */
} Named;

typedef struct {
    Translation *translation;
    Program *program;
    Versions *versions;
    Unit *unit;
    BodyLowerer *lower;
    Named *named;
    Symbol **slices;
    int statements;
} Procedure;

/* Names */

static Named *named_as(Procedure *procedure, Symbol *array)
{
    FOR_INDEX (n, procedure->named)
        if (procedure->named[n].home == array)
            return &procedure->named[n];
    arrput(procedure->named, ((Named){.home = array}));
    return &arrlast(procedure->named);
}

static void note_uses(Procedure *procedure, Stmt *stmt, uint64_t bit)
{
    Use *uses = usage_of_stmt(stmt);
    FOR_EACH (use, uses) {
        Named *named = use.variable->is_carved ? named_as(procedure, use.variable) : NULL;
        if (!named || use.flags == USE_SHAPE ||
            (use.call && carve_is_lent(use.call, POSITION_OF(use.call->operands, use.designator))))
            continue;
        named->uses |= bit;
        named->stores |= use.flags & USE_MAY_WRITE ? bit : 0;
    }
}

/* A loop is one statement, since its iterations may be reordered, unless it calls out. */
static void note_stmts(Procedure *procedure, Stmt **stmts)
{
    enum { BITS = 62 };
    FOR_EACH (stmt, stmts) {
        uint64_t bit = (uint64_t)1 << procedure->statements++ % BITS;
        Stmt **within = walk_flat_stmts(STMTS(stmt));
        bool is_one = stmt_is_loop(stmt) || stmt->kind == STMT_WHERE;
        FOR_EACH (inner, within)
            is_one = is_one && !carve_calls_out(inner);
        for (int i = 0; i < (is_one ? COUNT(within) : 1); i++)
            note_uses(procedure, within[i], bit);
        if (!is_one) {
            note_stmts(procedure, stmt->body);
            note_stmts(procedure, stmt->otherwise);
        }
    }
}

/* Whether a loop goes through carved arrays, as a time loop or one over components does not. */
static bool sweeps(Stmt *loop)
{
    enum { FEW = 16 };
    int64_t last = 0;
    if (loop->kind != STMT_DO ||
        (constant_integer(loop->last, &last) && last <= FEW && !loop->step))
        return false;
    Expr **exprs = walk_flat_exprs(loop->body);
    FOR_EACH (expr, exprs)
        if (expr_variable(expr) && expr_variable(expr)->is_carved &&
            expr_mentions(expr, loop->target->symbol))
            return true;
    return false;
}

static void note_dwelling(Procedure *procedure, Stmt **stmts, int depth)
{
    FOR_EACH (stmt, stmts) {
        Use *uses = usage_of_stmt(stmt);
        FOR_EACH (use, uses)
            if (use.variable->is_carved && (depth > COUNT(use.variable->dimensions) ||
                                            (depth > 0 && use.call && use.designator->rank > 0)))
                named_as(procedure, use.variable)->is_dwelt_on = true;
        note_dwelling(procedure, stmt->body, depth + sweeps(stmt));
        note_dwelling(procedure, stmt->otherwise, depth);
    }
}

/* Slices */

/* The variables in a host's declarations may have changed since. */
static Expr *bound_of(const Procedure *procedure, Symbol *home, int dimension, bool is_upper)
{
    Bounds bounds = home->dimensions[dimension];
    return home->owner == procedure->unit
               ? copy_expr(is_upper ? bounds.upper : bounds.lower)
               : build_bound(procedure->program, home, dimension, is_upper);
}

Symbol *slices_declare(Unit *unit, const char *name, Symbol *home, Bounds *bounds, Format *formats)
{
    Symbol *slice = build_variable(unit, name, home->type);
    slice->attributes |= ATTR_DUMMY; /* as far as its values go */
    slice->dimensions = bounds;
    slice->carving = home->carving;
    slice->is_carved = true;
    layout_give(slice, NEW(Mapping, .is_inferred = true, .formats = formats));
    slice->layout->actual = home;
    return slice;
}

static void give_slice(Procedure *procedure, Named *named)
{
    Symbol *home = named->home;
    Bounds *bounds = NULL;
    FOR_INDEX (d, home->dimensions)
        arrput(bounds,
               ((Bounds){bound_of(procedure, home, d, false), bound_of(procedure, home, d, true)}));
    named->slice =
        slices_declare(procedure->unit, home->name, home, bounds, home->carving->formats);
    named->slice->at = named->slice->mapping->at = home->at;
    arrput(procedure->slices, named->slice);
}

static bool name_slices(Expr **slot, void *context)
{
    const Procedure *procedure = context;
    FOR_EACH (named, procedure->named)
        if (named.slice && (*slot)->kind == EXPR_SYMBOL && (*slot)->symbol == named.home)
            (*slot)->symbol = named.slice;
    return true;
}

/* The dummy whose blocks an array of fixed size should take: the one that it is most used with. */
static Symbol *leader_of(const Procedure *procedure, const Named *follower)
{
    Symbol *leader = NULL;
    int most = 0;
    FOR_EACH (named, procedure->named) {
        int shared = __builtin_popcountll(named.uses & follower->uses);
        if (named.slice && (named.home->attributes & ATTR_DUMMY) && shared > most &&
            COUNT(named.home->dimensions) > 1 && !carve_has_fixed_size(named.home)) {
            leader = named.slice;
            most = shared;
        }
    }
    return COUNT(follower->home->dimensions) > 1 && carve_has_fixed_size(follower->home) ? leader
                                                                                         : NULL;
}

static Stmt **within_bindings(const Procedure *procedure, const Named *arrays, Stmt **body)
{
    Program *program = procedure->program;
    Unit *unit = procedure->unit;
    Stmt **bindings[2] = {NULL, NULL}; /* the followers come last */
    Stmt **ends = NULL;
    FOR_INDEX (n, arrays) {
        if (!arrays[n].slice)
            continue;
        Symbol *leader = leader_of(procedure, &arrays[n]);
        Expr **handle = EXPRS(runtime_handle(program, arrays[n].slice));
        arrput(bindings[leader != NULL],
               placement_bind_slice(program, unit->at, arrays[n].slice, leader));
        if (arrays[n].is_dwelt_on)
            arrput(bindings[leader != NULL],
                   runtime_call(program, unit->at, "dwell", copy_exprs(handle)));
        arrput(ends, runtime_call(program, unit->end, "free", handle));
    }
    Stmt **stmts = bindings[false];
    APPEND_ALL(stmts, bindings[true]);
    APPEND_ALL(stmts, exits_with_cleanup(unit, body, ends));
    return stmts;
}

static Stmt **lowered(const Procedure *procedure, Stmt **body, bool is_reported)
{
    Translation unreported = *procedure->translation;
    unreported.record = (Record){0};
    procedure->unit->body = body;
    procedure->lower(is_reported ? procedure->translation : &unreported, procedure->versions,
                     procedure->unit);
    return procedure->unit->body;
}

static Stmt **lower_on_slices(Procedure *procedure)
{
    Unit *unit = procedure->unit;
    Symbol **slices = procedure->slices;
    walk_all_exprs(slices ? unit->body : NULL, name_slices, procedure);
    Folding folding = slices ? fold_vectors(procedure->program, unit, slices) : (Folding){0};
    Stmt **body =
        within_bindings(procedure, procedure->named, lowered(procedure, unit->body, true));
    if (!folding.body)
        return body;
    Named *arrays = NULL;
    FOR_EACH (slice, folding.slices)
        arrput(arrays, ((Named){.slice = slice, .home = slice->layout->actual}));
    Stmt **folded = within_bindings(procedure, arrays, lowered(procedure, folding.body, false));
    arrput(folding.search, build_if(unit->at, folding.is_found, folded, body));
    return folding.search;
}

static Stmt **if_accepted(const Procedure *procedure, Stmt **on_slices, Stmt **at_home)
{
    Program *program = procedure->program;
    Position at = procedure->unit->at;
    Stmt **stmts = NULL;
    FOR_EACH (named, procedure->named) {
        if (!named.uses || (named.home->attributes & ATTR_ALLOCATABLE))
            continue;
        const char *role = named.is_dwelt_on ? "dwelt_on" : "passed_over";
        role = named.slice && !leader_of(procedure, &named) ? role : "at_home";
        Expr *home = build_symbol(named.home);
        Expr *bytes = carve_has_assumed_size(named.home) ? runtime_constant(program, "assumed")
                                                         : runtime_bytes(program, home);
        arrput(stmts,
               runtime_call(program, at, "propose",
                            EXPRS(home, bytes, runtime_constant(program, role),
                                  build_integer_of_kind((int64_t)named.uses, INDEX_KIND),
                                  build_integer_of_kind((int64_t)named.stores, INDEX_KIND))));
    }
    arrput(stmts, build_if(at, runtime_function(program, "accepts", type_logical(), NULL),
                           on_slices, at_home));
    return stmts;
}

/* Old codes give a dummy of any length a small constant one. A root may be mostly unused. */
static bool has_sure_size(Symbol *array)
{
    enum { FEW = 1000 };
    int64_t size = 0;
    return (array->attributes & ATTR_DUMMY) && !carve_has_assumed_size(array) &&
           !(constant_size(build_symbol(array), &size) && size <= FEW);
}

/* A body that needs no other slices is announced at once, as using all of each array. */
static Stmt **announce_all(const Procedure *procedure, Stmt **body)
{
    Stmt **all = walk_flat_stmts(body);
    FOR_EACH (stmt, all)
        if (carve_calls_out(stmt))
            return NULL;
    Stmt **stmts = NULL;
    Program *program = procedure->program;
    for (int claims = false; claims <= true; claims++)
        FOR_EACH (named, procedure->named) {
            if (!has_sure_size(named.home))
                return NULL;
            Expr *size = intrinsic_call(
                program, "size", EXPRS(build_symbol(named.home), NULL, build_integer(INDEX_KIND)));
            if (claims ? named.stores : named.uses)
                arrput(stmts,
                       extents_at_home(program, procedure->unit->at, claims ? "claim" : "fetch",
                                       build_symbol(named.home), build_integer(0),
                                       build_subtract(size, build_integer(1))));
        }
    return stmts;
}

/* This form also runs where arrays overlap, and is no reason for a warning. */
static Stmt **lower_at_home(Procedure *procedure, Stmt **body)
{
    Stmt **stmts = announce_all(procedure, body);
    FOR_EACH (named, procedure->named) {
        named.home->may_overlap = true;
        named.home->is_carved = !stmts;
    }
    APPEND_ALL(stmts, lowered(procedure, body, false));
    FOR_EACH (named, procedure->named) {
        named.home->may_overlap = false;
        named.home->is_carved = true;
    }
    return stmts;
}

void slices_lower(Translation *translation, Versions *versions, Unit *unit, BodyLowerer *lower)
{
    Procedure procedure = {translation, translation->program, versions, unit, .lower = lower};
    note_stmts(&procedure, unit->body);
    note_dwelling(&procedure, procedure.named ? unit->body : NULL, 0);
    Symbol **homes = NULL;
    bool may_overlap = false;
    bool can_be_copied = procedure.named && carve_can_copy(unit);
    FOR_INDEX (n, procedure.named) {
        Named *named = &procedure.named[n];
        may_overlap |= named->uses && ((named->home->attributes & ATTR_DUMMY) ||
                                       (named->home->common && named->home->owner != unit));
        if (named->uses && carve_is_for_slice(named->home) && can_be_copied)
            give_slice(&procedure, named);
        arrput(homes, named->home);
    }
    if (procedure.slices)
        explain_layouts(&translation->record, unit);
    Stmt **copy = procedure.slices && may_overlap ? clone_stmts(unit, unit->body) : NULL;
    Stmt **body = lower_on_slices(&procedure);
    if (copy)
        body = if_accepted(&procedure, body, lower_at_home(&procedure, copy));
    unit->body = body;
    unit->body = pools_around(procedure.program, unit, homes, body);
}
