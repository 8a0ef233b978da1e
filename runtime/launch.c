/* A program that no launcher started replaces itself with mpiexec, which starts it again.
 *
 * MPICH's mpiexec is no clear channel: it dies on a large standard input, and gives a meaning to
 * arguments such as ":". So the standard streams go around it, on descriptors that the ranks
 * inherit, and each argument goes through it behind a mark. Open MPI's closes such descriptors, but
 * forwards streams of any size. */
#include "launch.h"

#include "environment.h"
#include "finalize.h"
#include "hpfc/job.h"
#include "launcher.h"
#include "process.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { STREAMS = 3, SPARE_DESCRIPTORS = 200 };

#ifdef MPICH
enum { LAUNCHER_PASSES_DESCRIPTORS = true };
#else
enum { LAUNCHER_PASSES_DESCRIPTORS = false };
#endif

/* Set for the ranks of a program that started itself: its name as the user gave it, and where its
 * standard streams are. */
static const char NAME_VARIABLE[] = "HPFC_SELF_NAME";
static const char *const STREAM_VARIABLES[STREAMS] = {"HPFC_SELF_INPUT", "HPFC_SELF_OUTPUT",
                                                      "HPFC_SELF_ERRORS"};

static struct {
    int count;
    char **words; /* the vector that the Fortran library reads too */
} command;

/* The C library gives constructors the arguments of main. */
__attribute__((constructor)) static void remember_command(int count, char **words)
{
    command.count = count;
    command.words = words;
}

static char *joined(const char *left, const char *right)
{
    size_t bytes = strlen(left) + strlen(right) + 1;
    char *text = hpfc_rt_resize(NULL, bytes);
    snprintf(text, bytes, "%s%s", left, right);
    return text;
}

static char *decimal(int number)
{
    char digits[sizeof "-2147483648"];
    snprintf(digits, sizeof digits, "%d", number);
    return joined("", digits);
}

static void read_input_from(const char *path)
{
    int descriptor = open(path, O_RDONLY);
    if (descriptor < 0)
        hpfc_rt_fail("cannot open %s as standard input: %s", path, strerror(errno));
    if (descriptor != STDIN_FILENO) {
        dup2(descriptor, STDIN_FILENO);
        close(descriptor);
    }
}

static void set_streams_aside(void)
{
    for (int stream = 0; stream < STREAMS; stream++) {
        int spare = fcntl(stream, F_DUPFD, SPARE_DESCRIPTORS);
        if (spare < 0 && errno == EBADF)
            continue;
        if (spare < 0)
            hpfc_rt_fail("cannot pass the standard streams to the ranks: %s", strerror(errno));
        char *number = decimal(spare);
        setenv(STREAM_VARIABLES[stream], number, true);
        free(number);
    }
    read_input_from("/dev/null");
    dup2(STDERR_FILENO, STDOUT_FILENO); /* the launcher's reports are not the program's output */
}

static void take_stream_back(int stream)
{
    const char *number = getenv(STREAM_VARIABLES[stream]);
    if (!number)
        return;
    int spare = (int)strtol(number, NULL, 10);
    unsetenv(STREAM_VARIABLES[stream]);
    if (stream == STDIN_FILENO && hpfc_rank() != 0)
        return;
    if (dup2(spare, stream) < 0 && hpfc_rank() == 0)
        hpfc_rt_fail("the standard streams did not reach rank 0; start the program with mpiexec");
    close(spare);
}

static _Noreturn void become_launcher(int ranks)
{
    char *program = realpath("/proc/self/exe", NULL);
    if (!program)
        hpfc_rt_fail("cannot find this program's file: %s", strerror(errno));

    char **words = hpfc_rt_resize(NULL, (command.count + 4) * sizeof(char *));
    int count = 0;
    words[count++] = (char *)launcher_program(HPFC_MPIEXEC);
    words[count++] = "-n";
    words[count++] = decimal(ranks);
    words[count++] = program;
    for (int i = 1; i < command.count; i++)
        words[count++] = joined("+", command.words[i]);
    words[count] = NULL;

    setenv(NAME_VARIABLE, command.words[0], true);
    launcher_set_defaults();
    if (LAUNCHER_PASSES_DESCRIPTORS && !getenv("SLURM_JOB_ID")) /* there, slurmd starts the ranks */
        set_streams_aside();
    execvp(words[0], words);
    hpfc_rt_fail("cannot start %s: %s; HPFC_MPIEXEC names another launcher", words[0],
                 strerror(errno));
}

void hpfc_rt_launch(int ranks)
{
    if (ranks > 1 && !hpfc_rt_has_launcher() && !getenv(NAME_VARIABLE))
        become_launcher(ranks);
    hpfc_rt_advise_mpi();
}

static void take_arguments_back(void)
{
    const char *name = getenv(NAME_VARIABLE);
    if (!name)
        return;
    command.words[0] = joined("", name);
    for (int i = 1; i < command.count; i++)
        command.words[i]++;
    unsetenv(NAME_VARIABLE);
}

void hpfc_rt_land(void)
{
    hpfc_rt_check_launcher();
    take_arguments_back();
    for (int stream = 0; stream < STREAMS; stream++)
        take_stream_back(stream);
    hpfc_rt_prepare_to_finalize();
    hpfc_rt_forget_launcher();
}

void hpfc_rt_open_named_input(void)
{
    const char *path = getenv("HPFC_STDIN");
    if (path && hpfc_rank() == 0)
        read_input_from(path);
}
