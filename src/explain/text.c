/* Prints the routines, loops and decisions of the report in source order. */
#include "explain/text.h"

#include <stdlib.h>

#include "explain/report.h"

enum { MOST_LISTED_RANKS = 16, MOST_LISTED_PARTS = 8 };

typedef void EntryPrinter(const json_t *report, json_t *entry, FILE *out);

typedef struct {
    json_t *json;
    EntryPrinter *print;
    int order;
} Entry;

const char *text_of_bytes(double bytes)
{
    static const char *const units[] = {"B", "kB", "MB", "GB", "TB"};
    int unit = 0;
    for (; bytes >= 999.5 && unit < LENGTH_OF(units) - 1; unit++)
        bytes /= 1000;
    return pool_format("%.3g %s", bytes, units[unit]);
}

static json_t *member_at(const json_t *object, const char *key, const json_t *number)
{
    return json_is_integer(number)
               ? json_array_get(json_object_get(object, key), (size_t)json_integer_value(number))
               : NULL;
}

static void print_values(const char *opening, json_t *values, FILE *out)
{
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (values, name, value) {
        fprintf(out, "%s%s = %lld", opening, name, (long long)json_integer_value(value));
        opening = ", ";
    }
}

static void print_names(const char *opening, json_t *names, const char *closing, FILE *out)
{
    FOR_JSON (name, names)
        fprintf(out, "%s%s", name_index ? ", " : opening, json_string_value(name));
    if (json_array_size(names))
        fputs(closing, out);
}

/* Routines */

static void print_nest(const json_t *report, const json_t *id, FILE *out)
{
    const json_t *loop = member_at(report, "loops", id);
    json_t *children = json_object_get(loop, "children");
    fprintf(out, "%s %s%s", report_string(loop, "index"), report_string(loop, "kind"),
            name_among(report_string(loop, "treatment"), "shared pipeline") ? "*" : "");
    FOR_JSON (child, children) {
        fputs(child_index ? ", " : " (", out);
        print_nest(report, child, out);
    }
    if (json_array_size(children))
        fputc(')', out);
}

static void print_routine(const json_t *report, json_t *routine, FILE *out)
{
    fprintf(out, "%s: %s\n", report_string(routine, "kind"), report_string(routine, "name"));
    FOR_JSON (id, json_object_get(routine, "loops")) {
        fprintf(out, "    line %d: ", report_integer(member_at(report, "loops", id), "line"));
        print_nest(report, id, out);
        fputc('\n', out);
    }
    json_t *replicated = json_object_get(routine, "replicated");
    FOR_JSON (array, replicated) {
        fprintf(out, "%s%s",
                array_index ? ", " : "    whole on every rank: ", report_string(array, "array"));
        if (report_string(array, "because"))
            fprintf(out, " (%s)", report_string(array, "because"));
    }
    if (json_array_size(replicated))
        fputc('\n', out);
}

/* Loops */

static void print_lag(const json_t *lag, FILE *out)
{
    const json_t *least = json_object_get(lag, "least"), *most = json_object_get(lag, "greatest");
    fprintf(out, "%s: ", report_string(lag, "index"));
    if (json_is_integer(least))
        fprintf(out, "%lld", (long long)json_integer_value(least));
    if (json_is_null(least) || !json_equal(least, most))
        fputs(json_is_null(least) && json_is_null(most) ? "any" : "..", out);
    if (json_is_integer(most) && !json_equal(least, most))
        fprintf(out, "%lld", (long long)json_integer_value(most));
}

static void print_blocker(json_t *blocker, FILE *out)
{
    fprintf(out, "    because: %s", report_string(blocker, "text"));
    json_t *distance = json_object_get(blocker, "distance");
    FOR_JSON (lag, distance) {
        fputs(lag_index ? ", " : "; distance (", out);
        print_lag(lag, out);
    }
    fputs(json_array_size(distance) ? ")\n" : "\n", out);
    if (report_string(blocker, "function"))
        fprintf(out, "    distances: %s\n", report_string(blocker, "function"));
    fprintf(out, "    remedy: %s\n", report_string(blocker, "remedy"));
}

