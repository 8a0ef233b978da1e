/* Translates the whole program, and links, runs, prints or explains it. */
#include "driver/link.h"

#include <stdlib.h>

#include "driver/backend.h"
#include "driver/c_backend.h"
#include "driver/elf.h"
#include "driver/explain.h"
#include "driver/files.h"
#include "driver/gather.h"
#include "driver/vendor.h"
#include "emit/fortran.h"
#include "ir/walk.h"

/* Every rank must start in translated code, which starts MPI and keeps the ranks in step. */
static bool can_be_linked(const WholeProgram *whole, const Options *options)
{
    if (whole->settings.translate.serial)
        return true;
    if (options->shared) {
        diagnostic_error(NOWHERE, "a shared library cannot be parallelized, because it is not a "
                                  "whole program; make a static library, or use --serial");
        return false;
    }
    if (!program_main(whole->program)) {
        diagnostic_error(
            NOWHERE,
            "there is no Fortran main program that hpfc compiled; -c compiles a part without one, "
            "and a main program in C, or from another compiler, needs --serial");
        return false;
    }
    return true;
}

static bool makes_executable(const Options *options)
{
    return options->goal == GOAL_LINK || options->goal == GOAL_RUN;
}

static bool translate_program(WholeProgram *whole, const Options *options)
{
    Settings *settings = &whole->settings;
    settings->translate.crossings = whole->crossings;
    Translation translation = {.program = whole->program, .options = settings->translate};
    translation.options.keeps_loops = name_among(settings->optimization, "-O0 -Og");
    translation.options.is_for_back_end = !settings->in_c && makes_executable(options);
    translation.options.dump_after = options->dump_after;
    if (options->goal == GOAL_EXPLAIN)
        return explain_program(&translation, options, whole->files_read);
    if (!translate(&translation))
        return false;
    whole->program = translation.program;
    if (settings->refuses_fallbacks || !settings->hides_fallbacks)
        record_report_fallbacks(&translation.record, settings->refuses_fallbacks);
    return diagnostic_error_count() == 0;
}

const char *link_executable(const WholeProgram *whole, const Options *options)
{
    const Settings *settings = &whole->settings;
    const char **runtime =
        settings->simulated
            ? backend_simgrid_libraries()
            : backend_runtime_libraries(!settings->translate.serial || whole->program->runs_alone);
    if (!runtime)
        return NULL;
    vendor_report_lost_options(settings->backend);
    const char *object = backend_compile_whole(whole->program, settings, options->verbose);
    if (!object)
        return NULL;
    const char *executable = path_join(path_directory(object), "a.out");
    /* The translated code comes first, so that no library's serial copy of it is needed. */
    const char **words = WORDS("-o", executable, object);
    APPEND_ALL(words, settings->backend);
    APPEND_ALL(words, whole->foreign);
    APPEND_ALL(words, runtime);
    if (options->verbose)
        arrput(words, "-v");
    if (!backend_run((Command){.words = words, .echo = options->verbose}))
        return NULL;
    Capsule **untranslated = capsules_parse(elf_section(executable, CAPSULE_SECTION), "an object");
    FOR_EACH (capsule, untranslated)
        diagnostic_error(NOWHERE, "the serial code of '%s' was linked beside its translation",
                         capsule->sources[0]->path);
    return untranslated ? NULL : executable;
}

static int run(const char *executable, const Options *options)
{
    const char **words = WORDS(executable);
    APPEND_ALL(words, options->run_arguments);
    int status =
        process_run((Command){.words = words, .interactive = true, .echo = options->verbose});
    return status == STATUS_NOT_STARTED ? EXIT_FAILURE : status;
}

static Bytes source_of(const WholeProgram *whole, const Options *options)
{
    EmitOptions style = vendor_emit_options(words_contain(options->settings, "-g"));
    if (whole->settings.in_c)
        return c_backend_source(whole->program, &whole->settings, style.line_markers);
    Buffer buffer;
    emit_fortran(whole->program, style, buffer_open(&buffer));
    return buffer_close(&buffer);
}

int link_program(const Options *options)
{
    bool links = makes_executable(options);
    const char *usual_output = links ? "a.out" : "-";
    const char *output = options->output ? options->output : usual_output;
    WholeProgram whole;
    if (!gather_program(options, &whole) || !file_spares_inputs(output, whole.files_read) ||
        (links && !can_be_linked(&whole, options)) || !translate_program(&whole, options))
        return EXIT_FAILURE;
    if (options->goal == GOAL_EXPLAIN)
        return EXIT_SUCCESS;
    if (!links) {
        if (name_is(path_suffix(output), ".c") && !whole.settings.in_c)
            diagnostic_warning(NOWHERE, "'%s' gets Fortran; --lang=c asks for C", output);
        Bytes source = source_of(&whole, options);
        return source.data && file_write(output, source, MODE_DATA) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    const char *executable = link_executable(&whole, options);
    if (executable && options->goal == GOAL_RUN)
        return run(executable, options);
    return executable && file_copy(executable, output, MODE_PROGRAM) ? EXIT_SUCCESS : EXIT_FAILURE;
}
