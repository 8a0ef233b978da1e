/* The binomial tree that all broadcasts go down. Its places count from 0, which is the root. */
#ifndef HPFC_RUNTIME_BINOMIAL_H
#define HPFC_RUNTIME_BINOMIAL_H

#include <stdint.h>

/* In a smaller one, the root may as well send to each. */
enum { SMALLEST_TREE = 4, MOST_CHILDREN = 31 };

static inline int64_t binomial_parent(int64_t place)
{
    return place & (place - 1);
}

/* How far off the child with the largest subtree is; 0 for a leaf. */
static inline int64_t binomial_reach(int64_t place, int64_t size)
{
    int64_t reach = 0;
    for (int64_t bit = 1; !(place & bit) && place + bit < size; bit *= 2)
        reach = bit;
    return reach;
}

/* Large subtrees come first. */
#define FOR_CHILDREN(child, place, size)                                                           \
    for (int64_t child = (place) + binomial_reach(place, size); child > (place);                   \
         child = (place) + (child - (place)) / 2)

#endif
