/* The options that say what source means and how it is compiled.
 *
 * The front end honours those about the user's source, and the back end never sees them: they
 * would not suit the generated code. */
#include "driver/settings.h"

#include <string.h>

#include "driver/text.h"
#include "graph/request.h"

enum { FIXED_FORM_COLUMNS = 72, MOST_RANKS = 1 << 24, USUAL_LATENCY = 2000 };

/* Let the back end change results, so they hold only if every file asks for them. */
static const char liberties[] =
    "-ffast-math -funsafe-math-optimizations -fassociative-math -freciprocal-math "
    "-ffinite-math-only -fno-signed-zeros -fno-protect-parens -fcx-limited-range";

/* Prefixes of options that have no bearing on the generated code, or would reject it. */
static const char ignored[] = "-W -std= -pedantic -fdiagnostics- -fmax-identifier-length= "
                              "-fopenmp -fopenacc -fwhole-program";

/* Prefixes of options that change the meaning of source in ways that the front end lacks. */
static const char unsupported[] = "-freal-4- -freal-8- -finteger-4- -fmodule-private";

static const char for_backend[] = "-f -m -g -Wa, --param= -pg -pthread -pipe";

/* Sets the flag if the word is -fNAME, and clears it if it is -fno-NAME. */
static bool read_flag(const char *word, const char *name, bool *flag)
{
    bool is_on = name_is(text_after(word, "-f"), name);
    if (!is_on && !name_is(text_after(word, "-fno-"), name))
        return false;
    *flag = is_on;
    return true;
}

static bool read_line_length(const char *word, const char *prefix, int *length)
{
    const char *value = text_after(word, prefix);
    if (!value)
        return false;
    *length = name_is(value, "none") ? 0 : text_to_count(value);
    if (*length < 0 || (*length > 0 && *length < 7))
        diagnostic_error(NOWHERE, "'%s' needs a length of at least 7, or 'none'", word);
    return true;
}

static bool read_dialect(Settings *settings, const char *word)
{
    Dialect *dialect = &settings->dialect;
    if (name_among(word, "-ffixed-form -ffree-form"))
        settings->form = name_is(word, "-ffixed-form") ? FORM_FIXED : FORM_FREE;
    else if (name_among(word, "-fd-lines-as-code -fd-lines-as-comments"))
        dialect->d_lines = name_is(word, "-fd-lines-as-code");
    else if (name_among(word, "-fautomatic -fno-automatic"))
        dialect->saves_locals = name_is(word, "-fno-automatic");
    else
        return read_flag(word, "backslash", &dialect->backslash) ||
               read_flag(word, "dollar-ok", &dialect->dollar_ok) ||
               read_flag(word, "implicit-none", &dialect->implicit_none) ||
               read_line_length(word, "-ffixed-line-length-", &settings->fixed_line_length) ||
               read_line_length(word, "-ffree-line-length-", &settings->free_line_length);
    return true;
}

static bool read_warning(Settings *settings, const char *word)
{
    if (name_is(word, "-w"))
        settings->hides_warnings = true;
    else if (name_among(word, "-Wfallback -Wno-fallback"))
        settings->hides_fallbacks = name_is(word, "-Wno-fallback");
    else if (name_among(word, "-Wserial -Wno-serial"))
        settings->translate.hides_serial = name_is(word, "-Wno-serial");
    else if (name_among(word, "-Werror=fallback -Wno-error=fallback"))
        settings->refuses_fallbacks = name_is(word, "-Werror=fallback");
    else
        return false;
    return true;
}

static bool read_translation(TranslateOptions *options, const char *word)
{
    const char *ranks = text_after(word, "-np=");
    if (ranks) {
        options->ranks = text_to_count(ranks);
        if (options->ranks < 1 || options->ranks > MOST_RANKS)
            diagnostic_error(NOWHERE, "-np needs a rank count from 1 to %d, not '%s'", MOST_RANKS,
                             ranks);
    } else if (text_after(word, "--unimodular=")) {
        arrput(options->reorderings, text_after(word, "--unimodular="));
        request_reordering(arrlast(options->reorderings)); /* reports a bad one */
    } else if (name_is(word, "--serial")) {
        options->serial = true;
    } else if (name_is(word, "--strict-fp")) {
        options->strict_fp = true;
    } else if (text_after(word, "--latency=")) {
        options->latency = text_to_count(text_after(word, "--latency="));
        if (options->latency < 1)
            diagnostic_error(NOWHERE, "'%s' needs a whole number of nanoseconds, from 1", word);
    } else if (name_is(word, "--no-auto")) {
        options->no_auto = true;
    } else {
        return false;
    }
    return true;
}

