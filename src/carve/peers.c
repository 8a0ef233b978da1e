/* Arrays that may be the same slice should ask for the same layout, or their values would move at
 * each call. They are taken to be if they start at the same place and look alike. A wrong guess
 * costs time, never a result. */
#include "carve/parts.h"
#include "emit/fortran.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"

typedef struct {
    Census *census;
    struct {
        Name key;
        Symbol **value;
    } * models; /* for each place and rank, the first array of each look */
    struct {
        Name key;
        bool value;
    } * visits;
} Finder;

static void unite(Symbol *left, Symbol *right)
{
    Symbol **peers = left->carving->peers;
    if (peers == right->carving->peers)
        return;
    APPEND_ALL(peers, right->carving->peers);
    FOR_EACH (peer, peers)
        peer->carving->peers = peers;
}

static void meet(Finder *finder, Symbol *array, const char *place)
{
    if (!array->carving->peers)
        return;
    Name key = name_of(pool_format("%s %d", place, COUNT(array->dimensions)));
    Symbol **models = hmget(finder->models, key);
    unsigned look = constant_short_dimensions(build_symbol(array));
    bool is_new = true;
    FOR_EACH (model, models) {
        unsigned other = constant_short_dimensions(build_symbol(model));
        if (!look || !other || (look & other))
            unite(model, array);
        is_new &= look != other;
    }
    if (is_new)
        arrput(models, array);
    hmput(finder->models, key, models);
}

/* `a(start(level))` is the same array on each level. */
static bool drop_subscripts(Expr **slot, void *unused)
{
    (void)unused;
    if ((*slot)->kind == EXPR_SUBSCRIPT)
        *slot = (*slot)->operands[0];
    return true;
}

static const char *name_of_array(Finder *finder, Symbol *array)
{
    if (array->common)
        return pool_format("/%s/%d", array->common->name,
                           POSITION_OF(array->common->members, array));
    census_of(finder->census, array);
    return pool_format("%d", (int)hmgeti(finder->census->habits, array));
}

/* The columns and planes of an array are all alike. */
static const char *place_of_part(Finder *finder, Symbol *array, const Expr *part)
{
    Expr *start = COUNT(array->dimensions) == 1 ? copy_expr(part->operands[1]) : NULL;
    walk_expr(&start, drop_subscripts, NULL);
    return pool_format("%s(%s)", name_of_array(finder, array),
                       start ? emit_fortran_expr(start) : "");
}

static void visit(Finder *finder, Symbol *array, const char *place)
{
    Name key = name_of(pool_format("%s %d", place, (int)hmgeti(finder->census->habits, array)));
    if (hmgeti(finder->visits, key) >= 0)
        return;
    hmput(finder->visits, key, true);
    meet(finder, array, place);
    Passing *passings = census_of(finder->census, array)->passings;
    FOR_EACH (passing, passings)
        if (passing.dummy->carving)
            visit(finder, passing.dummy,
                  passing.actual->kind == EXPR_SYMBOL
                      ? place
                      : place_of_part(finder, array, passing.actual));
}

void peers_find(Census *census, Symbol **roots)
{
    Finder finder = {.census = census};
    for (int h = 0; h < hmlen(census->habits); h++) {
        Symbol *array = census->habits[h].value->symbol;
        if (array->carving && census_allows_slice(census, array))
            array->carving->peers = VECTOR(Symbol *, array);
    }
    FOR_EACH (root, roots)
        visit(&finder, root, name_of_array(&finder, root));
}
