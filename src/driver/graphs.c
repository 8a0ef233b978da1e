/* Graphs show loops as they were written, and a trace rewrites the program. So they are made from a
 * serial translation of their own. */
#include "driver/graphs.h"

#include "analysis/effects.h"
#include "driver/files.h"
#include "driver/gather.h"
#include "driver/link.h"
#include "driver/process.h"
#include "graph/describe.h"
#include "graph/trace/trace.h"
#include "ir/build.h"
#include "ir/dump.h"
#include "ir/walk.h"
#include "normalize/associate.h"
#include "normalize/hpf.h"
#include "normalize/recover.h"

/* A graph that was asked for may take a while. The others must keep the page quick to make and to
 * open. */
enum { CHOSEN_ARROWS = 1000000, CHOSEN_OPERATIONS = 200000000 };
enum {
    SMALL_ARROWS = 12000,
    SMALL_OPERATIONS = 2000000,
    ALL_SMALL_ARROWS = 60000,
    MOST_TRIES = 80
};

typedef struct {
    const Options *options;
    json_t *report, *graphs;
    WholeProgram whole;
    Translation translation;
    NamedRange *values, *region;
    Sizes *sizes;
    Stmt **drawn;
    int tries, arrows; /* of the small graphs */
} Grapher;

/* Its warnings have been given. */
static bool gather_again(const Grapher *self, WholeProgram *whole)
{
    Options quiet = *self->options;
    quiet.settings = WORDS("-w");
    APPEND_ALL(quiet.settings, self->options->settings);
    diagnostic_hide_warnings(true);
    return gather_program(&quiet, whole);
}

static bool translate_serially(Grapher *self)
{
    if (!gather_again(self, &self->whole))
        return false;
    Settings *settings = &self->whole.settings;
    settings->translate.serial = true;
    settings->simulated = false;
    settings->optimization = "-O1";
    arrput(settings->backend, "-fcheck=no-bounds"); /* notes take the addresses of empty arrays */
    self->translation =
        (Translation){.program = self->whole.program, .options = settings->translate};
    normalize_statement_functions(&self->translation);
    normalize_associates(&self->translation);
    recover_goto_loops(&self->translation);
    if (!translate(&self->translation))
        return false;
    Unit **units = walk_units(self->whole.program);
    effects_forget(units);
    effects_analyze(units);
    self->sizes =
        sizes_new(report_integer(self->report, "ranks"), json_object_get(self->report, "given"),
                  json_object(), GRAPH_USUAL_SIZE);
    FOR_EACH (unit, units)
        sizes_learn(self->sizes, unit);
    return true;
}

static Graph *new_graph(const Grapher *self, ChosenLoop loop, bool is_chosen)
{
    Graph *graph = graph_new(self->whole.program, loop, self->region, is_chosen);
    graph->sizes = self->sizes;
    graph->most_arrows = is_chosen ? CHOSEN_ARROWS : SMALL_ARROWS;
    FOR_EACH (value, self->values)
        arrins(graph->parameters, 0,
               ((Parameter){.name = value.name, .value = value.low, .is_given = true}));
    return graph;
}

/* Small graphs */

/* Draws the outermost nests that can be drawn: those of one loop, or else the others. */
static void add_small_graphs(Grapher *self, Unit *unit, Stmt **stmts, bool are_single)
{
    FOR_EACH (stmt, stmts) {
        if (self->tries >= MOST_TRIES || self->arrows >= ALL_SMALL_ARROWS)
            return;
        Graph *graph =
            stmt->kind == STMT_DO ? new_graph(self, (ChosenLoop){unit, stmt}, false) : NULL;
        if (graph && (graph->depth == 1) == are_single && !CONTAINS(self->drawn, stmt)) {
            graph_solve(graph, SMALL_OPERATIONS);
            self->tries++;
            self->arrows += (int)hmlen(graph->arrows);
            json_t *bands = graph->problem ? NULL : describe_bands(&self->translation, graph);
            json_array_append_new(self->graphs, describe_graph(self->report, graph, bands));
            if (!graph->problem)
                arrput(self->drawn, stmt);
        }
        if (!CONTAINS(self->drawn, stmt)) {
            add_small_graphs(self, unit, stmt->body, are_single);
            add_small_graphs(self, unit, stmt->otherwise, are_single);
        }
    }
}

/* The chosen graph */

static void check_region(const Grapher *self, const Graph *graph)
{
    FOR_EACH (range, self->region) {
        bool is_axis = false;
        FOR_EACH (axis, graph->axes)
            is_axis |= axis.index == range.name;
        if (!is_axis)
            diagnostic_error(graph->root->at,
                             "--region names '%s', which is no DO variable of "
                             "this nest",
                             range.name);
    }
}

