/* Lists the routines and loops of the source, each loop with its verdict, before the passes that
 * cut and rewrite loops. It leaves the tree as it is. */
#include <string.h>

#include "analysis/effects.h"
#include "emit/fortran.h"
#include "explain/account.h"
#include "explain/hooks.h"
#include "extrinsic/extrinsic.h"
#include "ir/build.h"
#include "ir/walk.h"
#include "partition/covers.h"

typedef struct {
    Account *account;
    Setting setting;
    int routine;
    json_t *ids; /* of the routine's outermost loops */
} Surveyor;

SourceLoop *survey_loop_at(Account *account, Position at)
{
    return hmget(account->starts, spot_of(at));
}

SourceLoop *survey_loop_around(Account *account, Position at)
{
    SourceLoop *loop = hmget(account->lines, ((Spot){at.file, at.line, 0}));
    while (loop && loop->at.line == at.line && loop->at.column >= at.column)
        loop = loop->parent;
    return loop;
}

json_t *survey_routine(Account *account, const Unit *unit)
{
    return hmget(account->routines, spot_of(unit->at));
}

bool explain_is_parallel(Record *record, const Stmt *loop)
{
    const SourceLoop *source = record->account ? survey_loop_at(record->account, loop->at) : NULL;
    return source && !source->verdict.blockers;
}

/* Verdicts */

static json_t *names_of(Symbol **variables)
{
    json_t *names = json_array();
    FOR_EACH (variable, variables)
        if (!(variable->attributes & ATTR_GENERATED))
            json_array_append_new(names, report_text(variable->name));
    return names;
}

/* Where a pass makes a loop over j count its trips, the counter is named j_trip. */
static Name written_name(const Symbol *index)
{
    const char *suffix = index->attributes & ATTR_GENERATED ? strrchr(index->name, '_') : NULL;
    return name_is(suffix, "_trip")
               ? name_of(pool_string(index->name, (size_t)(suffix - index->name)))
               : index->name;
}

static Name index_of(const Stmt *loop)
{
    if (loop->kind == STMT_DO || loop->kind == STMT_WHILE)
        return loop->target ? written_name(loop->target->symbol) : "while";
    const char *names = NULL;
    FOR_EACH (item, loop->items)
        names = pool_list(names, item->operands[IMPLIED_VARIABLE]->symbol->name);
    return names;
}

static json_t *describe_end(const Account *account, End end)
{
    json_t *place = report_place(account->report, verdict_position(end));
    report_set(place, "{so}", "reference",
               report_text(end.reference ? emit_fortran_expr(end.reference) : NULL));
    return place;
}

static json_t *describe_distance(const Blocker *blocker)
{
    json_t *distance = json_array();
    FOR_EACH (lag, blocker->flow.lags)
        json_array_append_new(
            distance, json_pack("{ss so? so?}", "index",
                                index_of(nest_loop_at(blocker->loop, lag_index)->stmt), "least",
                                lag.has_least ? json_integer(lag.least) : NULL, "greatest",
                                lag.has_greatest ? json_integer(lag.greatest) : NULL));
    return distance;
}

static json_t *describe_blocker(const Account *account, const Blocker *blocker,
                                const Verdict *verdict)
{
    const char *kind = blocker->is_output ? "output" : "flow";
    json_t *json = json_pack(
        "{ss sb so so so so? so so}", "kind", blocker->variable ? kind : "control", "is_certain",
        !verdict_is_doubt(blocker->cause), "text", report_text(wording_of_blocker(blocker)),
        "remedy", report_text(wording_of_remedy(blocker, verdict)), "variable",
        report_text(blocker->variable ? blocker->variable->name : NULL), "source",
        blocker->variable ? describe_end(account, blocker->source) : NULL, "sink",
        describe_end(account, blocker->sink), "distance", describe_distance(blocker));
    if (account->shows_sets && blocker->flow.function)
        report_set(json, "{so}", "function", report_text(blocker->flow.function));
    return json;
}

