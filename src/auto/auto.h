/* Layouts for the arrays that no directive maps. */
#ifndef HPFC_AUTO_AUTO_H
#define HPFC_AUTO_AUTO_H

#include "translate.h"

/* Gives arrays the mappings, and loops the advice, that a programmer might have written. Like
 * those, they steer speed and never change results. */
void auto_choose_layouts(Translation *translation);

#endif
