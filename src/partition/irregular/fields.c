/* Accumulations into a component of a distributed array, as in `node(n)%force = node(n)%force + f`.
 * The nest may read the other components meanwhile. */
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"
#include "partition/irregular/steps.h"

enum { LONGEST_FIELD = 64 };

Symbol *fields_of(const Access *access)
{
    FOR_EACH (use, access->point->uses)
        for (const Expr *part = use.designator; part->operands; part = part->operands[0])
            if (part->kind == EXPR_COMPONENT && part->operands[0] == access->reference)
                return part->symbol;
    return NULL;
}

typedef struct {
    const Symbol *array, *field;
    Symbol *stand_in;
} Renaming;

static bool names_field(const Renaming *renaming, const Expr *expr)
{
    return expr->kind == EXPR_COMPONENT && expr->symbol == renaming->field &&
           expr->operands[0]->kind == EXPR_SUBSCRIPT &&
           expr->operands[0]->operands[0]->symbol == renaming->array;
}

/* node(n)%force(d) becomes force(n, d). */
static bool use_stand_in(Expr **slot, void *context)
{
    const Renaming *renaming = context;
    Expr *expr = *slot;
    const Expr *component = expr->kind == EXPR_SUBSCRIPT ? expr->operands[0] : expr;
    if (!names_field(renaming, component))
        return true;
    Expr **subscripts = copy_subscripts(component->operands[0]);
    FOR_INDEX (d, renaming->field->dimensions)
        arrput(subscripts,
               expr == component ? build_triplet(NULL, NULL, NULL) : expr->operands[d + 1]);
    *slot = build_subscript(build_symbol(renaming->stand_in), subscripts);
    return true;
}

ReduceOperation fields_reduction(const Trial *trial, const Symbol *array, Symbol *field)
{
    int64_t length = 1;
    if (field->type.base >= TYPE_CHARACTER ||
        COUNT(array->dimensions) + COUNT(field->dimensions) > MAX_RANK ||
        (field->dimensions && !constant_size(build_symbol(field), &length)) || length < 1 ||
        length > LONGEST_FIELD)
        return REDUCE_NONE;
    Renaming renaming = {array, field, build_variable(NEW(Unit, 0), field->name, field->type)};
    APPEND_ALL(renaming.stand_in->dimensions, array->dimensions);
    APPEND_ALL(renaming.stand_in->dimensions, field->dimensions);
    Stmt *copy = copy_stmt(trial->nest->root);
    walk_all_exprs(STMTS(copy), use_stand_in, &renaming);
    ReduceOperation operation =
        reduction_of(nest_of(trial->planner->translation->program, copy), renaming.stand_in);
    return reduction_may_reorder(operation, field->type, trial->planner->keeps_order) ? operation
                                                                                      : REDUCE_NONE;
}
