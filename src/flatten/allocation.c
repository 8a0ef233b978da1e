/* The checks, the default values and the SOURCE= of ALLOCATE and DEALLOCATE, with gfortran's
 * messages and numbers. */
#include "flatten/steps.h"

enum { STAT_NOT_ALLOCATED = 1, STAT_CANNOT_ALLOCATE = 5014 };

static Stmt **failure(Rewriter *rewriter, const Stmt *stmt, int status, const char *message)
{
    Program *program = rewriter->program;
    Expr *stat = stmt_specifier(stmt, "stat"), *errmsg = stmt_specifier(stmt, "errmsg");
    rewriter_open(rewriter);
    if (stat)
        say_assign(rewriter, stat, build_integer(status));
    else
        say_call(rewriter, "fail",
                 EXPRS(runtime_place(program, stmt->at), runtime_text(program, message)));
    if (stat && errmsg)
        say_assign(rewriter, errmsg, build_string(message));
    return rewriter_close(rewriter);
}

static void either(Rewriter *rewriter, Expr *has_failed, Stmt **failing, Stmt **working)
{
    rewriter_emit(rewriter, build_if(rewriter->at, has_failed, failing, working));
}

static Expr *is_unallocated(Rewriter *rewriter, Expr *object)
{
    return build_unary(OP_NOT, INTRINSIC(rewriter, "allocated", object));
}

static Expr **bounds_of(Rewriter *rewriter, Expr *item, Expr *model)
{
    Expr **bounds = NULL;
    for (int d = 1; d <= item->rank; d++)
        arrput(bounds,
               item->kind == EXPR_SUBSCRIPT
                   ? item->operands[d]
                   : build_triplet(INTRINSIC(rewriter, "lbound", model, build_integer(d)),
                                   INTRINSIC(rewriter, "ubound", model, build_integer(d)), NULL));
    return bounds;
}

static void give_values(Rewriter *rewriter, Expr *object, Expr *source)
{
    if (source)
        say_assign(rewriter, object->rank ? build_full_section(object) : object, source);
    else
        flatten_defaults(rewriter, object);
}

static void allocate(Rewriter *rewriter, const Stmt *stmt, Expr *item, Expr *model)
{
    Expr *object = item->kind == EXPR_SUBSCRIPT ? item->operands[0] : item;
    Expr *stat = stmt_specifier(stmt, "stat");
    bool needs_length = model && form_has_deferred_length(object->symbol);
    rewriter_open(rewriter);
    Stmt *allocation = say_allocate(rewriter, object, bounds_of(rewriter, item, model),
                                    needs_length ? INTRINSIC(rewriter, "len", model) : NULL);
    rewriter_open(rewriter);
    give_values(rewriter, object, stmt_specifier(stmt, "source") ? model : NULL);
    Stmt **filling = rewriter_close(rewriter);
    if (stat) {
        arrput(allocation->specifiers, stat);
        either(
            rewriter, is_unallocated(rewriter, object),
            failure(rewriter, stmt, STAT_CANNOT_ALLOCATE, "Allocation would exceed memory limit"),
            filling);
    } else {
        rewriter_emit_all(rewriter, filling);
    }
    Stmt **working = rewriter_close(rewriter);
    if (object->symbol->attributes & ATTR_POINTER) {
        rewriter_emit_all(rewriter, working);
        return;
    }
    const char *message =
        stat ? "Attempt to allocate an allocated object"
             : pool_format("Attempting to allocate already allocated variable '%s'",
                           object->symbol->name);
    either(rewriter, INTRINSIC(rewriter, "allocated", object),
           failure(rewriter, stmt, STAT_CANNOT_ALLOCATE, message), stat ? working : NULL);
    if (!stat)
        rewriter_emit_all(rewriter, working);
}

static void deallocate(Rewriter *rewriter, const Stmt *stmt, Expr *object)
{
    const char *message =
        stmt_specifier(stmt, "stat")
            ? "Attempt to deallocate an unallocated object"
            : pool_format("Attempt to DEALLOCATE unallocated '%s'", object->symbol->name);
    either(rewriter, is_unallocated(rewriter, object),
           failure(rewriter, stmt, STAT_NOT_ALLOCATED, message), NULL);
    say_deallocate(rewriter, object);
}

void flatten_allocation(Rewriter *rewriter, Stmt *stmt)
{
    Expr *stat = stmt_specifier(stmt, "stat"), *model = stmt_specifier(stmt, "source");
    model = flatten_value(rewriter, model ? model : stmt_specifier(stmt, "mold"));
    if (model && model->rank == 0 && !flatten_is_designator(model))
        model = rewriter_stable(rewriter, model);
    if (stat)
        say_assign(rewriter, stat, build_integer(0));
    FOR_EACH (item, stmt->items) {
        if (stmt->kind == STMT_ALLOCATE)
            allocate(rewriter, stmt, item, model);
        else
            deallocate(rewriter, stmt, item);
    }
}
