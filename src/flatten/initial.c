/* The subroutine that gives saved variables and named constants the values that their declarations
 * in C cannot. What it sets is marked ATTR_IN_DATA, and so is declared outside all functions. */
#include "flatten/steps.h"

typedef struct {
    Program *program;
    Unit *start;
} Start;

static void set_variable(Rewriter *rewriter, Symbol *variable)
{
    bool is_indirect = variable->attributes & (ATTR_POINTER | ATTR_ALLOCATABLE);
    if (variable->initial ? form_is_initialized(variable)
                          : is_indirect || !flatten_has_defaults(variable->type))
        return;
    variable->attributes |= ATTR_IN_DATA;
    rewriter->at = variable->at;
    if (!variable->initial)
        flatten_defaults(rewriter, build_symbol(variable));
    else
        (is_indirect ? say_point : say_assign)(rewriter, build_symbol(variable), variable->initial);
}

/* Sets a constant where it is first met, after those that its value mentions. */
static bool set_constant(Expr **slot, void *context)
{
    const Start *start = context;
    Symbol *constant = (*slot)->symbol;
    if ((*slot)->kind != EXPR_SYMBOL || constant->kind != SYMBOL_CONSTANT || !constant->initial ||
        (constant->attributes & ATTR_IN_DATA) || form_is_initialized(constant))
        return true;
    constant->attributes |= ATTR_IN_DATA;
    if (form_has_assumed_length(constant))
        flatten_refuse(constant->at, "a named constant whose length hpfc cannot evaluate");
    constant->kind = SYMBOL_VARIABLE;
    Stmt *store = build_assign(constant->at, build_symbol(constant), constant->initial);
    Stmt **stmts = flatten_stmts(start->program, start->start, STMTS(store));
    constant->kind = SYMBOL_CONSTANT;
    walk_all_exprs(stmts, set_constant, context);
    APPEND_ALL(start->start->body, stmts);
    return true;
}

void flatten_initial_values(Program *program)
{
    Start start = {program, flatten_new_procedure(NULL, UNIT_SUBROUTINE, FLATTEN_START, NOWHERE)};
    Rewriter *rewriter = say_begin(program, start.start, NOWHERE);
    Unit **units = walk_units(program);
    FOR_EACH (unit, units) {
        FOR_EACH (symbol, unit->symbols)
            if (symbol->kind == SYMBOL_VARIABLE && form_is_saved(symbol))
                set_variable(rewriter, symbol);
        FOR_EACH (set, unit->data)
            flatten_data(rewriter, set);
    }
    Stmt **variables = flatten_stmts(program, start.start, rewriter_close(rewriter));
    walk_all_exprs(variables, set_constant, &start);
    FOR_EACH (unit, units)
        walk_all_exprs(unit->body, set_constant, &start);
    APPEND_ALL(start.start->body, variables);
    if (!start.start->body)
        return;
    arrput(program->units, start.start);
    Unit *main = program_main(program);
    if (main)
        arrins(main->body, 0, build_call_statement(main->at, build_call(start.start->self, NULL)));
}
