/* A mapped member of a COMMON block leaves the block, and becomes one array of a generated module.
 * That is right if each declaration of the block either has the same array at the same place, under
 * any name, or ends before it. */
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/directive.h"
#include "ir/walk.h"
#include "mapping/select.h"

typedef struct {
    Name name;
    CommonMember *members; /* of all declarations */
    int64_t alignment;     /* the strictest of any member */
    bool is_padded, is_compared;
    const CommonMember *last_odd; /* of those that differ from one that they overlap */
    const char *objection;
} Block;

struct CommonBlocks {
    Block *blocks;
};

typedef struct {

    Unit *module;
    struct {
        const Symbol *key;
        Symbol *value;
    } * moved;
    bool lost_a_name; /* an expression mentioned something that stays behind */
} Mover;

static void add_declaration(Block *block, const Common *common)
{
    if (common->binding)
        block->objection = "is shared with C";
    CommonMember *members = constant_common_layout(common);
    FOR_INDEX (m, members) {
        const Symbol *symbol = members[m].symbol;
        if (!members[m].is_sized || (symbol->attributes & (ATTR_EQUIVALENCED | ATTR_POINTER)))
            block->objection = pool_format("holds %s, whose extent is not fixed", symbol->name);
        block->is_padded |= m > 0 && members[m].start > members[m - 1].end;
        if (members[m].alignment > block->alignment)
            block->alignment = members[m].alignment;
    }
    APPEND_ALL(block->members, members);
}

static bool are_declared_alike(const CommonMember *left, const CommonMember *right)
{
    const Symbol *a = left->symbol;
    const Symbol *b = right->symbol;
    if (left->start != right->start || left->end != right->end || !types_agree(a->type, b->type) ||
        COUNT(a->dimensions) != COUNT(b->dimensions))
        return false;
    FOR_INDEX (d, a->dimensions)
        if (!constant_integers_agree(a->dimensions[d].lower, b->dimensions[d].lower) ||
            !constant_integers_agree(a->dimensions[d].upper, b->dimensions[d].upper))
            return false;
    return true;
}

static bool overlap(const CommonMember *left, const CommonMember *right)
{
    return left == right || (left->start < right->end && right->start < left->end);
}

static const char *title_of(const Unit *unit)
{
    if (unit->name)
        return unit->name;
    return unit->kind == UNIT_BLOCK_DATA ? "BLOCK DATA" : "the main program";
}

static const char *difference_from(const CommonMember *member, const CommonMember *other)
{
    if (!overlap(member, other) || are_declared_alike(member, other))
        return NULL;
    return pool_format("is laid out differently in %s", title_of(other->symbol->owner));
}

/* Most declarations repeat the first, so each start is looked at once. */
static const CommonMember *last_odd_member(Block *block)
{
    struct {
        int64_t key;
        bool value;
    } *checked = NULL;
    for (int m = 0; !block->is_compared && m < COUNT(block->members); m++) {
        const CommonMember *member = &block->members[m];
        if (hmget(checked, member->start))
            continue;
        hmput(checked, member->start, member->end > member->start);
        FOR_INDEX (o, block->members)
            if (difference_from(member, &block->members[o]) &&
                (!block->last_odd || block->members[o].end > block->last_odd->end))
                block->last_odd = &block->members[o];
    }
    block->is_compared = true;
    return block->last_odd;
}

/* If a member's leaving may change the padding, those after it keep in step only where they too are
 * declared alike. */
static const char *objection_to_member(Block *block, const CommonMember *mapped)
{
    FOR_INDEX (o, block->members) {
        const Symbol *other = block->members[o].symbol;
        if (difference_from(mapped, &block->members[o]))
            return difference_from(mapped, &block->members[o]);
        if (overlap(mapped, &block->members[o]) && other->replicated_because)
            return pool_format("keeps %s whole in %s, since %s", other->name,
                               title_of(other->owner), other->replicated_because);
    }
    bool may_change_padding =
        block->is_padded || (mapped->end - mapped->start) % block->alignment != 0;
    const CommonMember *odd = may_change_padding ? last_odd_member(block) : NULL;
    if (odd && odd->end > mapped->end)
        return pool_format("is laid out differently in %s", title_of(odd->symbol->owner));
    return NULL;
}

/* Code that treats one member as raw storage may run on into the next, so a block moves its mapped
 * members all or none. */
