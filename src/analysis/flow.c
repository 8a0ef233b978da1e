/* A graph with a node for each statement. A question is a search along it, which mostly ends at a
 * nearby definition. In a long procedure, milestones keep the answers of the searches that passed
 * them, so that no stretch is searched again for the same variable. */
#include "analysis/flow.h"

#include "analysis/effects.h"
#include "analysis/usage.h"
#include "ir/constant.h"
#include "ir/walk.h"

enum { STMTS_PER_MILESTONE = 16 };

typedef struct {
    Symbol *variable;
    CoversArray *covers;
} Question;

typedef struct Node {
    Stmt *stmt;
    Use *uses;
    const Effects **callees;
    struct Node **successors;
    struct Node *after; /* where control goes once the whole statement is done */
    struct Node *head;  /* of a loop: where each iteration ends */
    int visit;
    int round; /* of flow_propagate, in which it was given `facts` */
    uint64_t facts;
    Symbol **written;            /* of a loop, once it has been asked to cover an array */
    Symbol **covered, **exposed; /* what CoversArray has said of it */
    struct Node *reached_from;   /* in the present search */
    bool is_milestone;
    struct {
        Question key;
        bool value;
    } * answers;
} Node;

struct Flow {
    Unit *unit;
    Node *start, *end;
    struct {
        const Stmt *key;
        Node *value;
    } * nodes;
    struct {
        int key;
        Node *value;
    } * labels;
    Node **constructs; /* those around the statement being added */
    Node **assigned_gotos;
    int visit, round;
};

Expr **flow_jump_labels(Stmt *stmt)
{
    Expr **labels = NULL;
    Expr **exprs = stmt->kind == STMT_ASSIGN_LABEL ? NULL : walk_flat_own_exprs(stmt);
    FOR_EACH (expr, exprs)
        if (expr->kind == EXPR_LABEL && !name_is(expr->keyword, "fmt"))
            arrput(labels, expr);
    return labels;
}

static Node *label_node(Flow *flow, int label)
{
    if (hmgeti(flow->labels, label) < 0)
        hmput(flow->labels, label, NEW(Node, 0));
    return hmget(flow->labels, label);
}

static Node *add_stmts(Flow *flow, Stmt **stmts, Node *after);

static Node *leave_construct(const Flow *flow, const Stmt *jump)
{
    for (int i = COUNT(flow->constructs) - 1; i >= 0; i--) {
        Node *construct = flow->constructs[i];
        if (construct->stmt != jump && construct->stmt->construct == jump->construct)
            return jump->kind == STMT_EXIT ? construct->after : construct->head;
    }
    return flow->end;
}

static void add_loop(Flow *flow, Node *node)
{
    node->head = node->stmt->kind == STMT_WHILE ? node : NEW(Node, 0);
    Node *body = add_stmts(flow, node->stmt->body, node->head);
    node->head->successors = VECTOR(Node *, body, node->after);
    if (node->head != node)
        arrput(node->successors, node->head);
}

static Node **successors_of(Flow *flow, Node *node)
{
    Stmt *stmt = node->stmt;
    Node **successors = NULL;
    switch (stmt->kind) {
    case STMT_DO:
    case STMT_WHILE:
    case STMT_CONCURRENT:
    case STMT_FORALL:
        add_loop(flow, node);
        return node->successors;
    case STMT_IF:
        if (stmt->is_task) /* some ranks always run it */
            return VECTOR(Node *, add_stmts(flow, stmt->body, node->after));
        return VECTOR(Node *, add_stmts(flow, stmt->body, node->after),
                      add_stmts(flow, stmt->otherwise, node->after));
    case STMT_WHERE:
        return VECTOR(Node *,
                      add_stmts(flow, stmt->body, add_stmts(flow, stmt->otherwise, node->after)));
    case STMT_SELECT:
        FOR_EACH (alternative, stmt->body)
            arrput(successors, add_stmts(flow, VECTOR(Stmt *, alternative), node->after));
        arrput(successors, node->after);
        return successors;
    case STMT_EXIT:
    case STMT_CYCLE:
        return VECTOR(Node *, leave_construct(flow, stmt));
    case STMT_RETURN:
        return VECTOR(Node *, flow->end);
    case STMT_ASSIGNED_GOTO:
        arrput(flow->assigned_gotos, node);
        return NULL;
    case STMT_GOTO:
    case STMT_ARITHMETIC_IF:
        return NULL;
    default:
        return VECTOR(Node *, add_stmts(flow, stmt->body, node->after));
    }
}

