/* hpfc: chooses what the command line asks for. */
#include <stdlib.h>
#include <string.h>

#include "driver/backend.h"
#include "driver/check/check.h"
#include "driver/config.h"
#include "driver/files.h"
#include "driver/link.h"
#include "driver/object.h"
#include "driver/usage.h"

static bool inputs_are_usable(const Options *options)
{
    const char **files = options_input_files(options);
    if (!files)
        diagnostic_error(NOWHERE, "no input files; 'hpfc --help' shows the usage");
    FOR_EACH (file, files) {
        if (options->goal == GOAL_EXPLAIN && !*path_suffix(file) && file_is_regular(file))
            diagnostic_error(NOWHERE,
                             "'%s' is no source, object or library; 'hpfc explain' takes what a "
                             "program is built from",
                             file);
        if (file_is_regular(file))
            continue;
        if (strpbrk(file, "./"))
            file_read(file); /* reports why not */
        else
            diagnostic_error(
                NOWHERE,
                "'%s' is no file; as a command, the first word may be 'explain' or 'check'", file);
    }
    return diagnostic_error_count() == 0 &&
           (!options->output || file_spares_inputs(options->output, files));
}

static int status_of(bool succeeded)
{
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int compile(const char **arguments, Goal goal)
{
    Options options = {.goal = goal};
    if (!options_parse(arguments, &options))
        return EXIT_FAILURE;
    diagnostic_hide_warnings(settings_from(options.settings).hides_warnings);
    if (options.goal == GOAL_HELP)
        return status_of(usage_print());
    if (options.goal == GOAL_VERSION || (options.verbose && !options.inputs))
        return status_of(printf("hpfc %s\nBack end: %s\n", HPFC_VERSION, backend_program()) > 0);
    if (options.goal == GOAL_ASK_BACKEND)
        return status_of(backend_run((Command){.words = options.foreign}));
    if (!inputs_are_usable(&options))
        return EXIT_FAILURE;
    switch (options.goal) {
    case GOAL_OBJECT:
    case GOAL_SYNTAX:
    case GOAL_PREPROCESS:
    case GOAL_DEPENDENCIES:
        return status_of(object_compile_each(&options));
    default:
        return link_program(&options);
    }
}

int main(int count, char **words)
{
    bool checks = name_is(words[1], "check"), explains = name_is(words[1], "explain");
    const char **arguments = NULL;
    for (int i = checks || explains ? 2 : 1; i < count; i++)
        arrput(arguments, words[i]);
    process_survive_size_limit();
    int status =
        checks ? check_main(arguments) : compile(arguments, explains ? GOAL_EXPLAIN : GOAL_LINK);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    diagnostic_error(NOWHERE, "cannot write standard output");
    return EXIT_FAILURE;
}
