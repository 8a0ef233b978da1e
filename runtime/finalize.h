/* MPI_Finalize, and a way around it where it would hang. */
#ifndef HPFC_RUNTIME_FINALIZE_H
#define HPFC_RUNTIME_FINALIZE_H

/* Once MPI has started, while the launcher's variables are still set. */
void hpfc_rt_prepare_to_finalize(void);

void hpfc_rt_finalize(void);

#endif