static bool read_word(Settings *settings, const char *word)
{
    if (read_translation(&settings->translate, word) || read_warning(settings, word) ||
        read_dialect(settings, word))
        return true;
    if (text_starts_with_any(word, unsupported))
        diagnostic_error(NOWHERE, "the option '%s' is not supported", word);
    else if (name_among(word, "--lang=c --lang=fortran"))
        settings->in_c = name_is(word, "--lang=c");
    else if (name_is(word, "--simgrid"))
        settings->simulated = true;
    else if (text_after(word, "-O"))
        settings->optimization = word;
    else if (text_starts_with_any(word, ignored) && !text_after(word, "-Wa,"))
        return true;
    else if (text_starts_with_any(word, for_backend))
        arrput(settings->backend, word);
    else
        return false;
    return true;
}

bool settings_recognize(const char *word)
{
    return read_word(&(Settings){0}, word);
}

bool settings_is_ours(const char *word)
{
    return text_starts_with_any(
        word, "-np= --latency= --lang= --unimodular= --serial --strict-fp --no-auto -Wfallback "
              "-Wno-fallback -Werror=fallback -Wno-error=fallback -Wserial -Wno-serial --simgrid");
}

static DefaultKinds kinds_from(const char **words)
{
    DefaultKinds kinds = {.integer = 4, .real = 4, .double_precision = 8};
    if (words_contain(words, "-fdefault-integer-8"))
        kinds.integer = 8;
    FOR_EACH (word, words)
        if (name_among(word, "-fdefault-real-8 -fdefault-real-10 -fdefault-real-16"))
            kinds.real = text_to_count(text_after(word, "-fdefault-real-"));
    if (kinds.real > 4 && !words_contain(words, "-fdefault-double-8"))
        kinds.double_precision = 16;
    return kinds;
}

Settings settings_from(const char **words)
{
    Settings settings = {.translate = {.ranks = 1, .latency = USUAL_LATENCY},
                         .kinds = kinds_from(words),
                         .fixed_line_length = FIXED_FORM_COLUMNS,
                         .optimization = "-O3"};
    bool is_strict = words_contain(words, "--strict-fp");
    FOR_EACH (word, words)
        if (!is_strict || !name_among(word, liberties))
            read_word(&settings, word);
    return settings;
}

Dialect settings_dialect(const Settings *settings, bool is_fixed_form)
{
    Dialect dialect = settings->dialect;
    dialect.is_fixed_form =
        settings->form == FORM_BY_SUFFIX ? is_fixed_form : settings->form == FORM_FIXED;
    dialect.line_length =
        dialect.is_fixed_form ? settings->fixed_line_length : settings->free_line_length;
    return dialect;
}

static int optimization_level(const char *option)
{
    int level = text_to_count(text_after(option, "-O"));
    return level >= 0 ? level : 1; /* -O, -Os, -Og */
}

static bool all_contain(const char ***compilations, const char *word)
{
    FOR_EACH (words, compilations)
        if (!words_contain(words, word))
            return false;
    return true;
}

/* Whether an option that one file was compiled with holds for the whole program. */
static bool spreads(const char *word, const char ***compilations)
{
    if (name_among(word, liberties) || name_among(word, "--serial -w"))
        return all_contain(compilations, word);
    return true;
}

const char **settings_merge(const char ***compilations, const char **link)
{
    const char **seen = NULL, **merged = NULL;
    const char *highest = "-O0";
    FOR_EACH (words, compilations) {
        const char *optimization = settings_from(words).optimization;
        if (optimization_level(optimization) > optimization_level(highest))
            highest = optimization;
        FOR_EACH (word, words) {
            if (words_contain(seen, word))
                continue;
            arrput(seen, word);
            if (spreads(word, compilations))
                arrput(merged, word);
        }
    }
    arrput(merged, highest);
    APPEND_ALL(merged, link);
    return merged;
}
