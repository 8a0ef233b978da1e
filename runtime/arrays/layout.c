/* Alignment, and the questions that planning asks of a layout. */
#include "arrays/layout.h"

#include "hpfc/job.h"

#include <string.h>

static Layout unspread_layout(int rank, const Box *bounds)
{
    Layout layout = {.rank = rank, .bounds = *bounds};
    for (int d = 0; d < rank; d++)
        layout.spreads[d] = NOT_SPREAD;
    return layout;
}

Layout hpfc_rt_layout_replicated(int rank, const Box *bounds, Interval ranks)
{
    Layout layout = unspread_layout(rank, bounds);
    layout.axis_count = 1;
    layout.grid[0] = (GridAxis){
        .unit = 1, .extent = hpfc_ranks(), .stride = 1, .used = ranks, .dimension = NO_DIMENSION};
    return layout;
}

Layout hpfc_rt_layout_aligned(int rank, const Box *bounds, const Layout *target,
                              const Alignment *alignment)
{
    Layout layout = unspread_layout(rank, bounds);
    layout.axis_count = target->axis_count;
    for (int a = 0; a < target->axis_count; a++) {
        GridAxis *axis = &layout.grid[a];
        *axis = target->grid[a];
        if (axis->dimension == NO_DIMENSION)
            continue;
        const Spread *spread = &target->spreads[axis->dimension];
        const Link *link = &alignment->links[axis->dimension];
        axis->dimension = link->dimension;
        if (link->dimension == NO_DIMENSION)
            axis->used = hpfc_rt_spread_owners(spread, link->span);
        else
            layout.spreads[link->dimension] = spread_compose(*spread, link->stride, link->offset);
    }
    return layout;
}

Alignment hpfc_rt_alignment_identity(int rank)
{
    Alignment alignment = {.target_rank = rank};
    for (int d = 0; d < rank; d++)
        alignment.links[d] = (Link){.dimension = d, .stride = 1};
    return alignment;
}

Alignment hpfc_rt_alignment_compose(const Alignment *a_with_b, const Alignment *b_with_c)
{
    Alignment a_with_c = *b_with_c;
    for (int d = 0; d < a_with_c.target_rank; d++) {
        Link outer = b_with_c->links[d];
        if (outer.dimension == NO_DIMENSION)
            continue;
        Link link = a_with_b->links[outer.dimension];
        if (link.dimension != NO_DIMENSION) {
            link.offset = outer.stride * link.offset + outer.offset;
            link.stride *= outer.stride;
        } else if (!interval_is_empty(link.span)) {
            link.span = interval_image(link.span, outer.stride, outer.offset);
        }
        a_with_c.links[d] = link;
    }
    return a_with_c;
}

void hpfc_rt_alignment_image(const Alignment *alignment, const Box *box, Box *image)
{
    for (int t = 0; t < alignment->target_rank; t++) {
        const Link *link = &alignment->links[t];
        image->along[t] =
            link->dimension == NO_DIMENSION
                ? link->span
                : interval_image(box->along[link->dimension], link->stride, link->offset);
    }
}

void hpfc_rt_layout_seat(const Layout *layout, int rank, Seat *seat)
{
    seat->inside = true;
    memset(seat->positions, 0, sizeof seat->positions);
    for (int a = 0; a < layout->axis_count; a++) {
        const GridAxis *axis = &layout->grid[a];
        int64_t position = rank / (int)axis->unit % (int)axis->extent - axis->first;
        if (axis->stride != 1) {
            seat->inside = seat->inside && position % axis->stride == 0;
            position /= axis->stride;
        }
        seat->inside = seat->inside && interval_holds(axis->used, position);
        seat->on_grid[a] = position;
        if (axis->dimension != NO_DIMENSION)
            seat->positions[axis->dimension] = position;
    }
}

bool hpfc_rt_layout_narrow(const Layout *layout, const Seat *seat, Box *box)
{
    if (!seat->inside)
        return false;
    for (int d = 0; d < layout->rank; d++) {
        if (layout->spreads[d].positions > 1) {
            Share share = layout_share(layout, seat, d);
            box->along[d] = hpfc_rt_share_hull(&share, box->along[d]);
        }
        if (interval_is_empty(box->along[d]))
            return false;
    }
    return true;
}

