/* The collector finds pointers in the pool, on the stack and in static variables. One that is held
 * only by a library, such as isl, does not keep its block. */
#define STB_DS_IMPLEMENTATION
#include "support/pool.h"

#include <gc.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Most programs are translated without a collection. */
enum { BYTES_BETWEEN_COLLECTIONS = 48 << 20 };

__attribute__((constructor)) static void begin_collecting(void)
{
    GC_INIT();
    GC_set_warn_proc(GC_ignore_warn_proc);
    GC_set_min_bytes_allocd(BYTES_BETWEEN_COLLECTIONS);
    GC_set_free_space_divisor(2);
}

#ifdef HPFC_SANITIZE
#include <sanitizer/asan_interface.h>

/* AddressSanitizer does not know the collector's blocks, so each ends in a poisoned fence. */
enum { FENCE_BYTES = 32 };

static void *fenced(void *block, size_t bytes)
{
    ASAN_POISON_MEMORY_REGION(block, GC_size(block));
    ASAN_UNPOISON_MEMORY_REGION(block, bytes);
    return block;
}

/* The collector clears blocks, fences and all. */
const char *__asan_default_suppressions(void)
{
    return "interceptor_via_lib:libgc.so";
}

/* The leak checker does not see pointers in the pool, nor the collector those on a fake stack. */
const char *__asan_default_options(void)
{
    return "detect_leaks=0:detect_stack_use_after_return=0:print_suppressions=0";
}
#else
enum { FENCE_BYTES = 0 };
#define fenced(block, bytes) (block)
#endif

void pool_run_out(void)
{
    fputs("hpfc: error: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

void *pool_allocate(size_t bytes)
{
    void *block = GC_MALLOC(bytes + FENCE_BYTES);
    if (!block)
        pool_run_out();
    return fenced(block, bytes);
}

/* The old block stays as it is, for whoever still has it. */
void *pool_resize(void *block, size_t bytes)
{
    size_t room = block ? GC_size(block) - FENCE_BYTES : 0;
    if (bytes < room)
        return fenced(block, bytes);
    void *larger = pool_allocate(bytes);
    return block ? memcpy(larger, fenced(block, room), room) : larger;
}

void *pool_copy(const void *source, size_t bytes)
{
    return memcpy(pool_allocate(bytes), source, bytes);
}

char *pool_string(const char *text, size_t length)
{
    return memcpy(pool_allocate(length + 1), text, length);
}

char *pool_vformat(const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t bytes = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    char *text = pool_allocate(bytes);
    vsnprintf(text, bytes, format, again);
    va_end(again);
    return text;
}

char *pool_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = pool_vformat(format, arguments);
    va_end(arguments);
    return text;
}

void *pool_vector(const void *elements, size_t bytes, size_t element_bytes)
{
    void *vector = stbds_arrgrowf(NULL, element_bytes, bytes / element_bytes, 0);
    stbds_header(vector)->length = bytes / element_bytes;
    return memcpy(vector, elements, bytes);
}

int pool_position(const void *const *vector, const void *element)
{
    FOR_INDEX (i, vector)
        if (vector[i] == element)
            return i;
    return -1;
}

const char *pool_list(const char *list, const char *item)
{
    return list && *list ? pool_format("%s, %s", list, item) : item;
}
