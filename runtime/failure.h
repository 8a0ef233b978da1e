/* Ends the job when one rank exits or crashes on its own. */
#ifndef HPFC_RUNTIME_FAILURE_H
#define HPFC_RUNTIME_FAILURE_H

/* Between these two calls, the end of this process is the end of the job. */
void hpfc_rt_watch_failures(void);
void hpfc_rt_stop_watching(void);

/* Ends this rank, once MPI has ended, while rank 0 goes on. */
_Noreturn void hpfc_rt_retire(void);

/* For rank 0: if another rank has failed, prints its message and exits with its status. */
void hpfc_rt_heed_failures(void);

#endif
