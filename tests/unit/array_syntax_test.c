/* The loops that array statements become: their bounds, their order, and that temporaries appear
 * only where they are needed. tests/programs/arrays checks what the loops compute. */
#include "front_support.h"

#include "analysis/effects.h"
#include "mapping/layout.h"
#include "normalize/array_syntax.h"

static const char *loops_of(const char *statements)
{
    const char *text = pool_format("subroutine s(k, n)\n"
                                   "real a(20), b(0:19), g(8,9), h(8,9), plain(20)\n"
                                   "!HPF$ DISTRIBUTE (BLOCK) :: a, b\n"
                                   "!HPF$ DISTRIBUTE (*,BLOCK) :: g, h\n"
                                   "%s\n"
                                   "end\n",
                                   statements);
    Program *program = analyzed(source_of(FREE, text));
    layout_give_all(program->units[0]);
    effects_analyze(program->units);
    normalize_array_syntax(&(Translation){.program = program}, program->units[0]);
    assert_true(verify_program(program, "array-syntax"));
    return text_of(program, &(EmitOptions){0});
}

static int count_of(const char *text, const char *part)
{
    int count = 0;
    for (text = strstr(text, part); text; text = strstr(text + 1, part))
        count++;
    return count;
}

static void assert_needs(const char *statements, int loops, int temporaries)
{
    const char *text = loops_of(statements);
    if (count_of(text, "end do") != loops || count_of(text, "deallocate") != temporaries)
        fail_msg("expected %d loops and %d temporaries in:\n%s", loops, temporaries, text);
}

static void loops_follow_the_target(void **state)
{
    (void)state;
    const char *text = loops_of("a(2:n) = (b(0:n-2) + 1)*b(n-1:1:-1)");
    assert_holds(text, "do i1 = 2, n");
    assert_holds(text, "a(i1) = (b(i1 - 2) + 1) * b(n - i1 + 1)");
    assert_holds(loops_of("forall (j = 1:9, i = 1:8) g(i,j) = 0"), "1, 8\n      g(");
}

static void ordinary_arrays_are_left_alone(void **state)
{
    (void)state;
    assert_needs("plain = cshift(plain, 1) + a(3)", 0, 0);
}

static void overlap_needs_a_temporary_only_in_both_directions(void **state)
{
    (void)state;
    assert_holds(loops_of("a(2:n) = a(1:n-1)"), "do i1 = n, 2, -1");
    assert_needs("a(1:n-1) = a(2:n)", 1, 0);
    assert_needs("a(1:19:2) = a(2:20:2)", 1, 0);
    assert_needs("a(1:k) = a(2*k:k+1:-1)", 1, 0);
    assert_needs("a = a/a(k) - maxval(int(a))", 2, 0);
    assert_needs("g(k,:) = g(n,:)", 1, 0);
    assert_needs("forall (i = k+1:8, j = k+1:9) g(i,j) = g(i,j) - g(i,k)*g(k,j)", 2, 0);
    assert_needs("a(2:19) = a(1:18) + a(3:20)", 2, 1);
    assert_needs("a = a(20:1:-1)", 2, 1);
}

static void masks_are_saved_only_if_they_may_change_elsewhere(void **state)
{
    (void)state;
    assert_needs("where (a > 0)\na = -a\nb = a\nelsewhere\nb = 0\nend where", 1, 0);
    assert_needs("where (a > 0)\nb = 1\nplain = b(19:0:-1)\nend where", 2, 0);
    assert_needs("where (a > 0)\na = -a\nb = a(20:1:-1)\nend where", 3, 1);
}

static void shifts_become_pieces_and_not_copies(void **state)
{
    (void)state;
    assert_needs("a = cshift(b, 1) + cshift(b, -1) + eoshift(b, 1)", 3, 0);
    assert_needs("a = cshift(b, k)", 2, 0);
    assert_needs("h = cshift(cshift(g, 1, 1), 1, 2)", 8, 0);
}

static void products_are_summed_in_their_target(void **state)
{
    (void)state;
    assert_needs("h = matmul(g(:,1:8), g)", 5, 0);
    assert_needs("g = matmul(g(:,1:8), h)", 7, 1);
}

static void inquiries_are_arithmetic(void **state)
{
    (void)state;
    const char *text = loops_of("k = size(g(2:,3:n) + 1, 2)");
    assert_holds(text, "k = max(n - 2, 0)");
}

static void forall_stays_if_a_callee_may_define_its_index(void **state)
{
    (void)state;
    assert_holds(loops_of("forall (i = 1:8, j = 1:9) g(i,j) = unknown(i) + g(1,j)"), "forall");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loops_follow_the_target),
        cmocka_unit_test(ordinary_arrays_are_left_alone),
        cmocka_unit_test(overlap_needs_a_temporary_only_in_both_directions),
        cmocka_unit_test(masks_are_saved_only_if_they_may_change_elsewhere),
        cmocka_unit_test(shifts_become_pieces_and_not_copies),
        cmocka_unit_test(products_are_summed_in_their_target),
        cmocka_unit_test(inquiries_are_arithmetic),
        cmocka_unit_test(forall_stays_if_a_callee_may_define_its_index),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
