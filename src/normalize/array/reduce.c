/* Each reduction is a nest that sets the result to an identity and one that folds the elements in.
 * MAXVAL and MAXLOC start from -HUGE, and look at the elements again only if none was greater:
 * that settles empty arrays, infinities and NaNs as gfortran does, at no cost to the usual case. */
#include "normalize/array/reduce.h"

#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "normalize/array/element.h"
#include "normalize/array/index.h"
#include "normalize/array/matmul.h"
#include "normalize/array/prepare.h"
#include "normalize/array/shape.h"
#include "normalize/array/temporary.h"

typedef struct {
    Rewriter *rewriter;
    Expr *source, *mask; /* prepared */
    int dimension;
    Axis *axes, *kept; /* of the source, and of the result */
    bool seeks_least;
} Reduction;

/* How an element stands to the value that a search starts from. Higher is better. */
enum { GRADE_NONE, GRADE_NAN, GRADE_INFINITE, GRADE_FINITE };

static Stmt *assign(const Reduction *reduction, Expr *target, Expr *value)
{
    return build_assign(reduction->rewriter->at, target, value);
}

static Stmt *when(const Reduction *reduction, Expr *condition, Stmt **body)
{
    return build_if(reduction->rewriter->at, condition, body, NULL);
}

/* Runs the statements for each element of the source that the mask selects. */
static void for_elements(const Reduction *reduction, Stmt **body)
{
    if (reduction->mask)
        body = STMTS(when(reduction, reduction->mask, body));
    rewriter_emit_all(reduction->rewriter, piece_nests(reduction->rewriter, reduction->axes, body));
}

static void for_results(const Reduction *reduction, Stmt **body)
{
    rewriter_emit_all(reduction->rewriter, piece_nests(reduction->rewriter, reduction->kept, body));
}

/* A variable with the result's shape. Gives its element. */
static Expr *accumulator(const Reduction *reduction, const char *name, Type type, Expr *start)
{
    Rewriter *rewriter = reduction->rewriter;
    Expr *home = element_of(rewriter, reduction->source, reduction->axes, NULL);
    Expr *result = temporary_element(rewriter, name, type, reduction->kept, NULL, home);
    for_results(reduction, STMTS(assign(reduction, result, start)));
    return result;
}

static Expr *fold_operator(const Reduction *reduction, Operator op, Type type)
{
    Expr *identity = rewriter_zero(reduction->rewriter, type);
    if (op == OP_MULTIPLY || op == OP_AND)
        identity = op == OP_AND ? build_logical(true) : build_integer(1);
    Expr *result = accumulator(reduction, "total", type, identity);
    for_elements(reduction,
                 STMTS(assign(reduction, result, build_binary(op, result, reduction->source))));
    return result;
}

static Expr *fold_function(const Reduction *reduction, const char *function, Expr *value,
                           Expr *identity)
{
    Expr *result = accumulator(reduction, "total", value->type, identity);
    Expr *folded = INTRINSIC(reduction->rewriter, function, result, value);
    for_elements(reduction, STMTS(assign(reduction, result, folded)));
    return result;
}

static Expr *count_true(Reduction reduction, Type type)
{
    reduction.mask = reduction.source;
    Expr *count = accumulator(&reduction, "tally", type, build_integer(0));
    Expr *one = build_integer_of_kind(1, type.kind);
    for_elements(&reduction, STMTS(assign(&reduction, count, build_binary(OP_ADD, count, one))));
    return count;
}

static Expr *huge_of(Rewriter *rewriter, Type type)
{
    return INTRINSIC(rewriter, "huge", rewriter_zero(rewriter, type));
}

/* The value of MAXVAL or MINVAL of no elements. */
static Expr *worst_value(const Reduction *reduction)
{
    Type type = reduction->source->type;
    Expr *huge = huge_of(reduction->rewriter, type);
    if (reduction->seeks_least)
        return huge;
    Expr *least = build_unary(OP_SUBTRACT, huge);
    return type.base == TYPE_INTEGER
               ? build_binary(OP_SUBTRACT, least, build_integer_of_kind(1, type.kind))
               : least;
}

static Expr *grade_of_source(const Reduction *reduction)
{
    Rewriter *rewriter = reduction->rewriter;
    Expr *source = reduction->source;
    if (source->type.base != TYPE_REAL)
        return build_integer(GRADE_FINITE);
    Expr *is_finite =
        build_binary(reduction->seeks_least ? OP_LE : OP_GE, source, worst_value(reduction));
    Expr *otherwise = INTRINSIC(rewriter, "merge", build_integer(GRADE_INFINITE),
                                build_integer(GRADE_NAN), build_binary(OP_EQ, source, source));
    return INTRINSIC(rewriter, "merge", build_integer(GRADE_FINITE), otherwise, is_finite);
}

/* Whether the condition holds for any element of the result. */
static Expr *any_result(const Reduction *reduction, Expr *condition)
{
    if (!reduction->kept)
        return condition;
    Reduction any = {.rewriter = reduction->rewriter, .source = condition, .axes = reduction->kept};
    return fold_operator(&any, OP_OR, type_logical());
}

