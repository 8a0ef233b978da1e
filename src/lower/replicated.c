/* Statements that every rank runs. An element of a mapped array is broadcast by its owner before
 * such a statement, and stored by its owners after it. An array or section goes to a version of the
 * callee, is left for I/O to stream, or else is gathered. */
#include "analysis/effects.h"
#include "emit/fortran.h"
#include "explain/hooks.h"
#include "ir/build.h"
#include "ir/walk.h"
#include "lower/exits.h"
#include "lower/lowering.h"
#include "lower/runtime.h"
#include "mapping/remap.h"

typedef struct {
    Lowering *lowering;
    Stmt *stmt;
    Use *uses;
    Symbol **indices;  /* of implied DOs, and what a READ defines: not known beforehand */
    Symbol **gathered; /* whole */
    bool streams;      /* its I/O list is left to lower/once.h */
    Wrapping wrapping;
} Replication;

bool replicated_needs_values(const Use *use)
{
    return use->variable->layout && use->flags != USE_SHAPE &&
           !(use->call && runtime_is_handle(use->call));
}

static bool is_within(Expr **exprs, const Expr *node)
{
    FOR_EACH (expr, exprs)
        if (expr_includes_node(expr, node))
            return true;
    return false;
}

static bool is_list_item(Expr **items, int first, const Expr *node)
{
    for (int i = first; i < COUNT(items); i++)
        if (items[i] == node || (items[i]->kind == EXPR_IMPLIED_DO &&
                                 is_list_item(items[i]->operands, IMPLIED_ITEMS, node)))
            return true;
    return false;
}

static bool is_left_for_once(const Replication *replication, const Use *use)
{
    const Stmt *stmt = replication->stmt;
    if (use->call && use->call == stmt->value && name_is(use->call->name, "random_number"))
        return layout_of_section(use->designator) && use->call->kind == EXPR_INTRINSIC;
    if (!replication->streams || !is_within(stmt->items, use->designator))
        return false;
    const Expr *reference = expr_reference(use->designator);
    return reference->rank == 0 ||
           (layout_of_section(reference) && is_list_item(stmt->items, 0, use->designator));
}

static bool is_known_beforehand(const Replication *replication, const Expr *reference)
{
    FOR_EACH (index, replication->indices)
        if (expr_mentions(reference, index))
            return false;
    return true;
}

static bool is_bound(const Replication *replication, const Use *use)
{
    const Expr *call = use->call;
    return call && call->kind == EXPR_CALL && layout_of_section(use->designator) &&
           is_known_beforehand(replication, use->designator) &&
           versions_can_map(call, POSITION_OF(call->operands, use->designator)) &&
           arguments_can_bind(replication->lowering, call);
}

static const char *reason_to_gather(const Replication *replication, const Use *use)
{
    const Expr *call = use->call;
    if (!call)
        return replication->stmt->kind == STMT_IO ? "this I/O list cannot be streamed"
                                                  : "this statement has no parallel form";
    if (call->kind == EXPR_INTRINSIC)
        return pool_format("%s has no parallel form here", call->name);
    const Symbol *dummy = usage_taker(use);
    if (!call->symbol->definition)
        return pool_format("the code of %s is not known", call->symbol->name);
    if (!arguments_can_bind(replication->lowering, call))
        return pool_format(
            "%s has versions for %d other layouts of its arguments, which is the limit",
            call->symbol->name, MOST_VERSIONS);
    return pool_format("%s needs it whole, as %s", call->symbol->name,
                       dummy && dummy->replicated_because ? dummy->replicated_because
                                                          : "its dummy differs in type or rank");
}

static bool is_only_use(const Replication *replication, const Use *use)
{
    FOR_EACH (other, replication->uses)
        if (other.variable == use->variable && other.designator != use->designator)
            return false;
    return true;
}

/* A designator goes when the section that it subscripts is replaced by a copy. */
static bool is_still_there(Stmt *stmt, const Expr *designator)
{
    Expr **exprs = walk_flat_own_exprs(stmt);
    return CONTAINS(exprs, designator);
}

/* A specifier keeps its keyword. */
static void replace_by(Expr *reference, Symbol *variable)
{
    Name keyword = reference->keyword;
    *reference = *build_symbol(variable);
    reference->keyword = keyword;
}

