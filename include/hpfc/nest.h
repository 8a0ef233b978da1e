/* Runs a loop nest whose iterations are shared among the ranks.
 *
 * The compiler turns the nest into a kernel: a subroutine that runs the iterations within a box,
 * and sees each array through windows. It also derives, as functions of a box, the elements that
 * the box's iterations read and write. The runtime evaluates those for the ranks that concern it,
 * and intersects them with what the ranks own:
 *
 *     fetch(q -> p)     = reads(p) ∩ owned(q) - owned(p)
 *     store(p -> q)     = writes(p) ∩ owned(q) - writes(q)
 *
 * The result is a plan, which is kept for as long as the layouts and parameters repeat:
 *
 *     if (hpfc_nest(&nest, ...)) {
 *         hpfc_axis(nest, ...); hpfc_window(nest, ...); hpfc_follow(nest, ...);
 *         while (hpfc_describe(nest, box)) { hpfc_reads(nest, ...); hpfc_writes(nest, ...); }
 *     }
 *     hpfc_start(nest, windows);
 *     while (hpfc_next(nest, box)) kernel(box, windows);
 *
 * Planning sends no messages, and what is exchanged travels in one message for each peer. Results
 * are right whatever the layouts are. Arrays, axes, windows and dimensions count from 1. */
#ifndef HPFC_NEST_H
#define HPFC_NEST_H

#include "hpfc/array.h"

/* The state of one nest of the source. It starts as null. Nests do not nest. */
typedef struct hpfc_site hpfc_site;

/* Chooses the plan for these arrays and parameters. True if there is none yet, and the nest must
 * describe itself. `place` is "file:line", ending in a null character. */
bool hpfc_nest(hpfc_site **nest, const char *place, hpfc_array *const *arrays, int array_count,
               const int64_t *parameters, int parameter_count);

enum {
    /* A rank runs the interval of indices whose home it owns. */
    HPFC_AXIS_BLOCK = 1,
    /* A rank runs a list of indices: see hpfc_indices. */
    HPFC_AXIS_CYCLIC,
    /* No loop: only the ranks that own the subscript `offset` run anything. */
    HPFC_AXIS_FIXED,
    /* No home: every rank runs the whole range, in chunks, as the grain of a pipeline. */
    HPFC_AXIS_CHUNK,
};

/* The numbers that describe an axis. */
typedef struct {
    int64_t kind;
    /* Index x runs where the element `stride * x + offset` of this dimension of the home lies. An
     * index whose home is out of bounds runs on just one of the positions too. */
    int64_t dimension, stride, offset;
    /* The indices lie in first, first + step, ... up to last. The step is positive, and matters on
     * a cyclic axis only. On a block axis the range may be far wider than what runs. */
    int64_t first, last, step;
    /* Iterations this close to the lower and upper end of an interval may touch other ranks' data.
     * If any axis has a reach, the iterations may run in any order, and the runtime may run the
     * local ones while messages travel. It asks about that box too, and so checks that it is. */
    int64_t reach_below, reach_above;
    /* 1 or -1 if values flow along this axis, up or down, and 0 if not. See HPFC_FLOWS. */
    int64_t direction;
    /* 1 if this axis's loop encloses every statement of the nest. A rank whose interval is empty
     * along such an axis runs nothing, and only such an axis is split for its reach. */
    int64_t encloses_all;
} hpfc_axis_description;

/* Adds an axis. All axes have the same home. Ranks that differ only along dimensions of the home
 * that have no axis run the same iterations; with no axes, every rank runs all of them. */
void hpfc_axis(hpfc_site *nest, int home, const hpfc_axis_description *axis);

enum {
    /* The array's own storage, grown a little if need be, or else a buffer. */
    HPFC_ANYWHERE,
    /* A buffer, since the nest changes elements through another window that this one reads. */
    HPFC_SNAPSHOT,
    /* As HPFC_ANYWHERE, but the nest is a pipeline. A box is upstream of another if it is not
     * later along any axis that has a direction, and the same along the rest. What a box reads and
     * an upstream box writes is passed on as soon as that box has run. */
    HPFC_FLOWS,
    /* A buffer that starts as the identity of `operation`. Afterwards, what each rank that counts
     * has described as written is combined into the owners' elements, in a fixed order. */
    HPFC_REDUCES,
};

/* Adds a window on one of the arrays. `type` and `operation` are for HPFC_REDUCES. */
void hpfc_window(hpfc_site *nest, int array, int mode, int type, int operation);

