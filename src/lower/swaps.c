/* Pivoting swaps other rows at each step. Described as they are, they would need a new plan each
 * time. So the nest claims all the rows that are in use, which costs nothing if no rank boundary
 * runs between them and nothing is sent. */
#include "ir/build.h"
#include "ir/walk.h"
#include "lower/lowering.h"
#include "lower/runtime.h"
#include "mapping/layout.h"

static bool is_variable_row(const Access *access)
{
    const Expr *row =
        access->reference->kind == EXPR_SUBSCRIPT ? access->reference->operands[1] : NULL;
    return row && row->kind == EXPR_SYMBOL && expr_variable(row) &&
           nest_subscript_is_fixed(&access->subscripts[0]) && !access->point->is_conditional;
}

static bool is_read_and_written(const Window *window, const Expr *reference)
{
    bool reads = false;
    bool writes = false;
    FOR_EACH (access, window->accesses)
        if (expr_equal(access->reference, reference)) {
            reads |= access->reads;
            writes |= access->writes;
        }
    return reads && writes;
}

bool swaps_rows(const Partition *partition, const Window *window)
{
    const Layout *layout = window->array->layout;
    if (!layout || layout->dimensions[0].spread != SPREAD_NONE || !partition->home ||
        window->mode != WINDOW_ANYWHERE || !CONTAINS(window->accesses, partition->home))
        return false;
    const Expr *home = partition->home->reference;
    bool has_other_row = false;
    FOR_EACH (access, window->accesses) {
        if (!is_variable_row(access) || !is_read_and_written(window, access->reference))
            return false;
        has_other_row |= !expr_equal(access->reference, home);
        for (int d = 2; d < COUNT(home->operands); d++)
            if (!expr_equal(access->reference->operands[d], home->operands[d]))
                return false;
    }
    return has_other_row;
}

Expr *swaps_end(Program *program, const Window *window, Expr *row, bool is_upper)
{
    return runtime_function(program, "rows_around", type_integer(INDEX_KIND),
                            EXPRS(runtime_handle(program, window->array), build_index(program, row),
                                  build_integer(is_upper ? 1 : -1)));
}
