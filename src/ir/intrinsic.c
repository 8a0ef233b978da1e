/* Answers questions about calls of intrinsics from their table, and types their results. */
#include "ir/intrinsic.h"

#include <assert.h>

#include "ir/build.h"
#include "ir/constant.h"
#include "ir/intrinsic_table.h"

static const Intrinsic *find_preferring(Name name, bool is_subroutine)
{
    const Intrinsic *intrinsic = intrinsic_find(name, is_subroutine);
    if (!intrinsic)
        intrinsic = intrinsic_find(name, !is_subroutine);
    assert(intrinsic);
    return intrinsic;
}

const Intrinsic *intrinsic_of(const Expr *call)
{
    return find_preferring(call->name, call->type.base == TYPE_NONE);
}

const IntrinsicDummy *intrinsic_dummy(const Intrinsic *intrinsic, int operand)
{
    int last = COUNT(intrinsic->dummies) - 1;
    return &intrinsic->dummies[operand < last ? operand : last];
}

IntrinsicClass intrinsic_class(const Expr *call)
{
    return intrinsic_of(call)->class;
}

bool intrinsic_is_inquiry(const Expr *expr)
{
    return expr->kind == EXPR_INTRINSIC && intrinsic_class(expr) == INTRINSIC_INQUIRY;
}

Name intrinsic_generic_name(const Expr *call)
{
    return intrinsic_of(call)->generic;
}

Name intrinsic_keyword(const Expr *call, int operand)
{
    const Intrinsic *intrinsic = intrinsic_of(call);
    if (intrinsic->is_variadic)
        return name_of(pool_format("a%d", operand + 1));
    return intrinsic->dummies[operand].keyword;
}

bool intrinsic_defines(const Expr *call, int operand)
{
    return intrinsic_dummy(intrinsic_of(call), operand)->is_defined;
}

static Expr *argument_named(const Intrinsic *intrinsic, const Expr *call, const char *keyword)
{
    FOR_INDEX (i, intrinsic->dummies)
        if (name_is(intrinsic->dummies[i].keyword, keyword))
            return call->operands[i];
    return NULL;
}

Expr *intrinsic_argument(const Expr *call, const char *keyword)
{
    return argument_named(intrinsic_of(call), call, keyword);
}

Type intrinsic_wider_type(Type left, Type right)
{
    Type wider = left.base >= right.base ? left : right;
    Type other = left.base >= right.base ? right : left;
    if ((other.base == wider.base || other.base == TYPE_REAL) && other.kind > wider.kind)
        wider.kind = other.kind;
    wider.length = NULL;
    return wider;
}

static Type widest_type(const Expr *call)
{
    Type widest = {0};
    FOR_EACH (operand, call->operands)
        if (operand)
            widest = intrinsic_wider_type(widest, operand->type);
    return widest;
}

static Type result_type(ResultType rule, DefaultKinds kinds, const Expr *call)
{
    Type first = COUNT(call->operands) && call->operands[0] ? call->operands[0]->type : (Type){0};
    Type real = {.base = TYPE_REAL, .kind = kinds.real};
    Type part = {.base = TYPE_REAL, .kind = first.kind};
    Type widest = widest_type(call);
    switch (rule) {
    case RESULT_NONE:
        break;
    case RESULT_INTEGER:
        return type_integer(kinds.integer);
    case RESULT_INTEGER_2:
    case RESULT_INTEGER_4:
    case RESULT_INTEGER_8:
        return type_integer((int)rule - '0');
    case RESULT_REAL:
        return real;
    case RESULT_REAL_4:
        return (Type){.base = TYPE_REAL, .kind = 4};
    case RESULT_DOUBLE:
        return (Type){.base = TYPE_REAL, .kind = kinds.double_precision};
    case RESULT_COMPLEX:
        return (Type){.base = TYPE_COMPLEX, .kind = kinds.real};
    case RESULT_DOUBLE_COMPLEX:
        return (Type){.base = TYPE_COMPLEX, .kind = kinds.double_precision};
    case RESULT_LOGICAL:
        return (Type){.base = TYPE_LOGICAL, .kind = kinds.integer};
    case RESULT_CHARACTER:
        return (Type){.base = TYPE_CHARACTER, .kind = 1, .length = build_integer(1)};
    case RESULT_STRING:
        return (Type){.base = TYPE_CHARACTER,
                      .kind = first.base == TYPE_CHARACTER ? first.kind : 1};
    case RESULT_FIRST:
        return first;
    case RESULT_MOLD:
        return call->operands[1]->type;
    case RESULT_PART:
        return first.base == TYPE_COMPLEX ? part : first;
    case RESULT_TO_REAL:
        return first.base == TYPE_COMPLEX ? part : real;
    case RESULT_WIDEST:
        return widest;
    case RESULT_PAIR:
        return (Type){.base = TYPE_COMPLEX,
                      .kind = widest.base == TYPE_REAL ? widest.kind : kinds.real};
    }
    return (Type){0};
}