static void gather_where_needed(Replication *replication, const Use *use)
{
    Lowering *lowering = replication->lowering;
    Expr *reference = expr_reference(use->designator);
    bool is_known = is_known_beforehand(replication, reference);
    if (!replicated_needs_values(use) || (reference->rank == 0 && is_known) ||
        CONTAINS(replication->gathered, use->variable) || is_left_for_once(replication, use) ||
        is_bound(replication, use) || !is_still_there(replication->stmt, use->designator))
        return;
    Record *record = &lowering->translation->record;
    struct json_t *details = NULL;
    if (!use->call || !name_is(use->call->name, "hpf_subgrid_info")) /* one number for each rank */
        details = record_decision(record, DECISION_FALLBACK, replication->stmt->at,
                                  "%s is gathered on every rank: %s", emit_fortran_expr(reference),
                                  reason_to_gather(replication, use));
    explain_gather(record, details, use->variable, replication->stmt);
    if (is_known && reference->kind != EXPR_SYMBOL && layout_of_section(reference) &&
        is_only_use(replication, use)) {
        Return returned = gather_return(STMTS(replication->stmt), use->variable);
        Symbol *copy = gather_section(lowering, reference, returned, &replication->wrapping);
        replace_by(reference, copy);
        if (use->designator->kind == EXPR_SUBSTRING) /* whose range must not look like subscripts */
            *reference = *build_full_section(build_symbol(copy));
        return;
    }
    arrput(replication->gathered, use->variable);
    gather_array(lowering, replication->stmt, false, use->variable, &replication->wrapping);
}

/* Whether another part of the element may change, by a callee or through another copy. */
static bool shares_element(const Replication *replication, const Use *use)
{
    int writers = 0;
    FOR_EACH (other, replication->uses)
        writers += other.variable == use->variable && (other.flags & USE_MAY_WRITE);
    return use->designator != expr_reference(use->designator) &&
           (writers > 1 ||
            gather_return(STMTS(replication->stmt), use->variable) == RETURN_CHANGES);
}

static void move_element(Replication *replication, const Use *use)
{
    Lowering *lowering = replication->lowering;
    Program *program = lowering->program;
    Wrapping *wrapping = &replication->wrapping;
    Expr *reference = expr_reference(use->designator);
    Symbol *array = use->variable;
    Symbol *element =
        build_variable(lowering->unit, pool_format("%s_element", array->name), array->type);
    Expr *subscripts = build_index_array(copy_subscripts(reference));
    bool is_read = (use->flags & USE_READ) || use->designator != reference;
    if ((use->flags & USE_MAY_WRITE) &&
        (is_read || use->call)) { /* the subscripts may change meanwhile */
        Symbol *kept = build_vector(lowering->unit, pool_format("%s_subscripts", array->name),
                                    type_integer(INDEX_KIND), COUNT(array->dimensions));
        arrput(wrapping->before, build_assign(wrapping->at, build_symbol(kept), subscripts));
        subscripts = build_symbol(kept);
    }
    Expr **arguments = EXPRS(runtime_handle(program, array), subscripts, build_symbol(element));
    if (is_read) {
        explain_broadcast(&lowering->translation->record, reference, wrapping->at);
        arrput(wrapping->before, runtime_call(program, wrapping->at, "get", copy_exprs(arguments)));
    }
    if ((use->flags & USE_MAY_WRITE) && shares_element(replication, use)) {
        Symbol *former =
            build_variable(lowering->unit, pool_format("%s_before", array->name), array->type);
        arrput(wrapping->before,
               build_assign(wrapping->at, build_symbol(former), build_symbol(element)));
        arrput(arguments, build_symbol(former));
        arrput(wrapping->after, runtime_call(program, wrapping->at, "put_changes", arguments));
    } else if (use->flags & USE_MAY_WRITE) {
        arrput(wrapping->after, runtime_call(program, wrapping->at, "put", arguments));
    }
    replace_by(reference, element);
}

