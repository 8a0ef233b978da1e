/* Makes ordinary procedures of statement functions, of intrinsics that are passed as arguments, and
 * of entries. The code of a procedure with entries moves to a subroutine that has all their dummies
 * and results, and a number that says where to start. */
#include <assert.h>

#include "flatten/steps.h"
#include "ir/intrinsic_table.h"

Unit *flatten_new_procedure(Unit *host, UnitKind kind, const char *name, Position at)
{
    Unit *unit = NEW(Unit, .kind = kind, .name = name_of(name), .at = at, .end = at, .host = host);
    unit->self = NEW(Symbol, .kind = SYMBOL_PROCEDURE, .name = unit->name, .at = at,
                     .owner = host ? host : unit, .attributes = ATTR_GENERATED, .interface = unit,
                     .definition = unit);
    if (host)
        arrput(host->contained, unit);
    return unit;
}

/* Makes `symbol` stand for a function that returns the value. */
static void define_as(Unit *function, Symbol *symbol, Type type, Expr *value)
{
    function->result = build_variable(function, "value", type);
    function->result->attributes |= ATTR_RESULT;
    function->body = STMTS(build_assign(function->at, build_symbol(function->result), value));
    function->self = symbol;
    symbol->kind = SYMBOL_PROCEDURE;
    symbol->interface = symbol->definition = function;
    symbol->attributes |= ATTR_GENERATED;
}

static void define_statement_function(Unit *unit, Symbol *symbol)
{
    Unit *function = flatten_new_procedure(unit, UNIT_FUNCTION, symbol->name, symbol->at);
    Expr *value = symbol->initial;
    FOR_EACH (member, symbol->members)
        value = copy_substituting(value, member,
                                  build_symbol(build_dummy(function, member->name, member->type)));
    symbol->initial = NULL;
    symbol->members = NULL;
    define_as(function, symbol, symbol->type, value);
}

/* The type that the specific name of an intrinsic takes. */
static Type specific_type(DefaultKinds kinds, Name name)
{
    if (name_among(name, "len index"))
        return (Type){TYPE_CHARACTER, 1, .length = build_star()};
    if (name_among(name, "iabs idim isign mod"))
        return type_integer(kinds.integer);
    if (name_among(name, "aimag conjg cabs csqrt cexp clog csin ccos"))
        return (Type){TYPE_COMPLEX, .kind = kinds.real};
    if (name[0] == 'z' || name_among(name, "dimag dconjg cdabs cdsqrt cdexp cdlog cdsin cdcos"))
        return (Type){TYPE_COMPLEX, .kind = kinds.double_precision};
    bool is_double = name_is(name, "idnint") || (name[0] == 'd' && !name_among(name, "dim dprod"));
    return (Type){TYPE_REAL, .kind = is_double ? kinds.double_precision : kinds.real};
}

static void define_intrinsic(Program *program, Unit *unit, Symbol *symbol)
{
    const Intrinsic *intrinsic = intrinsic_find(symbol->name, false);
    if (!intrinsic)
        return;
    Unit *function = flatten_new_procedure(unit, UNIT_FUNCTION, symbol->name, symbol->at);
    Expr **arguments = NULL;
    FOR_EACH (dummy, intrinsic->dummies)
        if (!dummy.is_optional)
            arrput(arguments,
                   build_symbol(build_dummy(function, dummy.keyword,
                                            specific_type(program->kinds, symbol->name))));
    Expr *value = intrinsic_call(program, symbol->name, arguments);
    symbol->attributes &= ~(unsigned)ATTR_INTRINSIC;
    define_as(function, symbol, value->type, value);
}

/* Entries */

/* An entry's own copy of a dummy or a result, which it only passes on. */
static Symbol *passed_on(Unit *entry, const Symbol *original)
{
    Symbol *copy = pool_copy(original, sizeof *original);
    copy->owner = entry;
    copy->attributes &= ~(unsigned)(ATTR_IN | ATTR_OUT | ATTR_EQUIVALENCED);
    if (copy->dimensions && !form_is_described(copy))
        copy->dimensions = VECTOR(Bounds, {build_integer(1), build_star()});
    if (copy->type.base == TYPE_CHARACTER && !constant_is_known(copy->type.length) &&
        !form_has_deferred_length(copy))
        copy->type.length = build_star();
    arrput(entry->symbols, copy);
    return copy;
}

/* What an entry passes for a result, which shares the storage of its own. */
static Symbol *result_argument(Unit *entry, const Symbol *result)
{
    assert(result && entry->result);
    if (types_agree(result->type, entry->result->type))
        return entry->result;
    Symbol *other = build_variable(entry, result->name, result->type);
    other->attributes |= ATTR_EQUIVALENCED;
    entry->result->attributes |= ATTR_EQUIVALENCED;
    arrput(entry->equivalences, EXPRS(build_symbol(entry->result), build_symbol(other)));
    return other;
}

