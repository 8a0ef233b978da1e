/* What particular nests cost in plans, copies and messages; overlap; and pipelines. */
#include "hpfc/probe.h"
#include "scenes.h"

enum { MOST_OFFSETS = 5, MOST_BOXES = 3 };

/* target(i, j) = the sum of source(i + di, j + dj) over the offsets, with the target as the home.
 * If they are the same array, it is a recurrence. */
typedef struct {
    hpfc_site *site;
    hpfc_array *target, *source;
    hpfc_axis_description axes[2];
    int offset_count;
    int offsets[MOST_OFFSETS][2];
    /* What the last run did on this rank. */
    bool planned;
    int boxes;
    int64_t sends_before[MOST_BOXES], first_columns[MOST_BOXES];
    hpfc_view views[2];
} Stencil;

static hpfc_axis_description block_axis(int dimension, int64_t first, int64_t last)
{
    return (hpfc_axis_description){.kind = HPFC_AXIS_BLOCK,
                                   .dimension = dimension,
                                   .stride = 1,
                                   .first = first,
                                   .last = last,
                                   .encloses_all = true};
}

static int source_window(const Stencil *stencil)
{
    return stencil->source == stencil->target ? 1 : 2;
}

static void stencil_describe(const Stencil *stencil)
{
    hpfc_site *site = stencil->site;
    hpfc_axis(site, 1, &stencil->axes[0]);
    hpfc_axis(site, 1, &stencil->axes[1]);
    hpfc_window(site, 1, source_window(stencil) == 1 ? HPFC_FLOWS : HPFC_ANYWHERE, 0, 0);
    if (source_window(stencil) == 2)
        hpfc_window(site, 2, HPFC_ANYWHERE, 0, 0);
    for (int64_t box[4]; hpfc_describe(site, box);) {
        hpfc_writes(site, 1, box);
        for (int k = 0; k < stencil->offset_count; k++) {
            const int *by = stencil->offsets[k];
            hpfc_reads(site, source_window(stencil),
                       NUMBERS(box[0] + by[0], box[1] + by[0], box[2] + by[1], box[3] + by[1]));
        }
    }
}

/* Each loop runs downwards if its axis has that direction. */
static void stencil_kernel(const Stencil *stencil, const int64_t *box, const hpfc_view *target,
                           const hpfc_view *source)
{
    Box iterations = hpfc_rt_box_from(2, box);
    FOR_POINTS (point, 2, &iterations) {
        int64_t i = stencil->axes[0].direction < 0 ? box[0] + box[1] - point[0] : point[0];
        int64_t j = stencil->axes[1].direction < 0 ? box[2] + box[3] - point[1] : point[1];
        int64_t sum = 1;
        for (int k = 0; k < stencil->offset_count; k++)
            sum += *view_element(source, 2,
                                 NUMBERS(i + stencil->offsets[k][0], j + stencil->offsets[k][1]));
        *view_element(target, 2, NUMBERS(i, j)) = sum % 1000003;
    }
}

static void stencil_run(Stencil *stencil)
{
    hpfc_array *arrays[] = {stencil->target, stencil->source};
    stencil->planned = hpfc_nest(&stencil->site, "test:1", arrays, 2, NUMBERS(scene_seed), 1);
    if (stencil->planned)
        stencil_describe(stencil);
    hpfc_start(stencil->site, stencil->views);
    stencil->boxes = 0;
    for (int64_t box[4]; hpfc_next(stencil->site, box); stencil->boxes++) {
        if (stencil->boxes < MOST_BOXES) {
            stencil->sends_before[stencil->boxes] = tally.sends;
            stencil->first_columns[stencil->boxes] = box[2];
        }
        stencil_kernel(stencil, box, stencil->views, &stencil->views[source_window(stencil) - 1]);
    }
}

static hpfc_view gathered(hpfc_array *array)
{
    hpfc_view view = {.base = calloc((size_t)hpfc_size(array, 0), sizeof(int64_t))};
    for (int d = 0; d < 2; d++) {
        view.lower[d] = hpfc_lbound(array, d + 1);
        view.upper[d] = hpfc_ubound(array, d + 1);
    }
    hpfc_gather(array, view.base);
    return view;
}

