/* Times are in the bytes that a light loop would touch meanwhile. On p positions,
 *
 *     time(p) = work / p + fills * HOP * p
 *
 * No clock is read, so that all ranks and all runs choose alike. */
#include "arrays/width.h"

#include "arrays/box.h"

#include <math.h>

enum {
    HOP = 64 << 10,           /* from one stage of a pipeline to the next, across a network */
    MOVE = 2,                 /* for each byte that goes to another rank */
    LARGEST_SHARE = 16 << 20, /* beyond which no rank is asked to hold more than before */
    MEMORY = 32, /* in fills and in moves; what is older fades, since programs have phases */
};

static const double LEAST_GAIN = 1.2;

static double time_on(const Width *width, int64_t positions)
{
    return width->work / (double)positions + width->fills * HOP * (double)positions;
}

static int64_t best_width(const Width *width, int64_t most, int64_t bytes)
{
    double best = width->fills > 0 ? sqrt(width->work / (width->fills * HOP)) : (double)most;
    return clamp(llround(fmin(best, (double)most)), lesser(bytes / LARGEST_SHARE + 1, most), most);
}

int64_t hpfc_rt_width_choose(Width *width, int64_t most, int64_t bytes, double patience)
{
    int64_t best = best_width(width, most, bytes);
    double now = time_on(width, width->used), then = time_on(width, best);
    double price = patience * MOVE * (double)bytes / (double)lesser(best, width->used);
    if (now > LEAST_GAIN * then && now - then > price)
        *width = (Width){.used = best};
    else if (now > MEMORY * price && width->fills >= MEMORY)
        *width = (Width){width->used, width->work / 2, width->fills / 2};
    return width->used;
}
