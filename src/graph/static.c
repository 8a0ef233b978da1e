/* The static graph: the exact dependences that isl finds for known values of the parameters. */
#include <assert.h>
#include <string.h>

#include "analysis/effects.h"
#include "graph/graph.h"
#include "ir/walk.h"

static_assert((int)KIND_FLOW == HPFC_TRACE_FLOW && (int)KIND_ANTI == HPFC_TRACE_ANTI &&
                  (int)KIND_OUTPUT == HPFC_TRACE_OUTPUT && (int)KIND_INPUT == HPFC_TRACE_INPUT,
              "both sources number the kinds alike");

static hpfc_trace_access_at access_of(Graph *graph, Touch touch)
{
    Iteration iteration = {.loop = graph->sites[touch.reference].loop};
    FOR_INDEX (axis, graph->axes)
        iteration.indices[axis] = graph_loop_on_axis(graph, (int)iteration.loop, axis) >= 0
                                      ? touch.indices[axis]
                                      : HPFC_TRACE_ABSENT;
    return (hpfc_trace_access_at){graph_point(graph, &iteration), touch.reference};
}

static bool add_link(Graph *graph, int kind, Touch source, Touch sink)
{
    const Symbol *variable = expr_variable(graph->sites[sink.reference].reference.designator);
    int64_t element[MAX_RANK] = {0};
    memcpy(element, sink.element, (size_t)COUNT(variable->dimensions) * sizeof *element);
    hpfc_trace_link link = {.kind = kind, .variable = graph_variable(graph, variable->name)};
    link.source = access_of(graph, source);
    link.sink = access_of(graph, sink);
    return graph_link(graph, link, element);
}

static bool add_touch(Touch touch, void *graph)
{
    return add_link(graph, HPFC_TRACE_TOUCH, touch, touch);
}

static bool add_arrow(DependenceKind kind, Touch source, Touch sink, void *graph)
{
    return add_link(graph, (int)kind, source, sink);
}

static const char *overlap_in(const Graph *graph)
{
    FOR_EACH (site, graph->sites)
        FOR_EACH (written, graph->written) {
            const Symbol *variable = expr_variable(site.reference.designator);
            if (written != variable && effects_may_share_storage(written, variable))
                return pool_format("%s may overlap %s", variable->name, written->name);
        }
    return NULL;
}

static int64_t guess(const Expr *parameter, void *context)
{
    Graph *graph = context;
    return sizes_value_or(graph->sizes, parameter, graph->root->at, GRAPH_USUAL_SIZE);
}

void graph_solve(Graph *graph, unsigned long operations)
{
    graph_find_sites(graph);
    ExactNest nest = {.program = graph->program,
                      .root = graph->root,
                      .depth = graph->depth,
                      .written = graph->written,
                      .parameters = graph->parameters,
                      .guess = guess,
                      .spans = graph->axes,
                      .operations = operations,
                      .touches = add_touch,
                      .depends = add_arrow,
                      .context = graph};
    FOR_EACH (site, graph->sites)
        arrput(nest.references, site.reference);
    if (!graph->problem && graph->root->kind != STMT_DO)
        graph->problem = "it is no counted loop";
    graph->problem = graph->problem ? graph->problem : overlap_in(graph);
    graph->problem = graph->problem ? graph->problem : poly_exact_dependences(&nest);
    graph->parameters = nest.parameters;
    FOR_EACH (test, nest.data_tests)
        graph_note(graph, pool_format("the condition on line %d depends on data, so both of its "
                                      "branches are drawn",
                                      test->at.line));
}
