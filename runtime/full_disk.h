/* Ends the job when the program's output is lost to a full disk. */
#ifndef HPFC_RUNTIME_FULL_DISK_H
#define HPFC_RUNTIME_FULL_DISK_H

void hpfc_rt_watch_disks(void);

/* The program is over, and the Fortran library is about to close its files. */
void hpfc_rt_expect_closing(void);

#endif
