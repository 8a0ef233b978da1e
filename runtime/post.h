/* Posts: see hpfc_post. A post's message has room for cargo, which is what its root next sends to
 * all ranks. */
#ifndef HPFC_RUNTIME_POST_H
#define HPFC_RUNTIME_POST_H

#include "arrays/exchange.h"

/* Whether this rank holds a post back. It must release that before it sends or waits. */
extern bool hpfc_rt_holds_post;
void hpfc_rt_post_release(void);

/* Collective, in place of a tree from `root` to all ranks, in which this rank has these exchanges.
 * False if no post takes their data along. */
bool hpfc_rt_post_carries(int root, const Exchange *from_parent, const Exchange *to_children,
                          const Port *ports);

#endif