/* A window's subscripts are the array's, except in a dimension that follows a cyclic axis. There,
 * subscript t is the element `stride * x + offset`, where x is the t-th of this rank's indices;
 * and reads and writes describe the indices x, not the elements. */
void hpfc_follow(hpfc_site *nest, int window, int dimension, int axis, int64_t stride,
                 int64_t offset);

/* Says that the nest takes about so many times as long as a light stencil on the same windows. */
void hpfc_effort(hpfc_site *nest, int effort);

/* Gives the next box to describe, or completes the plan and returns false. A box has a lower and
 * an upper index for each axis; it may be empty along some. On a cyclic axis it spans the range. */
bool hpfc_describe(hpfc_site *nest, int64_t *box);

/* The box's iterations read, or write, elements within these lower and upper bounds, which may be
 * empty, overlap earlier ones, or reach past the array's. All that is described as written is
 * stored back, so whatever of it the kernel may leave unwritten is described as read too. Ranks
 * that describe the same element as written give it the same value. What is described for a box is
 * described for any box around it too. */
void hpfc_reads(hpfc_site *nest, int window, const int64_t *bounds);
void hpfc_writes(hpfc_site *nest, int window, const int64_t *bounds);

/* To the kernel, an explicit-shape array with these bounds. `base` is never null. The first
 * column starts on a vector boundary if it can. */
typedef struct {
    void *base;
    int64_t lower[HPFC_MAX_RANK], upper[HPFC_MAX_RANK];
} hpfc_view;

/* Starts the fetches, and says where the windows are. */
void hpfc_start(hpfc_site *nest, hpfc_view *windows);

/* Gives the next box to run, whose data has arrived; or stores the writes back and returns false.
 * On a cyclic axis the box holds 1 and the number of this rank's indices. */
bool hpfc_next(hpfc_site *nest, int64_t *box);

/* A kernel that needs nothing but these arguments, and so can run after its caller has moved on.
 * `indices` has an entry for each axis. */
typedef void hpfc_task(const int64_t *box, const hpfc_view *windows, const int64_t *const *indices,
                       int64_t *integers, double *reals);

/* For the description of a nest with a task. The box may be cut along the axis, and the parts run
 * in any order; index x touches the window's subscripts from stride * x + least to stride * x +
 * greatest there. The stride is positive. */
void hpfc_pace(hpfc_site *nest, int window, int dimension, int axis, int64_t stride, int64_t least,
               int64_t greatest);

/* In place of hpfc_start and hpfc_next. The runtime may put iterations off, to run them together
 * with later nests while the data is in the cache; but not if `has_results`, which says that the
 * task changes its integers or reals. */
void hpfc_run(hpfc_site *nest, hpfc_task *task, int64_t *integers, int integer_count, double *reals,
              int real_count, bool has_results);

enum { HPFC_BATCH = 4, HPFC_MOST_ROWS = 4 };

/* May come just before hpfc_run, for a task that writes one window, of a matrix. With no
 * `row_axis`, the task touches only these rows of it. With one, which gives the first subscript, it
 * has two axes; it changes each element of its box, or each below a diagonal, by itself; and it
 * also reads these rows. `batch` then does the work of HPFC_BATCH such tasks on the same elements,
 * given their arguments in a row. */
void hpfc_batch(hpfc_site *nest, hpfc_task *batch, int row_axis, const int64_t *rows, int count);

/* In place of hpfc_run, for a task that only copies its other window to `window`, element by
 * element in the same order. The arrays may swap their memory instead. */
void hpfc_run_copy(hpfc_site *nest, int window, hpfc_task *task, int64_t *integers,
                   int integer_count);

/* Runs all that was put off. */
void hpfc_settle(void);

/* Collective: does that, and gives every rank the IEEE flags that any has raised. */
void hpfc_share_exceptions(void);

/* This rank's indices along a cyclic axis, ascending. Valid from hpfc_start on, and never null. */
const int64_t *hpfc_indices(const hpfc_site *nest, int axis);

/* Whether this rank is the first of those that run its iterations, and so counts in reductions. */
bool hpfc_counts(const hpfc_site *nest);

/* A rank that runs the kernel, and counts. Some rank always does. */
int hpfc_leader(const hpfc_site *nest);

/* For kernels. Narrows the DO loop loop[0], loop[1], loop[2] to the indices from `lower` to
 * `upper`; the step may have either sign. */
void hpfc_clip(int64_t *loop, int64_t lower, int64_t upper);

/* For kernels. How many of the `count` ascending indices are at most `index`. */
int64_t hpfc_position(const int64_t *indices, int64_t count, int64_t index);

#endif