/* Where no element beat HUGE, makes it an infinity or a NaN if the elements were no better. */
static void settle_extreme(const Reduction *reduction, Expr *best)
{
    Rewriter *rewriter = reduction->rewriter;
    Expr *is_unsettled = any_result(reduction, build_binary(OP_EQ, best, worst_value(reduction)));
    rewriter_open(rewriter);
    Expr *grade =
        fold_function(reduction, "max", grade_of_source(reduction), build_integer(GRADE_NONE));
    Expr *is_nan = build_binary(OP_EQ, grade, build_integer(GRADE_NAN));
    Expr *is_infinite = build_binary(OP_EQ, grade, build_integer(GRADE_INFINITE));
    Stmt *overflow = assign(reduction, best, build_binary(OP_ADD, best, best));
    Stmt *invalidate = assign(reduction, best, build_binary(OP_SUBTRACT, best, best));
    for_results(reduction,
                STMTS(when(reduction, build_binary(OP_OR, is_nan, is_infinite), STMTS(overflow)),
                      when(reduction, is_nan, STMTS(invalidate))));
    Stmt **settling = rewriter_close(rewriter);
    rewriter_emit(rewriter, when(reduction, is_unsettled, settling));
}

static Expr *extreme_value(const Reduction *reduction)
{
    Rewriter *rewriter = reduction->rewriter;
    const char *function = reduction->seeks_least ? "min" : "max";
    Expr *source = reduction->source, *worst = worst_value(reduction);
    if (source->type.base != TYPE_REAL)
        return fold_function(reduction, function, source, worst);
    /* What MAX makes of a NaN is not defined, so it never sees one. */
    Expr *best = accumulator(reduction, "best", source->type, worst);
    Expr *item = build_symbol(rewriter_index(rewriter, "item", source->type));
    Expr *number = INTRINSIC(rewriter, "merge", item, worst, build_binary(OP_EQ, item, item));
    for_elements(reduction,
                 STMTS(assign(reduction, item, source),
                       assign(reduction, best, INTRINSIC(rewriter, function, best, number))));
    settle_extreme(reduction, best);
    return best;
}

static Expr *position_along(const Reduction *reduction, int dimension, Type type)
{
    return build_converted(reduction->rewriter->program,
                           index_offset(reduction->axes[dimension].position, 1), type.kind);
}

/* Sets `places` to the first position at which `key` is best, if it anywhere beats `start`. */
static void search(Reduction reduction, Expr *key, Operator beats, Expr *start, Expr **places)
{
    Expr *best = accumulator(&reduction, "best", key->type, start);
    Stmt **found = STMTS(assign(&reduction, best, key));
    FOR_INDEX (d, places)
        arrput(found,
               assign(&reduction, places[d], position_along(&reduction, d, places[d]->type)));
    Expr *is_better = build_and(reduction.mask, build_binary(beats, key, best));
    reduction.mask = NULL;
    for_elements(&reduction, STMTS(when(&reduction, is_better, found)));
}

static Expr **extreme_places(const Reduction *reduction, Type type)
{
    Rewriter *rewriter = reduction->rewriter;
    Expr **places = NULL;
    do
        arrput(places, accumulator(reduction, "place", type, build_integer(0)));
    while (COUNT(places) < COUNT(reduction->axes));
    search(*reduction, reduction->source, reduction->seeks_least ? OP_LT : OP_GT,
           worst_value(reduction), places);
    rewriter_open(rewriter);
    search(*reduction, grade_of_source(reduction), OP_GT, build_integer(GRADE_NONE), places);
    Stmt **settling = rewriter_close(rewriter);
    rewriter_emit(rewriter,
                  when(reduction, build_binary(OP_EQ, places[0], build_integer(0)), settling));
    return places;
}

/* The first position along the dimension at which the condition holds, or 0. */
static Expr *first_place_along(Reduction reduction, Expr *condition, Type type)
{
    Expr *none = huge_of(reduction.rewriter, type);
    reduction.mask = build_and(reduction.mask, condition);
    Expr *place = fold_function(&reduction, "min",
                                position_along(&reduction, reduction.dimension, type), none);
    Stmt *clear = assign(&reduction, place, build_integer(0));
    for_results(&reduction,
                STMTS(when(&reduction, build_binary(OP_EQ, place, none), STMTS(clear))));
    return place;
}

static Expr *equality(Expr *left, Expr *right)
{
    return build_binary(left->type.base == TYPE_LOGICAL ? OP_EQV : OP_EQ, left, right);
}

/* The element of the result, or all of it where it has one for each dimension of the source. */
static Expr *locate(Reduction reduction, Expr *call)
{
    Expr *sought = intrinsic_argument(call, "value");
    sought = prepare_expr(reduction.rewriter, sought);
    if (reduction.kept) {
        Expr *best = sought ? sought : extreme_value(&reduction);
        Expr *is_best = equality(reduction.source, best);
        if (!sought && best->type.base == TYPE_REAL)
            is_best = build_binary(OP_OR, is_best, build_binary(OP_NE, best, best));
        return first_place_along(reduction, is_best, call->type);
    }
    if (sought) {
        reduction.mask = build_and(reduction.mask, equality(reduction.source, sought));
        reduction.source = build_integer(1);
    }
    Expr **places = extreme_places(&reduction, call->type);
    if (call->rank == 0)
        return places[0];
    return build_array(call->type, places);
}

