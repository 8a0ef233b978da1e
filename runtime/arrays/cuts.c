/* The cuts that share work best. The compiler links this file too, so that its reports show what
 * the runtime will do; it must need nothing else of the runtime. */
#include "cuts.h"

#include "hpfc/array.h"

#include <float.h>
#include <stdbool.h>
#include <string.h>

/* The end of the longest piece from `first` that weighs at most `limit`. */
static int64_t piece_end(const int64_t *before, int64_t count, int64_t first, int64_t limit)
{
    int64_t low = first, high = count;
    while (low < high) {
        int64_t middle = high - (high - low) / 2;
        if (before[middle] - before[first] <= limit)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

/* Gives each position in turn all that it can take. False if items are left over. */
static bool fill(const int64_t *before, int64_t count, int64_t positions, int64_t limit,
                 int64_t *cuts)
{
    int64_t next = 0;
    for (int64_t position = 0; position < positions; position++) {
        cuts[position] = next;
        next = piece_end(before, count, next, limit);
    }
    return next == count;
}

int64_t hpfc_rt_cuts_even(const int64_t *before, int64_t count, int64_t positions, int64_t *cuts)
{
    int64_t low = 0, high = before[count];
    while (low < high) {
        int64_t middle = low + (high - low) / 2;
        if (fill(before, count, positions, middle, cuts))
            high = middle;
        else
            low = middle + 1;
    }
    fill(before, count, positions, low, cuts);
    return low;
}

/* The next smaller divisor, or 0. Those above the square root are found by their cofactors. */
static int64_t divisor_below(int64_t number, int64_t divisor)
{
    int64_t cofactor = number / divisor + 1;
    for (; cofactor * cofactor <= number; cofactor++)
        if (number % cofactor == 0)
            return number / cofactor;
    int64_t below = (divisor < cofactor ? divisor : cofactor) - 1;
    while (below > 0 && number % below != 0)
        below--;
    return below;
}

/* A cut across an earlier dimension weighs more: it breaks up contiguous runs, and so arrays of
 * nearly the same shape get the same grid too. */
double hpfc_rt_cuts_grid(int64_t ranks, int count, const int64_t *extents, int64_t *factors)
{
    if (count == 0)
        return ranks == 1 ? 0 : DBL_MAX;
    double least = DBL_MAX, extent = extents[count - 1] > 1 ? (double)extents[count - 1] : 1;
    for (int64_t last = ranks; last > 0; last = count == 1 ? 0 : divisor_below(ranks, last)) {
        int64_t earlier[HPFC_MAX_RANK];
        double idle = (double)last > extent ? 1e3 * (double)last / extent : 0;
        double area = (double)(last - 1) / extent + idle +
                      1.25 * hpfc_rt_cuts_grid(ranks / last, count - 1, extents, earlier);
        if (area < least) {
            least = area;
            memcpy(factors, earlier, (size_t)(count - 1) * sizeof *factors);
            factors[count - 1] = last;
        }
    }
    return least;
}
