/* The parts of IEEE_ARITHMETIC and IEEE_EXCEPTIONS that need more than an expression. Classes and
 * flags have gfortran's numbers. */
#ifndef HPFC_C_IEEE_H
#define HPFC_C_IEEE_H

#include <stdbool.h>

int hpfc_ieee_class_r4(float x);
int hpfc_ieee_class_r8(double x);
float hpfc_ieee_value_r4(int class);
double hpfc_ieee_value_r8(int class);

bool hpfc_ieee_flag(int flag);
void hpfc_ieee_set_flag(int flag, bool is_raised);
bool hpfc_ieee_halts(int flag);
void hpfc_ieee_set_halts(int flag, bool halts);

#endif
