/* Scratch files: private, without a name, and with all their room set aside. */
#ifndef HPFC_RUNTIME_DISK_SCRATCH_H
#define HPFC_RUNTIME_DISK_SCRATCH_H

#include <stdint.h>

/* HPFC_SCRATCH, or else TMPDIR, or else /var/tmp. */
const char *hpfc_rt_scratch_directory(void);

/* The descriptor of a new file of zeros. Ends the job if there is no room for it. */
int hpfc_rt_scratch_open(int64_t bytes);

#endif
