/* Writes the report as text, as JSON and as a page. */
#include "driver/explain.h"

#include "driver/files.h"
#include "driver/graphs.h"
#include "explain/html.h"
#include "explain/report.h"

typedef void Printer(const json_t *report, FILE *out);

static void print_json(const json_t *report, FILE *out)
{
    json_dumpf(report, out, JSON_INDENT(1) | JSON_REAL_PRECISION(12));
    fputc('\n', out);
}

static bool write_report(const char *path, Printer *print, const json_t *report)
{
    if (!path)
        return true;
    Buffer buffer;
    print(report, buffer_open(&buffer));
    return file_write(path, buffer_close(&buffer), MODE_DATA);
}

bool explain_write(Translation *translation, const Options *options, const char **files_read)
{
    const char *json = options->explain.json, *html = options->explain.html;
    if ((json && !file_spares_inputs(json, files_read)) ||
        (html && !file_spares_inputs(html, files_read)))
        return false;
    if (!graphs_add(translation->report, options))
        return false;
    report_finish(translation);
    if (json || html)
        return write_report(json, print_json, translation->report) &&
               write_report(html, html_print, translation->report);
    Buffer buffer;
    record_print(&translation->record, buffer_open(&buffer));
    graphs_print(translation->report, buffer.stream);
    return file_write(options->output ? options->output : "-", buffer_close(&buffer), MODE_DATA);
}
