/* Deals a nest's iterations to the ranks as the runtime would, and counts each rank's work. */
#include "explain/shares.h"

#include <assert.h>
#include <stdlib.h>

#include "../runtime/arrays/cuts.h"

/* A loop on which inner bounds depend is sampled, and the loops within it more coarsely. */
enum { MOST_SAMPLES = 1 << 14, FEWEST_SAMPLES = 8, MOST_WEIGHTS = 1 << 12 };

bool shares_evaluate(const Number *parameters, const Affine *affine, const int64_t *indices,
                     int64_t *value)
{
    double sum = (double)affine->constant;
    for (int depth = 0; indices && depth < MAX_DEPTH; depth++)
        sum += (double)affine->loops[depth] * (double)indices[depth];
    FOR_EACH (coefficient, affine->parameters) {
        assert(parameters);
        if (coefficient && !parameters[coefficient_index].is_known)
            return false;
        sum += (double)coefficient * (double)parameters[coefficient_index].value;
    }
    bool fits = sum > -0x1p40 && sum < 0x1p40;
    *value = fits ? (int64_t)sum : 0;
    return fits;
}

static int64_t floor_divide(int64_t value, int64_t divisor)
{
    return value / divisor - (value % divisor < 0);
}

Range shares_interval(const Number *parameters, Interval interval, Range within)
{
    int64_t value = 0;
    FOR_EACH (bound, interval.lower)
        if (shares_evaluate(parameters, &bound.value, NULL, &value))
            within = range_meet(within, (Range){-floor_divide(-value, bound.divisor), within.last});
    FOR_EACH (bound, interval.upper)
        if (shares_evaluate(parameters, &bound.value, NULL, &value))
            within = range_meet(within, (Range){within.first, floor_divide(value, bound.divisor)});
    return within;
}

/* The x for which stride * x + offset lies in `image`. */
static Range preimage(Range image, int64_t stride, int64_t offset)
{
    if (stride < 0)
        return preimage((Range){-image.last, -image.first}, -stride, -offset);
    return (Range){-floor_divide(offset - image.first, stride),
                   floor_divide(image.last - offset, stride)};
}

/* Work */

typedef struct {
    const Shares *shares;
    int ranks; /* 1, to count the work of all together */
    int64_t indices[MAX_DEPTH];
} Counter;

/* Where a bound has no value, an array that the loop runs over supplies it. */
static Range iterations_of(const Counter *counter, const Loop *loop)
{
    const Shares *shares = counter->shares;
    Range range = EVERY_INDEX;
    int64_t value = 0;
    FOR_EACH (bound, loop->lower)
        if (shares_evaluate(shares->parameters, &bound, counter->indices, &value))
            range = range_meet(range, (Range){value, range.last});
    FOR_EACH (bound, loop->upper)
        if (shares_evaluate(shares->parameters, &bound, counter->indices, &value))
            range = range_meet(range, (Range){range.first, value});
    if (range.first != EVERY_INDEX.first && range.last != EVERY_INDEX.last)
        return range;
    FOR_EACH (access, shares->partition->nest->accesses)
        FOR_INDEX (d, access->array->dimensions)
            if (nest_subscript_loop(access, d) == loop &&
                shares_evaluate(shares->parameters, &access->subscripts[d].lower, NULL, &value))
                return range_meet(range, preimage(sizes_bounds(shares->account->sizes,
                                                               access->array, d, shares->at),
                                                  nest_subscript_stride(access, d), value));
    return (Range){1, 1};
}

static void count_loop(Counter *counter, const Loop *loop, const double *times, int samples,
                       double *work);

