/* Builds one case serially and in parallel, runs both, and compares. Each step gives a description
 * of its failure, or null. */
#include "driver/check/judge.h"

#include <stdlib.h>
#include <string.h>

#include "../../../runtime/launcher.h"
#include "driver/backend.h"
#include "driver/check/compare.h"
#include "driver/config.h"
#include "driver/files.h"
#include "driver/options.h"
#include "driver/vendor.h"

enum { BUILD_TIME_FACTOR = 10 }; /* a build may take this many times as long as a run */

#define EXECUTABLE "prog"

typedef struct {
    int status;
    Bytes output, errors;
    bool timed_out;
} Outcome;

typedef struct {
    const char *executable, *failure; /* each null if there is none */
    Outcome outcome;
} Build;

/* SIGTERM comes first, so that a launcher takes its ranks with it. */
static Outcome run_limited(const char **command, const char *input, const char *directory,
                           long seconds)
{
    const char **words = WORDS("timeout", "--kill-after=5", pool_format("%ld", seconds));
    APPEND_ALL(words, command);
    const char *logs = process_new_directory();
    const char *output = path_join(logs, "output"), *errors = path_join(logs, "errors");
    double start = process_clock();
    int status = process_run((Command){.words = words,
                                       .directory = directory,
                                       .input = input,
                                       .output = output,
                                       .errors = errors});
    bool timed_out = process_clock() - start >= (double)seconds;
    if (timed_out || status == STATUS_NOT_STARTED) /* what an endless loop printed may be huge */
        return (Outcome){status, {"", 0}, {"", 0}, timed_out};
    return (Outcome){status, file_read(output), file_read(errors), false};
}

static const char *first_message(Outcome outcome)
{
    const char **lines = text_split(outcome.errors.data, "\n");
    FOR_EACH (line, lines)
        if (strcasestr(line, "error:"))
            return line;
    FOR_EACH (line, lines)
        if (line[strspn(line, "-=")]) /* launchers draw rules around what they say */
            return line;
    return "no message";
}

/* make expands the value of FC, and hands it to a shell. */
static const char *compiler_assignment(const char **compiler)
{
    Buffer buffer;
    FILE *out = buffer_open(&buffer);
    fputs("FC=", out);
    for (const char *c = words_quote(compiler); *c; c++)
        fprintf(out, *c == '$' ? "$%c" : "%c", *c);
    return buffer_close(&buffer).data;
}

static Build build(const Case *test, const char **compiler, const Rules *rules)
{
    const char **words = compiler;
    if (test->source) {
        arrins(words, 1, test->source); /* before any library */
        APPEND_ALL(words, WORDS("-o", EXECUTABLE));
    } else {
        words = WORDS("make", "--always-make", compiler_assignment(compiler));
    }
    const char *directory = case_copy_files(test);
    const char *executable = path_join(directory, EXECUTABLE);
    remove(executable);
    Build result = {.outcome = run_limited(words, NULL, directory,
                                           (long)rules->time_limit * BUILD_TIME_FACTOR)};
    if (file_is_regular(executable))
        result.executable = executable;
    if (result.outcome.timed_out)
        result.failure = "the build did not end";
    else if (result.outcome.status != 0)
        result.failure = pool_format("the build failed with status %d: %s", result.outcome.status,
                                     first_message(result.outcome));
    else if (!result.executable)
        result.failure = "the build made no '" EXECUTABLE "'";
    return result;
}

static const char **hpfc_command(const Case *test)
{
    const char **words = WORDS(path_of_self());
    APPEND_ALL(words, test->options);
    return words;
}

static bool is_strict(const Case *test)
{
    return words_contain(test->options, "--strict-fp");
}

static const char **serial_command(const Case *test)
{
    Options options = {0};
    options_parse(test->options, &options);
    const char **words = WORDS("-O2", "-std=legacy");
    APPEND_ALL(words, options.foreign);
    if (is_strict(test))
        APPEND_ALL(words, vendor_strict_options());
    FOR_EACH (input, options.inputs)
        arrput(words, input.word);
    words = vendor_options(words);
    arrins(words, 0, backend_program());
    return words;
}

