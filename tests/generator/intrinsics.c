/* Draws array statements with transformational intrinsics, masks and vector subscripts. */
#include "generator.h"

enum { MOST_ELEMENTS = 5000 };

typedef struct {
    Procedure *procedure;
    const char *target;
    Shape shape;
} Statement;

static const char *alike(const Statement *statement)
{
    const char *section = sections_draw_alike(statement->procedure, statement->shape);
    return section ? section : statement->target;
}

static void reduce_dimension(const Statement *statement)
{
    Shape shape = statement->shape, larger = {.rank = shape.rank + 1};
    if (shape.rank == HIGHEST_RANK)
        return;
    int along = draw_between(0, shape.rank);
    for (int d = 0; d < larger.rank; d++)
        larger.extents[d] =
            d == along ? draw_between(1, statement->procedure->n) : shape.extents[d - (d > along)];
    const char *source = sections_draw_alike(statement->procedure, larger);
    if (source)
        say(statement->procedure,
            "%s = mod(int({sum(%s|maxval(%s|minloc(%s|count(40 < %s}, dim=%d)), int(top))",
            statement->target, source, source, source, source, along + 1);
}

static void spread(const Statement *statement)
{
    Shape shape = statement->shape, smaller = {.rank = shape.rank - 1};
    int along = draw_between(0, smaller.rank);
    for (int d = 0; d < smaller.rank; d++)
        smaller.extents[d] = shape.extents[d + (d >= along)];
    const char *source = sections_draw_alike(statement->procedure, smaller);
    if (source)
        say(statement->procedure, "%s = mix_@T(%s, spread(%s, %d, %d))", statement->target,
            alike(statement), source, along + 1, shape.extents[along]);
}

static void multiply(const Statement *statement)
{
    Procedure *procedure = statement->procedure;
    const int *extents = statement->shape.extents;
    int rank = statement->shape.rank, inner = draw_between(1, procedure->n);
    const char *left = sections_draw_alike(procedure, (Shape){2, {extents[0], inner}});
    const char *right = sections_draw_alike(procedure, (Shape){rank, {inner, extents[1]}});
    if (left && right && rank < HIGHEST_RANK)
        say(procedure, "%s = mod(matmul(mod(%s, top), mod(%s, top)), top)", statement->target, left,
            right);
}

static void reshape(const Statement *statement)
{
    const char *source = alike(statement);
    say(statement->procedure,
        "%s = {reshape(cshift([%s], @d), shape(%s))|"
        "unpack(cshift(pack(%s, %s > 30), 1), %s > 30, @v)}",
        statement->target, source, source, source, source, source);
}

static void mask(const Statement *statement)
{
    const char *operands[4];
    for (int i = 0; i < LENGTH_OF(operands); i++)
        operands[i] = alike(statement);
    if (draw_chance(30))
        say(statement->procedure, "%s = merge(%s, %s, %s > 50)", statement->target, operands[0],
            operands[1], operands[2]);
    else
        say(statement->procedure,
            "where (%s > 50)\n%s = %s\n%s = @d\nelsewhere {|(%s < 20)}\n%s = %s\nendwhere",
            operands[0], statement->target, operands[1], operands[2], operands[3], operands[1],
            statement->target);
}

static void reduce_all(const Statement *statement)
{
    const char *left = statement->target, *right = alike(statement);
    say(statement->procedure,
        "{place = place + count(%s > %s)|flag = flag .neqv. any(%s == %s)|"
        "total = total + maxval(%s)  + minval(%s)|place = place + sum(maxloc(%s, mask=%s > 9))}",
        left, right, left, right, left, right, left, right);
}

/* The subscripts run down from the end, so that none is stored twice. */
static void subscript_by_vector(const Statement *statement)
{
    Procedure *procedure = statement->procedure;
    Array **arrays = sections_arrays(procedure);
    const Array *array = DRAW_FROM(arrays);
    int count = statement->shape.extents[0], along = draw_between(0, array->rank - 1);
    if (statement->shape.rank > 1 || count > range_length(array->bounds[along]))
        return;
    const char **subscripts = NULL;
    for (int d = 0; d < array->rank; d++)
        arrput(subscripts,
               d == along
                   ? pool_format("[(%d - m, m = 0, %d)]", array->bounds[d].greatest, count - 1)
                   : expression_subscript(procedure, array->bounds[d], d, 0).text);
    const char *scattered = array_reference(array, subscripts);
    say(procedure, "{%s = %s|%s = %s}", statement->target, scattered, scattered, statement->target);
}

void intrinsics_statement(Procedure *procedure)
{
    static void (*const kinds[])(const Statement *) = {
        reduce_dimension, reduce_dimension,   spread, multiply, reshape, mask, mask,
        reduce_all,       subscript_by_vector};
    Array **arrays = sections_arrays(procedure);
    if (!arrays)
        return;
    Statement statement = {.procedure = procedure};
    statement.target = sections_draw(procedure, DRAW_FROM(arrays), &statement.shape, 1);
    if (sections_size(statement.shape) <= MOST_ELEMENTS)
        kinds[draw_between(0, LENGTH_OF(kinds) - 1)](&statement);
}
