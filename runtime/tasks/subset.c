/* Subsets are kept for good, so that a program meets the same one again each time round a loop. */
#include "tasks/subset.h"

#include "hpfc/job.h"

#include <stdlib.h>
#include <string.h>

static VECTOR(Subset *) subsets;
static const Subset *current;

static int64_t coordinate_of(const GridAxis *axis, int64_t position)
{
    return axis->first + axis->stride * position;
}

static Section section_of(const Layout *layout, const Team *team)
{
    Section section = {.axis_count = layout->axis_count};
    for (int a = 0; a < layout->axis_count; a++) {
        const GridAxis *axis = &layout->grid[a];
        Interval positions = team->along[a];
        if (positions.upper > axis->used.upper) /* it goes round */
            positions = axis->used;
        int64_t count = interval_length(positions);
        int64_t first = coordinate_of(axis, axis->stride > 0 ? positions.lower : positions.upper);
        section.axes[a] = (SubsetAxis){axis->unit, axis->extent, first,
                                       count > 1 ? llabs(axis->stride) : 1, count};
    }
    return section;
}

/* The place of a coordinate among the section's, or NO_MEMBER. */
static int64_t place_of(const SubsetAxis *axis, int64_t coordinate)
{
    int64_t distance = coordinate - axis->first, place = distance / axis->stride;
    return distance >= 0 && distance % axis->stride == 0 && place < axis->count ? place : NO_MEMBER;
}

static bool section_has(const Section *section, int rank)
{
    for (const SubsetAxis *axis = section->axes; axis < section->axes + section->axis_count; axis++)
        if (place_of(axis, rank / axis->unit % axis->extent) == NO_MEMBER)
            return false;
    return true;
}

static const Subset *add_subset(const Section *section)
{
    Subset *subset = hpfc_rt_resize(NULL, sizeof *subset);
    *subset = (Subset){.within = current, .section = *section, .own = NO_MEMBER};
    for (int rank = 0; rank < hpfc_ranks(); rank++) {
        if (!section_has(section, rank))
            continue;
        if (subset->job_ranks.count == 0)
            subset->leader = rank;
        if (rank == hpfc_rank())
            subset->own = (int)subset->job_ranks.count;
        *VECTOR_ADD(subset->job_ranks) = hpfc_rt_job_rank(rank);
    }
    *VECTOR_ADD(subsets) = subset;
    subset->number = (int)subsets.count;
    return subset;
}

const Subset *hpfc_rt_subset_of(const Layout *layout, const Team *team)
{
    Section section = section_of(layout, team);
    int64_t size = 1;
    for (int a = 0; a < section.axis_count; a++)
        size *= section.axes[a].count;
    if (size == 0 || size == hpfc_ranks())
        return NULL;
    for (int64_t s = 0; s < subsets.count; s++)
        if (subsets.at[s]->within == current &&
            memcmp(&subsets.at[s]->section, &section, sizeof section) == 0)
            return subsets.at[s];
    return add_subset(&section);
}

const Subset *hpfc_rt_subset_numbered(int number)
{
    return subsets.at[number - 1];
}

HOT const Subset *hpfc_rt_subset_current(void)
{
    return current;
}

void hpfc_rt_subset_work(const Subset *subset)
{
    current = subset;
    if (subset)
        hpfc_rt_work_among(subset->job_ranks.at, (int)subset->job_ranks.count, subset->own);
    else
        hpfc_rt_work_among_all();
}

/* A section may lie in just a few blocks of its parent. This drops the others. */
static void keep_owners(GridAxis *axis, Spread *spread, Interval bounds)
{
    Interval owners = hpfc_rt_spread_owners(spread, bounds);
    axis->first = coordinate_of(axis, owners.lower);
    axis->used = (Interval){0, owners.upper - owners.lower};
    spread->positions = interval_length(owners);
    if (spread->positions == 1) {
        *spread = NOT_SPREAD;
        axis->dimension = NO_DIMENSION;
    } else if (spread->cuts) {
        spread->cuts += owners.lower;
    } else {
        spread->offset -= owners.lower * spread->block;
    }
}

static bool confine_axis(const SubsetAxis *along, GridAxis *axis)
{
    int64_t first = place_of(along, coordinate_of(axis, axis->used.lower));
    int64_t last = place_of(along, coordinate_of(axis, axis->used.upper));
    int64_t steps = axis->used.upper - axis->used.lower;
    if (axis->unit != along->unit || axis->extent != along->extent || first == NO_MEMBER ||
        last == NO_MEMBER || steps < 0 || (steps > 0 && axis->stride % along->stride != 0))
        return false;
    axis->stride = steps > 0 ? axis->stride / along->stride : 1;
    axis->first = first - axis->stride * axis->used.lower;
    axis->extent = along->count;
    return true;
}

bool hpfc_rt_subset_confine(const Subset *subset, const Layout *layout, Layout *confined)
{
    if (layout->axis_count != subset->section.axis_count)
        return false;
    *confined = *layout;
    confined->axis_count = 0;
    int64_t unit = 1;
    for (int a = 0; a < layout->axis_count; a++) {
        GridAxis axis = layout->grid[a];
        const SubsetAxis *along = &subset->section.axes[a];
        int64_t d = axis.dimension;
        if (!confine_axis(along, &axis)) {
            if (d == NO_DIMENSION || layout->spreads[d].cyclic)
                return false;
            keep_owners(&axis, &confined->spreads[d], layout->bounds.along[d]);
            if (!confine_axis(along, &axis))
                return false;
        }
        axis.unit = unit;
        unit *= axis.extent;
        if (axis.extent > 1)
            confined->grid[confined->axis_count++] = axis;
    }
    return true;
}
