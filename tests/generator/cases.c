/* Draws a case: a subroutine with some arrays, one family of work on them, and their checksums. */
#include "generator.h"

typedef enum {
    MAPPINGS,
    IRREGULAR,
    NESTS,
    TIME_LOOPS,
    RECURRENCES,
    PRODUCTS,
    FACTORIZATIONS,
    CALLS,
    COUNTERS,
    PAIRS,
    TASKS
} Family;

static void draw_mapping_work(Procedure *procedure, int depth)
{
    static Work *const kinds[] = {sections_statement,   sections_statement, intrinsics_statement,
                                  intrinsics_statement, sections_forall,    calls_with_sections,
                                  transfers_any};
    for (int count = draw_between(1, depth ? 2 : 4); count > 0; count--)
        PART {
            if (draw_chance(40))
                PART
                    mappings_remap(procedure);
            if (depth < 2 && draw_chance(20)) {
                bool is_loop = depth == 0 && draw_chance(60);
                say(procedure, is_loop ? "do step = 1, 3" : "if ({step == 2|@c}) then");
                draw_mapping_work(procedure, depth + 1);
                say(procedure, "end %s", is_loop ? "do" : "if");
            } else {
                kinds[draw_between(0, LENGTH_OF(kinds) - 1)](procedure);
            }
        }
}

static void mapping_work(Procedure *procedure)
{
    draw_mapping_work(procedure, 0);
}

static void any_call(Procedure *procedure)
{
    static Work *const kinds[] = {calls_on_columns,   calls_on_columns,    calls_on_columns,
                                  calls_with_corners, calls_with_sections, calls_on_vectors};
    Loop steps = loops_begin_steps(procedure, DRAW_AMONG(1, 2));
    kinds[draw_between(0, LENGTH_OF(kinds) - 1)](procedure);
    loops_end(procedure, steps);
}

static const struct {
    Work *work;
    int share;      /* of the cases */
    int repeats;    /* of the work */
    int matrices;   /* the percentage of cases with the rank 2 */
    int large;      /* the percentage with large arrays */
    int old;        /* the percentage with arrays in vectors */
    int greatest_n; /* if the work grows fast */
} families[] = {
    [MAPPINGS] = {mapping_work, 3, 1, 50, 10, 0, 0},
    [IRREGULAR] = {irregular_time_loop, 2, 1, 50, 0, 10, 0},
    [NESTS] = {nests_any, 4, 3, 50, 10, 30, 0},
    [TIME_LOOPS] = {steps_time_loop, 5, 1, 60, 15, 35, 0},
    [RECURRENCES] = {steps_sweeps, 2, 2, 70, 50, 20, 0},
    [PRODUCTS] = {kernels_product, 1, 1, 100, 10, 25, 110},
    [FACTORIZATIONS] = {factorizations_any, 2, 1, 100, 10, 25, 70},
    [CALLS] = {any_call, 3, 2, 70, 0, 25, 0},
    [COUNTERS] = {counters_nest, 3, 1, 100, 50, 0, 50},
    [PAIRS] = {NULL, 1, 0, 100, 30, 0, 12},
    [TASKS] = {NULL, 0, 0, 60, 10, 0, 0},
};

/* Tasks switch off the balancing of a whole program, so only one hundred in ten has them. */
static Family draw_family(int number)
{
    if (draw_chance(40) && number / 100 % 10 == 9)
        return TASKS;
    int *lots = NULL;
    for (int family = 0; family < LENGTH_OF(families); family++)
        for (int i = 0; i < families[family].share; i++)
            arrput(lots, family);
    return (Family)DRAW_FROM(lots);
}

/* Only larger arrays become slices or are cut anew. Only large ones have their messages overlap
 * with work, or make several tiles of a product or chunks of a pipeline. */
static int draw_size(Family family, int rank, bool is_roomy)
{
    static const int small[] = {40, 18, 9}, middling[] = {5000, 50, 12}, large[] = {70000, 250, 32};
    int n = 3;
    PART
        n = draw_between(2, small[rank - 1]) * (family == TIME_LOOPS ? 2 : 1);
    PART {
        if (is_roomy || (family == IRREGULAR && rank == 1 && draw_chance(8)))
            n += middling[rank - 1];
        else if (draw_chance(families[family].large))
            n += large[rank - 1];
    }
    int greatest = families[family].greatest_n;
    return greatest && n > greatest ? greatest - n % 4 : n;
}

static Wishes draw_wishes(const Procedure *procedure, Family family, int rank, bool is_old)
{
    Wishes wishes = {.rank = rank,
                     .alike = family <= IRREGULAR ? 20 : 75 - procedure->wildness,
                     .mapped = family == NESTS ? 50 : 85,
                     .dynamic = family <= IRREGULAR ? 100 : 10,
                     .templated = family == MAPPINGS ? 70 : 20,
                     .is_uniform = families[family].matrices == 100,
                     .is_old = is_old};
    if (family != MAPPINGS && draw_chance(family >= CALLS ? 50 : 15))
        wishes.mapped = 0;
    return wishes;
}

static void draw_work(Procedure *procedure, Family family)
{
    for (int count = families[family].repeats; count > 0; count--)
        PART {
            if (draw_chance(procedure->arrays[0]->origin ? 60 : 25) && family != MAPPINGS)
                calls_delegate(procedure, families[family].work);
            else
                families[family].work(procedure);
        }
}

static void draw_body(Procedure *procedure, Family family, Wishes wishes)
{
    if (family == TASKS) {
        tasks_region(procedure, wishes.rank);
        return;
    }
    if (family == PAIRS) {
        counters_pairs(procedure);
        return;
    }
    storage_add_arrays(procedure, wishes);
    draw_work(procedure, family);
    if (draw_chance(60) && procedure->block && family < COUNTERS)
        PART {
            overlays_call(procedure);
            draw_work(procedure, family);
        }
    if ((procedure->has_spare_room || procedure->pool) && family < COUNTERS && draw_chance(50))
        PART {
            storage_change(procedure);
            draw_work(procedure, family);
        }
}

static void draw_case(int number)
{
    Family family = draw_family(number);
    int rank = draw_chance(families[family].matrices) ? 2 : DRAW_AMONG(1, 3);
    bool is_real = draw_chance(family == RECURRENCES ? 80 : 60);
    bool is_old = draw_chance(families[family].old);
    bool has_spare_room = draw_chance(12) && family < COUNTERS;
    int n = draw_size(family, rank, has_spare_room || (is_old && draw_chance(70)));
    Procedure *procedure = procedure_new(pool_format("case%d", number), is_real, n);
    if ((is_old || family >= RECURRENCES) && draw_chance(50)) /* or few would be optimized */
        procedure->wildness = 0;
    PART
        procedure->has_spare_room = has_spare_room;
    if (draw_chance(20))
        PART
            procedure->scalars = pool_format("common /scalars%d/ t1, t2", number);
    draw_body(procedure, family, draw_wishes(procedure, family, rank, is_old));
    FOR_EACH (array, procedure->arrays)
        if (draw_chance(80) || array->placement != ORDINARY) /* the rest may be private */
            PART
                array_show(procedure, array);
    procedure_finish(procedure, "");
    const char *unknown = draw_chance(60) ? " + zero" : "";
    program_add_indented(MAIN_PROGRAM, WORDS(pool_format("print '(a)', 'case %d'", number),
                                             pool_format("call %s(%d%s, %d%s)", procedure->name, n,
                                                         unknown, procedure->p, unknown)));
}

void cases_add(int number)
{
    draw_start_case(number);
    PART
        draw_case(number);
}
