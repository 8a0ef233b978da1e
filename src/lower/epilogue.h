/* Lets the other ranks end at the program's last reduction, if only rank 0 has work left. */
#ifndef HPFC_LOWER_EPILOGUE_H
#define HPFC_LOWER_EPILOGUE_H

#include "translate.h"

void lower_epilogue(Translation *translation);

#endif
