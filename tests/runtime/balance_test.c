/* BLOCK over the extent in use, and what must stay right while blocks are cut anew. */
#include "arrays/cuts.h"
#include "arrays/usage.h"
#include "hpfc/scales.h"
#include "scenes.h"

static const int64_t BY_COLUMNS[] = {HPFC_WHOLE, 0, HPFC_BLOCK, 0};

/* Each test has its own number of columns, and so its own usage. */
static hpfc_array *new_matrix(int64_t rows, int64_t columns)
{
    hpfc_array *array = hpfc_new("a", 2, NUMBERS(1, rows, 1, columns), NULL, sizeof(int64_t));
    hpfc_distribute(array, BY_COLUMNS, NUMBERS(0));
    return array;
}

/* a(1:rows, first:last) += 1. Returns how many columns this rank ran. */
static int64_t increment(hpfc_array *array, int64_t rows, int64_t first, int64_t last)
{
    static hpfc_site *site;
    int64_t box[2], columns = 0;
    if (hpfc_nest(&site, "test:1", &array, 1, NUMBERS(rows, first, last), 3)) {
        hpfc_axis(
            site, 1,
            &(hpfc_axis_description){HPFC_AXIS_BLOCK, 2, 1, 0, first, last, .encloses_all = 1});
        hpfc_window(site, 1, HPFC_ANYWHERE, 0, 0);
        while (hpfc_describe(site, box)) {
            hpfc_reads(site, 1, NUMBERS(1, rows, box[0], box[1]));
            hpfc_writes(site, 1, NUMBERS(1, rows, box[0], box[1]));
        }
    }
    hpfc_view view;
    hpfc_start(site, &view);
    while (hpfc_next(site, box))
        for (int64_t j = box[0]; j <= box[1]; j++, columns++)
            for (int64_t i = 1; i <= rows; i++)
                ++*view_element(&view, 2, NUMBERS(i, j));
    return columns;
}

static int64_t element(hpfc_array *array, const int64_t *subscripts)
{
    int64_t value = -1;
    hpfc_get(array, subscripts, &value);
    return value;
}

/* The points of i = 1..n, j = 1..i and, if `is_cubic`, k = 1..j, before each i. */
static int64_t *triangle(int64_t n, bool is_cubic)
{
    int64_t *before = test_calloc((size_t)n + 1, sizeof *before);
    for (int64_t i = 1; i <= n; i++)
        before[i] = before[i - 1] + (is_cubic ? i * (i + 1) / 2 : i);
    return before;
}

static void cuts_use_the_fewest_ranks_that_reach_the_least_maximum(void **state)
{
    (void)state;
    int64_t *before = triangle(6, false), cuts[5];
    assert_int_equal(hpfc_rt_cuts_even(before, 6, 5, cuts), 6);
    assert_memory_equal(cuts, NUMBERS(0, 3, 4, 5, 6), sizeof cuts);
    test_free(before);
}

static void cuts_make_the_largest_piece_least(void **state)
{
    (void)state;
    static const int64_t largest[] = {83739435, 41873160, 21058155, 10621884};
    int64_t *before = triangle(1000, true), cuts[16];
    for (int i = 0; i < 4; i++)
        assert_int_equal(hpfc_rt_cuts_even(before, 1000, 2 << i, cuts), largest[i]);
    test_free(before);
}

static void data_follows_equal_work(void **state)
{
    (void)state;
    enum { COLUMNS = 700 };
    hpfc_array *array = new_matrix(8, COLUMNS);
    increment(array, 8, 1, COLUMNS);
    static hpfc_weights *scales;
    assert_true(hpfc_scales(&scales, NUMBERS(1, COLUMNS, 1, 0), 4));
    for (int64_t j = 1; j <= COLUMNS; j++)
        hpfc_weigh(scales, j * (j + 1) / 2);
    hpfc_even_out(scales, array, 2);
    assert_false(hpfc_scales(&scales, NUMBERS(1, COLUMNS, 1, 0), 4));
    int64_t *before = triangle(COLUMNS, true), cuts[64];
    hpfc_rt_cuts_even(before, COLUMNS, hpfc_ranks(), cuts);
    cuts[hpfc_ranks()] = COLUMNS;
    assert_int_equal(increment(array, 8, 1, COLUMNS), cuts[hpfc_rank() + 1] - cuts[hpfc_rank()]);
    for (int64_t j = 1; j <= COLUMNS; j += 9)
        assert_int_equal(element(array, NUMBERS(8, j)), 2);
    test_free(before);
    hpfc_free(&array);
}

static void an_array_that_is_cut_apart_moves_no_other(void **state)
{
    (void)state;
    enum { COLUMNS = 1200 };
    hpfc_array *table = new_matrix(8, COLUMNS);
    int64_t even_share = increment(table, 8, 1, COLUMNS);
    hpfc_array *range = hpfc_new("range", 2, NUMBERS(1, 1, 1, COLUMNS), NULL, sizeof(int64_t));
    hpfc_cut_apart(range);
    hpfc_distribute(range, BY_COLUMNS, NUMBERS(0));
    static hpfc_weights *scales;
    hpfc_scales(&scales, NUMBERS(1, COLUMNS, 1, 0), 4);
    for (int64_t j = 1; j <= COLUMNS; j++)
        hpfc_weigh(scales, j * j);
    hpfc_even_out(scales, range, 2);
    assert_everywhere(increment(table, 8, 1, COLUMNS) == even_share);
    int64_t weighted_share = increment(range, 1, 1, COLUMNS);
    assert_everywhere(hpfc_ranks() == 1 || hpfc_rank() > 0 || weighted_share > even_share);
    hpfc_free(&range);
    hpfc_free(&table);
}

