/* Builds the model, searches it, and writes the result into the tree. */
#include "auto/auto.h"

#include <math.h>

#include "analysis/effects.h"
#include "auto/model.h"
#include "carve/carve.h"
#include "explain/hooks.h"
#include "extrinsic/extrinsic.h"
#include "ir/walk.h"

/* The executable runs on any number of ranks, whatever -np says. Beyond the most, widen.c decides.
 */
enum { FEWEST_RANKS = 4, MOST_RANKS = 16 };

static void give_mapping(const Root *root)
{
    FOR_EACH (symbol, root->symbols) {
        symbol->attributes &= ~(unsigned)ATTR_WORKSPACE;
        symbol->mapping = NEW(Mapping, .at = symbol->at, .is_inferred = true);
        for (int d = 0; d < root->rank; d++)
            arrput(symbol->mapping->formats, (Format){.kind = layout_format_of(root->spreads[d])});
    }
}

/* What only the callees of kernels use is never a slice when it runs. */
static bool is_used_outside_kernels(const Root *root)
{
    FOR_EACH (loop, root->users)
        if (!phases_is_shared(loop->parent))
            return true;
    return false;
}

static bool is_to_be_spread(const Root *root)
{
    return roots_is_spread(root) &&
           (root->is_slice ? is_used_outside_kernels(root) : root->is_free);
}

static void give_formats(const Root *root)
{
    Format *formats = NULL;
    for (int d = 0; d < root->rank; d++)
        arrput(formats, (Format){.kind = root->spreads[d] ? FORMAT_BLOCK : FORMAT_WHOLE});
    FOR_EACH (symbol, root->symbols)
        symbol->carving->formats = formats;
}

static void dump_model(const Model *model)
{
    static const char *const sharings[] = {"serial", "pipeline", "parallel"};
    static const char *const ways[] = {"around", "gathered", "with data", "by range"};
    FOR_EACH (phase, model->phases)
        fprintf(stderr, "! %s:%d: %s, %.3g runs of %.3g trips, work %.3g, time %.3g, %s\n",
                phase->unit->name, phase->at.line, phase->loop ? sharings[phase->sharing] : "call",
                phase->runs, phase->trips, phase->runs * phase->work,
                phase->runs * phase->outcome.time, ways[phase->outcome.way]);
}

static void explain_choices(const Model *model)
{
    FOR_EACH (phase, model->phases) {
        if (!phase->original || phase->outcome.way != WAY_AROUND || phase->sharing == SHARING_NONE)
            continue;
        explain_declined(
            &model->translation->record, phase->original,
            phase->work < model->costs.least_shared
                ? "the nest's work is too little to pay for messages"
                : "by hpfc's estimate, moving its data would cost more than sharing it saves");
    }
}

void auto_choose_layouts(Translation *translation)
{
    Unit **units = walk_units(translation->program);
    Unit *program = program_main(translation->program);
    if (translation->options.no_auto || !program || extrinsic_may_see_layouts(translation->program))
        return;
    Model model = {translation,
                   .ranks = fmin(fmax(translation->options.ranks, FEWEST_RANKS), MOST_RANKS),
                   .costs = cost_table(translation->options.latency)};
    effects_analyze(units);
    roots_begin(&model, units);
    phases_build(&model, program);
    search_layouts(&model);
    if (name_is(translation->options.dump_after, "auto"))
        dump_model(&model);
    explain_choices(&model);
    if (!translation->options.hides_serial)
        bottleneck_warn(&model);
    advise_loops(&model);
    excuse_light_work(&model);
    widen_layouts(&model);
    FOR_EACH (root, model.roots)
        if (is_to_be_spread(root))
            (root->is_slice ? give_formats : give_mapping)(root);
    effects_forget(units);
}
