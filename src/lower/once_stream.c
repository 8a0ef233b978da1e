/* Mapped arrays in I/O lists and in RANDOM_NUMBER. Rank 0 runs the statement on the buffers of
 * streams (hpfc/once.h), while the other ranks serve it:
 *
 *     a(i, j)       buffer(hpfc_slot(1, [i, j]))
 *     a(2:n, :)     (buffer(1:hpfc_piece(1, k)), k = 1, hpfc_pieces(1, [2, n, 1, m]))
 *     a(1:n:2, j)   (buffer(hpfc_slot(1, [k, j])), k = 1, n, 2) */
#include "lower/once_parts.h"

#include "ir/build.h"
#include "ir/constant.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "lower/runtime.h"

typedef struct {
    Symbol *array, *buffer;
    int number;
    int values_in_use; /* by the subscripts of the item at hand */
} Stream;

typedef struct {
    Once *once;
    Symbol **stored;    /* the mapped arrays that the statement changes */
    const char *access; /* how it does */
    Stream **streams;
    Stmt **opening;
} Streams;

/* Whether the expression asks about its first operand without using its values. */
static bool is_inquiry(const Expr *expr)
{
    return runtime_is_handle(expr) || intrinsic_is_inquiry(expr);
}

/* A mapped array, or an element or section of one. */
static bool is_reference(const Expr *expr)
{
    return expr_is_mapped(expr->kind == EXPR_SUBSCRIPT ? expr->operands[0] : expr);
}

bool once_uses_mapped(const Expr *expr)
{
    if (!expr)
        return false;
    for (int i = is_inquiry(expr) ? 1 : 0; i < COUNT(expr->operands); i++)
        if (once_uses_mapped(expr->operands[i]))
            return true;
    return expr_is_mapped(expr);
}

/* An array that changes has one stream, so that each reference sees what the others stored. Any
 * other has one for each reference, so that they do not pull it back and forth. */
static Stream *stream_for(Streams *streams, Symbol *array)
{
    bool is_stored = CONTAINS(streams->stored, array);
    FOR_EACH (stream, streams->streams)
        if (is_stored && stream->array == array)
            return stream;

    Once *once = streams->once;
    Program *program = once->program;
    Type type = array->type;
    if (type.length && type.length->kind == EXPR_STAR)
        type.length = intrinsic_call(program, "len", EXPRS(build_symbol(array)));
    int number = COUNT(streams->streams) + 1;
    Symbol *buffer = once_scratch(once, pool_format("%.40s_buffer%d", array->name, number), type);
    buffer->attributes |= ATTR_POINTER | ATTR_CONTIGUOUS;
    buffer->dimensions = VECTOR(Bounds, {0});

    Expr *access = runtime_constant(program, is_stored ? streams->access : "stream_reads");
    Expr *open = runtime_function(
        program, "stream", runtime_pointer_type(program),
        EXPRS(runtime_place(program, once->at), runtime_handle(program, array), access));
    arrput(streams->opening, runtime_point(program, once->at, open, buffer,
                                           runtime_constant(program, "stream_room")));
    Stream *stream = NEW(Stream, array, buffer, .number = number);
    arrput(streams->streams, stream);
    return stream;
}

static Expr *ask_stream(Streams *streams, const char *name, const Stream *stream, Expr *argument)
{
    return runtime_function(streams->once->program, name, type_integer(INDEX_KIND),
                            EXPRS(build_integer(stream->number), argument));
}

static Expr *buffered_element(Streams *streams, const Stream *stream, Expr **subscripts)
{
    Expr *slot = ask_stream(streams, "slot", stream, build_index_array(subscripts));
    return build_subscript(build_symbol(stream->buffer), EXPRS(slot));
}

static bool buffer_values(Expr **slot, void *context);

/* A reference's subscripts, which take no values from mapped arrays, and whose triplets have both
 * their ends. */
