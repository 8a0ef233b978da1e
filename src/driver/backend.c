/* Runs the back end on generated code, and presents its errors as ours. */
#include "driver/backend.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

#include "driver/c_backend.h"
#include "driver/cache.h"
#include "driver/config.h"
#include "driver/files.h"
#include "driver/modules.h"
#include "driver/vendor.h"
#include "emit/fortran.h"

const char *backend_program(void)
{
    const char *chosen = getenv("HPFC_BACKEND");
    if (!chosen || !*chosen)
        return HPFC_BACKEND;
    return strchr(chosen, '/') ? path_absolute(chosen) : chosen;
}

static bool run_compiler(const char *compiler, Command command)
{
    const char **words = WORDS(compiler);
    APPEND_ALL(words, command.words);
    command.words = words;
    int status = process_run(command);
    if (status > STATUS_SIGNAL)
        diagnostic_error(NOWHERE, "'%s' was killed: %s", words[0],
                         strsignal(status - STATUS_SIGNAL));
    else if (status > 0 && command.errors && file_read(command.errors).length == 0)
        diagnostic_error(NOWHERE, "'%s' failed without a word; is there space in TMPDIR?",
                         words[0]);
    return status == 0;
}

bool backend_run(Command command)
{
    command.words = vendor_options(command.words);
    return run_compiler(backend_program(), command);
}

bool backend_run_for_c(Command command)
{
    return run_compiler(vendor_compiles_c() ? backend_program() : HPFC_SYSTEM_CC, command);
}

static const char *runtime_directory(void)
{
    return path_join(path_directory(path_directory(path_of_self())), HPFC_LIBRARY_DIR);
}

const char **backend_runtime_libraries(bool with_mpi)
{
    const char *runtime = path_join(runtime_directory(), "libhpfc_runtime.a");
    const char **words = with_mpi ? WORDS(runtime, HPFC_MPI_LINK_WORDS) : WORDS(runtime);
    if (HPFC_SANITIZERS[0])
        arrput(words, HPFC_SANITIZERS);
    if (file_is_regular(runtime))
        return words;
    diagnostic_error(NOWHERE, "the runtime library '%s' is missing", runtime);
    return NULL;
}

const char **backend_simgrid_libraries(void)
{
    const char *runtime = path_join(runtime_directory(), "libhpfc_simgrid.a");
    if (file_is_regular(runtime))
        return WORDS(runtime, "-lsimgrid", "-shared", "-Wl,-z,defs,-z,now,-Bsymbolic");
    diagnostic_error(NOWHERE, "--simgrid needs '%s'; install SimGrid and build hpfc again",
                     runtime);
    return NULL;
}

/* Beside the runtime's module lie stand-ins for those files of an MPI that cannot be read. */
const char **backend_mpi_directories(void)
{
    return WORDS(runtime_directory(), HPFC_MPI_DIRECTORIES);
}

const char **backend_mpi_options(void)
{
    const char **directories = backend_mpi_directories(), **words = NULL;
    FOR_EACH (directory, directories)
        APPEND_ALL(words, WORDS("-I", directory));
    return words;
}

static const char **compile_options(const Settings *settings)
{
    const char **words = WORDS(settings->optimization);
    if (name_is(settings->optimization, "-O2")) /* where gfortran 12 vectorizes almost nothing */
        APPEND_ALL(words, WORDS("-ftree-vectorize", "-fvect-cost-model=dynamic"));
    APPEND_ALL(words, vendor_gcc_tuning(settings->backend));
    APPEND_ALL(words, settings->backend);
    if (settings->simulated)
        APPEND_ALL(words, WORDS("-fPIC", "-fno-semantic-interposition"));
    if (settings->translate.strict_fp)
        APPEND_ALL(words, vendor_strict_options());
    APPEND_ALL(words, vendor_generated_options());
    APPEND_ALL(words, WORDS("-w", "-fno-lto"));
    APPEND_ALL(words, backend_mpi_options());
    return words;
}

/* The back end's column is one of the generated code, so point at the statement's start. */
static Position statement_at(const char *path, int line)
{
    SourceFile *file = NEW(SourceFile, .path = path);
    Bytes *lines = file_is_regular(path) ? text_lines(file_read(path)) : NULL;
    FOR_EACH (text, lines)
        arrput(file->lines, text.data);
    int indent = line >= 1 && line <= COUNT(lines) ? (int)strspn(lines[line - 1].data, " \t") : 0;
    return (Position){file, line, indent + 1};
}

static const char *group(const char *text, regmatch_t match)
{
    return pool_string(text + match.rm_so, (size_t)(match.rm_eo - match.rm_so));
}

