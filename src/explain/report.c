/* Begins and ends the report, and keeps its table of source files. */
#include "explain/report.h"

#include <math.h>

#include "explain/account.h"

enum { SCHEMA_VERSION = 1 };

static void keep(void *block)
{
    (void)block;
}

void report_use_pool(void)
{
    json_set_alloc_funcs(pool_allocate, keep);
}

void report_begin(Translation *translation, ReportOptions options)
{
    json_t *assumed = json_object();
    translation->report = json_pack("{si si so so s[] s[] s[] s[]}", "version", SCHEMA_VERSION,
                                    "ranks", options.ranks, "given", options.values, "assumed",
                                    assumed, "files", "routines", "loops", "decisions");
    translation->record.account =
        NEW(Account, translation->report, options.ranks, options.shows_sets,
            .sizes = sizes_new(options.ranks, options.values, assumed, options.largest_guess));
}

void report_finish(Translation *translation)
{
    treatment_finish(translation->record.account);
    json_t *report = translation->report;
    Decision *decisions = record_in_source_order(&translation->record);
    FOR_EACH (decision, decisions) {
        json_t *entry = report_place(report, decision.at);
        const SourceLoop *loop = survey_loop_at(translation->record.account, decision.at);
        loop = loop ? loop : survey_loop_around(translation->record.account, decision.at);
        report_set(entry, "{ss so so?}", "kind", record_kind_name(decision.kind), "text",
                   report_text(decision.text), "loop", loop ? json_integer(loop->number) : NULL);
        json_object_update(entry, decision.details);
        json_array_append_new(json_object_get(report, "decisions"), entry);
    }
}

json_t *report_text(const char *text)
{
    json_t *string = text ? json_string(text) : json_null();
    if (string || !text)
        return string;
    char *utf8 = NULL;
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at >= 0x80)
            arrput(utf8, (char)(0xC0 | *at >> 6));
        arrput(utf8, (char)(*at >= 0x80 ? *at & 0xBF : *at));
    }
    return json_stringn(utf8, (size_t)COUNT(utf8));
}

static json_t *file_number(json_t *report, const SourceFile *file)
{
    json_t *files = json_object_get(report, "files"), *path = report_text(file->path);
    FOR_JSON (known, files)
        if (json_equal(json_object_get(known, "path"), path))
            return json_integer((json_int_t)known_index);
    json_t *lines = json_array();
    FOR_EACH (line, file->lines)
        json_array_append_new(lines, report_text(line ? line : ""));
    json_array_append_new(files, json_pack("{so so}", "path", path, "lines", lines));
    return json_integer((json_int_t)json_array_size(files) - 1);
}

json_t *report_place(json_t *report, Position at)
{
    return json_pack("{so? si si}", "file", at.file ? file_number(report, at.file) : NULL, "line",
                     at.line, "column", at.column);
}

json_t *report_count(double count)
{
    return count < 0x1p53 ? json_integer(llround(count)) : json_real(count);
}

void report_set(json_t *object, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_object_update(object, json_vpack_ex(NULL, 0, format, arguments));
    va_end(arguments);
}

const char *report_string(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

int report_integer(const json_t *object, const char *key)
{
    return (int)json_integer_value(json_object_get(object, key));
}

double report_number(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}
