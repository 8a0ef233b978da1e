/* Says what blocks a loop, and what its author could do about it. */
#include <inttypes.h>

#include "emit/fortran.h"
#include "explain/verdict.h"

static const char *iterations_ago(const Lag *lags)
{
    if (!lags || !lags[0].has_least || !lags[0].has_greatest)
        return "in an earlier iteration";
    if (lags[0].least < lags[0].greatest)
        return pool_format("%" PRId64 " to %" PRId64 " iterations earlier", lags[0].least,
                           lags[0].greatest);
    return lags[0].least == 1 ? "in the previous iteration"
                              : pool_format("%" PRId64 " iterations earlier", lags[0].least);
}

static const char *end_text(End end)
{
    return pool_format("%s on line %d", emit_fortran_expr(end.reference),
                       verdict_position(end).line);
}

const char *wording_of_blocker(const Blocker *blocker)
{
    if (!blocker->variable)
        return blocker->text;
    const char *source = end_text(blocker->source), *sink = end_text(blocker->sink);
    if (blocker->is_output)
        return pool_format("%s may overwrite what %s stored in an earlier iteration", sink, source);
    if (blocker->cause == CAUSE_ARGUMENT && blocker->source.reference == blocker->sink.reference)
        return pool_format("the call that is given %s may read what it stored there in an earlier "
                           "iteration",
                           sink);
    return pool_format("%s %s what %s stored %s", sink,
                       verdict_is_doubt(blocker->cause) ? "may read" : "reads", source,
                       iterations_ago(blocker->flow.lags));
}

static const char *remedy_of_recurrence(const Verdict *verdict)
{
    if (verdict->partner)
        return pool_format(
            "Skewing makes the inner loop parallel. A pipeline needs no change: an iteration can "
            "start once the one before is a little ahead in %s. Red-black order, or reading the "
            "old values from a copy, removes the dependence but changes the results.",
            verdict->partner->target->symbol->name);
    return pool_format("Only another algorithm, such as one that reads the old values from a copy, "
                       "removes the recurrence. %s",
                       verdict->holds_parallel
                           ? "It need not hurt, because the loop within is parallel."
                           : "It does not hurt if the ranks share another loop of the nest.");
}

const char *wording_of_remedy(const Blocker *blocker, const Verdict *verdict)
{
    const char *name = blocker->variable ? blocker->variable->name : "";
    switch (blocker->cause) {
    case CAUSE_RECURRENCE:
        return remedy_of_recurrence(verdict);
    case CAUSE_STATE:
        return "Each iteration goes on from the values that the last one left, as time steps do. "
               "Only another algorithm removes that. It does not hurt if the work within is "
               "shared.";
    case CAUSE_SCRATCH:
        return pool_format(
            "If %s is scratch storage, set all that an iteration reads of it in that "
            "iteration, or write !HPF$ INDEPENDENT, NEW(%s) before the loop.",
            name, name);
    case CAUSE_SCALAR:
        return pool_format("Compute %s afresh in each iteration, or move its recurrence into a "
                           "small loop of its own that fills an array.",
                           name);
    case CAUSE_COUNTER:
        return pool_format("Compute %s from the loop's index. If it counts under a condition, "
                           "fill an array with the counts first, as COUNT_PREFIX does.",
                           name);
    case CAUSE_RUNNING_SUM:
        return pool_format(
            "If only the total is needed, do not read %s within the loop, which is then a "
            "reduction. Otherwise put the terms into an array and take its SUM_PREFIX.",
            name);
    case CAUSE_SOMETIMES_SET:
        return pool_format("Set %s on every path through an iteration before it is read.", name);
    case CAUSE_SUBSCRIPT:
        return pool_format("Make the subscripts of %s linear in the loop indices. If no two "
                           "iterations meet in an element, !HPF$ INDEPENDENT says so.",
                           name);
    case CAUSE_ARGUMENT:
        return pool_format("If iterations use different parts of %s, pass just that section. If it "
                           "is scratch storage, declare the dummy INTENT(OUT).",
                           name);
    case CAUSE_CALL:
        return "Let the procedure change nothing but its arguments, or move the call out of the "
               "loop.";
    case CAUSE_IO:
        return "Keep the values in an array, and move the I/O before or after the loop.";
    case CAUSE_EXIT:
        return "If the later iterations do no harm, note the condition in a variable and test that "
               "after the loop.";
    case CAUSE_WHILE:
        return "If the number of iterations is known beforehand, write a counted DO.";
    case CAUSE_SIZE:
        return "Split the loop, or write !HPF$ INDEPENDENT if its iterations are.";
    default:
        return "Move that statement out of the loop, or give the variables storage of their own.";
    }
}
