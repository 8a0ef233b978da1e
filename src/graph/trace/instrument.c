/* Puts calls of the tracer into a nest and into the procedures that it may call, and reads what
 * they wrote. include/hpfc/trace.h is the runtime's side. */
#include <string.h>

#include "graph/trace/notes.h"
#include "graph/trace/trace.h"
#include "ir/build.h"
#include "ir/walk.h"
#include "lower/runtime.h"

typedef struct {
    Tracer tracer;
    Graph *graph;
    const char *path;
    Unit *unit;
    int next_site, next_loop; /* both are listed in the order of the text */
    Symbol **indices;         /* of each loop that has been met */
} Instrumenter;

static Stmt *call(Instrumenter *self, Position at, const char *name, Expr **arguments)
{
    return runtime_call(self->tracer.program, at, name, arguments);
}

static Stmt *iteration_of(Instrumenter *self, Position at, int loop)
{
    const Graph *graph = self->graph;
    Expr **indices = NULL;
    FOR_INDEX (axis, graph->axes) {
        int outer = graph_loop_on_axis(graph, loop, axis);
        arrput(indices,
               outer < 0 ? build_integer(HPFC_TRACE_ABSENT) : build_symbol(self->indices[outer]));
    }
    return call(self, at, "trace_iterate", EXPRS(build_integer(loop), build_index_array(indices)));
}

/* A write is noted after the calls that compute its value, unless it changes its own subscripts. */
static bool is_noted_after(const Reference *reference)
{
    StmtKind kind = reference->stmt->kind;
    const Symbol *variable = expr_variable(reference->designator);
    for (const Expr *part = reference->designator; part->operands; part = part->operands[0])
        for (int i = 1; i < COUNT(part->operands); i++)
            if (expr_mentions(part->operands[i], variable))
                return false;
    return reference->writes && (kind == STMT_ASSIGN || kind == STMT_IO || kind == STMT_CALL);
}

typedef struct {
    Stmt **before, **after;
} Notes;

/* A FORALL or a WHERE can hold no calls, so the notes of its statements all precede it. */
static void add_notes(Instrumenter *self, Stmt *stmt, Stmt **around, bool is_masked, Notes *notes)
{
    const Site *sites = self->graph->sites;
    if (stmt->kind == STMT_FORALL || stmt->kind == STMT_CONCURRENT) {
        Stmt **outer = around;
        around = NULL;
        APPEND_ALL(around, outer);
        arrput(around, stmt);
    }
    for (; self->next_site < COUNT(sites) && sites[self->next_site].reference.stmt == stmt;
         self->next_site++) {
        bool is_after = !is_masked && is_noted_after(&sites[self->next_site].reference);
        APPEND_ALL(*(is_after ? &notes->after : &notes->before),
                   notes_of_site(&self->tracer, self->next_site, around));
    }
    if (!stmt_is_masked(stmt))
        return;
    if (stmt->kind == STMT_WHERE)
        graph_note(self->graph, pool_format("the mask of the WHERE on line %d is taken to be true",
                                            stmt->at.line));
    FOR_EACH (inner, stmt->body)
        add_notes(self, inner, around, true, notes);
    FOR_EACH (inner, stmt->otherwise)
        add_notes(self, inner, around, true, notes);
}

static Notes notes_of_stmt(Instrumenter *self, Stmt *stmt, int loop)
{
    Notes notes = {0};
    add_notes(self, stmt, NULL, false, &notes);
    if (loop != IN_CALLEE && (notes.before || notes.after || stmt_has(stmt, expr_is_call)))
        arrins(notes.before, 0, iteration_of(self, stmt->at, loop));
    return notes;
}

/* Gives a loop of the nest its index. Returns what must start its body. */
static Stmt **count_iterations(Instrumenter *self, const Stmt *loop, Stmt ***out)
{
    if (graph_loop_index(loop)) {
        arrput(self->indices, graph_loop_index(loop));
        return NULL;
    }
    Symbol *count = build_variable(self->unit, "count", type_integer(INDEX_KIND));
    arrput(self->indices, count);
    arrput(*out, build_assign(loop->at, build_symbol(count), build_integer(0)));
    return STMTS(build_assign(loop->at, build_symbol(count),
                              build_add(build_symbol(count), build_integer(1))));
}

/* The condition of a DO WHILE moves into its body, after its notes. */
static Stmt **test_inside(Instrumenter *self, Stmt *stmt, int loop)
{
    enum { UNUSED_CONSTRUCT = 1 << 30 };
    Stmt **stmts = notes_of_stmt(self, stmt, loop).before;
    if (!stmt->condition)
        return stmts;
    stmt->construct = stmt->construct ? stmt->construct : UNUSED_CONSTRUCT + stmt->at.line;
    Stmt *leave = NEW(Stmt, .kind = STMT_EXIT, .at = stmt->at, .construct = stmt->construct);
    arrput(stmts, build_if(stmt->at, build_unary(OP_NOT, build_paren(stmt->condition)),
                           STMTS(leave), NULL));
    stmt->condition = NULL;
    return stmts;
}

static Stmt **origins_of(Instrumenter *self, const Unit *entry)
{
    Stmt **stmts = NULL;
    FOR_EACH (dummy, entry->dummies)
        if (hmget(self->tracer.origins, dummy))
            arrput(stmts, notes_of_dummy(&self->tracer, dummy));
    return stmts;
}

