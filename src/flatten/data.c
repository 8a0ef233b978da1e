/* DATA as assignments. An array or an implied DO is a loop for as long as one repeated value lasts,
 * so the code grows with the text of the statement, and not with the size of its arrays. */
#include "flatten/steps.h"
#include "ir/constant_fold.h"
#include "normalize/array/element.h"

typedef struct {
    Rewriter *rewriter;
    Expr **values;
    int next;
    Expr *value;
    int64_t left; /* copies of `value` */
} Supply;

static bool has_value(Supply *supply)
{
    while (supply->left == 0 && supply->next < COUNT(supply->values)) {
        supply->value = supply->values[supply->next++];
        supply->left = 1;
        if (supply->value->kind == EXPR_BINARY && supply->value->op == OP_MULTIPLY) {
            constant_integer(supply->value->operands[0], &supply->left);
            supply->value = supply->value->operands[1];
        }
    }
    return supply->left > 0;
}

static Symbol *new_index(Rewriter *rewriter)
{
    return build_variable(rewriter->unit, "i", type_integer(INDEX_KIND));
}

/* An array, as implied DOs over its elements. */
static Expr *as_implied_do(Rewriter *rewriter, Expr *array)
{
    Axis *axes = axes_over(rewriter, array, false);
    Expr *item = element_of(rewriter, array, axes, NULL);
    FOR_EACH (axis, axes)
        item = NEW(Expr, .kind = EXPR_IMPLIED_DO,
                   .operands = EXPRS(axis.loop->target, axis.loop->first, axis.loop->last,
                                     axis.loop->step, item));
    return item;
}

static Expr *item_for(const Expr *loop, int operand, Expr *index)
{
    return copy_substituting(loop->operands[operand], loop->operands[IMPLIED_VARIABLE]->symbol,
                             index);
}

static void store(Rewriter *rewriter, Expr *object, Expr *value)
{
    if (object->kind != EXPR_IMPLIED_DO) {
        const Symbol *whole = form_whole(object);
        expr_variable(object)->attributes |= ATTR_IN_DATA;
        (whole && (whole->attributes & ATTR_POINTER) ? say_point : say_assign)(rewriter, object,
                                                                               value);
        return;
    }
    Symbol *index = new_index(rewriter);
    Expr **parts = object->operands;
    rewriter_open(rewriter);
    for (int i = IMPLIED_ITEMS; i < COUNT(parts); i++)
        store(rewriter, item_for(object, i, build_symbol(index)), value);
    Stmt **body = rewriter_close(rewriter);
    rewriter_emit(rewriter, build_do(rewriter->at, index, parts[IMPLIED_FIRST], parts[IMPLIED_LAST],
                                     parts[IMPLIED_STEP], body));
}

static void fill(Supply *supply, Expr *object);

static void fill_loop(Supply *supply, Expr *loop)
{
    int64_t first = 0, last = 0, step = 1, trips = 0, total = 0;
    constant_integer(loop->operands[IMPLIED_FIRST], &first);
    constant_integer(loop->operands[IMPLIED_LAST], &last);
    constant_integer(loop->operands[IMPLIED_STEP], &step);
    constant_trip_count(first, last, step, &trips);
    int64_t each = trips > 0 && constant_items_size(loop, &total) ? total / trips : 0;
    while (trips > 0 && has_value(supply)) {
        int64_t covered = each > 0 ? supply->left / each : 0;
        covered = covered < trips ? covered : trips;
        if (covered > 1) {
            Expr *part = rewriter_node(loop);
            part->operands[IMPLIED_FIRST] = build_integer(first);
            part->operands[IMPLIED_LAST] = build_integer(first + (covered - 1) * step);
            store(supply->rewriter, part, supply->value);
            supply->left -= covered * each;
        } else {
            covered = 1;
            for (int i = IMPLIED_ITEMS; i < COUNT(loop->operands); i++)
                fill(supply, item_for(loop, i, build_integer(first)));
        }
        first += covered * step;
        trips -= covered;
    }
}

static void fill(Supply *supply, Expr *object)
{
    const Symbol *whole = form_whole(object);
    bool is_pointer = whole && (whole->attributes & ATTR_POINTER);
    if (object->kind == EXPR_IMPLIED_DO) {
        fill_loop(supply, object);
    } else if (object->rank > 0 && !is_pointer) {
        Checkpoint checkpoint = rewriter_checkpoint(supply->rewriter);
        Expr *loop = as_implied_do(supply->rewriter, object);
        rewriter_undo(supply->rewriter, checkpoint); /* the loop's own indices are replaced */
        fill_loop(supply, loop);
    } else if (has_value(supply)) {
        store(supply->rewriter, object, supply->value);
        supply->left--;
    }
}

void flatten_data(Rewriter *rewriter, DataSet set)
{
    Supply supply = {rewriter, .values = set.values};
    rewriter->at = set.objects[0]->at;
    FOR_EACH (object, set.objects)
        fill(&supply, object);
}