static int highest_rank(const Expr *call)
{
    int rank = 0;
    FOR_EACH (operand, call->operands)
        if (operand && operand->rank > rank)
            rank = operand->rank;
    return rank;
}

/* A RESHAPE whose shape has no known size comes out as a scalar, which sema refuses. */
static int result_rank(const Intrinsic *intrinsic, const Expr *call)
{
    Expr **operands = call->operands;
    bool has_dim = argument_named(intrinsic, call, "dim");
    int64_t size = 0;
    switch (intrinsic->shape) {
    case SHAPE_PLAIN:
        return intrinsic->class == INTRINSIC_ELEMENTAL ? highest_rank(call) : 0;
    case SHAPE_FIRST:
        return operands[0] ? operands[0]->rank : 0;
    case SHAPE_SECOND:
        return operands[1]->rank;
    case SHAPE_VECTOR:
        return 1;
    case SHAPE_REDUCED:
        return has_dim ? operands[0]->rank - 1 : 0;
    case SHAPE_LOCATION:
        return has_dim ? operands[0]->rank - 1 : 1;
    case SHAPE_BOUNDS:
        return has_dim ? 0 : 1;
    case SHAPE_SPREAD:
        return operands[0]->rank + 1;
    case SHAPE_MATMUL:
        return operands[0]->rank + operands[1]->rank - 2;
    case SHAPE_RESHAPE:
        return constant_size(operands[1], &size) && size <= MAX_RANK ? (int)size : 0;
    case SHAPE_GRADE:
        return has_dim ? operands[0]->rank : 2;
    case SHAPE_TRANSFER:
        return operands[1]->rank > 0 || operands[2] ? 1 : 0;
    }
    return 0;
}

void intrinsic_set_result(const Intrinsic *intrinsic, DefaultKinds kinds, Expr *call)
{
    call->type = result_type(intrinsic->type, kinds, call);
    call->rank = result_rank(intrinsic, call);
    int64_t kind = 0;
    if (constant_integer(argument_named(intrinsic, call, "kind"), &kind))
        call->type.kind = (int)kind;
}

/* The number of elements of any array may need more than 32 bits, and so may a wide bound. */
static bool needs_index_kind(const Program *program, const Intrinsic *intrinsic, const Expr *call)
{
    if (intrinsic->class != INTRINSIC_INQUIRY || argument_named(intrinsic, call, "kind"))
        return false;
    if (program->has_wide_bounds)
        return name_among(call->name, "lbound ubound size shape");
    return name_is(call->name, "size") && !argument_named(intrinsic, call, "dim");
}

Expr *intrinsic_call(const Program *program, const char *name, Expr **arguments)
{
    Expr *call = NEW(Expr, .kind = EXPR_INTRINSIC, .name = name_of(name), .operands = arguments);
    const Intrinsic *intrinsic = find_preferring(call->name, false);
    if (!intrinsic->is_variadic && COUNT(arguments) > COUNT(intrinsic->dummies))
        intrinsic = find_preferring(call->name, true);
    while (COUNT(call->operands) < COUNT(intrinsic->dummies))
        arrput(call->operands, NULL);
    if (needs_index_kind(program, intrinsic, call))
        arrlast(call->operands) = build_integer(INDEX_KIND);
    intrinsic_set_result(intrinsic, program->kinds, call);
    return call;
}
