/* Groups arrays by the memory that they lie in. A pool takes in all the arrays of a COMMON block,
 * as code that is given one member may run on into the next. Scalars are never announced, so none
 * may share bytes with an array. */
#include "analysis/foreign.h"
#include "carve/parts.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"

typedef struct {
    CommonMember *members; /* of all declarations */
    Symbol **aliases;      /* equivalenced with them */
    bool is_closed;        /* to being a pool */
} Block;

typedef struct {
    Census *census;
    ForeignNames *foreign;
    struct {
        Name key;
        Block *value;
    } * blocks;
    Object *objects;
} Finder;

static Block *block_named(Finder *finder, Name name)
{
    if (hmgeti(finder->blocks, name) < 0)
        hmput(finder->blocks, name, NEW(Block, 0));
    return hmget(finder->blocks, name);
}

static void add_declaration(Finder *finder, const Common *common)
{
    Block *block = block_named(finder, common->name);
    block->is_closed |= common->binding || foreign_names_block(finder->foreign, common);
    CommonMember *members = constant_common_layout(common);
    FOR_EACH (member, members)
        block->is_closed |= !member.is_sized;
    APPEND_ALL(block->members, members);
}

static void add_object(Finder *finder, Object object)
{
    FOR_EACH (array, object.arrays)
        if (!census_allows(finder->census, array))
            return;
    if (object.arrays)
        arrput(finder->objects, object);
}

static bool have_same_shape(const CommonMember *left, const CommonMember *right)
{
    Symbol *a = left->symbol;
    Symbol *b = right->symbol;
    bool is_same = left->start == right->start && left->end == right->end &&
                   a->type.base == b->type.base && COUNT(a->dimensions) == COUNT(b->dimensions);
    for (int d = 0; is_same && d < COUNT(a->dimensions); d++)
        is_same = constant_integers_agree(a->dimensions[d].lower, b->dimensions[d].lower) &&
                  constant_integers_agree(a->dimensions[d].upper, b->dimensions[d].upper);
    return is_same;
}

/* Old codes declare a block's array as `a(1)` in all routines but one. */
static int64_t end_of_arrays(const CommonMember *distinct, int64_t end)
{
    for (int64_t before = 0; before < end;) {
        before = end;
        FOR_INDEX (m, distinct)
            if (distinct[m].symbol->dimensions && distinct[m].start <= end && distinct[m].end > end)
                end = distinct[m].end;
    }
    return end;
}

/* Most declarations repeat the first, so each member is compared with the distinct ones only. */
static void add_block(Finder *finder, const Block *block)
{
    Object object = {.is_shared = true};
    APPEND_ALL(object.arrays, block->aliases);
    CommonMember *distinct = NULL;
    FOR_EACH (member, block->members) {
        bool is_array = member.symbol->dimensions;
        bool is_new = true;
        FOR_EACH (other, distinct) {
            if (member.start >= other.end || other.start >= member.end)
                continue;
            if (is_array != (other.symbol->dimensions != NULL))
                return;
            is_new &= !have_same_shape(&member, &other);
            object.is_redeclared |= is_array && !have_same_shape(&member, &other);
        }
        if (is_new)
            arrput(distinct, member);
        if (is_array)
            arrput(object.arrays, member.symbol);
        else if (block->aliases)
            return;
    }
    FOR_EACH (member, block->members)
        if (member.symbol->dimensions)
            census_of(finder->census, member.symbol)->bytes =
                end_of_arrays(distinct, member.end) - member.start;
    add_object(finder, object);
}

/* The sets of EQUIVALENCE statements that name each variable. */
typedef struct {
    Symbol *key;
    Expr ***value;
} SetsOf;

static SetsOf *sets_by_variable(const Unit *unit)
{
    SetsOf *sets = NULL;
    FOR_EACH (set, unit->equivalences)
        FOR_EACH (item, set) {
            Expr ***naming = hmget(sets, expr_variable(item));
            arrput(naming, set);
            hmput(sets, expr_variable(item), naming);
        }
    return sets;
}

/* The variables that share storage with `variable`, and itself. They are taken out of `unmet`. */
static Symbol **take_equivalents(SetsOf **unmet, Symbol *variable)
{
    Symbol **found = NULL, **waiting = VECTOR(Symbol *, variable);
    FOR_EACH (known, waiting) {
        Expr ***sets = hmget(*unmet, known);
        if (hmdel(*unmet, known))
            arrput(found, known);
        FOR_EACH (set, sets)
            FOR_EACH (item, set)
                arrput(waiting, expr_variable(item));
    }
    return found;
}

/* Only a pool that lasts as long as the program can be entered by several names. */
static void add_equivalents(Finder *finder, const Unit *unit, Symbol **variables)
{
    Block *block = NULL;
    FOR_EACH (variable, variables)
        block = variable->common ? block_named(finder, variable->common->name) : block;
    FOR_EACH (variable, variables)
        if (block && !variable->common)
            arrput(block->aliases, variable);
    if (!block && unit->kind == UNIT_PROGRAM)
        add_object(finder, (Object){.arrays = variables, .is_shared = true});
}

static void add_variables(Finder *finder, const Unit *unit)
{
    SetsOf *unmet = sets_by_variable(unit);
    FOR_EACH (symbol, unit->symbols) {
        if (hmget(unmet, symbol)) {
            add_equivalents(finder, unit, take_equivalents(&unmet, symbol));
        } else if (symbol->dimensions && !symbol->common &&
                   !(symbol->attributes & (ATTR_DUMMY | ATTR_EQUIVALENCED)) &&
                   !(unit->kind == UNIT_MODULE &&
                     foreign_names_symbol(finder->foreign, symbol, unit))) {
            add_object(finder, (Object){.arrays = VECTOR(Symbol *, symbol)});
        }
    }
}

Object *objects_of(Census *census)
{
    Finder finder = {census, .foreign = foreign_names_of(census->translation->options.crossings)};
    FOR_EACH (unit, census->units) {
        FOR_EACH (common, unit->commons)
            add_declaration(&finder, common);
        add_variables(&finder, unit);
    }
    for (int b = 0; b < hmlen(finder.blocks); b++)
        if (!finder.blocks[b].value->is_closed)
            add_block(&finder, finder.blocks[b].value);
    return finder.objects;
}
