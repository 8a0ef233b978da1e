/* Slices of one pool that overlap in every way, against a serial copy of its memory. */
#include "scenes.h"
#include "slices/pool.h"

enum { WORDS = 600, HANDLES = 5 };

typedef struct {
    hpfc_array *array;
    int64_t start, width; /* in words */
} Bound;

typedef struct {
    int32_t home[WORDS], serial[WORDS];
    Bound bound[HANDLES];
} Scene;

static const int64_t NO_HALO[2 * HPFC_MAX_RANK] = {0};

static void flatten(int rank, const Box *box, int64_t *bounds)
{
    memcpy(bounds, box->along, (size_t)rank * sizeof(Interval));
}

/* Few starts and extents, so that slices often coincide or lie within each other. */
static void bind_at_random(Scene *scene, Bound *bound)
{
    int rank = draw(1, 3);
    int64_t bounds[6], formats[6] = {0};
    bound->width = draw(1, 2);
    bound->start = one_in(4) ? draw(0, 160) : 12 * draw(0, 4);
    for (int d = 0; d < rank; d++) {
        bounds[2 * d] = draw(0, 1);
        bounds[2 * d + 1] = bounds[2 * d] + (rank == 1 ? draw(0, 200) : draw(2, 5));
        formats[2 * d] = one_in(4) ? HPFC_BLOCK : HPFC_WHOLE;
    }
    formats[2 * draw(0, rank - 1)] = HPFC_BLOCK;
    hpfc_free(&bound->array);
    bound->array = hpfc_slice("s", scene->home + bound->start, rank, bounds, NO_HALO,
                              bound->width * (int64_t)sizeof(int32_t), formats,
                              scene->bound[draw(0, HANDLES - 1)].array);
}

static bool use_slice(Scene *scene, const Bound *bound, bool writes)
{
    const Layout *layout = &bound->array->layout;
    Box box = layout->bounds;
    for (int d = 0; d < layout->rank && one_in(2); d++) {
        box.along[d].lower = draw(box.along[d].lower, box.along[d].upper);
        box.along[d].upper = draw(box.along[d].lower, box.along[d].upper);
    }
    int64_t bounds[6];
    flatten(layout->rank, &box, bounds);
    (writes ? hpfc_claim : hpfc_fetch)(bound->array, bounds);
    int32_t all[WORDS];
    if (!writes)
        hpfc_gather(bound->array, all);
    bool matches = true;
    FOR_POINTS (point, layout->rank, &box) {
        int64_t word = bound->width * place_in(layout->rank, &layout->bounds, point);
        int32_t *serial = scene->serial + bound->start + word;
        for (int w = 0; w < bound->width; w++) {
            serial[w] = writes ? draw(1, 1000000) : serial[w];
            matches &= writes || all[word + w] == serial[w];
        }
        if (writes)
            hpfc_put(bound->array, point, serial);
    }
    return matches;
}

static bool use_home(Scene *scene, bool writes)
{
    int64_t first = draw(0, WORDS - 1), last = draw(first, lesser(first + 80, WORDS - 1));
    (writes ? hpfc_claim_home : hpfc_fetch_home)(scene->home, sizeof(int32_t), first, last);
    bool matches = true;
    for (int64_t word = first; word <= last; word++) {
        if (writes)
            scene->home[word] = scene->serial[word] = draw(1, 1000000);
        matches &= scene->home[word] == scene->serial[word];
    }
    return matches;
}

static void every_read_sees_the_last_write(void **state)
{
    (void)state;
    static Scene scene;
    for (int seed = 1; seed <= 6; seed++) {
        seed_scene(seed);
        bool has_values = one_in(2), matches = true;
        for (int word = 0; word < WORDS; word++)
            scene.home[word] = scene.serial[word] = has_values ? word : 0;
        hpfc_pool(scene.home, sizeof scene.home, 0, has_values);
        for (int step = 0; step < 150; step++) {
            Bound *bound = &scene.bound[draw(0, HANDLES - 1)];
            if (!bound->array || one_in(5))
                bind_at_random(&scene, bound);
            matches &=
                one_in(5) ? use_home(&scene, one_in(2)) : use_slice(&scene, bound, one_in(2));
        }
        assert_everywhere(matches);
        for (int h = 0; h < HANDLES; h++)
            hpfc_free(&scene.bound[h].array);
        hpfc_pool_end(scene.home);
    }
}

static void scratch_space_changes_shape_without_a_message(void **state)
{
    (void)state;
    static double home[4096];
    static const int64_t by_columns[] = {HPFC_WHOLE, 0, HPFC_BLOCK, 0};
    hpfc_pool(home, sizeof home, 0, false);
    tally = (Tally){0};
    for (int64_t round = 0; round < 6; round++) {
        int64_t side = 64 >> round % 3, bounds[] = {1, side, 1, side};
        hpfc_array *scratch =
            hpfc_slice("s", home, 2, bounds, NO_HALO, sizeof *home, by_columns, NULL);
        hpfc_claim(scratch, bounds);
        hpfc_fetch(scratch, bounds);
        hpfc_free(&scratch);
    }
    assert_everywhere(tally.sends == 0 && hpfc_rt_pool_at(home)->slices.count == 3);
    hpfc_pool_end(home);
}

static bool accepts(double *read, double *written, int64_t bytes, int64_t statement)
{
    hpfc_propose(read, bytes, HPFC_PASSED_OVER, 1, 0);
    hpfc_propose(written, bytes, HPFC_PASSED_OVER, statement, statement);
    return hpfc_accepts();
}

static void only_overlap_within_a_statement_is_refused(void **state)
{
    (void)state;
    enum { HALF = 8192, BYTES = HALF * sizeof(double) };
    static double home[2 * HALF];
    hpfc_pool(home, sizeof home, 0, false);
    assert_true(accepts(home, home + HALF, BYTES, 1));
    assert_false(accepts(home, home + HALF - 1, BYTES, 1));
    assert_true(accepts(home, home + HALF - 1, BYTES, 2));
    assert_false(accepts(home, home + HALF + 1, BYTES, 1)); /* past the pool's end */
    assert_false(accepts(home, home + HALF, 64, 1));        /* too small */
    hpfc_pool_end(home);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_read_sees_the_last_write),
        cmocka_unit_test(scratch_space_changes_shape_without_a_message),
        cmocka_unit_test(only_overlap_within_a_statement_is_refused),
    };
    return run_on_all_ranks(tests);
}
