/* A layout that we chose may leave light statements to run serially. That was weighed, and is
 * nothing that the user could mend, so it is reported without a warning. */
#include "auto/model.h"

/* Of the whole run. */
static const double LIGHT_SHARE = 0.1;

static bool is_given(const Root *root)
{
    return !root->is_free && roots_is_spread(root);
}

static bool has_given_arrays(const Phase *phase)
{
    FOR_EACH (touch, phase->touches)
        if (is_given(touch.root))
            return true;
    return false;
}

static void judge_lines(Record *record, const Phase *phase, double light_time, bool excuses)
{
    bool is_light = phase->runs * phase->outcome.time < light_time;
    if (phase->loop && (is_light && !has_given_arrays(phase)) == excuses)
        record_excuse(record, phase->at, excuses);
    FOR_EACH (toll, phase->tolls) {
        bool is_weighed = is_light || phase->runs * phase->trips * toll.time < light_time ||
                          phases_is_shared(phase) || !roots_is_spread(toll.root);
        if ((is_weighed && !is_given(toll.root)) == excuses)
            record_excuse(record, toll.at, excuses);
    }
}

/* A line is excused only if it is in each way that it is reached. */
void excuse_light_work(Model *model)
{
    double light_time = LIGHT_SHARE * model->main->outcome.time;
    for (int excuses = true; excuses >= false; excuses--)
        FOR_EACH (phase, model->phases)
            judge_lines(&model->translation->record, phase, light_time, excuses);
}
