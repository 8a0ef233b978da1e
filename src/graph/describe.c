/* Sorts the points, variables and arrows of a graph, and writes them as JSON. */
#include "graph/describe.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/flow.h"
#include "emit/fortran.h"
#include "graph/band.h"

static json_t *integers(const int64_t *values, int count)
{
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, values[i] == HPFC_TRACE_ABSENT ? json_null()
                                                                   : json_integer(values[i]));
    return list;
}

static json_t *texts(const char **strings)
{
    json_t *list = json_array();
    FOR_EACH (string, strings)
        json_array_append_new(list, report_text(string));
    return list;
}

/* Bands */

static json_t *describe_band(Band *band, int loop)
{
    json_t *steps = json_array(), *starts = json_array(), *set_aside = json_array();
    for (int depth = 0; depth < band->depth; depth++) {
        const Loop *own = band->nest->loops[depth];
        json_array_append_new(steps, json_integer(own->step));
        json_array_append_new(starts, integers(own->start.loops, llabs(own->step) > 1 ? depth : 0));
    }
    FOR_EACH (variable, band->set_aside)
        json_array_append_new(set_aside, json_string(variable->name));
    Matrix suggestion = band_suggest(band);
    json_t *rows = suggestion ? json_array() : json_null();
    FOR_EACH (row, suggestion)
        json_array_append_new(rows, integers(row, COUNT(row)));
    return json_pack("{si so so so so}", "loop", loop, "steps", steps, "starts", starts,
                     "set_aside", set_aside, "suggestion", rows);
}

json_t *describe_bands(const Translation *translation, const Graph *graph)
{
    json_t *bands = json_array();
    Flow *flow = flow_of_unit(graph->unit);
    FOR_INDEX (loop, graph->loops) {
        Band *band = band_open_deepest(translation, flow, graph->loops[loop].stmt);
        if (!band)
            continue;
        json_array_append_new(bands, describe_band(band, loop));
        band_close(band);
    }
    return bands;
}

/* Points and arrows */

static int compare_points(const void *left, const void *right)
{
    const Iteration *a = &(*(const GraphPoint *const *)left)->key;
    const Iteration *b = &(*(const GraphPoint *const *)right)->key;
    for (int axis = 0; axis < MOST_AXES && a->loop == b->loop; axis++)
        if (a->indices[axis] != b->indices[axis])
            return a->indices[axis] < b->indices[axis] ? -1 : 1;
    return (int)(a->loop - b->loop);
}

static json_t *element_of(const Graph *graph, int site, const int64_t *element)
{
    int rank = 0;
    for (const char *at = graph->sites[site].pattern; *at; at++)
        rank += *at == '#' && rank < MAX_RANK;
    return integers(element, rank);
}

/* Sets the position that each point has in the list. */
static json_t *describe_points(const Graph *graph, int *positions)
{
    const GraphPoint **sorted = NULL;
    for (int i = 0; i < hmlen(graph->points); i++)
        if (graph->points[i].site >= 0)
            arrput(sorted, &graph->points[i]);
    if (sorted)
        qsort(sorted, (size_t)COUNT(sorted), sizeof *sorted, compare_points);
    json_t *points = json_array();
    FOR_EACH (point, sorted) {
        positions[point - graph->points] = (int)json_array_size(points);
        json_array_append_new(points, json_pack("[I o i o]", (json_int_t)point->key.loop,
                                                integers(point->key.indices, COUNT(graph->axes)),
                                                point->site,
                                                element_of(graph, point->site, point->element)));
    }
    return points;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(*(const Name *)left, *(const Name *)right);
}

static Name *variables_with_arrows(const Graph *graph)
{
    Name *names = NULL;
    for (int i = 0; i < hmlen(graph->arrows); i++)
        ADD_ONCE(names, graph->variables[graph->arrows[i].key.variable]);
    if (names)
        qsort(names, (size_t)COUNT(names), sizeof *names, compare_names);
    return names;
}

static int compare_arrows(const void *left, const void *right)
{
    const hpfc_trace_link *a = left, *b = right;
    int differences[] = {a->kind - b->kind,
                         a->variable - b->variable,
                         a->source.iteration - b->source.iteration,
                         a->sink.iteration - b->sink.iteration,
                         a->source.site - b->source.site,
                         a->sink.site - b->sink.site};
    for (int i = 0; i < LENGTH_OF(differences); i++)
        if (differences[i] != 0)
            return differences[i];
    return 0;
}