static Node *add_stmt(Flow *flow, Stmt *stmt, Node *after)
{
    Node *node = stmt->kind == STMT_LABEL ? label_node(flow, stmt->label) : NEW(Node, 0);
    node->stmt = stmt;
    node->after = after;
    node->uses = usage_of_stmt(stmt);
    APPEND_ALL(node->uses, usage_of_specifications(stmt));
    hmput(flow->nodes, stmt, node);
    arrput(flow->constructs, node);
    node->successors = successors_of(flow, node);
    (void)arrpop(flow->constructs);
    Expr **labels = flow_jump_labels(stmt);
    FOR_EACH (label, labels)
        arrput(node->successors, label_node(flow, (int)label->value));
    Expr **exprs = walk_flat_own_exprs(stmt);
    FOR_EACH (expr, exprs)
        if (expr->kind == EXPR_CALL)
            arrput(node->callees, effects_of_call(expr));
    return node;
}

static Node *add_stmts(Flow *flow, Stmt **stmts, Node *after)
{
    for (int i = COUNT(stmts) - 1; i >= 0; i--) {
        after = add_stmt(flow, stmts[i], after);
        after->is_milestone = (i + 1) % STMTS_PER_MILESTONE == 0;
    }
    return after;
}

Flow *flow_of_stmts(Stmt **stmts)
{
    Flow *flow = NEW(Flow, .end = NEW(Node, 0));
    flow->start = add_stmts(flow, stmts, flow->end);
    FOR_EACH (jump, flow->assigned_gotos)
        for (int i = 0; i < hmlen(flow->labels); i++)
            arrput(jump->successors, flow->labels[i].value);
    return flow;
}

Flow *flow_of_unit(Unit *unit)
{
    Flow *flow = flow_of_stmts(unit->body);
    flow->unit = unit;
    return flow;
}

void flow_add_part(Flow *flow, const Stmt *part, const Stmt *loop, Symbol **read_later)
{
    const Node *whole = hmget(flow->nodes, loop);
    if (!whole)
        return;
    Node *rest = NEW(Node, .successors = VECTOR(Node *, whole->after));
    FOR_EACH (variable, read_later)
        arrput(rest->uses, ((Use){.variable = variable, .flags = USE_READ}));
    hmput(flow->nodes, part, NEW(Node, .after = rest, .head = whole->head));
}

static bool is_shared(const Flow *flow, const Symbol *variable)
{
    return variable->common || unit_procedure(variable->owner) != flow->unit ||
           ((variable->attributes & ATTR_EQUIVALENCED) && variable->owner->commons);
}

/* Whether someone may read it after the procedure has returned. */
static bool outlives(const Flow *flow, const Symbol *variable)
{
    if (!flow->unit || flow->unit->kind == UNIT_PROGRAM || (variable->attributes & ATTR_WORKSPACE))
        return false;
    return is_shared(flow, variable) || (variable->attributes & (ATTR_DUMMY | ATTR_RESULT)) ||
           (flow->unit->entries && (variable->attributes & ATTR_SAVE));
}

static bool reads(const Flow *flow, const Node *node, const Symbol *variable)
{
    FOR_EACH (use, node->uses)
        if ((use.flags & USE_READ) && effects_may_share_storage(use.variable, variable))
            return true;
    if (variable->attributes & ATTR_WORKSPACE)
        return false;
    FOR_EACH (callee, node->callees) {
        bool is_within_reach = is_shared(flow, variable) || (flow->unit && flow->unit->contained) ||
                               (variable->attributes & ATTR_TARGET);
        if (effects_touch(callee->reads, variable) || (callee->is_opaque && is_within_reach) ||
            (callee->acts && variable->common))
            return true;
    }
    return false;
}

static bool overwrites(const Node *node, const Symbol *variable)
{
    FOR_EACH (use, node->uses)
        if ((use.flags & USE_OVERWRITE) && use.variable == variable &&
            use.designator->kind == EXPR_SYMBOL && use.designator->rank == 0)
            return node->stmt->kind != STMT_IO;
    return false;
}

/* Each loop of a procedure asks this of all that follow it. */
static bool is_covered(Node *loop, Symbol *array, CoversArray *covers, void *context)
{
    if (!loop->written)
        loop->written = effects_written(VECTOR(Stmt *, loop->stmt));
    if (loop->head && !CONTAINS(loop->written, array))
        return false;
    if (!CONTAINS(loop->covered, array) && !CONTAINS(loop->exposed, array)) {
        if (covers(loop->stmt, array, context))
            arrput(loop->covered, array);
        else
            arrput(loop->exposed, array);
    }
    return CONTAINS(loop->covered, array);
}

static void reach(Flow *flow, Node *node, Node *from, Node ***reached)
{
    if (node->visit == flow->visit)
        return;
    node->visit = flow->visit;
    node->reached_from = from;
    arrput(*reached, node);
}

/* Starts a search, which reaches each node once. */
static Node **begin_search(Flow *flow, Node *from)
{
    Node **reached = NULL;
    flow->visit++;
    reach(flow, from, NULL, &reached);
    return reached;
}

