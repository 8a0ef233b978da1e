/* Who has the newest value of each byte of a pool, as a sorted list of changes of holder. */
#include "slices/pool.h"

#include <string.h>

/* The number of the entry that a place falls under. */
static int64_t entry_at(const Ledger *ledger, int64_t place)
{
    int64_t low = 0, high = ledger->count - 1;
    while (low < high) {
        int64_t middle = (low + high + 1) / 2;
        if (ledger->at[middle].start <= place)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

/* Appends a change that starts no earlier than the last one, and overrides it from there. */
static void append(Ledger *ledger, Entry entry)
{
    if (ledger->count > 0 && VECTOR_LAST(*ledger)->start == entry.start)
        ledger->count--;
    if (ledger->count == 0 || VECTOR_LAST(*ledger)->holder != entry.holder)
        *VECTOR_ADD(*ledger) = entry;
}

/* Puts `patch` in place of the entries from `first` up to `end`. */
static void splice(Ledger *ledger, int64_t first, int64_t end, const Ledger *patch)
{
    int64_t rest = ledger->count - end;
    VECTOR_RESIZE(*ledger, first + patch->count + rest);
    if (first + patch->count != end)
        memmove(ledger->at + first + patch->count, ledger->at + end, (size_t)rest * sizeof(Entry));
    memcpy(ledger->at + first, patch->at, (size_t)patch->count * sizeof(Entry));
}

void hpfc_rt_ledger_assign(Ledger *ledger, const Runs *runs, Slice *holder)
{
    static Ledger patch;
    if (runs->count == 0)
        return;
    patch.count = 0;
    int64_t first = entry_at(ledger, runs->at[0].lower - 1), next = first;
    for (int64_t r = 0; r < runs->count; r++) {
        Interval run = runs->at[r];
        for (; next < ledger->count && ledger->at[next].start < run.lower; next++)
            append(&patch, ledger->at[next]);
        append(&patch, (Entry){run.lower, holder});
        while (next < ledger->count && ledger->at[next].start <= run.upper + 1)
            next++;
        append(&patch, (Entry){run.upper + 1, ledger->at[next - 1].holder});
    }
    splice(ledger, first, next, &patch);
}

void hpfc_rt_ledger_select(const Ledger *ledger, const Runs *runs, const Slice *holder, Runs *found)
{
    int64_t e = runs->count > 0 ? entry_at(ledger, runs->at[0].lower) : 0;
    for (int64_t r = 0; r < runs->count; r++) {
        for (Interval rest = runs->at[r]; !interval_is_empty(rest);) {
            while (e + 1 < ledger->count && ledger->at[e + 1].start <= rest.lower)
                e++;
            int64_t end = e + 1 < ledger->count ? ledger->at[e + 1].start : FAR;
            Interval part = {rest.lower, lesser(rest.upper, end - 1)};
            if (ledger->at[e].holder == holder)
                *VECTOR_ADD(*found) = part;
            rest.lower = part.upper + 1;
        }
    }
}
