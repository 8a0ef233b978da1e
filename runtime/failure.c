/* Ends the job when one rank exits or crashes on its own: by a run-time error, a signal, or an exit
 * in foreign code.
 *
 * Only rank 0 ends the job, since it has the files to flush. Any other rank sends it a notice and
 * waits to be killed. An error in replicated code strikes every rank, so the others hold back what
 * they write to standard error: it goes with their notice, and rank 0 prints one notice at most. */
#include "failure.h"

#include "finalize.h"
#include "full_disk.h"
#include "hpfc/job.h"
#include "job.h"
#include "process.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    NOTICE_TEXT_BYTES = 4000,
    SIGNAL_STACK_BYTES = 1 << 18,
    SIGNAL_STATUS = 128, /* plus the signal, as shells report it */
    SECONDS_TO_REPORT_CRASH = 20,
    SECONDS_TO_ABORT = 3,
    MILLISECONDS_TO_DRAIN = 2000,
};

typedef struct {
    int status, length;
    char text[NOTICE_TEXT_BYTES];
} Notice;

static const int CRASHES[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGPIPE};

static struct {
    pid_t process;   /* the one that is watched, as opposed to its children; or 0 */
    int real_stderr; /* on ranks that hold theirs back */
    struct sigaction former[NSIG];
} watch;

/* A launcher drops the output that it has not read when the job is aborted. */
static void await_launcher_reading(int descriptor)
{
    struct stat file;
    if (fstat(descriptor, &file) != 0 || !S_ISFIFO(file.st_mode))
        return;
    int unread;
    for (int waited = 0; waited < MILLISECONDS_TO_DRAIN; waited++) {
        if (ioctl(descriptor, FIONREAD, &unread) != 0 || unread == 0)
            return;
        usleep(1000);
    }
}

static _Noreturn void abort_job(int status)
{
    await_launcher_reading(STDOUT_FILENO);
    await_launcher_reading(STDERR_FILENO);
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO); /* the reason has been given */
    MPI_Abort(MPI_COMM_WORLD, status);
    _exit(status);
}

static _Noreturn void notify_rank_0(int status)
{
    Notice notice = {.status = status};
    off_t start = lseek(STDERR_FILENO, 0, SEEK_END) - NOTICE_TEXT_BYTES;
    ssize_t length = pread(STDERR_FILENO, notice.text, NOTICE_TEXT_BYTES, start > 0 ? start : 0);
    notice.length = length > 0 ? (int)length : 0;
    MPI_Request request = hpfc_rt_send(&notice, sizeof notice, 0, TAG_QUIT);
    alarm(0);
    hpfc_rt_wait(&request, 1);
    /* No answer comes, but waiting for one delivers the messages that are still on their way. */
    for (;;)
        hpfc_rt_receive_now(NULL, 0, 0, TAG_QUIT);
}

static _Noreturn void end_job(int status)
{
    watch.process = 0;
    hpfc_rt_work_among_all();
    if (hpfc_rt_is_alone()) { /* an abort while the others finalize can hang Open MPI's launcher */
        hpfc_rt_finalize();
        _exit(status);
    }
    if (hpfc_rank() == 0)
        abort_job(status);
    notify_rank_0(status);
}

void hpfc_rt_heed_failures(void)
{
    int arrived;
    MPI_Iprobe(MPI_ANY_SOURCE, TAG_QUIT, hpfc_rt_world(), &arrived, MPI_STATUS_IGNORE);
    if (!arrived)
        return;
    Notice notice;
    MPI_Recv(&notice, sizeof notice, MPI_BYTE, MPI_ANY_SOURCE, TAG_QUIT, hpfc_rt_world(),
             MPI_STATUS_IGNORE);
    fwrite(notice.text, 1, notice.length, stderr);
    exit(notice.status);
}

/* True in a copy of this process, which is to die as the serial program would. False in the
 * process itself, once the copy is dead. If there can be no copy, the process takes its part, and
 * the launcher ends the job. */
static bool die_in_copy(void)
{
    pid_t copy = fork();
    if (copy <= 0)
        return true;
    waitpid(copy, NULL, 0);
    return false;
}

