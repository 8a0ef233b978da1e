/* What happens when a procedure or a construct is entered: bounds and lengths are fixed, automatic
 * variables allocated, and default values given. The symbols of constructs go to the procedure. */
#include "flatten/steps.h"

typedef struct {
    Rewriter *rewriter;
    Unit *scope;
    struct {
        const Symbol *key;
        bool value;
    } * opened;
} Entrance;

static void open_symbol(Entrance *entrance, Symbol *symbol);

static bool open_mentioned(Expr **slot, void *entrance)
{
    if ((*slot)->kind == EXPR_SYMBOL)
        open_symbol(entrance, (*slot)->symbol);
    return true;
}

static Expr *is_present(Rewriter *rewriter, Symbol *dummy)
{
    return dummy->attributes & ATTR_OPTIONAL ? INTRINSIC(rewriter, "present", build_symbol(dummy))
                                             : NULL;
}

/* Only the dummies of other entries may be absent from a declaration. */
static Expr *has_dummies_of(Rewriter *rewriter, Expr *value)
{
    Expr *all = NULL, **parts = walk_flat_expr(value);
    FOR_EACH (part, parts) {
        if (expr_is_intrinsic(part, "present"))
            return NULL;
        if (part->kind == EXPR_SYMBOL)
            all = build_and(all, is_present(rewriter, part->symbol));
    }
    return all;
}

static Expr *fixed(Rewriter *rewriter, Expr *value, const char *name)
{
    if (!value || value->kind == EXPR_STAR || value->kind == EXPR_TRIPLET ||
        constant_is_known(value))
        return value;
    Expr *variable = say_temporary(rewriter, name, type_integer(INDEX_KIND), 0);
    rewriter_open(rewriter);
    say_assign(rewriter, variable, value);
    say_if(rewriter, has_dummies_of(rewriter, value));
    return variable;
}

static void fix_size(Rewriter *rewriter, Symbol *symbol)
{
    Bounds *dimensions = NULL;
    FOR_INDEX (d, symbol->dimensions) {
        Bounds bounds = symbol->dimensions[d];
        bounds.lower =
            fixed(rewriter, bounds.lower, pool_format("%s_lower%d", symbol->name, d + 1));
        bounds.upper =
            fixed(rewriter, bounds.upper, pool_format("%s_upper%d", symbol->name, d + 1));
        arrput(dimensions, bounds);
    }
    symbol->dimensions = dimensions;
    Expr *length = fixed(rewriter, symbol->type.length, pool_format("%s_length", symbol->name));
    if (length != symbol->type.length)
        say_assign(rewriter, length,
                   build_extreme(rewriter->program, "max", EXPRS(length, build_integer(0))));
    symbol->type.length = length;
}

/* Makes the dummy a local, and returns a new one that takes its place. */
static Symbol *replace_dummy(Unit *unit, Symbol *dummy)
{
    Symbol *given = pool_copy(dummy, sizeof *dummy);
    given->name = name_of(pool_format("%s_given", dummy->name));
    unit->dummies[POSITION_OF(unit->dummies, dummy)] = given;
    dummy->attributes &= ~(unsigned)(ATTR_DUMMY | ATTR_VALUE);
    return given;
}

/* The copy is allocatable, and so is absent where its dummy is. */
static void copy_value(Rewriter *rewriter, Symbol *dummy)
{
    Symbol *given = replace_dummy(rewriter->unit, dummy);
    dummy->attributes |= ATTR_ALLOCATABLE;
    rewriter_open(rewriter);
    say_assign(rewriter, build_symbol(dummy), build_symbol(given));
    say_if(rewriter, is_present(rewriter, given));
}

/* An assumed shape is a descriptor with its own lower bounds, on the elements that are given. */
static void adopt_shape(Rewriter *rewriter, Symbol *array)
{
    Symbol *given = replace_dummy(rewriter->unit, array);
    Expr **lowers = NULL;
    FOR_EACH (bounds, array->dimensions)
        arrput(lowers, bounds.lower);
    say_call(rewriter, "adopt",
             EXPRS(build_symbol(array), build_symbol(given), build_index_array(lowers)));
}

/* It keeps its lower bounds, which tell it from one that was allocatable in the first place. */
static void allocate_result(Rewriter *rewriter, Symbol *result)
{
    Expr **triplets = NULL;
    FOR_INDEX (d, result->dimensions) {
        Bounds *bounds = &result->dimensions[d];
        arrput(triplets, build_triplet(bounds->lower, bounds->upper, NULL));
        bounds->upper = NULL;
    }
    result->attributes |= ATTR_ALLOCATABLE;
    say_allocate(rewriter, build_symbol(result), triplets, NULL);
}

