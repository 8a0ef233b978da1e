/* What libFuzzer calls: one source text through the whole compiler, short of the back end.
 *
 * The first line is a comment that holds the options, such as `! -ffixed-form --lang=c`, so hpfc
 * itself can be run on any input that fails. No file is opened: USE finds only the built-in
 * modules, and each INCLUDE brings in what follows the input's first form feed. */
#include <stdlib.h>
#include <string.h>

#include "driver/c_backend.h"
#include "emit/fortran.h"
#include "front/lines.h"
#include "ir/dump.h"
#include "sema/sema.h"

static const char *const known_options[] = {
    "-ffixed-form",   "-ffixed-line-length-none",
    "-fbackslash",    "-fd-lines-as-code",
    "-fdollar-ok",    "-fimplicit-none",
    "-fno-automatic", "-fdefault-real-8",
    "--serial",       "-fdefault-integer-8",
    "--lang=c",       "--strict-fp",
    "--no-auto",      "--latency=1",
};

/* The linker's --wrap puts these two in the place of the compiler's functions. */
__typeof__(lines_find_inclusion) include_from_input __asm__("__wrap_lines_find_inclusion");
__typeof__(verify_program) verify_or_abort __asm__("__wrap_verify_program");
__typeof__(verify_program) really_verify __asm__("__real_verify_program");

/* A tree that breaks the rules is as bad as a crash. */
bool verify_or_abort(const Program *program, const char *pass)
{
    if (really_verify(program, pass))
        return true;
    diagnostic_redirect(stderr);
    really_verify(program, pass);
    abort();
}

bool include_from_input(Source *source, const char *written, const char *includer, Inclusion *found)
{
    (void)includer;
    const char *rest = source->text + source->length;
    *found = (Inclusion){written, written, rest, strlen(rest)};
    return found->length > 0;
}

static Settings settings_on(const char *line)
{
    const char **words = NULL;
    for (int i = 0; i < LENGTH_OF(known_options); i++)
        if (name_among(known_options[i], line))
            arrput(words, known_options[i]);
    return settings_from(words);
}

static void print(Program *program, const Settings *settings)
{
    if (settings->in_c) {
        c_backend_source(program, settings, false);
        return;
    }
    Buffer buffer;
    emit_fortran(program, (EmitOptions){0}, buffer_open(&buffer));
    buffer_close(&buffer);
}

static void compile(const char *text, size_t length)
{
    const char *options = pool_string(text, strcspn(text, "\n"));
    Settings settings = settings_on(options);
    const char *included = memchr(text, '\f', length);
    Source source = {.path = "input",
                     .text = text,
                     .length = included ? (size_t)(included - text) : length,
                     .dialect = settings_dialect(&settings, false)};
    Program *program = sema_analyze(VECTOR(Source *, &source), settings.kinds, (ModuleFinder){0});
    if (!program || !verify_program(program, "sema") || name_among("-fsyntax-only", options))
        return;
    Translation translation = {.program = program, .options = settings.translate};
    if (!translate(&translation))
        return;
    record_report_fallbacks(&translation.record, false);
    print(translation.program, &settings);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FILE *messages = fopencookie(NULL, "w", (cookie_io_functions_t){0}); /* discards them */
    diagnostic_redirect(messages);
    compile(pool_string((const char *)data, size), size);
    fclose(messages);
    return 0;
}
