/* Assembles the report, and keeps its table of source files. */
#include "explain/report.h"

#include <string.h>

#include "ir/walk.h"

enum { SCHEMA_VERSION = 1 };

static void keep(void *block)
{
    (void)block;
}

json_t *report_new(void)
{
    json_set_alloc_funcs(pool_allocate, keep);
    return json_pack("{si s[] s[] s[]}", "version", SCHEMA_VERSION, "files", "loops", "decisions");
}

json_t *report_text(const char *text)
{
    json_t *string = text ? json_string(text) : json_null();
    if (string)
        return string;
    char *utf8 = NULL;
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at >= 0x80)
            arrput(utf8, (char)(0xC0 | *at >> 6));
        arrput(utf8, (char)(*at & 0xBF) | (char)(*at < 0x80 ? *at : 0));
    }
    return json_stringn(utf8, (size_t)COUNT(utf8));
}

static json_t *file_number(json_t *report, const SourceFile *file)
{
    json_t *files = json_object_get(report, "files"), *path = report_text(file->path);
    size_t number = 0;
    for (; number < json_array_size(files); number++)
        if (json_equal(json_object_get(json_array_get(files, number), "path"), path))
            return json_integer((json_int_t)number);
    json_t *lines = json_array();
    FOR_EACH (line, file->lines)
        json_array_append_new(lines, report_text(line ? line : ""));
    json_array_append_new(files, json_pack("{so so}", "path", path, "lines", lines));
    return json_integer((json_int_t)number);
}

json_t *report_place(json_t *report, Position at)
{
    return json_pack("{so? si si}", "file", at.file ? file_number(report, at.file) : NULL, "line",
                     at.line, "column", at.column);
}

void report_survey(Translation *translation)
{
    if (!translation->report)
        return;
    json_t *loops = json_object_get(translation->report, "loops");
    Unit **units = walk_units(translation->program);
    FOR_EACH (unit, units) {
        Stmt **stmts = walk_flat_stmts(unit->body);
        FOR_EACH (stmt, stmts) {
            if (!stmt_is_loop(stmt))
                continue;
            json_t *loop = report_place(translation->report, stmt->at);
            json_object_set_new(loop, "id", json_integer((json_int_t)json_array_size(loops)));
            json_array_append_new(loops, loop);
        }
    }
}

void report_finish(Translation *translation)
{
    json_t *report = translation->report;
    json_object_set_new(report, "ranks", json_integer(translation->options.ranks));
    FOR_EACH (decision, translation->record.decisions) {
        json_t *entry = report_place(report, decision.at);
        json_object_set_new(entry, "text", report_text(decision.text));
        json_array_append_new(json_object_get(report, "decisions"), entry);
    }
}