/* Adds the work of the statements within `loop`, which each rank comes to so many `times`. */
static void count_body(Counter *counter, const Loop *loop, const double *times, int samples,
                       double *work)
{
    const Nest *nest = counter->shares->partition->nest;
    int statements = 0;
    FOR_EACH (point, nest->points)
        statements += point->loop == loop &&
                      (point->stmt->kind == STMT_ASSIGN || point->stmt->kind == STMT_CALL);
    for (int rank = 0; rank < counter->ranks; rank++)
        work[rank] += statements * times[rank];
    FOR_EACH (inner, nest->loops)
        if (inner->parent == loop)
            count_loop(counter, inner, times, samples, work);
}

/* Counts some iterations as if all were like the middle one. */
static void count_alike(Counter *counter, const Loop *loop, Range range, const double *times,
                        int samples, double *work)
{
    const Shares *shares = counter->shares;
    const Axis *axis = counter->ranks > 1 ? partition_loop_axis(shares->partition, loop) : NULL;
    int64_t step = loop->step ? llabs(loop->step) : 1;
    int64_t count = (range_length(range) + step - 1) / step;
    const Dealing *dealing = axis ? &shares->dealings[axis - shares->partition->axes] : NULL;
    double *inner = calloc((size_t)counter->ranks + (dealing ? dealing->count : 0), sizeof *inner);
    double *tally = inner + counter->ranks;
    if (dealing)
        dealing_tally(dealing, range, step, NULL, 0, tally);
    for (int rank = 0; rank < counter->ranks; rank++)
        if (times[rank] > 0)
            inner[rank] =
                times[rank] * (dealing ? tally[dealing_seat(dealing, rank)] : (double)count);
    counter->indices[loop->depth] = range.first + count / 2 * step;
    count_body(counter, loop, inner, samples, work);
    free(inner);
}

static void count_loop(Counter *counter, const Loop *loop, const double *times, int samples,
                       double *work)
{
    Range range = iterations_of(counter, loop);
    int64_t step = loop->step ? llabs(loop->step) : 1;
    int64_t count = (range_length(range) + step - 1) / step, pieces = 1;
    if (count == 0)
        return;
    if (loop->step < 0)
        range.first = range.last - (count - 1) * step;
    if (nest_shapes_inner_loops(counter->shares->partition->nest, loop))
        pieces = count < samples ? count : samples;
    int left = samples / pieces > FEWEST_SAMPLES ? (int)(samples / pieces) : FEWEST_SAMPLES;
    for (int64_t piece = 0; piece < pieces; piece++)
        count_alike(counter, loop,
                    (Range){range.first + piece * count / pieces * step,
                            range.first + ((piece + 1) * count / pieces - 1) * step},
                    times, left, work);
}

double *shares_work(const Shares *shares)
{
    Counter counter = {.shares = shares, .ranks = shares->account->ranks};
    double *times = NULL, *work = NULL;
    for (int rank = 0; rank < counter.ranks; rank++) {
        arrput(times, shares_rank_runs(shares, rank));
        arrput(work, 0);
    }
    count_body(&counter, NULL, times, MOST_SAMPLES, work);
    return work;
}

/* Dealing */

/* The first cell of each position, once the runtime has cut the outermost loop for equal work. */
static int64_t *even_cuts(const Shares *shares, const Loop *loop, const Dealing *dealing)
{
    Counter counter = {.shares = shares, .ranks = 1};
    Range range = iterations_of(&counter, loop);
    int64_t count = range_length(range), pieces = count < MOST_WEIGHTS ? count : MOST_WEIGHTS;
    int64_t *before = VECTOR(int64_t, 0), *cuts = NULL;
    double work = 0;
    for (int64_t piece = 0; piece < pieces; piece++) {
        Range part = {range.first + piece * count / pieces,
                      range.first + (piece + 1) * count / pieces - 1};
        count_alike(&counter, loop, part, &(double){1}, FEWEST_SAMPLES, &work);
        arrput(before, work < 0x1p62 ? (int64_t)work : INT64_C(1) << 62);
    }
    if (pieces == 0)
        return NULL;
    arrsetlen(cuts, dealing->count);
    hpfc_rt_cuts_even(before, pieces, dealing->count, cuts);
    FOR_INDEX (position, cuts)
        cuts[position] =
            dealing->stride * (range.first + cuts[position] * count / pieces) + dealing->offset;
    return cuts;
}