static void check_block(Block *block)
{
    struct {
        int64_t key;
        bool value;
    } *checked = NULL; /* by their starts: the declarations of a member stand or fall together */
    FOR_INDEX (m, block->members) {
        const CommonMember *member = &block->members[m];
        if (!member->symbol->mapping || block->objection ||
            (member->end > member->start && hmget(checked, member->start)))
            continue;
        block->objection = objection_to_member(block, member);
        hmput(checked, member->start, member->end > member->start);
    }
}

static Symbol *moved_symbol(Mover *mover, Symbol *symbol);

static bool relocate_visit(Expr **slot, void *context)
{
    Mover *mover = context;
    Expr *expr = *slot;
    int64_t value = 0;
    int64_t *values = NULL;
    if (constant_integer(expr, &value)) {
        *slot = build_integer(value);
        return false;
    }
    if (expr->rank == 1 && constant_integers(expr, &values)) {
        *slot = build_index_array(NULL);
        FOR_EACH (element, values)
            arrput((*slot)->operands, build_integer(element));
        return false;
    }
    if (expr->kind == EXPR_SYMBOL)
        expr->symbol = moved_symbol(mover, expr->symbol);
    return true;
}

/* A copy that means the same in the module. */
static Expr *relocated(Mover *mover, const Expr *expr)
{
    Expr *copy = copy_expr(expr);
    walk_expr(&copy, relocate_visit, mover);
    return copy;
}

static Mapping *relocated_mapping(Mover *mover, const Mapping *mapping)
{
    if (!mapping)
        return NULL;
    bool was_lost = mover->lost_a_name;
    mover->lost_a_name = false;
    Mapping *copy = copy_mapping(mapping);
    walk_mapping(copy, relocate_visit, mover);
    copy->target = mapping->target ? moved_symbol(mover, mapping->target) : NULL;
    copy = mover->lost_a_name ? NULL : copy;
    mover->lost_a_name |= was_lost;
    return copy;
}

static Symbol *copy_into_module(Mover *mover, const Symbol *symbol)
{
    Symbol *copy = build_declared(mover->module, symbol->kind, symbol->name);
    copy->at = symbol->at;
    copy->type = symbol->type;
    copy->type.length = relocated(mover, symbol->type.length);
    copy->attributes |= symbol->attributes & (ATTR_DYNAMIC | ATTR_OUT_OF_CORE);
    FOR_EACH (bounds, symbol->dimensions)
        arrput(copy->dimensions,
               ((Bounds){relocated(mover, bounds.lower), relocated(mover, bounds.upper)}));
    hmput(mover->moved, symbol, copy);
    return copy;
}

/* Templates and arrangements follow their arrays, and a local array can serve as a template. */
static Symbol *moved_symbol(Mover *mover, Symbol *symbol)
{
    Symbol *copy = hmget(mover->moved, symbol);
    if (copy)
        return copy;
    if (symbol->kind == SYMBOL_VARIABLE && (!symbol->mapping || !symbol->dimensions[0].upper)) {
        mover->lost_a_name = true;
        return symbol;
    }
    copy = copy_into_module(mover, symbol);
    copy->mapping = relocated_mapping(mover, symbol->mapping);
    if (symbol->kind == SYMBOL_VARIABLE) {
        copy->kind = SYMBOL_TEMPLATE;
        (void)hmdel(mover->moved, symbol);
    }
    return copy;
}

/* Returns the members whose directives the module's arrays take. */
static Symbol **move_members(Mover *mover, const Block *block)
{
    Symbol **models = NULL;
    FOR_INDEX (m, block->members) {
        Symbol *model = block->members[m].symbol;
        if (!model->mapping || hmget(mover->moved, model))
            continue;
        Symbol *shared = copy_into_module(mover, model);
        arrput(models, model);
        FOR_INDEX (o, block->members)
            if (overlap(&block->members[m], &block->members[o]))
                hmput(mover->moved, block->members[o].symbol, shared);
    }
    return models;
}

static bool redirect_expr(Expr **slot, void *context)
{
    Mover *mover = context;
    Symbol *copy = (*slot)->kind == EXPR_SYMBOL ? hmget(mover->moved, (*slot)->symbol) : NULL;
    if (copy)
        (*slot)->symbol = copy;
    return true;
}

