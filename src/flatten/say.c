/* Short ways to emit statements and make temporaries. */
#include "flatten/steps.h"
#include "normalize/array/element.h"
#include "normalize/array/prepare.h"

#define UNCHECKED "unchecked"

Rewriter *say_begin(Program *program, Unit *unit, Position at)
{
    Rewriter *rewriter = NEW(Rewriter, .program = program, .unit = unit, .at = at,
                             .indices = pool_allocate(sizeof(Symbol **)), .takes_all = true);
    rewriter_open(rewriter);
    return rewriter;
}

void say_assign(Rewriter *rewriter, Expr *target, Expr *value)
{
    rewriter_emit(rewriter, build_assign(rewriter->at, target, value));
}

void say_point(Rewriter *rewriter, Expr *pointer, Expr *target)
{
    say_assign(rewriter, pointer, target);
    arrlast(rewriter->frame->before)->kind = STMT_POINTER_ASSIGN;
}

void say_call(Rewriter *rewriter, const char *runtime_name, Expr **arguments)
{
    rewriter_emit(rewriter, runtime_call(rewriter->program, rewriter->at, runtime_name, arguments));
}

void say_if(Rewriter *rewriter, Expr *condition)
{
    Stmt **body = rewriter_close(rewriter);
    if (body)
        rewriter_emit_all(rewriter,
                          condition ? STMTS(build_if(rewriter->at, condition, body, NULL)) : body);
}

void say_loops(Rewriter *rewriter, const Axis *axes)
{
    Stmt **body = rewriter_close(rewriter);
    FOR_INDEX (d, axes)
        body = loops_around(STMTS(axes[d].loop), body);
    rewriter_emit_all(rewriter, body);
}

void say_for_each(Rewriter *rewriter, Expr *variable, ElementStep *step, void *context)
{
    if (variable->rank > 0)
        variable = prepare_variable(rewriter, variable);
    if (prepare_makes_pieces(variable))
        flatten_refuse(rewriter->at, "a shift or a constructor as a subscript here");
    Axis *axes = axes_over(rewriter, variable, false);
    rewriter_open(rewriter);
    step(rewriter, element_of(rewriter, variable, axes, NULL), context);
    say_loops(rewriter, axes);
}

Stmt *say_allocate(Rewriter *rewriter, Expr *object, Expr **bounds, Expr *length)
{
    Stmt *stmt = NEW(Stmt, .kind = STMT_ALLOCATE, .at = rewriter->at, .name = name_of(UNCHECKED),
                     .items = EXPRS(bounds ? build_subscript(object, bounds) : object));
    if (length) {
        arrput(stmt->specifiers, rewriter_node(length));
        stmt->specifiers[0]->keyword = name_of("length");
    }
    rewriter_emit(rewriter, stmt);
    return stmt;
}

Stmt *say_deallocate(Rewriter *rewriter, Expr *object)
{
    Stmt *stmt = say_allocate(rewriter, object, NULL, NULL);
    stmt->kind = STMT_DEALLOCATE;
    return stmt;
}

bool say_is_unchecked(const Stmt *allocation)
{
    const Symbol *variable = expr_variable(allocation->items[0]);
    return name_is(allocation->name, UNCHECKED) ||
           ((variable->attributes & ATTR_TEMPORARY) && !allocation->specifiers &&
            COUNT(allocation->items) == 1);
}

Expr *say_temporary(Rewriter *rewriter, const char *name, Type type, int rank)
{
    Symbol *variable = rewriter_variable(rewriter, name, type, rank);
    if (rank > 0)
        arrput(rewriter->frame->after, build_deallocate(rewriter->at, variable));
    return build_symbol(variable);
}

Expr *say_array(Rewriter *rewriter, const char *name, Type type, Expr **extents, Expr *length)
{
    Expr *array = say_temporary(rewriter, name, type, COUNT(extents));
    Expr **bounds = NULL;
    FOR_INDEX (d, extents) {
        array->symbol->dimensions[d].lower = build_integer(1);
        arrput(bounds, build_triplet(build_integer(1), extents[d], NULL));
    }
    say_allocate(rewriter, array, bounds, form_has_deferred_length(array->symbol) ? length : NULL);
    return array;
}

Expr *say_size(Rewriter *rewriter, Expr *array)
{
    return INTRINSIC(rewriter, "size", array, NULL, build_integer(INDEX_KIND));
}
