/* `hpfc check`: reads its command line, gives each case a process of its own, and reports. */
#include "driver/check/check.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driver/check/judge.h"
#include "driver/check/junit.h"
#include "driver/files.h"
#include "driver/options.h"
#include "driver/process.h"
#include "driver/usage.h"
#include "support/diagnostic.h"
#include "support/name.h"

enum { USUAL_TIME_LIMIT = 60 };

typedef struct {
    const char **cases, **compiler_options;
    Rules rules;
    int jobs;
    const char *junit;
} Plan;

/* A case that a child process is judging. It leaves the failure in a file, empty for a pass. */
typedef struct {
    pid_t pid;
    int index;
    double start;
    const char *result;
} Job;

static int read_positive(const char *option, const char *value)
{
    int count = text_to_count(value);
    if (count < 1)
        diagnostic_error(NOWHERE, "%s needs a positive number, not '%s'", option, value);
    return count;
}

static void read_option(Plan *plan, const char *option, const char *value)
{
    if (name_is(option, "-np")) {
        const char **counts = text_split(value, ",");
        if (!counts)
            read_positive(option, value);
        FOR_EACH (count, counts)
            arrput(plan->rules.rank_counts, read_positive(option, count));
    } else if (name_is(option, "-j")) {
        plan->jobs = read_positive(option, value);
    } else if (name_is(option, "--timeout")) {
        plan->rules.time_limit = read_positive(option, value);
    } else if (name_is(option, "--junit")) {
        plan->junit = value;
    } else { /* builds run elsewhere, so directories must be absolute */
        bool is_directory = name_among(option, "-I -L");
        APPEND_ALL(plan->compiler_options,
                   WORDS(option, is_directory ? path_absolute(value) : value));
    }
}

static void read_word(Plan *plan, const char *word)
{
    const char *equals = strchr(word, '=');
    if (word[0] != '-')
        APPEND_ALL(plan->cases, case_find_all(word));
    else if (text_starts_with_any(word, "-np= --timeout= --junit="))
        read_option(plan, pool_string(word, (size_t)(equals - word)), equals + 1);
    else if (text_starts_with_any(word, "-j -I -L"))
        read_option(plan, pool_string(word, 2), word + 2);
    else
        arrput(plan->compiler_options, word);
}

static bool read_plan(const char **arguments, Plan *plan)
{
    *plan =
        (Plan){.rules.time_limit = USUAL_TIME_LIMIT, .jobs = (int)sysconf(_SC_NPROCESSORS_ONLN)};
    for (int next = 0; next < COUNT(arguments);) {
        const char *word = arguments[next++];
        if (!name_among(word, "-j --timeout --junit") && !options_takes_value(word))
            read_word(plan, word);
        else if (next < COUNT(arguments))
            read_option(plan, word, arguments[next++]);
        else
            diagnostic_error(NOWHERE, "the option '%s' needs a value", word);
    }
    if (!plan->rules.rank_counts)
        plan->rules.rank_counts = VECTOR(int, 1, 3, 4);
    options_parse(plan->compiler_options, &(Options){0});
    if (!plan->cases && diagnostic_error_count() == 0)
        diagnostic_error(NOWHERE, "no programs to check; 'hpfc check --help' shows the usage");
    return diagnostic_error_count() == 0 &&
           (!plan->junit || file_spares_inputs(plan->junit, plan->cases));
}

_Noreturn static void carry_out(Job job, const Plan *plan)
{
    Buffer own_errors;
    diagnostic_redirect(buffer_open(&own_errors));
    Case test = case_read(plan->cases[job.index], plan->compiler_options);
    const char *failure = diagnostic_error_count() == 0 ? judge_case(&test, &plan->rules) : NULL;
    diagnostic_redirect(NULL);
    const char **errors = text_split(buffer_close(&own_errors).data, "\n");
    if (errors)
        failure = errors[0];
    file_write(job.result, failure ? (Bytes){failure, strlen(failure)} : (Bytes){"", 0}, MODE_DATA);
    exit(EXIT_SUCCESS);
}

static Job start(int index, const char *results, const Plan *plan)
{
    Job job = {
        .index = index, .start = process_clock(), .result = pool_format("%s/%d", results, index)};
    job.pid = process_fork();
    if (job.pid == 0)
        carry_out(job, plan);
    return job;
}

static Verdict conclude(Job job, const Plan *plan)
{
    Verdict verdict = {.path = plan->cases[job.index], .seconds = process_clock() - job.start};
    const char *result = file_is_regular(job.result) ? file_read(job.result).data : NULL;
    if (!result || *result)
        verdict.failure = result ? result : "the check itself was cut short";
    return verdict;
}

static void show_progress(Verdict verdict, int done, int total)
{
    printf("[%d/%d] ", done, total);
    if (verdict.failure)
        printf("FAIL %s: %s\n", verdict.path, verdict.failure);
    else
        printf("ok   %s (%.1f s)\n", verdict.path, verdict.seconds);
    fflush(stdout);
}

static Job take_finished(Job *running)
{
    for (;;) {
        pid_t pid = process_wait_any();
        FOR_INDEX (i, running) {
            Job job = running[i];
            if (job.pid == pid) {
                arrdelswap(running, i);
                return job;
            }
        }
    }
}

static Verdict *judge_all(const Plan *plan)
{
    const char *results = process_new_directory();
    int total = COUNT(plan->cases), started = 0;
    Verdict *verdicts = NULL;
    arrsetlen(verdicts, (size_t)total);
    Job *running = NULL;
    for (int done = 1; done <= total; done++) {
        for (; started < total && COUNT(running) < plan->jobs; started++)
            arrput(running, start(started, results, plan));
        Job job = take_finished(running);
        verdicts[job.index] = conclude(job, plan);
        show_progress(verdicts[job.index], done, total);
    }
    return verdicts;
}

static const char **without_skipped(const char **cases)
{
    const char **kept = NULL;
    FOR_EACH (path, cases) {
        const char *reason = case_reason_to_skip(path);
        if (reason)
            printf("skip %s, which needs gfortran %s\n", path, reason);
        else
            arrput(kept, path);
    }
    return kept;
}

int check_main(const char **arguments)
{
    if (words_contain(arguments, "--help"))
        return usage_print() ? EXIT_SUCCESS : EXIT_FAILURE;
    Plan plan;
    if (!read_plan(arguments, &plan) || !judge_prepare())
        return EXIT_FAILURE;
    plan.cases = without_skipped(plan.cases);
    Verdict *verdicts = judge_all(&plan);
    int failed = verdicts_count_failures(verdicts);
    printf("%d passed, %d failed\n", COUNT(verdicts) - failed, failed);
    fflush(stdout);
    bool reported = !plan.junit || file_write(plan.junit, junit_report(verdicts), MODE_DATA);
    return failed == 0 && reported ? EXIT_SUCCESS : EXIT_FAILURE;
}
