/* The numeric intrinsics that C lacks. A name ends in the type and kind: hpfc_max_r8. */
#ifndef HPFC_C_NUMBERS_H
#define HPFC_C_NUMBERS_H

#include <complex.h>
#include <float.h>
#include <math.h>
#include <stdint.h>

__extension__ typedef __int128 hpfc_int128;
__extension__ typedef unsigned __int128 hpfc_uint128;

/* The parts must have the same type. */
#define HPFC_PAIR(real, imaginary) __builtin_complex(real, imaginary)

/* glibc's vector forms, which gfortran uses too. They may round otherwise than the plain ones. */
#if defined(HPFC_VECTOR_MATH) && defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define HPFC_IN_LANES(name) __typeof__(name) name __attribute__((simd("notinbranch")));
#define HPFC_BOTH_IN_LANES(name) HPFC_IN_LANES(name) HPFC_IN_LANES(name##f)
HPFC_BOTH_IN_LANES(sin)
HPFC_BOTH_IN_LANES(cos)
HPFC_BOTH_IN_LANES(exp)
HPFC_BOTH_IN_LANES(log)
HPFC_BOTH_IN_LANES(pow)
#endif

/* clang-format off */

#define HPFC_EXTREMES(T, K) \
    static inline T hpfc_max_##K(T a, T b) { return a > b ? a : b; } \
    static inline T hpfc_min_##K(T a, T b) { return a < b ? a : b; } \
    static inline T hpfc_dim_##K(T a, T b) { return a > b ? a - b : 0; }

/* By repeated squaring. */
#define HPFC_POWER(T, name) \
    static inline T name(T base, int64_t n) { \
        T power = 1; \
        if (n < 0) base = 1 / base; \
        for (uint64_t bits = n < 0 ? -(uint64_t)n : (uint64_t)n; bits; bits >>= 1) { \
            if (bits & 1) power *= base; \
            if (bits > 1) base *= base; \
        } \
        return power; \
    }

/* U is the unsigned form of T, which has N bits. */
#define HPFC_INTEGERS(T, U, N, K) \
    HPFC_EXTREMES(T, K) \
    HPFC_POWER(T, hpfc_power_##K) \
    static inline T hpfc_abs_##K(T a) { return a < 0 ? -a : a; } \
    static inline T hpfc_sign_##K(T a, T b) { return (a < 0) == (b < 0) ? a : -a; } \
    static inline T hpfc_modulo_##K(T a, T p) { \
        T r = a % p; \
        return r != 0 && (r < 0) != (p < 0) ? r + p : r; \
    } \
    static inline T hpfc_shiftl_##K(T i, int n) { return n < N ? (T)((U)i << n) : 0; } \
    static inline T hpfc_shiftr_##K(T i, int n) { return n < N ? (T)((U)i >> n) : 0; } \
    static inline T hpfc_shifta_##K(T i, int n) { return i >> (n < N ? n : N - 1); } \
    static inline T hpfc_ishft_##K(T i, int n) { \
        return n < 0 ? hpfc_shiftr_##K(i, -n) : hpfc_shiftl_##K(i, n); \
    } \
    static inline T hpfc_maskr_##K(int n) { return ~hpfc_shiftl_##K(-1, n); } \
    static inline T hpfc_maskl_##K(int n) { return ~hpfc_shiftr_##K(-1, n); } \
    static inline int hpfc_btest_##K(T i, int at) { return hpfc_shiftr_##K(i, at) & 1; } \
    static inline T hpfc_ibset_##K(T i, int at) { return i | hpfc_shiftl_##K(1, at); } \
    static inline T hpfc_ibclr_##K(T i, int at) { return i & ~hpfc_shiftl_##K(1, at); } \
    static inline T hpfc_ibits_##K(T i, int at, int n) { \
        return hpfc_shiftr_##K(i, at) & hpfc_maskr_##K(n); \
    } \
    static inline T hpfc_merge_bits_##K(T i, T j, T mask) { return (i & mask) | (j & ~mask); } \
    static inline T hpfc_dshiftl_##K(T i, T j, int n) { \
        return hpfc_shiftl_##K(i, n) | hpfc_shiftr_##K(j, N - n); \
    } \
    static inline T hpfc_dshiftr_##K(T i, T j, int n) { return hpfc_dshiftl_##K(i, j, N - n); } \
    static inline T hpfc_ishftc_##K(T i, int n, int size) { \
        T mask = hpfc_maskr_##K(size); \
        n = n < 0 ? n + size : n; \
        T turned = hpfc_shiftl_##K(i, n) | hpfc_shiftr_##K(i & mask, size - n); \
        return hpfc_merge_bits_##K(turned, i, mask); \
    } \
    static inline T hpfc_mvbits_##K(T from, int at, int n, T to, int to_at) { \
        return hpfc_merge_bits_##K(hpfc_shiftl_##K(hpfc_shiftr_##K(from, at), to_at), to, \
                                   hpfc_shiftl_##K(hpfc_maskr_##K(n), to_at)); \
    } \
    static inline int hpfc_popcnt_##K(T i) { \
        hpfc_uint128 bits = (U)i; \
        return __builtin_popcountll((uint64_t)bits) + __builtin_popcountll(bits >> 64); \
    } \
    static inline int hpfc_poppar_##K(T i) { return hpfc_popcnt_##K(i) & 1; } \
    static inline int hpfc_trailz_##K(T i) { return hpfc_popcnt_##K((T)(~(U)i & ((U)i - 1))); } \
    static inline int hpfc_leadz_##K(T i) { \
        for (int n = 1; n < N; n *= 2) i |= hpfc_shiftr_##K(i, n); \
        return N - hpfc_popcnt_##K(i); \
    } \
    static inline int hpfc_bge_##K(T i, T j) { return (U)i >= (U)j; } \
    static inline int hpfc_bgt_##K(T i, T j) { return (U)i > (U)j; } \
    static inline int hpfc_ble_##K(T i, T j) { return (U)i <= (U)j; } \
    static inline int hpfc_blt_##K(T i, T j) { return (U)i < (U)j; }

