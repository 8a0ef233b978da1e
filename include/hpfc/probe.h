/* Tests at run time whether arrays are private to the iterations of a loop.
 *
 * The compiler has shown that every iteration touches the same elements of them. A skeleton of one
 * iteration, calls included, names those elements by address, and uses no values:
 *
 *     if (hpfc_probe(&probe, key, count)) {
 *         hpfc_probe_array(work, bytes);
 *         hpfc_probe_write(&work[i], bytes); hpfc_probe_read(&work[j], bytes); ...
 *     }
 *     if (hpfc_probe_passed(probe)) ...
 *
 * It passes unless some element is read first and written later, or a nest runs meanwhile. */
#ifndef HPFC_PROBE_H
#define HPFC_PROBE_H

#include <stdbool.h>
#include <stdint.h>

/* The state of one loop of the source. It starts as null. Probes do not nest. */
typedef struct hpfc_finding hpfc_finding;

/* True unless the outcome is known for this key. With a negative count it never is. */
bool hpfc_probe(hpfc_finding **probe, const int64_t *key, int key_count);

void hpfc_probe_array(const void *data, int64_t bytes);
void hpfc_probe_read(const void *element, int64_t bytes);
void hpfc_probe_write(const void *element, int64_t bytes);
bool hpfc_probe_passed(hpfc_finding *probe);

#endif
