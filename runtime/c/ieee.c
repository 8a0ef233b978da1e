/* IEEE's classes and flags. */
#include "hpfc/c/ieee.h"

#include <fenv.h>
#include <float.h>
#include <math.h>

/* The negative classes lie below the zeros as the positive ones lie above. */
enum { QUIET_NAN = 2, NEGATIVE_ZERO = 6, POSITIVE_ZERO = 7 };

static int class_of(int category, bool is_negative)
{
    static const int distances[] = {[FP_SUBNORMAL] = 1, [FP_NORMAL] = 2, [FP_INFINITE] = 3};
    if (category == FP_NAN)
        return QUIET_NAN;
    int distance = category == FP_ZERO ? 0 : distances[category];
    return is_negative ? NEGATIVE_ZERO - distance : POSITIVE_ZERO + distance;
}

int hpfc_ieee_class_r4(float x)
{
    return class_of(fpclassify(x), signbit(x));
}

int hpfc_ieee_class_r8(double x)
{
    return class_of(fpclassify(x), signbit(x));
}

static double value_of(int class, double least_normal)
{
    const double magnitudes[] = {0, least_normal / 2, 42, INFINITY};
    if (class <= QUIET_NAN)
        return NAN;
    return class <= NEGATIVE_ZERO ? -magnitudes[NEGATIVE_ZERO - class]
                                  : magnitudes[class - POSITIVE_ZERO];
}

float hpfc_ieee_value_r4(int class)
{
    return (float)value_of(class, FLT_MIN);
}

double hpfc_ieee_value_r8(int class)
{
    return value_of(class, DBL_MIN);
}

static int exception_of(int flag)
{
    static const int exceptions[] = {[1] = FE_INVALID,
                                     [4] = FE_DIVBYZERO,
                                     [8] = FE_OVERFLOW,
                                     [16] = FE_UNDERFLOW,
                                     [32] = FE_INEXACT};
    return exceptions[flag];
}

bool hpfc_ieee_flag(int flag)
{
    return fetestexcept(exception_of(flag));
}

void hpfc_ieee_set_flag(int flag, bool is_raised)
{
    (is_raised ? feraiseexcept : feclearexcept)(exception_of(flag));
}

bool hpfc_ieee_halts(int flag)
{
    return fegetexcept() & exception_of(flag);
}

void hpfc_ieee_set_halts(int flag, bool halts)
{
    (halts ? feenableexcept : fedisableexcept)(exception_of(flag));
}