/* What moves out of the statement takes its subscripts along, and those are lowered there. */
static bool lower_expr(Expr **slot, void *context)
{
    Replication *replication = context;
    Expr *expr = *slot;
    const Stmt *stmt = replication->stmt;
    if (expr->kind == EXPR_CALL && expr->symbol->definition) {
        bool maps_result = stmt->kind == STMT_ASSIGN && stmt->value == expr &&
                           layout_call_is_mapped(expr) && stmt->target->kind == EXPR_SYMBOL &&
                           stmt->target->symbol->layout;
        arguments_bind(replication->lowering, expr, replication->gathered, maps_result,
                       &replication->wrapping);
    }
    FOR_EACH (use, replication->uses)
        if (use.designator == expr && replicated_needs_values(&use) &&
            expr_variable(expr) == use.variable && expr_reference(expr)->rank == 0 &&
            !is_left_for_once(replication, &use))
            move_element(replication, &use);
    return true;
}

void replicated_hoist(Lowering *lowering, Expr **slot, const char *name, Wrapping *wrapping)
{
    Type type = (*slot)->type;
    Symbol *value = build_variable(lowering->unit, name, type);
    if (type.base == TYPE_CHARACTER) {
        value->type.length = build_triplet(NULL, NULL, NULL);
        value->attributes |= ATTR_ALLOCATABLE;
    }
    arrput(wrapping->before, build_assign(wrapping->at, build_symbol(value), *slot));
    *slot = build_symbol(value);
}

static bool may_involve_mapping(const Expr *expr)
{
    return expr_is_mapped(expr) || (expr->kind == EXPR_CALL && expr->symbol->definition);
}

static bool has_mapped_values(Stmt *stmt)
{
    Use *uses = usage_of_stmt(stmt);
    FOR_EACH (use, uses)
        if (replicated_needs_values(&use))
            return true;
    return false;
}

/* The uses that name storage rather than values are for lower/storage.c. */
static Use *value_uses(Stmt *stmt)
{
    Use *uses = usage_of_stmt(stmt);
    Use *kept = NULL;
    bool takes_result = stmt->kind == STMT_ASSIGN && stmt->target->kind == EXPR_SYMBOL &&
                        (stmt->target->symbol->attributes & ATTR_GENERATED) &&
                        layout_call_is_mapped(stmt->value);
    FOR_EACH (use, uses) {
        bool is_allocated = (stmt->kind == STMT_ALLOCATE || stmt->kind == STMT_DEALLOCATE) &&
                            CONTAINS(stmt->items, use.designator);
        if (!is_allocated &&
            !(use.designator == stmt->target && (takes_result || stmt->kind == STMT_REMAP)))
            arrput(kept, use);
    }
    return kept;
}

static Wrapping lower_own_exprs(Lowering *lowering, Stmt *stmt)
{
    Replication replication = {lowering, stmt, .wrapping.at = stmt->at};
    if (!stmt_has(stmt, may_involve_mapping))
        return replication.wrapping;
    replication.streams =
        has_mapped_values(stmt) && items_prepare(lowering, stmt, &replication.wrapping);
    replication.indices = items_late_variables(stmt, replication.streams);
    replication.uses = value_uses(stmt);
    for (int i = COUNT(replication.uses) - 1; i >= 0; i--) /* outermost first */
        gather_where_needed(&replication, &replication.uses[i]);
    walk_own_exprs(stmt, lower_expr, &replication);
    replication.wrapping.before = replicated_lower(lowering, replication.wrapping.before);
    replication.wrapping.after = replicated_lower(lowering, replication.wrapping.after);
    return replication.wrapping;
}

/* A construct's heading is evaluated on its own, so that the cleanup can precede the body. */
static void finish_heading(Lowering *lowering, Stmt *stmt, Wrapping *wrapping)
{
    Expr **slots[] = {&stmt->condition, &stmt->value, &stmt->first, &stmt->last, &stmt->step};
    for (int i = 0; wrapping->after && i < LENGTH_OF(slots); i++)
        if (*slots[i])
            replicated_hoist(lowering, slots[i], i ? "heading" : "condition", wrapping);
    APPEND_ALL(wrapping->before, wrapping->after);
    wrapping->after = NULL;
}

void replicated_test_within(Stmt *loop, Wrapping *wrapping)
{
    build_test_within(loop, wrapping->before);
    wrapping->before = NULL;
}

