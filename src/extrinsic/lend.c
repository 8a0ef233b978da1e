/* The call in a gate. A mapped dummy is lent by the runtime, and passed as a pointer to the rank's
 * own elements. An ordinary one is passed as it is. */
#include "analysis/effects.h"
#include "extrinsic/extrinsic.h"
#include "ir/build.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "lower/runtime.h"

typedef struct {
    Program *program;
    Unit *gate;
    Expr *call;
    Extrinsic kind;
} Lending;

static Expr *manner(const Lending *lending, int operand)
{
    static const char *const names[] = {[EXTRINSIC_LOCAL] = "lend_part",
                                        [EXTRINSIC_SERIAL] = "lend_gathered",
                                        [EXTRINSIC_F77_LOCAL] = "lend_contiguous"};
    Expr *how = runtime_constant(lending->program, names[lending->kind]);
    unsigned intent = lending->call->operands[operand]->symbol->attributes & (ATTR_IN | ATTR_OUT);
    if (intent == ATTR_IN || !effects_call_defines(lending->call, operand))
        return how;
    return build_binary(OP_ADD, how, runtime_constant(lending->program, "lend_writable"));
}

/* part => part(first:last:stride, ...), after C_F_POINTER has made it the enclosing array. */
static Stmt **point_at(const Lending *lending, Symbol *part, Symbol *address, Symbol *section)
{
    Position at = lending->gate->at;
    int rank = COUNT(part->dimensions);
    Stmt *enclose =
        runtime_point(lending->program, at, build_symbol(address), part, build_element(section, 1));
    Expr **triplets = NULL;
    for (int d = 0; d < rank; d++) {
        if (d > 0)
            arrput(arrlast(enclose->value->operands)->operands, build_element(section, d + 1));
        int first = rank + 3 * d + 1;
        arrput(triplets,
               build_triplet(build_element(section, first), build_element(section, first + 1),
                             build_element(section, first + 2)));
    }
    return STMTS(enclose,
                 NEW(Stmt, .kind = STMT_POINTER_ASSIGN, .at = at, .target = build_symbol(part),
                     .value = build_subscript(build_symbol(part), triplets)));
}

/* An absent array's pointer is null, which means the same as an argument. */
static Stmt **lend_mapped(const Lending *lending, int operand, Symbol *array)
{
    Program *program = lending->program;
    Unit *gate = lending->gate;
    int rank = COUNT(array->dimensions);
    Type pointer = runtime_pointer_type(program);
    Symbol *part = build_allocatable(gate, pool_format("%s_part", array->name), array->type, rank);
    part->attributes ^= ATTR_ALLOCATABLE | ATTR_POINTER;
    Symbol *address = build_variable(gate, pool_format("%s_address", array->name), pointer);
    Symbol *section = build_vector(gate, pool_format("%s_section", array->name),
                                   type_integer(INDEX_KIND), 4 * rank);
    Expr **arguments = EXPRS(build_integer(operand + 1), runtime_handle(program, array),
                             manner(lending, operand), build_symbol(section));
    Stmt **stmts = STMTS(build_assign(gate->at, build_symbol(address),
                                      runtime_function(program, "lend", pointer, arguments)));
    APPEND_ALL(stmts, point_at(lending, part, address, section));
    lending->call->operands[operand] = build_symbol(part);
    if (!(array->attributes & ATTR_OPTIONAL))
        return stmts;
    Stmt *nullify =
        NEW(Stmt, .kind = STMT_NULLIFY, .at = gate->at, .items = EXPRS(build_symbol(part)));
    return STMTS(build_if(gate->at, runtime_is_set(program, runtime_handle(program, array)), stmts,
                          STMTS(nullify)));
}

static Stmt **lend_whole(const Lending *lending, int operand, Symbol *array)
{
    Program *program = lending->program;
    if (lending->kind == EXTRINSIC_SERIAL || symbol_has_assumed_size(array) ||
        (array->attributes & (ATTR_ALLOCATABLE | ATTR_POINTER)))
        return NULL;
    Expr **bounds = build_all_bounds(program, array);
    Expr *address = lending->kind == EXTRINSIC_F77_LOCAL
                        ? intrinsic_call(program, "loc", EXPRS(build_symbol(array)))
                        : build_integer_of_kind(0, INDEX_KIND);
    Position at = lending->gate->at;
    Stmt **stmts = STMTS(
        runtime_call(program, at, "lend_whole",
                     EXPRS(build_integer(operand + 1), address,
                           build_integer(COUNT(array->dimensions)), build_index_array(bounds))));
    return build_if_there(program, at, build_symbol(array), stmts);
}

static void lower_gate(Program *program, Unit *gate)
{
    Stmt *stmt = arrpop(gate->body);
    Lending lending = {program, gate, stmt->value, extrinsic_kind(stmt->value->symbol)};
    FOR_INDEX (i, lending.call->operands) {
        Symbol *dummy = lending.call->operands[i]->symbol;
        if (dummy->kind == SYMBOL_VARIABLE && dummy->dimensions)
            APPEND_ALL(gate->body, (dummy->layout ? lend_mapped : lend_whole)(&lending, i, dummy));
    }
    APPEND_ALL(gate->body, STMTS(stmt, runtime_call(program, gate->at, "take_back", NULL)));
}

void extrinsic_record(Record *record, const Unit *gate)
{
    const Symbol *procedure = arrlast(gate->body)->value->symbol;
    if (extrinsic_kind(procedure) == EXTRINSIC_SERIAL) {
        record_decision(record, DECISION_ONCE, gate->at,
                        "'%s' is serial: it runs on rank 0, which shares its results",
                        procedure->name);
        return;
    }
    FOR_EACH (dummy, gate->dummies)
        if (dummy->layout)
            record_decision(record, DECISION_PARTITION, gate->at,
                            "'%s' is local: each rank runs it on its own part of %s",
                            procedure->name, dummy->name);
}

static void finish_before_stop(Stmt *stmt, Stmt ***out, void *program)
{
    if (stmt->kind == STMT_STOP && !name_is(stmt->name, "pause"))
        arrput(*out, runtime_call(program, stmt->at, "finish", NULL));
    arrput(*out, stmt);
}

/* Local code may call MPI and the runtime, so a serial program with any is a job of one rank. */
static void start_alone(Program *program, Unit **units)
{
    Unit *main = program_main(program);
    if (!main)
        return;
    program->runs_alone = true;
    FOR_EACH (unit, units)
        if (!unit->is_pure)
            unit->body = walk_rewrite(unit->body, finish_before_stop, program);
    arrins(main->body, 0, runtime_call(program, main->at, "init", EXPRS(build_integer(1))));
    arrput(main->body, runtime_call(program, main->end, "finish", NULL));
}

void extrinsic_lower(Translation *translation)
{
    Program *program = translation->program;
    Unit **units = walk_units(program);
    bool needs_job = false;
    FOR_EACH (unit, units) {
        if (unit->is_gate)
            lower_gate(program, unit);
        needs_job |= extrinsic_lower_inquiries(program, unit) || unit->is_gate;
    }
    program->sees_layouts = needs_job;
    if (needs_job && translation->options.serial)
        start_alone(program, units);
}
