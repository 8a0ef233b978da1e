/* Runs an I/O statement on rank 0, and lets all ranks go on as it does:
 *
 *     read (u, *, end=10) x       if (hpfc_rank() == 0) read (u, *, iostat=status, ...) x
 *                                 call hpfc_share(status, 4); call hpfc_share(x, 4); ...
 *                                 if (is_iostat_end(status)) go to 10 */
#include "lower/once_parts.h"

#include "analysis/effects.h"
#include "analysis/usage.h"
#include "ir/build.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "lower/runtime.h"

enum { MESSAGE_LENGTH = 256 };

static Expr *add_specifier(Stmt *io, const char *keyword, Symbol *variable)
{
    Expr *specifier = build_symbol(variable);
    specifier->keyword = name_of(keyword);
    arrput(io->specifiers, specifier);
    return specifier;
}

static Expr *compared_with_0(Operator op, const Expr *status)
{
    return build_binary(op, copy_plain(status), build_integer(0));
}

/* With an IOSTAT of ours, a condition that the statement has no branch for must end the job. */
static Stmt *report_unhandled(Once *once, Stmt *io, const Expr *status)
{
    Program *program = once->program;
    Expr *message = stmt_specifier(io, "iomsg");
    if (!message) {
        Type text = {.base = TYPE_CHARACTER, .kind = 1, .length = build_integer(MESSAGE_LENGTH)};
        message = add_specifier(io, "iomsg", once_scratch(once, "io_message", text));
    }
    message = copy_plain(message);
    Stmt *fail = runtime_call(
        program, once->at, "runtime_error",
        EXPRS(runtime_place(program, once->at), message, runtime_bytes(program, message)));
    return build_if(once->at, compared_with_0(OP_NE, status), STMTS(fail), NULL);
}

/* Takes END=, EOR= and ERR= out of the statement, and returns jumps that do as they did. */
static Stmt **take_branches(Once *once, Stmt *io)
{
    Expr **labels = NULL, **kept = NULL;
    FOR_EACH (specifier, io->specifiers) {
        if (name_among(specifier->keyword, "end eor err"))
            arrput(labels, specifier);
        else
            arrput(kept, specifier);
    }
    if (!labels)
        return NULL;
    io->specifiers = kept;
    Expr *users_status = stmt_specifier(io, "iostat"), *status = users_status;
    if (!status)
        status = add_specifier(io, "iostat", once_scratch(once, "io_status", type_integer(4)));

    Stmt **jumps = NULL;
    FOR_EACH (label, labels) {
        Expr *taken =
            name_is(label->keyword, "err")
                ? compared_with_0(OP_GT, status)
                : intrinsic_call(once->program, pool_format("is_iostat_%s", label->keyword),
                                 EXPRS(copy_plain(status)));
        once_when(once, taken, STMTS(build_go_to(io->at, label->value)), &jumps);
    }
    if (!users_status && name_among(io->name, "read write"))
        arrput(jumps, report_unhandled(once, io, status));
    return jumps;
}

static void share_specifiers(Once *once, Stmt *io, Stmt ***shares)
{
    const Expr *status = stmt_specifier(io, "iostat");
    if (status)
        once_share(once, status, shares);
    Use *uses = usage_of_stmt(&(Stmt){STMT_IO, .name = io->name, .specifiers = io->specifiers});
    FOR_EACH (use, uses) {
        Name keyword = use.designator->keyword;
        if (!(use.flags & USE_MAY_WRITE) || use.designator == status)
            continue;
        if (name_is(keyword, "nml")) {
            once_share(once, build_symbol(use.variable), shares);
        } else if (!name_is(keyword, "iomsg")) {
            once_share(once, use.designator, shares);
        } else if (status && !(use.variable->attributes & ATTR_GENERATED)) {
            Stmt **message = NULL;
            once_share(once, use.designator, &message);
            once_when(once, compared_with_0(OP_NE, status), message, shares);
        }
    }
}

static void find_indices_that_matter(Once *once, const Expr *item, Symbol ***indices)
{
    if (item->kind != EXPR_IMPLIED_DO)
        return;
    if (once_index_matters(once, item))
        ADD_ONCE(*indices, item->operands[IMPLIED_VARIABLE]->symbol);
    for (int i = IMPLIED_ITEMS; i < COUNT(item->operands); i++)
        find_indices_that_matter(once, item->operands[i], indices);
}

/* The other ranks make the calls that all ranks must make, as rank 0 meets them in the list. */
static void accompany(Once *once, const Expr *item, Stmt ***out)
{
    if (effects_expr_is_local(item))
        return;
    if (item->kind != EXPR_IMPLIED_DO) {
        arrput(*out, runtime_call(once->program, once->at, "discard", EXPRS(copy_expr(item))));
        return;
    }
    Stmt **body = NULL;
    for (int i = IMPLIED_ITEMS; i < COUNT(item->operands); i++)
        accompany(once, item->operands[i], &body);
    arrput(*out, once_loop(once, item, body));
}

static bool list_uses_mapped(const Stmt *io)
{
    FOR_EACH (item, io->items)
        if (once_uses_mapped(item))
            return true;
    return false;
}

/* A program that asks for the status of its output may have its own answer to a full disk. */
static Stmt **with_own_errors(Once *once, Stmt *io)
{
    Expr *status = copy_plain(stmt_specifier(io, "iostat"));
    if (!status || name_among(io->name, "read inquire"))
        return STMTS(io);
    return STMTS(runtime_call(once->program, once->at, "output_begin", NULL), io,
                 runtime_call(once->program, once->at, "output_end",
                              EXPRS(build_index(once->program, status))));
}

static void run_on_rank_0(Once *once, Stmt *io, Stmt ***out)
{
    FOR_INDEX (i, io->specifiers)
        once_localize(once, &io->specifiers[i], out);
    Stmt **others = NULL;
    Symbol **indices = NULL;
    FOR_INDEX (i, io->items) {
        once_hoist(once, &io->items[i], out);
        accompany(once, io->items[i], &others);
        find_indices_that_matter(once, io->items[i], &indices);
    }
    Stmt **jumps = take_branches(once, io);

    Stmt **shares = NULL;
    share_specifiers(once, io, &shares);
    if (name_is(io->name, "read"))
        once_share_input(once, io, copy_plain(stmt_specifier(io, "iostat")), out, &shares);
    FOR_EACH (index, indices)
        once_share(once, build_symbol(index), &shares);

    bool streams = list_uses_mapped(io);
    if (streams)
        once_stream_items(once, io, out);
    arrput(*out, once_on_rank_0(once, with_own_errors(once, io), others));
    if (streams)
        arrput(*out, runtime_call(once->program, once->at, "serve", NULL));
    once_send(once, shares, out);
    APPEND_ALL(*out, jumps);
}

void once_lower_io(Once *once, Stmt *io, Stmt ***out)
{
    const Expr *unit = stmt_specifier(io, "unit");
    if (unit && unit->type.base == TYPE_CHARACTER && !list_uses_mapped(io)) {
        once_hoist_from(once, io, out);
        arrput(*out, io);
        return;
    }
    if (name_is(io->name, "read"))
        once_check_input(io);
    run_on_rank_0(once, io, out);
}
