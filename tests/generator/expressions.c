/* Draws subscripts that stay in bounds, and values that stay small. */
#include <string.h>

#include "generator.h"

enum { ATTEMPTS = 6 };

static bool is_within(Range range, Range bounds)
{
    return range.least >= bounds.least && range.greatest <= bounds.greatest;
}

static Index shifted(Index index, int offset)
{
    return (Index){pool_format("%s%s", index.text, procedure_offset(offset)),
                   {index.range.least + offset, index.range.greatest + offset}};
}

static Index draw_indirect_subscript(Procedure *procedure, Range bounds, Index otherwise)
{
    const char *element = expression_expand(procedure, "@e");
    /* gfortran 12 overlooks that a FORALL reads its target in a subscript, and stores too early. */
    if (procedure->forall_target && strstr(element, procedure->forall_target->name))
        return otherwise;
    return (Index){
        pool_format("%d + modulo(int(%s), %d)", bounds.least, element, range_length(bounds)),
        bounds};
}

static Index draw_wild_subscript(Procedure *procedure, Range bounds, Index index)
{
    int n = procedure->n, p = procedure->p;
    int least = index.range.least, greatest = index.range.greatest;
    Index other = DRAW_FROM(procedure->loops).index;
    switch (draw_between(0, 11)) {
    case 0:
        return (Index){pool_format("n + 1 - %s", index.text), {n + 1 - greatest, n + 1 - least}};
    case 1:
        return shifted((Index){pool_format("2 * %s", index.text), {2 * least, 2 * greatest}},
                       draw_between(-1, 0));
    case 2:
        return (Index){pool_format("%s + p", index.text), {least + p, greatest + p}};
    case 3:
        return (Index){pool_format("%s - p", index.text), {least - p, greatest - p}};
    case 4:
        return (Index){pool_format("(%s + 1) / 2", index.text),
                       {(least + 1) / 2, (greatest + 1) / 2}};
    case 5:
        return (Index){pool_format("min(%s + 1, n)", index.text), {1, n}};
    case 6:
        return (Index){pool_format("modulo(%s, n) + 1", index.text), {1, n}};
    case 7:
        return (Index){pool_format("%s + %s", index.text, other.text),
                       {least + other.range.least, greatest + other.range.greatest}};
    case 8:
        return draw_indirect_subscript(procedure, bounds, other);
    default:
        return other;
    }
}

static const Loop *loop_for(const Procedure *procedure, int dimension)
{
    FOR_INDEX (i, procedure->loops)
        if (procedure->loops[i].dimension == dimension)
            return &procedure->loops[i];
    return NULL;
}

static Index draw_subscript(Procedure *procedure, Range bounds, int dimension, int reach)
{
    const Loop *loop = loop_for(procedure, dimension);
    for (int attempt = 0; procedure->loops && attempt < ATTEMPTS; attempt++) {
        Index index;
        if (procedure->copies && draw_chance(20))
            index = DRAW_FROM(procedure->copies);
        else if (draw_chance(procedure->wildness))
            index = draw_wild_subscript(procedure, bounds,
                                        loop ? loop->index : arrlast(procedure->loops).index);
        else if (loop && !draw_chance(procedure->wildness / 2))
            index = shifted(loop->index, draw_chance(40) ? 0 : draw_between(-reach, reach));
        else
            break;
        if (is_within(index.range, bounds))
            return index;
    }
    int inside = draw_between(bounds.least, bounds.greatest);
    int fixed = DRAW_AMONG(bounds.least, bounds.greatest, inside);
    return (Index){procedure_number(procedure, fixed), {fixed, fixed}};
}

Index expression_subscript(Procedure *procedure, Range bounds, int dimension, int reach)
{
    const Loop *loop = loop_for(procedure, dimension);
    Index index = {pool_format("%d", bounds.least), {bounds.least, bounds.least}};
    if (loop && is_within(loop->index.range, bounds))
        index = loop->index;
    PART
        index = draw_subscript(procedure, bounds, dimension, reach);
    return index;
}

