/* Gives each halo that is fetched a port of its own, so that it can be left out while it is still
 * valid. The two ends of its message know it by the same signature, and no other rank need know. */
#include "nests/survey.h"

static bool has_subject(const Exchange *exchange, int64_t first_piece, int subject)
{
    for (int64_t p = first_piece; p < exchange->pieces.count; p++)
        if (exchange->pieces.at[p].subject == subject)
            return true;
    return false;
}

/* The last window of each family signs for it, and its first is the subject of all its pieces. */
void hpfc_rt_halos_sign(Survey *survey, int64_t first_piece, const Runner *runner, int peer)
{
    Plan *plan = survey->plan;
    Exchange *fetches = &plan->phases[FETCHES];
    for (int w = 0; w < survey->windows.count; w++) {
        const Window *window = &survey->windows.at[w];
        if (window->has_later_kin || !has_subject(fetches, first_piece, window->first_kin))
            continue;
        uint64_t signature = hpfc_rt_window_halo_signature(survey, w, runner);
        if (signature == 0)
            continue;
        int port = survey_returns_port(survey) + 1 + (int)plan->halos.count;
        *VECTOR_ADD(plan->halos) =
            (Halo){window->array, {peer, .receives = runner == survey->me}, signature};
        for (int64_t p = first_piece; p < fetches->pieces.count; p++)
            if (fetches->pieces.at[p].subject == window->first_kin)
                fetches->pieces.at[p].subject = port;
    }
}