static void the_first_nest_is_shared_without_a_message(void **state)
{
    (void)state;
    hpfc_array *array = new_matrix(100, 2000);
    tally = (Tally){0};
    int64_t columns = increment(array, 50, 11, 10 + 20 * hpfc_ranks());
    assert_everywhere(columns == 20 && tally.sends == 0);
    assert_everywhere(element(array, NUMBERS(50, 11)) == 1 && element(array, NUMBERS(1, 10)) == 0);
    hpfc_free(&array);
}

static void whole_arrays_stay_as_declared(void **state)
{
    (void)state;
    hpfc_array *array = new_matrix(10, 300);
    int64_t era = hpfc_rt_usage_era();
    for (int64_t j = 1; j <= 300; j++)
        increment(array, 10, j, j);
    for (int64_t last = 300; last > 0; last--)
        increment(array, 10, 1, last);
    assert_everywhere(hpfc_rt_usage_era() == era);
    hpfc_free(&array);
}

static void sections_and_dummies_follow_their_parent(void **state)
{
    (void)state;
    int64_t used = 12 * hpfc_ranks(), columns = 0;
    hpfc_array *array = new_matrix(40, 1000);
    for (int64_t j = 1; j <= used; j++)
        hpfc_put(array, NUMBERS(2, j), &j);
    hpfc_array *column = hpfc_section(array, NUMBERS(1, 40, 1, used, used, 0));
    hpfc_array *backwards = hpfc_section(array, NUMBERS(2, 2, 0, used, 1, -2));
    hpfc_array *dummy = hpfc_dummy(array, 2, NUMBERS(1, 40, 1, 1000));
    hpfc_distribute(dummy, BY_COLUMNS, NUMBERS(0));
    for (int round = 0; round < 5; round++)
        columns = increment(dummy, 4, 1, used);
    assert_everywhere(columns == 12);
    assert_everywhere(element(column, NUMBERS(2)) == used + 5);
    assert_everywhere(element(backwards, NUMBERS(2)) == used + 3);
    hpfc_free(&dummy);
    for (int64_t extent = 1000; extent > 0; extent = extent == used ? 0 : used) {
        dummy = hpfc_dummy(array, 2, NUMBERS(1, 40, 1, extent));
        hpfc_distribute(dummy, BY_COLUMNS, NUMBERS(0));
        assert_everywhere(dummy->store == array->store);
        hpfc_free(&dummy);
    }
    hpfc_free(&column);
    hpfc_free(&backwards);
    hpfc_free(&array);
}

static void growth_takes_few_cuts_and_overloads_no_rank(void **state)
{
    (void)state;
    enum { COLUMNS = 600 };
    hpfc_array *array = new_matrix(3, COLUMNS);
    int64_t era = hpfc_rt_usage_era(), most = 0;
    for (int64_t last = 1; last <= COLUMNS; last++)
        most = greater(most, increment(array, 3, 1, last));
    assert_everywhere(most <= ceiling_divide(COLUMNS, hpfc_ranks()));
    assert_everywhere(hpfc_rt_usage_era() - era <= 12);
    for (int64_t j = 1; j <= COLUMNS; j++)
        assert_everywhere(element(array, NUMBERS(3, j)) == COLUMNS + 1 - j);
    hpfc_free(&array);
}

static void columns_are_as_long_as_their_use(void **state)
{
    (void)state;
    hpfc_array *array = new_matrix(1000, 60);
    increment(array, 30, 1, 60);
    assert_everywhere(interval_length(array->store->kept.along[0]) == 32);
    increment(array, 33, 1, 60);
    assert_everywhere(interval_length(array->store->kept.along[0]) == 48);
    hpfc_put(array, NUMBERS(200, 60), NUMBERS(7));
    assert_everywhere(element(array, NUMBERS(999, 1)) == 0);
    int64_t *all = calloc(60000, sizeof *all), sum = 0;
    hpfc_gather(array, all);
    for (int e = 0; e < 60000; e++)
        sum += all[e];
    bool is_right = sum == 63 * 60 + 7 && all[59199] == 7 && all[1029] == 2;
    free(all);
    assert_everywhere(is_right);
    hpfc_free(&array);
}

static void columns_of_a_power_of_two_are_padded(void **state)
{
    (void)state;
    static Twin twin;
    twin_make(&twin, 2, (Box){{{1, 512}, {1, 20}}}, BY_COLUMNS);
    const Store *store = twin.array->store;
    assert_everywhere(!store->has_part || interval_length(store->kept.along[0]) == 520);
    assert_everywhere(twin_matches(&twin));
    hpfc_free(&twin.array);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cuts_use_the_fewest_ranks_that_reach_the_least_maximum),
        cmocka_unit_test(cuts_make_the_largest_piece_least),
        cmocka_unit_test(data_follows_equal_work),
        cmocka_unit_test(an_array_that_is_cut_apart_moves_no_other),
        cmocka_unit_test(the_first_nest_is_shared_without_a_message),
        cmocka_unit_test(whole_arrays_stay_as_declared),
        cmocka_unit_test(sections_and_dummies_follow_their_parent),
        cmocka_unit_test(growth_takes_few_cuts_and_overloads_no_rank),
        cmocka_unit_test(columns_are_as_long_as_their_use),
        cmocka_unit_test(columns_of_a_power_of_two_are_padded),
    };
    hpfc_rt_usage_begin(0);
    return run_on_all_ranks(tests);
}
