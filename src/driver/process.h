/* Child processes and temporary directories. Neither outlives hpfc, even when a signal ends it. */
#ifndef HPFC_DRIVER_PROCESS_H
#define HPFC_DRIVER_PROCESS_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    const char **words;          /* a vector; no shell reads them */
    const char *directory;       /* null for ours */
    const char *input;           /* a file to read; null for none */
    const char *output, *errors; /* files to write; null for our own streams */
    bool interactive;            /* shares our standard input and terminal */
    bool echo;                   /* is printed first, for -v */
} Command;

enum { STATUS_NOT_STARTED = -1, STATUS_SIGNAL = 128 };

/* The exit status, STATUS_SIGNAL plus a signal's number, or STATUS_NOT_STARTED after an error. */
int process_run(Command command);

/* As fork, but failure ends the run. The copy starts with no children and no directories. */
pid_t process_fork(void);

/* Waits for any child to end, and returns it. */
pid_t process_wait_any(void);

/* The absolute path of a new, empty directory. Failure ends the run with a message. */
const char *process_new_directory(void);

/* Seconds since some fixed moment. */
double process_clock(void);

/* From here on, a limit on the size of files makes a write fail, as a full disk does. */
void process_survive_size_limit(void);

/* While signals are held, an interruption waits. */
void process_hold_signals(bool hold);

#endif
