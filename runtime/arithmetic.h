/* The operations of reductions, on the types that hpfc/job.h names. */
#ifndef HPFC_RUNTIME_ARITHMETIC_H
#define HPFC_RUNTIME_ARITHMETIC_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifdef __x86_64__
typedef __float128 Quad;
typedef _Complex float __attribute__((mode(TC))) ComplexQuad;
#else
typedef long double Quad;
typedef _Complex long double ComplexQuad;
#endif

/* The usual sizes become single moves. */
static inline void element_copy(void *to, const void *from, int64_t bytes)
{
    if (bytes == sizeof(int64_t))
        memcpy(to, from, sizeof(int64_t));
    else if (bytes == sizeof(int32_t))
        memcpy(to, from, sizeof(int32_t));
    else
        memcpy(to, from, (size_t)bytes);
}

int64_t hpfc_rt_type_bytes(int type);
void hpfc_rt_fill_identity(void *values, int64_t count, int type, int operation);

/* into[i] = into[i] operation from[i], for rising i. The two may overlap. */
void hpfc_rt_combine(void *into, const void *from, int64_t count, int type, int operation);

/* Of two integers or reals, as numbers: 0 equals -0, and a NaN equals nothing. */
bool hpfc_rt_equal(const void *left, const void *right, int type);

#endif
