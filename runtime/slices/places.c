/* A slice's elements lie in its pool in array element order. */
#include "slices/pool.h"

int64_t hpfc_rt_slice_place(const Slice *slice, const int64_t *subscripts)
{
    int64_t elements = 0;
    for (int d = slice->rank - 1; d >= 0; d--) {
        Interval along = slice->bounds.along[d];
        elements = elements * interval_length(along) + subscripts[d] - along.lower;
    }
    return slice->span.lower + elements * slice->element_bytes;
}

int64_t hpfc_rt_slice_locate(const Slice *slice, int64_t place, int64_t *subscripts)
{
    int64_t bytes = place - slice->span.lower, elements = bytes / slice->element_bytes;
    for (int d = 0; d < slice->rank; d++) {
        Interval along = slice->bounds.along[d];
        int64_t extent = greater(interval_length(along), 1);
        subscripts[d] = along.lower + elements % extent;
        elements /= extent;
    }
    return bytes % slice->element_bytes;
}

Interval hpfc_rt_slice_span(const Slice *slice, const Box *box)
{
    int64_t first[HPFC_MAX_RANK] = {0}, last[HPFC_MAX_RANK] = {0};
    for (int d = 0; d < slice->rank; d++) {
        first[d] = box->along[d].lower;
        last[d] = box->along[d].upper;
    }
    return (Interval){hpfc_rt_slice_place(slice, first),
                      hpfc_rt_slice_place(slice, last) + slice->element_bytes - 1};
}

bool hpfc_rt_slice_hull(const Slice *slice, Interval span, Box *hull)
{
    span = interval_meet(span, slice->span);
    if (interval_is_empty(span))
        return false;
    int64_t first[HPFC_MAX_RANK] = {0}, last[HPFC_MAX_RANK] = {0};
    hpfc_rt_slice_locate(slice, span.lower, first);
    hpfc_rt_slice_locate(slice, span.upper, last);
    *hull = slice->bounds;
    for (int d = slice->rank - 1; d >= 0; d--) {
        hull->along[d] = (Interval){first[d], last[d]};
        if (first[d] != last[d])
            break;
    }
    return true;
}

/* Adds the runs of a box in which the dimensions from `outer` on have one subscript each. Those up
 * to `dense` make one run. */
static void add_runs(const Slice *slice, Box box, int outer, int dense, Runs *runs)
{
    if (outer == dense + 1) {
        *VECTOR_ADD(*runs) = hpfc_rt_slice_span(slice, &box);
        return;
    }
    Interval along = box.along[outer - 1];
    for (int64_t subscript = along.lower; subscript <= along.upper; subscript++) {
        box.along[outer - 1] = (Interval){subscript, subscript};
        add_runs(slice, box, outer - 1, dense, runs);
    }
}

void hpfc_rt_slice_runs(const Slice *slice, const Box *box, Runs *runs)
{
    int dense = 0;
    while (dense < slice->rank - 1 &&
           interval_length(box->along[dense]) == interval_length(slice->bounds.along[dense]))
        dense++;
    runs->count = 0;
    add_runs(slice, *box, slice->rank, dense, runs);
}