static void forward(Unit *entry, int number, Unit *code, Symbol **results)
{
    Symbol **originals = entry->dummies;
    entry->dummies = NULL;
    entry->is_recursive = code->is_recursive;
    FOR_EACH (dummy, originals)
        arrput(entry->dummies, dummy ? passed_on(entry, dummy) : NULL);
    entry->result = entry->result ? passed_on(entry, entry->result) : NULL;
    Expr **arguments = EXPRS(build_integer(number));
    for (int i = 1; i < COUNT(code->dummies); i++) {
        Symbol *dummy = code->dummies[i];
        int position = dummy ? POSITION_OF(originals, dummy) : -1;
        assert(position < COUNT(entry->dummies));
        if (CONTAINS(results, dummy))
            arrput(arguments, build_symbol(result_argument(entry, dummy)));
        else
            arrput(arguments, position < 0 ? NULL : build_symbol(entry->dummies[position]));
    }
    Stmt *call = build_call_statement(entry->at, build_call(code->self, arguments));
    if (CONTAINS(originals, NULL)) {
        call->kind = STMT_RETURN;
        call->value->type = type_integer(4);
    }
    entry->body = STMTS(call);
}

/* Gives `code` all that the unit owns, and leaves the unit only its heading. */
static void move_code(Unit *unit, Unit *code)
{
    Unit heading = {.kind = unit->kind,
                    .name = unit->name,
                    .at = unit->at,
                    .end = unit->end,
                    .host = unit->host,
                    .self = unit->self,
                    .dummies = unit->dummies,
                    .result = unit->result};
    Symbol *self = code->self;
    *code = *unit;
    code->kind = UNIT_SUBROUTINE;
    code->self = self;
    code->name = self->name;
    code->dummies = NULL;
    code->result = NULL;
    code->entries = NULL;
    FOR_EACH (symbol, code->symbols)
        symbol->owner = code;
    FOR_EACH (inner, code->contained)
        inner->host = code;
    *unit = heading;
}

static Symbol **gather_dummies(Unit *code, Unit **entries)
{
    Symbol **results = NULL;
    FOR_EACH (entry, entries) {
        FOR_EACH (dummy, entry->dummies)
            ADD_ONCE(code->dummies, dummy);
        if (entry->result && form_allocates_result(entry->result))
            flatten_refuse(entry->at, "ENTRY in a function whose result has no fixed size");
        if (entry->result)
            ADD_ONCE(results, entry->result);
    }
    APPEND_ALL(code->dummies, results);
    return results;
}

static void split_entries(Program *program, Unit *unit)
{
    Unit **entries = VECTOR(Unit *, unit);
    APPEND_ALL(entries, unit->entries);
    Unit *code =
        flatten_new_procedure(NULL, UNIT_SUBROUTINE, pool_format("%s_code", unit->name), unit->at);
    move_code(unit, code);
    Symbol *start = build_dummy(code, "entry", type_integer(4));
    start->attributes |= ATTR_VALUE;
    Symbol **results = gather_dummies(code, entries);
    Stmt *jump =
        NEW(Stmt, .kind = STMT_COMPUTED_GOTO, .at = unit->at, .value = build_symbol(start));
    Stmt **stmts = walk_flat_stmts(code->body);
    FOR_EACH (stmt, stmts)
        if (stmt->kind == STMT_ENTRY) {
            Unit *entry = stmt->scope;
            *stmt = (Stmt){.kind = STMT_LABEL, .at = stmt->at, .label = build_fresh_label(code)};
            arrput(jump->items, build_label(stmt->label));
            entry->kind = unit->kind;
            entry->host = unit->host;
            forward(entry, COUNT(jump->items), code, results);
        }
    arrins(code->body, 0, jump);
    forward(unit, 0, code, results);
    FOR_EACH (dummy, code->dummies)
        if (dummy && !(dummy->attributes & ATTR_VALUE))
            dummy->attributes =
                (dummy->attributes & ~(unsigned)ATTR_RESULT) | ATTR_DUMMY | ATTR_OPTIONAL;
    entries[0] = code;
    APPEND_ALL(*(unit->host ? &unit->host->contained : &program->units), entries);
}

static bool define_if_intrinsic(Expr **slot, void *program)
{
    Symbol *symbol = (*slot)->symbol;
    if ((*slot)->kind == EXPR_SYMBOL && (symbol->attributes & ATTR_INTRINSIC))
        define_intrinsic(program, unit_procedure(symbol->owner), symbol);
    return true;
}

void flatten_procedures(Program *program)
{
    Unit **units = walk_units(program);
    FOR_EACH (unit, units) {
        FOR_EACH (symbol, unit->symbols)
            if (symbol->kind == SYMBOL_STATEMENT_FUNCTION)
                define_statement_function(unit, symbol);
        walk_all_exprs(unit->body, define_if_intrinsic, program);
        if (unit->entries)
            split_entries(program, unit);
    }
}
