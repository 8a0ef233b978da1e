/* The passes that apply matrices to nests, and that propose them. */
#include "graph/unimodular.h"

#include <stdlib.h>

#include "analysis/effects.h"
#include "explain/hooks.h"
#include "graph/band.h"
#include "graph/request.h"
#include "ir/directive.h"
#include "ir/walk.h"

typedef struct {
    Stmt *key;
    Matrix value;
} Requests;

typedef struct {
    Translation *translation;
    Requests *requests;
    Unit *unit;
} Pass;

/* What a new index is, in terms of the old ones: "2*j + i". */
static const char *index_text(const Band *band, const int64_t *row)
{
    const char *text = NULL;
    FOR_INDEX (depth, row) {
        int64_t step = band->nest->loops[depth]->step;
        int64_t factor = step < 0 ? -row[depth] : row[depth];
        if (factor == 0)
            continue;
        const char *term = band_index(band, depth)->name;
        if (llabs(factor) > 1)
            term = pool_format("%lld*%s", llabs(factor), term);
        if (llabs(step) > 1)
            term = pool_format("%s/%lld", term, llabs(step));
        if (text)
            text = pool_format("%s %c %s", text, factor < 0 ? '-' : '+', term);
        else
            text = pool_format("%s%s", factor < 0 ? "-" : "", term);
    }
    return text;
}

/* "j + i, j (parallel)" */
static const char *order_text(Band *band, Matrix matrix)
{
    const char *text = "";
    FOR_INDEX (depth, matrix)
        text = pool_list(text,
                         pool_format("%s%s", index_text(band, matrix[depth]),
                                     band_is_parallel(band, matrix, depth) ? " (parallel)" : ""));
    return text;
}

static Stmt **refuse(const Stmt *loop, Matrix matrix, const char *reason)
{
    diagnostic_error(loop->at, "the matrix %s cannot be applied: %s", matrix_text(matrix), reason);
    return NULL;
}

static Stmt **reordered(const Pass *pass, Band *band, Matrix matrix)
{
    const Stmt *root = band->nest->root;
    if (band->objection)
        return refuse(root, matrix, band->objection);
    const char *broken = band_broken_dependence(band, matrix);
    if (broken)
        return refuse(root, matrix, pool_format("it would reverse %s", broken));
    record_decision(&pass->translation->record, DECISION_REORDER, root->at,
                    "by the matrix %s, the loops run over %s", matrix_text(matrix),
                    order_text(band, matrix));
    Stmt **stmts = band_reorder(band, pass->unit, matrix);
    return stmts ? stmts : refuse(root, matrix, "the new bounds are too complex");
}

/* Null after an error. */
static Stmt **transformed(const Pass *pass, Stmt *loop, Matrix matrix)
{
    if (matrix_flaw(matrix))
        return refuse(loop, matrix, matrix_flaw(matrix));
    if (band_depth(loop) < COUNT(matrix))
        return refuse(loop, matrix,
                      pool_format("it needs %d counted DO loops, each alone in the one around it "
                                  "once any induction variables are replaced",
                                  COUNT(matrix)));
    Band *band = band_open(pass->translation, flow_of_unit(pass->unit), loop, COUNT(matrix));
    Stmt **stmts = reordered(pass, band, matrix);
    band_close(band);
    return stmts;
}

/* From the inside out, and in place: each nest is judged in a procedure that is whole. */
static void transform_all(Pass *pass, Stmt ***stmts)
{
    for (int i = 0; i < COUNT(*stmts); i++) {
        Stmt *stmt = (*stmts)[i];
        transform_all(pass, &stmt->body);
        transform_all(pass, &stmt->otherwise);
        Matrix matrix = hmget(pass->requests, stmt);
        Stmt **replacement = matrix ? transformed(pass, stmt, matrix) : NULL;
        if (!replacement)
            continue;
        (*stmts)[i] = replacement[0];
        for (int r = 1; r < COUNT(replacement); r++) {
            i++;
            arrins(*stmts, i, replacement[r]);
        }
    }
}

static bool add_directive(Stmt *stmt, void *context)
{
    Pass *pass = context;
    if (stmt->advice && stmt->advice->matrix)
        hmput(pass->requests, stmt, stmt->advice->matrix);
    return true;
}

void unimodular_transform(Translation *translation)
{
    Pass pass = {.translation = translation};
    Unit **units = walk_units(translation->program);
    FOR_EACH (unit, units)
        walk_stmts(unit->body, add_directive, &pass);
    FOR_EACH (text, translation->options.reorderings) {
        Reordering reordering = request_reordering(text);
        Stmt *loop = request_loop(translation->program, reordering.place, "--unimodular").loop;
        if (loop)
            hmput(pass.requests, loop, reordering.matrix);
    }
    if (hmlen(pass.requests) == 0)
        return;
    effects_analyze(units);
    FOR_EACH (unit, units) {
        pass.unit = unit;
        transform_all(&pass, &unit->body);
    }
    effects_forget(units);
}

static void suggest(Record *record, Band *band)
{
    for (int depth = 0; depth < band->depth; depth++)
        if (explain_is_parallel(record, band->nest->loops[depth]->stmt))
            return; /* thanks to what the loops around the band say */
    Matrix matrix = band_suggest(band);
    if (matrix)
        record_decision(
            record, DECISION_REORDER, band->nest->root->at,
            "no loop of this nest is parallel as written; with !HPF$ UNIMODULAR %s "
            "the loops would run over %s%s",
            matrix_text(matrix), order_text(band, matrix),
            band_is_parallel(band, matrix, 0) ? "" : "; time it, as a pipeline may be faster");
}

static void suggest_all(Translation *translation, Flow *flow, Stmt **stmts)
{
    FOR_EACH (stmt, stmts) {
        Band *band = band_open_deepest(translation, flow, stmt);
        if (band) {
            suggest(&translation->record, band);
            band_close(band);
            stmt = band->nest->loops[band->depth - 1]->stmt;
        }
        suggest_all(translation, flow, stmt->body);
        suggest_all(translation, flow, stmt->otherwise);
    }
}

void unimodular_suggest(Translation *translation)
{
    if (!translation->report)
        return;
    Unit **units = walk_units(translation->program);
    effects_analyze(units);
    FOR_EACH (unit, units)
        suggest_all(translation, flow_of_unit(unit), unit->body);
    effects_forget(units);
}
