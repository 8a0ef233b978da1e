/* Evaluates distributions and alignments. */
#include "explain/ownership.h"

#include <assert.h>
#include <stdlib.h>

#include "../runtime/arrays/cuts.h"
#include "ir/constant.h"
#include "mapping/layout.h"

/* Longer cyclic ranges are counted from a sample. Realignments may form cycles. */
enum { MOST_SAMPLES = 1 << 13, MOST_ALIGNMENTS = 16 };

/* As in runtime/slices/bind.c. */
enum { ALIKE_CELLS = 3, ALIKE_FRACTION = 32 };

typedef struct {
    Account *account;
    const Reaching *reaching;
    Position at;
    int depth;
} Context;

/* Dealings */

Dealing dealing_whole(int unit, int64_t extent)
{
    return (Dealing){.unit = unit,
                     .extent = (int)extent,
                     .step = 1,
                     .count = (int)extent,
                     .dimension = -1,
                     .pinned = NO_POSITION,
                     .stride = 1,
                     .block = 1};
}

int dealing_seat(const Dealing *dealing, int rank)
{
    int along = rank / dealing->unit % dealing->extent - dealing->first;
    int position = along / dealing->step;
    bool is_on = along % dealing->step == 0 && position >= 0 && position < dealing->count &&
                 (dealing->pinned == NO_POSITION || dealing->pinned == position);
    return is_on ? position : NO_POSITION;
}

int dealing_rank_term(const Dealing *dealing, int position)
{
    return (dealing->first + dealing->step * position) * dealing->unit;
}

int dealing_position(const Dealing *dealing, int64_t index)
{
    int64_t cell = dealing->stride * index + dealing->offset;
    int64_t block = cell < 0 ? 0 : cell / dealing->block;
    if (dealing->cuts)
        for (block = 0; block + 1 < dealing->count && dealing->cuts[block + 1] <= cell;)
            block++;
    if (dealing->is_cyclic)
        return (int)(block % dealing->count);
    return block < dealing->count ? (int)block : dealing->count - 1;
}

Dealing dealing_composed(Dealing dealing, int64_t stride, int64_t offset)
{
    dealing.offset += dealing.stride * offset;
    dealing.stride *= stride;
    return dealing;
}

