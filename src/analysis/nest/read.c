/* Reads a nest in program order, and tracks the scalars that hold affine values on the way. */
#include "analysis/nest/reader.h"

#include "analysis/effects.h"
#include "analysis/flow.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/directive.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"

/* Scalars with affine values */

static void forget(Reader *reader, Symbol **written)
{
    Binding *kept = NULL;
    FOR_EACH (binding, reader->nest->scope.bindings)
        if (!effects_touch(written, binding.variable))
            arrput(kept, binding);
    reader->nest->scope.bindings = kept;
}

static void bind(Reader *reader, Binding binding)
{
    Binding *bindings = VECTOR(Binding, binding);
    APPEND_ALL(bindings, reader->nest->scope.bindings);
    reader->nest->scope.bindings = bindings;
}

/* What an assignment makes known of its target, if anything. */
static Binding binding_by(Reader *reader, const Stmt *stmt)
{
    if (stmt->kind != STMT_ASSIGN || stmt->target->kind != EXPR_SYMBOL || stmt->target->rank > 0 ||
        stmt->target->type.base != TYPE_INTEGER)
        return (Binding){0};
    Binding binding = {.variable = stmt->target->symbol};
    if (affine_of(&reader->nest->scope, stmt->value, &binding.value))
        return binding;
    binding.envelope = reader_envelope(reader, stmt->value);
    return binding.envelope ? binding : (Binding){0};
}

/* Control may come to a label from anywhere before it, so only the indices are still known. */
static void forget_all_but_indices(Reader *reader)
{
    Symbol **others = NULL;
    FOR_EACH (binding, reader->nest->scope.bindings) {
        const Loop *loop = reader->loop;
        while (loop && !(loop->stmt->target && loop->stmt->target->symbol == binding.variable))
            loop = loop->parent;
        if (!loop)
            arrput(others, (Symbol *)binding.variable);
    }
    forget(reader, others);
}

/* Loops */

/* Adds the affine parts of `bound`, or of its operands where it is their `extreme`. */
static bool add_bounds(Reader *reader, Affine **bounds, const Expr *bound, const char *extreme)
{
    Affine affine = {0};
    if (bound->kind == EXPR_INTRINSIC && name_is(intrinsic_generic_name(bound), extreme) &&
        bound->type.base == TYPE_INTEGER) {
        bool is_exact = true;
        FOR_EACH (operand, bound->operands)
            is_exact &= !operand || add_bounds(reader, bounds, operand, extreme);
        return is_exact;
    }
    if (!affine_of(&reader->nest->scope, bound, &affine))
        return false;
    arrput(*bounds, affine);
    return true;
}

/* A loop that starts at a remainder, and steps by a multiple of its modulus, keeps to one colour.
 */
static void read_colour(Reader *reader, Loop *loop)
{
    Affine base = {0};
    Constraint congruence;
    if (loop->has_start || loop->step == 0 ||
        !constraint_of_remainder(&reader->nest->scope, loop->stmt->first, &base, &congruence))
        return;
    base.constant += loop->step > 0 ? 1 - congruence.modulus : congruence.modulus - 1;
    arrput(*(loop->step > 0 ? &loop->lower : &loop->upper), base);
    congruence.value.loops[loop->depth] = -1;
    if (loop->step % congruence.modulus == 0)
        arrput(loop->congruences, congruence);
}

static void read_bounds(Reader *reader, Loop *loop)
{
    const Stmt *stmt = loop->stmt;
    loop->step = 1;
    if (stmt->kind == STMT_WHILE || stmt->target->type.base != TYPE_INTEGER)
        return;
    if (stmt->step && !constant_integer(stmt->step, &loop->step))
        loop->step = 0;
    loop->has_start = affine_of(&reader->nest->scope, stmt->first, &loop->start);
    Expr *low = loop->step > 0 ? stmt->first : stmt->last;
    Expr *high = loop->step > 0 ? stmt->last : stmt->first;
    if (loop->step == 0) {
        if (stmt->first->type.base != TYPE_INTEGER || stmt->last->type.base != TYPE_INTEGER)
            return;
        low = build_extreme(reader->program, "min", copy_exprs(EXPRS(stmt->first, stmt->last)));
        high = build_extreme(reader->program, "max", copy_exprs(EXPRS(stmt->first, stmt->last)));
    }
    bool is_exact = add_bounds(reader, &loop->lower, low, "max");
    is_exact &= add_bounds(reader, &loop->upper, high, "min");
    read_colour(reader, loop);
    bool is_dense = loop->step == 1 || loop->step == -1;
    loop->is_exact = is_exact && (is_dense || (loop->step && loop->has_start));
}

