/* Loops turn each argument that is not a whole mapped array into one, and the runtime does the
 * rest. The result lies with the array whose shape it has. */
#include "normalize/library/mapped.h"

#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "lower/runtime.h"
#include "normalize/array/index.h"
#include "normalize/array/prepare.h"
#include "normalize/array/shape.h"
#include "normalize/array/temporary.h"
#include "normalize/library/task.h"

static Expr **extents_of(Rewriter *rewriter, Expr *array)
{
    Expr **extents = NULL;
    for (int d = 0; array && d < array->rank; d++)
        arrput(extents, rewriter_stable(rewriter, shape_size(rewriter, array, d)));
    return extents;
}

/* A mask or segment that turns out to be absent is true throughout. */
static void fill_if_present(Rewriter *rewriter, Expr *element, const Axis *axes, Expr *flags)
{
    temporary_fill(rewriter, element, axes, build_logical(true));
    rewriter_open(rewriter);
    temporary_fill(rewriter, element, axes, flags);
    Stmt **filling = rewriter_close(rewriter);
    rewriter_emit(rewriter,
                  build_if_so(rewriter->program, rewriter->at, "present", flags, filling));
}

/* A whole mapped array that holds the prepared value, in the shape of `like`. */
static Expr *as_handle(Rewriter *rewriter, Expr *value, Type type, Expr *like)
{
    Expr *whole = temporary_whole(rewriter, value);
    if (expr_is_mapped(whole))
        return runtime_handle(rewriter->program, whole->symbol);
    Axis *axes = axes_over(rewriter, like, true);
    Expr *element = temporary_element_beside(rewriter, type, axes, like);
    if (type.base == TYPE_LOGICAL && expr_may_be_absent(value))
        fill_if_present(rewriter, element, axes, value);
    else
        temporary_fill(rewriter, element, axes, value);
    return runtime_handle(rewriter->program, element->operands[0]->symbol);
}

static Expr *optional_handle(Rewriter *rewriter, Expr *value, Expr *like)
{
    return value ? as_handle(rewriter, value, value->type, like) : runtime_null(rewriter->program);
}

/* The section that is all of a new result. */
static Expr *new_result(Rewriter *rewriter, const Expr *call)
{
    Expr *array = call->operands[0], *base = intrinsic_argument(call, "base");
    if (task_has_columns(call)) {
        Expr *size = build_integer_of_kind(1, INDEX_KIND);
        Expr **extents = extents_of(rewriter, array);
        FOR_EACH (extent, extents)
            size = index_multiply(size, extent);
        Axis *axes = axes_of_extents(
            rewriter, EXPRS(build_integer(array->rank), rewriter_stable(rewriter, size)));
        return temporary_section(temporary_element_in_blocks(rewriter, call->type, axes, 1), axes);
    }
    Expr *model = base ? base : array;
    Axis *axes = axes_over(rewriter, model, true);
    Expr *element = temporary_element_beside(rewriter, call->type, axes, model);
    return base ? temporary_fill(rewriter, element, axes, base) : temporary_section(element, axes);
}

bool mapped_library_handles(const Rewriter *rewriter, const Expr *call)
{
    return task_is_call(call) && !rewriter->frame->is_inside;
}

Expr *mapped_library_call(Rewriter *rewriter, Expr *call)
{
    Program *program = rewriter->program;
    FOR_INDEX (i, call->operands)
        if (!expr_may_be_absent(call->operands[i]))
            call->operands[i] = prepare_expr(rewriter, call->operands[i]);
    Expr *like = call->operands[0];
    TaskOperands operands =
        task_operands(program, call, extents_of(rewriter, intrinsic_argument(call, "base")));
    Expr *result = new_result(rewriter, call);
    Expr *array = as_handle(rewriter, operands.array, operands.type, like);
    Expr *mask = optional_handle(rewriter, operands.mask, like);
    Expr *key = optional_handle(rewriter, operands.key, like);
    Expr *answer = runtime_handle(program, result->operands[0]->symbol);
    TaskSite site = {program, rewriter->unit, rewriter->at, rewriter->keeps_order};
    task_emit(site, "library_mapped", call, EXPRS(answer, array, mask, key),
              &rewriter->frame->before);
    return result;
}