/* Goes on from a node that does not read the variable, to those that its value gets to. */
static void reach_next(Flow *flow, Node *node, Question question, void *context, Node ***reached)
{
    if (node == flow->end && flow->unit && flow->unit->kind != UNIT_PROGRAM &&
        (question.variable->attributes & ATTR_SAVE))
        reach(flow, flow->start, node, reached);
    if (question.covers && (node->head || (node->stmt && node->stmt->is_task)) &&
        is_covered(node, question.variable, question.covers, context))
        reach(flow, node->after, node, reached);
    else if (!overwrites(node, question.variable))
        FOR_EACH (successor, node->successors)
            reach(flow, successor, node, reached);
}

/* Breadth first, so that the nearest read ends it. Returns that, or null. */
static Node *find_need(Flow *flow, Question question, void *context, Node ***reached)
{
    FOR_EACH (node, *reached) {
        if (node->answers && hmgeti(node->answers, question) >= 0) {
            if (hmget(node->answers, question))
                return node;
        } else if (reads(flow, node, question.variable) ||
                   (node == flow->end && outlives(flow, question.variable))) {
            return node;
        } else {
            reach_next(flow, node, question, context, reached);
        }
    }
    return NULL;
}

static bool is_needed(Flow *flow, Node *from, Symbol *variable, CoversArray *covers, void *context)
{
    if (flow->unit &&
        ((variable->attributes & (ATTR_TARGET | ATTR_VOLATILE)) || effects_holds_pointer(variable)))
        return true;
    Question question = {variable, covers};
    Node **reached = begin_search(flow, from);
    Node *need = find_need(flow, question, context, &reached);
    for (Node *node = need; node; node = node->reached_from)
        if (node->is_milestone)
            hmput(node->answers, question, true);
    FOR_EACH (node, reached)
        if (node->is_milestone && !need)
            hmput(node->answers, question, false);
    return need;
}

bool flow_needed_after(Flow *flow, const Stmt *stmt, Symbol *variable, CoversArray *covers,
                       void *context)
{
    Node *node = hmget(flow->nodes, stmt);
    return !node || is_needed(flow, node->after, variable, covers, context);
}

bool flow_needed_from(Flow *flow, const Stmt *stmt, Symbol *variable, CoversArray *covers,
                      void *context)
{
    return is_needed(flow, hmget(flow->nodes, stmt), variable, covers, context);
}

bool flow_needed_across(Flow *flow, const Stmt *loop, Symbol *variable)
{
    Node *node = hmget(flow->nodes, loop);
    return !node || is_needed(flow, node->head, variable, NULL, NULL);
}

bool flow_needed_at_start(Flow *flow, Symbol *variable)
{
    return is_needed(flow, flow->start, variable, NULL, NULL);
}

bool flow_search(Flow *flow, const Stmt *stmt, FlowJudge *judge, void *context)
{
    Node **reached = begin_search(flow, hmget(flow->nodes, stmt)->after);
    FOR_EACH (node, reached) {
        FlowVerdict verdict =
            node->stmt || node == flow->end ? judge(node->stmt, context) : FLOW_GOES_ON;
        if (verdict == FLOW_FOUND)
            return true;
        if (verdict == FLOW_GOES_ON)
            FOR_EACH (successor, node->successors)
                reach(flow, successor, node, &reached);
    }
    return false;
}

static bool surely_runs(const Stmt *loop)
{
    int64_t first = 0;
    int64_t last = 0;
    return loop->kind == STMT_DO && !loop->step && constant_integer(loop->first, &first) &&
           constant_integer(loop->last, &last) && first <= last;
}

static uint64_t facts_of(const Flow *flow, const Node *node)
{
    return node->round == flow->round ? node->facts : 0;
}

static void bring_facts(Flow *flow, Node *node, uint64_t facts, Node ***pending)
{
    uint64_t known = facts_of(flow, node);
    if (facts & ~known)
        arrput(*pending, node);
    node->round = flow->round;
    node->facts = known | facts;
}

uint64_t flow_propagate(Flow *flow, uint64_t facts, FlowTransfer *transfer, void *context)
{
    Node **pending = NULL;
    flow->round++;
    bring_facts(flow, flow->start, facts, &pending);
    for (int i = 0; i < hmlen(flow->nodes); i++)
        if (flow->nodes[i].key->kind == STMT_ENTRY)
            bring_facts(flow, flow->nodes[i].value, facts, &pending);
    while (COUNT(pending) > 0) {
        Node *node = arrpop(pending);
        uint64_t after = node->stmt ? transfer(node->stmt, node->facts, context) : node->facts;
        if (node->stmt && surely_runs(node->stmt))
            bring_facts(flow, node->head->successors[0], after, &pending);
        else
            FOR_EACH (successor, node->successors)
                bring_facts(flow, successor, after, &pending);
    }
    return facts_of(flow, flow->end);
}

uint64_t flow_facts_before(Flow *flow, const Stmt *stmt)
{
    return facts_of(flow, hmget(flow->nodes, stmt));
}