/* The Fortran library flushes its files after the exit handlers, when MPI is of no more use. */
static void on_process_exit(int status, void *unused)
{
    (void)unused;
    if (getpid() == watch.process && !die_in_copy())
        end_job(status);
}

/* The former handler prints a backtrace, and does not return. Without one, as under flang, the
 * shell would have named the signal, but it now sees only a status. */
static void on_crash(int number)
{
    sigaction(number, &watch.former[number], NULL);
    if (getpid() == watch.process) {
        alarm(SECONDS_TO_REPORT_CRASH); /* the crash may have left a lock held */
        if (watch.former[number].sa_handler == SIG_DFL && number != SIGPIPE && number != SIGABRT)
            dprintf(STDERR_FILENO, "hpfc: error: %s (signal %d)\n", strsignal(number), number);
        if (!die_in_copy())
            end_job(SIGNAL_STATUS + number);
    }
    raise(number);
}

static void catch_crashes(void)
{
    static char stack[SIGNAL_STACK_BYTES];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_handler = on_crash, .sa_flags = SA_ONSTACK | SA_NODEFER};
    for (size_t i = 0; i < sizeof CRASHES / sizeof *CRASHES; i++) {
        struct sigaction *former = &watch.former[CRASHES[i]];
        sigaction(CRASHES[i], NULL, former);
        if (former->sa_handler != SIG_IGN)
            sigaction(CRASHES[i], &action, NULL);
    }
}

// NOLINTNEXTLINE(readability-non-const-parameter): MPI fixes the signature
static void on_mpi_error(MPI_Comm *communicator, int *code, ...)
{
    (void)communicator;
    char text[MPI_MAX_ERROR_STRING];
    int length;
    MPI_Error_string(*code, text, &length);
    hpfc_rt_fail("MPI failed on rank %d: %s", hpfc_rank(), text);
}

static void catch_mpi_errors(void)
{
    MPI_Errhandler handler;
    MPI_Comm_create_errhandler(on_mpi_error, &handler);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
    MPI_Errhandler_free(&handler);
}

static void hold_back_stderr(void)
{
    watch.real_stderr = dup(STDERR_FILENO);
    int held = memfd_create("hpfc-stderr", 0);
    dup2(held, STDERR_FILENO);
    close(held);
}

static void release_stderr(void)
{
    char text[BUFSIZ];
    ssize_t length;
    for (off_t at = 0; (length = pread(STDERR_FILENO, text, sizeof text, at)) > 0; at += length)
        if (write(watch.real_stderr, text, length) != length)
            break;
    dup2(watch.real_stderr, STDERR_FILENO);
}

/* If the ranks just die of Ctrl-C, MPICH's launcher may end with status 0. So rank 0 aborts the
 * job. That is not safe in a handler, so the others die a little later, in case it hangs. */
static void on_interruption(int number)
{
    if (getpid() == watch.process) {
        watch.process = 0;
        hpfc_rt_work_among_all();
        if (hpfc_rank() == 0)
            abort_job(SIGNAL_STATUS + number);
        sleep(SECONDS_TO_ABORT);
    }
    signal(number, SIG_DFL);
    raise(number);
}

static void catch_interruptions(void)
{
    sigaction(SIGINT, NULL, &watch.former[SIGINT]);
    if (watch.former[SIGINT].sa_handler != SIG_IGN)
        sigaction(SIGINT, &(struct sigaction){.sa_handler = on_interruption}, NULL);
}

void hpfc_rt_watch_failures(void)
{

    hpfc_rt_watch_disks();
    if (hpfc_ranks() == 1)
        return;
    watch.process = getpid();
    catch_interruptions();
    if (hpfc_rank() != 0)
        hold_back_stderr();
    on_exit(on_process_exit, NULL);
    catch_crashes();
    catch_mpi_errors();
}

void hpfc_rt_stop_watching(void)
{
    hpfc_rt_expect_closing();
    watch.process = 0;
    if (hpfc_rank() != 0)
        release_stderr();
}

void hpfc_rt_retire(void)
{
    exit(EXIT_SUCCESS);
}