/* Runs the stencil and compares it with a serial run. Returns the tally of the parallel run. */
static Tally stencil_check(Stencil *stencil)
{
    hpfc_view expected = gathered(stencil->target), source = gathered(stencil->source);
    const hpfc_axis_description *axes = stencil->axes;
    stencil_kernel(stencil, NUMBERS(axes[0].first, axes[0].last, axes[1].first, axes[1].last),
                   &expected, source_window(stencil) == 1 ? &expected : &source);
    tally = (Tally){0};
    stencil_run(stencil);
    Tally counted = tally;
    hpfc_view result = gathered(stencil->target);
    size_t bytes = (size_t)hpfc_size(stencil->target, 0) * sizeof(int64_t);
    bool same = memcmp(result.base, expected.base, bytes) == 0;
    free(expected.base);
    free(source.base);
    free(result.base);
    assert_everywhere(same);
    return counted;
}

static const int64_t BY_COLUMNS[] = {HPFC_WHOLE, 0, HPFC_BLOCK, 0};

/* Maps the array at random unless there are `formats`. */
static hpfc_array *new_matrix(int64_t rows, int64_t columns, const int64_t *formats)
{
    hpfc_array *array = hpfc_new("a", 2, NUMBERS(1, rows, 1, columns), NULL, sizeof(int64_t));
    if (formats)
        hpfc_distribute(array, formats, NUMBERS(0));
    else
        map_at_random(array);
    int64_t *values = malloc((size_t)(rows * columns) * sizeof *values);
    for (int64_t e = 0; e < rows * columns; e++)
        values[e] = draw(1, 1000000);
    hpfc_scatter(array, values);
    free(values);
    return array;
}

/* Blocks are full on any rank count. A rank with a single element would read none of its own, and
 * so get a buffer instead of a halo. */
static int64_t shift_length(void)
{
    return 100 * hpfc_ranks();
}

/* b(1, j) = a(1, j - 1), in blocks. */
static Stencil new_shift(void)
{
    return (Stencil){.target = new_matrix(1, shift_length(), BY_COLUMNS),
                     .source = new_matrix(1, shift_length(), BY_COLUMNS),
                     .axes = {block_axis(1, 1, 1), block_axis(2, 2, shift_length())},
                     .offset_count = 1,
                     .offsets = {{0, -1}}};
}

static void stencil_free(Stencil *stencil)
{
    if (stencil->source != stencil->target)
        hpfc_free(&stencil->source);
    hpfc_free(&stencil->target);
}

static bool lies_in_store(const hpfc_view *view, const hpfc_array *array)
{
    const Memory *memory = &array->store->memory;
    return (uintptr_t)view->base - (uintptr_t)memory->data < (uintptr_t)memory->bytes;
}

/* On 4 ranks, three messages in all. */
static void a_shift_sends_one_element_to_each_neighbour(void **state)
{
    (void)state;
    static Stencil shift;
    shift = new_shift();
    Tally counted = stencil_check(&shift);
    int expected = hpfc_rank() < hpfc_ranks() - 1;
    assert_everywhere(counted.sends == expected && counted.bytes_sent == 8 * expected);
    assert_everywhere(lies_in_store(&shift.views[0], shift.target) &&
                      lies_in_store(&shift.views[1], shift.source));
    stencil_free(&shift);
}

static void a_probe_fails_on_all_ranks_if_a_nest_runs_within_it(void **state)
{
    (void)state;
    static hpfc_finding *probe;
    static Stencil shift;
    shift = new_shift();
    for (int has_nest = 0; has_nest < 2; has_nest++) {
        double work = 0;
        hpfc_probe(&probe, NULL, -1);
        hpfc_probe_array(&work, sizeof work);
        hpfc_probe_write(&work, sizeof work);
        if (has_nest)
            stencil_check(&shift);
        assert_everywhere(hpfc_probe_passed(probe) == !has_nest);
    }
    stencil_free(&shift);
}

static void a_halo_is_fetched_again_only_after_a_write(void **state)
{
    (void)state;
    static Stencil shift, twin;
    shift = twin = new_shift();
    stencil_check(&shift);
    assert_everywhere(stencil_check(&shift).sends == 0);
    twin.source = hpfc_dummy(shift.source, 2, NUMBERS(1, 1, 1, shift_length()));
    assert_everywhere(stencil_check(&twin).sends == 0);
    hpfc_put(twin.source, NUMBERS(1, 50), NUMBERS(-7));
    assert_everywhere(stencil_check(&shift).sends == (hpfc_rank() < hpfc_ranks() - 1));
    hpfc_free(&twin.source);
    stencil_free(&shift);
}

