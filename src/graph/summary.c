/* A graph in a few lines of text. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "graph/describe.h"

static const char *region_of(const Graph *graph)
{
    const char *text = "";
    FOR_INDEX (axis, graph->axes) {
        int64_t low = INT64_MAX, high = INT64_MIN;
        for (int i = 0; i < hmlen(graph->points); i++) {
            int64_t index = graph->points[i].key.indices[axis];
            low = index < low ? index : low;
            high = index > high && index != HPFC_TRACE_ABSENT ? index : high;
        }
        Name name = graph->axes[axis].index;
        text =
            pool_list(text, low > high ? pool_format("no %s", name)
                                       : pool_format("%s = %" PRId64 ":%" PRId64, name, low, high));
    }
    return text;
}

static const char *heading_of(const Graph *graph)
{
    const char *values = "";
    FOR_EACH (parameter, graph->parameters)
        if (parameter.is_used)
            values =
                pool_list(values, pool_format("%s = %" PRId64 "%s", parameter.name, parameter.value,
                                              parameter.is_given ? "" : " (assumed)"));
    return pool_format("%s dependence graph over %s%s%s", graph->is_traced ? "traced" : "static",
                       region_of(graph), *values ? ", for " : "", values);
}

/* "(1, 0, -)", with a dash where either end lies outside the loops of an axis. */
static Name distance_of(const Graph *graph, hpfc_trace_link link)
{
    const int64_t *from = graph->points[link.source.iteration].key.indices;
    const int64_t *to = graph->points[link.sink.iteration].key.indices;
    char text[MOST_AXES * sizeof ", -9223372036854775808"], *end = text;
    FOR_INDEX (axis, graph->axes)
        if (from[axis] == HPFC_TRACE_ABSENT || to[axis] == HPFC_TRACE_ABSENT)
            end += sprintf(end, ", -");
        else
            end += sprintf(end, ", %" PRId64, to[axis] - from[axis]);
    return name_of(text + strlen(", "));
}

typedef struct {
    Name key;
    int value;
} Tally;

static int compare_tallies(const void *left, const void *right)
{
    const Tally *a = left, *b = right;
    return a->value != b->value ? b->value - a->value : strcmp(a->key, b->key);
}

/* Null if there are no such arrows. */
static const char *line_of(const Graph *graph, int variable, int kind)
{
    enum { MOST_SHOWN = 6 };
    static const char *const kinds[] = {"flow", "anti", "output", "input"};
    Tally *tallies = NULL;
    for (int i = 0; i < hmlen(graph->arrows); i++) {
        hpfc_trace_link link = graph->arrows[i].key;
        if (link.variable != variable || link.kind != kind)
            continue;
        Name distance = distance_of(graph, link);
        int count = hmget(tallies, distance);
        hmput(tallies, distance, count + 1);
    }
    int count = (int)hmlen(tallies);
    if (count == 0)
        return NULL;
    qsort(tallies, (size_t)count, sizeof *tallies, compare_tallies);
    const char *text = "";
    for (int i = 0; i < count && i < MOST_SHOWN; i++)
        text = pool_list(text, pool_format("%d of (%s)", tallies[i].value, tallies[i].key));
    if (count > MOST_SHOWN)
        text = pool_format("%s and %d other distances", text, count - MOST_SHOWN);
    return pool_format("%s on %s: %s", kinds[kind], graph->variables[variable], text);
}

json_t *describe_summary(const Graph *graph)
{
    json_t *lines = json_pack("[o]", report_text(heading_of(graph)));
    FOR_INDEX (variable, graph->variables)
        for (int kind = 0; kind < KIND_COUNT; kind++) {
            const char *line = line_of(graph, variable, kind);
            if (line)
                json_array_append_new(lines, report_text(line));
        }
    FOR_EACH (note, graph->notes)
        json_array_append_new(lines, report_text(note));
    return lines;
}
