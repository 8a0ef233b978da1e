/* ALIGN and REALIGN. Each subscript of the target is reduced to stride * i + offset, in at most
 * one dimension i of the alignee. The colons of the alignee go with the target's triplets, in
 * order. */
#include <inttypes.h>

#include "ir/build.h"
#include "ir/constant.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "sema/directive.h"
#include "sema/expr.h"

typedef struct {
    const Subject *subject;
    Scope *scope; /* has the align dummies */
    Symbol *target;
    Symbol *dummies[MAX_RANK]; /* null for `*` and `:` */
    bool is_followed[MAX_RANK];
    int colons[MAX_RANK]; /* the dimensions that have one */
    int colon_count, colons_matched;
} Alignment;

typedef struct {
    Expr *stride, *offset;
} Affine;

static bool is_colon(const Expr *expr)
{
    return expr->kind == EXPR_TRIPLET && !expr->operands[0] && !expr->operands[1] &&
           !expr->operands[2];
}

static bool read_source(Alignment *alignment, Expr **source)
{
    const Subject *subject = alignment->subject;
    Scope *scope = alignment->scope;
    int rank = COUNT(subject->symbol->dimensions);
    if (source && COUNT(source) != rank)
        return sema_error(scope, subject->at, "'%s' has rank %d, but ALIGN gives it %d subscript%s",
                          subject->symbol->name, rank, COUNT(source),
                          COUNT(source) == 1 ? "" : "s");
    for (int d = 0; d < rank; d++) {
        if (!source || is_colon(source[d])) {
            alignment->colons[alignment->colon_count++] = d;
        } else if (source[d]->kind == EXPR_NAME) {
            alignment->dummies[d] = scope_shadow(scope, source[d]->name, source[d]->at);
            alignment->dummies[d]->type = type_integer(scope->sema->program->kinds.integer);
        } else if (source[d]->kind != EXPR_STAR) {
            return sema_error(scope, source[d]->at,
                              "an alignee's subscript must be a name, : or *");
        }
    }
    return true;
}

static Affine scaled(Affine affine, const Expr *factor)
{
    int64_t offset = 0;
    affine.stride = build_multiply(copy_expr(factor), affine.stride);
    if (!constant_integer(affine.offset, &offset) || offset != 0)
        affine.offset = build_multiply(copy_expr(factor), affine.offset);
    return affine;
}

static bool reduce(Expr *expr, const Symbol *dummy, Affine *result)
{
    bool is_dummy = expr_is_symbol(expr, dummy);
    if (is_dummy || !expr_mentions(expr, dummy)) {
        *result = (Affine){build_integer(is_dummy), is_dummy ? build_integer(0) : expr};
        return true;
    }
    if (expr->kind == EXPR_PAREN || (expr->kind == EXPR_UNARY && expr->op == OP_ADD))
        return reduce(expr->operands[0], dummy, result);
    Affine left = {build_integer(0), build_integer(0)}, right;
    if ((expr->kind != EXPR_UNARY && expr->kind != EXPR_BINARY) ||
        (expr->kind == EXPR_BINARY && !reduce(expr->operands[0], dummy, &left)) ||
        !reduce(arrlast(expr->operands), dummy, &right))
        return false;
    if (expr->op == OP_ADD || expr->op == OP_SUBTRACT) {
        Expr *(*combine)(Expr *, Expr *) = expr->op == OP_ADD ? build_add : build_subtract;
        *result = (Affine){combine(left.stride, right.stride), combine(left.offset, right.offset)};
        return true;
    }
    bool is_left = expr_mentions(expr->operands[0], dummy);
    const Expr *factor = expr->operands[is_left];
    *result = scaled(is_left ? left : right, factor);
    return expr->op == OP_MULTIPLY && !expr_mentions(factor, dummy);
}

