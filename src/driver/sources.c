/* From the Fortran files on the command line to a checked program. */
#include "driver/sources.h"

#include <string.h>

#include "driver/backend.h"
#include "driver/files.h"
#include "driver/modules.h"
#include "driver/vendor.h"
#include "front/lines.h"

Bytes sources_preprocess(Input input, const char **cpp_options, bool verbose)
{
    const char *output = path_join(process_new_directory(), "preprocessed");
    const char **words = WORDS("-E");
    APPEND_ALL(words, cpp_options);
    APPEND_ALL(words, backend_mpi_options());
    if (input.kind == INPUT_FORTRAN)
        APPEND_ALL(words, vendor_cpp_options(input.is_fixed_form));
    arrput(words, input.word);
    if (!backend_run_for_c((Command){.words = words, .output = output, .echo = verbose}))
        return (Bytes){0};
    return file_read(output);
}

static Bytes read_text(Input input, const Settings *settings, const Options *options)
{
    Bytes text = file_read(input.word);
    if (!input.needs_cpp || !text.data)
        return text;
    if (!lines_are_text(input.word, text.data, text.length))
        return (Bytes){0};
    const char **words = WORDS(settings->optimization); /* like -m and -f, it defines macros */
    APPEND_ALL(words, settings->backend);
    APPEND_ALL(words, options->cpp);
    return sources_preprocess(input, words, options->verbose);
}

Capsule *sources_read(const Input *inputs, const Options *options)
{
    Capsule *capsule = NEW(Capsule, .settings = options->settings);
    Settings settings = settings_from(options->settings);
    const char **directories = NULL;
    APPEND_ALL(directories, options->include_directories);
    APPEND_ALL(directories, backend_mpi_directories());
    bool complete = true;
    FOR_EACH (input, inputs) {
        if (input.kind != INPUT_FORTRAN)
            continue;
        Bytes text = read_text(input, &settings, options);
        complete &= text.data != NULL;
        arrput(capsule->sources,
               NEW(Source, .path = input.word, .text = text.data, .length = text.length,
                   .dialect = settings_dialect(&settings, input.is_fixed_form),
                   .include_directories = directories));
    }
    return complete ? capsule : NULL;
}

Program *sources_analyze(Capsule *capsule, const Options *options)
{
    ModuleSearch search = modules_search(options);
    DefaultKinds kinds = settings_from(capsule->settings).kinds;
    Program *program = sema_analyze(capsule->sources, kinds, modules_finder(&search));
    if (!program)
        return NULL;
    capsule->imports = search.found;
    FOR_EACH (unit, program->units)
        if (unit->kind == UNIT_MODULE && !unit->is_imported)
            arrput(capsule->modules, unit->name);
    return program;
}

/* cpp marks the start of a header with a line `# 1 "PATH" 1`. */
static const char **headers_of(const Source *source)
{
    static const char start[] = "\n# 1 \"";
    const char **headers = NULL;
    for (const char *at = strstr(source->text, start); at; at = strstr(at, start)) {
        at += strlen(start);
        char *path = NULL;
        for (; *at && *at != '"' && *at != '\n'; at++) {
            at += at[0] == '\\' && at[1];
            arrput(path, *at);
        }
        arrput(path, '\0');
        if (text_after(at, "\" 1") && !words_contain(headers, path))
            arrput(headers, path);
    }
    return headers;
}

const char **sources_dependencies(const Capsule *capsule)
{
    const char **paths = NULL;
    FOR_EACH (source, capsule->sources) {
        arrput(paths, source->path);
        APPEND_ALL(paths, headers_of(source));
        FOR_EACH (inclusion, source->inclusions)
            arrput(paths, inclusion.path);
    }
    FOR_EACH (import, capsule->imports)
        arrput(paths, import.path);
    return paths;
}
