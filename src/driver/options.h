/* The command line of a compilation, sorted by the step that needs each part. */
#ifndef HPFC_DRIVER_OPTIONS_H
#define HPFC_DRIVER_OPTIONS_H

#include "driver/text.h"

/* Where to stop. If several are asked for, the one listed last here holds. */
typedef enum {
    GOAL_LINK,
    GOAL_RUN,
    GOAL_OBJECT,
    GOAL_SYNTAX,
    GOAL_SOURCE,
    GOAL_EXPLAIN,
    GOAL_PREPROCESS,
    GOAL_DEPENDENCIES,
    GOAL_ASK_BACKEND, /* -dumpversion, -print-file-name= and the like */
    GOAL_VERSION,
    GOAL_HELP,
} Goal;

typedef enum {
    INPUT_FORTRAN,
    INPUT_FOREIGN_SOURCE, /* C, C++ or assembly */
    INPUT_LINKER_FILE,    /* an object or a library */
    INPUT_LINKER_OPTION,
} InputKind;

typedef struct {
    InputKind kind;
    const char *word;
    bool is_fixed_form, needs_cpp;
} Input;

/* What -M and its relatives ask for. */
typedef struct {
    bool wanted, phony_targets;
    const char *file, *target;
} RuleOptions;

/* What `hpfc explain` is asked for. */
typedef struct {
    const char *json, *html, *profile; /* paths */
    bool shows_sets;
} ExplainOptions;

/* The values of --graph, --values and --region, and --trace. */
typedef struct {
    const char *loop;
    const char **values, **regions;
    bool traces;
} GraphOptions;

typedef struct {
    Goal goal;
    Input *inputs; /* in their order, which matters to the linker */
    const char *output;
    const char **settings; /* driver/settings.h */
    const char **cpp;
    const char **foreign; /* for the back end, when it compiles a file that we do not translate */
    const char **include_directories;
    const char *module_directory;
    const char **run_arguments;
    const char *dump_after;
    RuleOptions rule;
    ExplainOptions explain;
    GraphOptions graph;
    bool verbose, shared;
} Options;

/* Reads the arguments, a vector without the program's name. False after errors. */
bool options_parse(const char **arguments, Options *options);

/* What a file is, by its suffix. */
Input options_classify(const char *path);

/* Whether the next argument is this option's value. */
bool options_takes_value(const char *option);

/* The paths of all input files. */
const char **options_input_files(const Options *options);

#endif