/* Scales by the largest magnitude, so that the squares neither overflow nor vanish. */
static Expr *euclidean_norm(Reduction reduction)
{
    Rewriter *rewriter = reduction.rewriter;
    Type type = reduction.source->type;
    Expr *magnitude = INTRINSIC(rewriter, "min", INTRINSIC(rewriter, "abs", reduction.source),
                                huge_of(rewriter, type));
    Expr *scale = fold_function(&reduction, "max", magnitude,
                                INTRINSIC(rewriter, "tiny", rewriter_zero(rewriter, type)));
    reduction.source =
        build_binary(OP_POWER, build_binary(OP_DIVIDE, reduction.source, scale), build_integer(2));
    Expr *norm = fold_operator(&reduction, OP_ADD, type);
    Expr *scaled = build_binary(OP_MULTIPLY, scale, INTRINSIC(rewriter, "sqrt", norm));
    for_results(&reduction, STMTS(assign(&reduction, norm, scaled)));
    return norm;
}

static Expr *result_element(Reduction *reduction, Expr *call)
{
    static const struct {
        const char *name;
        Operator op;
    } operators[] = {{"sum", OP_ADD},
                     {"product", OP_MULTIPLY},
                     {"any", OP_OR},
                     {"all", OP_AND},
                     {"parity", OP_NEQV}};
    for (int i = 0; i < LENGTH_OF(operators); i++)
        if (expr_is_intrinsic(call, operators[i].name))
            return fold_operator(reduction, operators[i].op, call->type);
    if (expr_is_intrinsic(call, "dot_product"))
        return fold_operator(reduction, call->type.base == TYPE_LOGICAL ? OP_OR : OP_ADD,
                             call->type);
    if (expr_is_intrinsic(call, "iall"))
        return fold_function(reduction, "iand", reduction->source, build_integer(-1));
    if (expr_is_intrinsic(call, "iany iparity"))
        return fold_function(reduction, expr_is_intrinsic(call, "iany") ? "ior" : "ieor",
                             reduction->source, build_integer(0));
    if (expr_is_intrinsic(call, "count"))
        return count_true(*reduction, call->type);
    if (expr_is_intrinsic(call, "norm2"))
        return euclidean_norm(*reduction);
    return expr_is_intrinsic(call, "maxval minval") ? extreme_value(reduction)
                                                    : locate(*reduction, call);
}

static Expr *source_of(Rewriter *rewriter, Expr *call)
{
    Expr *source = call->operands[0];
    if (!expr_is_intrinsic(call, "dot_product"))
        return source;
    if (source->type.base == TYPE_COMPLEX)
        source = INTRINSIC(rewriter, "conjg", source);
    return matmul_term(source, call->operands[1]);
}

static Reduction reduction_of(Rewriter *rewriter, Expr *call)
{
    Expr *mask = intrinsic_argument(call, "mask");
    Reduction reduction = {.rewriter = rewriter,
                           .source = prepare_expr(rewriter, source_of(rewriter, call)),
                           .dimension = shape_dimension(call, SHAPE_ALL),
                           .seeks_least = expr_is_intrinsic(call, "minval minloc")};
    if (!expr_is_intrinsic(call, "any all count parity"))
        reduction.mask = prepare_optional(rewriter, mask);
    if (rewriter->keeps_order || expr_is_intrinsic(call, "maxloc minloc findloc")) {
        reduction.source = prepare_in_one_piece(rewriter, reduction.source);
        reduction.mask = prepare_in_one_piece(rewriter, reduction.mask);
    }
    bool mask_leads = shape_is_mapped(reduction.mask) && !shape_is_mapped(reduction.source);
    reduction.axes = axes_over(rewriter, mask_leads ? reduction.mask : reduction.source, false);
    if (reduction.dimension != SHAPE_ALL)
        reduction.kept = axes_without(reduction.axes, reduction.dimension);
    return reduction;
}

bool reduce_handles(const Rewriter *rewriter, const Expr *call)
{
    if (expr_is_intrinsic(call, "maxval minval maxloc minloc"))
        return call->operands[0]->type.base != TYPE_CHARACTER && !intrinsic_argument(call, "back");
    if (expr_is_intrinsic(call, "findloc"))
        return !intrinsic_argument(call, "back");
    /* The library rounds this in its own way. */
    if (expr_is_intrinsic(call, "norm2"))
        return !rewriter->keeps_order;
    return expr_is_intrinsic(call,
                             "sum product count any all parity iall iany iparity dot_product");
}

Expr *reduce_call(Rewriter *rewriter, Expr *call)
{
    Reduction reduction = reduction_of(rewriter, call);
    if (rewriter->failed)
        return call;
    Expr *result = result_element(&reduction, call);
    return reduction.kept ? temporary_section(result, reduction.kept) : result;
}
