/* Which of the program's globals foreign code refers to by name. */
#ifndef HPFC_ANALYSIS_FOREIGN_H
#define HPFC_ANALYSIS_FOREIGN_H

#include "ir/tree.h"

typedef struct ForeignNames ForeignNames;

/* `crossings` are the linker's symbols that both the program and foreign code mention. */
ForeignNames *foreign_names_of(Name *crossings);

bool foreign_names_block(ForeignNames *names, const Common *block);

/* The linker's symbol for a variable or procedure of a module. */
Name foreign_module_label(const Unit *module, const Symbol *symbol);

/* `module` holds the variable or procedure, and is null for an external procedure. */
bool foreign_names_symbol(ForeignNames *names, const Symbol *symbol, const Unit *module);

/* The names, a procedure's own and its entries', by which foreign code may call it. */
Symbol **foreign_callbacks(ForeignNames *names, const Unit *unit);

#endif