static Point *add_point(Reader *reader, Stmt *stmt)
{
    Point *point = NEW(Point, .stmt = stmt, .loop = reader->loop, .order = reader->order++,
                       .branch = reader->branch, .is_conditional = reader->branch,
                       .uses = usage_of_stmt(stmt));
    arrput(reader->nest->points, point);
    reader_accesses(reader, point);
    return point;
}

static void add_fresh(Reader *reader, Symbol *variable)
{
    arrput(reader->nest->fresh, variable);
    arrput(reader->nest->fresh_in, reader->loop);
}

static void read_advice(Reader *reader, Stmt *stmt)
{
    FOR_EACH (name, stmt->advice->fresh)
        if (expr_variable(name))
            add_fresh(reader, expr_variable(name));
    Expr *home = stmt->advice->home;
    if (home && home->kind == EXPR_SUBSCRIPT && home->operands[0]->kind == EXPR_SYMBOL &&
        home->operands[0]->symbol->layout && expr_variable(home)) {
        Point *point = NEW(Point, .stmt = stmt, .loop = reader->loop);
        arrput(reader->nest->homes, reader_access(reader, point, home, USE_READ));
    }
}

static void read_stmts(Reader *reader, Stmt **stmts);

static void read_branch(Reader *reader, Stmt **stmts, Constraint *constraints)
{
    const Branch *outer = reader->branch;
    reader->branch = NEW(Branch, outer, nest_depth(reader->loop), constraints);
    read_stmts(reader, stmts);
    reader->branch = outer;
}

static void read_loop(Reader *reader, Stmt *stmt)
{
    if (nest_depth(reader->loop) == MAX_DEPTH) {
        reader_object(reader, stmt, "loops nest too deeply");
        reader->nest->is_complete = false;
        return;
    }
    if (stmt->kind == STMT_DO)
        add_point(reader, stmt);
    Loop *loop = NEW(Loop, .stmt = stmt, .parent = reader->loop, .depth = nest_depth(reader->loop),
                     .order = reader->order++, .is_conditional = reader->branch);
    arrput(reader->nest->loops, loop);
    read_bounds(reader, loop);
    forget(reader, effects_written(STMTS(stmt)));
    Binding *outside = reader->nest->scope.bindings;
    reader->loop = loop;
    if (stmt->kind == STMT_WHILE) {
        add_point(reader, stmt);
    } else if (stmt->target->type.base == TYPE_INTEGER) {
        Affine index = {0};
        index.loops[loop->depth] = 1;
        bind(reader, (Binding){stmt->target->symbol, index, NULL});
    }
    if (stmt->advice)
        read_advice(reader, stmt);
    if (stmt->kind == STMT_WHILE)
        read_branch(reader, stmt->body, NULL);
    else
        read_stmts(reader, stmt->body);
    reader->loop = loop->parent;
    reader->nest->scope.bindings = outside;
}

/* Other statements */

static void read_exit(Reader *reader, const Stmt *stmt)
{
    Loop *loop = reader->loop;
    for (int i = COUNT(reader->constructs) - 2; i >= 0; i--) {
        const Stmt *construct = reader->constructs[i];
        bool is_target = construct->construct == stmt->construct;
        if (loop && loop->stmt == construct) {
            loop->is_left_early |= !is_target || stmt->kind == STMT_EXIT;
            loop = loop->parent;
        }
        if (is_target)
            return;
    }
    reader_object(reader, stmt, "control leaves it");
}