static json_t *describe_arrows(const Graph *graph, const int *positions, Name *variables)
{
    Arrow *sorted = NULL;
    for (int i = 0; i < hmlen(graph->arrows); i++) {
        Arrow arrow = graph->arrows[i];
        arrow.key.variable = POSITION_OF(variables, graph->variables[arrow.key.variable]);
        arrow.key.source.iteration = positions[arrow.key.source.iteration];
        arrow.key.sink.iteration = positions[arrow.key.sink.iteration];
        arrput(sorted, arrow);
    }
    if (sorted)
        qsort(sorted, (size_t)COUNT(sorted), sizeof *sorted, compare_arrows);
    json_t *arrows = json_array();
    FOR_EACH (arrow, sorted) {
        hpfc_trace_link link = arrow.key;
        json_array_append_new(arrows, json_pack("[ii ii ii o]", link.kind, link.variable,
                                                link.source.iteration, link.source.site,
                                                link.sink.iteration, link.sink.site,
                                                element_of(graph, link.sink.site, arrow.element)));
    }
    return arrows;
}

/* The nest */

static json_t *placed(json_t *report, Position at, json_t *members)
{
    json_t *object = report_place(report, at);
    json_object_update_new(object, members);
    return object;
}

/* A reference may stand on a continuation line. One from a statement function stands elsewhere. */
static Position place_of(const Reference *reference)
{
    Position own = reference->designator->at, start = reference->stmt->at;
    return own.file == start.file && own.line >= start.line ? own : start;
}

static json_t *describe_nest(json_t *report, const Graph *graph)
{
    json_t *axes = json_array(), *loops = json_array(), *sites = json_array();
    FOR_EACH (axis, graph->axes)
        json_array_append_new(axes, json_string(axis.index));
    FOR_EACH (loop, graph->loops)
        json_array_append_new(
            loops, placed(report, loop.stmt->at,
                          json_pack("{si so?}", "axis", loop.axis, "parent",
                                    loop.parent >= 0 ? json_integer(loop.parent) : NULL)));
    FOR_EACH (site, graph->sites)
        json_array_append_new(
            sites, placed(report, place_of(&site.reference),
                          json_pack("{so ss sb}", "text",
                                    report_text(emit_fortran_expr(site.reference.designator)),
                                    "element", site.pattern, "writes", site.reference.writes)));
    return json_pack("{so so so}", "axes", axes, "loops", loops, "sites", sites);
}

static json_t *describe_values(const Graph *graph)
{
    json_t *values = json_array();
    FOR_EACH (parameter, graph->parameters)
        if (parameter.is_used)
            json_array_append_new(
                values, json_pack("{so sI sb}", "name", report_text(parameter.name), "value",
                                  (json_int_t)parameter.value, "given", parameter.is_given));
    return values;
}

json_t *describe_graph(json_t *report, const Graph *graph, json_t *bands)
{
    json_t *object = placed(report, graph->root->at,
                            json_pack("{ss so}", "source", graph->is_traced ? "traced" : "static",
                                      "problem", report_text(graph->problem)));
    if (graph->problem)
        return object;
    int *positions = pool_allocate((size_t)hmlen(graph->points) * sizeof(int));
    json_t *points = describe_points(graph, positions);
    Name *variables = variables_with_arrows(graph);
    json_object_update_new(object, describe_nest(report, graph));
    json_object_update_new(object,
                           json_pack("{so so so so so so}", "values", describe_values(graph),
                                     "notes", texts(graph->notes), "bands", bands, "variables",
                                     texts(variables), "points", points, "arrows",
                                     describe_arrows(graph, positions, variables)));
    return object;
}

/* A pass may have given a loop another index, whose dealing says nothing of the old one. */
static bool is_same_loop(const json_t *graph, const json_t *loop, const json_t *source)
{
    json_t *axis =
        json_array_get(json_object_get(graph, "axes"), (size_t)report_integer(loop, "axis"));
    return report_integer(source, "line") == report_integer(loop, "line") &&
           report_integer(source, "file") == report_integer(loop, "file") &&
           json_equal(json_object_get(source, "index"), axis);
}

void describe_dealings(json_t *graph, const json_t *report)
{
    FOR_JSON (loop, json_object_get(graph, "loops"))
        FOR_JSON (source, json_object_get(report, "loops"))
            if (json_object_get(source, "dealing") && is_same_loop(graph, loop, source))
                json_object_set(loop, "dealing", json_object_get(source, "dealing"));
}
