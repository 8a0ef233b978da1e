/* What the runtime tells the profile of HPFC_PROFILE. process.h has the calls for loop nests. */
#ifndef HPFC_RUNTIME_PROFILE_H
#define HPFC_RUNTIME_PROFILE_H

#include <stdbool.h>
#include <stdint.h>

extern bool hpfc_rt_profiling;

/* Each rank keeps a profile if it sees the variable. */
void hpfc_rt_profile_start(void);

/* At the end, the other ranks send theirs, and rank 0 receives so many and writes the file. */
void hpfc_rt_profile_send(void);
void hpfc_rt_profile_receive(int count);
void hpfc_rt_profile_write(void);

/* Only while profiling. */
void hpfc_rt_profile_message(int peer, int64_t bytes, bool is_collective);
void hpfc_rt_profile_wait(double seconds);

#endif
