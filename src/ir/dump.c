/* Writes the tree as indented text: a line for each symbol and statement, and expressions in prefix
 * form with their types. It shares nothing with the Fortran printer, so each can check the other.
 */
#include "ir/dump.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "ir/constant.h"
#include "ir/directive.h"

typedef struct {
    FILE *out;
    int level;
    const Stmt **constructs; /* that are open */
    const Unit **interfaces; /* likewise */
} Dumper;

static void dump_expr(Dumper *dumper, const Expr *expr);
static void dump_scope(Dumper *dumper, const Unit *unit);

/* Writes the word at this position in a blank-separated list. */
static void put_word(const Dumper *dumper, const char *words, unsigned position)
{
    for (; position > 0; position--)
        words = strchr(words, ' ') + 1;
    fprintf(dumper->out, "%.*s", (int)strcspn(words, " "), words);
}

static void new_line(const Dumper *dumper, const char *text)
{
    fprintf(dumper->out, "\n%*s%s", 2 * dumper->level, "", text);
}

/* Expressions */

static void dump_type(const Dumper *dumper, Type type)
{
    if (type.base == TYPE_DERIVED)
        fprintf(dumper->out, ":%s", type.derived->name);
    else if (type.base != TYPE_NONE)
        fprintf(dumper->out, ":%c%d", " irzlc"[type.base], type.kind);
}

static void dump_text(const Dumper *dumper, const char *text, int64_t length)
{
    fputc('"', dumper->out);
    for (int64_t i = 0; i < length; i++) {
        unsigned char character = text[i];
        bool is_plain = isprint(character) && character != '"' && character != '\\';
        fprintf(dumper->out, is_plain ? "%c" : "\\x%02x", character);
    }
    fputc('"', dumper->out);
}

static void dump_head(const Dumper *dumper, const Expr *expr)
{
    if (expr->kind == EXPR_INTEGER || expr->kind == EXPR_LOGICAL || expr->kind == EXPR_LABEL)
        fprintf(dumper->out, "%" PRId64, expr->value);
    else if (expr->kind == EXPR_STRING || expr->kind == EXPR_HOLLERITH)
        dump_text(dumper, expr->text, expr->value);
    else if (expr->kind == EXPR_REAL || expr->kind == EXPR_BOZ)
        fputs(expr->text, dumper->out);
    else if (expr->kind == EXPR_UNARY || expr->kind == EXPR_BINARY)
        put_word(dumper, "+ - * / ** // == /= < <= > >= not and or eqv neqv defined", expr->op);
    else if (expr->kind == EXPR_SYMBOL)
        fputs(expr->symbol->name, dumper->out);
    else
        put_word(dumper,
                 "- - complex - - - - - subscript substring component triplet - - paren call "
                 "intrinsic array structure implied-do * - name apply",
                 expr->kind);
    if (expr->kind == EXPR_CALL || expr->kind == EXPR_COMPONENT || expr->kind == EXPR_INTRINSIC)
        fprintf(dumper->out, "-%s", expr->symbol ? expr->symbol->name : expr->name);
    if (expr->kind != EXPR_SYMBOL || expr->symbol->kind != SYMBOL_PROCEDURE)
        dump_type(dumper, expr->type);
    if (expr->rank > 0)
        fprintf(dumper->out, "[%d]", expr->rank);
}

static void dump_expr(Dumper *dumper, const Expr *expr)
{
    if (!expr) {
        fputs(" _", dumper->out);
        return;
    }
    fputc(' ', dumper->out);
    if (expr->keyword)
        fprintf(dumper->out, "%s=", expr->keyword);
    fputs(COUNT(expr->operands) ? "(" : "", dumper->out);
    dump_head(dumper, expr);
    FOR_EACH (operand, expr->operands)
        dump_expr(dumper, operand);
    fputs(COUNT(expr->operands) ? ")" : "", dumper->out);
}

static void dump_exprs(Dumper *dumper, const char *title, Expr *const *exprs)
{
    if (exprs)
        fprintf(dumper->out, " %s", title);
    FOR_INDEX (i, exprs)
        dump_expr(dumper, exprs[i]);
}

static void dump_field(Dumper *dumper, const char *title, const Expr *expr)
{
    if (!expr)
        return;
    fprintf(dumper->out, " %s", title);
    dump_expr(dumper, expr);
}

/* Directives */

/* A constant counts by its value, however the directive spelt it. */
static void dump_coefficient(Dumper *dumper, const char *title, const Expr *expr)
{
    int64_t value = 0;
    if (constant_integer(expr, &value))
        fprintf(dumper->out, " %s %" PRId64, title, value);
    else
        dump_field(dumper, title, expr);
}

