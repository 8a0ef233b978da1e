/* Keeps the decisions of the passes, and warns of the fallbacks. */
#include "explain/record.h"

#include <jansson.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_DECISION = 1000 };

static const char *path_of(const Decision *decision)
{
    return decision->at.file ? decision->at.file->path : "hpfc";
}

static char *excuse_key(Position at)
{
    return pool_format("%s:%d", path_of(&(Decision){.at = at}), at.line);
}

void record_excuse(Record *record, Position at, bool is_excused)
{
    shput(record->seen, excuse_key(at), is_excused);
}

json_t *record_decision(Record *record, DecisionKind kind, Position at, const char *format, ...)
{
    char text[LONGEST_DECISION];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (kind == DECISION_FALLBACK && shget(record->seen, excuse_key(at)))
        kind = DECISION_PARTITION;
    Decision decision = {.kind = kind, .at = at, .text = name_of(text)};
    char *key = pool_format("%s:%d:%d:%s", path_of(&decision), at.line, kind, text);
    if (shgeti(record->seen, key) >= 0)
        return NULL;
    shput(record->seen, key, true);
    decision.details = record->account ? json_object() : NULL;
    arrput(record->decisions, decision);
    return decision.details;
}

static int compare_decisions(const void *left, const void *right)
{
    const Decision *a = left;
    const Decision *b = right;
    int order = strcmp(path_of(a), path_of(b));
    order = order ? order : a->at.line - b->at.line;
    order = order ? order : (int)a->kind - (int)b->kind;
    return order ? order : strcmp(a->text, b->text);
}

Decision *record_in_source_order(const Record *record)
{
    Decision *sorted = NULL;
    APPEND_ALL(sorted, record->decisions);
    if (sorted)
        qsort(sorted, (size_t)COUNT(sorted), sizeof *sorted, compare_decisions);
    return sorted;
}

void record_report_fallbacks(const Record *record, bool as_errors)
{
    Decision *sorted = record_in_source_order(record);
    FOR_EACH (decision, sorted) {
        if (decision.kind != DECISION_FALLBACK)
            continue;
        if (as_errors)
            diagnostic_error(decision.at, "%s [-Werror=fallback]", decision.text);
        else
            diagnostic_warning(decision.at, "%s [-Wfallback]", decision.text);
    }
}

const char *record_kind_name(DecisionKind kind)
{
    static const char *const names[] = {
        [DECISION_LAYOUT] = "layout",     [DECISION_PARTITION] = "partition",
        [DECISION_EXCHANGE] = "exchange", [DECISION_COLLECTIVE] = "collective",
        [DECISION_REORDER] = "reorder",   [DECISION_ONCE] = "once",
        [DECISION_FALLBACK] = "fallback",
    };
    return names[kind];
}
