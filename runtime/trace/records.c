/* Writes each iteration and each link of a trace once. The program is serial, so this stays clear
 * of the rest of the runtime, which needs MPI. */
#include "trace/records.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    hpfc_trace_iteration iteration;
    int number;
} Numbered;

static FILE *file;
static void *iterations, *links;
static int iteration_count;

static void require(int holds)
{
    if (holds)
        return;
    perror("hpfc: the trace failed");
    _Exit(EXIT_FAILURE);
}

void *hpfc_records_resize(void *block, size_t bytes)
{
    block = realloc(block, bytes);
    require(block != NULL);
    return block;
}

void *hpfc_records_insert(void **tree, const void *key, size_t bytes,
                          int (*compare)(const void *, const void *))
{
    void *entry = memcpy(hpfc_records_resize(NULL, bytes), key, bytes);
    require(tsearch(entry, tree, compare) != NULL);
    return entry;
}

static int compare_iterations(const void *left, const void *right)
{
    return memcmp(left, right, sizeof(hpfc_trace_iteration));
}

static int compare_links(const void *left, const void *right)
{
    return memcmp(left, right, sizeof(hpfc_trace_link));
}

int hpfc_records_iteration(const char *path, const hpfc_trace_iteration *iteration)
{
    Numbered **known = tfind(iteration, &iterations, compare_iterations);
    if (known)
        return (*known)->number;
    file = file ? file : fopen(path, "wb");
    hpfc_trace_record record = {.link.kind = HPFC_TRACE_ITERATION, .iteration = *iteration};
    require(file && fwrite(&record, sizeof record, 1, file) == 1);
    Numbered numbered = {*iteration, iteration_count++};
    hpfc_records_insert(&iterations, &numbered, sizeof numbered, compare_iterations);
    return numbered.number;
}

void hpfc_records_link(hpfc_trace_link link, int rank, const int64_t *subscripts)
{
    if (tfind(&link, &links, compare_links))
        return;
    hpfc_records_insert(&links, &link, sizeof link, compare_links);
    hpfc_trace_record record = {.link = link};
    memcpy(record.subscripts, subscripts, (size_t)rank * sizeof *subscripts);
    require(fwrite(&record, sizeof record, 1, file) == 1);
}

/* The program may be within an I/O statement, where exit would wait for the unit's lock. */
void hpfc_records_finish(void)
{
    if (!file)
        return;
    require(fclose(file) == 0);
    _Exit(EXIT_SUCCESS);
}
