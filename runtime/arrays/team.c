/* Sets of ranks, which are never listed. */
#include "arrays/team.h"

#include <assert.h>
#include <stdlib.h>

static Interval owning_positions(const Spread *spread, Interval span)
{
    if (!spread->cyclic || interval_is_empty(span))
        return hpfc_rt_spread_owners(spread, span);
    Interval cells = interval_image(span, spread->stride, spread->offset);
    int64_t first = floor_divide(cells.lower, spread->block);
    int64_t count = lesser(floor_divide(cells.upper, spread->block) - first + 1, spread->positions);
    first = modulo(first, spread->positions);
    return (Interval){first, first + count - 1};
}

void hpfc_rt_team_of_owners(const Layout *layout, const Box *box, Team *team)
{
    for (int a = 0; a < layout->axis_count; a++) {
        int64_t d = layout->grid[a].dimension;
        team->along[a] = d == NO_DIMENSION ? layout->grid[a].used
                                           : owning_positions(&layout->spreads[d], box->along[d]);
    }
}

int hpfc_rt_sole_owner(const Layout *layout, const Box *box)
{
    Team owners;
    hpfc_rt_team_of_owners(layout, box, &owners);
    return team_size(layout, &owners) == 1 ? hpfc_rt_team_member(layout, &owners, 0) : NO_MEMBER;
}

void hpfc_rt_team_keep_suppliers(const Layout *layout, Team *team, const Seat *client)
{
    for (int a = 0; a < layout->axis_count; a++)
        if (layout->grid[a].dimension == NO_DIMENSION)
            team->along[a].lower = team->along[a].upper = layout_supplier(layout, a, client);
}

bool hpfc_rt_team_has_gaps(const Layout *layout, const Team *team)
{
    for (int a = 0; a < layout->axis_count; a++) {
        if (layout->grid[a].dimension == NO_DIMENSION)
            continue;
        const Spread *spread = &layout->spreads[layout->grid[a].dimension];
        int64_t step = llabs(spread->stride);
        if (!spread->cuts && !spread->cyclic && spread->block < step)
            return true;
        for (int64_t p = team->along[a].lower + 1; spread->cuts && p < team->along[a].upper; p++)
            if (spread->cuts[p + 1] - spread->cuts[p] < step)
                return true;
    }
    return false;
}

/* After how many positions an axis goes round; FAR if it does not. */
static int64_t round_of(const Layout *layout, int axis)
{
    int64_t d = layout->grid[axis].dimension;
    return d != NO_DIMENSION && layout->spreads[d].cyclic ? layout->spreads[d].positions : FAR;
}

int hpfc_rt_team_member(const Layout *layout, const Team *team, int64_t number)
{
    int64_t rank = 0;
    for (int a = 0; a < layout->axis_count; a++) {
        const GridAxis *axis = &layout->grid[a];
        int64_t length = interval_length(team->along[a]);
        assert(length > 0);
        int64_t position = (team->along[a].lower + number % length) % round_of(layout, a);
        rank += (axis->first + axis->stride * position) * axis->unit;
        number /= length;
    }
    return (int)rank;
}

static int64_t steps_to(const Layout *layout, const Team *team, int axis, int64_t position)
{
    return modulo(position - team->along[axis].lower, round_of(layout, axis));
}

bool hpfc_rt_team_spans(const Layout *layout, const Team *team, int axis, int64_t position)
{
    return steps_to(layout, team, axis, position) < interval_length(team->along[axis]);
}

int64_t hpfc_rt_team_number(const Layout *layout, const Team *team, int rank)
{
    Seat seat;
    hpfc_rt_layout_seat(layout, rank, &seat);
    int64_t number = 0;
    for (int a = layout->axis_count - 1; a >= 0; a--) {
        if (!seat.inside || !hpfc_rt_team_spans(layout, team, a, seat.on_grid[a]))
            return NO_MEMBER;
        number =
            number * interval_length(team->along[a]) + steps_to(layout, team, a, seat.on_grid[a]);
    }
    return number;
}

void hpfc_rt_team_halve(const Layout *layout, const Team *team, Team halves[2])
{
    int longest = 0;
    for (int a = 1; a < layout->axis_count; a++)
        if (interval_length(team->along[a]) > interval_length(team->along[longest]))
            longest = a;
    Interval along = team->along[longest];
    halves[0] = halves[1] = *team;
    halves[0].along[longest].upper = along.lower + interval_length(along) / 2 - 1;
    halves[1].along[longest].lower = halves[0].along[longest].upper + 1;
}