static bool resolve_affine(Alignment *alignment, Expr *expr, AlignSubscript *subscript)
{
    Scope *scope = alignment->scope;
    if (!expr_resolve_scalar(scope, expr, TYPE_INTEGER, "an ALIGN subscript"))
        return false;
    *subscript = (AlignSubscript){.kind = ALIGN_FIXED, .offset = expr};
    for (int d = 0; d < MAX_RANK; d++) {
        const Symbol *dummy = alignment->dummies[d];
        if (!dummy || !expr_mentions(expr, dummy))
            continue;
        if (subscript->kind == ALIGN_FOLLOW)
            return sema_error(scope, expr->at, "an ALIGN subscript can use only one align dummy");
        if (alignment->is_followed[d])
            return sema_error(scope, expr->at, "the align dummy '%s' is used twice", dummy->name);
        Affine affine;
        int64_t stride = 1;
        if (!reduce(copy_expr(expr), dummy, &affine) ||
            (constant_integer(affine.stride, &stride) && stride == 0))
            return sema_error(scope, expr->at,
                              "an ALIGN subscript must have the form stride*%s + offset",
                              dummy->name);
        alignment->is_followed[d] = true;
        *subscript = (AlignSubscript){ALIGN_FOLLOW, d, affine.stride, affine.offset, false};
    }
    return true;
}

static Expr *lower_bound_of(const Alignment *alignment, int dimension)
{
    const Expr *declared = alignment->target->dimensions[dimension].lower;
    if (constant_is_known(declared))
        return copy_expr(declared);
    bool is_narrow = declared && declared->type.kind < INDEX_KIND;
    return intrinsic_call(alignment->scope->sema->program, "lbound",
                          EXPRS(build_symbol(alignment->target), build_integer(dimension + 1),
                                is_narrow ? NULL : build_integer(INDEX_KIND)));
}

static bool check_inside(const Alignment *alignment, int dimension, int64_t position)
{
    const Bounds *bounds = &alignment->target->dimensions[dimension];
    const Subject *subject = alignment->subject;
    int64_t lower = 0, upper = 0;
    if (!constant_integer(bounds->lower, &lower) || !constant_integer(bounds->upper, &upper) ||
        (position >= lower && position <= upper))
        return true;
    return sema_error(alignment->scope, subject->at,
                      "'%s' is aligned outside '%s': with %" PRId64
                      " in dimension %d, whose bounds are %" PRId64 ":%" PRId64,
                      subject->symbol->name, alignment->target->name, position, dimension + 1,
                      lower, upper);
}

/* Its first and last elements decide. */
static bool check_placement(const Alignment *alignment, int dimension,
                            const AlignSubscript *subscript)
{
    Symbol *alignee = alignment->subject->symbol;
    int64_t stride = 0, offset = 0, first = 0, extent = 0, position = 0;
    if (!constant_integer(subscript->offset, &offset))
        return true;
    if (subscript->kind == ALIGN_FIXED)
        return check_inside(alignment, dimension, offset);
    if (!constant_integer(subscript->stride, &stride) ||
        !constant_extent(build_symbol(alignee), subscript->dimension, &extent) || extent == 0)
        return true;
    if (!subscript->from_lower_bound)
        constant_integer(alignee->dimensions[subscript->dimension].lower, &first);
    const int64_t ends[] = {first, first + (extent - 1)};
    for (int i = 0; i < LENGTH_OF(ends); i++) {
        if (__builtin_mul_overflow(stride, ends[i], &position) ||
            __builtin_add_overflow(position, offset, &position))
            position = INT64_MAX;
        if (!check_inside(alignment, dimension, position))
            return false;
    }
    return true;
}

/* Real programs get this wrong, and it cannot change their results. */
static bool warn_if_unequal(const Alignment *alignment, int dimension, Expr *triplet, int own)
{
    const Subject *subject = alignment->subject;
    Symbol line = {.dimensions = VECTOR(Bounds, alignment->target->dimensions[dimension])};
    int64_t extent = 0, room = 0;
    if (!constant_extent(build_symbol(subject->symbol), own, &extent) ||
        !constant_extent(build_subscript(build_symbol(&line), EXPRS(triplet)), 0, &room) ||
        extent == room)
        return false;
    diagnostic_warning(subject->at,
                       "dimension %d of '%s' has %" PRId64 " elements, but is aligned with %" PRId64
                       " of '%s'",
                       own + 1, subject->symbol->name, extent, room, alignment->target->name);
    return true;
}

