/* Assignments of arrays, and constructors. What has an element-by-element form goes to
 * normalize/array/, whose temporaries come back here as assignments. */
#include "flatten/steps.h"
#include "normalize/array/dependence.h"
#include "normalize/array/element.h"
#include "normalize/array/prepare.h"
#include "normalize/array/store.h"
#include "normalize/array/temporary.h"

typedef struct {
    Expr *list, *count;
    bool grows;
} Filling;

static void add_element(Rewriter *rewriter, Expr *element, void *context)
{
    const Filling *filling = context;
    if (filling->grows)
        say_call(rewriter, "append", EXPRS(filling->list));
    say_assign(rewriter, filling->count, build_add(filling->count, build_integer(1)));
    say_assign(rewriter, build_subscript(filling->list, EXPRS(filling->count)), element);
}

static void add_item(Rewriter *rewriter, Expr *item, Filling *filling)
{
    rewriter_open(rewriter);
    if (item->kind != EXPR_IMPLIED_DO) {
        say_for_each(rewriter, item->rank > 0 ? flatten_value(rewriter, item) : item, add_element,
                     filling);
        say_if(rewriter, NULL);
        return;
    }
    Expr **parts = item->operands;
    const Symbol *variable = parts[IMPLIED_VARIABLE]->symbol;
    Symbol *index = build_variable(rewriter->unit, variable->name, variable->type);
    for (int i = IMPLIED_ITEMS; i < COUNT(parts); i++)
        add_item(rewriter, copy_substituting(parts[i], variable, build_symbol(index)), filling);
    Stmt **body = rewriter_close(rewriter);
    rewriter_emit(rewriter, build_do(rewriter->at, index, parts[IMPLIED_FIRST], parts[IMPLIED_LAST],
                                     parts[IMPLIED_STEP], body));
}

static bool has_only_scalars(const Expr *constructor)
{
    FOR_EACH (item, constructor->operands)
        if (item->rank > 0 || item->kind == EXPR_IMPLIED_DO)
            return false;
    return true;
}

static void store_scalars(Rewriter *rewriter, Expr *vector, const Expr *constructor)
{
    FOR_INDEX (i, constructor->operands)
        say_assign(rewriter, element_at(rewriter, vector, build_integer(i)),
                   constructor->operands[i]);
}

/* A temporary with the items of a constructor. */
static Expr *constructor_temporary(Rewriter *rewriter, Expr *constructor)
{
    int64_t size = 0;
    Filling filling = {.grows = !constant_size(constructor, &size)};
    filling.list = say_array(rewriter, "list", constructor->type,
                             EXPRS(build_integer(filling.grows ? 0 : size)),
                             constructor->value ? constructor->type.length : NULL);
    if (has_only_scalars(constructor)) {
        store_scalars(rewriter, filling.list, constructor);
        return filling.list;
    }
    filling.count = rewriter_save(rewriter, "count", build_integer_of_kind(0, INDEX_KIND));
    FOR_EACH (item, constructor->operands)
        add_item(rewriter, item, &filling);
    return filling.list;
}

static bool is_allocatable(const Expr *designator)
{
    const Symbol *whole = form_whole(designator);
    return whole && (whole->attributes & ATTR_ALLOCATABLE);
}

static bool is_temporary(const Expr *expr)
{
    return expr->kind == EXPR_SYMBOL && is_allocatable(expr) &&
           (expr->symbol->attributes & ATTR_TEMPORARY);
}

/* Whether the items can go straight to their places. */
static bool is_stored_in_place(Expr *target, Expr *value)
{
    if (value->kind != EXPR_ARRAY || !has_only_scalars(value) || is_allocatable(target) ||
        flatten_has_vector_subscript(target) ||
        dependence_reads(value, VECTOR(Symbol *, expr_variable(target))))
        return false;
    FOR_EACH (item, value->operands)
        if (value->value &&
            (item->type.base == TYPE_CHARACTER || !types_agree(target->type, value->type)))
            return false;
    return true;
}

/* The runtime's only function of an array is one of Fortran's. */
static Expr *ask_runtime(Rewriter *rewriter, Expr *call)
{
    Expr **arguments = copy_exprs(call->operands);
    Expr *count = runtime_function(rewriter->program, "answer_count", call->type, arguments);
    Expr *answers = say_array(rewriter, "answers", call->type, EXPRS(count), NULL);
    arguments = copy_exprs(arguments);
    APPEND_ALL(arguments, EXPRS(answers, build_integer(INDEX_KIND), say_size(rewriter, answers)));
    say_call(rewriter, "reply", arguments);
    return answers;
}

/* Something simpler, for a value that has to be computed as a whole. */
static Expr *compute(Rewriter *rewriter, Expr *value)
{
    if (value->kind == EXPR_ARRAY)
        return constructor_temporary(rewriter, value);
    if (value->kind == EXPR_INTRINSIC)
        return temporary_whole(rewriter, flatten_transformation(rewriter, value));
    if (form_is_built_in(value->symbol))
        return ask_runtime(rewriter, value);
    return flatten_receive(rewriter, flatten_arguments(rewriter, value));
}

static void move(Rewriter *rewriter, Expr *from, Expr *to)
{
    rewriter_emit(rewriter,
                  build_call_statement(rewriter->at, INTRINSIC(rewriter, "move_alloc", from, to)));
}

/* A temporary is new, so nothing reads it, and it takes the length of the first string stored. */
static void fill_temporary(Rewriter *rewriter, Expr *temporary, Expr *value)
{
    bool keeps_bounds = shape_is_whole(value);
    value = prepare_expr(rewriter, value);
    Expr **bounds = NULL, **everything = NULL;
    for (int d = 0; d < value->rank; d++) {
        Span span = shape_span(rewriter, value, d);
        span = keeps_bounds ? span : shape_from_one(span.extent);
        arrput(bounds, build_triplet(span.first, span.last, NULL));
        arrput(everything, build_triplet(span.first, span.last, NULL));
    }
    bool tells_length = form_has_deferred_length(temporary->symbol) &&
                        flatten_is_designator(value) && !flatten_has_vector_subscript(value);
    say_allocate(rewriter, temporary, bounds,
                 tells_length ? INTRINSIC(rewriter, "len", value) : NULL);
    store_assignment(rewriter, build_subscript(temporary, everything), value);
}

void flatten_array_assignment(Rewriter *rewriter, Expr *target, Expr *value)
{
    Form form = shape_form(value);
    if (is_stored_in_place(target, value)) {
        store_scalars(rewriter, prepare_variable(rewriter, target), value);
    } else if (form == FORM_OPAQUE || form == FORM_CONSTRUCTOR) {
        Expr *made = compute(rewriter, value);
        /* The bounds of what was made mean nothing. */
        if (is_temporary(target) && is_temporary(made) && form == FORM_CONSTRUCTOR)
            move(rewriter, made, target);
        else
            say_assign(rewriter, target, shape_is_whole(made) ? build_paren(made) : made);
    } else if (value->rank > 0 && is_temporary(target)) {
        fill_temporary(rewriter, target, value);
    } else if (value->rank > 0 && is_allocatable(target) &&
               form_has_deferred_length(form_whole(target))) {
        move(rewriter, rewriter_save(rewriter, "strings", value), target);
    } else {
        store_assignment(rewriter, target, value);
    }
}
