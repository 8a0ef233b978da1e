/* What the runtime keeps about a place in the source holds for one set of ranks. A procedure may be
 * called by several tasks and by the whole job, and each has a state of its own there. */
#ifndef HPFC_RUNTIME_STATES_H
#define HPFC_RUNTIME_STATES_H

/* `variable` is the address of the program's pointer to such a state. Makes that the one of the
 * ranks at work, or null if they have none yet. */
void hpfc_rt_state_choose(void *variable);

#endif