static void open_variable(Entrance *entrance, Symbol *variable)
{
    Rewriter *rewriter = entrance->rewriter;
    unsigned attributes = variable->attributes;
    bool is_indirect = attributes & (ATTR_POINTER | ATTR_ALLOCATABLE);
    bool is_dummy = attributes & ATTR_DUMMY;
    fix_size(rewriter, variable);
    if (is_dummy && !is_indirect && form_is_described(variable))
        adopt_shape(rewriter, variable);
    else if ((attributes & ATTR_VALUE) && !form_is_by_value(variable))
        copy_value(rewriter, variable);
    else if ((attributes & ATTR_RESULT) && !is_indirect && form_allocates_result(variable))
        allocate_result(rewriter, variable);
    else if (form_is_automatic(variable))
        say_allocate(rewriter, build_symbol(variable), NULL, NULL);

    if (is_dummy &&
        ((attributes & (ATTR_IN | ATTR_OUT)) != ATTR_OUT || symbol_has_assumed_size(variable)))
        return;
    rewriter_open(rewriter);
    if (is_dummy || entrance->scope->kind == UNIT_CONSTRUCT)
        flatten_empty(rewriter, build_symbol(variable));
    if (!is_indirect)
        flatten_defaults(rewriter, build_symbol(variable));
    say_if(rewriter, is_present(rewriter, variable));
}

static void open_symbol(Entrance *entrance, Symbol *symbol)
{
    if (symbol->owner != entrance->scope || symbol->kind != SYMBOL_VARIABLE ||
        form_is_saved(symbol) || hmgeti(entrance->opened, symbol) >= 0)
        return;
    hmput(entrance->opened, symbol, true);
    walk_declaration(symbol, open_mentioned, entrance);
    if (symbol->at.file)
        entrance->rewriter->at = symbol->at;
    open_variable(entrance, symbol);
}

static void open_scope(Rewriter *rewriter, Unit *scope)
{
    Entrance entrance = {rewriter, scope, NULL};
    for (int i = 0, count = COUNT(scope->symbols); i < count; i++)
        open_symbol(&entrance, scope->symbols[i]);
}

/* A name of ASSOCIATE is a pointer to its selector, or a variable that holds its value. */
static void associate(Rewriter *rewriter, Symbol *name, Expr *selector)
{
    bool is_variable = expr_variable(selector) && !flatten_has_vector_subscript(selector);
    name->attributes &= ~(unsigned)ATTR_ASSOCIATED;
    name->dimensions = NULL;
    for (int d = 0; d < selector->rank; d++)
        arrput(name->dimensions, (Bounds){0});
    if (name->type.base == TYPE_CHARACTER)
        name->type.length = build_triplet(NULL, NULL, NULL);
    if (is_variable) {
        name->attributes |= ATTR_POINTER;
        expr_variable(selector)->attributes |= ATTR_TARGET;
        say_point(rewriter, build_symbol(name), selector);
        return;
    }
    if (name->dimensions || name->type.base == TYPE_CHARACTER)
        name->attributes |= ATTR_ALLOCATABLE;
    flatten_empty(rewriter, build_symbol(name));
    say_assign(rewriter, build_symbol(name), selector);
}

static void dissolve(Program *program, Unit *unit, Stmt *construct)
{
    Unit *scope = construct->scope;
    Rewriter *rewriter = say_begin(program, unit, construct->at);
    if (construct->kind == STMT_BLOCK)
        open_scope(rewriter, scope);
    FOR_INDEX (i, construct->items)
        associate(rewriter, scope->symbols[i], construct->items[i]);
    rewriter_emit_all(rewriter, construct->body);
    FOR_EACH (symbol, scope->symbols) {
        symbol->owner = unit;
        arrput(unit->symbols, symbol);
        if (symbol->kind == SYMBOL_VARIABLE && !form_is_saved(symbol))
            flatten_empty(rewriter, build_symbol(symbol));
    }
    APPEND_ALL(unit->data, scope->data);
    *construct = (Stmt){.kind = STMT_BLOCK,
                        .at = construct->at,
                        .construct = construct->construct,
                        .body = rewriter_close(rewriter)};
}

void flatten_scopes(Program *program, Unit *unit)
{
    Rewriter *rewriter = say_begin(program, unit, unit->at);
    open_scope(rewriter, unit);
    Stmt **stmts = walk_flat_stmts(unit->body);
    FOR_EACH (stmt, stmts)
        if (stmt->scope)
            dissolve(program, unit, stmt);
    rewriter_emit_all(rewriter, unit->body);
    unit->body = rewriter_close(rewriter);
}