static void dump_mapping(Dumper *dumper, const Mapping *mapping)
{
    if (!mapping)
        return;
    fputc(' ', dumper->out);
    put_word(dumper, "mapped described transcribed", mapping->style);
    if (mapping->target)
        fprintf(dumper->out, " with %s", mapping->target->name);
    FOR_EACH (subscript, mapping->subscripts) {
        fputc(' ', dumper->out);
        put_word(dumper, "follow fixed replicate", subscript.kind);
        if (subscript.kind == ALIGN_FOLLOW)
            fprintf(dumper->out, "%s-%d", subscript.from_lower_bound ? "-colon" : "",
                    subscript.dimension);
        dump_coefficient(dumper, "stride", subscript.stride);
        dump_coefficient(dumper, "offset", subscript.offset);
    }
    FOR_EACH (format, mapping->formats) {
        fputc(' ', dumper->out);
        put_word(dumper, "whole block cyclic gen_block indirect", format.kind);
        dump_field(dumper, "of", format.argument);
    }
    dump_field(dumper, "onto", mapping->onto);
}

static void dump_advice(Dumper *dumper, const Advice *advice)
{
    if (!advice)
        return;
    fputs(advice->independent ? " independent" : "", dumper->out);
    fputs(advice->resident ? " resident" : "", dumper->out);
    FOR_EACH (row, advice->matrix)
        FOR_INDEX (i, row)
            fprintf(dumper->out, "%s%lld", i ? "," : " row=", (long long)row[i]);
    dump_exprs(dumper, "new", advice->fresh);
    dump_exprs(dumper, "reduction", advice->reductions);
    dump_exprs(dumper, "filled", advice->filled);
    dump_exprs(dumper, "stripes", advice->stripes);
    dump_field(dumper, "weight", advice->weight);
    dump_field(dumper, "home", advice->home);
}

/* Statements */

/* Constructs' numbers are arbitrary, so a jump shows how many it leaves. */
static void dump_jump(const Dumper *dumper, const Stmt *jump)
{
    int outer = COUNT(dumper->constructs) - 1;
    while (outer > 0 && dumper->constructs[outer]->construct != jump->construct)
        outer--;
    fprintf(dumper->out, " %d", COUNT(dumper->constructs) - outer);
}

static void dump_fields(Dumper *dumper, const Stmt *stmt)
{
    if (stmt->kind == STMT_LABEL || stmt->kind == STMT_FORMAT)
        fprintf(dumper->out, " %d", stmt->label);
    if (stmt->kind == STMT_EXIT || stmt->kind == STMT_CYCLE)
        dump_jump(dumper, stmt);
    if (stmt->kind == STMT_IO || stmt->kind == STMT_STOP || stmt->kind == STMT_FORMAT ||
        stmt->kind == STMT_COMMENT)
        fprintf(dumper->out, " %s", stmt->name);
    if (stmt->kind == STMT_ENTRY)
        fprintf(dumper->out, " %s", stmt->scope->name);
    dump_field(dumper, "target", stmt->target);
    dump_field(dumper, "value", stmt->value);
    dump_field(dumper, "first", stmt->first);
    dump_field(dumper, "last", stmt->last);
    dump_field(dumper, "step", stmt->step);
    dump_exprs(dumper, "specifiers", stmt->specifiers);
    dump_exprs(dumper, "items", stmt->items);
    dump_field(dumper, "condition", stmt->condition);
    dump_advice(dumper, stmt->advice);
    dump_mapping(dumper, stmt->mapping);
}

static void dump_stmts(Dumper *dumper, Stmt *const *stmts)
{
    dumper->level++;
    FOR_INDEX (i, stmts) {
        const Stmt *stmt = stmts[i];
        new_line(dumper, "");
        put_word(dumper,
                 "assign point call if select case do while concurrent forall where block "
                 "associate exit cycle label goto computed-goto assigned-goto arithmetic-if "
                 "assign-label return stop io allocate deallocate nullify entry format remap on "
                 "comment continue declaration",
                 stmt->kind);
        dump_fields(dumper, stmt);
        if (stmt->kind == STMT_BLOCK || stmt->kind == STMT_ASSOCIATE)
            dump_scope(dumper, stmt->scope);
        arrput(dumper->constructs, stmt);
        dump_stmts(dumper, stmt->body);
        if (stmt->otherwise)
            new_line(dumper, "else");
        dump_stmts(dumper, stmt->otherwise);
        (void)arrpop(dumper->constructs);
    }
    dumper->level--;
}

/* Symbols */

static void dump_names(const Dumper *dumper, const char *title, Symbol *const *symbols)
{
    if (symbols)
        fprintf(dumper->out, " %s", title);
    FOR_INDEX (i, symbols)
        fprintf(dumper->out, " %s", symbols[i] ? symbols[i]->name : "*");
}

static void dump_bounds(Dumper *dumper, const char *title, const Bounds *bounds)
{
    FOR_INDEX (i, bounds) {
        fprintf(dumper->out, " %s", title);
        dump_expr(dumper, bounds[i].lower);
        dump_expr(dumper, bounds[i].upper);
    }
}

/* Access is left out: once names are resolved, it means nothing. */
static void dump_attributes(const Dumper *dumper, unsigned attributes)
{
    attributes &= ~(ATTR_PRIVATE | ATTR_PROTECTED);
    for (unsigned bit = 0; attributes >> bit; bit++)
        if (attributes >> bit & 1) {
            fputc(' ', dumper->out);
            put_word(dumper,
                     "dummy result in out optional value allocatable pointer target save volatile "
                     "contiguous private protected bind external intrinsic sequence equivalenced "
                     "in-data in-namelist associated index dynamic inherit out-of-core generated "
                     "temporary workspace",
                     bit);
        }
}

