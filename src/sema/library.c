/* What the scans, scatters and sorts of HPF_LIBRARY ask of their arguments, beyond the types and
 * ranks in the table of intrinsics. */
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "sema/declare.h"
#include "sema/expr.h"

static bool check_scatter(Scope *scope, const Expr *call, const Expr *base)
{
    const Expr *array = call->operands[0];
    if (!name_is(call->name, "count_scatter") && !type_equal(array->type, base->type))
        return sema_error(scope, base->at, "argument 'base' of '%s' must be %s", call->name,
                          type_spelling(array->type));
    for (int d = 1; d <= MAX_RANK; d++) {
        const Expr *index = intrinsic_argument(call, pool_format("indx%d", d));
        if ((index != NULL) != (d <= base->rank))
            return sema_error(scope, call->at,
                              "'%s' needs one index for each dimension of its base, which has %d",
                              call->name, base->rank);
        if (index && !check_conformable(scope, index->at, array, index))
            return false;
    }
    return true;
}

bool library_check_call(Scope *scope, const Expr *call)
{
    const Expr *array = call->operands[0], *dim = intrinsic_argument(call, "dim");
    const Expr *base = intrinsic_argument(call, "base");
    const Expr *segment = intrinsic_argument(call, "segment");
    if (type_holds(array->type, ATTR_ALLOCATABLE))
        return sema_error(scope, array->at,
                          "'%s' of a type with allocatable components is not supported",
                          call->name);
    if (expr_may_be_absent(dim))
        return sema_error(scope, dim->at, "DIM of '%s' cannot be an optional dummy argument",
                          call->name);
    if (segment && !check_conformable(scope, segment->at, array, segment))
        return false;
    return !base || check_scatter(scope, call, base);
}
