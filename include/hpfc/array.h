/* Arrays that are stored in parts, and how they are mapped onto ranks.
 *
 * Every rank makes the same calls with the same arguments. Subscripts are the program's own, and
 * dimensions count from 1. Any mapping gives right answers: where one cannot be honoured (a target
 * that is not allocated, an alignment past its target's end, blocks too small for the array), the
 * runtime takes the nearest that can. */
#ifndef HPFC_ARRAY_H
#define HPFC_ARRAY_H

#include <stdbool.h>
#include <stdint.h>

enum { HPFC_MAX_RANK = 7 };

typedef struct hpfc_array hpfc_array;

/* `bounds` holds a lower and an upper bound for each dimension, and `halo` the room to keep below
 * and above each rank's part. The room is a hint: storage grows when a loop needs more. A template
 * has elements of -1 bytes. The array has no storage until it is distributed or aligned; its
 * elements then start as zero bytes. `name` ends in a null character, and is for messages. */
hpfc_array *hpfc_new(const char *name, int rank, const int64_t *bounds, const int64_t *halo,
                     int64_t element_bytes);

/* Collective, for STAT=: whether some rank could not get an even share of such an array. */
bool hpfc_lacks_room(int rank, const int64_t *bounds, int64_t element_bytes);

/* A hint, before the array is mapped: its stencils start at this subscript of the first dimension,
 * which should therefore start a vector in every column. */
void hpfc_favour(hpfc_array *array, int64_t subscript);

/* Before the array is distributed: when its blocks are cut anew, ordinary arrays of the same extent
 * keep theirs. */
void hpfc_cut_apart(hpfc_array *array);

/* A handle on ordinary contiguous storage, of which every rank has a copy. For an assumed size,
 * which only nests can use, the last upper bound is HPFC_ASSUMED. */
hpfc_array *hpfc_wrap(void *data, int rank, const int64_t *bounds, int64_t element_bytes);

/* Ends a handle of any origin, and makes it null. A null handle is left alone. Arrays that were
 * aligned with it stay where they are. */
void hpfc_free(hpfc_array **array);

/* For the handles of components: copies a handle; and replaces one, unless it is null, by one on a
 * new array with the same layout and values. */
void hpfc_bind(hpfc_array **to, hpfc_array *from);
void hpfc_duplicate(hpfc_array **array);

/* As LBOUND, UBOUND and SIZE. hpfc_size with dimension 0 counts all elements. */
int64_t hpfc_lbound(const hpfc_array *array, int dimension);
int64_t hpfc_ubound(const hpfc_array *array, int dimension);
int64_t hpfc_size(const hpfc_array *array, int dimension);

/* How many subscripts of a dimension make a panel: a piece that every rank can afford to hold. */
int64_t hpfc_panel(const hpfc_array *array, int dimension);

/* The first (side -1) or last (1) row that was ever written, if `row` is among those; or `row`. */
int64_t hpfc_rows_around(const hpfc_array *array, int64_t row, int side);

enum { HPFC_WHOLE, HPFC_BLOCK, HPFC_CYCLIC, HPFC_GEN_BLOCK };

/* DISTRIBUTE or, if the array is mapped already, REDISTRIBUTE, which keeps its values and moves
 * the arrays aligned with it too.
 *
 * `formats` holds each dimension's format followed by its block size (0 for the default) or, for
 * HPFC_GEN_BLOCK, by the number of blocks and their sizes. `onto` holds the rank of the processor
 * arrangement (0 for none), then five numbers for each of its dimensions: the extent, and the
 * first (from 0), count and stride of the section, and 1 if it takes a distributed dimension or 0
 * if it has a scalar subscript. */
void hpfc_distribute(hpfc_array *array, const int64_t *formats, const int64_t *onto);

/* Says that the array's values are never read again, so a remapping need not move them. */
void hpfc_abandon(hpfc_array *array);

/* Says that the program cannot observe layouts. From then on, a plain BLOCK may divide only the
 * subscripts that are in use, and columns may be padded. */
void hpfc_balance(void);

enum { HPFC_FIXED = 0, HPFC_REPLICATED = -1 };

/* ALIGN or REALIGN. `subscripts` holds three numbers for each of the `target_rank` dimensions of
 * the target: the array's dimension that it follows (or HPFC_FIXED, or HPFC_REPLICATED), a stride
 * and an offset. */
void hpfc_align(hpfc_array *array, hpfc_array *target, int target_rank, const int64_t *subscripts);

/* A section as an actual argument: an array with lower bounds of 1, whose elements lie where they
 * did. `subscripts` holds first, last and stride for each dimension; stride 0 marks a scalar. The
 * result shares the parent's storage. */
hpfc_array *hpfc_section(hpfc_array *parent, const int64_t *subscripts);

/* A dummy argument, with its own bounds, on the elements of `actual` in array element order. An
 * upper bound of HPFC_ASSUMED is taken from the actual. It shares the actual's storage if their
 * shapes allow; otherwise it is a copy, which hpfc_free stores back if anything wrote to it.
 * Distributing or aligning it leaves the actual as it is: if the layouts differ, the dummy becomes
 * a copy. Null, for an absent argument, gives null. */
#define HPFC_ASSUMED INT64_MAX
hpfc_array *hpfc_dummy(hpfc_array *actual, int rank, const int64_t *bounds);

/* One element: its owner broadcasts it; its owners store a value that all ranks have. */
void hpfc_get(hpfc_array *array, const int64_t *subscripts, void *value);
void hpfc_put(hpfc_array *array, const int64_t *subscripts, const void *value);

/* Announces a hpfc_put that only the element's owners will make, and says if this rank is one. */
bool hpfc_stores(hpfc_array *array, const int64_t *subscripts);

/* Every rank gets all elements, in array element order; or keeps its part of them. */
void hpfc_gather(hpfc_array *array, void *whole);
void hpfc_scatter(hpfc_array *array, const void *whole);

/* As hpfc_put and hpfc_scatter, but only for the bytes that differ from those `before`: the others
 * may have been changed in the array itself meanwhile. */
void hpfc_put_changes(hpfc_array *array, const int64_t *subscripts, const void *value,
                      const void *before);
void hpfc_scatter_changes(hpfc_array *array, const void *whole, const void *before);

#endif
