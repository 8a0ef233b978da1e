/* Copies that are made only if somebody looks.
 *
 * After `u = new`, a time loop overwrites `new` without reading it. So the two stores swap their
 * memory instead, and `new` owes itself a copy of u. A debt is paid, box by box, before the debtor
 * is used or the source changes; what the debtor overwrites first is forgiven. Like the backlog,
 * this is each rank's own business. */
#ifndef HPFC_RUNTIME_DEBTS_H
#define HPFC_RUNTIME_DEBTS_H

#include "arrays/store.h"

typedef enum { USE_READS, USE_WRITES, USE_OVERWRITES } Use;

bool hpfc_rt_debts_exist(void);

/* Whether stores that kept the same slots would gain by not copying these. */
bool hpfc_rt_debts_are_worthwhile(const Store *to, const Store *from, const Box *slots);

/* Stands for a copy of the slots, between such stores. */
void hpfc_rt_debts_copy(Store *to, Store *from, const Box *slots);

/* The store's memory holds garbage, and should be zero. */
void hpfc_rt_debts_clear(Store *store);

/* Must come before the slots are used. What is paid may join the backlog. */
void hpfc_rt_debts_use(Store *store, const Box *slots, Use use);

#endif
