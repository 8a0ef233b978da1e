/* Gives a nest's stamped arrays their last values, by include/hpfc/stamps.h. A store that updates
 * its element needs no stamp, since the same iteration has filled that element before. */
#include "ir/build.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "lower/lowering.h"
#include "lower/runtime.h"

typedef struct {
    const Loop *loop;
    const Symbol *array;
    Symbol *stamps;
} Stamper;

static void stamp_store(Stmt *stmt, Stmt ***out, void *context)
{
    const Stamper *stamper = context;
    if (stmt->kind == STMT_ASSIGN && expr_variable(stmt->target) == stamper->array &&
        !expr_includes(stmt->value, stmt->target)) {
        Expr **subscripts = copy_subscripts(stmt->target);
        Expr *place = build_multiply(build_integer(stamper->loop->step > 0 ? 1 : -1),
                                     copy_expr(stamper->loop->stmt->target));
        arrput(*out,
               build_assign(stmt->at, build_subscript(build_symbol(stamper->stamps), subscripts),
                            place));
    }
    arrput(*out, stmt);
}

static Expr *count_of(const Program *program, Symbol *stamps)
{
    return build_index(program, intrinsic_call(program, "size", EXPRS(build_symbol(stamps))));
}

void stamps_add(Lowering *lowering, const Partition *partition, Wrapping *wrapping)
{
    Program *program = lowering->program;
    Position at = wrapping->at;
    FOR_EACH (array, partition->stamped) {
        Symbol *stamps = build_allocatable(lowering->unit, pool_format("%s_stamps", array->name),
                                           type_integer(INDEX_KIND), COUNT(array->dimensions));
        Bounds bounds[MAX_RANK];
        FOR_INDEX (d, array->dimensions)
            bounds[d] = (Bounds){build_inquiry(program, "lbound", array, d),
                                 build_inquiry(program, "ubound", array, d)};
        Stmt *root = partition->nest->root;
        root->body = walk_rewrite(root->body, stamp_store,
                                  &(Stamper){partition->nest->loops[0], array, stamps});
        arrput(wrapping->before, build_allocate(at, stamps, bounds));
        arrput(wrapping->before,
               runtime_call(program, at, "stamps_clear",
                            EXPRS(build_symbol(stamps), count_of(program, stamps))));
        Expr *whole = build_symbol(array);
        arrput(wrapping->after, runtime_call(program, at, "stamps_settle",
                                             EXPRS(build_symbol(stamps), count_of(program, stamps),
                                                   whole, runtime_element_bytes(program, whole))));
        arrput(wrapping->after, build_deallocate(at, stamps));
    }
}
