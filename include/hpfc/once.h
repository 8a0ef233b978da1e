/* For statements that rank 0 runs alone: how it reaches mapped arrays meanwhile, and how the other
 * ranks learn what came of them. */
#ifndef HPFC_ONCE_H
#define HPFC_ONCE_H

#include "hpfc/array.h"

/* Every rank's variable gets the value that it has on rank 0. All ranks make the same calls, which
 * may depend on values shared earlier, and then call hpfc_share_end; small values travel together.
 * Nothing is stored where the value is right already, so a variable may be read-only. */
void hpfc_share(void *variable, int64_t bytes);
void hpfc_share_end(void);

/* Returns `subscript`, and raises `*highest` to it unless the IOSTAT `status` shows a failure: how
 * far a READ has gone in an array of unknown size. */
int64_t hpfc_reach(int64_t subscript, int64_t *highest, int64_t status);

/* Does nothing. The other ranks pass it the items of an I/O list that have side effects. */
void hpfc_discard(const void *value);

/* Collective: ends the job for an error that the statement at `place` does not handle. */
void hpfc_runtime_error(const char *place, const char *message, int64_t length);

/* Around a statement that may write, and has IOSTAT=: a full disk then ends the job only if the
 * status does not tell of it. */
void hpfc_output_begin(void);
void hpfc_output_end(int64_t status);

/* Between these calls, what the other ranks write to standard output is dropped. They nest. */
void hpfc_mute(void);
void hpfc_unmute(void);

/* From hpfc_keep_apart to hpfc_rejoin, which is collective, each rank reads clocks for itself, and
 * hpfc_share does nothing. Then each element of the variables gets, on all ranks, its value on the
 * last rank that changed it. */
void hpfc_keep_apart(void *variable, int64_t bytes, int64_t element_bytes);
void hpfc_rejoin(void);

/* Whether this rank makes the calls of clocks, the system and foreign code. */
bool hpfc_calls_out(void);

/* What a statement does with the elements that it reaches. */
enum { HPFC_STREAM_READS = 1, HPFC_STREAM_UPDATES, HPFC_STREAM_OVERWRITES };

/* No stream's buffer has more elements. */
enum { HPFC_STREAM_ROOM = 131073 };

/* Collective: opens the statement's next stream, counting from 1, and returns its buffer. That
 * holds a bounded box of the array, which moves as rank 0 asks for other elements. */
void *hpfc_stream(const char *place, hpfc_array *array, int access);

/* For rank 0: brings an element into the buffer, and returns its position there, from 1. */
int64_t hpfc_slot(int stream, const int64_t *subscripts);

/* For rank 0: cuts the section with these lower and upper bounds into pieces, in array element
 * order, and counts them. hpfc_piece brings one to the start of the buffer, and returns its size.
 */
int64_t hpfc_pieces(int stream, const int64_t *bounds);
int64_t hpfc_piece(int stream, int64_t piece);

/* Collective: the other ranks serve rank 0 here, until it arrives too. Closes all streams. */
void hpfc_serve(void);

#endif
