/* Writes the report as text, as JSON and as a page. */
#include "driver/explain.h"

#include "driver/files.h"
#include "driver/graphs.h"
#include "explain/html.h"
#include "explain/profile.h"
#include "explain/report.h"
#include "explain/text.h"
#include "graph/request.h"

/* One rank would show nothing. The pairs of many would take long to count. */
enum { USUAL_RANKS = 4, MOST_RANKS = 1024 };

typedef void Printer(const json_t *report, FILE *out);

static void print_json(const json_t *report, FILE *out)
{
    json_dumpf(report, out, JSON_INDENT(1) | JSON_REAL_PRECISION(12));
    fputc('\n', out);
}

static void print_text(const json_t *report, FILE *out)
{
    text_print_report(report, out);
    graphs_print(report, out);
}

static bool write_report(const char *path, Printer *print, const json_t *report)
{
    if (!path)
        return true;
    Buffer buffer;
    print(report, buffer_open(&buffer));
    return file_write(path, buffer_close(&buffer), MODE_DATA);
}

/* In `hpfc explain --html a.f b.f`, the path was forgotten. */
static void check_output(const char *option, const char *path, const char **files_read)
{
    if (path && options_classify(path).kind != INPUT_LINKER_FILE)
        diagnostic_error(NOWHERE, "%s needs the name of the report, and '%s' is that of a source",
                         option, path);
    else if (path)
        file_spares_inputs(path, files_read);
}

static json_t *values_of(const Options *options)
{
    NamedRange *given = NULL;
    FOR_EACH (text, options->graph.values)
        request_ranges(text, false, "--values", &given);
    json_t *values = json_object();
    FOR_EACH (value, given)
        json_object_set_new(values, value.name, json_integer(value.low));
    return values;
}

static int ranks_of(const Translation *translation, const Options *options, const json_t *profile)
{
    int ranks = translation->options.ranks;
    if (ranks == 1 && !words_contain(options->settings, "-np=1"))
        ranks = profile ? (int)json_array_size(profile) : USUAL_RANKS;
    if (ranks > MOST_RANKS)
        diagnostic_warning(NOWHERE, "the report's figures are for %d ranks, which is its limit",
                           MOST_RANKS);
    return ranks > MOST_RANKS ? MOST_RANKS : ranks;
}

bool explain_program(Translation *translation, const Options *options, const char **files_read)
{
    const ExplainOptions *wanted = &options->explain;
    const char *text = options->output || wanted->json || wanted->html ? options->output : "-";
    report_use_pool();
    Bytes measured = wanted->profile ? file_read(wanted->profile) : (Bytes){0};
    json_t *profile = measured.data ? profile_parse(measured.data, wanted->profile) : NULL;
    if (profile)
        arrput(files_read, wanted->profile);
    check_output("-o", text, files_read);
    check_output("--json", wanted->json, files_read);
    check_output("--html", wanted->html, files_read);
    report_begin(translation,
                 (ReportOptions){ranks_of(translation, options, profile), values_of(options),
                                 .shows_sets = wanted->shows_sets});
    if (diagnostic_error_count() > 0 || !translate(translation) ||
        !graphs_add(translation, options))
        return false;
    report_finish(translation);
    if (profile)
        profile_add(translation->report, profile, wanted->profile);
    return write_report(text, print_text, translation->report) &&
           write_report(wanted->json, print_json, translation->report) &&
           write_report(wanted->html, html_print, translation->report);
}
