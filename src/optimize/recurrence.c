/* A loop in which each element needs the one before it runs at the latency of its arithmetic.
 * Several columns at once keep the processor busy. Where a column also needs its neighbour, as in
 * Gauss-Seidel, each lags some iterations behind the one before it. */
#include <stdlib.h>

#include "ir/build.h"
#include "ir/walk.h"
#include "optimize/steps.h"

enum { MOST_COLUMNS = 8, FEWEST_COLUMNS = 4, MOST_STREAMS = 16, LONGEST_LAG = 4, UNKNOWN = -1 };

/* So many keep the divider busy, and its pace leaves time to load addresses. */
enum { DIVIDING_COLUMNS = 6 };

/* How many iterations of the outer and of the inner loop after `from` the access `to` touches the
 * same element. False if there is no such constant pair; `meets` is false if they never do. */
typedef struct {
    bool meets;
    int64_t along[2];
} Distance;

static bool distance_between(const Access *from, const Access *to, Distance *distance)
{
    bool is_known[2] = {false, false};
    *distance = (Distance){.meets = true};
    FOR_INDEX (d, from->array->dimensions) {
        int64_t apart = 0;
        if (from->subscripts[d].kind != SUBSCRIPT_AFFINE ||
            to->subscripts[d].kind != SUBSCRIPT_AFFINE ||
            !affine_distance(&from->subscripts[d].lower, &to->subscripts[d].lower, &apart))
            return false;
        const Loop *loop = nest_subscript_loop(to, d);
        if (nest_subscript_is_fixed(&to->subscripts[d])) {
            distance->meets &= apart == 0;
            continue;
        }
        if (!loop || is_known[loop->depth] || llabs(nest_subscript_stride(to, d)) != 1)
            return false;
        is_known[loop->depth] = true;
        distance->along[loop->depth] = apart * nest_subscript_stride(to, d) * loop->step;
    }
    return is_known[0] && is_known[1];
}

/* The lag between columns that keeps each dependence, or UNKNOWN. */
static int64_t lag_of(const Nest *nest)
{
    int64_t lag = 0;
    FOR_EACH (from, nest->accesses)
        FOR_EACH (to, nest->accesses) {
            Distance distance;
            if (from->array != to->array || !(from->writes || to->writes) ||
                nest_keep_in_step(from, to, 0))
                continue;
            if (COUNT(nest->root->body) > 1 || !distance_between(from, to, &distance))
                return UNKNOWN;
            if (distance.meets && distance.along[0] > 0 && 1 - distance.along[1] > lag)
                lag = 1 - distance.along[1];
        }
    return lag <= LONGEST_LAG ? lag : UNKNOWN;
}

static bool has_recurrence(const Nest *nest)
{
    FOR_EACH (write, nest->accesses)
        FOR_EACH (read, nest->accesses) {
            Distance distance;
            if (write->writes && !write->point->is_conditional && read->reads &&
                write->array == read->array && write->point->loop == read->point->loop &&
                distance_between(write, read, &distance) && distance.meets &&
                distance.along[0] == 0 && distance.along[1] > 0)
                return true;
        }
    return false;
}

/* Each column of each array is a stream for the cache and a pointer for the registers. */
static int column_count(const Nest *nest)
{
    Symbol **arrays = NULL;
    FOR_EACH (access, nest->accesses)
        ADD_ONCE(arrays, access->array);
    if (COUNT(arrays) * MOST_COLUMNS <= MOST_STREAMS)
        return MOST_COLUMNS;
    return optimize_has_costly_terms(nest->root) ? DIVIDING_COLUMNS : FEWEST_COLUMNS;
}

/* Columns that lag start and end on their own: a triangle of iterations at either end. */
static Stmt *ragged_end(const Optimizer *optimizer, const Nest *nest, int count, int64_t lag,
                        bool is_start)
{
    const Loop *outer = nest->loops[0];
    const Loop *inner = nest->loops[1];
    Symbol *column = build_variable(optimizer->kernel, "column", outer->stmt->target->type);
    Stmt *loop = copy_stmt(inner->stmt);
    Expr *behind = build_multiply(build_integer(lag * inner->step), build_symbol(column));
    if (is_start)
        loop->last = build_subtract(
            build_add(copy_expr(loop->first), build_integer(((count - 1) * lag - 1) * inner->step)),
            behind);
    else
        loop->first =
            build_subtract(build_add(copy_expr(loop->last), build_integer(inner->step)), behind);
    Expr *index = build_add(copy_expr(outer->stmt->target),
                            build_multiply(build_integer(outer->step), build_symbol(column)));
    loop->body = jam_replaced(loop->body, outer->stmt->target->symbol,
                              build_converted(optimizer->program, index, column->type.kind));
    return build_do(loop->at, column, build_integer(0), build_integer(count - 1), NULL,
                    STMTS(loop));
}

static Stmt **lagging_columns(const Optimizer *optimizer, const Nest *nest, int count, int64_t lag)
{
    const Loop *inner = nest->loops[1];
    Stmt *plain = copy_stmt(nest->root);
    Stmt ***copies = jam_copies(optimizer, nest->root, count);
    FOR_INDEX (c, copies)
        copies[c][0]->body = jam_shifted(copies[c][0]->body, inner->stmt, -c * lag);
    Stmt *middle = jam_fused(copies)[0];
    middle->first = build_add(middle->first, build_integer((count - 1) * lag * inner->step));
    Stmt **body = STMTS(ragged_end(optimizer, nest, count, lag, true));
    APPEND_ALL(body, carry_in_scalars(optimizer, middle));
    arrput(body, ragged_end(optimizer, nest, count, lag, false));
    return STMTS(build_if(plain->at, jam_has_iterations(inner, (count - 1) * lag + 1),
                          jam_in_groups(optimizer, nest->root, count, body), STMTS(plain)));
}

static Stmt **independent_columns(const Optimizer *optimizer, const Nest *nest, int count)
{
    Stmt **fused = jam_fused(jam_copies(optimizer, nest->root, count));
    Stmt **body = NULL;
    int next_loop = 1;
    FOR_EACH (stmt, fused)
        arrput(body, stmt->kind != STMT_DO
                         ? stmt
                         : build_if(stmt->at, jam_has_iterations(nest->loops[next_loop++], 1),
                                    carry_in_scalars(optimizer, stmt), NULL));
    return jam_in_groups(optimizer, nest->root, count, body);
}

static bool has_two_levels(const Nest *nest)
{
    FOR_EACH (loop, nest->loops)
        if (loop->depth > 1)
            return false;
    return COUNT(nest->loops) > 1;
}

Stmt **recurrence_interleave(const Optimizer *optimizer, const Nest *written)
{
    int components = 1;
    const Nest *nest = written;
    if (!has_two_levels(written))
        nest = nest_of(optimizer->program, components_written_out(written->root, &components));
    if (!has_two_levels(nest) || !has_recurrence(nest) || !optimize_is_plain(optimizer, written, 1))
        return NULL;
    int64_t lag = lag_of(nest);
    if (lag == UNKNOWN || (lag > 0 && !optimize_is_plain(optimizer, written, 2)))
        return NULL;
    int count = components > 2 ? 2 : column_count(nest) / components;
    record_decision(&optimizer->translation->record, DECISION_REORDER, nest->root->at,
                    "the recurrences of %d values of %s are interleaved", count,
                    nest->root->target->symbol->name);
    return lag > 0 ? lagging_columns(optimizer, nest, count, lag)
                   : independent_columns(optimizer, nest, count);
}