bool hpfc_rt_layout_supplies(const Layout *layout, const Seat *source, const Seat *client)
{
    if (!source->inside)
        return false;
    for (int a = 0; a < layout->axis_count; a++)
        if (layout->grid[a].dimension == NO_DIMENSION &&
            source->on_grid[a] != layout_supplier(layout, a, client))
            return false;
    return true;
}

bool hpfc_rt_layout_is_first_copy(const Layout *layout, const Seat *seat)
{
    for (int a = 0; a < layout->axis_count; a++) {
        const GridAxis *axis = &layout->grid[a];
        if (axis->dimension == NO_DIMENSION && seat->on_grid[a] != axis->used.lower)
            return false;
    }
    return seat->inside;
}

int hpfc_rt_layout_owner(const Layout *layout, const int64_t *subscripts)
{
    int64_t owner = 0;
    for (int a = 0; a < layout->axis_count; a++) {
        const GridAxis *axis = &layout->grid[a];
        int64_t d = axis->dimension;
        int64_t position = d == NO_DIMENSION
                               ? axis->used.lower
                               : hpfc_rt_spread_position(&layout->spreads[d], subscripts[d]);
        owner += (axis->first + axis->stride * position) * axis->unit;
    }
    return (int)owner;
}

bool hpfc_rt_layout_is_everywhere(const Layout *layout)
{
    for (int a = 0; a < layout->axis_count; a++) {
        const GridAxis *axis = &layout->grid[a];
        if (axis->dimension != NO_DIMENSION || interval_length(axis->used) != axis->extent)
            return false;
    }
    return true;
}

bool hpfc_rt_layout_has_copies(const Layout *layout)
{
    for (int a = 0; a < layout->axis_count; a++)
        if (layout->grid[a].dimension == NO_DIMENSION && interval_length(layout->grid[a].used) > 1)
            return true;
    return false;
}

bool hpfc_rt_layout_owns(const Layout *layout, const Seat *seat, const Box *box)
{
    Box owned = *box;
    return hpfc_rt_layout_narrow(layout, seat, &owned) &&
           hpfc_rt_box_equals(layout->rank, &owned, box);
}

void hpfc_rt_layout_describe(const Layout *layout, const Alignment *view, Description *description)
{
    int64_t counts[] = {layout->rank, layout->axis_count, view->target_rank};
    hpfc_rt_description_add(description, counts, sizeof counts);
    hpfc_rt_description_add(description, &layout->bounds, (size_t)counts[0] * sizeof(Interval));
    hpfc_rt_description_add(description, layout->spreads, (size_t)counts[0] * sizeof(Spread));
    hpfc_rt_description_add(description, layout->grid, (size_t)counts[1] * sizeof(GridAxis));
    hpfc_rt_description_add(description, view->links, (size_t)counts[2] * sizeof(Link));
}

static bool cycles_agree(Share a, Share b)
{
    if (!a.spread.cyclic || !b.spread.cyclic)
        return a.spread.cyclic == b.spread.cyclic;
    int64_t block = a.spread.block;
    int64_t shift = a.spread.offset - b.spread.offset - (a.position - b.position) * block;
    return block == b.spread.block && a.spread.positions == b.spread.positions &&
           a.spread.stride == b.spread.stride && shift % (block * a.spread.positions) == 0;
}

static bool parts_agree(const Layout *a, const Layout *b, int rank)
{
    Seat seat_a, seat_b;
    Box part_a = a->bounds, part_b = b->bounds;
    hpfc_rt_layout_seat(a, rank, &seat_a);
    hpfc_rt_layout_seat(b, rank, &seat_b);
    bool has_a = hpfc_rt_layout_narrow(a, &seat_a, &part_a);
    bool has_b = hpfc_rt_layout_narrow(b, &seat_b, &part_b);
    if (!has_a || !has_b)
        return has_a == has_b;
    for (int d = 0; d < a->rank; d++)
        if (!cycles_agree(layout_share(a, &seat_a, d), layout_share(b, &seat_b, d)))
            return false;
    return hpfc_rt_box_equals(a->rank, &part_a, &part_b);
}

bool hpfc_rt_layouts_agree(const Layout *a, const Layout *b)
{
    if (a->axis_count == b->axis_count &&
        memcmp(a->grid, b->grid, (size_t)a->axis_count * sizeof(GridAxis)) == 0 &&
        memcmp(a->spreads, b->spreads, (size_t)a->rank * sizeof(Spread)) == 0)
        return true;
    for (int rank = 0; rank < hpfc_ranks(); rank++)
        if (!parts_agree(a, b, rank))
            return false;
    return true;
}
