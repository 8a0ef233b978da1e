/* Gives a description a number, so that plans can be found by a few words. */
#ifndef HPFC_RUNTIME_IDENTITY_H
#define HPFC_RUNTIME_IDENTITY_H

#include <stddef.h>
#include <stdint.h>

enum { MAX_DESCRIPTION_WORDS = 176 };

typedef struct {
    size_t count;
    int64_t words[MAX_DESCRIPTION_WORDS];
} Description;

/* `bytes` is a whole number of words, and `data` has no padding. */
void hpfc_rt_description_add(Description *description, const void *data, size_t bytes);

/* A positive number that no other description ever gets. An equal description gets it again,
 * unless it has long been out of use. */
int64_t hpfc_rt_identify(const Description *description);

static inline uint64_t hash_word(uint64_t hash, int64_t word)
{
    hash = (hash ^ (uint64_t)word) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 29);
}

static inline uint64_t hash_words(uint64_t hash, const int64_t *words, int64_t count)
{
    for (int64_t w = 0; w < count; w++)
        hash = hash_word(hash, words[w]);
    return hash;
}

#endif
