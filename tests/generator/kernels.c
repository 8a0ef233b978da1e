/* Draws the nests that the optimizations look for: stencils, recurrences and products. */
#include "generator.h"

/* Sweeps a field, or one face of it. */
void kernels_stencil(Procedure *procedure)
{
    bool is_face = draw_chance(20) && procedure->arrays[0]->rank > 1;
    Array *target = expression_field(procedure, NULL);
    const Array *source = is_face && draw_chance(60) ? target : expression_field(procedure, target);
    loops_open_all(procedure, target->rank, is_face ? draw_between(0, target->rank - 1) : -1);
    const char *element = expression_element(procedure, target, draw_chance(5));
    const char *sum = draw_chance(50) ? element : (procedure->is_real ? "dble(step)" : "step");
    int reach = source == target ? 0 : DRAW_AMONG(0, 1, 1, 1, 2);
    for (int count = is_face ? 1 : draw_between(1, 4); count > 0; count--)
        PART
            sum = pool_format("%s + %d * %s", sum, count,
                              expression_element(procedure, source, reach));
    say(procedure, "%s = mod(%s, top)", element, sum);
    if (draw_chance(8))
        say(procedure, "total = total + %s", element);
    if (draw_chance(10))
        say(procedure, "%s = @v",
            expression_element(procedure, expression_field(procedure, source), 0));
    loops_close_all(procedure);
}

/* The element at the indices, moved along one dimension and perhaps along others. */
static const char *draw_neighbour(Procedure *procedure, const Array *array, int moved)
{
    const char **subscripts = NULL;
    for (int d = 0; d < array->rank; d++) {
        int reach = d == moved || draw_chance(15) ? DRAW_AMONG(1, 1, 1, 2) : 0;
        arrput(subscripts, expression_subscript(procedure, array->bounds[d], d, reach).text);
    }
    return array_reference(array, subscripts);
}

void kernels_recurrence(Procedure *procedure)
{
    Array *array = expression_field(procedure, NULL);
    loops_open_all(procedure, array->rank, -1);
    const char *guard = draw_chance(20) ? "if (@c) " : "";
    for (int statements = DRAW_AMONG(1, 1, 2); statements > 0; statements--) {
        array->is_target = true;
        const char *value = draw_neighbour(procedure, array, 0);
        for (int count = draw_between(1, 5); count > 0; count--)
            PART
                value = pool_format("abs(top - %s - %s)", value,
                                    draw_neighbour(procedure, array, count % array->rank));
        if (draw_chance(15))
            array = expression_field(procedure, NULL);
        say(procedure, "%s%s = abs(%s - @e)", guard, expression_element(procedure, array, 0),
            pool_format("min(top, %s)", value));
    }
    loops_close_all(procedure);
}

/* An element whose subscripts follow two of the loops i, j and k. */
static const char *matrix_element(Procedure *procedure, const Array *matrix, int row, int column)
{
    const char *first = expression_subscript(procedure, matrix->bounds[0], row, 0).text;
    const char *second = expression_subscript(procedure, matrix->bounds[1], column, 0).text;
    return array_reference(matrix, WORDS(first, second));
}

void kernels_product(Procedure *procedure)
{
    Array *product = expression_field(procedure, NULL);
    const Array *left = expression_field(procedure, product);
    const Array *right = expression_field(procedure, product);
    if (product->rank != 2 || left == product)
        return;
    procedure->wildness /= 3;
    int outer = draw_between(0, 2);
    int turn = draw_between(1, 2);
    bool is_dot = (outer + 2 * turn) % 3 == 2 && draw_chance(50);
    loops_open(procedure, outer);
    loops_open(procedure, (outer + turn) % 3);
    const char *element = is_dot ? matrix_element(procedure, product, 0, 1) : NULL;
    const char *sum = is_dot && draw_chance(60) ? "t1" : element;
    if (is_dot)
        say(procedure, "%s = 0", sum);
    loops_open(procedure, (outer + 2 * turn) % 3);
    sum = sum ? sum : matrix_element(procedure, product, 0, 1);
    const char *factor = draw_chance(75) ? matrix_element(procedure, left, 0, 2)
                                         : matrix_element(procedure, left, 2, 0);
    const char *other = draw_chance(75) ? matrix_element(procedure, right, 2, 1)
                                        : matrix_element(procedure, right, 1, 2);
    say(procedure, "%s = %s %s %s * %s", sum, sum, draw_text("+|+|-"), factor, other);
    loops_close(procedure);
    if (is_dot && sum != element)
        say(procedure, "%s = t1", element);
    loops_close_all(procedure);
    array_reduce(procedure, product);
}