static bool was_reported(Refusal refusal, const char *name, Outcome outcome)
{
    const char *place = pool_format("%s:%s:", name, refusal.line);
    const char **lines = text_split(outcome.errors.data, "\n");
    FOR_EACH (line, lines) {
        const char *message = strstr(line, place);
        if (message && strcasestr(message + strlen(place), refusal.word))
            return true;
    }
    return false;
}

static const char *judge_refusal(const Case *test, Build attempt)
{
    if (attempt.outcome.status != EXIT_FAILURE)
        return pool_format("expected a refusal, but %s",
                           attempt.failure ? attempt.failure : "the build succeeded");
    if (attempt.executable)
        return "the program was refused, but an output file was left";
    FOR_EACH (refusal, test->refusals)
        if (!was_reported(refusal, path_name(test->path), attempt.outcome))
            return pool_format("no message at line %s names '%s': %s", refusal.line, refusal.word,
                               first_message(attempt.outcome));
    return NULL;
}

static const char *input_of(const Case *test)
{
    return test->input ? test->input : "/dev/null";
}

/* The parallel runs would fail alike, and so pass with nothing compared. */
static bool lacks_input(const Case *test, Outcome serial)
{
    return !test->input && serial.status != 0 && serial.output.length == 0 &&
           strcasestr(serial.errors.data, "end of file");
}

static const char *find_expected(const Case *test, const Rules *rules, Outcome *expected)
{
    if (test->expected_output) {
        *expected = (Outcome){test->expected_status, .output = file_read(test->expected_output)};
        return NULL;
    }
    Build serial = build(test, serial_command(test), rules);
    if (serial.failure) {
        const char **words = hpfc_command(test);
        arrput(words, "--serial");
        serial = build(test, words, rules);
    }
    if (serial.failure)
        return pool_format("serially, %s", serial.failure);
    *expected = run_limited(WORDS(serial.executable), input_of(test), case_copy_files(test),
                            rules->time_limit);
    if (expected->timed_out)
        return pool_format("serially, no answer in %d s", rules->time_limit);
    if (lacks_input(test, *expected))
        return "serially, it meets the end of a file before it prints anything; put its standard "
               "input in NAME.in beside it";
    return NULL;
}

static const char *judge_run(const Case *test, const char *executable, int ranks, Outcome expected,
                             const Rules *rules)
{
    /* MPICH's launcher cannot forward a large standard input. */
    const char **words =
        WORDS("env", pool_format("HPFC_STDIN=%s", input_of(test)), launcher_program(HPFC_MPIEXEC),
              HPFC_MPIEXEC_RANKS_FLAG, pool_format("%d", ranks), executable);
    Outcome actual = run_limited(words, NULL, case_copy_files(test), rules->time_limit);
    if (actual.timed_out)
        return pool_format("no answer in %d s", rules->time_limit);
    if (actual.status != expected.status)
        return pool_format("exit status %d, expected %d: %s", actual.status, expected.status,
                           first_message(actual));
    return compare_output(expected.output, actual.output, is_strict(test));
}

static bool can_run(const char *program)
{
    Command trial = {WORDS(program, "--version"), .output = "/dev/null", .errors = "/dev/null"};
    return process_run(trial) != STATUS_NOT_STARTED;
}

bool judge_prepare(void)
{
    launcher_set_defaults();
    return can_run(backend_program()) && can_run(launcher_program(HPFC_MPIEXEC));
}

const char *judge_case(const Case *test, const Rules *rules)
{
    Build parallel = build(test, hpfc_command(test), rules);
    if (test->refusals)
        return judge_refusal(test, parallel);
    Outcome expected = {0};
    const char *failure =
        parallel.failure ? parallel.failure : find_expected(test, rules, &expected);
    if (failure)
        return failure;
    FOR_EACH (ranks, rules->rank_counts) {
        failure = judge_run(test, parallel.executable, ranks, expected, rules);
        if (failure)
            return pool_format("on %d rank%s, %s", ranks, ranks == 1 ? "" : "s", failure);
    }
    return NULL;
}