static void describe_verdict(Account *account, const SourceLoop *loop)
{
    static const char *const kinds[] = {[LOOP_PARALLEL] = "parallel",
                                        [LOOP_REDUCTION] = "reduction",
                                        [LOOP_PIPELINED] = "pipelined",
                                        [LOOP_SERIAL] = "serial"};
    const Verdict *verdict = &loop->verdict;
    json_t *blockers = json_array(), *reductions = json_array(), *swaps = json_array();
    FOR_INDEX (b, verdict->blockers)
        json_array_append_new(blockers, describe_blocker(account, &verdict->blockers[b], verdict));
    FOR_EACH (accumulator, verdict->accumulators)
        json_array_append_new(reductions,
                              json_pack("{ss ss}", "variable", accumulator.variable->name,
                                        "operation", reduction_name(accumulator.operation)));
    FOR_EACH (swap, verdict->swaps)
        if (survey_loop_at(account, swap->at))
            json_array_append_new(swaps, json_integer(survey_loop_at(account, swap->at)->number));
    report_set(loop->json, "{ss sb so so so so so so}", "kind", kinds[verdict->kind], "is_asserted",
               verdict->is_asserted, "private", names_of(verdict->privates), "last_values",
               names_of(verdict->last_values), "copied", names_of(verdict->copied), "reductions",
               reductions, "blockers", blockers, "interchanges", swaps);
}

/* Loops */

/* A last statement may be continued, and a loop that a pass made has no end of its own. */
static int last_line_of(Stmt *loop)
{
    int last = loop->last_line > loop->at.line ? loop->last_line : loop->at.line;
    Expr **exprs = walk_flat_exprs(STMTS(loop));
    FOR_EACH (expr, exprs)
        if (expr->kind == EXPR_SYMBOL && expr->at.file == loop->at.file && expr->at.line > last)
            last = expr->at.line;
    return last;
}

static void note_contents(SourceLoop *loop, Stmt *stmt)
{
    Symbol **written = effects_written(STMTS(stmt));
    FOR_EACH (variable, written)
        if (variable->dimensions)
            arrput(loop->changed, variable->name);
    Expr **heading =
        stmt->kind == STMT_DO || stmt->kind == STMT_WHILE ? walk_flat_own_exprs(stmt) : NULL;
    FOR_EACH (expr, heading)
        loop->has_array_heading |= expr->rank > 0;
    Expr **exprs = walk_flat_exprs(STMTS(stmt));
    FOR_EACH (expr, exprs)
        loop->has_calls |= expr->kind == EXPR_CALL && expr->symbol->definition;
}

static SourceLoop *add_loop(Surveyor *self, Stmt *stmt, SourceLoop *parent)
{
    Account *account = self->account;
    SourceLoop *loop = NEW(SourceLoop, parent, COUNT(account->loops), stmt->at, index_of(stmt),
                           .json = report_place(account->report, stmt->at));
    int last_line = last_line_of(stmt);
    note_contents(loop, stmt);
    arrput(account->loops, loop);
    hmput(account->starts, spot_of(stmt->at), loop);
    for (int line = stmt->at.line; line <= last_line; line++)
        hmput(account->lines, ((Spot){stmt->at.file, line, 0}), loop);
    report_set(loop->json, "{si si ss si so? s[]}", "last_line", last_line, "id", loop->number,
               "index", loop->index, "routine", self->routine, "parent",
               parent ? json_integer(parent->number) : NULL, "children");
    json_array_append_new(json_object_get(account->report, "loops"), loop->json);
    json_array_append_new(parent ? json_object_get(parent->json, "children") : self->ids,
                          json_integer(loop->number));
    return loop;
}

static void survey_stmts(Surveyor *self, Stmt **stmts, SourceLoop *parent);

static void survey_loop(Surveyor *self, Stmt *stmt, SourceLoop *parent)
{
    SourceLoop *loop = add_loop(self, stmt, parent);
    if (!parent) {
        self->setting.nest = covers_nest_of(self->setting.program, stmt);
        self->setting.poly = poly_new(self->setting.nest);
    }
    survey_stmts(self, stmt->body, loop);
    SourceLoop **all = self->account->loops;
    const Verdict *inner = loop != arrlast(all) ? &all[loop->number + 1]->verdict : NULL;
    loop->verdict = verdict_of(&self->setting, stmt, inner);
    describe_verdict(self->account, loop);
    if (!parent)
        poly_free(self->setting.poly);
}

static void survey_stmts(Surveyor *self, Stmt **stmts, SourceLoop *parent)
{
    FOR_EACH (stmt, stmts) {
        bool is_loop = stmt_is_loop(stmt) || stmt->kind == STMT_FORALL;
        if (stmt->is_last_resort) /* the likely branch has the same loops */
            continue;
        if (is_loop && stmt->at.file && !survey_loop_at(self->account, stmt->at)) {
            survey_loop(self, stmt, parent);
        } else {
            survey_stmts(self, stmt->body, parent);
            survey_stmts(self, stmt->otherwise, parent);
        }
    }
}

