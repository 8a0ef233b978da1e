/* Checks a call of an intrinsic against its signature, and gives each argument its slot. */
#include <string.h>

#include "ir/constant.h"
#include "ir/intrinsic_table.h"
#include "ir/walk.h"
#include "sema/declare.h"
#include "sema/expr.h"

bool intrinsic_call_exists(Name name)
{
    return intrinsic_find(name, false) || intrinsic_find(name, true);
}

static Name *keywords_of(const Intrinsic *intrinsic, const Expr *call)
{
    Name *keywords = NULL;
    FOR_EACH (dummy, intrinsic->dummies)
        arrput(keywords, dummy.keyword);
    while (intrinsic->is_variadic && COUNT(keywords) < COUNT(call->operands))
        arrput(keywords, name_of(pool_format("a%d", COUNT(keywords) + 1)));
    return keywords;
}

/* SUM (ARRAY, MASK) and its like are second forms, which have no DIM. */
static void skip_absent_dim(const Name *keywords, const Expr *call)
{
    bool is_skipped = false;
    for (int i = 0; i < COUNT(call->operands) && i + 1 < COUNT(keywords); i++) {
        Expr *argument = call->operands[i];
        if (argument->keyword)
            return;
        is_skipped |= argument->type.base == TYPE_LOGICAL && name_is(keywords[i], "dim") &&
                      name_is(keywords[i + 1], "mask");
        if (is_skipped)
            argument->keyword = keywords[i + 1];
    }
}

/* A scatter's MASK follows its last index, however many it has. */
static void skip_absent_indices(const Name *keywords, const Expr *call)
{
    for (int i = 0; i < COUNT(call->operands) && i < COUNT(keywords); i++) {
        Expr *argument = call->operands[i];
        if (!argument->keyword && argument->type.base == TYPE_LOGICAL && keywords[i] &&
            !strncmp(keywords[i], "indx", strlen("indx")))
            argument->keyword = name_of("mask");
    }
}

/* What the argument of an intrinsic that deals in storage is not, and must be; or null. */
static const char *lacking_attribute(const Expr *call, const Expr *argument, int slot)
{
    const Symbol *named = argument->kind == EXPR_CALL ? NULL : argument->symbol;
    unsigned attributes = named ? named->attributes : 0;
    if (name_among(call->name, "allocated move_alloc") && !(attributes & ATTR_ALLOCATABLE))
        return "allocatable";
    if (name_is(call->name, "present") && !(attributes & ATTR_OPTIONAL))
        return "an optional dummy";
    bool may_be_pointer = (attributes & ATTR_POINTER) || argument->kind == EXPR_CALL ||
                          expr_is_intrinsic(argument, "null");
    return name_is(call->name, "associated") && slot == 0 && !may_be_pointer ? "a pointer" : NULL;
}

static bool check_argument(Scope *scope, const Expr *call, const Intrinsic *intrinsic, int slot)
{
    const IntrinsicDummy *dummy = intrinsic_dummy(intrinsic, slot);
    const Expr *argument = call->operands[slot];
    if (!argument)
        return dummy->is_optional || sema_error(scope, call->at, "argument '%s' of '%s' is missing",
                                                dummy->keyword, call->name);
    bool is_inquiry =
        intrinsic->class == INTRINSIC_INQUIRY && argument->kind == EXPR_SYMBOL &&
        (argument->symbol->kind != SYMBOL_PROCEDURE || name_among(call->name, "present loc"));
    if (!is_inquiry && !check_has_value(scope, argument))
        return false;
    bool has_type = argument->type.base || expr_is_intrinsic(argument, "null");
    if (dummy->types && has_type && !(dummy->types & (1U << argument->type.base)))
        return sema_error(scope, argument->at, "argument '%s' of '%s' cannot be %s", dummy->keyword,
                          call->name, type_spelling(argument->type));
    if (argument->rank > 0 ? dummy->is_scalar : dummy->is_array)
        return sema_error(scope, argument->at, "argument '%s' of '%s' must be %s", dummy->keyword,
                          call->name, dummy->is_array ? "an array" : "a scalar");
    const char *lacking = lacking_attribute(call, argument, slot);
    if (lacking)
        return sema_error(scope, argument->at, "argument '%s' of '%s' must be %s", dummy->keyword,
                          call->name, lacking);
    return !dummy->is_defined || check_definable(scope, argument);
}

static bool check_dim(Scope *scope, const Expr *call, const Intrinsic *intrinsic)
{
    const Expr *dim = intrinsic_argument(call, "dim");
    int64_t value = 0;
    if (!dim || dim == call->operands[0] || !constant_integer(dim, &value))
        return true;
    int rank = call->operands[0]->rank + (intrinsic->shape == SHAPE_SPREAD);
    return (value >= 1 && value <= rank) ||
           sema_error(scope, dim->at, "DIM of '%s' must lie between 1 and %d", call->name, rank);
}

