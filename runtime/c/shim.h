/* Between the C side of I/O and the Fortran statements that carry it out. */
#ifndef HPFC_RUNTIME_C_SHIM_H
#define HPFC_RUNTIME_C_SHIM_H

#include "hpfc/c/io.h"

enum { MESSAGE_LENGTH = 512, IOSTAT_END = -1, IOSTAT_EOR = -2, IOSTAT_BAD_VALUE = 5010 };

/* Contiguous elements of one type. */
typedef struct {
    void *first;
    int64_t count, bytes, type;
} Run;

typedef struct {
    int64_t result; /* see hpfc_io_result */
    int status;
    char message[MESSAGE_LENGTH]; /* padded with blanks */
} Outcome;

/* transfers.F90. The statement takes its items from hpfc_rt_next_run, until that is false. */
void hpfc_rt_transfer(const hpfc_control *control, bool reads, Outcome *outcome);
bool hpfc_rt_next_run(Run *run);

/* Writes the run as the only member of a namelist group, to the control's internal unit. */
void hpfc_rt_write_member(const hpfc_control *control, const Run *run);

/* files.F90 */
void hpfc_rt_file_statement(const hpfc_control *control, hpfc_text statement, Outcome *outcome);

/* namelist.c */
typedef struct {
    char *name;
    hpfc_descriptor variable;
    int type;
} Member;

Outcome hpfc_rt_read_group(const hpfc_control *control, const Member *members, int count);
Outcome hpfc_rt_write_group(const hpfc_control *control, const Member *members, int count);

/* transfer.c. As hpfc_end_transfer, but leaves errors to the caller. */
Outcome hpfc_rt_end_quietly(void);

#endif
