/* Fortran's I/O statements, which gfortran's library carries out. A transfer is
 *
 *     hpfc_write(&(hpfc_control){.place = "a.f:7", .unit = 6, .fmt = HPFC_TEXT("(i5)")});
 *     hpfc_item(&n, HPFC_INTEGER + 4);
 *     hpfc_end_transfer();
 *
 * and another may run between its items. */
#ifndef HPFC_C_IO_H
#define HPFC_C_IO_H

#include "hpfc/c/storage.h"

/* A statement's specifiers. Those that it does not have are zero. */
typedef struct {
    int64_t unit, rec, pos, recl;
    hpfc_text fmt, advance, file, status, access, form, position, action, encoding, convert,
        asynchronous, blank, decimal, delim, pad, round, sign, iomsg;
    bool is_list, newunit;
    bool err, end, eor; /* which conditions the program handles; any other ends it */
    hpfc_text nml;      /* the name of the group */
    hpfc_text internal; /* the first of `records` */
    int64_t records;
    const char *place;
} hpfc_control;

void hpfc_read(const hpfc_control *control);
void hpfc_write(const hpfc_control *control);

/* Types are numbered as in job.h and library.h. */
void hpfc_item(void *value, int type);
void hpfc_text_item(hpfc_text text);
void hpfc_array_item(const hpfc_descriptor *array, int type);

/* A member of the namelist group, or a component of one, as in "cells(#,#)%mass". Each # stands for
 * one of the subscripts. A scalar has rank 0. */
void hpfc_member(const char *name, const int64_t *subscripts, const hpfc_descriptor *variable,
                 int type);

/* IOSTAT so far; and whether that ends implied DOs, which in gfortran the end of a file does not.
 */
int hpfc_transfer_status(void);
bool hpfc_transfer_failed(void);

/* These return IOSTAT. */
int hpfc_end_transfer(void);
int hpfc_open(const hpfc_control *control);
int hpfc_close(const hpfc_control *control);
int hpfc_rewind(const hpfc_control *control);
int hpfc_backspace(const hpfc_control *control);
int hpfc_endfile(const hpfc_control *control);
int hpfc_flush(const hpfc_control *control);

/* SIZE= or NEWUNIT= of the statement that has just ended. */
int64_t hpfc_io_result(void);

/* One specifier of INQUIRE. A logical is 0 or 1. */
int64_t hpfc_inquire(const hpfc_control *control, hpfc_text keyword);
void hpfc_inquire_text(const hpfc_control *control, hpfc_text keyword, hpfc_text answer);

#endif
