/* Transformational intrinsics and inquiries. Reductions and products are those of
 * normalize/array/; the rest follow array element order, with a counter. */
#include "flatten/steps.h"
#include "normalize/array/element.h"
#include "normalize/array/index.h"
#include "normalize/array/inquiry.h"
#include "normalize/array/matmul.h"
#include "normalize/array/reduce.h"

static Expr *length_of(Rewriter *rewriter, Expr *variable)
{
    return variable->type.base == TYPE_CHARACTER ? INTRINSIC(rewriter, "len", variable) : NULL;
}

static Expr *new_counter(Rewriter *rewriter)
{
    return rewriter_save(rewriter, "count", build_integer_of_kind(0, INDEX_KIND));
}

static void count_up(Rewriter *rewriter, Expr *counter)
{
    say_assign(rewriter, counter, build_add(counter, build_integer(1)));
}

/* A variable with the value, which is evaluated once. */
static Expr *settled(Rewriter *rewriter, Expr *value)
{
    if (value->rank > 0)
        return flatten_value(rewriter, value);
    return expr_variable(value) ? value : rewriter_save(rewriter, "scalar", value);
}

static Expr **extents_of(Rewriter *rewriter, Expr *array)
{
    Expr **extents = NULL;
    for (int d = 0; d < array->rank; d++)
        arrput(extents, shape_size(rewriter, array, d));
    return extents;
}

static Expr *pack(Rewriter *rewriter, Expr *call)
{
    Expr *source = settled(rewriter, call->operands[0]);
    Expr *mask = settled(rewriter, call->operands[1]);
    Expr *vector = flatten_value(rewriter, call->operands[2]), *size = NULL;
    if (vector)
        size = say_size(rewriter, vector);
    else if (mask->rank > 0)
        size = INTRINSIC(rewriter, "count", mask, NULL, build_integer(INDEX_KIND));
    else
        size = INTRINSIC(rewriter, "merge", say_size(rewriter, source),
                         build_integer_of_kind(0, INDEX_KIND), mask);
    Expr *packed =
        say_array(rewriter, "packed", source->type, EXPRS(size), length_of(rewriter, source));
    if (vector)
        say_assign(rewriter, build_full_section(packed), vector);
    Expr *count = new_counter(rewriter);
    Axis *axes = axes_over(rewriter, source, false);
    rewriter_open(rewriter);
    rewriter_open(rewriter);
    count_up(rewriter, count);
    say_assign(rewriter, build_subscript(packed, EXPRS(count)),
               element_of(rewriter, source, axes, NULL));
    say_if(rewriter, element_of(rewriter, mask, axes, NULL));
    say_loops(rewriter, axes);
    return packed;
}

static Expr *unpack(Rewriter *rewriter, Expr *call)
{
    Expr *vector = settled(rewriter, call->operands[0]);
    Expr *mask = settled(rewriter, call->operands[1]);
    Expr *field = settled(rewriter, call->operands[2]);
    Expr *unpacked = say_array(rewriter, "unpacked", vector->type, extents_of(rewriter, mask),
                               length_of(rewriter, vector));
    Expr *count = new_counter(rewriter);
    Axis *axes = axes_over(rewriter, mask, false);
    Expr *element = element_of(rewriter, unpacked, axes, NULL);
    rewriter_open(rewriter);
    say_assign(rewriter, element, element_of(rewriter, field, axes, NULL));
    rewriter_open(rewriter);
    say_assign(rewriter, element, element_at(rewriter, vector, count));
    count_up(rewriter, count);
    say_if(rewriter, element_of(rewriter, mask, axes, NULL));
    say_loops(rewriter, axes);
    return unpacked;
}

static Expr *as_vector(Rewriter *rewriter, Expr *array)
{
    return flatten_value(rewriter,
                         array->rank == 1 ? array : build_array(array->type, EXPRS(array)));
}

/* The element of the result that has the counter's place in the order of filling. */
static Expr *reshaped_element(Rewriter *rewriter, Expr *result, Expr *order, Expr *count)
{
    Type index = type_integer(INDEX_KIND);
    Expr *subscripts = build_symbol(build_vector(rewriter->unit, "at", index, result->rank));
    Expr *rest = rewriter_save(rewriter, "rest", count), **chosen = NULL;
    for (int d = 0; d < result->rank; d++) {
        Expr *dimension = element_at(rewriter, order, build_integer(d));
        Expr *extent = INTRINSIC(rewriter, "size", result, dimension, build_integer(INDEX_KIND));
        say_assign(rewriter, build_subscript(subscripts, EXPRS(dimension)),
                   build_add(INTRINSIC(rewriter, "mod", rest, extent), build_integer(1)));
        say_assign(rewriter, rest, build_binary(OP_DIVIDE, rest, extent));
        arrput(chosen, build_element(subscripts->symbol, d + 1));
    }
    return build_subscript(result, chosen);
}