static void swapped_and_fresh_arrays_find_their_plans(void **state)
{
    (void)state;
    static Stencil shift;
    shift = new_shift();
    for (int step = 0; step < 6; step++) {
        stencil_check(&shift);
        assert_everywhere(step < 2 || !shift.planned);
        hpfc_array *older = shift.source;
        shift.source = shift.target;
        shift.target = older;
    }
    hpfc_free(&shift.target);
    for (int step = 0; step < 3; step++) {
        shift.target = new_matrix(1, shift_length(), BY_COLUMNS);
        stencil_check(&shift);
        assert_everywhere(!shift.planned);
        hpfc_free(&shift.target);
    }
    hpfc_free(&shift.source);
}

static void keys_that_recur_are_kept_however_many(void **state)
{
    (void)state;
    static Stencil shift;
    shift = new_shift();
    for (int step = 0; step < 5; step++) {
        int planned = 0;
        for (int first = 2; first < 60; first++) {
            seed_scene(first);
            shift.axes[1].first = first;
            hpfc_put(shift.source, NUMBERS(1, first), NUMBERS(step));
            stencil_check(&shift);
            planned += shift.planned;
        }
        assert_everywhere(step < 4 || planned == 0);
    }
    stencil_free(&shift);
}

static void an_assumed_size_is_written_on_every_rank(void **state)
{
    (void)state;
    static hpfc_site *site;
    int64_t plain[30] = {0};
    hpfc_array *arrays[] = {new_matrix(1, 30, BY_COLUMNS),
                            hpfc_wrap(plain, 1, NUMBERS(1, HPFC_ASSUMED), sizeof *plain)};
    assert_true(hpfc_nest(&site, "test:3", arrays, 2, NULL, 0));
    hpfc_axis_description axis = block_axis(2, 1, 30);
    hpfc_axis(site, 1, &axis);
    hpfc_window(site, 2, HPFC_ANYWHERE, 0, 0);
    int64_t box[2];
    while (hpfc_describe(site, box))
        hpfc_writes(site, 1, box);
    hpfc_view view;
    hpfc_start(site, &view);
    while (hpfc_next(site, box))
        for (int64_t i = box[0]; i <= box[1]; i++)
            *view_element(&view, 1, &i) = i * i;
    bool right = true;
    for (int i = 1; i <= 30; i++)
        right = right && plain[i - 1] == i * i;
    assert_everywhere(right);
    hpfc_free(&arrays[0]);
    hpfc_free(&arrays[1]);
}

static void sections_survive_their_parents_growth(void **state)
{
    (void)state;
    static Stencil stencil;
    stencil = (Stencil){.target = new_matrix(6, 40, BY_COLUMNS),
                        .source = new_matrix(6, 40, BY_COLUMNS),
                        .axes = {block_axis(1, 1, 6), block_axis(2, 4, 37)},
                        .offset_count = 2,
                        .offsets = {{0, -3}, {0, 3}}};
    hpfc_array *row = hpfc_section(stencil.source, NUMBERS(2, 2, 0, 40, 1, -1));
    stencil_check(&stencil);
    bool right = true;
    for (int64_t k = 1, got; k <= 40; k++) {
        hpfc_put(row, &k, &k);
        hpfc_get(stencil.source, NUMBERS(2, 41 - k), &got);
        right = right && got == k;
    }
    assert_everywhere(right);
    stencil_check(&stencil);
    hpfc_free(&row);
    stencil_free(&stencil);
}

static void the_inside_runs_while_halos_travel(void **state)
{
    (void)state;
    static Stencil stencil;
    int64_t columns = 100 * hpfc_ranks();
    stencil = (Stencil){.target = new_matrix(200, columns, BY_COLUMNS),
                        .source = new_matrix(200, columns, BY_COLUMNS),
                        .axes = {block_axis(1, 2, 199), block_axis(2, 3, columns - 2)},
                        .offset_count = 4,
                        .offsets = {{0, -2}, {0, 1}, {-1, 0}, {1, 0}}};
    for (int reach = 2; reach >= 1; reach--) {
        seed_scene(reach);
        stencil.axes[1].reach_below = reach;
        stencil.axes[1].reach_above = 1;
        hpfc_put(stencil.source, NUMBERS(1, 1), NUMBERS(reach));
        stencil_check(&stencil);
        /* A reach that is understated is found out. */
        int borders = (hpfc_rank() > 0) + (hpfc_rank() < hpfc_ranks() - 1);
        assert_everywhere(stencil.boxes == (reach == 1 && hpfc_rank() > 0 ? 1 : 1 + borders));
    }
    stencil_free(&stencil);
}

