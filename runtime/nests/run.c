/* Runs a plan: opens the windows, hands out boxes as their data arrives, and stores back. */
#include "nests/sweep.h"

#include "arithmetic.h"
#include "collective.h"
#include "post.h"

#include <stdlib.h>
#include <string.h>

HOT bool hpfc_rt_is_checking(void)
{
    static int checking = -1;
    if (checking < 0) {
        const char *setting = getenv("HPFC_CHECK");
        checking = setting && strcmp(setting, "1") == 0;
    }
    return checking;
}

static char *window_base(const hpfc_site *site, const Placement *window)
{
    static _Alignas(CACHE_LINE) char nothing[CACHE_LINE];
    if (window->in_place)
        return store_memory(window_store(site, window)) + window->offset;
    return window->buffer_bytes > 0 ? site->buffers.data + window->offset : nothing;
}

static int64_t reduced_count(const Placement *window)
{
    return window->buffer_bytes / hpfc_rt_type_bytes(window->type);
}

static void poison_windows(const hpfc_site *site, const Plan *plan)
{
    if (site->buffers.data)
        memset(site->buffers.data, POISON, (size_t)plan->buffer_bytes);
    for (int64_t w = 0; w < plan->windows.count; w++) {
        Store *store = window_store(site, &plan->windows.at[w]);
        if (plan->windows.at[w].in_place && store->halos.count == 0)
            hpfc_rt_store_poison(store);
    }
}

static void open_ports(hpfc_site *site, const Plan *plan)
{
    const hpfc_view *views = plan->views.at;
    static int64_t runs;
    int64_t run = ++runs, count = plan->windows.count;
    for (int64_t w = 0; w < count; w++)
        if (plan->windows.at[w].written)
            window_store(site, &plan->windows.at[w])->last_writer = run;
    int64_t returns = count + site->arrays.count;
    VECTOR_RESIZE(site->ports, returns + 1 + plan->halos.count);
    site->ports.at[returns] = (Port){.current = plan->sweep && hpfc_rt_sweep_begin(site)};
    if (plan->is_pipeline && !site->ports.at[returns].current)
        hpfc_rt_loads_count_fill(&plan->loads);
    for (int64_t h = 0; h < plan->halos.count; h++) {
        const Halo *halo = &plan->halos.at[h];
        Store *store = site->arrays.at[halo->array]->store;
        site->ports.at[returns + 1 + h] =
            (Port){.current = hpfc_rt_store_recall_halo(store, halo->channel, halo->signature)};
    }
    for (int64_t w = 0; w < count; w++) {
        const Placement *window = &plan->windows.at[w];
        Store *store = window_store(site, window);
        bool changing = store->last_writer == run;
        site->ports.at[count + window->array] =
            (Port){.base = store_memory(store), .changing = changing};
        site->ports.at[w] = (Port){.base = views[w].base,
                                   .changing = window->in_place ? changing : window->written,
                                   .type = window->type,
                                   .operation = window->operation};
        if (window->operation)
            hpfc_rt_fill_identity(views[w].base, reduced_count(window), window->type,
                                  window->operation);
    }
}

static void run_phase(const hpfc_site *site, Plan *plan, Phase phase)
{
    if (plan_moves_in(plan, phase))
        hpfc_rt_exchange_run(&plan->phases[phase], site->ports.at);
}

static void end_phase(Plan *plan, Phase phase)
{
    if (plan_moves_in(plan, phase))
        hpfc_rt_exchange_end(&plan->phases[phase]);
}

HOT static void finish_fetches(const hpfc_site *site, Plan *plan)
{
    if (plan_moves_in(plan, FETCHES))
        hpfc_rt_exchange_receive(&plan->phases[FETCHES]);
    run_phase(site, plan, RELAYS);
}

static void descend_tree(Plan *plan, const Port *ports)
{
    Exchange *from_parent = &plan->phases[FROM_PARENT], *to_children = &plan->phases[TO_CHILDREN];
    if (plan->common_root >= 0 &&
        hpfc_rt_post_carries(plan->common_root, from_parent, to_children, ports))
        return;
    hpfc_rt_exchange_run(from_parent, ports);
    hpfc_rt_exchange_begin(to_children, ports);
    hpfc_rt_exchange_receive(to_children);
}

static void start_fetches(hpfc_site *site, Plan *plan, bool may_overlap)
{
    const Port *ports = site->ports.at;
    bool fetches = plan_moves_in(plan, FETCHES), may_split = may_overlap && plan->split.count > 0;
    if (plan_moves_in(plan, FROM_PARENT) || plan_moves_in(plan, TO_CHILDREN))
        descend_tree(plan, ports);
    if (fetches)
        hpfc_rt_exchange_begin(&plan->phases[FETCHES], ports);
    site->awaits_fetches =
        may_split && fetches && hpfc_rt_exchange_can_overlap(&plan->phases[FETCHES]);
    if (site->awaits_fetches || (may_split && plan->early_writers > 0))
        site->boxes = &plan->split;
    if (!site->awaits_fetches)
        finish_fetches(site, plan);
}

HOT static void open_windows(hpfc_site *nest, bool may_overlap)
{
    Plan *plan = nest->plan;
    nest->boxes = &plan->boxes;
    nest->next_box = 0;
    if (plan->loads.count > 0)
        hpfc_rt_loads_count(&plan->loads);
    for (int64_t w = 0; w < plan->windows.count; w++)
        if (plan->windows.at[w].written)
            store_expect_write(window_store(nest, &plan->windows.at[w]),
                               &plan->windows.at[w].changes);
    if (plan->buffer_bytes > 0)
        nest->buffers = hpfc_rt_memory_take(plan->buffer_bytes, false);
    for (int64_t w = 0; w < plan->windows.count; w++)
        plan->views.at[w].base = window_base(nest, &plan->windows.at[w]);
    if (hpfc_rt_is_checking())
        poison_windows(nest, plan);
    if (plan->quiet)
        return;
    open_ports(nest, plan);
    start_fetches(nest, plan, may_overlap);
}