static void print_loop(const json_t *report, json_t *loop, FILE *out)
{
    const char *kind = report_string(loop, "kind"), *index = report_string(loop, "index");
    fprintf(out, "loop: %s is %s%s", name_is(index, "while") ? "DO WHILE" : index,
            name_is(kind, "reduction") ? "a " : "", kind);
    if (name_among(kind, "parallel reduction")) {
        FOR_JSON (reduction, json_object_get(loop, "reductions"))
            fprintf(out, "%s %s into %s", reduction_index ? "," : ":",
                    report_string(reduction, "operation"), report_string(reduction, "variable"));
        print_names(", with ", json_object_get(loop, "private"), " private", out);
        print_names(", with a copy of the old ", json_object_get(loop, "copied"), "", out);
        fputs(json_is_true(json_object_get(loop, "is_asserted")) ? ", as INDEPENDENT says" : "",
              out);
    }
    fputc('\n', out);
    FOR_JSON (blocker, json_object_get(loop, "blockers"))
        print_blocker(blocker, out);
    FOR_JSON (id, json_object_get(loop, "interchanges")) {
        const json_t *inner = member_at(report, "loops", id);
        fprintf(out, "    interchange: legal with %s on line %d\n", report_string(inner, "index"),
                report_integer(inner, "line"));
    }
    const json_t *parent = member_at(report, "loops", json_object_get(loop, "parent"));
    const char *treatment = report_string(loop, "treatment_text");
    if (!parent || !(name_is(report_string(loop, "treatment"), "local") ||
                     name_is(report_string(parent, "treatment_text"), treatment)))
        fprintf(out, "    hpfc: %s\n", treatment);
}

/* Decisions */

static void print_parts(const json_t *layout, int number, const json_t *dimension, FILE *out)
{
    json_t *parts = json_object_get(dimension, "parts");
    json_int_t first = 0, last = 0;
    int rank = 0;
    fprintf(out, "    dimension %d:", number);
    FOR_JSON (part, parts)
        if (part_index < MOST_LISTED_PARTS && json_unpack(part, "[IIi]", &first, &last, &rank) == 0)
            fprintf(out, " [%s on %d]",
                    first == last ? pool_format("%lld", first)
                                  : pool_format("%lld:%lld", first, last),
                    report_integer(layout, "first_rank") + rank);
    if ((double)last < report_number(dimension, "upper"))
        fprintf(out, " ... up to %.0f", report_number(dimension, "upper"));
    fputc('\n', out);
}

static void print_layout(const json_t *layout, FILE *out)
{
    FOR_JSON (directive, json_object_get(layout, "directives"))
        fprintf(out, "    %s: %s\n", report_string(layout, "origin"), json_string_value(directive));
    if (json_is_true(json_object_get(layout, "is_schematic"))) {
        fputs("    owners: known only at run time\n", out);
        return;
    }
    FOR_JSON (dimension, json_object_get(layout, "dimensions"))
        if (json_array_size(json_object_get(dimension, "parts")) > 1)
            print_parts(layout, (int)dimension_index + 1, dimension, out);
    if (report_integer(layout, "copies") > 1)
        fprintf(out, "    copies: %d of each part\n", report_integer(layout, "copies"));
}

static void print_work(json_t *work, FILE *out)
{
    json_t *counts = json_object_get(work, "statements");
    double total = 0, most = 0;
    fputs("    statements by rank:", out);
    FOR_JSON (count, counts) {
        total += json_number_value(count);
        most = json_number_value(count) > most ? json_number_value(count) : most;
        if (count_index < MOST_LISTED_RANKS)
            fprintf(out, " %.0f", json_number_value(count));
    }
    fputs(json_array_size(counts) > MOST_LISTED_RANKS ? " ..." : "", out);
    print_values(", for ", json_object_get(work, "values"), out);
    if (total > 0 && json_is_true(json_object_get(work, "is_divided")))
        fprintf(out, "; the busiest has %.2f times the mean",
                most * (double)json_array_size(counts) / total);
    fputs(json_is_true(json_object_get(work, "is_evened")) ? ", after cuts for equal work\n" : "\n",
          out);
}

