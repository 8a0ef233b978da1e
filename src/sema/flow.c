/* Labels, which may be named before they are defined, and the constructs that EXIT and CYCLE
 * leave. */
#include "sema/flow.h"

#include "ir/walk.h"

typedef struct {
    Position at;
    LabelUse kind;
    bool is_named;
    Stmt *place;
    const Stmt *loop; /* the innermost around it, if any */
} Label;

typedef struct {
    const Expr *label;
    LabelUse use;
    Stmt **loops; /* around it */
} Reference;

struct Flow {
    struct {
        int key;
        Label *value;
    } * labels;
    Reference *references;
    Stmt **open; /* the constructs around the current statement, outermost first */
    int constructs_numbered;
};

static Stmt **open_loops(const Flow *flow)
{
    Stmt **loops = NULL;
    FOR_EACH (construct, flow->open)
        if (stmt_is_loop(construct))
            arrput(loops, construct);
    return loops;
}

static void define_label(Scope *scope, Flow *flow, Stmt *stmt, LabelUse kind)
{
    const Label *other = hmget(flow->labels, stmt->label);
    Stmt **loops = open_loops(flow);
    if (other)
        sema_error(scope, stmt->at, "label %d is also defined on line %d", stmt->label,
                   other->at.line);
    else
        hmput(flow->labels, stmt->label,
              NEW(Label, .at = stmt->at, .kind = kind, .place = stmt,
                  .loop = loops ? arrlast(loops) : NULL));
}

Flow *flow_open(Scope *scope)
{
    Flow *flow = NEW(Flow, 0);
    FOR_EACH (format, scope->unit->formats)
        define_label(scope, flow, format, LABEL_FORMAT);
    return flow;
}

void flow_place_label(Scope *scope, Stmt *stmt, Stmt ***out)
{
    if (stmt->label == 0)
        return;
    arrput(*out, NEW(Stmt, .kind = STMT_LABEL, .at = stmt->at, .label = stmt->label));
    define_label(scope, scope->flow, arrlast(*out), LABEL_TARGET);
    stmt->label = 0;
}

bool flow_refer(Scope *scope, Expr *label, LabelUse use)
{
    if (label->kind != EXPR_LABEL || !scope->flow)
        return sema_error(scope, label->at, "a label of an executable statement is needed here");
    arrput(scope->flow->references, ((Reference){label, use, open_loops(scope->flow)}));
    return true;
}

static void check_reference(Scope *scope, Reference reference)
{
    int number = (int)reference.label->value;
    Label *label = hmget(scope->flow->labels, number);
    if (!label)
        sema_error(scope, reference.label->at, "label %d is not defined", number);
    else if (!(label->kind & reference.use))
        sema_error(scope, reference.label->at, "label %d is %s", number,
                   label->kind == LABEL_FORMAT ? "on a FORMAT, and cannot be jumped to"
                                               : "not on a FORMAT statement");
    else
        label->is_named = true;
    if (label && label->loop && !CONTAINS(reference.loops, label->loop))
        label->place->is_entered = true;
}

static void keep_if_named(Stmt *stmt, Stmt ***out, void *context)
{
    Flow *flow = context;
    if (stmt->label == 0 || hmget(flow->labels, stmt->label)->is_named)
        arrput(*out, stmt);
}

void flow_close(Scope *scope)
{
    Unit *unit = scope->unit;
    FOR_EACH (reference, scope->flow->references)
        check_reference(scope, reference);
    if (hmlen(scope->flow->labels) == 0)
        return;
    unit->body = walk_rewrite(unit->body, keep_if_named, scope->flow);
    unit->formats = walk_rewrite(unit->formats, keep_if_named, scope->flow);
}

void flow_enter(Scope *scope, Stmt *construct)
{
    arrput(scope->flow->open, construct);
}

void flow_leave(Scope *scope)
{
    arrpop(scope->flow->open)->name = NULL;
}

void flow_resolve_jump(Scope *scope, Stmt *jump)
{
    Flow *flow = scope->flow;
    const char *word = jump->kind == STMT_EXIT ? "EXIT" : "CYCLE";
    for (int i = COUNT(flow->open) - 1; i >= 0; i--) {
        Stmt *construct = flow->open[i];
        if (jump->name ? construct->name != jump->name : !stmt_is_loop(construct))
            continue;
        if (jump->kind == STMT_CYCLE && !stmt_is_loop(construct))
            sema_error(scope, jump->at, "CYCLE names '%s', which is not a loop", jump->name);
        if (construct->construct == 0)
            construct->construct = ++flow->constructs_numbered;
        jump->construct = construct->construct;
        jump->name = NULL;
        return;
    }
    if (jump->name)
        sema_error(scope, jump->at, "%s is not within a construct named '%s'", word, jump->name);
    else
        sema_error(scope, jump->at, "%s is not within a loop", word);
}

bool flow_check_not_loop_index(Scope *scope, const Expr *variable)
{
    if (variable->kind != EXPR_SYMBOL || !scope->flow)
        return true;
    FOR_EACH (construct, scope->flow->open)
        if (construct->kind == STMT_DO && construct->target != variable &&
            construct->target->symbol == variable->symbol)
            return sema_error(scope, variable->at,
                              "'%s' is the index of the loop on line %d, and cannot be changed",
                              variable->symbol->name, construct->at.line);
    return true;
}