static bool resolve_triplet(Alignment *alignment, int dimension, Expr *triplet,
                            AlignSubscript *subscript)
{
    Scope *scope = alignment->subject->scope; /* without the dummies */
    if (!reference_resolve_triplet(scope, triplet))
        return false;
    Expr *first = triplet->operands[0], *stride = triplet->operands[2];
    *subscript = (AlignSubscript){.kind = ALIGN_FOLLOW,
                                  .dimension = alignment->colons[alignment->colons_matched++],
                                  .stride = stride ? stride : build_integer(1),
                                  .offset = first ? first : lower_bound_of(alignment, dimension),
                                  .from_lower_bound = true};
    return warn_if_unequal(alignment, dimension, triplet, subscript->dimension) ||
           check_placement(alignment, dimension, subscript);
}

static bool resolve_subscript(Alignment *alignment, int dimension, Expr *written,
                              AlignSubscript *subscript)
{
    if (written->kind == EXPR_STAR) {
        *subscript = (AlignSubscript){.kind = ALIGN_REPLICATE};
        return true;
    }
    if (written->kind == EXPR_TRIPLET)
        return resolve_triplet(alignment, dimension, written, subscript);
    return resolve_affine(alignment, written, subscript) &&
           check_placement(alignment, dimension, subscript);
}

/* Copies of the target's subscripts: all colons, where none are written. */
static bool read_target(const Alignment *alignment, const Expr *written, Expr ***subscripts)
{
    const Subject *subject = alignment->subject;
    const Symbol *target = alignment->target;
    int rank = COUNT(target->dimensions), triplets = 0;
    int count = written->kind == EXPR_APPLY ? COUNT(written->operands) - 1 : rank;
    if (count != rank)
        return sema_error(alignment->scope, written->at,
                          "'%s' has rank %d, but is given %d subscript%s", target->name, rank,
                          count, count == 1 ? "" : "s");
    for (int d = 0; d < rank; d++) {
        arrput(*subscripts, written->kind == EXPR_APPLY ? copy_expr(written->operands[d + 1])
                                                        : build_triplet(NULL, NULL, NULL));
        triplets += (*subscripts)[d]->kind == EXPR_TRIPLET;
    }
    return triplets == alignment->colon_count ||
           sema_error(alignment->scope, subject->at,
                      "the ranks differ: '%s' is aligned by ':' in %d dimensions, and '%s' in %d",
                      subject->symbol->name, alignment->colon_count, target->name, triplets);
}

static Symbol *find_target(const Subject *subject)
{
    const Expr *written = subject->syntax->align_target;
    const Expr *name = written->kind == EXPR_APPLY ? written->operands[0] : written;
    if (name->kind != EXPR_NAME) {
        sema_error(subject->scope, written->at,
                   "an ALIGN target other than an array or a template is not supported");
        return NULL;
    }
    Symbol *target = directive_find(subject->scope, subject->type, name->name, name->at);
    if (target != subject->symbol)
        return target;
    sema_error(subject->scope, name->at, "'%s' is aligned with itself", name->name);
    return NULL;
}

Mapping *align_resolve(const Subject *subject)
{
    const DirectiveSyntax *syntax = subject->syntax;
    Alignment alignment = {subject, scope_nest(subject->scope), .target = find_target(subject)};
    Expr **written = NULL;
    if (!alignment.target ||
        !read_source(&alignment, syntax->align_source ? syntax->align_source : subject->list) ||
        !read_target(&alignment, syntax->align_target, &written))
        return NULL;
    Mapping *mapping = NEW(Mapping, .at = subject->at, .style = directive_style(subject),
                           .target = alignment.target);
    FOR_INDEX (d, written)
        if (!resolve_subscript(&alignment, d, written[d], arraddnptr(mapping->subscripts, 1)))
            return NULL;
    /* Scalars and constants are everywhere, and so is what lies with them. */
    return written && alignment.target->kind != SYMBOL_CONSTANT ? mapping : NULL;
}