/* b(i, j) = a(i, j - 2), where b(i, j - 1) lies. */
static void stores_leave_before_the_inside_runs(void **state)
{
    (void)state;
    static Stencil stencil;
    int64_t columns = 100 * hpfc_ranks(), first = 100 * hpfc_rank() + 2;
    stencil = (Stencil){.target = new_matrix(200, columns, BY_COLUMNS),
                        .source = new_matrix(200, columns, BY_COLUMNS),
                        .axes = {block_axis(1, 1, 200), block_axis(2, 3, columns)},
                        .offset_count = 1,
                        .offsets = {{0, -2}}};
    stencil.axes[1].offset = -1;
    stencil.axes[1].reach_below = stencil.axes[1].reach_above = 1;
    /* The second time, the halo is still valid. */
    for (int fetches = 1; fetches >= 0; fetches--) {
        stencil_check(&stencil);
        bool is_last = hpfc_rank() == hpfc_ranks() - 1;
        assert_everywhere(is_last || (stencil.first_columns[0] == first + 99 &&
                                      stencil.sends_before[0] == fetches &&
                                      stencil.sends_before[1] == fetches + 1));
        assert_everywhere(is_last || hpfc_rank() == 0 || stencil.first_columns[2] == first);
    }
    stencil_free(&stencil);
}

static void a_pipeline_passes_on_each_element_once(void **state)
{
    (void)state;
    static Stencil sweep;
    int64_t columns = 200 * hpfc_ranks();
    sweep = (Stencil){.axes = {block_axis(1, 2, 399), block_axis(2, 2, columns - 1)},
                      .offset_count = 4,
                      .offsets = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}}};
    sweep.target = sweep.source = new_matrix(400, columns, BY_COLUMNS);
    sweep.axes[0].kind = HPFC_AXIS_CHUNK;
    sweep.axes[0].direction = sweep.axes[1].direction = 1;
    for (int round = 0; round < 2; round++) {
        hpfc_put(sweep.target, NUMBERS(2, columns / 2), NUMBERS(round));
        Tally counted = stencil_check(&sweep);
        int above = hpfc_rank()<hpfc_ranks() - 1, below = hpfc_rank()> 0;
        assert_everywhere((sweep.boxes > 1) == (hpfc_ranks() > 1));
        assert_everywhere(counted.sends == above * sweep.boxes + below &&
                          counted.bytes_sent == (above + below) * 398 * 8);
    }
    /* Once it is seen to repeat, old values come back tile by tile, until another write. */
    stencil_check(&sweep);
    Tally counted = stencil_check(&sweep);
    int neighbours = (hpfc_rank() > 0) + (hpfc_rank() < hpfc_ranks() - 1);
    assert_everywhere(counted.bytes_fetched == 0 && counted.sends == neighbours * sweep.boxes &&
                      counted.bytes_sent == neighbours * 398 * 8);
    hpfc_put(sweep.target, NUMBERS(2, columns - 199), NUMBERS(7));
    stencil_check(&sweep);
    stencil_free(&sweep);
}

static void random_recurrences_match_the_serial_run(void **state)
{
    (void)state;
    static Stencil sweep;
    for (int seed = 0; seed < 80; seed++) {
        seed_scene(seed);
        int longest = one_in(4) ? 400 : 30, extents[] = {draw(7, longest), draw(7, longest)};
        sweep.target = sweep.source = new_matrix(extents[0], extents[1], NULL);
        for (int x = 0; x < 2; x++) {
            sweep.axes[x] = block_axis(x + 1, 4, extents[x] - 3);
            sweep.axes[x].direction = one_in(5) ? 0 : 2 * draw(0, 1) - 1;
        }
        if (one_in(2))
            sweep.axes[draw(0, 1)].kind = HPFC_AXIS_CHUNK;
        /* Each reference is upstream along both axes, or downstream along both. */
        sweep.offset_count = draw(1, MOST_OFFSETS);
        for (int k = 0; k < sweep.offset_count; k++) {
            int side = 2 * draw(0, 1) - 1;
            for (int x = 0; x < 2; x++)
                sweep.offsets[k][x] = side * (int)sweep.axes[x].direction * draw(0, 3);
        }
        for (int round = draw(2, 4); round > 0; round--)
            stencil_check(&sweep);
        stencil_free(&sweep);
    }
}

