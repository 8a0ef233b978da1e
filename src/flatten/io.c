/* I/O statements as the calls of include/hpfc/c/io.h. The control list becomes a structure whose
 * operands have keywords, and the list of items becomes loops. */
#include "flatten/steps.h"

#include "support/back_end.h"

enum { STANDARD_INPUT = 5, STANDARD_OUTPUT = 6, IOSTAT_END = -1, IOSTAT_EOR = -2 };

typedef struct {
    Rewriter *rewriter;
    const Stmt *stmt;
    Expr *control;
    Expr *iolength;  /* where items are only measured */
    Stmt *copy_back; /* of an internal unit that has gaps */
} Statement;

static void add_field(Statement *io, const char *keyword, Expr *value)
{
    arrput(io->control->operands, rewriter_node(value));
    arrlast(io->control->operands)->keyword = name_of(keyword);
}

static Expr *text_over(Rewriter *rewriter, Expr *storage, Expr *bytes)
{
    return runtime_function(rewriter->program, "text_at", (Type){TYPE_CHARACTER, .kind = 1},
                            EXPRS(storage, bytes));
}

static void add_unit(Statement *io, Expr *unit)
{
    Rewriter *rewriter = io->rewriter;
    bool reads = name_is(io->stmt->name, "read");
    if (unit->kind == EXPR_STAR) {
        add_field(io, "unit", build_integer(reads ? STANDARD_INPUT : STANDARD_OUTPUT));
    } else if (unit->type.base != TYPE_CHARACTER) {
        add_field(io, "unit", unit);
    } else if (unit->rank == 0) {
        add_field(io, "internal",
                  flatten_is_designator(unit) ? unit : rewriter_save(rewriter, "line", unit));
        add_field(io, "records", build_integer(1));
    } else {
        Expr *records = form_is_contiguous(unit) ? unit : rewriter_save(rewriter, "records", unit);
        if (records != unit && !reads)
            io->copy_back = build_assign(rewriter->at, unit, records);
        add_field(io, "internal",
                  text_over(rewriter, records, INTRINSIC(rewriter, "len", records)));
        add_field(io, "records", say_size(rewriter, records));
    }
}

static Expr *format_at(const Unit *unit, const Expr *label)
{
    FOR_EACH (format, unit->formats)
        if (format->label == label->value)
            return build_string(format->name);
    return build_string("");
}

static Expr *assigned_format(Rewriter *rewriter, Expr *variable)
{
    Expr *format = say_temporary(rewriter, "format", (Type){TYPE_CHARACTER, .kind = 1}, 0);
    say_assign(rewriter, format, build_string(""));
    Expr **labels = flatten_assigned_labels(rewriter->unit, true);
    FOR_EACH (label, labels) {
        rewriter_open(rewriter);
        say_assign(rewriter, format, format_at(rewriter->unit, label));
        say_if(rewriter, build_binary(OP_EQ, variable, build_integer(label->value)));
    }
    return format;
}

static void add_format(Statement *io, Expr *format)
{
    Rewriter *rewriter = io->rewriter;
    if (format->kind == EXPR_STAR) {
        add_field(io, "is_list", build_logical(true));
        return;
    }
    if (format->kind == EXPR_LABEL) {
        format = format_at(rewriter->unit, format);
    } else if (format->rank > 0) {
        format = flatten_value(rewriter, format);
        const Symbol *whole = form_whole(format);
        if (whole && symbol_has_assumed_size(whole))
            flatten_refuse(format->at, "a format in an array of assumed size");
        format = text_over(rewriter, format, runtime_bytes(rewriter->program, format));
    } else if (format->type.base == TYPE_INTEGER) {
        format = assigned_format(rewriter, format);
    }
    add_field(io, "fmt", format);
}

static bool is_answer(const Stmt *stmt, Name keyword)
{
    if (name_is(stmt->name, "inquire"))
        return !name_among(keyword, "unit file id err iostat iomsg");
    return name_among(keyword, "size newunit");
}

static void add_specifier(Statement *io, Expr *specifier)
{
    Name keyword = specifier->keyword;
    if (name_is(keyword, "unit"))
        add_unit(io, specifier);
    else if (name_is(keyword, "fmt"))
        add_format(io, specifier);
    else if (name_is(keyword, "nml"))
        add_field(io, keyword, build_string(specifier->symbol->name));
    else if (name_is(keyword, "newunit"))
        add_field(io, keyword, build_logical(true));
    else if (is_answer(io->stmt, keyword) || name_among(keyword, "iostat err end eor"))
        return;
    else if (name_among(keyword, "rec pos recl advance file status access form position action "
                                 "encoding convert asynchronous blank decimal delim pad round sign "
                                 "iomsg"))
        add_field(io, keyword, specifier);
    else
        flatten_refuse(specifier->at, pool_format("the specifier '%s'", keyword));
}

