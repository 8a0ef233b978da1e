/* Collects the lines of the program, and prints them. */
#include <string.h>

#include "generator.h"

enum { LINE_WIDTH = 120 };

static const char **sections[MAIN_PROGRAM + 1];

void program_add(Section section, const char *line)
{
    arrput(sections[section], line);
}

void program_add_indented(Section section, const char **lines)
{
    FOR_EACH (line, lines)
        program_add(section, pool_format("  %s", line));
}

static void print_section(Section section, bool with_directives, FILE *out)
{
    FOR_EACH (line, sections[section]) {
        if (!with_directives && strstr(line, "!hpf$"))
            continue;
        const char *rest = line;
        for (; strlen(rest) > LINE_WIDTH && !strstr(line, "!hpf$"); rest += LINE_WIDTH)
            fprintf(out, "%s%.*s&\n", rest == line ? "" : "  &", LINE_WIDTH, rest);
        fprintf(out, "%s%s\n", rest == line ? "" : "  &", rest);
    }
}

static const char **needed_support(void)
{
    Buffer text;
    FILE *out = buffer_open(&text);
    for (Section section = MODULE_PROCEDURES; section <= EXTERNAL_PROCEDURES; section++)
        FOR_EACH (line, sections[section])
            fputs(line, out);
    return support_procedures(buffer_close(&text).data);
}

void program_print(bool with_directives)
{
    print_section(DATA_MODULES, with_directives, stdout);
    puts("module cases\nimplicit none\ncontains");
    print_section(MODULE_PROCEDURES, with_directives, stdout);
    const char **support = needed_support();
    FOR_EACH (procedure, support)
        printf("\n%s\n", procedure);
    puts("end module");
    print_section(EXTERNAL_PROCEDURES, with_directives, stdout);
    puts("\nprogram generated\n  use cases\n  integer :: zero\n  zero = command_argument_count()\n"
         "  open (13, status='scratch', access='stream')");
    print_section(MAIN_PROGRAM, with_directives, stdout);
    puts("end program");
}