/* Beside located errors, the rest is about the generated code. */
static void relay_messages(const char *log)
{
    enum { WHOLE, PATH, LINE, FATAL, MESSAGE, GROUP_COUNT };
    regex_t error;
    regcomp(&error, "^(.+):([0-9]+):[-0-9]+: (fatal )?error: (.*)$", REG_EXTENDED | REG_ICASE);
    const char **lines = file_is_regular(log) ? text_split(file_read(log).data, "\n") : NULL;
    bool has_located = false;
    FOR_EACH (line, lines) {
        regmatch_t match[GROUP_COUNT];
        if (regexec(&error, line, GROUP_COUNT, match, 0) == 0) {
            int number = text_to_count(group(line, match[LINE]));
            diagnostic_error(statement_at(group(line, match[PATH]), number), "%s",
                             group(line, match[MESSAGE]));
            has_located = true;
        }
    }
    for (int i = 0; !has_located && i < COUNT(lines); i++)
        fprintf(stderr, "%s\n", lines[i]);
    regfree(&error);
}

typedef struct {
    bool (*run)(Command);
    const char *file, *directory, *object;
    const char **options;
    Bytes source;
    bool verbose;
} Compilation;

/* Back ends vectorize arithmetic under a condition only if they may do it for all elements. A
 * program that traps exceptions, or asks about them, would notice. The user's options come later.
 */
static void allow_speculation(Compilation *job, const Settings *settings)
{
    FOR_EACH (word, settings->backend)
        if (text_after(word, "-ffpe-trap="))
            return;
    if (!settings->translate.strict_fp && !strstr(job->source.data, "ieee"))
        arrins(job->options, 0, "-fno-trapping-math");
}

static Compilation prepare(const Program *program, const Settings *settings, bool verbose)
{
    Buffer source;
    emit_fortran(program, vendor_emit_options(true), buffer_open(&source));
    const char *directory = process_new_directory();
    Compilation job = {.run = backend_run,
                       .file = "hpfc-generated.f90",
                       .directory = directory,
                       .object = path_join(directory, "program.o"),
                       .options = compile_options(settings),
                       .source = buffer_close(&source),
                       .verbose = verbose};
    allow_speculation(&job, settings);
    return job;
}

static const char *compile(Compilation job)
{
    if (!file_write(path_join(job.directory, job.file), job.source, MODE_DATA))
        return NULL;
    const char *log = path_join(job.directory, "log");
    const char **words =
        WORDS("-c", job.file, "-o", job.object,
              pool_format("-fdebug-prefix-map=%s=%s", job.directory, path_absolute(".")));
    APPEND_ALL(words, job.options);
    bool compiled = job.run(
        (Command){.words = words, .directory = job.directory, .errors = log, .echo = job.verbose});
    relay_messages(log);
    return compiled ? job.object : NULL;
}

/* The back end looks for modules in its working directory before anywhere else. In a directory
 * of its own it sees exactly those that sema saw, and no stale ones. */
const char *backend_compile_part(const Program *program, const Settings *settings,
                                 const Import *imports, bool verbose)
{
    Compilation job = prepare(program, settings, verbose);
    FOR_EACH (import, imports)
        if (file_is_regular(import.path) &&
            !file_write(modules_path(job.directory, import.name),
                        capsule_strip(file_read(import.path)), MODE_DATA))
            return NULL;
    return compile(job);
}

/* All that decides the object, or none where profile data has a say too. The back end's dry run
 * shows its version, and what -march=native stands for. */
static Bytes cache_key(Compilation job)
{
    FOR_EACH (option, job.options)
        if (text_starts_with_any(option, "-fprofile -fauto-profile -fbranch-probabilities"))
            return (Bytes){0};
    const char *plan = path_join(job.directory, "plan");
    const char **words = WORDS("-###", "-S", "-x", "f95", "/dev/null");
    APPEND_ALL(words, job.options);
    if (!backend_run((Command){.words = words, .errors = plan}))
        return (Bytes){0};
    Buffer key;
    FILE *out = buffer_open(&key);
    fputs(path_absolute("."), out);
    bytes_print(file_read(plan), out);
    bytes_print(file_read(modules_path(runtime_directory(), "hpfc_runtime")), out);
    bytes_print(job.source, out);
    return buffer_close(&key);
}

static bool run_c_backend(Command command)
{
    return run_compiler(c_backend_program(), command);
}

/* Sema leaves some rules of the language to the back end, which therefore reads the program first.
 */
static bool change_to_c(Compilation *job, Program *program, const Settings *settings)
{
    arrput(job->options, "-fsyntax-only");
    if (!compile(*job))
        return false;
    job->run = run_c_backend;
    job->file = "hpfc-generated.c";
    job->options = c_backend_options(settings);
    job->source = c_backend_source(program, settings, true);
    if (job->source.data)
        allow_speculation(job, settings);
    return job->source.data;
}

const char *backend_compile_whole(Program *program, const Settings *settings, bool verbose)
{
    Compilation job = prepare(program, settings, verbose);
    if (settings->in_c && !change_to_c(&job, program, settings))
        return NULL;
    Bytes key = cache_is_wanted() && !settings->in_c ? cache_key(job) : (Bytes){0};
    if (!key.data)
        return diagnostic_error_count() == 0 ? compile(job) : NULL;
    Bytes kept = cache_fetch(key);
    bool done = kept.data ? file_write(job.object, kept, MODE_DATA)
                          : compile(job) && cache_store(key, file_read(job.object));
    return done ? job.object : NULL;
}
