/* Constructors of statements and symbols, for the passes that generate code. */
#include "ir/build.h"
#include "ir/directive.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"

Stmt *build_assign(Position at, Expr *target, Expr *value)
{
    return NEW(Stmt, .kind = STMT_ASSIGN, .at = at, .target = target, .value = value);
}

Stmt *build_call_statement(Position at, Expr *call)
{
    return NEW(Stmt, .kind = STMT_CALL, .at = at, .value = call);
}

Stmt *build_if(Position at, Expr *condition, Stmt **body, Stmt **otherwise)
{
    return NEW(Stmt, .kind = STMT_IF, .at = at, .condition = condition, .body = body,
               .otherwise = otherwise);
}

Stmt *build_if_so(const Program *program, Position at, const char *inquiry, Expr *object,
                  Stmt **body)
{
    return build_if(at, intrinsic_call(program, inquiry, EXPRS(object)), body, NULL);
}

Stmt **build_if_there(const Program *program, Position at, const Expr *object, Stmt **body)
{
    static const struct {
        Attribute attribute;
        const char *inquiry;
    } tests[] = {
        {ATTR_ALLOCATABLE, "allocated"}, {ATTR_POINTER, "associated"}, {ATTR_OPTIONAL, "present"}};
    bool is_whole = object->kind == EXPR_SYMBOL || object->kind == EXPR_COMPONENT;
    for (int i = 0; is_whole && i < LENGTH_OF(tests); i++)
        if (object->symbol->attributes & tests[i].attribute)
            body = STMTS(build_if_so(program, at, tests[i].inquiry, copy_plain(object), body));
    return body;
}

Stmt *build_do(Position at, Symbol *index, Expr *first, Expr *last, Expr *step, Stmt **body)
{
    return NEW(Stmt, .kind = STMT_DO, .at = at, .target = build_symbol(index), .first = first,
               .last = last, .step = step, .body = body);
}

Stmt *build_while(Position at, Expr *condition, Stmt **body)
{
    return NEW(Stmt, .kind = STMT_WHILE, .at = at, .condition = condition, .body = body);
}

void build_test_within(Stmt *loop, Stmt **before)
{
    static const int UNNAMED = -1; /* no other construct has it, and the nearest is the loop */
    if (!loop->construct)
        loop->construct = UNNAMED;
    Stmt *exit = NEW(Stmt, .kind = STMT_EXIT, .at = loop->at, .construct = loop->construct);
    arrput(before, build_if(loop->at, build_unary(OP_NOT, loop->condition), STMTS(exit), NULL));
    APPEND_ALL(before, loop->body);
    loop->body = before;
    loop->condition = NULL;
}

Stmt *build_go_to(Position at, int64_t label)
{
    return NEW(Stmt, .kind = STMT_GOTO, .at = at, .items = EXPRS(build_label((int)label)));
}

Stmt *build_comment(Position at, const char *text)
{
    return NEW(Stmt, .kind = STMT_COMMENT, .at = at, .name = text);
}

Advice *build_own_advice(Stmt *loop)
{
    loop->advice =
        loop->advice ? pool_copy(loop->advice, sizeof(Advice)) : NEW(Advice, .at = loop->at);
    return loop->advice;
}

int build_fresh_label(Unit *unit)
{
    enum { GREATEST_LABEL = 99999 };
    Stmt **stmts = walk_flat_stmts(unit->body);
    APPEND_ALL(stmts, unit->formats);
    for (;;) {
        int label = GREATEST_LABEL - unit->fresh_labels++;
        bool is_used = false;
        FOR_EACH (stmt, stmts)
            is_used |= stmt->label == label;
        if (!is_used)
            return label;
    }
}

Symbol *build_declared(Unit *unit, SymbolKind kind, const char *name)
{
    Symbol *symbol = NEW(Symbol, .kind = kind, .name = name_of(name), .at = unit->at, .owner = unit,
                         .attributes = ATTR_GENERATED);
    arrput(unit->symbols, symbol);
    return symbol;
}

Symbol *build_variable(Unit *unit, const char *name, Type type)
{
    Symbol *symbol = build_declared(unit, SYMBOL_VARIABLE, name);
    symbol->type = type;
    return symbol;
}

Symbol *build_allocatable(Unit *unit, const char *name, Type type, int rank)
{
    Symbol *symbol = build_variable(unit, name, type);
    symbol->attributes |= ATTR_ALLOCATABLE;
    for (int d = 0; d < rank; d++)
        arrput(symbol->dimensions, (Bounds){0});
    return symbol;
}

Symbol *build_pointer(Unit *unit, const char *name, Type type, int rank)
{
    Symbol *pointer = build_allocatable(unit, name, type, rank);
    pointer->attributes = ATTR_GENERATED | ATTR_POINTER | ATTR_CONTIGUOUS;
    return pointer;
}

Symbol *build_dummy(Unit *unit, const char *name, Type type)
{
    Symbol *dummy = build_variable(unit, name, type);
    dummy->attributes |= ATTR_DUMMY;
    arrput(unit->dummies, dummy);
    return dummy;
}

Symbol *build_vector(Unit *unit, const char *name, Type type, int length)
{
    Symbol *symbol = build_variable(unit, name, type);
    symbol->dimensions = VECTOR(Bounds, {build_integer(1), build_integer(length)});
    return symbol;
}

void build_move_symbol(Symbol *symbol, Unit *to)
{
    int position = POSITION_OF(symbol->owner->symbols, symbol);
    if (position >= 0)
        arrdel(symbol->owner->symbols, position);
    symbol->owner = to;
    arrput(to->symbols, symbol);
    FOR_EACH (member, symbol->members)
        if (member->kind == SYMBOL_COMPONENT)
            member->owner = to;
}

Stmt *build_allocate(Position at, Symbol *array, const Bounds *bounds)
{
    Expr **triplets = NULL;
    FOR_INDEX (d, array->dimensions)
        arrput(triplets, build_triplet(bounds[d].lower, bounds[d].upper, NULL));
    Expr *item = triplets ? build_subscript(build_symbol(array), triplets) : build_symbol(array);
    return NEW(Stmt, .kind = STMT_ALLOCATE, .at = at, .items = EXPRS(item));
}

Stmt *build_deallocate(Position at, Symbol *array)
{
    return NEW(Stmt, .kind = STMT_DEALLOCATE, .at = at, .items = EXPRS(build_symbol(array)));
}
