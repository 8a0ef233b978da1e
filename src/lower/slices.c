/* What stands around the body of a procedure that has carved arrays:
 *
 *     enter the pools that it names
 *     IF (the runtime accepts its slices) THEN
 *         bind them; the body; free them
 *     ELSE
 *         the body, with every array at home
 *     END IF
 *
 * A slice takes over its array's symbol, and a new symbol, its home, takes the array's place among
 * the dummies or in COMMON. */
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
    Symbol *array, *home;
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
        if (procedure->named[n].array == array)
            return &procedure->named[n];
    arrput(procedure->named, ((Named){.array = array, .home = array}));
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

static bool is_slice(const Named *named)
{
    return named->home != named->array;
}

static void give_home(Procedure *procedure, Named *named)
{
    Symbol *array = named->array;
    Symbol *home =
        build_variable(procedure->unit, pool_format("%s_home", array->name), array->type);
    home->attributes |= array->attributes;
    home->common = array->common;
    home->carving = pool_copy(array->carving, sizeof(Carving));
    home->carving->formats = NULL;
    home->is_carved = true;
    FOR_EACH (bounds, array->dimensions)
        arrput(home->dimensions, ((Bounds){copy_expr(bounds.lower), copy_expr(bounds.upper)}));
    layout_give(array, NEW(Mapping, .at = array->at, .is_inferred = true,
                           .formats = array->carving->formats));
    array->layout->actual = named->home = home;
    arrput(procedure->slices, array);
}

static void replace_in(Symbol **symbols, const Named *named)
{
    int position = POSITION_OF(symbols, named->array);
    if (position >= 0)
        symbols[position] = named->home;
}

static bool name_homes(Expr **slot, void *context)
{
    const Procedure *procedure = context;
    FOR_EACH (named, procedure->named)
        if ((*slot)->kind == EXPR_SYMBOL && (*slot)->symbol == named.array)
            (*slot)->symbol = named.home;
    return true;
}

static void put_homes_in_place(Procedure *procedure)
{
    FOR_EACH (named, procedure->named) {
        if (!is_slice(&named))
            continue;
        replace_in(procedure->unit->dummies, &named);
        if (named.array->common)
            replace_in(named.array->common->members, &named);
        named.array->common = NULL;
        named.array->attributes &= ~(unsigned)(ATTR_DUMMY | ATTR_SAVE);
    }
    FOR_EACH (symbol, procedure->unit->symbols)
        walk_declaration(symbol, name_homes, procedure);
}

/* Slices */

/* The dummy whose blocks an array of fixed size should take: the one that it is most used with. */
static Symbol *leader_of(const Procedure *procedure, const Named *follower)
{
    Symbol *leader = NULL;
    int most = 0;
    FOR_EACH (named, procedure->named) {
        int shared = __builtin_popcountll(named.uses & follower->uses);
        if (is_slice(&named) && (named.home->attributes & ATTR_DUMMY) && shared > most &&
            COUNT(named.home->dimensions) > 1 && !carve_has_fixed_size(named.home)) {
            leader = named.array;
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
        if (!is_slice(&arrays[n]))
            continue;
        Symbol *leader = leader_of(procedure, &arrays[n]);
        Expr **handle = EXPRS(runtime_handle(program, arrays[n].array));
        arrput(bindings[leader != NULL],
               placement_bind_slice(program, unit->at, arrays[n].array, leader));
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
    Folding folding = slices ? fold_vectors(procedure->program, unit, slices) : (Folding){0};
    Stmt **body =
        within_bindings(procedure, procedure->named, lowered(procedure, unit->body, true));
    if (!folding.body)
        return body;
    Named *arrays = NULL;
    FOR_EACH (slice, folding.slices)
        arrput(arrays, ((Named){.array = slice, .home = slice->layout->actual}));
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
        role = is_slice(&named) && !leader_of(procedure, &named) ? role : "at_home";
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
    walk_all_exprs(body, name_homes, procedure);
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
    bool has_dummies = false;
    FOR_INDEX (n, procedure.named) {
        Named *named = &procedure.named[n];
        has_dummies |= named->uses && (named->array->attributes & ATTR_DUMMY);
        if (named->uses && carve_is_for_slice(named->array))
            give_home(&procedure, named);
        arrput(homes, named->home);
    }
    if (procedure.slices)
        explain_layouts(&translation->record, unit);
    Stmt **copy = procedure.slices && has_dummies ? clone_stmts(unit, unit->body) : NULL;
    Stmt **body = lower_on_slices(&procedure);
    put_homes_in_place(&procedure);
    if (copy)
        body = if_accepted(&procedure, body, lower_at_home(&procedure, copy));
    unit->body = body;
    unit->body = pools_around(procedure.program, unit, homes, body);
}