static void report_gather(Record *record, const Stmt *stmt, const Symbol *array, bool is_reported)
{
    struct json_t *details =
        record_decision(record, is_reported ? DECISION_COLLECTIVE : DECISION_FALLBACK, stmt->at,
                        "%s is gathered on every rank%s", array->name,
                        is_reported ? "" : ": this statement has no parallel form");
    explain_gather(record, details, array, stmt);
}

static Wrapping gather_all(Lowering *lowering, Stmt *stmt, bool is_reported)
{
    Wrapping wrapping = {.at = stmt->at};
    Symbol **arrays = NULL;
    Stmt **stmts = walk_flat_stmts(STMTS(stmt));
    FOR_EACH (inner, stmts) {
        Use *uses = usage_of_stmt(inner);
        FOR_EACH (use, uses)
            if (replicated_needs_values(&use))
                ADD_ONCE(arrays, use.variable);
    }
    FOR_EACH (array, arrays) {
        if (!stmt->is_last_resort) /* which runs only if a test fails, and is reported with that */
            report_gather(&lowering->translation->record, stmt, array, is_reported);
        gather_array(lowering, stmt, true, array, &wrapping);
    }
    return wrapping;
}

static Wrapping lower_stmt(Lowering *lowering, Stmt *stmt, bool is_gathered)
{
    if (is_gathered || stmt_is_masked(stmt) || stmt->kind == STMT_CONCURRENT)
        return gather_all(lowering, stmt, is_gathered);
    Wrapping wrapping = lower_own_exprs(lowering, stmt);
    stmt->body = replicated_lower(lowering, stmt->body);
    stmt->otherwise = replicated_lower(lowering, stmt->otherwise);
    if ((stmt->body || stmt->otherwise || stmt->kind == STMT_RETURN) &&
        stmt->kind != STMT_ASSOCIATE)
        finish_heading(lowering, stmt, &wrapping);
    if (stmt->kind == STMT_WHILE && wrapping.before)
        replicated_test_within(stmt, &wrapping);
    return wrapping;
}

/* Where an element's new value needs no other rank, only its owners work it out. */
static Expr *owner_guard(Lowering *lowering, const Stmt *stmt)
{
    if (stmt->kind != STMT_ASSIGN || stmt->target->kind != EXPR_SUBSCRIPT ||
        stmt->target->rank > 0 || !layout_of_section(stmt->target->operands[0]))
        return NULL;
    Expr *subscripts = build_index_array(copy_subscripts(stmt->target));
    if (expr_mentions_mapped(subscripts) || !effects_expr_is_local(subscripts) ||
        expr_mentions_mapped(stmt->value) || !effects_expr_is_local(stmt->value))
        return NULL;
    return runtime_function(
        lowering->program, "stores", type_logical(),
        EXPRS(runtime_handle(lowering->program, expr_variable(stmt->target)), subscripts));
}

static Stmt **lower_on_every_rank(Lowering *lowering, Stmt *stmt, bool is_gathered)
{
    Expr *guard = owner_guard(lowering, stmt);
    Wrapping wrapping = lower_stmt(lowering, stmt, is_gathered);
    Stmt **lowered = wrapping.before;
    APPEND_ALL(lowered, exits_with_cleanup(lowering->unit, STMTS(stmt), wrapping.after));
    return guard ? STMTS(build_if(stmt->at, guard, lowered, NULL)) : lowered;
}

Stmt **replicated_lower(Lowering *lowering, Stmt **stmts)
{
    Stmt **out = NULL;
    const Stmt *carrier = NULL;
    FOR_INDEX (s, stmts) {
        Stmt *stmt = stmts[s];
        remap_assume(stmt);
        ptrdiff_t planned = hmgeti(lowering->plans, stmt);
        if (planned >= 0 && lowering->plans[planned].value.kind == PLAN_KERNEL) {
            Stmt **launch = launch_nest(lowering, lowering->plans[planned].value.partition);
            const Stmt *found = posts_make(lowering, stmts, s, launch);
            carrier = found ? found : carrier;
            APPEND_ALL(out, launch);
        } else {
            APPEND_ALL(out, lower_on_every_rank(lowering, stmt, planned >= 0));
        }
        if (carrier && stmt == carrier)
            arrput(out, runtime_call(lowering->program, stmt->at, "post_end", NULL));
    }
    return out;
}
