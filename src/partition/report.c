/* The wording of partitions, for reports, warnings and comments in generated code. */
#include "partition/report.h"

#include "emit/fortran.h"
#include "explain/hooks.h"
#include "partition/steps.h"

const char *report_summary(const Partition *partition)
{
    if (!partition->home)
        return "runs on every rank";
    const char *indices = NULL;
    const char *text = "";
    FOR_EACH (axis, partition->axes) {
        Name index = axis.loops ? axis.loops[0]->stmt->target->symbol->name : NULL;
        if (axis.kind == AXIS_CHUNK && windows_are_pipelined(partition))
            text = pool_format(" in chunks of %s", index);
        else if (index && axis.kind != AXIS_CHUNK)
            indices = pool_list(indices, index);
    }
    text = pool_format("%s%s%s where %s lies%s%s", indices ? "shares " : "", indices ? indices : "",
                       indices ? ", each iteration" : "runs",
                       emit_fortran_expr(partition->home->reference),
                       windows_are_pipelined(partition) ? ", as a pipeline" : "", text);
    FOR_EACH (reduction, partition->reductions)
        text = pool_format("%s; %s into %s", text, reduction_name(reduction.operation),
                           reduction.variable->name);
    FOR_EACH (window, partition->windows)
        if (window->mode == WINDOW_REDUCES)
            text = pool_format("%s; %s into %s", text, reduction_name(window->operation),
                               window->array->name);
    FOR_EACH (election, partition->elections)
        text = election.best
                   ? pool_format("%s; %s %s, with its place", text,
                                 reduction_name(election.search.operation), election.best->name)
                   : pool_format("%s; last value of %s", text, election.variables[0]->name);
    return text;
}

static void report_gathers(Record *record, const Partition *partition, const Window *window)
{
    FOR_EACH (access, window->accesses) {
        const char *reference = emit_fortran_expr(access->reference);
        FOR_INDEX (d, window->array->dimensions)
            if (axes_is_wide(partition, access, d) &&
                access->subscripts[d].kind == SUBSCRIPT_UNKNOWN)
                record_decision(record, DECISION_FALLBACK, access->point->stmt->at,
                                "dimension %d of %s is gathered: the subscript in %s is not affine",
                                d + 1, window->array->name, reference);
    }
}

void report_partition(Record *record, const Partition *partition)
{
    struct json_t *details = record_decision(record, DECISION_PARTITION, partition->nest->root->at,
                                             "%s", report_summary(partition));
    explain_partition(record, details, partition);
    FOR_EACH (window, partition->windows)
        report_gathers(record, partition, window);
}
