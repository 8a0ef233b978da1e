/* The runtime's module as an imported unit, whose symbols are made as they are first used. */
#include "lower/runtime.h"

#include "ir/build.h"
#include "ir/constant.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"

static Symbol *module_symbol(Program *program, SymbolKind kind, const char *text, Type type)
{
    if (!program->runtime)
        program->runtime =
            NEW(Unit, .kind = UNIT_MODULE, .name = name_of("hpfc_runtime"), .is_imported = true);
    Name name = name_of(text);
    FOR_EACH (symbol, program->runtime->symbols)
        if (symbol->name == name)
            return symbol;
    Symbol *symbol = build_declared(program->runtime, kind, name);
    symbol->type = type;
    return symbol;
}

static const char *prefixed(const char *name)
{
    return pool_format("hpfc_%s", name);
}

Expr *runtime_function(Program *program, const char *name, Type result, Expr **arguments)
{
    return build_call(module_symbol(program, SYMBOL_PROCEDURE, prefixed(name), result), arguments);
}

Stmt *runtime_call(Program *program, Position at, const char *name, Expr **arguments)
{
    return build_call_statement(at, runtime_function(program, name, (Type){0}, arguments));
}

bool runtime_is_call(const Program *program, const Stmt *stmt, const char *name)
{
    return stmt->kind == STMT_CALL && stmt->value->kind == EXPR_CALL &&
           stmt->value->symbol->owner == program->runtime &&
           name_is(stmt->value->symbol->name, prefixed(name));
}

Expr *runtime_constant(Program *program, const char *name)
{
    return build_symbol(module_symbol(program, SYMBOL_CONSTANT, prefixed(name), type_integer(4)));
}

static Type derived_type(Program *program, const char *name)
{
    return (Type){.base = TYPE_DERIVED,
                  .derived = module_symbol(program, SYMBOL_TYPE, name, (Type){0})};
}

Type runtime_type(Program *program, const char *name)
{
    return derived_type(program, prefixed(name));
}

Symbol *runtime_component(Type structure, const char *name, Type type, int rank)
{
    FOR_EACH (member, structure.derived->members)
        if (name_is(member->name, name))
            return member;
    Symbol *component = NEW(Symbol, .kind = SYMBOL_COMPONENT, .name = name_of(name), .type = type,
                            .owner = structure.derived->owner);
    for (int d = 0; d < rank; d++)
        arrput(component->dimensions, ((Bounds){build_integer(1), build_integer(MAX_RANK)}));
    arrput(structure.derived->members, component);
    return component;
}

Type runtime_pointer_type(Program *program)
{
    return derived_type(program, "c_ptr");
}

Expr *runtime_null(Program *program)
{
    return build_symbol(
        module_symbol(program, SYMBOL_CONSTANT, "c_null_ptr", runtime_pointer_type(program)));
}

Expr *runtime_is_set(Program *program, Expr *pointer)
{
    return build_call(module_symbol(program, SYMBOL_PROCEDURE, "c_associated", type_logical()),
                      EXPRS(pointer));
}

Expr *runtime_are_same(Program *program, Expr *left, Expr *right)
{
    Expr *test = runtime_is_set(program, left);
    arrput(test->operands, right);
    return test;
}

Expr *runtime_procedure_address(Program *program, Symbol *procedure)
{
    return build_call(
        module_symbol(program, SYMBOL_PROCEDURE, "c_funloc", runtime_pointer_type(program)),
        EXPRS(build_symbol(procedure)));
}

Expr *runtime_text(Program *program, const char *text)
{
    Symbol *end = module_symbol(program, SYMBOL_CONSTANT, "c_null_char", build_string(" ")->type);
    return build_binary(OP_CONCAT, build_string(text), build_symbol(end));
}

const char *runtime_place_text(Position at)
{
    return pool_format("%s:%d", at.file ? at.file->path : "", at.line);
}

Expr *runtime_place(Program *program, Position at)
{
    return runtime_text(program, runtime_place_text(at));
}

Stmt *runtime_point(Program *program, Position at, Expr *address, Symbol *pointer, Expr *length)
{
    Symbol *procedure = module_symbol(program, SYMBOL_PROCEDURE, "c_f_pointer", (Type){0});
    Expr *shape = build_array(length->type, EXPRS(length));
    return build_call_statement(
        at, build_call(procedure, EXPRS(address, build_symbol(pointer), shape)));
}

static Expr *index_kind(const Program *program)
{
    return build_integer_of_kind(INDEX_KIND, program->kinds.integer);
}

Expr *runtime_element_bytes(const Program *program, const Expr *variable)
{
    int64_t bytes = 0;
    if (constant_type_bytes(variable->type, &bytes))
        return build_integer_of_kind(bytes, INDEX_KIND);
    Expr *bits =
        intrinsic_call(program, "storage_size", EXPRS(copy_expr(variable), index_kind(program)));
    return build_binary(OP_DIVIDE, bits, build_integer_of_kind(8, program->kinds.integer));
}

Expr *runtime_bytes(const Program *program, const Expr *variable)
{
    Expr *element = runtime_element_bytes(program, variable);
    if (variable->rank == 0)
        return element;
    Expr *count =
        intrinsic_call(program, "size", EXPRS(copy_expr(variable), NULL, index_kind(program)));
    return build_multiply(element, count);
}

Expr *runtime_handle(Program *program, Symbol *array)
{
    return runtime_function(program, "handle", runtime_pointer_type(program),
                            EXPRS(build_symbol(array)));
}

bool runtime_is_handle(const Expr *expr)
{
    return expr->kind == EXPR_CALL && (expr->symbol->attributes & ATTR_GENERATED) &&
           name_is(expr->symbol->name, "hpfc_handle");
}

Symbol *runtime_state(Program *program, Unit *unit, const char *role, Position at)
{
    Symbol *state =
        build_variable(unit, pool_format("%s_%d", role, at.line), runtime_pointer_type(program));
    state->initial = runtime_null(program);
    state->attributes |= ATTR_SAVE;
    return state;
}

Expr *runtime_type_code(Program *program, Type type)
{
    static const char *const classes[] = {[TYPE_INTEGER] = "integer",
                                          [TYPE_REAL] = "real",
                                          [TYPE_COMPLEX] = "complex",
                                          [TYPE_LOGICAL] = "logical",
                                          [TYPE_CHARACTER] = "character"};
    return build_add(runtime_constant(program, classes[type.base]), build_integer(type.kind));
}