static void build_control(Statement *io)
{
    Program *program = io->rewriter->program;
    io->control = NEW(Expr, .kind = EXPR_STRUCTURE, .type = runtime_type(program, "control"));
    FOR_EACH (specifier, io->stmt->specifiers)
        add_specifier(io, specifier);
    static const char *const conditions[] = {"err", "end", "eor"};
    bool transfers = name_among(io->stmt->name, "read write");
    for (int i = 0; i < (transfers ? LENGTH_OF(conditions) : 1); i++)
        if (stmt_specifier(io->stmt, conditions[i]) || stmt_specifier(io->stmt, "iostat"))
            add_field(io, conditions[i], build_logical(true));
    add_field(io, "place", runtime_place(program, io->stmt->at));
}

/* Items */

static Expr *type_number(Program *program, Type type)
{
    bool is_address = type.base == TYPE_DERIVED;
    return runtime_type_code(program, is_address ? type_integer(INDEX_KIND) : type);
}

static void add_item(Rewriter *rewriter, Expr *item, void *context);

static void add_implied_do(Statement *io, Expr *loop)
{
    Rewriter *rewriter = io->rewriter;
    Expr **parts = loop->operands;
    rewriter_open(rewriter);
    if (name_is(io->stmt->name, "read")) {
        rewriter_open(rewriter);
        rewriter_emit(rewriter, NEW(Stmt, .kind = STMT_EXIT, .at = rewriter->at));
        say_if(rewriter,
               runtime_function(rewriter->program, "transfer_failed", type_logical(), NULL));
    }
    for (int i = IMPLIED_ITEMS; i < COUNT(parts); i++)
        add_item(rewriter, parts[i], io);
    Stmt **body = rewriter_close(rewriter);
    rewriter_emit(rewriter,
                  build_do(rewriter->at, parts[IMPLIED_VARIABLE]->symbol, parts[IMPLIED_FIRST],
                           parts[IMPLIED_LAST], parts[IMPLIED_STEP], body));
}

static bool is_structure(Type type)
{
    return type.base == TYPE_DERIVED && !form_is_address(type);
}

static void add_value(Statement *io, Expr *item)
{
    Rewriter *rewriter = io->rewriter;
    Program *program = rewriter->program;
    if (item->kind == EXPR_BOZ)
        flatten_refuse(item->at, "a BOZ constant as an item");
    else if (io->iolength)
        say_assign(rewriter, io->iolength, build_add(io->iolength, runtime_bytes(program, item)));
    else if (item->rank > 0)
        say_call(rewriter, "array_item", EXPRS(item, type_number(program, item->type)));
    else if (item->type.base == TYPE_CHARACTER || item->kind == EXPR_HOLLERITH)
        say_call(rewriter, "text_item", EXPRS(item));
    else
        say_call(rewriter, "item", EXPRS(item, type_number(program, item->type)));
}

static void add_item(Rewriter *rewriter, Expr *item, void *context)
{
    Statement *io = context;
    if (item->kind == EXPR_IMPLIED_DO) {
        add_implied_do(io, item);
        return;
    }
    rewriter_open(rewriter);
    /* gfortran sets it as soon as an item fails, and the SPMD program counts on that. */
    Expr *status = stmt_specifier(io->stmt, "iostat");
    if (status && status->kind == EXPR_SYMBOL && expr_mentions(item, status->symbol))
        say_assign(rewriter, status,
                   runtime_function(rewriter->program, "transfer_status", type_integer(4), NULL));
    bool is_scattered = name_is(io->stmt->name, "read") && flatten_has_vector_subscript(item);
    if (is_structure(item->type) && !is_scattered)
        item = flatten_value(rewriter, item);
    if (is_structure(item->type) && !flatten_is_designator(item))
        item = rewriter_save(rewriter, "item", item);
    if (is_scattered || (is_structure(item->type) && item->rank > 0))
        say_for_each(rewriter, item, add_item, io);
    else if (is_structure(item->type))
        FOR_EACH (component, item->type.derived->members)
            add_item(rewriter, build_component(item, component), io);
    else
        add_value(io, item);
    say_if(rewriter, NULL);
}

/* In the name of a namelist's member, each # stands for one of the subscripts. */
typedef struct {
    const char *name;
    Expr **subscripts;
} Path;

static void add_member(Rewriter *rewriter, Expr *member, Path path);

static void add_components(Rewriter *rewriter, Expr *structure, void *context)
{
    const Path *outer = context;
    Path path = {outer->name, copy_exprs(outer->subscripts)};
    int rank = structure->kind == EXPR_SUBSCRIPT ? COUNT(structure->operands) - 1 : 0;
    for (int d = 1; d <= rank; d++) {
        path.name = pool_format("%s%s#%s", path.name, d == 1 ? "(" : ",", d == rank ? ")" : "");
        arrput(path.subscripts, structure->operands[d]);
    }
    FOR_EACH (component, structure->type.derived->members)
        add_member(rewriter, build_component(structure, component),
                   (Path){pool_format("%s%%%s", path.name, component->name), path.subscripts});
}

