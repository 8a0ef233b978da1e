/* The wording of schedules, for reports and warnings. */
#include "emit/fortran.h"
#include "explain/hooks.h"
#include "ir/directive.h"
#include "partition/irregular/irregular.h"
#include "partition/irregular/steps.h"

static void report_inputs(Record *record, Position at, const Schedule *schedule)
{
    const char *inputs = NULL;
    FOR_EACH (array, schedule->index_arrays)
        inputs = pool_list(inputs, array->name);
    FOR_EACH (watched, schedule->watched)
        inputs = pool_list(inputs, emit_fortran_expr(watched));
    FOR_EACH (parameter, schedule->parameters)
        inputs = pool_list(inputs, emit_fortran_expr(parameter));
    if (schedule->is_distrusted)
        record_decision(record, DECISION_EXCHANGE, at,
                        "the subscripts are inspected each time: what they depend on cannot be "
                        "compared");
    else
        record_decision(record, DECISION_EXCHANGE, at,
                        "the subscripts are inspected again after a change of %s",
                        pool_list(inputs, "a layout"));
}

/* The rows of a sparse matrix do not overlap, an array statement may not store an element twice,
 * and INDEPENDENT is seldom wrong. */
static bool may_well_clash(const Nest *nest, const List *list)
{
    const Access *access = list->accesses[0];
    FOR_INDEX (d, list->array->dimensions)
        if (lists_is_ragged(nest_subscript_loop(access, d)))
            return false;
    return !(nest->root->target->symbol->attributes & (ATTR_GENERATED | ATTR_CONSTRUCT_INDEX)) &&
           !(nest->root->advice && nest->root->advice->independent);
}

void irregular_report(Record *record, const Partition *partition)
{
    static const char *const deeds[] = {
        [LIST_READS] = "is gathered",
        [LIST_SNAPSHOT] = "is gathered before it changes",
        [LIST_REDUCES] = "is accumulated on each rank, and combined at its owners",
        [LIST_SCATTERS] = "is scattered to its owners, where the last in serial order stays",
        [LIST_UPDATES] = "is gathered, and sent back to its owners",
        [LIST_TESTED] = "is gathered and sent back, if no two ranks name the same element",
    };
    Position at = partition->nest->root->at;
    FOR_EACH (list, partition->schedule->lists) {
        FOR_EACH (stream, list->streams)
            explain_schedule(record,
                             record_decision(record, DECISION_EXCHANGE, at, "by a schedule, %s %s",
                                             emit_fortran_expr(stream->accesses[0]->reference),
                                             deeds[list->mode]),
                             list->array, at);
        if (list->mode == LIST_TESTED && may_well_clash(partition->nest, list))
            record_decision(record, DECISION_FALLBACK, at,
                            "every rank runs this whole loop if two of them name the same element "
                            "in %s; INDEPENDENT would say that they do not",
                            emit_fortran_expr(list->accesses[0]->reference));
    }
    report_inputs(record, at, partition->schedule);
}
