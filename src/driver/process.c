/* Child processes and temporary directories. A signal handler has to clean both up, which is why
 * they are recorded in static variables, and changed only while signals are held. */
#include "driver/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "driver/files.h"
#include "support/diagnostic.h"

typedef struct {
    pid_t pid;
    bool leads_group; /* so that what it starts can be stopped with it */
} Child;

static const int fatal_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGABRT, SIGPIPE, SIGTERM};

static Child *children;
static const char *scratch; /* holds every temporary directory */
static int directory_count;

static sigset_t fatal_signal_set(void)
{
    sigset_t set;
    sigemptyset(&set);
    for (int i = 0; i < LENGTH_OF(fatal_signals); i++)
        sigaddset(&set, fatal_signals[i]);
    return set;
}

void process_hold_signals(bool hold)
{
    sigset_t set = fatal_signal_set();
    sigprocmask(hold ? SIG_BLOCK : SIG_UNBLOCK, &set, NULL);
}

/* Runs in signal handlers too, where walking a directory is not safe but starting rm is. */
static void clean_up(void)
{
    process_hold_signals(true);
    FOR_EACH (child, children)
        kill(child.leads_group ? -child.pid : child.pid, SIGTERM);
    FOR_EACH (child, children)
        waitpid(child.pid, NULL, 0);
    children = NULL;
    if (!scratch)
        return;
    pid_t remover = fork();
    if (remover == 0) {
        execl("/bin/rm", "rm", "-rf", scratch, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    waitpid(remover, NULL, 0);
    scratch = NULL;
}

static void end_by_signal(int number)
{
    clean_up();
    raise(number); /* takes its default action as this handler returns */
}

static void arrange_clean_up(void)
{
    static bool arranged;
    if (arranged)
        return;
    arranged = true;
    atexit(clean_up);
    struct sigaction action = {
        .sa_handler = end_by_signal, .sa_mask = fatal_signal_set(), .sa_flags = SA_RESETHAND};
    for (int i = 0; i < LENGTH_OF(fatal_signals); i++) {
        struct sigaction before;
        sigaction(fatal_signals[i], NULL, &before);
        if (before.sa_handler != SIG_IGN) /* as under nohup */
            sigaction(fatal_signals[i], &action, NULL);
    }
}

static void go_on(int number)
{
    (void)number;
}

/* Children would inherit SIG_IGN, but not a handler. */
void process_survive_size_limit(void)
{
    sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = go_on}, NULL);
}

static void redirect(posix_spawn_file_actions_t *actions, int descriptor, const char *path)
{
    if (path)
        posix_spawn_file_actions_addopen(actions, descriptor, path, O_WRONLY | O_CREAT | O_TRUNC,
                                         MODE_DATA);
}

/* Returns 0, or the number of the error. */
static int spawn(Command command, pid_t *pid)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (!command.interactive)
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO,
                                         command.input ? command.input : "/dev/null", O_RDONLY, 0);
    redirect(&actions, STDOUT_FILENO, command.output);
    redirect(&actions, STDERR_FILENO, command.errors);
    if (command.directory)
        posix_spawn_file_actions_addchdir_np(&actions, command.directory);

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes); /* with an empty signal mask, and a new group */
    posix_spawnattr_setflags(&attributes, command.interactive
                                              ? POSIX_SPAWN_SETSIGMASK
                                              : POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);

    const char **words = NULL;
    APPEND_ALL(words, command.words);
    arrput(words, NULL);
    int error = posix_spawnp(pid, words[0], &actions, &attributes, (char *const *)words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static pid_t wait_for(pid_t wanted, int *status)
{
    pid_t pid = waitpid(wanted, status, 0);
    process_hold_signals(true);
    FOR_INDEX (i, children)
        if (children[i].pid == pid)
            arrdelswap(children, i);
    process_hold_signals(false);
    return pid;
}

int process_run(Command command)
{
    if (command.echo)
        fprintf(stderr, "%s\n", words_quote(command.words));
    arrange_clean_up();
    process_hold_signals(true);
    pid_t pid = 0;
    int error = spawn(command, &pid);
    if (!error)
        arrput(children, ((Child){pid, !command.interactive}));
    process_hold_signals(false);
    int status = 0;
    if (error || wait_for(pid, &status) < 0) {
        diagnostic_error(NOWHERE, "cannot run '%s': %s", command.words[0],
                         strerror(error ? error : errno));
        return STATUS_NOT_STARTED;
    }
    return WIFSIGNALED(status) ? STATUS_SIGNAL + WTERMSIG(status) : WEXITSTATUS(status);
}

pid_t process_fork(void)
{
    arrange_clean_up();
    fflush(NULL);
    process_hold_signals(true);
    pid_t pid = fork();
    if (pid < 0) {
        diagnostic_error(NOWHERE, "cannot start a process: %s", strerror(errno));
        exit(EXIT_FAILURE);
    }
    if (pid > 0) {
        arrput(children, ((Child){.pid = pid}));
    } else {
        children = NULL;
        scratch = NULL;
    }
    process_hold_signals(false);
    return pid;
}

pid_t process_wait_any(void)
{
    return wait_for(-1, NULL);
}

double process_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

_Noreturn static void fail_to_create(const char *path)
{
    diagnostic_error(NOWHERE, "cannot create a temporary directory in '%s': %s",
                     path_directory(path), strerror(errno));
    exit(EXIT_FAILURE);
}

static void create_scratch(void)
{
    const char *parent = getenv("TMPDIR");
    char *path = pool_format("%s/hpfc-XXXXXX", path_absolute(parent && *parent ? parent : "/tmp"));
    arrange_clean_up();
    process_hold_signals(true);
    scratch = mkdtemp(path);
    if (!scratch)
        fail_to_create(path);
    process_hold_signals(false);
    setenv("TMPDIR", path, true); /* what a killed tool leaves behind then goes too */
    /* Open MPI's launcher leaves its shared memory if our signal follows the terminal's. */
    setenv("OMPI_MCA_btl_vader_backing_directory", path, false);
}

const char *process_new_directory(void)
{
    if (!scratch)
        create_scratch();
    const char *path = pool_format("%s/%d", scratch, ++directory_count);
    if (mkdir(path, MODE_PROGRAM) != 0)
        fail_to_create(path);
    return path;
}
