/* Arrays that a program carves out of other storage: by offset from a work array, by reshaping at a
 * call, or by declaring a COMMON block in several ways.
 *
 * That storage stays ordinary memory, the *home*, at whose addresses the program passes its
 * arguments as written. A *slice* is a distributed array that stands for a stretch of the home, and
 * outlasts the call that made it. The program announces what each statement reads and writes, of
 * slices and of the home alike. Values move only when one of them reads what another wrote last, so
 * memory that only slices use is never touched.
 *
 * Every rank makes the same calls. An address that lies in no pool is left alone. */
#ifndef HPFC_SLICE_H
#define HPFC_SLICE_H

#include "hpfc/array.h"

/* Makes an array's memory part of a pool, if it is not yet. Arrays with the same `object` other
 * than 0 lie at fixed distances, and share a pool. Without `has_values`, the pool starts as zero
 * bytes. */
void hpfc_pool(void *array, int64_t bytes, int object, int has_values);

/* Says that the memory of a pool is about to go. */
void hpfc_pool_end(void *array);

/* An array is used at home, or as a slice that loops pass over, or work on many times over. */
enum { HPFC_AT_HOME, HPFC_PASSED_OVER, HPFC_DWELT_ON };

/* Adds an array to those that a procedure is about to use; `bytes` may be HPFC_ASSUMED. Each bit of
 * the masks stands for a statement: one that uses the array, or stores into it. */
void hpfc_propose(void *array, int64_t bytes, int role, int64_t uses, int64_t stores);

/* Whether to run the procedure on slices: no statement stores into memory that it also uses by
 * another name, and the slices lie within their pools and are worth having. Ends the proposal. */
bool hpfc_accepts(void);

/* A handle on the slice that starts at `home`, for hpfc_free to end. The other arguments are as for
 * hpfc_new and hpfc_distribute; the formats are plain blocks. With a `leader`, the slice has the
 * blocks of that array, and is taken to be in use only as far as those go. */
hpfc_array *hpfc_slice(const char *name, void *home, int rank, const int64_t *bounds,
                       const int64_t *halo, int64_t element_bytes, const int64_t *formats,
                       const hpfc_array *leader);

/* If the first number of `shape` is 0, and a slice holds a vector of `count` elements as a box,
 * sets `shape` to extents under which the vector is that slice too, with blocks in the dimension
 * given. */
enum { HPFC_FOLDED_RANK = 5, HPFC_FOLDED_BLOCKS = 4 };
void hpfc_fold(void *home, int64_t element_bytes, int64_t count, int64_t *shape);

/* Brings a box of the slice up to date. */
void hpfc_fetch(hpfc_array *slice, const int64_t *box);

/* Says that the newest values of the box will be the slice's. What is not overwritten must have
 * been fetched. */
void hpfc_claim(hpfc_array *slice, const int64_t *box);

/* Says that a procedure works on the slice's elements many times over. */
void hpfc_dwell(hpfc_array *slice);

/* Likewise for the home's elements from `first` to `last`, which count from 0 at `array`. */
void hpfc_fetch_home(void *array, int64_t element_bytes, int64_t first, int64_t last);
void hpfc_claim_home(void *array, int64_t element_bytes, int64_t first, int64_t last);

#endif