static Expr *reshape(Rewriter *rewriter, Expr *call)
{
    Expr *source = as_vector(rewriter, call->operands[0]);
    Expr *shape = flatten_value(rewriter, call->operands[1]), **extents = NULL;
    Expr *pad = call->operands[2] ? as_vector(rewriter, call->operands[2]) : NULL;
    Expr *order = flatten_value(rewriter, call->operands[3]);
    for (int d = 0; d < call->rank; d++)
        arrput(extents, element_at(rewriter, shape, build_integer(d)));
    Expr *result =
        say_array(rewriter, "shaped", source->type, extents, length_of(rewriter, source));
    Expr *count = new_counter(rewriter), *size = say_size(rewriter, source);
    Axis *axes = axes_over(rewriter, result, false);
    rewriter_open(rewriter);
    Expr *element = order ? reshaped_element(rewriter, result, order, count)
                          : element_of(rewriter, result, axes, NULL);
    Stmt *store = build_assign(rewriter->at, element, element_at(rewriter, source, count));
    if (pad) {
        Expr *position =
            INTRINSIC(rewriter, "mod", build_subtract(count, size), say_size(rewriter, pad));
        Stmt *fill = build_assign(rewriter->at, element, element_at(rewriter, pad, position));
        store = build_if(rewriter->at, build_binary(OP_LT, count, size), STMTS(store), STMTS(fill));
    }
    rewriter_emit(rewriter, store);
    count_up(rewriter, count);
    say_loops(rewriter, axes);
    return result;
}

static Expr *transfer(Rewriter *rewriter, Expr *call)
{
    Program *program = rewriter->program;
    Expr *source = call->operands[0], *mold = call->operands[1], *size = call->operands[2];
    if (source->kind == EXPR_HOLLERITH)
        source = build_string(pool_string(source->text, (size_t)source->value));
    source = settled(rewriter, source);
    if (mold->type.base == TYPE_CHARACTER)
        mold = settled(rewriter, mold);
    Expr *bytes = runtime_bytes(program, source), *result = NULL;
    if (call->rank == 0) {
        result = say_temporary(rewriter, "bits", mold->type, 0);
        if (form_has_deferred_length(result->symbol))
            say_allocate(rewriter, result, NULL, length_of(rewriter, mold));
    } else {
        Expr *each = runtime_element_bytes(program, mold);
        Expr *enough = build_binary(OP_DIVIDE, index_offset(index_add(bytes, each), -1), each);
        result = say_array(rewriter, "bits", mold->type, EXPRS(size ? size : enough),
                           length_of(rewriter, mold));
    }
    say_call(rewriter, "transfer", EXPRS(result, runtime_bytes(program, result), source, bytes));
    return result;
}

static Expr *with_argument(Expr *call, const char *keyword, Expr *value)
{
    Expr *node = rewriter_node(call);
    FOR_INDEX (i, node->operands)
        if (name_is(intrinsic_keyword(call, i), keyword))
            node->operands[i] = value;
    return node;
}

/* Computes the call for each value that DIM may have, and chooses at run time. */
static Expr *for_each_dimension(Rewriter *rewriter, Expr *call, Expr *dim)
{
    dim = rewriter_stable(rewriter, dim);
    Expr *result = say_temporary(rewriter, "chosen", call->type, call->rank);
    const Expr *array = call->operands[0];
    int count = expr_is_intrinsic(call, "spread") ? call->rank : array->rank;
    for (int d = 1; d <= count; d++) {
        rewriter_open(rewriter);
        say_assign(rewriter, result, with_argument(call, "dim", build_integer(d)));
        say_if(rewriter, build_binary(OP_EQ, dim, build_integer(d)));
    }
    return result;
}

static Expr *inquire(Rewriter *rewriter, Expr *call)
{
    Expr *array = call->operands[0], *dim = intrinsic_argument(call, "dim"), **answers = NULL;
    if (array->rank > 0 && !shape_is_whole(array))
        return inquiry_reduce(rewriter, call);
    if (dim)
        return for_each_dimension(rewriter, call, dim);
    for (int d = 1; d <= array->rank; d++)
        arrput(answers, INTRINSIC(rewriter, expr_is_intrinsic(call, "shape") ? "size" : call->name,
                                  array, build_integer(d), build_integer(call->type.kind)));
    return build_array(call->type, answers);
}