/* The update of a factorization: every rank reads column k, and its own later columns. */
static void a_pivot_column_goes_down_a_tree(void **state)
{
    (void)state;
    static hpfc_site *site;
    enum { N = 40, K = 5 };
    hpfc_array *matrix = new_matrix(N, N, NUMBERS(HPFC_WHOLE, 0, HPFC_CYCLIC, 2));
    hpfc_view whole = gathered(matrix), views[2];
    tally = (Tally){0};
    assert_true(hpfc_nest(&site, "test:2", &matrix, 1, NULL, 0));
    hpfc_axis_description columns = block_axis(2, K + 1, N);
    columns.kind = HPFC_AXIS_CYCLIC;
    hpfc_axis(site, 1, &columns);
    hpfc_window(site, 1, HPFC_ANYWHERE, 0, 0);
    hpfc_window(site, 1, HPFC_ANYWHERE, 0, 0);
    hpfc_follow(site, 2, 2, 1, 1, 0);
    int64_t box[2];
    while (hpfc_describe(site, box)) {
        hpfc_reads(site, 1, NUMBERS(K + 1, N, K, K));
        hpfc_reads(site, 2, NUMBERS(K, N, box[0], box[1]));
    }
    hpfc_start(site, views);
    bool right = lies_in_store(&views[1], matrix);
    while (hpfc_next(site, box))
        for (int i = K + 1; i <= N; i++)
            right = right && *view_element(&views[0], 2, NUMBERS(i, K)) ==
                                 *view_element(&whole, 2, NUMBERS(i, K));
    int depth = 0;
    while (1 << depth < hpfc_ranks())
        depth++;
    assert_everywhere(right && tally.sends <= depth &&
                      tally.receives == !owns(matrix, (int64_t[HPFC_MAX_RANK]){1, K}));
    free(whole.base);
    hpfc_free(&matrix);
}

static void one_rank_runs_a_nest_with_no_iterations(void **state)
{
    (void)state;
    static Stencil shift;
    shift = new_shift();
    shift.axes[1].last = 0;
    stencil_check(&shift);
    bool leads = hpfc_rank() == hpfc_leader(shift.site);
    assert_everywhere(shift.boxes == leads && hpfc_counts(shift.site) == leads);
    stencil_free(&shift);
}

static void the_boxes_of_a_stencil_unite_into_one(void **state)
{
    (void)state;
    Boxes boxes = {0};
    FOR_POINTS (by, 3, (&(Box){{{-1, 1}, {-1, 1}, {-1, 1}}})) {
        Box moved = {{{by[0], by[0] + 9}, {by[1], by[1] + 9}, {by[2], by[2] + 9}}};
        hpfc_rt_boxes_unite(3, &boxes, &moved);
    }
    assert_int_equal(boxes.count, 1);
    assert_int_equal(hpfc_rt_box_volume(3, boxes.at), 12 * 12 * 12);
    free(boxes.at);
}

static void loops_are_clipped_in_either_direction(void **state)
{
    (void)state;
    int64_t up[] = {-5, 50, 4}, down[] = {50, -5, -4};
    hpfc_clip(up, 0, 20);
    hpfc_clip(down, 0, 20);
    assert_memory_equal(up, NUMBERS(3, 20, 4), sizeof up);
    assert_memory_equal(down, NUMBERS(18, 0, -4), sizeof down);
    for (int index = 0; index < 10; index++)
        assert_int_equal(hpfc_position(NUMBERS(2, 5, 8), 3, index), (index + 1) / 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shift_sends_one_element_to_each_neighbour),
        cmocka_unit_test(a_probe_fails_on_all_ranks_if_a_nest_runs_within_it),
        cmocka_unit_test(a_halo_is_fetched_again_only_after_a_write),
        cmocka_unit_test(swapped_and_fresh_arrays_find_their_plans),
        cmocka_unit_test(keys_that_recur_are_kept_however_many),
        cmocka_unit_test(an_assumed_size_is_written_on_every_rank),
        cmocka_unit_test(sections_survive_their_parents_growth),
        cmocka_unit_test(the_inside_runs_while_halos_travel),
        cmocka_unit_test(stores_leave_before_the_inside_runs),
        cmocka_unit_test(a_pipeline_passes_on_each_element_once),
        cmocka_unit_test(random_recurrences_match_the_serial_run),
        cmocka_unit_test(a_pivot_column_goes_down_a_tree),
        cmocka_unit_test(one_rank_runs_a_nest_with_no_iterations),
        cmocka_unit_test(the_boxes_of_a_stencil_unite_into_one),
        cmocka_unit_test(loops_are_clipped_in_either_direction),
    };
    return run_on_all_ranks(tests);
}
