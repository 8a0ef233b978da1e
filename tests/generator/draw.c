/* Choices from a hash of the part's place in the tree and of the number of draws so far. */
#include "draw.h"

#include <assert.h>
#include <string.h>

#include "driver/text.h"

typedef struct {
    const char *name; /* null for the root */
    uint64_t seed;
    int draws, children;
} Part;

static Part *open_parts;
static const char **left_out;
static const char ***drawn_by_depth;

/* The finalizer of SplitMix64. */
static uint64_t mixed(uint64_t seed, int count)
{
    uint64_t bits = seed + (uint64_t)count * UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

void draw_start_case(int number)
{
    open_parts = VECTOR(Part, {.children = number});
}

void draw_leave_out(const char *part)
{
    arrput(left_out, part);
}

bool draw_open_part(void)
{
    Part *parent = &arrlast(open_parts);
    int number = parent->children++;
    Part part = {.name = parent->name ? pool_format("%s.%d", parent->name, number)
                                      : pool_format("%d", number),
                 .seed = mixed(~parent->seed, number)};
    if (words_contain(left_out, part.name))
        return false;
    if (COUNT(drawn_by_depth) < COUNT(open_parts))
        arrput(drawn_by_depth, NULL);
    arrput(drawn_by_depth[COUNT(open_parts) - 1], part.name);
    arrput(open_parts, part);
    return true;
}

bool draw_close_part(void)
{
    (void)arrpop(open_parts);
    return false;
}

/* Later parts come first, since they may need the earlier ones in order to fail. */
const char **draw_parts(void)
{
    const char **parts = NULL;
    FOR_EACH (level, drawn_by_depth)
        for (int i = COUNT(level) - 1; i >= 0; i--)
            arrput(parts, level[i]);
    return parts;
}

int draw_between(int least, int greatest)
{
    int choices = greatest - least + 1;
    assert(choices > 0);
    Part *part = &arrlast(open_parts);
    return least + (int)(mixed(part->seed, ++part->draws) % (uint64_t)choices);
}

bool draw_chance(int percent)
{
    return draw_between(1, 100) <= percent;
}

const char *draw_text(const char *alternatives)
{
    const char **starts = VECTOR(const char *, alternatives);
    for (const char *bar = strchr(alternatives, '|'); bar; bar = strchr(bar + 1, '|'))
        arrput(starts, bar + 1);
    const char *start = DRAW_FROM(starts);
    return pool_string(start, strcspn(start, "|"));
}

int draw_among(const int *values)
{
    return DRAW_FROM(values);
}