static void add_member(Rewriter *rewriter, Expr *member, Path path)
{
    Program *program = rewriter->program;
    if (is_structure(member->type))
        say_for_each(rewriter, member, add_components, &path);
    else
        say_call(rewriter, "member",
                 EXPRS(runtime_text(program, path.name),
                       path.subscripts ? build_index_array(path.subscripts) : NULL, member,
                       type_number(program, member->type)));
}

/* Statements. Each gives the call that returns IOSTAT. */

static Expr *status_call(Statement *io, const char *name, Expr **arguments)
{
    return runtime_function(io->rewriter->program, name, type_integer(4), arguments);
}

static Expr *transfer(Statement *io)
{
    say_call(io->rewriter, io->stmt->name, EXPRS(io->control));
    FOR_EACH (item, io->stmt->items)
        add_item(io->rewriter, item, io);
    const Expr *group = stmt_specifier(io->stmt, "nml");
    if (HPFC_FLANG && group &&
        name_is(io->stmt->name, "write")) /* runtime/c has gfortran's layout */
        flatten_refuse(io->stmt->at, "namelist output by flang's library");
    Symbol **members = group ? group->symbol->members : NULL;
    FOR_EACH (member, members)
        add_member(io->rewriter, build_symbol(member), (Path){.name = member->name});
    return status_call(io, "end_transfer", NULL);
}

static Expr *inquire(Statement *io)
{
    Rewriter *rewriter = io->rewriter;
    Expr *iolength = stmt_specifier(io->stmt, "iolength");
    if (iolength) {
        io->iolength = rewriter_save(rewriter, "bytes", build_integer_of_kind(0, INDEX_KIND));
        FOR_EACH (item, io->stmt->items)
            add_item(rewriter, item, io);
        say_assign(rewriter, iolength, io->iolength);
        return build_integer(0);
    }
    /* An answer may replace what is asked about. */
    FOR_EACH (field, io->control->operands)
        if (name_among(field->keyword, "unit file") && field->kind != EXPR_INTEGER) {
            Name keyword = field->keyword;
            *field = *rewriter_save(rewriter, keyword, copy_expr(field));
            field->keyword = keyword;
        }
    FOR_EACH (answer, io->stmt->specifiers) {
        Expr **question = EXPRS(io->control, build_string(answer->keyword));
        if (!is_answer(io->stmt, answer->keyword))
            continue;
        if (answer->type.base == TYPE_CHARACTER)
            say_call(rewriter, "inquire_text", EXPRS(question[0], question[1], answer));
        else
            say_assign(rewriter, answer,
                       runtime_function(rewriter->program, "inquire", answer->type, question));
    }
    return build_integer(0);
}

static void conclude(Statement *io, Expr *call)
{
    Rewriter *rewriter = io->rewriter;
    const Stmt *stmt = io->stmt;
    Expr *status = stmt_specifier(stmt, "iostat"), *err = stmt_specifier(stmt, "err");
    Expr *end = stmt_specifier(stmt, "end"), *eor = stmt_specifier(stmt, "eor");
    if (!status && (err || end || eor))
        status = say_temporary(rewriter, "iostat", type_integer(4), 0);
    if (status)
        say_assign(rewriter, status, call);
    else if (call->kind == EXPR_CALL)
        rewriter_emit(rewriter, build_call_statement(stmt->at, call));
    FOR_EACH (answer, stmt->specifiers)
        if (call->kind == EXPR_CALL && is_answer(stmt, answer->keyword))
            say_assign(rewriter, answer,
                       runtime_function(rewriter->program, "io_result", answer->type, NULL));
    if (io->copy_back)
        rewriter_emit(rewriter, io->copy_back);
    if (err)
        flatten_go_to(rewriter, build_binary(OP_GT, status, build_integer(0)), err);
    if (end)
        flatten_go_to(rewriter, build_binary(OP_EQ, status, build_integer(IOSTAT_END)), end);
    if (eor)
        flatten_go_to(rewriter, build_binary(OP_EQ, status, build_integer(IOSTAT_EOR)), eor);
}

void flatten_io(Rewriter *rewriter, Stmt *stmt)
{
    Statement io = {.rewriter = rewriter, .stmt = stmt};
    build_control(&io);
    Name name = stmt->name;
    if (name_among(name, "read write"))
        conclude(&io, transfer(&io));
    else if (name_is(name, "inquire"))
        conclude(&io, inquire(&io));
    else /* no transfer is left to WAIT for */
        conclude(&io, name_is(name, "wait") ? build_integer(0)
                                            : status_call(&io, name, EXPRS(io.control)));
}