/* C is the complex form of T, S the suffix of its functions in libm, and P the prefix of its
 * limits. */
#define HPFC_REALS(T, C, S, P, K) \
    HPFC_EXTREMES(T, r##K) \
    HPFC_POWER(T, hpfc_power_r##K) \
    HPFC_POWER(C, hpfc_power_c##K) \
    static inline T hpfc_modulo_r##K(T a, T p) { \
        T r = fmod##S(a, p); \
        return r == 0 ? copysign##S(0, p) : (a < 0) != (p < 0) ? r + p : r; \
    } \
    static inline int hpfc_exponent_r##K(T x) { \
        int exponent = INT32_MAX; \
        if (x - x == 0) frexp##S(x, &exponent); \
        return exponent; \
    } \
    static inline T hpfc_fraction_r##K(T x) { return frexp##S(x, &(int){0}) - (x - x); } \
    static inline T hpfc_set_exponent_r##K(T x, int n) { \
        return scalbn##S(hpfc_fraction_r##K(x), n); \
    } \
    static inline T hpfc_rrspacing_r##K(T x) { \
        return hpfc_set_exponent_r##K(fabs##S(x), P##_MANT_DIG); \
    } \
    static inline T hpfc_spacing_r##K(T x) { \
        T spacing = x == 0 ? 0 : scalbn##S(1, hpfc_exponent_r##K(x) - P##_MANT_DIG); \
        return hpfc_max_r##K(spacing, P##_MIN) + (x - x); \
    } \
    static inline T hpfc_nearest_r##K(T x, T s) { \
        return nextafter##S(x, copysign##S((T)HUGE_VAL, s)); \
    } \
    static inline T hpfc_cotan_r##K(T x) { return 1 / tan##S(x); }

HPFC_INTEGERS(int8_t, uint8_t, 8, i1)
HPFC_INTEGERS(int16_t, uint16_t, 16, i2)
HPFC_INTEGERS(int32_t, uint32_t, 32, i4)
HPFC_INTEGERS(int64_t, uint64_t, 64, i8)
HPFC_INTEGERS(hpfc_int128, hpfc_uint128, 128, i16)
HPFC_REALS(float, float complex, f, FLT, 4)
HPFC_REALS(double, double complex, , DBL, 8)

#if LDBL_MANT_DIG == 113
HPFC_REALS(long double, long double complex, l, LDBL, 16)
#else
HPFC_REALS(long double, long double complex, l, LDBL, 10)
#endif

#if LDBL_MANT_DIG != 113 && defined(__SIZEOF_FLOAT128__)
/* libquadmath, whose header only gcc finds. */
typedef __float128 hpfc_quad;
typedef _Complex float __attribute__((mode(TC))) hpfc_complex_quad;
#define HPFC_QUAD_MANT_DIG 113
#define HPFC_QUAD_MAX (__extension__ 0x1.ffffffffffffffffffffffffffffp16383Q)
#define HPFC_QUAD_MIN (__extension__ 0x1p-16382Q)
#define HPFC_QUAD_EPSILON (__extension__ 0x1p-112Q)
typedef hpfc_quad hpfc_of_quad(hpfc_quad), hpfc_of_quads(hpfc_quad, hpfc_quad);
typedef hpfc_complex_quad hpfc_of_complex_quad(hpfc_complex_quad);
hpfc_of_quad fabsq, truncq, roundq, floorq, ceilq, rintq, logbq, sqrtq, expq, logq, log10q, sinq,
    cosq, tanq, asinq, acosq, atanq, sinhq, coshq, tanhq, asinhq, acoshq, atanhq, erfq, erfcq,
    tgammaq, lgammaq;
hpfc_of_quads fmodq, copysignq, nextafterq, remainderq, atan2q, hypotq, powq;
hpfc_of_complex_quad conjq, csqrtq, cexpq, clogq, csinq, ccosq, ctanq, casinq, cacosq, catanq,
    csinhq, ccoshq, ctanhq, casinhq, cacoshq, catanhq;
hpfc_quad frexpq(hpfc_quad, int *), scalbnq(hpfc_quad, int);
hpfc_quad cabsq(hpfc_complex_quad), crealq(hpfc_complex_quad), cimagq(hpfc_complex_quad);
hpfc_complex_quad cpowq(hpfc_complex_quad, hpfc_complex_quad);
HPFC_REALS(hpfc_quad, hpfc_complex_quad, q, HPFC_QUAD, 16)
#endif

/* clang-format on */

#endif
