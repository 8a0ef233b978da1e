/* Counts the bytes of an exchange from the boxes that the runtime plans it from:
 *
 *     fetch(q -> p) = reads(box of p) ∩ owned(q),  where q is the copy nearest to p
 *     store(p -> q) = writes(box of p) ∩ owned(q)
 *
 * A box meets a rank's part dimension by dimension, so each count is a product. */
#include <assert.h>
#include <string.h>

#include "explain/shares.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"

typedef struct {
    Range along[MAX_RANK];
} Box;

/* A dimension of a box holds the x for which `dealing` has this `position`, and those touch the
 * subscripts stride * x + offset. Without a dealing, it holds the subscripts themselves. */
typedef struct {
    const Dealing *dealing;
    int position;
    int64_t stride, offset;
} Filter;

typedef struct {
    int ranks;
    const Ownership *ownership;
    Filter filters[MAX_RANK];
    double **tallies; /* for each axis of the ownership */
    double *elements; /* of the boxes so far, that each rank owns */
} Census;

double traffic_element_bytes(const Symbol *variable)
{
    int64_t bytes = 0;
    if (constant_type_bytes(variable->type, &bytes) || variable->type.base != TYPE_DERIVED)
        return (double)(bytes ? bytes : 1);
    double sum = 0;
    FOR_EACH (component, variable->type.derived->members) {
        int64_t size = 1;
        if (component->attributes & (ATTR_POINTER | ATTR_ALLOCATABLE))
            continue;
        constant_size(build_symbol(component), &size);
        sum += (double)size * traffic_element_bytes(component);
    }
    return sum;
}

static double *zeros(int count)
{
    return pool_allocate((size_t)count * sizeof(double));
}

static Census census_of(int ranks, const Ownership *ownership)
{
    Census census = {.ranks = ranks, .ownership = ownership, .elements = zeros(ranks)};
    FOR_EACH (axis, ownership->axes)
        arrput(census.tallies, zeros(axis.count));
    return census;
}

static void tally_dimension(const Dealing *axis, Range range, Filter filter, double *tally)
{
    Dealing owner = filter.dealing ? dealing_composed(*axis, filter.stride, filter.offset) : *axis;
    memset(tally, 0, (size_t)axis->count * sizeof *tally);
    dealing_tally(&owner, range, 1, filter.dealing, filter.position, tally);
}

static void census_add(Census *census, const Box *box)
{
    const Ownership *ownership = census->ownership;
    assert(census->tallies); /* there is always an axis */
    double common = 1;
    FOR_INDEX (d, ownership->bounds) {
        const Dealing *axis = ownership_axis(ownership, d), whole = dealing_whole(1, 1);
        double length = 1;
        tally_dimension(axis ? axis : &whole, box->along[d], census->filters[d],
                        axis ? census->tallies[axis - ownership->axes] : &length);
        common *= length;
    }
    for (int rank = 0; rank < census->ranks; rank++) {
        double elements = ownership_seats(ownership, rank) ? common : 0;
        for (int a = 0; a < COUNT(ownership->axes) && elements > 0; a++)
            if (ownership->axes[a].dimension >= 0)
                elements *= census->tallies[a][dealing_seat(&ownership->axes[a], rank)];
        census->elements[rank] += elements;
    }
}

static bool is_nearest_copy(const Ownership *ownership, int source, int client)
{
    FOR_EACH (axis, ownership->axes) {
        int wanted = dealing_seat(&axis, client);
        if (axis.dimension < 0 && axis.pinned == NO_POSITION &&
            dealing_seat(&axis, source) != (wanted == NO_POSITION ? 0 : wanted))
            return false;
    }
    return true;
}

/* Turns the count for one rank's boxes into transfers, and clears it. */
static void census_take(Census *census, int rank, bool stores, double bytes, Transfer **transfers)
{
    for (int other = 0; other < census->ranks; other++) {
        double total = census->elements[other] * bytes;
        if (other != rank && total > 0 &&
            (stores || is_nearest_copy(census->ownership, other, rank)))
            arrput(*transfers, ((Transfer){stores ? rank : other, stores ? other : rank, total}));
        census->elements[other] = 0;
    }
}

/* Adds to disjoint boxes, from number `next` on, what they lack of `box`. */
static void unite(int rank, Box **boxes, int next, int count, Box box)
{
    for (int d = 0; d < rank; d++)
        if (range_length(box.along[d]) == 0)
            return;
    if (next == count) {
        arrput(*boxes, box);
        return;
    }
    Box known = (*boxes)[next];
    for (int d = 0; d < rank; d++)
        if (range_length(range_meet(box.along[d], known.along[d])) == 0) {
            unite(rank, boxes, next + 1, count, box);
            return;
        }
    for (int d = 0; d < rank; d++) {
        Box below = box, above = box;
        below.along[d].last = known.along[d].first - 1;
        above.along[d].first = known.along[d].last + 1;
        unite(rank, boxes, next + 1, count, below);
        unite(rank, boxes, next + 1, count, above);
        box.along[d] = range_meet(box.along[d], known.along[d]);
    }
}

