/* Records each exchange with its place, the reason for that place, its pattern and its size. */
#include "emit/fortran.h"
#include "explain/hooks.h"
#include "explain/shares.h"
#include "partition/steps.h"

enum { MOST_TRANSFERS = 1024, MOST_REFERENCES = 4 };

json_t *exchanges_describe(const Symbol *array, const char *pattern, const Transfer *transfers,
                           const char *place)
{
    json_t *list = COUNT(transfers) <= MOST_TRANSFERS ? json_array() : NULL;
    double bytes = 0;
    FOR_INDEX (t, transfers) {
        bytes += transfers[t].bytes;
        if (list)
            json_array_append_new(list, json_pack("[iio]", transfers[t].from, transfers[t].to,
                                                  report_count(transfers[t].bytes)));
    }
    return json_pack("{ss ss so si so so?}", "variable", array->name, "pattern", pattern, "bytes",
                     report_count(bytes), "pairs", COUNT(transfers), "place", report_text(place),
                     "transfers", list);
}

/* Places */

static const char *how_often(Account *account, Position at)
{
    const SourceLoop *outer = survey_loop_around(account, at);
    return outer ? pool_format(", in each iteration of %s on line %d", outer->index, outer->at.line)
                 : "";
}

static const char *place_before(Account *account, Position at, const Symbol *array)
{
    const SourceLoop *outer = survey_loop_around(account, at);
    if (!outer)
        return "Before the nest, outside all loops: once for each run of its routine.";
    const char *why = outer->objection ? outer->objection : "every rank runs that loop";
    if (CONTAINS(outer->changed, array->name))
        why = pool_format("that loop changes %s", array->name);
    return pool_format("Before the nest%s. It stays there because %s.", how_often(account, at),
                       why);
}

static const char *place_after(Account *account, Position at, const char *why)
{
    return pool_format("After the nest%s: %s.", how_often(account, at), why);
}

/* Patterns */

typedef struct {
    int senders, receivers, most_sent, most_received;
} Fan;

static Fan fan_of(const Transfer *transfers, int ranks)
{
    int *sent = pool_allocate(2 * (size_t)ranks * sizeof *sent), *received = sent + ranks;
    Fan fan = {0};
    FOR_INDEX (t, transfers) {
        int out = ++sent[transfers[t].from], in = ++received[transfers[t].to];
        fan.senders += out == 1;
        fan.receivers += in == 1;
        fan.most_sent = out > fan.most_sent ? out : fan.most_sent;
        fan.most_received = in > fan.most_received ? in : fan.most_received;
    }
    return fan;
}

/* Whether it ranges over a distributed dimension, and no subscript tells the ranks apart. */
static bool is_same_for_all(const Partition *partition, const Access *access)
{
    bool is_wide = false;
    FOR_INDEX (d, access->array->dimensions) {
        const Axis *axis = axes_followed(partition, access, d);
        if (axis && axis->kind != AXIS_CHUNK)
            return false;
        is_wide |= axes_is_wide(partition, access, d);
    }
    return is_wide;
}

static const char *pattern_of(const Shares *shares, const Window *window, const Access **far,
                              const Transfer *transfers)
{
    int ranks = shares->account->ranks;
    Fan fan = fan_of(transfers, ranks);
    bool is_wide = !window->array->layout;
    FOR_EACH (access, far)
        is_wide |= is_same_for_all(shares->partition, access);
    if (!transfers)
        return "none";
    if (fan.most_received == 1 && (fan.most_sent > 1 || (ranks == 2 && far && fan.senders == 1)))
        return "broadcast";
    if (fan.receivers == 1 && fan.senders > 1)
        return "gather";
    if (is_wide)
        return "all-gather";
    if (!far && fan.most_received <= 2 * COUNT(window->array->dimensions))
        return "shift";
    return fan.most_received <= 2 && COUNT(transfers) < ranks * (ranks - 1) ? "point-to-point"
                                                                            : "all-to-all";
}

/* Windows */

static json_t *sets_of(const Shares *shares, const Window *window, bool stores)
{
    const Partition *partition = shares->partition;
    Poly *poly = poly_new(partition->nest);
    json_t *sets = json_object();
    FOR_EACH (access, window->accesses) {
        Clamp *clamps = NULL;
        FOR_INDEX (a, partition->axes) {
            const Loop *loop = partition_axis_loop(&partition->axes[a], access->point->loop);
            if (loop && partition->axes[a].kind != AXIS_CHUNK)
                arrput(clamps, ((Clamp){loop, a, false}));
        }
        if (stores ? access->writes : access->reads)
            json_object_set_new(
                sets, json_string_value(report_text(emit_fortran_expr(access->reference))),
                report_text(poly_access_text(poly, access, clamps)));
    }
    poly_free(poly);
    return sets;
}

static const char *halos_of(const Window *window)
{
    const char *text = NULL;
    FOR_INDEX (d, window->array->dimensions)
        if (window->halo_below[d] || window->halo_above[d])
            text = pool_format("%s %ld below and %ld above in dimension %d",
                               text ? pool_format("%s, and of", text) : "a halo of",
                               (long)window->halo_below[d], (long)window->halo_above[d], d + 1);
    return text;
}

