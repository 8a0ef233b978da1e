/* Reads a band, and judges new orders for it by the distances of its dependences. */
#include "graph/band.h"

#include "analysis/reduction.h"
#include "emit/fortran.h"
#include "partition/covers.h"

int band_depth(const Stmt *stmt)
{
    if (stmt->kind != STMT_DO)
        return 0;
    return 1 + (COUNT(stmt->body) == 1 ? band_depth(stmt->body[0]) : 0);
}

Symbol *band_index(const Band *band, int depth)
{
    return band->nest->loops[depth]->stmt->target->symbol;
}

static const char *objection_to(const Band *band)
{
    if (band->nest->objection)
        return band->nest->objection;
    for (int depth = 0; depth < band->depth; depth++) {
        const Loop *loop = band->nest->loops[depth];
        if (!loop->is_exact)
            return pool_format("the loop on line %d needs affine bounds and a constant step",
                               loop->stmt->at.line);
        if (loop->is_left_early)
            return pool_format("the loop on line %d is left early", loop->stmt->at.line);
    }
    return NULL;
}

static bool is_own_index(const Band *band, const Symbol *variable)
{
    for (int depth = 0; depth < band->depth; depth++)
        if (band_index(band, depth) == variable)
            return true;
    return false;
}

/* Whether each iteration sets what it reads of the variable, and nothing reads it afterwards. */
static bool is_private(const Band *band, Symbol *variable)
{
    const Nest *nest = band->nest;
    if (!variable->dimensions)
        return !flow_needed_across(band->flow, nest->loops[band->depth - 1]->stmt, variable);
    FOR_EACH (access, nest->accesses)
        if (access->array == variable && access->reads &&
            !poly_is_covered(band->poly, access, band->depth))
            return false;
    return !flow_needed_after(band->flow, nest->root, variable, covers_in_loop,
                              band->translation->program);
}

static bool may_be_reassociated(const Band *band, const Symbol *variable)
{
    ReduceOperation operation = variable->dimensions ? 0 : reduction_of(band->nest, variable);
    return reduction_may_reorder(operation, variable->type, band->translation->options.strict_fp);
}

/* A scalar counts as an array of no dimensions. */
static const Access **accesses_of(const Nest *nest, Symbol *variable)
{
    const Access **accesses = NULL;
    FOR_EACH (access, nest->accesses)
        if (access->array == variable)
            arrput(accesses, access);
    FOR_EACH (point, nest->points)
        FOR_EACH (use, point->uses)
            if (use.variable == variable && !variable->dimensions && use.flags != USE_SHAPE)
                arrput(accesses,
                       NEW(Access, .point = point, .array = variable, .reference = use.designator,
                           .reads = use.flags & USE_READ, .writes = use.flags & USE_MAY_WRITE));
    return accesses;
}

/* Flow dependences come first, since they explain a refusal best. */
static void add_dependences(Band *band, Symbol *variable)
{
    const Access **accesses = accesses_of(band->nest, variable);
    FOR_EACH (source, accesses)
        FOR_EACH (sink, accesses)
            if (source->writes && sink->reads)
                poly_distances_add(band->distances, source, sink);
    FOR_EACH (source, accesses)
        FOR_EACH (sink, accesses)
            if (sink->writes && !(source->writes && sink->reads))
                poly_distances_add(band->distances, source, sink);
}

static Band *read_band(const Translation *translation, Flow *flow, Stmt *root, int depth)
{
    Band *band = NEW(Band, .translation = translation, .flow = flow, .depth = depth,
                     .nest = nest_of(translation->program, root));
    band->objection = objection_to(band);
    return band;
}

static void find_dependences(Band *band)
{
    band->poly = poly_new(band->nest);
    band->distances = poly_distances_new(band->poly, band->depth);
    FOR_EACH (variable, band->nest->scope.written) {
        if (is_own_index(band, variable))
            continue;
        if (is_private(band, variable) || may_be_reassociated(band, variable))
            arrput(band->set_aside, variable);
        else
            add_dependences(band, variable);
    }
}

Band *band_open(const Translation *translation, Flow *flow, Stmt *root, int depth)
{
    Band *band = read_band(translation, flow, root, depth);
    if (!band->objection)
        find_dependences(band);
    return band;
}

Band *band_open_deepest(const Translation *translation, Flow *flow, Stmt *root)
{
    /* The number of dependences grows with the square of this. */
    enum { MOST_ACCESSES = 40 };
    int depth = band_depth(root) < MATRIX_MOST_ROWS ? band_depth(root) : MATRIX_MOST_ROWS;
    if (depth < 2)
        return NULL;
    Band *band = read_band(translation, flow, root, depth);
    while (band->objection && --band->depth >= 2)
        band->objection = objection_to(band);
    if (band->objection || COUNT(band->nest->accesses) > MOST_ACCESSES)
        return NULL;
    find_dependences(band);
    return band;
}

void band_close(Band *band)
{
    if (band->objection)
        return;
    poly_distances_free(band->distances);
    poly_free(band->poly);
}

static const char *described(const Witness *witness, Matrix matrix)
{
    const Access *source = witness->source, *sink = witness->sink;
    const char *kind = source->writes ? "output" : "anti";
    if (source->writes && sink->reads)
        kind = "flow";
    const char *text = pool_format("the %s dependence on %s from %s on line %d to %s on line %d",
                                   kind, source->array->name, emit_fortran_expr(source->reference),
                                   source->point->stmt->at.line, emit_fortran_expr(sink->reference),
                                   sink->point->stmt->at.line);
    if (!witness->distance)
        return text;
    return pool_format("%s, whose distance %s becomes %s", text, matrix_row_text(witness->distance),
                       matrix_row_text(matrix_apply(matrix, witness->distance)));
}

const char *band_broken_dependence(Band *band, Matrix matrix)
{
    Witness witness;
    FOR_INDEX (depth, matrix)
        if (poly_distances_find(band->distances, matrix, depth, SIGN_NEGATIVE, &witness))
            return described(&witness, matrix);
    return NULL;
}

bool band_is_parallel(Band *band, Matrix matrix, int depth)
{
    return !poly_distances_find(band->distances, matrix, depth, SIGN_NEGATIVE | SIGN_POSITIVE,
                                NULL);
}