static void even_out(Shares *shares)
{
    const Nest *nest = shares->partition->nest;
    const Loop *loop = nest->loops ? nest->loops[0] : NULL;
    const Axis *axis = loop ? partition_loop_axis(shares->partition, loop) : NULL;
    if (!axis || !loop->stmt->advice || !loop->stmt->advice->wants_equal_work)
        return;
    assert(shares->dealings);
    Dealing *dealing = &shares->dealings[axis - shares->partition->axes];
    const Dealing *home = ownership_axis(&shares->home, axis->dimension);
    if (!home || home->is_cyclic || dealing->stride <= 0)
        return;
    shares->uneven = *home;
    shares->uneven.cuts = dealing->cuts = even_cuts(shares, loop, dealing);
}

Ownership shares_ownership(const Shares *shares, const Symbol *array)
{
    Ownership ownership =
        ownership_of(shares->account, array, shares->partition->nest->root->reaching, shares->at);
    FOR_INDEX (a, ownership.axes) {
        Dealing *axis = &ownership.axes[a];
        if (shares->uneven.cuts && !axis->is_cyclic && axis->count == shares->uneven.count &&
            axis->block == shares->uneven.block)
            axis->cuts = shares->uneven.cuts;
    }
    return ownership;
}

static Range range_of_axis(const Shares *shares, const Axis *axis, int64_t offset)
{
    Range within = EVERY_INDEX;
    if (axis->kind != AXIS_CHUNK && axis->stride)
        within = preimage(shares->home.bounds[axis->dimension], axis->stride, offset);
    Range hull = {EVERY_INDEX.last, EVERY_INDEX.first};
    FOR_EACH (interval, axis->ranges)
        hull = range_hull(hull, shares_interval(shares->parameters, interval, within));
    return axis->ranges ? hull : (Range){0, 0};
}

static void add_axis(Shares *shares, const Axis *axis)
{
    int64_t offset = 0;
    shares_evaluate(shares->parameters, &axis->offset, NULL, &offset);
    Range range = range_of_axis(shares, axis, offset);
    const Dealing *home =
        axis->kind == AXIS_CHUNK ? NULL : ownership_axis(&shares->home, axis->dimension);
    Dealing dealing = home ? dealing_composed(*home, axis->stride, offset) : dealing_whole(1, 1);
    if (axis->kind == AXIS_FIXED)
        dealing.pinned = dealing_position(&dealing, 0);
    if (axis->kind == AXIS_BLOCK && dealing.is_cyclic) {
        dealing.is_cyclic = false;
        dealing.stride = 1;
        dealing.offset = -range.first;
        dealing.block = range_length(range) / dealing.count + 1;
    }
    arrput(shares->dealings, dealing);
    arrput(shares->ranges, range);
}

Shares shares_of(Account *account, const Partition *partition)
{
    Shares shares = {.account = account, .partition = partition, .at = partition->nest->root->at};
    FOR_EACH (parameter, partition->nest->scope.parameters) {
        Number number = {0};
        number.is_known = sizes_value(account->sizes, parameter, shares.at, &number.value);
        arrput(shares.parameters, number);
    }
    if (!partition->home)
        return shares;
    shares.home = shares_ownership(&shares, partition->home->array);
    FOR_INDEX (a, partition->axes)
        add_axis(&shares, &partition->axes[a]);
    even_out(&shares);
    return shares;
}

bool shares_rank_runs(const Shares *shares, int rank)
{
    FOR_INDEX (a, shares->dealings)
        if (dealing_seat(&shares->dealings[a], rank) == NO_POSITION)
            return false;
    return ownership_seats(&shares->home, rank);
}
