/* Resolves and types expressions in place. Each function that returns false has reported why, or
 * knows that the cause has been reported; the expression is then unfit for use. */
#ifndef HPFC_SEMA_EXPR_H
#define HPFC_SEMA_EXPR_H

#include "sema/scope.h"

/* expr.c */

/* An expression that has a value. */
bool expr_resolve(Scope *scope, Expr *expr);

/* An actual argument: also a procedure, a label or an assumed-size array. */
bool expr_resolve_argument(Scope *scope, Expr *expr);

/* A scalar of this type, or null. `what` names it in messages. */
bool expr_resolve_scalar(Scope *scope, Expr *expr, BaseType base, const char *what);

/* Likewise, for one that is resolved already. */
bool expr_check_scalar(Scope *scope, const Expr *expr, BaseType base, const char *what);

/* An integer, or a real that old codes use as one and that is then converted. Null is allowed. */
bool expr_resolve_index(Scope *scope, Expr *expr, const char *what);
bool expr_resolve_scalar_index(Scope *scope, Expr *expr, const char *what);

/* Something that can be assigned to. */
bool expr_resolve_variable(Scope *scope, Expr *expr);

/* An implied DO with an index of its own, whose items `resolve_item` takes. */
typedef bool ExprResolver(Scope *scope, Expr *expr);
bool expr_resolve_implied_do(Scope *scope, Expr *loop, ExprResolver *resolve_item);
bool expr_resolve_loop_bounds(Scope *scope, Expr *loop);

/* operator.c */

bool operator_resolve(Scope *scope, Expr *expr);

/* reference.c: names, and what follows them */

bool reference_resolve_name(Scope *scope, Expr *expr);
bool reference_resolve_apply(Scope *scope, Expr *expr);
bool reference_resolve_component(Scope *scope, Expr *expr);
bool reference_resolve_triplet(Scope *scope, Expr *triplet);

/* False if the name is ambiguous or broken. */
bool reference_check_binding(Scope *scope, const Binding *binding, Position at);

/* Makes `name` refer to `symbol`. */
void reference_set_symbol(Expr *name, Symbol *symbol);

/* An EXPR_APPLY whose first operand is resolved already: an element, section or substring. */
bool reference_resolve_part(Scope *scope, Expr *expr);

/* The last name in a designator, as in b for a%b(i); null for other expressions. */
Symbol *reference_last_symbol(const Expr *expr);

/* call.c */

/* An EXPR_APPLY of a name, or in CALL a bare name. */
bool call_resolve(Scope *scope, Expr *expr, bool is_subroutine);

/* Makes `call`, whose operands are resolved, a call of the specific procedure that fits them.
 * False, with nothing reported or changed, if the generic `name` has none. */
bool call_try_generic(Scope *scope, Name name, Expr *call, bool is_subroutine);

/* arguments.c */

typedef enum {
    MATCH_REPORTING, /* a specific procedure: sequence association is allowed */
    MATCH_EXACT,     /* a candidate of a generic */
    MATCH_ELEMENTAL, /* likewise, with arrays for its scalars */
} MatchMode;

/* Null for %VAL and its like too. */
Name arguments_keyword(const Expr *argument);
bool arguments_are_elemental(const Unit *interface);

/* Puts the operands of `call` into `slots`, in the order of `keywords`. Reports only if asked. */
bool arguments_arrange(Scope *scope, const Expr *call, const Name *keywords, bool reports,
                       Expr ***slots);
bool arguments_match(Scope *scope, const Expr *call, const Unit *interface, MatchMode mode,
                     Expr ***slots);

/* Makes the slots the operands of the call. */
void arguments_install(Expr *call, Expr **slots);

/* Checks that the arrays among the arguments of an elemental procedure conform. */
bool arguments_conform(Scope *scope, const Expr *call);

/* intrinsic_call.c */

bool intrinsic_call_exists(Name name);

/* `call` has its name, and resolved arguments as written. */
bool intrinsic_call_resolve(Scope *scope, Expr *call, bool is_subroutine);

/* library.c: the further rules for a function of HPF_LIBRARY. */
bool library_check_call(Scope *scope, const Expr *call);

/* constructor.c */

bool constructor_resolve_array(Scope *scope, Expr *expr);

/* `expr` has resolved arguments, as written. */
bool constructor_resolve_structure(Scope *scope, Expr *expr, Symbol *derived);

/* check.c: questions on resolved expressions */

bool check_is_numeric(Type type);
bool check_is_assumed_size(const Symbol *symbol);

/* By its form: the back end may be able to fold it where ir/constant.h is not. */
bool check_is_constant(const Expr *expr);

/* The first variable whose value `expr` reads and for which `test` holds, or null. */
const Expr *check_find_read(const Expr *expr, bool (*test)(const Symbol *, const Unit *),
                            const Unit *unit);

bool check_has_value(Scope *scope, const Expr *expr);
bool check_definable(Scope *scope, const Expr *expr);
bool check_conformable(Scope *scope, Position at, const Expr *left, const Expr *right);
bool check_convertible(Scope *scope, Type target, const Expr *value);

/* Type and shape, as for intrinsic assignment. */
bool check_assignable(Scope *scope, const Expr *target, const Expr *value);

#endif