const char *expression_element(Procedure *procedure, const Array *array, int reach)
{
    const char **subscripts = NULL;
    for (int d = 0; d < array->rank; d++) {
        int dimension = d;
        if (array->rank == 1 && procedure->loops && draw_chance(50))
            dimension = procedure->loops[0].dimension;
        arrput(subscripts,
               expression_subscript(procedure, array->bounds[d], dimension, reach).text);
    }
    return array_reference(array, subscripts);
}

Array *expression_field(const Procedure *procedure, const Array *other)
{
    Array **fields = NULL;
    FOR_EACH (array, procedure->arrays)
        if (array->rank == procedure->arrays[0]->rank && array != other)
            arrput(fields, array);
    return fields ? DRAW_FROM(fields) : procedure->arrays[0];
}

/* Most reads of what the nest writes would keep it from being shared out. */
static const char *draw_read(Procedure *procedure)
{
    const Array *array = DRAW_FROM(procedure->arrays);
    if (array->is_target)
        array = DRAW_FROM(procedure->arrays);
    bool stays = array->is_target && draw_chance(70);
    return expression_element(procedure, array, stays ? 0 : DRAW_AMONG(1, 1, 2));
}

static const char *draw_term(Procedure *procedure)
{
    if (procedure->temporaries && draw_chance(60))
        return DRAW_FROM(procedure->temporaries);
    if (draw_chance(procedure->wildness / 3))
        return draw_text("t1|t2|copy|best|i|j");
    if (procedure->loops && draw_chance(20))
        return DRAW_FROM(procedure->loops).index.text;
    if (draw_chance(procedure->wildness))
        return expression_expand(procedure, "mix_@T(@e, @e)");
    return draw_chance(20) ? draw_text("step|p|n") : draw_read(procedure);
}

static const char *draw_condition(Procedure *procedure)
{
    if (!procedure->loops || draw_chance(50))
        return expression_expand(procedure, "{@e > 48|@e < 20|@e > @t|@t > 80|p == 1}");
    const char *index = DRAW_FROM(procedure->loops).index.text;
    if (draw_chance(40))
        return pool_format("mod(%s + %s, 2) %s", procedure->loops[0].index.text, index,
                           draw_text("== 0|/= 0|== 1|== mod(step, 2)"));
    const char *form = draw_text("> @d|== @d|< n - @d|/= n");
    return pool_format("%s %s", index, expression_expand(procedure, form));
}

static const char *draw_for_mark(Procedure *procedure, char mark)
{
    switch (mark) {
    case 'e':
        return draw_read(procedure);
    case 't':
        return draw_term(procedure);
    case 'v':
        return expression_expand(procedure,
                                 draw_text("mod(@e + @t, top)|mod(@d * @e + @t + @d, top)|"
                                           "mod(@e + 2 * @t + 3 * @t, top)"));
    case 'c':
        return draw_condition(procedure);
    default:
        return pool_format("%d", draw_between(1, 5));
    }
}

/* What a mark stands for once its part is left out. */
static const char *simplest_for_mark(const Procedure *procedure, char mark)
{
    switch (mark) {
    case 'c':
        return "p > 0";
    case 'd':
        return "1";
    default:
        return procedure->is_real ? "1d0" : "1";
    }
}

/* Draws for the mark that the text starts with, and moves past it. */
static const char *expand_mark(Procedure *procedure, const char **text)
{
    const char *mark = *text;
    if (*mark == '{') {
        *text = strchr(mark, '}') + 1;
        const char *chosen = pool_string(mark + 1, strcspn(mark + 1, "|}"));
        PART
            chosen = draw_text(pool_string(mark + 1, strcspn(mark + 1, "}")));
        return expression_expand(procedure, chosen);
    }
    *text += 2;
    if (mark[1] == 'T')
        return procedure->is_real ? "real" : "integer";
    const char *drawn = simplest_for_mark(procedure, mark[1]);
    PART
        drawn = draw_for_mark(procedure, mark[1]);
    return drawn;
}

const char *expression_expand(Procedure *procedure, const char *pattern)
{
    const char *rest = strpbrk(pattern, "@{");
    if (!rest)
        return pattern;
    int length = (int)(rest - pattern);
    const char *drawn = expand_mark(procedure, &rest);
    return pool_format("%.*s%s%s", length, pattern, drawn, expression_expand(procedure, rest));
}
