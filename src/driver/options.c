/* Reads a command line with gfortran's habits. */
#include "driver/options.h"

#include <string.h>

#include "driver/files.h"
#include "driver/settings.h"
#include "driver/usage.h"

/* Options whose value is either joined to them or the next argument. */
static const char with_value[] = "-o -I -J -D -U -L -l -x -MF -MT -MQ -isystem -iquote -include "
                                 "-idirafter -Xlinker -T -z -u --param -np --unimodular --graph "
                                 "--values --region --json --html --profile";

typedef struct {
    Options *options;
    const char *language; /* the suffix that -x stands for, or null */
    bool forces_cpp, forbids_cpp;
} Parser;

Input options_classify(const char *path)
{
    const char *suffix = path_suffix(path);
    Input input = {.kind = INPUT_LINKER_FILE, .word = path};
    input.is_fixed_form = name_among(suffix, ".f .for .ftn .f77 .F .FOR .FTN .F77 .fpp .FPP");
    input.needs_cpp = name_among(suffix, ".F .FOR .FTN .F77 .fpp .FPP .F90 .F95 .F03 .F08");
    if (input.is_fixed_form || input.needs_cpp || name_among(suffix, ".f90 .f95 .f03 .f08 .hpf"))
        input.kind = INPUT_FORTRAN;
    else if (name_among(suffix, ".c .i .cc .cpp .cxx .C .s .S"))
        input.kind = INPUT_FOREIGN_SOURCE;
    return input;
}

bool options_takes_value(const char *option)
{
    return name_among(option, with_value);
}

const char **options_input_files(const Options *options)
{
    const char **paths = NULL;
    FOR_EACH (input, options->inputs)
        if (input.kind != INPUT_LINKER_OPTION)
            arrput(paths, input.word);
    return paths;
}

static void add_file(Parser *parser, const char *path)
{
    Input input = options_classify(parser->language ? parser->language : path);
    input.word = path;
    arrput(parser->options->inputs, input);
}

static void add_linker_option(Options *options, const char *word)
{
    arrput(options->inputs, ((Input){.kind = INPUT_LINKER_OPTION, .word = word}));
}

static void add_cpp_option(Options *options, const char *word)
{
    arrput(options->cpp, word);
    arrput(options->foreign, word);
}

static void choose_language(Parser *parser, const char *language)
{
    static const struct {
        const char *name, *suffix;
    } languages[] = {{"f77", ".f"},
                     {"f77-cpp-input", ".F"},
                     {"f95", ".f90"},
                     {"f95-cpp-input", ".F90"},
                     {"none", NULL}};
    for (int i = 0; i < LENGTH_OF(languages); i++) {
        if (name_is(language, languages[i].name)) {
            parser->language = languages[i].suffix;
            return;
        }
    }
    diagnostic_error(NOWHERE, "the language '%s' of -x is not supported", language);
}

static bool read_setting(Options *options, const char *word)
{
    if (name_is(word, "-Ofast")) /* its two halves travel to the link by different rules */
        return read_setting(options, "-O3") && read_setting(options, "-ffast-math");
    if (!settings_recognize(word))
        return false;
    arrput(options->settings, word);
    if (!settings_is_ours(word))
        arrput(options->foreign, word);
    if (name_is(word, "-fopenmp")) /* objects from other compilers may need its library */
        add_linker_option(options, word);
    return true;
}

static void read_explain_option(Options *options, const char *option, const char *value)
{
    if (options->goal != GOAL_EXPLAIN)
        diagnostic_error(NOWHERE, "'%s' is an option of 'hpfc explain'", option);
    else if (name_is(option, "--trace"))
        options->graph.traces = true;
    else if (name_is(option, "--sets"))
        options->explain.shows_sets = true;
    else if (name_is(option, "--json"))
        options->explain.json = value;
    else if (name_is(option, "--html"))
        options->explain.html = value;
    else if (name_is(option, "--profile"))
        options->explain.profile = value;
    else if (name_is(option, "--graph"))
        options->graph.loop = value;
    else if (name_is(option, "--values"))
        arrput(options->graph.values, value);
    else
        arrput(options->graph.regions, value);
}

static void read_with_value(Parser *parser, const char *option, const char *value)
{
    Options *options = parser->options;
    if (name_is(option, "-o")) {
        options->output = value;
    } else if (name_among(option, "--json --html --profile --graph --values --region")) {
        read_explain_option(options, option, value + (*value == '='));
    } else if (name_is(option, "-J")) {
        options->module_directory = value;
    } else if (name_is(option, "-x")) {
        choose_language(parser, value);
    } else if (name_is(option, "-MF")) {
        options->rule.file = value;
    } else if (name_among(option, "-MT -MQ")) {
        options->rule.target = value;
    } else if (name_among(option, "-np --param --unimodular")) {
        read_setting(options, pool_format("%s=%s", option, value + (*value == '=')));
    } else if (name_among(option, "-L -l -Xlinker -T -z -u")) {
        add_linker_option(options, option);
        add_linker_option(options, value);
    } else {
        add_cpp_option(options, option);
        add_cpp_option(options, value);
        if (name_is(option, "-I"))
            arrput(options->include_directories, value);
    }
}