static Expr *reversed(Rewriter *rewriter, Expr *array)
{
    if (!array || array->rank == 0)
        return array;
    Expr *copy = rewriter_save(rewriter, "values", build_paren(array)), **subscripts = NULL;
    for (int d = 1; d <= array->rank; d++)
        arrput(subscripts, build_triplet(INTRINSIC(rewriter, "size", copy, build_integer(d)),
                                         build_integer(1), build_integer(-1)));
    return build_subscript(copy, subscripts);
}

/* The last place is the first one in the mirror image. */
static Expr *locate_backward(Rewriter *rewriter, Expr *call, Expr *back)
{
    Expr *forward = with_argument(call, "back", NULL), *dim = intrinsic_argument(call, "dim");
    Expr *places = say_temporary(rewriter, "places", call->type, call->rank);
    back = rewriter_stable(rewriter, back);
    rewriter_open(rewriter);
    say_assign(rewriter, places, forward);
    say_if(rewriter, build_unary(OP_NOT, back));

    rewriter_open(rewriter);
    Expr *mirrored =
        with_argument(forward, "mask", reversed(rewriter, intrinsic_argument(call, "mask")));
    Expr *array = mirrored->operands[0] = reversed(rewriter, call->operands[0]);
    Expr *found = rewriter_save(rewriter, "places", dim ? reversed(rewriter, mirrored) : mirrored);
    Expr *extents =
        dim ? INTRINSIC(rewriter, "size", array, dim) : INTRINSIC(rewriter, "shape", array);
    Expr *turned = build_add(build_binary(OP_SUBTRACT, extents, found), build_integer(1));
    Expr *is_found = build_binary(OP_GT, found, build_integer(0));
    say_assign(rewriter, places, INTRINSIC(rewriter, "merge", turned, found, is_found));
    say_if(rewriter, back);
    return places;
}

/* The extreme of strings, or its place. */
static Expr *search_strings(Rewriter *rewriter, Expr *call)
{
    bool seeks_least = expr_is_intrinsic(call, "minval minloc");
    Expr *array = flatten_value(rewriter, call->operands[0]);
    Expr *mask = intrinsic_argument(call, "mask"), *dim = intrinsic_argument(call, "dim");
    if (dim && array->rank > 1)
        flatten_refuse(call->at, pool_format("'%s' of strings with DIM=", call->name));
    mask = mask ? settled(rewriter, mask) : NULL;
    Expr *worst = INTRINSIC(rewriter, "char", build_integer(seeks_least ? UINT8_MAX : 0));
    Expr *best = rewriter_save(rewriter, "best",
                               INTRINSIC(rewriter, "repeat", worst, length_of(rewriter, array)));
    Axis *axes = axes_over(rewriter, array, false);
    rewriter_open(rewriter);
    rewriter_open(rewriter);
    say_assign(rewriter, best,
               INTRINSIC(rewriter, seeks_least ? "min" : "max", best,
                         element_of(rewriter, array, axes, NULL)));
    say_if(rewriter, element_of(rewriter, mask, axes, NULL));
    say_loops(rewriter, axes);
    if (expr_is_intrinsic(call, "maxval minval"))
        return best;
    return INTRINSIC(rewriter, "findloc", array, best, dim, mask, build_integer(call->type.kind));
}

Expr *flatten_transformation(Rewriter *rewriter, Expr *call)
{
    static const struct {
        const char *names;
        Expr *(*compute)(Rewriter *, Expr *);
    } ways[] = {{"size shape lbound ubound", inquire},
                {"pack", pack},
                {"unpack", unpack},
                {"reshape", reshape},
                {"transfer", transfer}};
    for (int i = 0; i < LENGTH_OF(ways); i++)
        if (expr_is_intrinsic(call, ways[i].names))
            return ways[i].compute(rewriter, call);
    if (expr_is_intrinsic(call, "matmul"))
        return matmul_call(rewriter, call, NULL);
    if (shape_dimension(call, 0) == SHAPE_RUN_TIME)
        return for_each_dimension(rewriter, call, intrinsic_argument(call, "dim"));
    if (reduce_handles(rewriter, call))
        return reduce_call(rewriter, call);
    if (intrinsic_argument(call, "back"))
        return locate_backward(rewriter, call, intrinsic_argument(call, "back"));
    if (expr_is_intrinsic(call, "maxval minval maxloc minloc"))
        return search_strings(rewriter, call);
    flatten_refuse(call->at, pool_format("'%s' of values that are not constants", call->name));
    return say_temporary(rewriter, "unknown", call->type, call->rank);
}
