/* The passes, in order. */
#include "translate.h"

#include "auto/auto.h"
#include "carve/carve.h"
#include "explain/report.h"
#include "extrinsic/extrinsic.h"
#include "graph/unimodular.h"
#include "ir/dump.h"
#include "lower/epilogue.h"
#include "lower/once.h"
#include "lower/spmd.h"
#include "lower/vectors.h"
#include "mapping/components.h"
#include "mapping/out_of_core.h"
#include "mapping/select.h"
#include "normalize/associate.h"
#include "normalize/block_bounds.h"
#include "normalize/hpf.h"
#include "normalize/levels.h"
#include "normalize/library/plain.h"
#include "normalize/optional_scalars.h"
#include "normalize/overrun.h"
#include "normalize/purity.h"
#include "normalize/recover.h"
#include "normalize/sequence.h"
#include "normalize/understated.h"
#include "normalize/wide.h"
#include "partition/workspace.h"
#include "tasks/tasks.h"

typedef struct {
    const char *name;
    void (*run)(Translation *);
    bool is_serial_too;
} Pass;

static const Pass passes[] = {
    {"wide-bounds", wide_find_bounds, true},
    {"purity", normalize_false_purity, true},
    {"tasks", tasks_mark, false},
    {"on-blocks", normalize_on_blocks, true},
    {"block-bounds", normalize_block_bounds, false},
    {"statement-functions", normalize_statement_functions, false},
    {"regions", extrinsic_mark_regions, true},
    {"gates", extrinsic_add_gates, true},
    {"out-of-core", out_of_core_map, false},
    {"associates", normalize_associates, false},
    {"loops", recover_loops, false},
    {"understated", normalize_understated_dummies, false},
    {"optional-scalars", normalize_optional_scalars, false},
    {"survey", report_survey, true},
    {"shapes", recover_shapes, false},
    {"packed", recover_packed, false},
    {"sequences", normalize_sequences, false},
    {"review", report_review, true},
    {"unimodular", unimodular_transform, false},
    {"suggest", unimodular_suggest, false},
    {"overruns", normalize_overruns, false},
    {"levels", normalize_levels, false},
    {"pools", carve_find_pools, false},
    {"whole", select_whole_arrays, false},
    {"components", components_to_handles, false},
    {"workspace", workspace_mark, false},
    {"auto", auto_choose_layouts, false},
    {"slices", carve_keep_useful_pools, false},
    {"select", select_mapped_arrays, false},
    {"procedures", lower_procedures, false},
    {"needless-tests", normalize_needless_tests, false},
    {"extrinsics", extrinsic_lower, true},
    {"once", lower_once, false},
    {"storage", lower_storage, false},
    {"handles", lower_handles, false},
    {"library", normalize_plain_library, true},
    {"static-bounds", extrinsic_allocate_static, false},
    {"away-hpf", normalize_away_hpf, true},
    {"epilogue", lower_epilogue, false},
    {"vectors", vectors_fill_by_element, false},
};

static void check_pass_name(const char *name)
{
    const char *names = "sema";
    for (int i = 0; i < LENGTH_OF(passes); i++)
        names = pool_format("%s %s", names, passes[i].name);
    if (name && !name_among(name, names))
        diagnostic_error(NOWHERE, "there is no pass '%s'; the passes are: %s", name, names);
}

bool translate(Translation *translation)
{
    const char *dump_after = translation->options.dump_after;
    check_pass_name(dump_after);
    if (name_is(dump_after, "sema"))
        dump_program(translation->program, stderr);
    for (int i = 0; i < LENGTH_OF(passes) && diagnostic_error_count() == 0; i++) {
        if (translation->options.serial && !passes[i].is_serial_too)
            continue;
        passes[i].run(translation);
        if (name_is(dump_after, passes[i].name))
            dump_program(translation->program, stderr);
        verify_program(translation->program, passes[i].name);
        if (name_is(translation->options.last_pass, passes[i].name))
            break;
    }
    return diagnostic_error_count() == 0;
}