static const char *headline_of(const Window *window, const Access **far, bool stores)
{
    const char *action = stores ? "sent to its owners afterwards" : "fetched beforehand";
    if (!far && !stores && halos_of(window))
        return pool_format("%s: %s", window->array->name, halos_of(window));
    if (!far)
        return pool_format("%s is %s, where it is not cut like the nest", window->array->name,
                           action);
    Name *references = NULL;
    FOR_EACH (access, far) {
        Name reference = name_of(emit_fortran_expr(access->reference));
        ADD_ONCE(references, reference);
    }
    const char *text = references[0];
    for (int r = 1; r < COUNT(references) && r <= MOST_REFERENCES; r++)
        text = pool_list(text, r < MOST_REFERENCES ? references[r] : "...");
    return pool_format("%s %s %s", text, COUNT(references) > 1 ? "are" : "is", action);
}

static void record_window(Record *record, const Shares *shares, const Window *window, bool stores)
{
    Account *account = shares->account;
    const Access **far = NULL;
    FOR_EACH (access, window->accesses)
        if ((stores ? access->writes : access->reads) &&
            (window->array->layout ? !axes_is_local(shares->partition, access) : stores))
            arrput(far, access);
    Transfer *transfers = traffic_of_window(shares, window, stores);
    if (!transfers && !far)
        return;
    const char *pattern = pattern_of(shares, window, far, transfers);
    const char *place =
        stores ? place_after(account, shares->at, "ranks have computed elements that others hold")
               : place_before(account, shares->at, window->array);
    if (!stores && window->mode == WINDOW_FLOWS) {
        pattern = "pipeline";
        place = "Within the nest: the values are made there, so each rank passes them on as soon "
                "as it has them.";
    }
    json_t *details = record_decision(record, DECISION_EXCHANGE, shares->at, "%s",
                                      headline_of(window, far, stores));
    if (!details)
        return;
    json_t *exchange = exchanges_describe(window->array, pattern, transfers, place);
    if (account->shows_sets)
        report_set(exchange, "{so}", "sets", sets_of(shares, window, stores));
    report_set(details, "{so}", "exchange", exchange);
}

/* Collectives */

/* Every rank but one must get the bytes. The runtime's tree decides who sends them. */
static void describe_collective(const Account *account, json_t *details, const Symbol *variable,
                                const char *pattern, double bytes, const char *place)
{
    if (!details)
        return;
    json_t *exchange = exchanges_describe(variable, pattern, NULL, place);
    report_set(exchange, "{so si sn}", "bytes", report_count(bytes * (account->ranks - 1)), "pairs",
               account->ranks - 1, "transfers");
    report_set(details, "{so}", "exchange", exchange);
}

static void record_reduction(Record *record, Position at, const Symbol *variable, const char *what,
                             double bytes)
{
    json_t *details = record_decision(record, DECISION_COLLECTIVE, at,
                                      "%s is combined across the ranks (%s)", variable->name, what);
    describe_collective(
        record->account, details, variable, "reduction", bytes,
        place_after(record->account, at, "each rank has only its own part of the result"));
}

void exchanges_record(Record *record, const Shares *shares)
{
    const Partition *partition = shares->partition;
    FOR_EACH (window, partition->windows) {
        if (window->mode == WINDOW_REDUCES) {
            record_reduction(record, shares->at, window->array, reduction_name(window->operation),
                             traffic_of_reduction(shares, window));
            continue;
        }
        record_window(record, shares, window, false);
        if (window->is_written && partition->home)
            record_window(record, shares, window, true);
    }
    FOR_EACH (reduction, partition->reductions)
        record_reduction(record, shares->at, reduction.variable,
                         reduction_name(reduction.operation),
                         traffic_element_bytes(reduction.variable));
    FOR_EACH (election, partition->elections)
        record_reduction(record, shares->at, election.variables[0],
                         election.best ? reduction_name(election.search.operation) : "last value",
                         traffic_element_bytes(election.variables[0]));
    FOR_EACH (variable, partition->from_leader)
        describe_collective(shares->account,
                            record_decision(record, DECISION_COLLECTIVE, shares->at,
                                            "%s is sent to every rank", variable->name),
                            variable, "broadcast", traffic_element_bytes(variable),
                            place_after(shares->account, shares->at, "not every rank computes it"));
}

void explain_broadcast(Record *record, const Expr *element, Position at)
{
    if (!record->account)
        return;
    const Symbol *array = element->operands[0]->symbol;
    json_t *details = record_decision(record, DECISION_COLLECTIVE, at, "%s is sent by its owner",
                                      emit_fortran_expr(element));
    describe_collective(record->account, details, array, "broadcast", traffic_element_bytes(array),
                        pool_format("Before the statement%s, because every rank runs that.",
                                    how_often(record->account, at)));
}

void explain_gather(Record *record, json_t *details, const Symbol *array, const Stmt *stmt)
{
    if (!details)
        return;
    Account *account = record->account;
    Ownership parts = ownership_of(account, array, stmt->reaching, stmt->at);
    Ownership whole = {parts.bounds, VECTOR(Dealing, dealing_whole(1, account->ranks))};
    report_set(details, "{so}", "exchange",
               exchanges_describe(array, "all-gather",
                                  traffic_of_move(account->ranks, array, &parts, &whole),
                                  "Before the statement, because every rank runs that. A section "
                                  "may need less than the whole array."));
}

void explain_schedule(Record *record, json_t *details, const Symbol *array, Position at)
{
    if (!details)
        return;
    const char *place = pool_format("Around the nest%s, which can then run without messages.",
                                    how_often(record->account, at));
    json_t *exchange = exchanges_describe(array, "schedule", NULL, place);
    report_set(exchange, "{sn sn sn}", "bytes", "pairs", "transfers");
    report_set(details, "{so}", "exchange", exchange);
}