/* A generic goes by its first specific, as no call mentions its own name. */
static Name title_of(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_GENERIC && symbol->members ? symbol->members[0]->name
                                                             : symbol->name;
}

static void dump_symbol(Dumper *dumper, const Symbol *symbol);

static void dump_interface(Dumper *dumper, const Unit *interface)
{
    if (!interface || !interface->is_interface || CONTAINS(dumper->interfaces, interface))
        return;
    arrput(dumper->interfaces, interface);
    FOR_EACH (dummy, interface->dummies)
        if (dummy)
            dump_symbol(dumper, dummy);
    (void)arrpop(dumper->interfaces);
}

static void dump_symbol(Dumper *dumper, const Symbol *symbol)
{
    dumper->level++;
    new_line(dumper, "");
    put_word(dumper,
             "variable constant component procedure statement-function generic type namelist "
             "template processors",
             symbol->kind);
    fprintf(dumper->out, " %s", title_of(symbol));
    if (!(symbol->attributes & ATTR_INTRINSIC))
        dump_type(dumper, symbol->type);
    dump_attributes(dumper, symbol->attributes);
    if (symbol->binding)
        fprintf(dumper->out, " label %s", symbol->binding);
    if (symbol->common)
        fprintf(dumper->out, " common /%s/ %d", symbol->common->name,
                POSITION_OF(symbol->common->members, symbol));
    dump_field(dumper, "length", symbol->type.length);
    dump_bounds(dumper, "bounds", symbol->dimensions);
    dump_field(dumper, "=", symbol->initial);
    dump_mapping(dumper, symbol->mapping);
    dump_bounds(dumper, "shadow", symbol->shadows);
    if (symbol->kind == SYMBOL_TYPE)
        FOR_EACH (component, symbol->members)
            dump_symbol(dumper, component);
    else
        dump_names(dumper, "of", symbol->members);
    dump_interface(dumper, symbol->interface);
    dumper->level--;
}

/* Each mention of such a scalar says all that there is to say about it. */
static bool is_plain_scalar(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_VARIABLE &&
           !(symbol->attributes & ~(ATTR_CONSTRUCT_INDEX | ATTR_PRIVATE)) && !symbol->dimensions &&
           !symbol->common && !symbol->type.length && !symbol->mapping;
}

static int compare_symbols(const void *left, const void *right)
{
    const Symbol *first = *(Symbol *const *)left, *second = *(Symbol *const *)right;
    int order = strcmp(title_of(first), title_of(second));
    return order ? order : (int)first->kind - (int)second->kind;
}

static void dump_scope(Dumper *dumper, const Unit *unit)
{
    Symbol **symbols = NULL;
    FOR_EACH (symbol, unit->symbols)
        if (!is_plain_scalar(symbol))
            arrput(symbols, symbol);
    if (symbols)
        qsort(symbols, arrlenu(symbols), sizeof(Symbol *), compare_symbols);
    FOR_EACH (symbol, symbols)
        dump_symbol(dumper, symbol);
    FOR_EACH (set, unit->equivalences) {
        new_line(dumper, " ");
        dump_exprs(dumper, "equivalence", set);
    }
    FOR_EACH (set, unit->data) {
        new_line(dumper, " ");
        dump_exprs(dumper, "data", set.objects);
        dump_exprs(dumper, "values", set.values);
    }
}

/* Units */

static void dump_unit(Dumper *dumper, const Unit *unit)
{
    new_line(dumper, "");
    put_word(dumper, "program subroutine function module block-data entry", unit->kind);
    if (unit->name && unit->kind != UNIT_PROGRAM)
        fprintf(dumper->out, " %s", unit->name);
    fprintf(dumper->out, "%s%s%s", unit->is_recursive ? " recursive" : "",
            unit->is_pure ? " pure" : "", unit->is_elemental ? " elemental" : "");
    if (unit->extrinsic != EXTRINSIC_HPF)
        put_word(dumper, "- -local -serial -f77-local", unit->extrinsic);
    dump_names(dumper, "dummies", unit->dummies);
    if (unit->result)
        fprintf(dumper->out, " result %s", unit->result->name);
    dump_scope(dumper, unit);
    dump_stmts(dumper, unit->body);
    dump_stmts(dumper, unit->formats);
    dumper->level++;
    FOR_EACH (entry, unit->entries)
        dump_unit(dumper, entry);
    FOR_EACH (contained, unit->contained)
        dump_unit(dumper, contained);
    dumper->level--;
}

void dump_program(const Program *program, FILE *out)
{
    Dumper dumper = {.out = out};
    fprintf(out, "kinds %d %d %d", program->kinds.integer, program->kinds.real,
            program->kinds.double_precision);
    FOR_EACH (unit, program->units)
        if (!unit->is_imported)
            dump_unit(&dumper, unit);
    fputc('\n', out);
}
