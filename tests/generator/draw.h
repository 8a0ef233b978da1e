/* Seeded random choices. Never put two draws among the arguments of one call: C leaves their order
 * open, and a seed must give the same program everywhere.
 *
 * A case is a tree of parts, with names such as 5072.3.1. Each part has a stream of draws of its
 * own, and the program is valid without it. So a case shrinks by leaving parts out, and the other
 * parts stay as they were. */
#ifndef HPFC_GENERATOR_DRAW_H
#define HPFC_GENERATOR_DRAW_H

#include "support/pool.h"

/* Runs the next statement as a part, unless that is left out. Do not jump out of it. */
#define PART for (bool is_open = draw_open_part(); is_open; is_open = draw_close_part())
bool draw_open_part(void);
bool draw_close_part(void);

/* The next part is the case with this number. */
void draw_start_case(int number);

void draw_leave_out(const char *part);

/* The parts that were drawn, those nearest the root first. */
const char **draw_parts(void);

int draw_between(int least, int greatest);
bool draw_chance(int percent);

/* One of the alternatives in "a|b|c". */
const char *draw_text(const char *alternatives);

#define DRAW_FROM(vector) ((vector)[draw_between(0, COUNT(vector) - 1)])
#define DRAW_AMONG(...) draw_among(VECTOR(int, __VA_ARGS__))
int draw_among(const int *values);

#endif
