/* What a serial program calls when `hpfc explain --trace` has instrumented one of its nests, and
 * the file of records that results. One run of the nest is traced, and the process then ends. */
#ifndef HPFC_TRACE_H
#define HPFC_TRACE_H

#include <stdint.h>

enum { HPFC_TRACE_AXES = 16, HPFC_TRACE_RANK = 7, HPFC_TRACE_UNTRACED = -1 };

/* The index on an axis whose loops are not around an iteration. */
#define HPFC_TRACE_ABSENT INT64_MAX

/* The indices of one axis that lie in the region. Unless `reach` is negative, they are those within
 * that distance of the first index that comes up in the region of the axes before. */
typedef struct {
    int64_t low, high, reach;
} hpfc_trace_span;

/* Starts a run of the nest, whose own loop is on axis 0. */
void hpfc_trace_begin(const char *path, int axes, const hpfc_trace_span *spans);

/* Says which iteration the accesses that follow belong to. */
void hpfc_trace_iterate(int loop, const int64_t *indices);

void hpfc_trace_access(int site, int variable, int writes, const void *address, int rank,
                       const int64_t *subscripts);

/* Says, before a call, which variable an argument is part of. Each argument has its own `slot`. */
void hpfc_trace_pass(int slot, int variable, const void *address);

/* The variable that a dummy argument is part of, or HPFC_TRACE_UNTRACED. */
void hpfc_trace_origin(const void *address, int *variable);

/* Ends a run of the nest, if one has begun. If it reached the region, the process exits. */
void hpfc_trace_end(void);

typedef struct {
    int64_t loop;
    int64_t indices[HPFC_TRACE_AXES];
} hpfc_trace_iteration;

typedef enum {
    HPFC_TRACE_FLOW,
    HPFC_TRACE_ANTI,
    HPFC_TRACE_OUTPUT,
    HPFC_TRACE_INPUT,
    HPFC_TRACE_TOUCH, /* the sink alone */
    HPFC_TRACE_ITERATION,
} hpfc_trace_kind;

/* Iterations are numbered in the order of their records. */
typedef struct {
    int iteration, site;
} hpfc_trace_access_at;

typedef struct {
    int kind, variable;
    hpfc_trace_access_at source, sink;
} hpfc_trace_link;

/* Each iteration and each link has one record. */
typedef struct {
    hpfc_trace_link link;
    union {
        hpfc_trace_iteration iteration;
        int64_t subscripts[HPFC_TRACE_RANK]; /* at the sink, for the link's first element */
    };
} hpfc_trace_record;

#endif