static bool read_joined_value(Parser *parser, const char *word)
{
    const char **candidates = text_split(with_value, " ");
    FOR_EACH (option, candidates) {
        const char *value = text_after(word, option);
        if (value) {
            read_with_value(parser, option, value);
            return true;
        }
    }
    return false;
}

static void aim_at(Options *options, Goal goal)
{
    if (goal > options->goal)
        options->goal = goal;
}

static bool read_goal(Options *options, const char *word)
{
    static const struct {
        const char *words;
        Goal goal;
    } goals[] = {{"--run", GOAL_RUN},
                 {"-c", GOAL_OBJECT},
                 {"-fsyntax-only", GOAL_SYNTAX},
                 {"--emit-source", GOAL_SOURCE},
                 {"-E", GOAL_PREPROCESS},
                 {"-M -MM", GOAL_DEPENDENCIES},
                 {"--version", GOAL_VERSION},
                 {"--help -h", GOAL_HELP}};
    for (int i = 0; i < LENGTH_OF(goals); i++) {
        if (name_among(word, goals[i].words)) {
            aim_at(options, goals[i].goal);
            return true;
        }
    }
    if (!text_starts_with_any(word, "-print- -dumpversion -dumpfullversion -dumpmachine"))
        return false;
    aim_at(options, GOAL_ASK_BACKEND);
    arrput(options->foreign, word);
    return true;
}

static bool read_preprocessor_flag(Parser *parser, const char *word)
{
    Options *options = parser->options;
    if (name_among(word, "-cpp -nocpp -P -C -dM -dD"))
        arrput(options->foreign, word);
    if (name_is(word, "-cpp"))
        parser->forces_cpp = true;
    else if (name_among(word, "-nocpp -fpreprocessed"))
        parser->forbids_cpp = true;
    else if (name_among(word, "-MD -MMD"))
        options->rule.wanted = true;
    else if (name_is(word, "-MP"))
        options->rule.phony_targets = true;
    else if (name_among(word, "-undef -nostdinc -traditional-cpp") || text_after(word, "-Wp,"))
        add_cpp_option(options, word);
    else
        return name_among(word, "-P -C -dM -dD"); /* these shape the output of -E alone */
    return true;
}

static bool read_flag(Options *options, const char *word)
{
    if (name_among(word, "-v --verbose")) {
        options->verbose = true;
    } else if (name_among(word, "--sets --trace")) {
        read_explain_option(options, word, NULL);
    } else if (text_after(word, "--dump-after=")) {
        options->dump_after = text_after(word, "--dump-after=");
    } else if (name_among(word, "-s -rdynamic -pie -no-pie -nostartfiles") ||
               text_starts_with_any(word, "-Wl, -static -shared -fuse-ld=")) {
        options->shared |= name_is(word, "-shared");
        add_linker_option(options, word);
    } else if (name_among(word, "-S --coverage")) {
        diagnostic_error(NOWHERE, "'%s' is not supported yet", word);
    } else {
        return false;
    }
    return true;
}

static void read_word(Parser *parser, const char *word)
{
    Options *options = parser->options;
    if (word[0] != '-')
        add_file(parser, word);
    else if (!read_goal(options, word) && !read_preprocessor_flag(parser, word) &&
             !read_flag(options, word) && !read_joined_value(parser, word) &&
             !read_setting(options, word))
        usage_reject_option(word);
}

bool options_parse(const char **arguments, Options *options)
{
    int errors_before = diagnostic_error_count();
    Parser parser = {.options = options};
    int next = 0;
    while (next < COUNT(arguments) && !name_is(arguments[next], "--")) {
        const char *word = arguments[next++];
        if (!options_takes_value(word))
            read_word(&parser, word);
        else if (next < COUNT(arguments))
            read_with_value(&parser, word, arguments[next++]);
        else
            diagnostic_error(NOWHERE, "the option '%s' needs a value", word);
    }
    while (++next < COUNT(arguments))
        arrput(options->run_arguments, arguments[next]);
    if (options->run_arguments && options->goal != GOAL_RUN && !options->graph.traces)
        diagnostic_error(NOWHERE, "arguments after '--' are for the program, and need --run");
    FOR_INDEX (i, options->inputs) {
        Input *input = &options->inputs[i];
        input->needs_cpp = (input->needs_cpp || parser.forces_cpp) && !parser.forbids_cpp;
    }
    return diagnostic_error_count() == errors_before;
}
