/* Spells a question as a series of numbers, each after a letter that says what it is. */
#include "poly/question.h"

/* In hexadecimal, lowest digit first. */
static void put_number(char **text, char role, int64_t number)
{
    arrput(*text, role);
    for (uint64_t rest = (uint64_t)number; rest; rest /= 16)
        arrput(*text, "0123456789ABCDEF"[rest % 16]);
}

static void put_affine(char **text, char role, const Affine *affine)
{
    put_number(text, role, affine->constant);
    for (int depth = 0; depth <= affine_innermost(affine); depth++)
        put_number(text, 'i', affine->loops[depth]);
    FOR_EACH (coefficient, affine->parameters)
        put_number(text, 'p', coefficient);
}

static void put_loop(char **text, const Loop *loop)
{
    put_number(text, 'd', loop->depth);
    FOR_INDEX (i, loop->lower)
        put_affine(text, 'l', &loop->lower[i]);
    FOR_INDEX (i, loop->upper)
        put_affine(text, 'u', &loop->upper[i]);
}

char *question_of_footprint(const Nest *nest, const Loop *loop, const Subscript *subscripts,
                            int count, const Clamp *clamps)
{
    char *text = NULL;
    put_number(&text, 'n', COUNT(nest->scope.parameters));
    for (const Loop *around = loop; around; around = around->parent) {
        put_loop(&text, around);
        FOR_EACH (clamp, clamps)
            if (clamp.loop == around && clamp.is_within_bounds)
                arrput(text, 'w');
    }
    FOR_EACH (clamp, clamps) {
        put_number(&text, 'c', clamp.loop->depth);
        put_number(&text, 'b', clamp.side);
    }
    for (int d = 0; d < count; d++) {
        put_number(&text, 's', subscripts[d].kind);
        put_affine(&text, 'f', &subscripts[d].lower);
        put_affine(&text, 't', &subscripts[d].upper);
    }
    return pool_string(text, arrlenu(text));
}