static void print_exchange(json_t *exchange, FILE *out)
{
    int pairs = report_integer(exchange, "pairs");
    if (json_is_null(json_object_get(exchange, "pairs")))
        fputs(
            "    pattern: schedule, whose size depends on the subscripts; a profile measures it\n",
            out);
    else if (pairs == 0)
        fputs("    pattern: nothing moves at these sizes\n", out);
    else if (name_among(report_string(exchange, "pattern"), "reduction broadcast") &&
             !json_is_array(json_object_get(exchange, "transfers")))
        fprintf(out, "    pattern: %s, %s to each rank\n", report_string(exchange, "pattern"),
                text_of_bytes(report_number(exchange, "bytes") / pairs));
    else
        fprintf(out, "    pattern: %s, %s in all, between %d pair%s of ranks\n",
                report_string(exchange, "pattern"), text_of_bytes(report_number(exchange, "bytes")),
                pairs, pairs == 1 ? "" : "s");
    fprintf(out, "    place: %s\n", report_string(exchange, "place"));
    const char *reference = NULL;
    json_t *set = NULL;
    json_object_foreach (json_object_get(exchange, "sets"), reference, set)
        fprintf(out, "    %s: %s\n", reference,
                json_is_string(set) ? json_string_value(set) : "too complex");
}

static void print_decision(const json_t *report, json_t *decision, FILE *out)
{
    (void)report;
    fprintf(out, "%s: %s\n", report_string(decision, "kind"), report_string(decision, "text"));
    if (json_object_get(decision, "layout"))
        print_layout(json_object_get(decision, "layout"), out);
    if (json_object_get(decision, "work"))
        print_work(json_object_get(decision, "work"), out);
    if (json_object_get(decision, "exchange"))
        print_exchange(json_object_get(decision, "exchange"), out);
}

static int compare_entries(const void *left, const void *right)
{
    const Entry *a = left, *b = right;
    int order = report_integer(a->json, "file") - report_integer(b->json, "file");
    order = order ? order : report_integer(a->json, "line") - report_integer(b->json, "line");
    return order ? order : a->order - b->order;
}

static void add_entries(Entry **entries, const json_t *report, const char *key, EntryPrinter *print)
{
    FOR_JSON (json, json_object_get(report, key)) {
        Entry entry = {json, print, COUNT(*entries)};
        arrput(*entries, entry);
    }
}

static void print_footnotes(const json_t *report, FILE *out)
{
    fprintf(out, "\nA * marks a loop whose iterations the ranks divide. Figures are for %d rank%s",
            report_integer(report, "ranks"), report_integer(report, "ranks") == 1 ? "" : "s");
    print_values(", and ", json_object_get(report, "given"), out);
    fputs(".\n", out);
    print_values("They assume ", json_object_get(report, "assumed"), out);
    if (json_object_size(json_object_get(report, "assumed")))
        fputs("; --values NAME=N,... gives the real sizes.\n", out);
}

void text_print_report(const json_t *report, FILE *out)
{
    Entry *entries = NULL;
    add_entries(&entries, report, "routines", print_routine);
    add_entries(&entries, report, "loops", print_loop);
    add_entries(&entries, report, "decisions", print_decision);
    if (entries)
        qsort(entries, (size_t)COUNT(entries), sizeof *entries, compare_entries);
    FOR_EACH (entry, entries) {
        const json_t *file = member_at(report, "files", json_object_get(entry.json, "file"));
        fprintf(out, "%s%s:%d: ", entry.print == print_routine && entry_index ? "\n" : "",
                file ? report_string(file, "path") : "hpfc", report_integer(entry.json, "line"));
        entry.print(report, entry.json, out);
    }
    print_footnotes(report, out);
    text_print_profile(report, out);
}
