/* The loops and axes of a graph, and the collection of its points and arrows. */
#include "graph/graph.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/effects.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"

Symbol *graph_loop_index(const Stmt *loop)
{
    return loop->target && loop->target->type.base == TYPE_INTEGER ? loop->target->symbol : NULL;
}

static int axis_of(Graph *graph, const Stmt *loop)
{
    const Symbol *index = graph_loop_index(loop);
    Name name = index ? index->name : name_of(pool_format("loop%d", loop->at.line));
    FOR_INDEX (axis, graph->axes)
        if (graph->axes[axis].index == name)
            return axis;
    int64_t step = 1;
    bool is_strided = index && constant_integer(loop->step, &step);
    arrput(graph->axes, ((Span){.index = name, .reach = is_strided ? llabs(step) : 1}));
    return COUNT(graph->axes) - 1;
}

static void find_loops(Graph *graph, Stmt **stmts, int parent, int depth)
{
    FOR_EACH (stmt, stmts) {
        if (stmt->kind != STMT_DO && stmt->kind != STMT_WHILE) {
            find_loops(graph, stmt->body, parent, depth);
            find_loops(graph, stmt->otherwise, parent, depth);
            continue;
        }
        int axis = axis_of(graph, stmt);
        arrput(graph->loops, ((GraphLoop){stmt, parent, axis}));
        graph->depth = depth > graph->depth ? depth : graph->depth;
        find_loops(graph, stmt->body, COUNT(graph->loops) - 1, depth + 1);
    }
}

static void choose_region(Graph *graph, const NamedRange *region, bool is_wide)
{
    /* By the depth of the nest. */
    static const int widths[2][5] = {{16, 10, 8, 4, 3}, {24, 16, 12, 6, 4}};
    int width = widths[is_wide][graph->depth < 5 ? graph->depth - 1 : 4];
    FOR_INDEX (axis, graph->axes) {
        Span *span = &graph->axes[axis];
        span->reach *= width - 1;
        FOR_INDEX (i, region)
            if (region[i].name == span->index)
                *span = (Span){span->index, true, region[i].low, region[i].high, -1};
    }
}

Graph *graph_new(const Program *program, ChosenLoop chosen, const NamedRange *region, bool is_wide)
{
    Graph *graph = NEW(Graph, .program = program, .unit = chosen.unit, .root = chosen.loop,
                       .written = effects_written(STMTS(chosen.loop)));
    find_loops(graph, STMTS(chosen.loop), -1, 1);
    choose_region(graph, region, is_wide);
    if (COUNT(graph->axes) > MOST_AXES)
        graph->problem = pool_format("it has more than %d DO variables", MOST_AXES);
    return graph;
}

int graph_loop_on_axis(const Graph *graph, int loop, int axis)
{
    while (loop >= 0 && graph->loops[loop].axis != axis)
        loop = graph->loops[loop].parent;
    return loop;
}

int graph_point(Graph *graph, const Iteration *iteration)
{
    if (hmgeti(graph->points, *iteration) < 0)
        hmputs(graph->points, ((GraphPoint){.key = *iteration, .site = -1}));
    return (int)hmgeti(graph->points, *iteration);
}

int graph_variable(Graph *graph, Name name)
{
    ADD_ONCE(graph->variables, name);
    return POSITION_OF(graph->variables, name);
}

void graph_note(Graph *graph, const char *note)
{
    Name interned = name_of(note);
    ADD_ONCE(graph->notes, interned);
}

static bool comes_earlier(const int64_t *left, const int64_t *right)
{
    int d = MAX_RANK - 1;
    while (d > 0 && left[d] == right[d])
        d--;
    return left[d] < right[d];
}

/* An iteration belongs with its largest array, and with what it writes. */
static int weight_of(const Graph *graph, int site)
{
    Reference reference = graph->sites[site].reference;
    return 2 * COUNT(expr_variable(reference.designator)->dimensions) + reference.writes;
}

static void add_touch(const Graph *graph, GraphPoint *point, int site, const int64_t *element)
{
    int gain = point->site < 0 ? 1 : weight_of(graph, site) - weight_of(graph, point->site);
    gain = gain ? gain : point->site - site;
    if (gain > 0 || (gain == 0 && comes_earlier(element, point->element))) {
        point->site = site;
        memcpy(point->element, element, sizeof point->element);
    }
}

bool graph_link(Graph *graph, hpfc_trace_link link, const int64_t *element)
{
    if (link.kind == HPFC_TRACE_TOUCH) {
        add_touch(graph, &graph->points[link.sink.iteration], link.sink.site, element);
    } else if (link.source.iteration != link.sink.iteration) {
        Arrow *known = hmgetp_null(graph->arrows, link), arrow = {.key = link};
        memcpy(arrow.element, element, sizeof arrow.element);
        if (!known || comes_earlier(element, known->element))
            hmputs(graph->arrows, arrow);
    }
    return hmlen(graph->arrows) <= graph->most_arrows && hmlen(graph->points) <= graph->most_arrows;
}
