/* Draws eliminations with pivoting, and their relatives. They work modulo `top`, and so are exact.
 */
#include "generator.h"

static const char *at(const Array *matrix, const char *row, const char *column)
{
    return array_reference(matrix, WORDS(row, column));
}

/* Leaves the row of the pivot, from k to n, in `copy`. */
static void find_pivot(Procedure *procedure, const Array *matrix)
{
    if (!matrix->origin && draw_chance(25)) {
        say(procedure, "copy = k - 1 + maxloc(abs(%s), 1)", at(matrix, "k:n", "k"));
        return;
    }
    const char *candidate = draw_chance(85) ? at(matrix, "i", "k") : at(matrix, "k", "i");
    say(procedure, "copy = k\nbest = {abs(%s)|0}", at(matrix, "k", "k"));
    loops_open_between(procedure, "i", "{k + 1|k}", "n");
    say(procedure, "if (abs(%s) {>|>|>=} best) then\nbest = abs(%s)\ncopy = i\nend if", candidate,
        candidate);
    loops_close(procedure);
}

static void swap(Procedure *procedure, const char *one, const char *other)
{
    say(procedure, "t1 = %s\n%s = %s\n%s = t1", one, one, other, other);
}

static void swap_with_pivot(Procedure *procedure, const Array *matrix)
{
    say(procedure, "if ({copy /= k|copy > 0}) then");
    loops_open_between(procedure, "j", "{1|k}", "n");
    if (draw_chance(80))
        swap(procedure, at(matrix, "k", "j"), at(matrix, "copy", "j"));
    else
        swap(procedure, at(matrix, "j", "k"), at(matrix, "j", "copy"));
    loops_close(procedure);
    say(procedure, "end if\n{|place = mod(3 * place + copy, 1000)}");
}

static void scale_column(Procedure *procedure, const Array *matrix)
{
    const char *element = at(matrix, "i", "k"), *pivot = at(matrix, "k", "k");
    say(procedure, "t2 = %s + 1", pivot);
    loops_open_between(procedure, "i", "k + 1", "n");
    say(procedure, "%s = modulo(%s * {t2|%s}, top)", element, element, pivot);
    loops_close(procedure);
}

/* The update with no remainder is the one that the optimizations know. */
static void update_rest(Procedure *procedure, const Array *matrix)
{
    bool swaps_here = draw_chance(20), is_plain = draw_chance(50);
    const char *element = at(matrix, "i", "j"), *factor = at(matrix, "k", "j");
    loops_open_between(procedure, "j", "k + 1", "n");
    if (swaps_here)
        swap(procedure, at(matrix, "copy", "j"), factor);
    if (draw_chance(20))
        factor = at(matrix, "j", "k");
    say(procedure, "t2 = %s", factor);
    const char *first = draw_text("k + 1|k + 1|k + 1|j|1");
    loops_open_between(procedure, "i", first, "n");
    const char *product = pool_format("%s * {t2|%s}", at(matrix, "i", "k"), factor);
    const char *guard = *first == '1' ? "if (i /= k) " : "";
    if (is_plain)
        say(procedure, "%s%s = %s - %s", guard, element, element, product);
    else
        say(procedure, "%s%s = modulo(%s - %s, top)", guard, element, element, product);
    loops_close(procedure);
    loops_close(procedure);
    if (is_plain)
        array_reduce(procedure, matrix);
}

static void eliminate(Procedure *procedure, const Array *matrix)
{
    loops_open_between(procedure, "k", "1", "{n - 1|n}");
    say(procedure, "copy = k");
    if (draw_chance(75))
        PART {
            find_pivot(procedure, matrix);
            say(procedure, "{||if (best == 96) %s|if (best < 50) %s}", procedure->loops[0].cycle,
                procedure->loops[0].exit);
            if (draw_chance(80))
                swap_with_pivot(procedure, matrix);
        }
    PART
        scale_column(procedure, matrix);
    PART
        update_rest(procedure, matrix);
    loops_close_all(procedure);
}

/* The first column of another matrix is the right-hand side. */
static void substitute(Procedure *procedure, const Array *matrix)
{
    const Array *side = expression_field(procedure, matrix);
    const char *own = at(side, "k", "1"), *other = at(side, "i", "1");
    bool falls = draw_chance(50);
    say(procedure, "do k = %s\nt1 = %s\ndo i = %s", falls ? "n, 1, -1" : "1, n", own,
        draw_chance(50) ? "1, k - 1" : "k + 1, n");
    if (draw_chance(50))
        say(procedure, "%s = modulo(%s - %s * {t1|%s}, top)", other, other, at(matrix, "i", "k"),
            own);
    else
        say(procedure, "t1 = t1 - {%s|%s} * %s", at(matrix, "k", "i"), at(matrix, "i", "k"), other);
    say(procedure, "end do\n%s = modulo(t1, top)\nend do", own);
}

static void shorten_paths(Procedure *procedure, const Array *matrix)
{
    loops_open_between(procedure, "k", "1", "n");
    loops_open(procedure, 1);
    loops_open(procedure, 0);
    const char *direct = at(matrix, "i", "j");
    const char *detour = pool_format("%s + %s", at(matrix, "i", "k"), at(matrix, "k", "j"));
    say(procedure, "{%s = min(%s, %s)|if (%s < %s) %s = %s|%s = mod(%s + 1, top)}", direct, direct,
        detour, detour, direct, direct, detour, direct, detour);
    loops_close_all(procedure);
}

void factorizations_any(Procedure *procedure)
{
    const Array *matrix = expression_field(procedure, NULL);
    PART (draw_chance(80) ? eliminate : shorten_paths)
        (procedure, matrix);
    if (draw_chance(50))
        PART
            substitute(procedure, matrix);
}
