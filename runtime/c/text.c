/* Fortran's operations on strings. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "c/scratch.h"

static int64_t shorter(hpfc_text left, hpfc_text right)
{
    return left.length < right.length ? left.length : right.length;
}

static hpfc_text from(hpfc_text text, int64_t skipped)
{
    return hpfc_text_at(text.at + skipped, text.length - skipped);
}

void hpfc_set_text(hpfc_text to, hpfc_text from)
{
    int64_t kept = shorter(to, from);
    if (kept > 0)
        memmove(to.at, from.at, (size_t)kept);
    if (to.length > kept)
        memset(to.at + kept, ' ', (size_t)(to.length - kept));
}

void hpfc_renew_text(hpfc_text *to, hpfc_text from)
{
    hpfc_text fresh = hpfc_text_at(hpfc_rt_regrow(NULL, from.length), from.length);
    hpfc_set_text(fresh, from);
    free(to->at);
    *to = fresh;
}

static int compare_with_blanks(hpfc_text text)
{
    for (int64_t i = 0; i < text.length; i++)
        if (text.at[i] != ' ')
            return (unsigned char)text.at[i] - ' ';
    return 0;
}

int hpfc_compare(hpfc_text left, hpfc_text right)
{
    int64_t common = shorter(left, right);
    int order = common > 0 ? memcmp(left.at, right.at, (size_t)common) : 0;
    if (order != 0)
        return order;
    return compare_with_blanks(from(left, common)) - compare_with_blanks(from(right, common));
}

hpfc_text hpfc_char(int64_t code)
{
    static unsigned char characters[UCHAR_MAX + 1];
    unsigned char character = (unsigned char)code;
    characters[character] = character;
    return hpfc_text_at(&characters[character], 1);
}

hpfc_text hpfc_trim(hpfc_text text)
{
    while (text.length > 0 && text.at[text.length - 1] == ' ')
        text.length--;
    return text;
}

int64_t hpfc_index(hpfc_text text, hpfc_text part, bool back)
{
    int64_t last = text.length - part.length;
    for (int64_t i = 0; i <= last; i++) {
        int64_t start = back ? last - i : i;
        if (memcmp(text.at + start, part.at, (size_t)part.length) == 0)
            return start + 1;
    }
    return 0;
}

static int64_t find(hpfc_text text, hpfc_text set, bool back, bool is_member)
{
    for (int64_t i = 0; i < text.length; i++) {
        int64_t position = back ? text.length - 1 - i : i;
        if ((memchr(set.at, text.at[position], (size_t)set.length) != NULL) == is_member)
            return position + 1;
    }
    return 0;
}

int64_t hpfc_scan(hpfc_text text, hpfc_text set, bool back)
{
    return find(text, set, back, true);
}

int64_t hpfc_verify(hpfc_text text, hpfc_text set, bool back)
{
    return find(text, set, back, false);
}

static hpfc_text padded_copy(hpfc_text text, int64_t length)
{
    hpfc_text copy = hpfc_text_at(hpfc_rt_scratch(length), length);
    hpfc_set_text(copy, text);
    return copy;
}

hpfc_text hpfc_concat(hpfc_text left, hpfc_text right)
{
    hpfc_text both = padded_copy(left, left.length + right.length);
    hpfc_set_text(from(both, left.length), right);
    return both;
}

hpfc_text hpfc_repeat(hpfc_text text, int64_t count)
{
    if (count < 0)
        hpfc_fail(NULL, "Argument NCOPIES of REPEAT intrinsic is negative");
    hpfc_text copies = padded_copy(text, text.length * count);
    for (int64_t i = text.length; i < copies.length; i++)
        copies.at[i] = copies.at[i - text.length];
    return copies;
}

hpfc_text hpfc_adjustl(hpfc_text text)
{
    int64_t first = hpfc_verify(text, HPFC_TEXT(" "), false);
    return padded_copy(from(text, first > 0 ? first - 1 : 0), text.length);
}

hpfc_text hpfc_adjustr(hpfc_text text)
{
    hpfc_text adjusted = padded_copy(HPFC_TEXT(""), text.length), trimmed = hpfc_trim(text);
    hpfc_set_text(from(adjusted, text.length - trimmed.length), trimmed);
    return adjusted;
}

static hpfc_text chosen(hpfc_text left, hpfc_text right, bool takes_left)
{
    return padded_copy(takes_left ? left : right,
                       left.length + right.length - shorter(left, right));
}

hpfc_text hpfc_max_text(hpfc_text left, hpfc_text right)
{
    return chosen(left, right, hpfc_compare(left, right) >= 0);
}

hpfc_text hpfc_min_text(hpfc_text left, hpfc_text right)
{
    return chosen(left, right, hpfc_compare(left, right) <= 0);
}