static void survey_unit(Account *account, const Program *program, Unit *unit)
{
    static const char *const kinds[] = {[UNIT_PROGRAM] = "program",
                                        [UNIT_SUBROUTINE] = "subroutine",
                                        [UNIT_FUNCTION] = "function",
                                        [UNIT_MODULE] = "module",
                                        [UNIT_BLOCK_DATA] = "block data"};
    json_t *routines = json_object_get(account->report, "routines");
    json_t *routine = report_place(account->report, unit->at);
    Surveyor self = {account,
                     {program, .flow = flow_of_unit(unit)},
                     (int)json_array_size(routines),
                     json_array()};
    report_set(routine, "{si si ss ss so s[]}", "last_line", unit->end.line, "id", self.routine,
               "name", unit->name ? unit->name : "main", "kind", kinds[unit->kind], "loops",
               self.ids, "replicated");
    json_array_append_new(routines, routine);
    hmput(account->routines, spot_of(unit->at), routine);
    survey_stmts(&self, unit->body, NULL);
}

static void check_given_names(const Account *account, Unit **units)
{
    json_t *unknown = json_copy(json_object_get(account->report, "given")), *value = NULL;
    FOR_EACH (unit, units) {
        Symbol **symbols = walk_symbols(unit);
        FOR_EACH (symbol, symbols) {
            if (symbol->kind == SYMBOL_TYPE)
                APPEND_ALL(symbols, symbol->members);
            if (symbol->kind != SYMBOL_CONSTANT)
                json_object_del(unknown, symbol->name);
        }
    }
    const char *name = NULL;
    json_object_foreach (unknown, name, value)
        if (!strpbrk(name, "(%"))
            diagnostic_warning(NOWHERE, "--values names '%s', which is no variable of the program",
                               name);
}

static Unit **analyzed_units(const Program *program)
{
    Unit **units = walk_units(program);
    effects_analyze(units);
    FOR_EACH (unit, units)
        unit->effects->maps = false; /* layouts do not make a loop serial */
    return units;
}

void report_survey(Translation *translation)
{
    Account *account = translation->record.account;
    if (!account)
        return;
    Unit **units = analyzed_units(translation->program);
    check_given_names(account, units);
    FOR_EACH (unit, units)
        if (unit->at.file && !unit->is_gate && !survey_routine(account, unit))
            survey_unit(account, translation->program, unit);
    FOR_EACH (loop, account->loops)
        if (translation->options.serial) {
            loop->treatment = RUNS_EVERYWHERE;
            loop->declined = "--serial translates for one process";
        }
    effects_forget(units);
}

static bool doubts_subscripts(const SourceLoop *loop)
{
    FOR_EACH (blocker, loop->verdict.blockers)
        if (blocker.cause == CAUSE_SUBSCRIPT || blocker.cause == CAUSE_ARGUMENT)
            return true;
    return false;
}

static bool review_nest(Stmt *root, void *context)
{
    Surveyor *self = context;
    if (root->kind != STMT_DO)
        return true;
    self->setting.nest = covers_nest_of(self->setting.program, root);
    self->setting.poly = poly_new(self->setting.nest);
    FOR_EACH (loop, self->setting.nest->loops) {
        SourceLoop *source = survey_loop_at(self->account, loop->stmt->at);
        if (!source || !doubts_subscripts(source) || index_of(loop->stmt) != source->index)
            continue;
        Verdict verdict = verdict_of(&self->setting, loop->stmt, NULL);
        if (!verdict.blockers) {
            source->verdict = verdict;
            describe_verdict(self->account, source);
        }
    }
    poly_free(self->setting.poly);
    return false;
}

void report_review(Translation *translation)
{
    Account *account = translation->record.account;
    if (!account)
        return;
    Unit **units = analyzed_units(translation->program);
    account->recuts = !extrinsic_may_see_layouts(translation->program);
    FOR_EACH (unit, units) {
        sizes_learn(account->sizes, unit);
        Surveyor self = {account, .setting = {translation->program, .flow = flow_of_unit(unit)}};
        walk_stmts(unit->body, review_nest, &self);
    }
    effects_forget(units);
}
