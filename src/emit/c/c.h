/* Prints a flat tree (see flatten/flatten.h) as C11, for include/hpfc/c.h. */
#ifndef HPFC_EMIT_C_C_H
#define HPFC_EMIT_C_C_H

#include "ir/tree.h"

/* `crossings` are the linker's symbols that foreign code mentions. With line markers, messages and
 * -g name the user's lines. What has no form in C is reported as an error. */
void emit_c(const Program *program, const Name *crossings, bool line_markers, FILE *out);

#endif
