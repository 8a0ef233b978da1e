/* With many ranks, the blocks of one dimension get thin and their edges long. A second dimension is
 * then distributed too, in all arrays or in none, if the loops along it can all be shared. */
#include "auto/model.h"

enum { FEWEST_RANKS = 8, THINNEST_BLOCK = 32 };

static int spread_dimension(const Root *root)
{
    int dimension = root->rank - 1;
    while (dimension >= 0 && root->spreads[dimension] == SPREAD_NONE)
        dimension--;
    return dimension;
}

/* The nearest long dimension before the distributed one, or -1. */
static int second_dimension(const Root *root)
{
    int dimension = spread_dimension(root) - 1;
    while (dimension >= 0 && root->extents[dimension] < THINNEST_BLOCK)
        dimension--;
    return dimension < 0 ? -1 : dimension;
}

/* Or a procedure that the array is passed to as a whole. */
static bool inner_loop_follows(const Phase *loop, const Root *root, int dimension)
{
    FOR_EACH (part, loop->parts) {
        if (!part.phase->loop && !phases_is_shared(loop))
            return true;
        FOR_EACH (touch, part.phase->touches)
            if (touch.root == root && touch.roles[dimension] != ROLE_FIXED)
                return true;
    }
    return false;
}

static bool allows_second_dimension(const Phase *loop)
{
    FOR_EACH (touch, loop->touches) {
        int second = second_dimension(touch.root);
        if (second < 0 || touch.roles[second] == ROLE_FIXED)
            continue;
        if (touch.roles[second] == ROLE_SWEEPS
                ? !inner_loop_follows(loop, touch.root, second)
                : !loop->sharing || touch.roles[spread_dimension(touch.root)] != ROLE_FIXED)
            return false;
        if ((loop->outcome.way == WAY_BY_RANGE && !phases_is_shared(loop->parent)) ||
            loop->is_uneven)
            return false;
    }
    return true;
}

void widen_layouts(Model *model)
{
    int ranks = model->translation->options.ranks;
    bool is_thin = false;
    FOR_EACH (root, model->roots) {
        if (second_dimension(root) < 0)
            continue;
        if (!root->is_free || root->spreads[spread_dimension(root)] != SPREAD_BLOCK)
            return;
        is_thin |= root->extents[spread_dimension(root)] < THINNEST_BLOCK * ranks;
    }
    FOR_EACH (phase, model->phases)
        if (phase->work > model->costs.latency && !allows_second_dimension(phase))
            return;
    FOR_EACH (root, model->roots)
        if (is_thin && ranks >= FEWEST_RANKS && second_dimension(root) >= 0)
            root->spreads[second_dimension(root)] = SPREAD_BLOCK;
}