static void read_block(Reader *reader, const Stmt *stmt)
{
    FOR_EACH (symbol, stmt->scope->symbols) {
        FOR_EACH (bounds, symbol->dimensions)
            if (!constant_is_known(bounds.lower) || !constant_is_known(bounds.upper))
                reader_object(reader, stmt, "a BLOCK has an array of varying size");
        if (symbol->attributes & ATTR_SAVE)
            reader_object(reader, stmt, "a BLOCK has a saved variable");
        add_fresh(reader, symbol);
        if (symbol->kind == SYMBOL_VARIABLE) /* entry undefines it, even if nothing sets it */
            ADD_ONCE(reader->nest->scope.written, symbol);
    }
}

/* An ordinary temporary of an array statement lasts no longer than that statement. */
static void read_allocation(Reader *reader, const Stmt *stmt)
{
    FOR_EACH (item, stmt->items) {
        Symbol *array = expr_variable(item);
        if ((array->attributes & ATTR_TEMPORARY) && !array->layout)
            add_fresh(reader, array);
        else
            reader_object(reader, stmt, "it allocates or deallocates");
    }
}

static void read_control(Reader *reader, Stmt *stmt)
{
    switch (stmt->kind) {
    case STMT_EXIT:
    case STMT_CYCLE:
        read_exit(reader, stmt);
        reader->nest->has_jumps = true;
        break;
    case STMT_LABEL:
        forget_all_but_indices(reader);
        break;
    case STMT_BLOCK:
        read_block(reader, stmt);
        break;
    case STMT_IO:
        reader_object(reader, stmt, "it does I/O");
        break;
    case STMT_RETURN:
    case STMT_STOP:
    case STMT_ASSIGNED_GOTO:
        reader_object(reader, stmt, "control leaves it");
        break;
    case STMT_ALLOCATE:
    case STMT_DEALLOCATE:
        read_allocation(reader, stmt);
        break;
    case STMT_NULLIFY:
    case STMT_POINTER_ASSIGN:
    case STMT_ASSOCIATE:
    case STMT_ASSIGN_LABEL:
    case STMT_REMAP:
        reader_object(reader, stmt, "it associates or remaps");
        break;
    default:
        reader->nest->has_jumps |= flow_jump_labels(stmt) != NULL;
    }
}

static void read_stmt(Reader *reader, Stmt *stmt)
{
    add_point(reader, stmt);
    read_control(reader, stmt);
    Binding binding = binding_by(reader, stmt);
    Constraint *constraints[2] = {NULL, NULL};
    for (int holds = 0; holds < 2 && stmt->kind == STMT_IF; holds++)
        constraints[holds] = constraint_of_condition(&reader->nest->scope, stmt->condition, holds);
    Binding *before = reader->nest->scope.bindings;
    FOR_EACH (use, arrlast(reader->nest->points)->uses)
        if (use.flags & USE_MAY_WRITE)
            forget(reader, VECTOR(Symbol *, use.variable));
    Binding *inside = reader->nest->scope.bindings;
    if (stmt->kind == STMT_BLOCK)
        read_stmts(reader, stmt->body);
    else
        read_branch(reader, stmt->body, constraints[true]);
    reader->nest->scope.bindings = inside;
    read_branch(reader, stmt->otherwise, constraints[false]);
    if (stmt->body || stmt->otherwise) {
        reader->nest->scope.bindings = before;
        forget(reader, effects_written(STMTS(stmt)));
    }
    if (binding.variable)
        bind(reader, binding);
}

static void read_stmts(Reader *reader, Stmt **stmts)
{
    FOR_EACH (stmt, stmts) {
        arrput(reader->constructs, stmt);
        if (stmt->kind == STMT_DO || stmt->kind == STMT_WHILE)
            read_loop(reader, stmt);
        else
            read_stmt(reader, stmt);
        (void)arrpop(reader->constructs);
    }
}

Nest *nest_of(const Program *program, Stmt *root)
{
    Nest *nest =
        NEW(Nest, .root = root, .is_complete = true, .scope.written = effects_written(STMTS(root)));
    Reader reader = {.program = program, .nest = nest};
    reader_find_timers(&reader);
    reader_find_probed(&reader);
    read_stmts(&reader, STMTS(root));
    FOR_EACH (point, nest->points)
        reader_check_point(&reader, point);
    FOR_EACH (loop, nest->loops)
        loop->is_conditional |= nest->has_jumps && loop->parent;
    return nest;
}
