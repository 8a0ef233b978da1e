/* Separate compilation. The program is translated as a whole when it is linked, so an object
 * carries its source in a section of its own. It also holds real, serial code: through that, the
 * linker can tell which members of a library the program needs. */
#include "driver/object.h"

#include "driver/backend.h"
#include "driver/crossings.h"
#include "driver/files.h"
#include "driver/modules.h"
#include "driver/rule.h"
#include "driver/sources.h"

/* A module of constants has no symbols, so give it one that pulls it out of a library. A symbol
 * that is only declared, never used, is no error if it stays undefined. */
static Bytes stub_assembly(const Capsule *capsule)
{
    Buffer buffer;
    FILE *out = buffer_open(&buffer);
    fputs(".section " CAPSULE_SECTION ", \"\"\n.incbin \"capsule\"\n.data\n", out);
    fputs(".globl " CAPSULE_MARK "\n", out);
    FOR_EACH (module, capsule->modules)
        fprintf(out, ".weak hpfc.module.%s\nhpfc.module.%s:\n", module, module);
    FOR_EACH (import, capsule->imports)
        fprintf(out, ".globl hpfc.module.%s\n", import.name);
    fputs(".section .note.GNU-stack, \"\"\n", out);
    return buffer_close(&buffer);
}

static const char *attach_capsule(const char *code, const Capsule *capsule, bool verbose)
{
    const char *directory = path_directory(code), *object = path_join(directory, "object.o");
    Buffer stored;
    capsule_print(capsule, buffer_open(&stored));
    bool done =
        file_write(path_join(directory, "capsule"), buffer_close(&stored), MODE_DATA) &&
        file_write(path_join(directory, "stub.s"), stub_assembly(capsule), MODE_DATA) &&
        backend_run_for_c((Command){.words = WORDS("-r", "-nostdlib", code, "stub.s", "-o", object),
                                    .directory = directory,
                                    .echo = verbose});
    return done ? object : NULL;
}

const char *object_build(const Capsule *capsule, Program *program, const char **extra,
                         const Options *options)
{
    const char **words = WORDS("--serial");
    APPEND_ALL(words, capsule->settings);
    APPEND_ALL(words, extra);
    Settings settings = settings_from(words);
    Translation translation = {.program = program, .options = settings.translate};
    if (!translate(&translation))
        return NULL;
    const char *code =
        backend_compile_part(translation.program, &settings, capsule->imports, options->verbose);
    return code ? attach_capsule(code, capsule, options->verbose) : NULL;
}

static const char *run_on_foreign(Input input, const char **words, const Options *options)
{
    const char *object = path_join(process_new_directory(), "foreign.o");
    APPEND_ALL(words, options->foreign);
    APPEND_ALL(words, backend_mpi_options());
    APPEND_ALL(words, WORDS("-c", input.word, "-o", object));
    return backend_run_for_c((Command){.words = words, .echo = options->verbose}) ? object : NULL;
}

const char *object_build_foreign(Input input, const Options *options)
{
    return run_on_foreign(input, NULL, options);
}

static const char *object_name(Input input, const Options *options)
{
    if (options->output && options->goal == GOAL_OBJECT)
        return options->output;
    return pool_format("%s.o", path_without_suffix(path_name(input.word)));
}

static bool compile_foreign(Input input, const Options *options)
{
    const char *name = object_name(input, options);
    const char *object = run_on_foreign(input, rule_backend_options(name, options), options);
    return object && (options->goal != GOAL_OBJECT || file_copy(object, name, MODE_DATA));
}

static bool compile_fortran(Input input, const Options *options)
{
    const char *name = object_name(input, options);
    Capsule *capsule = sources_read(VECTOR(Input, input), options);
    Program *program = capsule ? sources_analyze(capsule, options) : NULL;
    if (!program || !file_spares_inputs(name, sources_dependencies(capsule)))
        return false;
    bool keeps_code = options->goal == GOAL_OBJECT;
    const char *object = object_build(capsule, program, keeps_code ? NULL : WORDS("-O0"), options);
    return object && modules_publish(capsule, path_directory(object), options) &&
           rule_write(name, capsule, options) &&
           (!keeps_code || file_copy(object, name, MODE_DATA));
}

static bool preprocess(Input input, const Options *options)
{
    Bytes text = sources_preprocess(input, options->foreign, options->verbose);
    return text.data && file_write(options->output ? options->output : "-", text, MODE_DATA);
}

bool object_compile_each(const Options *options)
{
    Input *sources = NULL;
    FOR_EACH (input, options->inputs) {
        if (input.kind == INPUT_LINKER_FILE)
            diagnostic_warning(NOWHERE, "'%s' is unused, because nothing is linked", input.word);
        else if (input.kind != INPUT_LINKER_OPTION)
            arrput(sources, input);
    }
    if (options->output && COUNT(sources) > 1) {
        diagnostic_error(NOWHERE, "-o cannot name the output of several files that are not linked");
        return false;
    }
    bool done = true;
    FOR_EACH (input, sources) {
        if (options->goal == GOAL_PREPROCESS)
            done &= preprocess(input, options);
        else if (input.kind == INPUT_FORTRAN)
            done &= compile_fortran(input, options);
        else
            done &= compile_foreign(input, options);
    }
    return done;
}
