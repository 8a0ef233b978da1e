/* Flow codes loop over a few components innermost. Written out, they no longer hide the loop around
 * them. */
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"
#include "optimize/steps.h"

enum { MOST_COMPONENTS = 5 };

static void write_out(Stmt *stmt, Stmt ***out, void *components)
{
    int64_t first = 0;
    int64_t last = 0;
    int64_t count = 0;
    if (stmt->kind != STMT_DO || stmt->step || !optimize_is_innermost(stmt) ||
        !constant_integer(stmt->first, &first) || !constant_integer(stmt->last, &last) ||
        !constant_trip_count(first, last, 1, &count) || count > MOST_COMPONENTS) {
        arrput(*out, stmt);
        return;
    }
    for (int64_t i = 0; i < count; i++)
        APPEND_ALL(*out, jam_replaced(stmt->body, stmt->target->symbol,
                                      build_integer_of_kind(first + i, stmt->target->type.kind)));
    int *most = components;
    *most = count > *most ? (int)count : *most;
}

Stmt *components_written_out(const Stmt *loop, int *components)
{
    Stmt *copy = copy_stmt(loop);
    Stmt **body = NULL;
    *components = 1;
    FOR_EACH (stmt, copy->body) {
        Stmt **inner = NULL;
        FOR_EACH (nested, stmt->body)
            write_out(nested, &inner, components);
        bool was_innermost = optimize_is_innermost(stmt);
        stmt->body = inner;
        if (was_innermost)
            write_out(stmt, &body, components);
        else
            arrput(body, stmt);
    }
    copy->body = body;
    return copy;
}