static void merge_buffers(void *lower, const void *higher, const void *context)
{
    const Placement *window = context;
    hpfc_rt_combine(lower, higher, reduced_count(window), window->type, window->operation);
}

static void merge_window(const Plan *plan, const Placement *window, char *values)
{
    if (!plan->counts)
        hpfc_rt_fill_identity(values, reduced_count(window), window->type, window->operation);
    Memory spare = hpfc_rt_memory_take(window->buffer_bytes, false);
    hpfc_rt_merge_all(values, spare.data, window->buffer_bytes, merge_buffers, window);
    hpfc_rt_memory_give(&spare);
}

static bool stores_early(const hpfc_site *site, const Plan *plan)
{
    return site->boxes == &plan->split && plan->early_writers > 0;
}

/* The fetches are still using the other ports. */
static void send_stores(hpfc_site *site, Plan *plan)
{
    VECTOR_RESIZE(site->store_ports, site->ports.count);
    for (int64_t p = 0; p < site->ports.count; p++) {
        site->store_ports.at[p] = site->ports.at[p];
        site->store_ports.at[p].current = false;
    }
    hpfc_rt_exchange_begin_sending(&plan->phases[STORES], site->store_ports.at);
}

static void store_back(hpfc_site *site, Plan *plan)
{
    end_phase(plan, TO_CHILDREN);
    end_phase(plan, FETCHES);
    for (int64_t t = 0; t < plan->tiles.count; t++)
        hpfc_rt_exchange_end(&plan->tiles.at[t].after);
    for (int64_t w = 0; w < plan->windows.count; w++) {
        Port *port = &site->ports.at[w];
        port->changing = port->current = false;
        if (plan->windows.at[w].merged)
            merge_window(plan, &plan->windows.at[w], port->base);
    }
    if (stores_early(site, plan)) {
        hpfc_rt_exchange_receive(&plan->phases[STORES]);
        hpfc_rt_exchange_end(&plan->phases[STORES]);
    } else if (!site->rehearses) {
        run_phase(site, plan, STORES);
    }
    if (!site->rehearses)
        run_phase(site, plan, REDUCTIONS);
    if (site->buffers.data)
        hpfc_rt_memory_give(&site->buffers);
}

/* Moves what must move after the box before `next`, and before `next` itself. */
static void exchange_between_boxes(hpfc_site *site, Plan *plan, int64_t next)
{
    if (next == plan->early_writers && stores_early(site, plan))
        send_stores(site, plan);
    if (next == plan->early_writers + 1 && site->awaits_fetches)
        finish_fetches(site, plan);
    if (next > 0 && plan->tiles.count > 0) {
        hpfc_rt_exchange_begin(&plan->tiles.at[next - 1].after, site->ports.at);
        hpfc_rt_sweep_after_tile(site, next - 1);
    }
    if (next < plan->tiles.count) {
        hpfc_rt_sweep_before_tile(site, next);
        hpfc_rt_exchange_run(&plan->tiles.at[next].before, site->ports.at);
    }
    if (next == site->boxes->count)
        store_back(site, plan);
}

/* The next box, whose data has arrived; or null, when the nest has ended. */
HOT static const Box *next_box(hpfc_site *nest)
{
    Plan *plan = nest->plan;
    int64_t next = nest->next_box++;
    if (!plan->quiet)
        exchange_between_boxes(nest, plan, next);
    if (next < nest->boxes->count)
        return &nest->boxes->at[next];
    for (int64_t w = 0; w < plan->windows.count; w++)
        if (plan->windows.at[w].written)
            store_note_expected_write(window_store(nest, &plan->windows.at[w]));
    if (plan->sweep)
        hpfc_rt_sweep_end(nest);
    hpfc_rt_profile_place(NULL);
    return NULL;
}

HOT void hpfc_start(hpfc_site *nest, hpfc_view *windows)
{
    hpfc_rt_nest_settle(nest);
    open_windows(nest, true);
    for (int64_t w = 0; w < nest->plan->views.count; w++)
        windows[w] = nest->plan->views.at[w];
}

HOT bool hpfc_next(hpfc_site *nest, int64_t *box)
{
    const Box *next = next_box(nest);
    for (int x = 0; next && x < nest->plan->axis_count; x++)
        memcpy(box + 2 * x, &next->along[x], sizeof(Interval));
    return next != NULL;
}

HOT void hpfc_rt_nest_run(hpfc_site *site, hpfc_task *task, int64_t *integers, double *reals)
{
    const Plan *plan = site->plan;
    hpfc_rt_nest_settle(site);
    open_windows(site, true);
    for (const Box *box; (box = next_box(site));)
        task(&box->along[0].lower, plan->views.at, plan->index_lists, integers, reals);
}

HOT Memory hpfc_rt_nest_pass_over(hpfc_site *site)
{
    static const Boxes none;
    open_windows(site, false);
    Memory buffers = site->buffers;
    site->buffers = (Memory){0};
    site->boxes = &none;
    next_box(site);
    return buffers;
}

HOT const int64_t *hpfc_indices(const hpfc_site *nest, int axis)
{
    return nest->plan->index_lists[axis - 1];
}

HOT bool hpfc_counts(const hpfc_site *nest)
{
    return nest->plan->counts;
}

HOT int hpfc_leader(const hpfc_site *nest)
{
    return nest->plan->leader;
}
