/* A team is some of the ranks of a layout's grid: a box with an interval of positions for each axis
 * of the grid. Along a cyclic dimension the interval may run past the last position, and so go
 * round. Members are numbered from 0, with the first axis running fastest. */
#ifndef HPFC_RUNTIME_TEAM_H
#define HPFC_RUNTIME_TEAM_H

#include "arrays/layout.h"

typedef Box Team;

enum { NO_MEMBER = -1 };

/* A team with all owners of the box. Along a dimension that is empty, it has every position. */
void hpfc_rt_team_of_owners(const Layout *layout, const Box *box, Team *team);

/* The only rank that owns any of the box, or NO_MEMBER. */
int hpfc_rt_sole_owner(const Layout *layout, const Box *box);

/* Of the copies of each part, keeps the one that supplies the client. */
void hpfc_rt_team_keep_suppliers(const Layout *layout, Team *team, const Seat *client);

/* Whether members between others may own nothing, since their blocks are narrower than the stride.
 */
bool hpfc_rt_team_has_gaps(const Layout *layout, const Team *team);

static inline int64_t team_size(const Layout *layout, const Team *team)
{
    return hpfc_rt_box_volume(layout->axis_count, team);
}

/* The rank of a member, and the number of a rank or NO_MEMBER. */
int hpfc_rt_team_member(const Layout *layout, const Team *team, int64_t number);
int64_t hpfc_rt_team_number(const Layout *layout, const Team *team, int rank);

/* Whether the team has this position along an axis of the grid. */
bool hpfc_rt_team_spans(const Layout *layout, const Team *team, int axis, int64_t position);

/* Cuts a team of several in two. */
void hpfc_rt_team_halve(const Layout *layout, const Team *team, Team halves[2]);

#endif