static Stmt **instrumented(Instrumenter *self, Stmt **stmts, int loop)
{
    Stmt **out = NULL;
    FOR_EACH (stmt, stmts) {
        bool is_drawn =
            self->unit == self->graph->unit && (stmt->kind == STMT_DO || stmt->kind == STMT_WHILE);
        int inner = is_drawn ? self->next_loop++ : loop;
        Notes notes = stmt->kind == STMT_WHILE ? (Notes){0} : notes_of_stmt(self, stmt, loop);
        APPEND_ALL(out, notes.before);
        Stmt **body = is_drawn ? count_iterations(self, stmt, &out) : NULL;
        if (stmt->kind == STMT_WHILE)
            APPEND_ALL(body, test_inside(self, stmt, inner));
        if (!stmt_is_masked(stmt)) {
            APPEND_ALL(body, instrumented(self, stmt->body, inner));
            stmt->body = body;
            stmt->otherwise = instrumented(self, stmt->otherwise, inner);
        }
        if (stmt->kind == STMT_RETURN && loop != IN_CALLEE)
            arrput(out, call(self, stmt->at, "trace_end", NULL));
        arrput(out, stmt);
        APPEND_ALL(out, stmt->kind == STMT_ENTRY ? origins_of(self, stmt->scope) : notes.after);
    }
    return out;
}

/* An integer variable that the nest's procedure declares or mentions. */
static Symbol *variable_named(const Graph *graph, Name name)
{
    Symbol **symbols = walk_symbols(graph->unit);
    Expr **exprs = walk_flat_exprs(graph->unit->body);
    FOR_EACH (expr, exprs)
        if (expr->kind == EXPR_SYMBOL)
            arrput(symbols, expr->symbol);
    FOR_EACH (symbol, symbols)
        if (symbol->name == name && symbol->kind == SYMBOL_VARIABLE && !symbol->dimensions &&
            symbol->type.base == TYPE_INTEGER)
            return symbol;
    return NULL;
}

static Stmt *beginning(Instrumenter *self)
{
    Graph *graph = self->graph;
    Expr **spans = NULL;
    FOR_EACH (span, graph->axes)
        APPEND_ALL(spans, EXPRS(build_integer(span.low), build_integer(span.high),
                                build_integer(span.reach)));
    Stmt *stmt = call(self, graph->root->at, "trace_begin",
                      EXPRS(runtime_text(self->tracer.program, self->path),
                            build_integer(COUNT(graph->axes)), build_index_array(spans)));
    FOR_INDEX (i, graph->parameters) {
        Parameter *parameter = &graph->parameters[i];
        Symbol *variable = variable_named(graph, parameter->name);
        parameter->is_used = variable;
        if (variable)
            stmt = build_if(
                stmt->at,
                build_binary(OP_EQ, build_symbol(variable), build_integer(parameter->value)),
                STMTS(stmt), NULL);
    }
    return stmt;
}

/* A jump may leave the nest, so the trace also ends before each call, and each return, outside it.
 */
static Stmt **around_nest(Instrumenter *self, Stmt **stmts)
{
    Stmt **out = NULL;
    FOR_EACH (stmt, stmts) {
        bool is_root = stmt == self->graph->root;
        if (is_root || stmt->kind == STMT_RETURN || stmt_has(stmt, expr_is_call))
            arrput(out, call(self, stmt->at, "trace_end", NULL));
        if (is_root) {
            arrput(out, beginning(self));
            APPEND_ALL(out, instrumented(self, STMTS(stmt), IN_CALLEE));
            arrput(out, call(self, stmt->at, "trace_end", NULL));
            continue;
        }
        if (!stmt_is_masked(stmt)) {
            stmt->body = around_nest(self, stmt->body);
            stmt->otherwise = around_nest(self, stmt->otherwise);
        }
        arrput(out, stmt);
    }
    return out;
}

static void add_origins(Instrumenter *self, Unit *callee)
{
    Symbol **symbols = walk_symbols(callee);
    FOR_EACH (symbol, symbols)
        if ((symbol->attributes & ATTR_DUMMY) && symbol->kind == SYMBOL_VARIABLE)
            hmput(self->tracer.origins, symbol,
                  build_variable(callee, pool_format("%s_origin", symbol->name), type_integer(4)));
}

void trace_instrument(Program *program, Graph *graph, const char *path)
{
    graph->is_traced = true;
    Unit **callees = graph_find_sites(graph);
    if (graph->problem)
        return;
    Instrumenter self = {{.program = program, .graph = graph}, graph, path, .unit = graph->unit};
    FOR_EACH (callee, callees)
        add_origins(&self, callee);
    graph->unit->body = around_nest(&self, graph->unit->body);
    arrput(graph->unit->body, call(&self, graph->unit->end, "trace_end", NULL));
    FOR_EACH (callee, callees) {
        self.unit = callee;
        Stmt **body = origins_of(&self, callee);
        APPEND_ALL(body, instrumented(&self, callee->body, IN_CALLEE));
        callee->body = body;
    }
}

void trace_read(Graph *graph, const char *records, size_t bytes)
{
    hpfc_trace_record record;
    for (size_t at = 0; at + sizeof record <= bytes && !graph->problem; at += sizeof record) {
        memcpy(&record, records + at, sizeof record);
        if (record.link.kind == HPFC_TRACE_ITERATION)
            graph_point(graph, &record.iteration);
        else if (!graph_link(graph, record.link, record.subscripts))
            graph->problem = "the region is too large";
    }
}
