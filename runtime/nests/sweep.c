/* Only the latest sweep can have returns on their way. Those are kept track of here and not in its
 * plan, which a rank may have to make again in between. */
#include "nests/sweep.h"

#include "arrays/identity.h"

typedef struct {
    int peer;
    int64_t bytes;
} Arrival;

static struct {
    /* Alike on all ranks: */
    uint64_t signature;
    int64_t run;
    bool takes_returns, makes_returns;

    int64_t taken; /* chunks whose returns have come in during this run */
    VECTOR(Arrival) arrivals;
    Requests sending;
    VECTOR(Memory) buffers;
} latest;

static uint64_t mark_of(int64_t window)
{
    return hash_word(hash_word(latest.signature, latest.run), window) | 1;
}

static bool repeats_latest(const hpfc_site *site)
{
    const Plan *plan = site->plan;
    for (int64_t w = 0; w < plan->windows.count; w++)
        if (plan->windows.at[w].flows &&
            site->arrays.at[plan->windows.at[w].array]->store->sweep != mark_of(w))
            return false;
    return plan->sweep == latest.signature;
}

static void finish_sends(void)
{
    hpfc_rt_wait(latest.sending.at, (int)latest.sending.count);
    for (int64_t b = 0; b < latest.buffers.count; b++)
        hpfc_rt_memory_give(&latest.buffers.at[b]);
    latest.sending.count = latest.buffers.count = 0;
}

void hpfc_rt_sweep_abandon(void)
{
    if (!latest.makes_returns)
        return;
    for (int64_t a = 0; a < latest.arrivals.count; a++) {
        const Arrival *arrival = &latest.arrivals.at[a];
        Memory waste = hpfc_rt_memory_take(arrival->bytes, false);
        hpfc_rt_receive_now(waste.data, arrival->bytes, arrival->peer, TAG_RETURN);
        hpfc_rt_memory_give(&waste);
    }
    finish_sends();
    latest.makes_returns = false;
}

/* A series of sweeps is expected to be as long as the one before or, once past that, to go on. */
bool hpfc_rt_sweep_begin(hpfc_site *site)
{
    if (!repeats_latest(site)) {
        hpfc_rt_sweep_abandon();
        site->last_series = site->series;
        site->series = 0;
    }
    site->series++;
    latest.takes_returns = latest.makes_returns;
    latest.makes_returns = site->series != greater(site->last_series, 1);
    latest.signature = site->plan->sweep;
    latest.run++;
    latest.taken = 0;
    return latest.takes_returns;
}

void hpfc_rt_sweep_before_tile(const hpfc_site *site, int64_t tile)
{
    Tile *tiles = site->plan->tiles.at;
    while (site->plan->sweep && latest.takes_returns && latest.taken < tiles[tile].returns_needed)
        hpfc_rt_exchange_run(&tiles[latest.taken++].returned, site->ports.at);
}

void hpfc_rt_sweep_after_tile(const hpfc_site *site, int64_t tile)
{
    if (site->plan->sweep && latest.makes_returns)
        hpfc_rt_exchange_begin(&site->plan->tiles.at[tile].returning, site->ports.at);
}

static void take_over_sends(Exchange *exchange)
{
    for (int64_t s = 0; s < exchange->sending.count; s++)
        *VECTOR_ADD(latest.sending) = exchange->sending.at[s];
    *VECTOR_ADD(latest.buffers) = exchange->buffers;
    exchange->sending.count = 0;
    exchange->buffers.data = NULL;
}

static void expect_arrivals(const Exchange *exchange)
{
    for (int64_t m = 0; m < exchange->receives.count; m++) {
        const Message *message = &exchange->receives.at[m];
        *VECTOR_ADD(latest.arrivals) = (Arrival){message->peer, message_bytes(exchange, message)};
    }
}

void hpfc_rt_sweep_end(const hpfc_site *site)
{
    const Plan *plan = site->plan;
    finish_sends();
    latest.arrivals.count = 0;
    for (int64_t t = 0; latest.makes_returns && t < plan->tiles.count; t++) {
        take_over_sends(&plan->tiles.at[t].returning);
        expect_arrivals(&plan->tiles.at[t].returned);
    }
    for (int64_t w = 0; w < plan->windows.count; w++)
        if (plan->windows.at[w].flows)
            site->arrays.at[plan->windows.at[w].array]->store->sweep = mark_of(w);
}