static bool check_kind(Scope *scope, const Expr *call)
{
    const Expr *kind = intrinsic_argument(call, "kind");
    if (kind && !constant_is_known(kind))
        return sema_error(scope, kind->at, "a kind must be a constant that hpfc can evaluate");
    return !kind || type_check_kind(scope, call->type, kind->at);
}

/* Arguments whose values mix with those of the first. */
static bool check_companions(Scope *scope, const Expr *call, const Intrinsic *intrinsic)
{
    if (!name_among(call->name, "merge pack unpack reshape eoshift findloc dot_product matmul max "
                                "min move_alloc"))
        return true;
    Type first = call->operands[0]->type;
    FOR_INDEX (slot, call->operands) {
        const Expr *argument = call->operands[slot];
        Name keyword = intrinsic_dummy(intrinsic, slot)->keyword;
        if (!argument || name_among(keyword, "mask shape order shift dim kind back") ||
            type_equal(first, argument->type) ||
            (check_is_numeric(first) && check_is_numeric(argument->type)) ||
            (first.base == TYPE_LOGICAL && argument->type.base == TYPE_LOGICAL))
            continue;
        return sema_error(scope, argument->at, "'%s' cannot mix %s with %s", call->name,
                          type_spelling(first), type_spelling(argument->type));
    }
    return true;
}

static int rank_in(const Expr *call, int slot)
{
    return slot < COUNT(call->operands) && call->operands[slot] ? call->operands[slot]->rank : 0;
}

/* What later passes rely on when they turn these into loops. */
static const char *rank_fault(const Expr *call, const Intrinsic *intrinsic)
{
    int first = rank_in(call, 0), second = rank_in(call, 1), third = rank_in(call, 2);
    if (intrinsic->shape == SHAPE_MATMUL && (first > 2 || second > 2 || call->rank == 0))
        return "needs two matrices, or a matrix and a vector";
    if (name_is(call->name, "dot_product") && (first != 1 || second != 1))
        return "needs two vectors";
    if (name_is(call->name, "transpose") && first != 2)
        return "needs a matrix";
    if (name_among(call->name, "cshift eoshift") && second != 0 && second != first - 1)
        return "needs a shift that is a scalar, or has one dimension fewer than the array";
    if (name_is(call->name, "eoshift") && third != 0 && third != first - 1)
        return "needs a boundary that is a scalar, or has one dimension fewer than the array";
    if (name_is(call->name, "pack") ? third > 1 : name_is(call->name, "unpack") && first > 1)
        return "needs a VECTOR of rank 1";
    if (name_is(call->name, "unpack") && third != 0 && third != second)
        return "needs a field that is a scalar, or has the rank of the mask";
    if (intrinsic->shape == SHAPE_RESHAPE && (second != 1 || call->rank == 0))
        return "needs a shape that is a vector of constant size, from 1 to 7";
    return call->rank > MAX_RANK ? "would have a rank above 7, which is not supported" : NULL;
}

static bool check_shapes(Scope *scope, const Expr *call, const Intrinsic *intrinsic)
{
    if (intrinsic->class == INTRINSIC_ELEMENTAL)
        return arguments_conform(scope, call);
    const char *fault = rank_fault(call, intrinsic);
    if (fault)
        return sema_error(scope, call->at, "'%s' %s", call->name, fault);
    const Expr *partner =
        name_is(call->name, "dot_product") ? call->operands[1] : intrinsic_argument(call, "mask");
    return !partner || intrinsic->shape == SHAPE_SECOND ||
           check_conformable(scope, partner->at, call->operands[0], partner);
}

bool intrinsic_call_resolve(Scope *scope, Expr *call, bool is_subroutine)
{
    const Intrinsic *intrinsic = intrinsic_find(call->name, is_subroutine);
    const Name *keywords = keywords_of(intrinsic, call);
    Expr **slots = NULL;
    skip_absent_dim(keywords, call);
    skip_absent_indices(keywords, call);
    if (!arguments_arrange(scope, call, keywords, true, &slots))
        return false;
    arguments_install(call, slots);
    bool is_valid = true;
    FOR_INDEX (slot, slots)
        is_valid &= check_argument(scope, call, intrinsic, slot);
    if (!is_valid || !check_companions(scope, call, intrinsic))
        return false;
    call->kind = EXPR_INTRINSIC;
    intrinsic_set_result(intrinsic, scope->sema->program->kinds, call);
    return check_kind(scope, call) && check_dim(scope, call, intrinsic) &&
           check_shapes(scope, call, intrinsic) &&
           (!intrinsic->module || intrinsic->class == INTRINSIC_INQUIRY ||
            library_check_call(scope, call));
}
