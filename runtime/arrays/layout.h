/* Which ranks own which elements: one form for every HPF mapping.
 *
 * The ranks form a grid. Each axis of the grid either takes one dimension of the array, whose
 * spread then gives each subscript a position on it, or holds a copy at each of a range of
 * positions. A range of one position is an embedding. */
#ifndef HPFC_RUNTIME_LAYOUT_H
#define HPFC_RUNTIME_LAYOUT_H

#include "arrays/identity.h"
#include "arrays/spread.h"
#include "hpfc/array.h"

enum { NO_DIMENSION = -1 };

typedef struct {
    int64_t unit, extent;  /* a rank's coordinate is rank / unit % extent */
    int64_t first, stride; /* position p has the coordinate first + stride * p */
    Interval used;         /* the positions that take part */
    int64_t dimension;     /* that it takes, or NO_DIMENSION */
} GridAxis;

typedef struct {
    int rank, axis_count;
    Box bounds;
    Spread spreads[MAX_DIMENSIONS];
    GridAxis grid[HPFC_MAX_RANK];
} Layout;

/* What one dimension of a target has of an array that is aligned with it: subscript
 * `stride * i + offset` for the array's subscript i in `dimension` or, with NO_DIMENSION, the whole
 * array at each subscript of `span`. */
typedef struct {
    int64_t dimension, stride, offset;
    Interval span;
} Link;

typedef struct {
    int target_rank;
    Link links[HPFC_MAX_RANK];
} Alignment;

/* A distributed array or template as its directive describes it, for programs that ask. The ranks
 * fill the processor arrangement in array element order. */
typedef struct {
    int rank, processors_rank;
    int processors_shape[HPFC_MAX_RANK];
    struct {
        Interval bounds;
        int64_t block;
        int format;
        int first, count, stride; /* the processors that it is dealt to, from 0 */
    } along[HPFC_MAX_RANK];
} Distributee;

/* One rank's place in a layout. */
typedef struct {
    bool inside; /* false if it is off the positions in use, and so has nothing */
    int64_t on_grid[HPFC_MAX_RANK];
    int64_t positions[MAX_DIMENSIONS];
} Seat;

static inline Share layout_share(const Layout *layout, const Seat *seat, int dimension)
{
    return (Share){layout->spreads[dimension], seat->positions[dimension]};
}

/* Along an axis of copies, the position that supplies the client. */
static inline int64_t layout_supplier(const Layout *layout, int axis, const Seat *client)
{
    Interval used = layout->grid[axis].used;
    return used.lower + modulo(client->on_grid[axis] - used.lower, used.upper - used.lower + 1);
}

/* Every rank of `ranks` owns everything. */
Layout hpfc_rt_layout_replicated(int rank, const Box *bounds, Interval ranks);

/* `numbers` is one dimension's part of hpfc_distribute's formats. */
Spread hpfc_rt_spread_of_format(const int64_t *numbers, Interval bounds, int64_t positions);

/* `formats` and `onto` are those of hpfc_distribute. */
Layout hpfc_rt_layout_distributed(int rank, const Box *bounds, const int64_t *formats,
                                  const int64_t *onto);

/* The same, with plain BLOCK dimensions that follow what is in use. */
Layout hpfc_rt_layout_balanced(int rank, const Box *bounds, const int64_t *formats,
                               const int64_t *onto, bool is_apart);

/* The same distribution in HPF's terms. Without formats, no dimension is distributed. */
Distributee hpfc_rt_distributee(int rank, const Box *bounds, const int64_t *formats,
                                const int64_t *onto);

Layout hpfc_rt_layout_aligned(int rank, const Box *bounds, const Layout *target,
                              const Alignment *alignment);

Alignment hpfc_rt_alignment_identity(int rank);

/* The alignment of a with c, from that of a with b and that of b with c. */
Alignment hpfc_rt_alignment_compose(const Alignment *a_with_b, const Alignment *b_with_c);

/* The hull of the target's subscripts for a box that has some. */
void hpfc_rt_alignment_image(const Alignment *alignment, const Box *box, Box *image);

void hpfc_rt_layout_seat(const Layout *layout, int rank, Seat *seat);

/* Narrows `box` to a hull of what the seat owns of it. False if that is plainly nothing. */
bool hpfc_rt_layout_narrow(const Layout *layout, const Seat *seat, Box *box);

/* Whether `source` is the one among its copies that supplies rank `client`. A rank supplies
 * itself where it can; the others are spread over the copies. */
bool hpfc_rt_layout_supplies(const Layout *layout, const Seat *source, const Seat *client);

/* Whether the seat holds the first of the copies of its part. */
bool hpfc_rt_layout_is_first_copy(const Layout *layout, const Seat *seat);

/* The first rank that owns an element. */
int hpfc_rt_layout_owner(const Layout *layout, const int64_t *subscripts);

bool hpfc_rt_layout_is_everywhere(const Layout *layout);

/* Whether elements have more than one owner. */
bool hpfc_rt_layout_has_copies(const Layout *layout);

/* Whether the seat owns all of a box, which has no cyclic dimension. */
bool hpfc_rt_layout_owns(const Layout *layout, const Seat *seat, const Box *box);

/* Adds the layout and an alignment to a description. */
void hpfc_rt_layout_describe(const Layout *layout, const Alignment *view, Description *description);

/* Whether two layouts of the same bounds are seen to give each rank the same elements. */
bool hpfc_rt_layouts_agree(const Layout *a, const Layout *b);

#endif
