/* The procedures that all cases use. A name ends in its type, and perhaps in its rank. */
#include <string.h>

#include "generator.h"

static const char *const VALUE =
    "mod(seed + mod(i, 89) * (i + 7 * j) + 5 * j * j + k * (31 + i), 97)";

typedef struct {
    const char *text, *type;
    const char **procedures;
} Support;

/* Adds the procedure if the text names it. */
static void offer(Support *support, const char *name, const char *heading, const char *body)
{
    if (strstr(support->text, pool_format("%s(", name)))
        arrput(support->procedures,
               pool_format("%s\n%send %s", heading, body,
                           strstr(heading, "function") ? "function" : "subroutine"));
}

static void offer_subroutine(Support *support, const char *name, const char *dummies,
                             const char *body)
{
    offer(support, name, pool_format("subroutine %s(%s)", name, dummies), body);
}

/* A nest over all of x, which has an assumed shape or, for the rank 0, `count` elements. */
static const char *sweep(const Support *support, int rank, const char *before, const char *after)
{
    static const char *const shapes[] = {"count", ":", ":, :", ":, :, :"};
    static const char *const elements[] = {"x(i)", "x(i)", "x(i, j)", "x(i, j, k)"};
    const char *nest = pool_format("    %s%s%s\n", before, elements[rank], after);
    for (int d = 0; d < rank || d == 0; d++)
        nest = pool_format("  do %c = 1, %s\n%s  end do\n", "ijk"[d],
                           rank ? pool_format("size(x, %d)", d + 1) : "count", nest);
    return pool_format("  integer :: count, seed, i, j, k\n  integer(8) :: s\n  %s :: x(%s)\n"
                       "  j = 1; k = 1; s = 0\n%s",
                       support->type, shapes[rank], nest);
}

static void offer_sweeps(Support *support, const char *suffix, int rank)
{
    const char *array = rank ? "x" : "count, x";
    offer_subroutine(support, pool_format("fill_%s_%d", suffix, rank),
                     pool_format("%s, seed", array),
                     sweep(support, rank, "", pool_format(" = %s", VALUE)));
    offer_subroutine(support, pool_format("show_%s_%d", suffix, rank), array,
                     pool_format("%s  print *, s\n", sweep(support, rank, "s = s + int(",
                                                           ", 8) * (i + 101 * j + 10007 * k)")));
}

/* Filling and showing through files takes little code for each array, and so little time to build.
 * Unit 11 has integers, unit 12 reals, and unit 13 what is to be shown. */
static void offer_files(Support *support, const char *suffix, int unit)
{
    offer_subroutine(support, pool_format("open_%s", suffix), "",
                     pool_format("  integer, parameter :: seed = 0, j = 1, k = 1\n  integer :: i\n"
                                 "  logical, save :: is_open = .false.\n  if (is_open) return\n"
                                 "  is_open = .true.\n"
                                 "  open (%d, status='scratch', access='stream')\n"
                                 "  write (%d) (%s(%s), i = 1, %d)\n",
                                 unit, unit, unit == 12 ? "dble" : "", VALUE,
                                 NUMBERS_ON_FILE + 100));
    offer_subroutine(support, pool_format("digest_%s", suffix), "count",
                     pool_format("  integer :: count, i\n  integer(8) :: s\n  %s :: x(count)\n"
                                 "  read (13, pos=1) x\n  s = 0\n  do i = 1, count\n"
                                 "    s = s + int(x(i), 8) * i\n  end do\n  print *, s\n",
                                 support->type));
}

static void offer_arithmetic(Support *support, const char *suffix)
{
    const char *type = support->type, *mix = pool_format("mix_%s", suffix);
    offer(support, mix, pool_format("elemental %s function %s(x, y)", type, mix),
          pool_format("  %s, intent(in) :: x, y\n  %s = abs(x - y)\n", type, mix));
    const char *next = pool_format("next_%s", suffix);
    offer(support, next, pool_format("%s function %s()", type, next),
          pool_format("  integer, save :: seed = 1\n  seed = mod(75 * seed + 74, 65537)\n"
                      "  %s = mod(seed, 97)\n",
                      next));
    offer_subroutine(support, pool_format("nudge_%s", suffix), "x, y",
                     pool_format("  %s :: x, y\n  x = abs(x - y)\n", type));
    offer_subroutine(support, pool_format("copy_%s", suffix), "count, x, y",
                     pool_format("  integer :: count, i\n  %s :: x(*), y(*)\n"
                                 "  do i = 1, count\n    y(i) = x(i)\n  end do\n",
                                 type));
    offer_subroutine(support, pool_format("combine_%s", suffix), "count, x, y, z",
                     pool_format("  integer :: count, i\n  %s :: x(count), y(count), z(count)\n"
                                 "  do i = 1, count\n    z(i) = abs(x(i) - y(i))\n  end do\n",
                                 type));
}

const char **support_procedures(const char *text)
{
    Support support = {.text = text};
    for (int is_real = 0; is_real < 2; is_real++) {
        const char *suffix = is_real ? "real" : "integer";
        support.type = procedure_type(is_real);
        offer_arithmetic(&support, suffix);
        offer_files(&support, suffix, 11 + is_real);
        for (int rank = 0; rank <= HIGHEST_RANK; rank++)
            offer_sweeps(&support, suffix, rank);
    }
    return support.procedures;
}
