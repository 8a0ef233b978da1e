/* Two aliases may be bound to one array, as `grids(i)%u` and `grids(j)%u` or two pointers may.
 * Later passes take them to be apart. So a statement that changes one first compares their handles,
 * and if any are equal runs as written, on every rank, on pointers to whole copies. */
#include "analysis/effects.h"
#include "ir/build.h"
#include "ir/clone.h"
#include "ir/walk.h"
#include "lower/exits.h"
#include "lower/runtime.h"
#include "mapping/components/parts.h"

static bool passes_pointer(const Alias *alias)
{
    for (const Expr *part = alias->path; part; part = part->operands ? part->operands[0] : NULL)
        if (part->symbol && (part->symbol->attributes & (ATTR_POINTER | ATTR_ASSOCIATED)))
            return true;
    return alias->holder->declared.attributes & ATTR_POINTER;
}

static bool may_be_one(const Alias *left, const Alias *right)
{
    if (left == right || survey_first_kin(left->holder) != survey_first_kin(right->holder))
        return false;
    return passes_pointer(left) || passes_pointer(right) ||
           (left->holder == right->holder &&
            expr_variable(left->path) == expr_variable(right->path));
}

Alias **overlaps_suspects(Stmt *stmt, Alias **aliases)
{
    Alias **suspects = NULL;
    Symbol **written = COUNT(aliases) > 1 ? effects_written(STMTS(stmt)) : NULL;
    FOR_EACH (changed, aliases)
        FOR_EACH (other, aliases)
            if (CONTAINS(written, changed->array) && may_be_one(changed, other)) {
                ADD_ONCE(suspects, changed);
                ADD_ONCE(suspects, other);
            }
    return suspects;
}

static Expr *are_one(Program *program, const Alias *left, const Alias *right)
{
    return runtime_are_same(program, runtime_handle(program, left->array),
                            runtime_handle(program, right->array));
}

/* What goes before and after the slow version. */
typedef struct {
    Program *program;
    Position at;
    Alias **suspects;
    Symbol **pointers;
    bool stores_back;
    Stmt **before, **after;
} Copies;

static Stmt **if_there(const Copies *copies, const Alias *alias, Stmt **stmts)
{
    Expr *exists = runtime_is_set(copies->program, runtime_handle(copies->program, alias->array));
    return STMTS(build_if(copies->at, exists, stmts, NULL));
}

/* The first of the aliases that are one array has the copy, and the others point at that. */
static void add_copy(Copies *copies, int number)
{
    Program *program = copies->program;
    Position at = copies->at;
    const Alias *alias = copies->suspects[number];
    Symbol *pointer = copies->pointers[number];
    Bounds bounds[MAX_RANK];
    FOR_INDEX (d, pointer->dimensions)
        bounds[d] = (Bounds){build_inquiry(program, "lbound", alias->array, d),
                             build_inquiry(program, "ubound", alias->array, d)};
    Expr **arguments = EXPRS(runtime_handle(program, alias->array), build_symbol(pointer));
    Stmt **before = if_there(copies, alias,
                             STMTS(build_allocate(at, pointer, bounds),
                                   runtime_call(program, at, "gather", copy_exprs(arguments))));
    Stmt **after = STMTS(build_deallocate(at, pointer));
    if (copies->stores_back)
        arrins(after, 0, runtime_call(program, at, "scatter", arguments));
    after = if_there(copies, alias, after);
    for (int earlier = number - 1; earlier >= 0; earlier--) {
        if (!may_be_one(alias, copies->suspects[earlier]))
            continue;
        Expr *test = are_one(program, alias, copies->suspects[earlier]);
        Stmt *share =
            build_assign(at, build_symbol(pointer), build_symbol(copies->pointers[earlier]));
        share->kind = STMT_POINTER_ASSIGN;
        before = STMTS(build_if(at, copy_expr(test), STMTS(share), before));
        after = STMTS(build_if(at, build_unary(OP_NOT, test), after, NULL));
    }
    APPEND_ALL(copies->before, before);
    APPEND_ALL(copies->after, after);
}

static bool use_pointer(Expr **slot, void *context)
{
    const Copies *copies = context;
    if (runtime_is_handle(*slot) || expr_is_intrinsic(*slot, "allocated"))
        return false;
    FOR_INDEX (s, copies->suspects)
        if ((*slot)->kind == EXPR_SYMBOL && (*slot)->symbol == copies->suspects[s]->array)
            (*slot)->symbol = copies->pointers[s];
    return true;
}

static Expr *any_overlap(Program *program, Stmt *stmt, Alias **suspects)
{
    Symbol **written = effects_written(STMTS(stmt));
    Expr *condition = NULL;
    FOR_INDEX (s, suspects)
        for (int earlier = 0; earlier < s; earlier++)
            if (may_be_one(suspects[s], suspects[earlier]) &&
                (CONTAINS(written, suspects[s]->array) ||
                 CONTAINS(written, suspects[earlier]->array))) {
                Expr *test = are_one(program, suspects[s], suspects[earlier]);
                condition = build_or(condition, test);
            }
    return condition;
}

/* A single assignment needs copies only of what it reads, and may then reshape its target. */
Stmt *overlaps_guard(Program *program, Unit *unit, Stmt *stmt, Alias **suspects)
{
    bool is_single = stmt->kind == STMT_ASSIGN;
    Copies copies = {.program = program, .at = stmt->at, .stores_back = !is_single};
    FOR_EACH (suspect, suspects) {
        const Symbol *array = suspect->array;
        if (is_single && expr_variable(stmt->target) == array)
            continue;
        Symbol *pointer = build_pointer(unit, pool_format("%s_whole", array->name), array->type,
                                        COUNT(array->dimensions));
        pointer->replicated_because = "it is a pointer";
        arrput(copies.suspects, suspect);
        arrput(copies.pointers, pointer);
        add_copy(&copies, COUNT(copies.pointers) - 1);
    }
    Stmt *slow = clone_stmts(unit, STMTS(stmt))[0];
    walk_all_exprs(STMTS(slow), use_pointer, &copies);
    slow->is_last_resort = !is_single;
    APPEND_ALL(copies.before, exits_with_cleanup(unit, STMTS(slow), copies.after));
    return build_if(stmt->at, any_overlap(program, stmt, suspects), copies.before, STMTS(stmt));
}
