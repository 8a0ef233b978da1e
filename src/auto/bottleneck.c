/* -Wserial. A loop that cannot be shared keeps its arrays from being distributed, and so never
 * falls back. Where such a loop is most of the run, the user must still hear of it. */
#include "auto/model.h"
#include "support/diagnostic.h"

/* Of the whole run. */
static const double HEAVY_SHARE = 0.5;

/* The elements that a loop must store for sharing to be of use. */
static const double LARGE_VOLUME = 1e5;

static bool has_only_serial_parts(const Model *model, const Phase *outer)
{
    FOR_EACH (phase, model->phases)
        for (const Phase *around = phase; around; around = around->parent)
            if (around == outer && phase->outcome.way != WAY_AROUND)
                return false;
    return true;
}

/* A time loop does not: it stores the same elements again. */
static bool fills_large_array(const Phase *loop)
{
    FOR_EACH (touch, loop->touches)
        for (int d = 0; d < touch.root->rank; d++)
            if (touch.writes && touch.roles[d] == ROLE_FOLLOWS && touch.volume >= LARGE_VOLUME)
                return true;
    return false;
}

static bool is_bottleneck(const Model *model, const Phase *phase)
{
    return phase->is_tied &&
           phase->runs * phase->outcome.time > HEAVY_SHARE * model->main->outcome.time &&
           !phases_is_shared(phase) && fills_large_array(phase) &&
           has_only_serial_parts(model, phase);
}

void bottleneck_warn(Model *model)
{
    const Phase *outermost = NULL;
    FOR_EACH (phase, model->phases)
        if (is_bottleneck(model, phase))
            outermost = phase;
    if (!outermost)
        return;
    const Verdict *verdict =
        sketch_verdict(model, sketch_of(model, outermost->unit), outermost->loop);
    diagnostic_warning(outermost->at,
                       "every rank runs this whole loop, which seems to be most of the run: %s "
                       "[-Wserial]",
                       verdict->nest->objection);
}
