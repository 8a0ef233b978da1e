/* Ends the job when the program's output is lost to a full disk. */
#ifndef HPFC_RUNTIME_FULL_DISK_H
#define HPFC_RUNTIME_FULL_DISK_H

void hpfc_rt_watch_disks(void);

#endif
