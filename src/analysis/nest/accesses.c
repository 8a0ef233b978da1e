/* Reads the subscripts of array references as affine forms, ranges or monotone expressions. */
#include "analysis/nest/reader.h"

#include "ir/build.h"
#include "ir/constant.h"
#include "ir/directive.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"

static bool is_index(const Expr *expr, const Loop *loop)
{
    return expr->kind == EXPR_SYMBOL && loop->stmt->target &&
           expr->symbol == loop->stmt->target->symbol;
}

/* Whether the loop's index appears once, under arithmetic with invariant values. */
static bool is_monotone(const Reader *reader, const Expr *expr, const Loop *loop)
{
    const AffineScope *scope = &reader->nest->scope;
    if (expr->type.base != TYPE_INTEGER || expr->rank != 0)
        return false;
    if (expr->kind == EXPR_PAREN || expr->kind == EXPR_UNARY || expr_is_intrinsic(expr, "int"))
        return is_monotone(reader, expr->operands[0], loop);
    bool is_extreme = expr->kind == EXPR_INTRINSIC && COUNT(expr->operands) == 2 &&
                      name_among(intrinsic_generic_name(expr), "min max");
    if (!is_extreme && (expr->kind != EXPR_BINARY || expr->op > OP_DIVIDE))
        return is_index(expr, loop);
    const Expr *left = expr->operands[0];
    const Expr *right = expr->operands[1];
    if (!is_extreme && expr->op == OP_DIVIDE) /* a condition may be what keeps it from zero */
        return (!reader->branch || constant_is_known(right) ||
                expr_equal(right, loop->stmt->step)) &&
               affine_is_invariant(scope, right) && is_monotone(reader, left, loop);
    return (affine_is_invariant(scope, left) && is_monotone(reader, right, loop)) ||
           (affine_is_invariant(scope, right) && is_monotone(reader, left, loop));
}

static Subscript read_triplet(Reader *reader, Symbol *array, int dimension, const Expr *triplet)
{
    int64_t stride = 1;
    Expr *first = triplet ? triplet->operands[0] : NULL;
    Expr *last = triplet ? triplet->operands[1] : NULL;
    if (triplet && triplet->operands[2] && !constant_integer(triplet->operands[2], &stride))
        return (Subscript){0};
    const Expr *declared = array->dimensions[dimension].upper;
    if (!last && declared && declared->kind == EXPR_STAR)
        return (Subscript){0};
    first = first ? first : build_inquiry(reader->program, "lbound", array, dimension);
    last = last ? last : build_inquiry(reader->program, "ubound", array, dimension);
    Subscript subscript = {.kind = SUBSCRIPT_RANGE};
    bool is_known = affine_of(&reader->nest->scope, stride > 0 ? first : last, &subscript.lower) &&
                    affine_of(&reader->nest->scope, stride > 0 ? last : first, &subscript.upper);
    return is_known ? subscript : (Subscript){0};
}

static bool varies_apart_from(const Expr *expr, const void *context)
{
    const Reader *at_loop = context;
    return expr->kind == EXPR_SYMBOL && !is_index(expr, at_loop->loop) &&
           !affine_is_invariant(&at_loop->nest->scope, expr);
}

/* What the advice of a loop around the reference says of it. */
static Subscript read_stripe(const Reader *reader, const Symbol *array, int dimension)
{
    for (Reader at = *reader; at.loop; at.loop = at.loop->parent) {
        Expr **stripes = at.loop->stmt->advice ? at.loop->stmt->advice->stripes : NULL;
        FOR_EACH (stripe, stripes) {
            const Expr *section =
                expr_variable(stripe) == array ? stripe->operands[dimension + 1] : NULL;
            if (section && section->operands[0] && !expr_any(section, varies_apart_from, &at))
                return (Subscript){SUBSCRIPT_MONOTONE, .loop = at.loop,
                                   .ends = {section->operands[0], section->operands[1]},
                                   .is_stripe = true};
        }
    }
    return (Subscript){0};
}

static Subscript read_subscript(Reader *reader, Symbol *array, int dimension, const Expr *expr)
{
    if (!expr || expr->kind == EXPR_TRIPLET)
        return read_triplet(reader, array, dimension, expr);
    Subscript subscript = {.kind = SUBSCRIPT_AFFINE};
    if (affine_of(&reader->nest->scope, expr, &subscript.lower)) {
        subscript.upper = subscript.lower;
        return subscript;
    }
    subscript = read_stripe(reader, array, dimension);
    if (subscript.is_stripe)
        return subscript;
    for (const Loop *loop = reader->loop; loop; loop = loop->parent)
        if (is_monotone(reader, expr, loop)) {
            const Expr *copy = copy_expr(expr);
            return (Subscript){.kind = SUBSCRIPT_MONOTONE, .loop = loop, .ends = {copy, copy}};
        }
    const Envelope *envelope = reader_envelope(reader, expr);
    if (!envelope || !envelope->loop)
        return (Subscript){0};
    return (Subscript){.kind = SUBSCRIPT_MONOTONE,
                       .loop = envelope->loop,
                       .ends = {envelope->ends[0], envelope->ends[1]}};
}

Access *reader_access(Reader *reader, const Point *point, Expr *designator, unsigned flags)
{
    Expr *reference = designator;
    while (reference->kind != EXPR_SYMBOL &&
           !(reference->kind == EXPR_SUBSCRIPT && reference->operands[0]->kind == EXPR_SYMBOL))
        reference = reference->operands[0];
    bool is_whole = reference->kind == EXPR_SYMBOL;
    Access *access = NEW(Access, .point = point, .reference = reference, .reads = flags & USE_READ,
                         .array = is_whole ? reference->symbol : reference->operands[0]->symbol,
                         .writes = flags & USE_MAY_WRITE,
                         .overwrites = (flags & USE_OVERWRITE) && reference == designator);
    FOR_INDEX (d, access->array->dimensions) {
        const Expr *expr = is_whole ? NULL : reference->operands[d + 1];
        access->subscripts[d] = read_subscript(reader, access->array, d, expr);
        SubscriptKind kind = access->subscripts[d].kind;
        access->overwrites &=
            kind == SUBSCRIPT_AFFINE || (kind == SUBSCRIPT_RANGE && !(expr && expr->operands[2]));
    }
    return access;
}

void reader_accesses(Reader *reader, Point *point)
{
    FOR_EACH (use, point->uses) {
        if (!use.variable->dimensions || use.flags == USE_SHAPE)
            continue;
        Access *access = reader_access(reader, point, use.designator, use.flags);
        if (usage_starts_sequence(&use)) {
            access->overwrites = false;
            FOR_INDEX (d, access->array->dimensions)
                access->subscripts[d] = (Subscript){0};
        }
        arrput(reader->nest->accesses, access);
    }
}
