/* A fault to plant with `ld --wrap`: half of the halos pass for valid, and so are never exchanged.
 * Both ends of a message agree on that, so nothing hangs. */
#include "arrays/store.h"

typedef bool RecallHalo(Store *store, Channel channel, uint64_t signature);
RecallHalo recall_halo __asm__("__real_hpfc_rt_store_recall_halo");
RecallHalo recall_halo_wrongly __asm__("__wrap_hpfc_rt_store_recall_halo");

bool recall_halo_wrongly(Store *store, Channel channel, uint64_t signature)
{
    return recall_halo(store, channel, signature) || signature % 2 == 0;
}
