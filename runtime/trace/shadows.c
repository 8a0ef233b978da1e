/* Shadow variables: for each element, its last write and the reads since then.
 *
 * A shadow is found by its element's address, so it does not matter by what name, or in which
 * procedure, the element is reached. Only accesses in the region make shadows. Those outside it
 * just update the shadows that exist, so that no arrow passes over them. */
#include <search.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "trace/records.h"

enum { OUTSIDE = -1 };

typedef hpfc_trace_access_at Access;

typedef struct {
    uintptr_t address;
    Access write, last_read;
    Access *reads;
    size_t read_count, capacity;
} Shadow;

typedef struct {
    const void *address;
    int variable;
} Argument;

static struct {
    bool is_running, has_entered;
    char *path;
    int axes;
    hpfc_trace_span spans[HPFC_TRACE_AXES];
    int iteration; /* its number, or OUTSIDE */
    void *shadows;
    Argument *arguments;
    int slots;
} trace;

void hpfc_trace_begin(const char *path, int axes, const hpfc_trace_span *spans)
{
    trace.path = memcpy(hpfc_records_resize(trace.path, strlen(path) + 1), path, strlen(path) + 1);
    trace.axes = axes;
    memcpy(trace.spans, spans, (size_t)axes * sizeof *spans);
    trace.iteration = OUTSIDE;
    trace.is_running = true;
    trace.has_entered = false;
}

void hpfc_trace_end(void)
{
    trace.is_running = false;
    hpfc_records_finish();
}

static bool span_holds(hpfc_trace_span *span, int64_t index)
{
    if (index != HPFC_TRACE_ABSENT && span->reach >= 0)
        *span = (hpfc_trace_span){index - span->reach, index + span->reach, -1};
    return index == HPFC_TRACE_ABSENT || (span->low <= index && index <= span->high);
}

void hpfc_trace_iterate(int loop, const int64_t *indices)
{
    if (!trace.is_running)
        return;
    int axis = 0;
    while (axis < trace.axes && span_holds(&trace.spans[axis], indices[axis]))
        axis++;
    if (axis == 0 && trace.has_entered) /* the outer loop never comes back to the region */
        hpfc_trace_end();
    trace.has_entered |= axis > 0;
    trace.iteration = OUTSIDE;
    if (axis < trace.axes)
        return;
    hpfc_trace_iteration iteration = {.loop = loop};
    memcpy(iteration.indices, indices, (size_t)trace.axes * sizeof *indices);
    trace.iteration = hpfc_records_iteration(trace.path, &iteration);
}

static int compare_shadows(const void *left, const void *right)
{
    uintptr_t a = ((const Shadow *)left)->address, b = ((const Shadow *)right)->address;
    return (a > b) - (a < b);
}

static Shadow *shadow_of(const void *address)
{
    Shadow fresh = {(uintptr_t)address, .write.iteration = OUTSIDE, .last_read.iteration = OUTSIDE};
    Shadow **known = tfind(&fresh, &trace.shadows, compare_shadows);
    if (known || trace.iteration == OUTSIDE)
        return known ? *known : NULL;
    return hpfc_records_insert(&trace.shadows, &fresh, sizeof fresh, compare_shadows);
}

/* A routine may read an element many times in one iteration. */
static void remember_read(Shadow *shadow, Access read)
{
    for (size_t i = shadow->read_count; i > 0 && shadow->reads[i - 1].iteration == read.iteration;
         i--)
        if (shadow->reads[i - 1].site == read.site)
            return;
    if (shadow->read_count == shadow->capacity) {
        shadow->capacity = 2 * shadow->capacity + 1;
        shadow->reads = hpfc_records_resize(shadow->reads, shadow->capacity * sizeof read);
    }
    shadow->reads[shadow->read_count++] = read;
}

typedef struct {
    Access at;
    int variable, rank;
    const int64_t *subscripts;
} Sink;

static void link_to(const Sink *sink, hpfc_trace_kind kind, Access source)
{
    if (source.iteration == OUTSIDE || sink->at.iteration == OUTSIDE ||
        (source.iteration == sink->at.iteration && kind != HPFC_TRACE_TOUCH))
        return;
    hpfc_records_link((hpfc_trace_link){(int)kind, sink->variable, source, sink->at}, sink->rank,
                      sink->subscripts);
}

void hpfc_trace_access(int site, int variable, int writes, const void *address, int rank,
                       const int64_t *subscripts)
{
    Shadow *shadow =
        trace.is_running && variable != HPFC_TRACE_UNTRACED ? shadow_of(address) : NULL;
    if (!shadow)
        return;
    Sink sink = {{trace.iteration, site}, variable, rank, subscripts};
    link_to(&sink, HPFC_TRACE_TOUCH, sink.at);
    link_to(&sink, writes ? HPFC_TRACE_OUTPUT : HPFC_TRACE_FLOW, shadow->write);
    if (writes) {
        for (size_t i = 0; i < shadow->read_count; i++)
            link_to(&sink, HPFC_TRACE_ANTI, shadow->reads[i]);
        shadow->write = sink.at;
        shadow->last_read.iteration = OUTSIDE;
        shadow->read_count = 0;
        return;
    }
    link_to(&sink, HPFC_TRACE_INPUT, shadow->last_read);
    shadow->last_read = sink.at;
    if (trace.iteration != OUTSIDE)
        remember_read(shadow, sink.at);
}

void hpfc_trace_pass(int slot, int variable, const void *address)
{
    if (!trace.is_running)
        return;
    for (; trace.slots <= slot; trace.slots++) {
        trace.arguments =
            hpfc_records_resize(trace.arguments, (size_t)(trace.slots + 1) * sizeof(Argument));
        trace.arguments[trace.slots] = (Argument){NULL, HPFC_TRACE_UNTRACED};
    }
    trace.arguments[slot] = (Argument){address, variable};
}

/* Only storage that outlasts the nest is ever passed as a variable, so an old entry is still true.
 */
void hpfc_trace_origin(const void *address, int *variable)
{
    *variable = HPFC_TRACE_UNTRACED;
    for (int slot = 0; slot < trace.slots && *variable == HPFC_TRACE_UNTRACED; slot++)
        if (trace.arguments[slot].address == address)
            *variable = trace.arguments[slot].variable;
}