static void run_traced(Grapher *self, Graph *graph)
{
    const char *directory = process_new_directory(), *path = path_join(directory, "trace");
    trace_instrument(self->whole.program, graph, path);
    if (graph->problem)
        return;
    check_region(self, graph);
    bool is_ready = diagnostic_error_count() == 0 && verify_program(self->whole.program, "trace");
    const char *executable = is_ready ? link_executable(&self->whole, self->options) : NULL;
    if (!executable) {
        graph->problem = "the program was not run";
        return;
    }
    const char **words = WORDS(executable);
    APPEND_ALL(words, self->options->run_arguments);
    int status = process_run((Command){.words = words,
                                       .interactive = true,
                                       .output = "/dev/null",
                                       .echo = self->options->verbose});
    if (status != 0) {
        graph->problem = pool_format("the program failed, with status %d", status);
    } else if (!file_is_regular(path)) {
        graph->problem = "the program ran no iteration of it, for these values and in this region, "
                         "that touches a variable";
    } else {
        Bytes records = file_read(path);
        trace_read(graph, records.data, records.length);
    }
}

static void add_chosen_graph(Grapher *self, ChosenLoop loop)
{
    Graph *graph = new_graph(self, loop, true);
    json_t *bands = describe_bands(&self->translation, graph);
    if (self->options->graph.traces) {
        run_traced(self, graph);
    } else {
        graph_solve(graph, CHOSEN_OPERATIONS);
        if (!graph->problem)
            check_region(self, graph);
    }
    bool is_full = hmlen(graph->arrows) > graph->most_arrows;
    if (graph->problem && diagnostic_error_count() == 0)
        diagnostic_error(loop.loop->at, "this nest has no %s graph: %s%s",
                         graph->is_traced ? "traced" : "static", graph->problem,
                         graph->is_traced || is_full ? "" : "; --trace draws what a run does");
    json_t *object = describe_graph(self->report, graph, bands);
    json_object_set_new(object, "summary", describe_summary(graph));
    json_array_insert_new(self->graphs, 0, object);
}

/* Ranks */

/* The report once more, for the small sizes that static graphs assume. */
static json_t *report_for_small_sizes(const Grapher *self, const Translation *translated)
{
    WholeProgram whole;
    if (json_object_size(json_object_get(self->report, "assumed")) == 0 ||
        !gather_again(self, &whole))
        return self->report;
    Translation translation = {.program = whole.program, .options = translated->options};
    translation.options.last_pass = "procedures";
    report_begin(&translation, (ReportOptions){.ranks = report_integer(self->report, "ranks"),
                                               .values = json_object_get(self->report, "given"),
                                               .largest_guess = GRAPH_USUAL_SIZE});
    translate(&translation);
    return translation.report;
}

static bool assumes_values(const json_t *graph)
{
    FOR_JSON (value, json_object_get(graph, "values"))
        if (!json_is_true(json_object_get(value, "given")))
            return true;
    return false;
}

static void add_dealings(const Grapher *self, const Translation *translated)
{
    json_t *small = NULL;
    FOR_JSON (graph, self->graphs) {
        if (assumes_values(graph) && !small)
            small = report_for_small_sizes(self, translated);
        describe_dealings(graph, assumes_values(graph) ? small : self->report);
    }
}

bool graphs_add(const Translation *translated, const Options *options)
{
    json_t *report = translated->report;
    const GraphOptions *wanted = &options->graph;
    Grapher self = {.options = options, .report = report, .graphs = json_array()};
    json_object_set_new(report, "graphs", self.graphs);
    FOR_EACH (text, wanted->values)
        request_ranges(text, false, "--values", &self.values);
    FOR_EACH (text, wanted->regions)
        request_ranges(text, true, "--region", &self.region);
    if (!wanted->loop && (wanted->traces || (!options->explain.html && self.region)))
        diagnostic_error(NOWHERE, "--trace and --region need --graph to name a loop");
    if (diagnostic_error_count() > 0 || (!wanted->loop && !options->explain.html) ||
        !translate_serially(&self))
        return diagnostic_error_count() == 0;
    ChosenLoop chosen =
        wanted->loop ? request_loop(self.whole.program, wanted->loop, "--graph") : (ChosenLoop){0};
    self.drawn = STMTS(chosen.loop);
    Unit **units = options->explain.html ? walk_units(self.whole.program) : NULL;
    for (int are_single = 0; are_single < 2; are_single++)
        FOR_EACH (unit, units)
            add_small_graphs(&self, unit, unit->body, are_single);
    if (chosen.loop)
        add_chosen_graph(&self, chosen);
    if (diagnostic_error_count() == 0 && (options->explain.html || options->explain.json))
        add_dealings(&self, translated);
    return diagnostic_error_count() == 0;
}

void graphs_print(const json_t *report, FILE *out)
{
    const json_t *chosen = json_array_get(json_object_get(report, "graphs"), 0);
    FOR_JSON (line, json_object_get(chosen, "summary"))
        fprintf(out, "%s%s\n", line_index ? "    " : "\n", json_string_value(line));
}
