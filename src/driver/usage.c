/* Prints the summary of the command line, and looks up in it what a mistaken option meant. */
#include "driver/usage.h"

#include <string.h>

#include "driver/text.h"
#include "driver/usage_text.h"
#include "support/diagnostic.h"

bool usage_print(void)
{
    return fputs(HPFC_USAGE, stdout) != EOF;
}

/* An option without its dashes and its value. */
static const char *stem_of(const char *option)
{
    option += strspn(option, "-");
    return pool_string(option, strcspn(option, "= "));
}

/* How the summary spells the option that starts this line. */
static const char *spelling_in(const char *line)
{
    const char *start = line + strspn(line, " "), *gap = strstr(start, "  ");
    return gap ? pool_string(start, (size_t)(gap - start)) : start;
}

void usage_reject_option(const char *word)
{
    const char **lines = text_split(HPFC_USAGE, "\n");
    const char *command = NULL;
    FOR_EACH (line, lines) {
        if (text_after(line, "Options"))
            command = text_after(line, "Options of ");
        if (!text_after(line, "  -") || strcmp(stem_of(spelling_in(line)), stem_of(word)) != 0)
            continue;
        if (command)
            diagnostic_error(NOWHERE, "unknown option '%s'; '%.*s' takes '%s'", word,
                             (int)strcspn(command, ":"), command, spelling_in(line));
        else
            diagnostic_error(NOWHERE, "unknown option '%s'; did you mean '%s'?", word,
                             spelling_in(line));
        return;
    }
    diagnostic_error(NOWHERE, "unknown option '%s'; 'hpfc --help' lists the options", word);
}
