/* Whether code defines all that it reads of an array, so that older values do not matter to it. */
#include "partition/covers.h"

#include "analysis/effects.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"
#include "poly/poly.h"

static bool reads_are_covered(const Nest *nest, const Symbol *array)
{
    Poly *poly = poly_new(nest);
    bool covers = !nest->objection;
    FOR_EACH (access, nest->accesses)
        covers = covers &&
                 (access->array != array || !access->reads || poly_is_covered(poly, access, 0));
    poly_free(poly);
    return covers;
}

bool covers_in_loop(Stmt *loop, Symbol *array, void *program)
{
    return loop->kind == STMT_DO && CONTAINS(effects_written(STMTS(loop)), array) &&
           reads_are_covered(covers_nest_of(program, loop), array);
}

Stmt *covers_block_of(Unit *unit, Position at, Stmt **stmts)
{
    return NEW(Stmt, .kind = STMT_BLOCK, .at = at, .body = stmts,
               .scope = NEW(Unit, .kind = UNIT_CONSTRUCT, .host = unit));
}

bool covers_in_stmts(const Program *program, Unit *unit, Stmt **stmts, Symbol *array)
{
    Stmt *block = covers_block_of(unit, unit->at, stmts);
    return CONTAINS(effects_written(stmts), array) &&
           reads_are_covered(covers_nest_of(program, block), array);
}

Stmt *covers_body_of(Unit *unit, Stmt *last)
{
    Stmt *block = covers_block_of(unit, unit->at, NULL);
    FOR_EACH (stmt, unit->body)
        if (stmt->kind != STMT_RETURN || stmt != arrlast(unit->body))
            arrput(block->body, stmt);
    if (last)
        arrput(block->body, last);
    return block;
}

bool covers_in_unit(const Program *program, Unit *unit, const Symbol *array)
{
    return !unit->entries &&
           reads_are_covered(covers_nest_of(program, covers_body_of(unit, NULL)), array);
}

static bool have_same_size(const Expr *actual, Symbol *dummy)
{
    int64_t sizes[2] = {0};
    return types_agree(actual->type, dummy->type) && constant_size(actual, &sizes[0]) &&
           constant_size(build_symbol(dummy), &sizes[1]) && sizes[0] == sizes[1];
}

/* Whether the call gives a new value to all of an array argument, and reads none of the old. */
static bool overwrites_argument(const Program *program, const Use *use)
{
    const Expr *call = use->call;
    Symbol *dummy = usage_taker(use);
    if (!dummy || !dummy->dimensions || dummy->type.base >= TYPE_CHARACTER ||
        (dummy->attributes & (ATTR_POINTER | ATTR_ALLOCATABLE)) ||
        (dummy->dimensions[0].upper && !have_same_size(use->designator, dummy)))
        return false;
    if ((dummy->attributes & (ATTR_IN | ATTR_OUT)) == ATTR_OUT)
        return true;
    Unit *callee = call->symbol->definition;
    const Effects *effects = effects_of_call(call);
    if (callee != dummy->owner || callee->entries || callee->contained || effects->maps ||
        effects->is_opaque || !dummy->dimensions[0].upper)
        return false;
    Stmt *final_read = build_assign(callee->end, build_symbol(dummy), build_symbol(dummy));
    return reads_are_covered(nest_of(program, covers_body_of(callee, final_read)), dummy);
}

static bool is_dense_section(const Access *access)
{
    FOR_INDEX (d, access->array->dimensions) {
        SubscriptKind kind = access->subscripts[d].kind;
        const Expr *written =
            access->reference->operands ? access->reference->operands[d + 1] : NULL;
        if (kind != SUBSCRIPT_AFFINE &&
            (kind != SUBSCRIPT_RANGE || (written && written->operands[2])))
            return false;
    }
    return access->reference->rank > 0;
}

/* Whichever element of a work vector is read, it is one of those that filling the vector sets. */
static void confine_to_bounds(const Nest *nest, Access *read)
{
    const Bounds *bounds = read->array->dimensions;
    Subscript all = {.kind = SUBSCRIPT_RANGE};
    if (!read->array->layout && !read->writes && COUNT(bounds) == 1 &&
        read->subscripts[0].kind == SUBSCRIPT_UNKNOWN &&
        CONTAINS(nest->scope.written, read->array) &&
        constant_integer(bounds->lower, &all.lower.constant) &&
        constant_integer(bounds->upper, &all.upper.constant) &&
        all.upper.constant > all.lower.constant)
        read->subscripts[0] = all;
}

Nest *covers_nest_of(const Program *program, Stmt *root)
{
    Nest *nest = nest_of(program, root);
    FOR_EACH (access, nest->accesses) {
        confine_to_bounds(nest, access);
        if (nest->objection || access->array->layout || !access->writes ||
            !is_dense_section(access))
            continue;
        FOR_EACH (use, access->point->uses)
            if (use.designator == access->reference && use.call &&
                overwrites_argument(program, &use)) {
                access->reads = false;
                access->overwrites = true;
            }
    }
    return nest;
}