static Expr **subscripts_of(Streams *streams, Expr *reference)
{
    Expr *array = build_symbol(expr_variable(reference));
    Expr **subscripts = NULL;
    for (int d = 0; d < array->rank; d++) {
        Expr *subscript = reference->kind == EXPR_SUBSCRIPT ? reference->operands[d + 1]
                                                            : build_triplet(NULL, NULL, NULL);
        walk_expr(&subscript, buffer_values, streams);
        for (int end = 0; subscript->kind == EXPR_TRIPLET && end < 2; end++)
            if (!subscript->operands[end])
                subscript->operands[end] =
                    once_bound(streams->once, end ? "ubound" : "lbound", array, d);
        arrput(subscripts, subscript);
    }
    return subscripts;
}

/* Replaces the elements whose values an expression uses. */
static bool buffer_values(Expr **slot, void *context)
{
    Streams *streams = context;
    Expr *expr = *slot;
    if (is_inquiry(expr)) {
        for (int i = 1; i < COUNT(expr->operands); i++)
            walk_expr(&expr->operands[i], buffer_values, streams);
        return false;
    }
    if (!is_reference(expr))
        return true;
    Stream *stream = stream_for(streams, expr_variable(expr));
    if (expr->rank > 0 || ++stream->values_in_use > 1)
        diagnostic_error(streams->once->at,
                         "this use of the mapped array '%s' in an I/O list is not supported",
                         stream->array->name);
    else
        *slot = buffered_element(streams, stream, subscripts_of(streams, expr));
    return false;
}

/* Without its items. */
static Expr *implied_do(Symbol *index, Expr *first, Expr *last, Expr *step)
{
    return NEW(Expr, .kind = EXPR_IMPLIED_DO,
               .operands = EXPRS(build_symbol(index), first, last, step));
}

/* Whether the subscripts select a box. Scalars are then evaluated twice, which is harmless. */
static bool is_box(Expr **subscripts)
{
    FOR_EACH (subscript, subscripts)
        if (subscript->kind == EXPR_TRIPLET && !constant_is_unit_step(subscript->operands[2]))
            return false;
    return true;
}

/* Each of these two takes the item, and the place within it of its section. */
static Expr *by_pieces(Streams *streams, Expr **item, Expr **section, Expr **subscripts)
{
    const Stream *stream = stream_for(streams, expr_variable(*section));
    Expr **bounds = NULL;
    FOR_EACH (subscript, subscripts)
        for (int end = 0; end < 2; end++)
            arrput(bounds, subscript->kind == EXPR_TRIPLET ? subscript->operands[end]
                                                           : copy_expr(subscript));
    Symbol *piece = once_scratch(streams->once, "piece", type_integer(INDEX_KIND));
    Expr *size = ask_stream(streams, "piece", stream, build_symbol(piece));
    *section = build_subscript(build_symbol(stream->buffer),
                               EXPRS(build_triplet(build_integer(1), size, NULL)));
    for (Expr *part = *item; part != *section; part = part->operands[0])
        part->rank = 1;
    Expr *pieces = ask_stream(streams, "pieces", stream, build_index_array(bounds));
    Expr *loop = implied_do(piece, build_integer(1), pieces, NULL);
    arrput(loop->operands, *item);
    return loop;
}

static Expr *by_elements(Streams *streams, Expr **item, Expr **section, Expr **subscripts)
{
    for (Expr *part = *item; part != *section; part = part->operands[0])
        part->rank = 0;
    Expr **loops = NULL;
    FOR_INDEX (d, subscripts)
        if (subscripts[d]->kind == EXPR_TRIPLET) {
            Expr **range = subscripts[d]->operands;
            Symbol *index = once_scratch(streams->once, pool_format("along%d", d + 1),
                                         type_integer(INDEX_KIND));
            arrput(loops, implied_do(index, range[0], range[1], range[2]));
            subscripts[d] = build_symbol(index);
        }
    *section = buffered_element(streams, stream_for(streams, expr_variable(*section)), subscripts);
    Expr *nest = *item;
    FOR_EACH (loop, loops) {
        arrput(loop->operands, nest);
        nest = loop;
    }
    return nest;
}

