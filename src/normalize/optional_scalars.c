#include "normalize/optional_scalars.h"

#include "analysis/labels.h"
#include "analysis/usage.h"
#include "ir/build.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"

/* Whether a copy, which is always present, may take the place of an argument. */
static bool needs_value(const Use *use)
{
    const Expr *call = use->call;
    return call->kind == EXPR_INTRINSIC &&
           name_among(intrinsic_generic_name(call), "max min abs iand ior ieor") &&
           POSITION_OF(call->operands, use->designator) < 2;
}

static bool can_use_copy(Stmt *loop, const Symbol *dummy)
{
    bool is_changed = false;
    Stmt **flat = walk_flat_stmts(STMTS(loop));
    FOR_EACH (stmt, flat) {
        Use *uses = usage_of_stmt(stmt), *unseen = usage_of_specifications(stmt);
        is_changed |= usage_writes(uses, dummy);
        FOR_EACH (use, uses)
            if (use.variable == dummy && use.flags != USE_SHAPE && use.call && !needs_value(&use))
                return false;
        FOR_EACH (use, unseen)
            if (use.variable == dummy)
                return false;
    }
    return is_changed && !labels_leave(STMTS(loop)) && !stmts_hold(loop->body, STMT_RETURN) &&
           !stmts_hold(loop->body, STMT_ASSOCIATE);
}

static Expr *is_present(const Program *program, Symbol *dummy)
{
    return intrinsic_call(program, "present", EXPRS(build_symbol(dummy)));
}

static Stmt *copy_if_present(const Program *program, Position at, Symbol *dummy, Symbol *to,
                             Symbol *from)
{
    return build_if(at, is_present(program, dummy),
                    STMTS(build_assign(at, build_symbol(to), build_symbol(from))), NULL);
}

static Stmt **with_copies(const Program *program, Symbol *dummy, Stmt **stmts)
{
    Stmt **out = NULL;
    FOR_EACH (stmt, stmts) {
        if (stmt->kind != STMT_DO || !can_use_copy(stmt, dummy)) {
            stmt->body = with_copies(program, dummy, stmt->body);
            stmt->otherwise = with_copies(program, dummy, stmt->otherwise);
            arrput(out, stmt);
            continue;
        }
        Symbol *copy = build_variable(dummy->owner, dummy->name, dummy->type);
        walk_rename(STMTS(stmt), dummy, copy);
        walk_all_exprs(
            STMTS(stmt), replace_equal,
            &(Replacements){EXPRS(is_present(program, copy)), EXPRS(is_present(program, dummy))});
        Expr *zero = copy->type.base == TYPE_LOGICAL ? build_logical(false) : build_integer(0);
        APPEND_ALL(out, STMTS(build_assign(stmt->at, build_symbol(copy), zero),
                              copy_if_present(program, stmt->at, dummy, copy, dummy), stmt,
                              copy_if_present(program, stmt->at, dummy, dummy, copy)));
    }
    return out;
}

/* Whether it is an OPTIONAL number that only the statements of its procedure can reach. */
static bool is_plain_optional(const Unit *unit, const Symbol *dummy)
{
    enum {
        SHARED = ATTR_POINTER | ATTR_ALLOCATABLE | ATTR_TARGET | ATTR_VOLATILE | ATTR_IN_NAMELIST
    };
    if (!dummy || (dummy->attributes & (ATTR_OPTIONAL | SHARED)) != ATTR_OPTIONAL ||
        dummy->kind != SYMBOL_VARIABLE || dummy->dimensions || dummy->type.base >= TYPE_CHARACTER)
        return false;
    FOR_EACH (symbol, unit->symbols)
        if (symbol->kind == SYMBOL_STATEMENT_FUNCTION && expr_mentions(symbol->initial, dummy))
            return false;
    return !unit->contained && !unit->entries && unit->kind != UNIT_ENTRY;
}

void normalize_optional_scalars(Translation *translation)
{
    Unit **units = walk_units(translation->program);
    FOR_EACH (unit, units)
        FOR_EACH (dummy, unit->dummies)
            if (is_plain_optional(unit, dummy))
                unit->body = with_copies(translation->program, dummy, unit->body);
}
