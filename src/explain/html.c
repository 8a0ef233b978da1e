/* Joins the page's files and the report. Every style sheet is inlined. Every script becomes a data
 * URL in an import map, so that scripts import one another by their names, with no bundler. */
#include "explain/html.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

static const char placeholder[] = "<!-- styles, scripts and the report -->";

static bool has_suffix(const PageFile *file, const char *suffix)
{
    return strcmp(strrchr(file->name, '.'), suffix) == 0;
}

static void print_styles(FILE *out)
{
    for (const PageFile *file = page_files; file->name; file++)
        if (has_suffix(file, ".css"))
            fprintf(out, "<style>\n%s</style>\n", file->text);
}

static void print_percent_encoded(const char *text, FILE *out)
{
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (isalnum(*at) || strchr(" !$&'()*+,-./:;=>@[]_`{|}", *at))
            fputc(*at, out);
        else
            fprintf(out, "%%%02X", *at);
    }
}

static void print_import_map(FILE *out)
{
    const char *separator = "";
    fputs("<script type=\"importmap\">{\"imports\": {", out);
    for (const PageFile *file = page_files; file->name; file++) {
        if (!has_suffix(file, ".js"))
            continue;
        fprintf(out, "%s\n\"%s\": \"data:text/javascript;charset=utf-8,", separator, file->name);
        print_percent_encoded(file->text, out);
        fprintf(out, "//%%23 sourceURL=%s\"", file->name);
        separator = ",";
    }
    fputs("}}</script>\n", out);
}

/* In JSON a '<' can only be within a string, where its escape keeps it from ending the element. */
static int print_without_tags(const char *text, size_t length, void *out)
{
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '<')
            fputs("\\u003c", out);
        else
            fputc(text[i], out);
    }
    return 0;
}

void html_print(const json_t *report, FILE *out)
{
    const PageFile *frame = page_files;
    while (!has_suffix(frame, ".html"))
        frame++;
    const char *place = strstr(frame->text, placeholder);
    fwrite(frame->text, 1, (size_t)(place - frame->text), out);
    print_styles(out);
    print_import_map(out);
    fputs("<script type=\"application/json\" id=\"report\">", out);
    json_dump_callback(report, print_without_tags, out, JSON_COMPACT | JSON_REAL_PRECISION(12));
    fputs("</script>", out);
    fputs(place + strlen(placeholder), out);
}
