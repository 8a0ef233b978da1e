/* Fortran's strings, which have a length and no terminator, and are padded with blanks. */
#ifndef HPFC_C_TEXT_H
#define HPFC_C_TEXT_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    char *at;
    int64_t length;
} hpfc_text;

#define HPFC_TEXT(literal) hpfc_text_at(literal, sizeof(literal) - 1)

static inline hpfc_text hpfc_text_at(void *at, int64_t length)
{
    return (hpfc_text){at, length > 0 ? length : 0};
}

/* text(first:last) */
static inline hpfc_text hpfc_substring(hpfc_text text, int64_t first, int64_t last)
{
    return hpfc_text_at(text.at + (first - 1), last - first + 1);
}

/* Assignment, which cuts or pads; and to a deferred length, which allocates. */
void hpfc_set_text(hpfc_text to, hpfc_text from);
void hpfc_renew_text(hpfc_text *to, hpfc_text from);

/* Negative, zero or positive, as strcmp. */
int hpfc_compare(hpfc_text left, hpfc_text right);

/* The intrinsics of the same names. */
hpfc_text hpfc_char(int64_t code);
hpfc_text hpfc_trim(hpfc_text text);
int64_t hpfc_index(hpfc_text text, hpfc_text part, bool back);
int64_t hpfc_scan(hpfc_text text, hpfc_text set, bool back);
int64_t hpfc_verify(hpfc_text text, hpfc_text set, bool back);

/* These make their results in scratch memory: see hpfc_mark. */
hpfc_text hpfc_concat(hpfc_text left, hpfc_text right);
hpfc_text hpfc_repeat(hpfc_text text, int64_t count);
hpfc_text hpfc_adjustl(hpfc_text text);
hpfc_text hpfc_adjustr(hpfc_text text);
hpfc_text hpfc_max_text(hpfc_text left, hpfc_text right);
hpfc_text hpfc_min_text(hpfc_text left, hpfc_text right);

#endif