static Expr *buffer_item(Streams *streams, Expr *item)
{
    FOR_EACH (stream, streams->streams)
        stream->values_in_use = 0;
    if (item->kind == EXPR_IMPLIED_DO) {
        for (int i = IMPLIED_FIRST; i < COUNT(item->operands); i++)
            if (item->operands[i])
                item->operands[i] = buffer_item(streams, item->operands[i]);
        return item;
    }
    const Symbol *variable = expr_variable(item);
    if (!variable || !variable->layout) {
        walk_expr(&item, buffer_values, streams);
        return item;
    }
    Expr **reference = &item;
    for (; !is_reference(*reference); reference = &(*reference)->operands[0])
        for (int i = 1; i < COUNT((*reference)->operands); i++)
            walk_expr(&(*reference)->operands[i], buffer_values, streams);
    Expr **subscripts = subscripts_of(streams, *reference);
    if ((*reference)->rank == 0) {
        *reference =
            buffered_element(streams, stream_for(streams, expr_variable(item)), subscripts);
        return item;
    }
    return (is_box(subscripts) ? by_pieces : by_elements)(streams, &item, reference, subscripts);
}

/* The section that says the same as `((a(i, j), i = 1, m), j = 1, n)`, or null. */
static Expr *as_section(Once *once, const Expr *item)
{
    if (item->kind != EXPR_IMPLIED_DO)
        return item->kind == EXPR_SUBSCRIPT && is_reference(item) ? copy_expr(item) : NULL;
    Expr **control = item->operands;
    if (COUNT(control) != IMPLIED_ITEMS + 1 || !constant_is_unit_step(control[IMPLIED_STEP]) ||
        once_index_matters(once, item))
        return NULL;
    Expr *section = as_section(once, control[IMPLIED_ITEMS]);
    if (!section)
        return NULL;
    const Symbol *index = control[IMPLIED_VARIABLE]->symbol;
    for (int d = COUNT(section->operands) - 1; d > 0; d--) {
        const Expr *subscript = section->operands[d];
        if (subscript->kind == EXPR_TRIPLET)
            break;
        if (expr_is_symbol(subscript, index)) {
            section->operands[d] = build_triplet(copy_expr(control[IMPLIED_FIRST]),
                                                 copy_expr(control[IMPLIED_LAST]), NULL);
            section->rank++;
            bool depends_on_itself = false;
            for (int i = 1; i < COUNT(section->operands); i++)
                depends_on_itself |= expr_mentions(section->operands[i], index) ||
                                     once_uses_mapped(section->operands[i]);
            return depends_on_itself ? NULL : section;
        }
    }
    return NULL;
}

static void find_stored(const Expr *item, Symbol ***stored)
{
    if (item->kind != EXPR_IMPLIED_DO)
        ADD_ONCE(*stored, expr_variable(item));
    else
        for (int i = IMPLIED_ITEMS; i < COUNT(item->operands); i++)
            find_stored(item->operands[i], stored);
}

void once_stream_items(Once *once, Stmt *io, Stmt ***out)
{
    Streams streams = {.once = once, .access = "stream_updates"};
    if (name_is(io->name, "read"))
        FOR_EACH (item, io->items)
            find_stored(item, &streams.stored);
    FOR_INDEX (i, io->items) {
        Expr *section = as_section(once, io->items[i]);
        io->items[i] = buffer_item(&streams, section ? section : io->items[i]);
    }
    APPEND_ALL(*out, streams.opening);
}

static Stmt *draw_into(Once *once, Expr *item)
{
    if (item->kind == EXPR_IMPLIED_DO)
        return once_loop(once, item, STMTS(draw_into(once, item->operands[IMPLIED_ITEMS])));
    return build_call_statement(once->at,
                                intrinsic_call(once->program, "random_number", EXPRS(item)));
}

void once_fill_randomly(Once *once, Expr *harvest, Stmt ***out)
{
    Streams streams = {.once = once,
                       .stored = VECTOR(Symbol *, expr_variable(harvest)),
                       .access = is_reference(harvest) ? "stream_overwrites" : "stream_updates"};
    Stmt *draw = draw_into(once, buffer_item(&streams, harvest));
    APPEND_ALL(*out, streams.opening);
    arrput(*out, once_on_rank_0(once, STMTS(draw), NULL));
    arrput(*out, runtime_call(once->program, once->at, "serve", NULL));
    once_share_generator(once, out);
}