static void redirect_mapping(Mover *mover, Mapping *mapping)
{
    if (!mapping)
        return;
    if (mapping->target && hmget(mover->moved, mapping->target))
        mapping->target = hmget(mover->moved, mapping->target);
    walk_mapping(mapping, redirect_expr, mover);
}

static bool redirect_stmt(Stmt *stmt, void *mover)
{
    walk_own_exprs(stmt, redirect_expr, mover);
    redirect_mapping(mover, stmt->mapping);
    walk_advice(stmt->advice, redirect_expr, mover);
    return true;
}

static Symbol **without_moved(Mover *mover, Symbol **symbols)
{
    Symbol **kept = NULL;
    FOR_EACH (symbol, symbols)
        if (!symbol->common || !hmget(mover->moved, symbol))
            arrput(kept, symbol);
    return kept;
}

static void redirect_unit(Mover *mover, Unit *unit)
{
    unit->symbols = without_moved(mover, unit->symbols);
    Common **commons = NULL;
    FOR_EACH (common, unit->commons) {
        common->members = without_moved(mover, common->members);
        if (common->members)
            arrput(commons, common);
    }
    unit->commons = commons;
    Symbol **symbols = walk_symbols(unit);
    FOR_EACH (symbol, symbols) {
        walk_declaration(symbol, redirect_expr, mover);
        redirect_mapping(mover, symbol->mapping);
    }
    walk_stmts(unit->body, redirect_stmt, mover);
}

static Block *blocks_of(Unit **units)
{
    Block *blocks = NULL;
    struct {
        Name key;
        int value;
    } *positions = NULL;
    FOR_EACH (unit, units)
        FOR_EACH (common, unit->commons) {
            if (!blocks || hmgeti(positions, common->name) < 0) {
                hmput(positions, common->name, COUNT(blocks));
                arrput(blocks, ((Block){.name = common->name}));
            }
            add_declaration(&blocks[hmget(positions, common->name)], common);
        }
    return blocks;
}

CommonBlocks *select_common_blocks(Unit **units)
{
    return NEW(CommonBlocks, blocks_of(units));
}

/* Null for a member that only an imported module declares. */
static const CommonMember *find_member(const CommonBlocks *blocks, const Symbol *symbol,
                                       Block **block)
{
    FOR_INDEX (b, blocks->blocks) {
        *block = &blocks->blocks[b];
        for (int m = 0; (*block)->name == symbol->common->name && m < COUNT((*block)->members); m++)
            if ((*block)->members[m].symbol == symbol)
                return &(*block)->members[m];
    }
    return NULL;
}

Symbol **select_common_twins(CommonBlocks *blocks, Symbol *member, bool *can_move)
{
    Block *block = NULL;
    const CommonMember *own = find_member(blocks, member, &block);
    *can_move = own && !block->objection && !objection_to_member(block, own);
    if (!own)
        return VECTOR(Symbol *, member);
    Symbol **twins = NULL;
    FOR_INDEX (o, block->members)
        if (own == &block->members[o] || are_declared_alike(own, &block->members[o]))
            arrput(twins, block->members[o].symbol);
    return twins;
}

void select_common_members(Translation *translation, Unit **units)
{
    Mover mover = {.module = NEW(Unit, .kind = UNIT_MODULE, .name = name_of("hpfc_common"))};
    Block *blocks = blocks_of(units);
    Symbol **models = NULL;
    FOR_EACH (block, blocks) {
        check_block(&block);
        if (!block.objection)
            APPEND_ALL(models, move_members(&mover, &block));
        FOR_EACH (member, block.members)
            if (block.objection && !member.symbol->replicated_because)
                member.symbol->replicated_because =
                    pool_format("COMMON /%s/ %s", block.name, block.objection);
    }
    if (!models)
        return;
    FOR_EACH (model, models) {
        Mapping *mapping = relocated_mapping(&mover, model->mapping);
        hmget(mover.moved, model)->mapping = mapping;
        if (!mapping)
            record_decision(
                &translation->record, DECISION_FALLBACK, model->mapping->at,
                "every rank holds all of %s: it is in COMMON, and its mapping is not constant",
                model->name);
    }
    FOR_EACH (unit, units)
        redirect_unit(&mover, unit);
    arrins(translation->program->units, 0, mover.module);
}