/* The nest's parameters, followed by the sides of a rank's box. */
static Number *parameters_of(const Shares *shares, int rank)
{
    Number *parameters = NULL;
    APPEND_ALL(parameters, shares->parameters);
    FOR_EACH (dealing, shares->dealings) {
        Range side =
            dealing_share(&dealing, dealing_seat(&dealing, rank), shares->ranges[dealing_index]);
        APPEND_ALL(parameters, VECTOR(Number, {side.first, true}, {side.last, true}));
    }
    return parameters;
}

static Range monotone_image(const Shares *shares, const Subscript *subscript, Range indices)
{
    const Symbol *index = subscript->loop->stmt->target->symbol;
    Range image = {EVERY_INDEX.last, EVERY_INDEX.first};
    for (int corner = 0; corner < 4; corner++) {
        int64_t x = corner % 2 ? indices.last : indices.first;
        Expr *end = copy_substituting(subscript->ends[corner / 2], index, build_integer(x));
        int64_t value = sizes_value_or(shares->account->sizes, end, shares->at, x);
        image = range_hull(image, (Range){value, value});
    }
    return image;
}

static bool is_touched(const Shares *shares, const Region *region, const Number *parameters)
{
    int64_t value = 0;
    FOR_EACH (condition, region->footprint.conditions)
        if (shares_evaluate(parameters, &condition, NULL, &value) && value < 0)
            return false;
    FOR_EACH (axis, shares->partition->axes) {
        const Number *side = &parameters[COUNT(shares->parameters) + 2 * axis_index];
        if (partition_axis_loop(&axis, region->loop) && side[0].value > side[1].value)
            return false;
    }
    return !region->footprint.is_empty;
}

static Box *boxes_of(const Shares *shares, const Window *window, const Ownership *ownership,
                     int rank, bool writes)
{
    Number *parameters = parameters_of(shares, rank);
    Box *boxes = NULL;
    FOR_EACH (region, window->regions) {
        if (!(writes ? region.writes : region.reads) || !is_touched(shares, &region, parameters))
            continue;
        Box box = {0};
        FOR_INDEX (d, ownership->bounds) {
            Interval interval = region.footprint.intervals[d];
            Range range = shares_interval(parameters, interval, EVERY_INDEX);
            if (region.subscripts[d].kind == SUBSCRIPT_MONOTONE && range_length(range) > 0)
                range = monotone_image(shares, &region.subscripts[d], range);
            const Axis *axis = window->follows[d];
            box.along[d] = range_meet(range, axis ? shares->ranges[axis - shares->partition->axes]
                                                  : ownership->bounds[d]);
        }
        unite(COUNT(ownership->bounds), &boxes, 0, COUNT(boxes), box);
    }
    return boxes;
}

static void set_filters(Census *census, const Shares *shares, const Window *window, int rank)
{
    const Access *access = window->accesses[0];
    FOR_INDEX (d, window->array->dimensions) {
        if (!window->follows[d])
            continue;
        Filter *filter = &census->filters[d];
        filter->dealing = &shares->dealings[window->follows[d] - shares->partition->axes];
        filter->position = dealing_seat(filter->dealing, rank);
        filter->stride = nest_subscript_stride(access, d);
        shares_evaluate(shares->parameters, &access->subscripts[d].lower, NULL, &filter->offset);
    }
}

Transfer *traffic_of_window(const Shares *shares, const Window *window, bool stores)
{
    Ownership ownership = shares_ownership(shares, window->array);
    Census census = census_of(shares->account->ranks, &ownership);
    Transfer *transfers = NULL;
    for (int rank = 0; rank < census.ranks; rank++) {
        if (!shares_rank_runs(shares, rank))
            continue;
        set_filters(&census, shares, window, rank);
        Box *boxes = boxes_of(shares, window, &ownership, rank, stores);
        FOR_INDEX (b, boxes)
            census_add(&census, &boxes[b]);
        census_take(&census, rank, stores, traffic_element_bytes(window->array), &transfers);
    }
    return transfers;
}

Transfer *traffic_of_move(int ranks, const Symbol *array, const Ownership *from,
                          const Ownership *to)
{
    Census census = census_of(ranks, from);
    Transfer *transfers = NULL;
    for (int rank = 0; rank < ranks; rank++) {
        if (!ownership_seats(to, rank))
            continue;
        Box box = {0};
        FOR_INDEX (d, to->bounds) {
            const Dealing *axis = ownership_axis(to, d);
            int position = axis ? dealing_seat(axis, rank) : 0;
            box.along[d] = axis ? dealing_share(axis, position, to->bounds[d]) : to->bounds[d];
            census.filters[d] = (Filter){axis && axis->is_cyclic ? axis : NULL, position, 1, 0};
        }
        census_add(&census, &box);
        census_take(&census, rank, false, traffic_element_bytes(array), &transfers);
    }
    return transfers;
}

double traffic_of_reduction(const Shares *shares, const Window *window)
{
    Ownership ownership = shares_ownership(shares, window->array);
    double most = 0;
    for (int rank = 0; rank < shares->account->ranks; rank++) {
        Box *boxes = shares_rank_runs(shares, rank)
                         ? boxes_of(shares, window, &ownership, rank, true)
                         : NULL;
        double elements = 0;
        FOR_EACH (box, boxes) {
            double volume = 1;
            FOR_INDEX (d, ownership.bounds)
                volume *= (double)range_length(box.along[d]);
            elements += volume;
        }
        most = elements > most ? elements : most;
    }
    return most * traffic_element_bytes(window->array);
}
