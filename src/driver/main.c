/* hpfc: chooses what the command line asks for. */
#include <stdlib.h>

#include "driver/backend.h"
#include "driver/check/check.h"
#include "driver/config.h"
#include "driver/files.h"
#include "driver/link.h"
#include "driver/object.h"

static const char usage[] =
    "Usage: hpfc [OPTION...] FILE...           compile Fortran or HPF into an MPI program\n"
    "       hpfc explain [OPTION...] FILE...   show what is decided for arrays and loops\n"
    "       hpfc check [OPTION...] PATH...     compare parallel runs with serial ones\n"
    "\n"
    "  -np N              start on N ranks when no launcher is used (default 1)\n"
    "  --run [-- ARG...]  build, run, and keep nothing\n"
    "  --emit-source      write the SPMD source to -o FILE or standard output\n"
    "  --lang=c           make that source C instead of Fortran\n"
    "  --serial           translate for one process, without MPI\n"
    "  --strict-fp        give bit-identical results on every rank count\n"
    "  --no-auto          leave arrays that no directive maps replicated\n"
    "  --latency=NS       choose layouts for messages that take this long (default 2000)\n"
    "  --unimodular [FILE:]LINE:MATRIX\n"
    "                     reorder the nest at that line by a matrix such as 1,1/0,1\n"
    "  --simgrid          link for smpirun, which simulates a cluster\n"
    "  -Wno-fallback      do not warn where code is right but slow\n"
    "  -Werror=fallback   make that an error\n"
    "  --dump-after=PASS  print the tree after a pass to standard error\n"
    "  --help, --version\n"
    "\n"
    "Options of hpfc explain, which prints text unless --json or --html is given:\n"
    "  --html FILE        write one page that works offline\n"
    "  --json FILE        write the same report as JSON\n"
    "  --values n=N,...   the sizes for which work and bytes are counted\n"
    "  --profile FILE     add what a run wrote to HPFC_PROFILE=FILE\n"
    "  --sets             add the isl sets behind exchanges and dependences\n"
    "  --graph [FILE:]LINE\n"
    "                     add the dependence graph of the nest at that line\n"
    "  --region i=A:B,... the iterations that the graph shows\n"
    "  --trace [-- ARG...]\n"
    "                     take the graph from a run of the serial program\n"
    "\n"
    "As in gfortran: -c -o -I -J -D -U -L -l -g -O... -m... -f... -W... -std=... -cpp -E\n"
    "-M -MD -x -w -v. With no -O, the program is optimized as by -O3.\n"
    "'hpfc check --help' lists the options of that command.\n";

static bool inputs_are_usable(const Options *options)
{
    const char **files = options_input_files(options);
    if (!files)
        diagnostic_error(NOWHERE, "no input files; 'hpfc --help' shows the usage");
    FOR_EACH (file, files)
        if (!file_is_regular(file))
            file_read(file); /* reports why not */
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
        return status_of(fputs(usage, stdout) != EOF);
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
    return checks ? check_main(arguments) : compile(arguments, explains ? GOAL_EXPLAIN : GOAL_LINK);
}