/* The first index of `within` that has come as far as a position, in the dealing's direction. */
static int64_t first_index_at(const Dealing *dealing, int position, Range within)
{
    int direction = dealing->stride < 0 ? -1 : 1;
    int64_t low = within.first, high = within.last + 1;
    while (low < high) {
        int64_t middle = low + (high - low) / 2;
        if (direction * dealing_position(dealing, middle) >= direction * position)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

Range dealing_share(const Dealing *dealing, int position, Range within)
{
    if (dealing->is_cyclic)
        return within;
    int next = position + (dealing->stride < 0 ? -1 : 1);
    return (Range){first_index_at(dealing, position, within),
                   first_index_at(dealing, next, within) - 1};
}

void dealing_tally(const Dealing *dealing, Range range, int64_t step, const Dealing *filter,
                   int filtered, double *counts)
{
    int64_t total = (range_length(range) + step - 1) / step;
    if (!dealing->is_cyclic && !filter) {
        for (int64_t index = range.first; index <= range.last;) {
            int position = dealing_position(dealing, index);
            int64_t last = dealing_share(dealing, position, (Range){index, range.last}).last;
            int64_t count = (last - index) / step + 1;
            counts[position] += (double)count;
            index += count * step;
        }
        return;
    }
    int64_t skip = (total / MOST_SAMPLES) | 1;
    for (int64_t taken = 0; taken < total; taken += skip) {
        int64_t index = range.first + taken * step;
        if (!filter || dealing_position(filter, index) == filtered)
            counts[dealing_position(dealing, index)] += (double)skip;
    }
}

/* Distributions */

static int64_t value_of(const Context *context, const Expr *expr, int64_t otherwise)
{
    return sizes_value_or(context->account->sizes, expr, context->at, otherwise);
}

/* Narrows an axis to a subscript of ONTO. */
static void take_section(const Context *context, Dealing *axis, const Expr *subscript, Range bounds)
{
    bool is_triplet = subscript->kind == EXPR_TRIPLET;
    int64_t first =
        value_of(context, is_triplet ? subscript->operands[0] : subscript, bounds.first);
    int64_t last = is_triplet ? value_of(context, subscript->operands[1], bounds.last) : first;
    int64_t step = is_triplet ? value_of(context, subscript->operands[2], 1) : 1;
    if (axis->extent == range_length(bounds) && step && (last - first) / step >= 0) {
        axis->first = (int)(first - bounds.first);
        axis->step = (int)step;
        axis->count = (int)((last - first) / step + 1);
    }
    axis->pinned = is_triplet ? NO_POSITION : 0;
}

/* The axes, of which those that take no dimension are pinned. */
static Dealing *arrange(const Context *context, int64_t *extents, const Expr *onto)
{
    const Expr *whole = onto && onto->kind == EXPR_SUBSCRIPT ? onto->operands[0] : onto;
    Range *shape = NULL;
    int64_t size = 1;
    for (int a = 0; whole && a < COUNT(whole->symbol->dimensions); a++) {
        extents = a ? extents : NULL;
        arrput(shape, sizes_bounds(context->account->sizes, whole->symbol, a, context->at));
        arrput(extents, range_length(shape[a]));
        size = size > context->account->ranks ? size : size * extents[a];
    }
    int64_t factors[MAX_RANK] = {0};
    hpfc_rt_cuts_grid(context->account->ranks, COUNT(extents), extents, factors);
    Dealing *axes = NULL;
    for (int a = 0, unit = 1; a < COUNT(extents); unit *= axes[a++].extent) {
        arrput(axes, dealing_whole(unit, shape && size == context->account->ranks ? extents[a]
                                                                                  : factors[a]));
        if (shape && onto != whole)
            take_section(context, &axes[a], onto->operands[a + 1], shape[a]);
    }
    return axes;
}

static void deal(const Context *context, Dealing *axis, Format format, Range bounds)
{
    int64_t even = (range_length(bounds) + axis->count - 1) / axis->count, *blocks = NULL;
    bool has_size = format.kind == FORMAT_BLOCK || format.kind == FORMAT_CYCLIC;
    int64_t size = has_size ? value_of(context, format.argument, 1) : 1;
    size = size < 1 ? 1 : size;
    axis->offset = -bounds.first;
    axis->is_cyclic = format.kind == FORMAT_CYCLIC && size < even;
    axis->block = format.kind == FORMAT_CYCLIC || size > even ? size : even;
    if (format.kind != FORMAT_GEN_BLOCK || !constant_integers(format.argument, &blocks)) {
        axis->is_schematic = !has_size;
        return;
    }
    for (int64_t position = 0, block = 0, cell = 0; position < axis->count; position++) {
        for (; block * axis->count < position * COUNT(blocks); block++)
            cell += blocks[block];
        arrput(axis->cuts, cell);
    }
}

static bool are_alike(Range left, Range right)
{
    int64_t slack = ALIKE_CELLS + range_length(left) / ALIKE_FRACTION;
    return llabs(left.first - right.first) <= slack && llabs(left.last - right.last) <= slack;
}

/* What the runtime cuts into plain blocks: for a slice, the bounds of the first one like it; and
 * for another array the part that is in use, if that is well short of the whole. */
static Range range_to_cut(Account *account, const Symbol *array, Range bounds)
{
    if (array->carving) {
        FOR_EACH (known, account->slice_bounds)
            if (are_alike(bounds, known))
                return known;
        arrput(account->slice_bounds, bounds);
        return bounds;
    }
    Range used = {bounds.first, sizes_last_used(account->sizes, bounds.last)};
    return account->recuts && range_length(used) > 0 &&
                   5 * range_length(used) < 4 * range_length(bounds)
               ? used
               : bounds;
}

static Dealing *distribute(const Context *context, const Symbol *array, const Range *bounds,
                           const Format *formats, const Expr *onto)
{
    int64_t *extents = NULL;
    int *dimensions = NULL;
    FOR_INDEX (d, formats)
        if (formats[d].kind != FORMAT_WHOLE) {
            arrput(extents, range_length(bounds[d]));
            arrput(dimensions, d);
        }
    if (!extents)
        return VECTOR(Dealing, dealing_whole(1, context->account->ranks));
    Dealing *axes = arrange(context, extents, onto);
    for (int a = 0, taken = 0; a < COUNT(axes) && taken < COUNT(dimensions); a++)
        if (axes[a].pinned == NO_POSITION) {
            int d = axes[a].dimension = dimensions[taken++];
            bool is_plain = formats[d].kind == FORMAT_BLOCK && !formats[d].argument;
            deal(context, &axes[a], formats[d],
                 is_plain ? range_to_cut(context->account, array, bounds[d]) : bounds[d]);
        }
    return axes;
}

/* Alignments */

static Ownership own(Context context, const Symbol *array);

static Dealing *align(const Context *context, const Range *bounds, const Mapping *mapping)
{
    Dealing *axes = own(*context, mapping->target).axes;
    FOR_INDEX (a, axes) {
        if (axes[a].dimension < 0)
            continue;
        AlignSubscript subscript = mapping->subscripts[axes[a].dimension];
        int64_t stride = value_of(context, subscript.stride, 1);
        int64_t offset = value_of(context, subscript.offset, 0);
        if (subscript.kind == ALIGN_FOLLOW && subscript.from_lower_bound)
            offset -= stride * bounds[subscript.dimension].first;
        if (subscript.kind == ALIGN_FIXED)
            axes[a].pinned = dealing_position(&axes[a], offset);
        axes[a] = dealing_composed(axes[a], stride, offset);
        axes[a].dimension = subscript.kind == ALIGN_FOLLOW ? subscript.dimension : -1;
    }
    return axes;
}

/* A dummy lies where its actual argument does, if that is the kind that this version is for. */
static Dealing *inherit(const Context *context, const Range *bounds, const Symbol *dummy)
{
    const Symbol *actual = sizes_actual(context->account->sizes, dummy);
    if (!actual || !(actual->layout || actual->attributes & ATTR_DUMMY))
        return NULL;
    Ownership passed = own(*context, actual);
    assert(passed.bounds);
    FOR_INDEX (d, dummy->dimensions)
        if (dummy->layout && (ownership_axis(&passed, d) != NULL) !=
                                 (dummy->layout->dimensions[d].spread != SPREAD_NONE))
            return NULL;
    FOR_INDEX (a, passed.axes) {
        int d = passed.axes[a].dimension;
        if (d < 0)
            continue;
        if (range_length(passed.bounds[d]) != range_length(bounds[d]) ||
            (dummy->layout &&
             passed.axes[a].is_cyclic != (dummy->layout->dimensions[d].spread == SPREAD_CYCLIC)))
            return NULL;
        passed.axes[a] =
            dealing_composed(passed.axes[a], 1, passed.bounds[d].first - bounds[d].first);
    }
    return passed.axes;
}

const Mapping *ownership_mapping(const Symbol *array, const Reaching *reaching)
{
    FOR_INDEX (i, reaching)
        if (reaching[i].array == array && reaching[i].mappings && array->mapping) {
            const Mapping **mappings = layout_mappings_in(array, reaching[i].mappings);
            if (mappings)
                return mappings[0];
        }
    return array->mapping;
}

static Ownership own(Context context, const Symbol *array)
{
    Ownership ownership = {0};
    Format *formats = NULL;
    FOR_INDEX (d, array->dimensions) {
        arrput(ownership.bounds, sizes_bounds(context.account->sizes, array, d, context.at));
        Spread spread = layout_along(array, d).spread;
        arrput(formats, ((Format){.kind = layout_format_of(spread)}));
    }
    if (!ownership.bounds) /* a scalar that something is aligned with */
        return (Ownership){.axes = VECTOR(Dealing, dealing_whole(1, context.account->ranks))};
    const Mapping *mapping = array->layout ? ownership_mapping(array, context.reaching) : NULL;
    bool is_deep = ++context.depth > MOST_ALIGNMENTS;
    if (mapping && mapping->target && !is_deep)
        ownership.axes = align(&context, ownership.bounds, mapping);
    else if (mapping && mapping->formats && mapping->style != MAPPING_TRANSCRIPTIVE)
        ownership.axes =
            distribute(&context, array, ownership.bounds, mapping->formats, mapping->onto);
    else if ((array->attributes & ATTR_DUMMY) && (array->layout || context.depth > 1) && !is_deep)
        ownership.axes = inherit(&context, ownership.bounds, array);
    if (!ownership.axes)
        ownership.axes = distribute(&context, array, ownership.bounds, formats, NULL);
    return ownership;
}

Ownership ownership_of(Account *account, const Symbol *array, const Reaching *reaching, Position at)
{
    return own((Context){account, reaching, at, 0}, array);
}

const Dealing *ownership_axis(const Ownership *ownership, int dimension)
{
    FOR_INDEX (a, ownership->axes)
        if (ownership->axes[a].dimension == dimension)
            return &ownership->axes[a];
    return NULL;
}

bool ownership_seats(const Ownership *ownership, int rank)
{
    FOR_INDEX (a, ownership->axes)
        if (dealing_seat(&ownership->axes[a], rank) == NO_POSITION)
            return false;
    return true;
}
