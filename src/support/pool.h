/* Memory for the compiler. Nothing is freed by hand: a collector takes back what is out of reach.
 * Vectors and maps are stb_ds's, on the same pool; a null pointer is an empty one. */
#ifndef HPFC_SUPPORT_POOL_H
#define HPFC_SUPPORT_POOL_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Ends the run with a message, when memory is exhausted. */
_Noreturn void pool_run_out(void);

/* Zeroed memory. Never null: exhaustion ends the run with a message. */
void *pool_allocate(size_t bytes) __attribute__((returns_nonnull));
void *pool_resize(void *block, size_t bytes) __attribute__((returns_nonnull));
void *pool_copy(const void *source, size_t bytes) __attribute__((returns_nonnull));

/* A terminated copy of `length` characters. */
char *pool_string(const char *text, size_t length);
char *pool_format(const char *format, ...) __attribute__((format(printf, 1, 2)));
char *pool_vformat(const char *format, va_list arguments) __attribute__((format(printf, 1, 0)));

/* "list, item", or the item alone after a list that is null or empty. */
const char *pool_list(const char *list, const char *item);

/* NEW(Expr, .kind = EXPR_STAR) is a pointer to a new, initialized Expr. */
#define NEW(type, ...) ((type *)pool_copy(&(type){__VA_ARGS__}, sizeof(type)))

#define STBDS_REALLOC(context, block, bytes) pool_resize(block, bytes)
#define STBDS_FREE(context, block) ((void)(block))
#include <stb/stb_ds.h>

#define COUNT(vector) ((int)arrlen(vector))
#define LENGTH_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* A new vector of the given elements: VECTOR(Expr *, left, right). */
#define VECTOR(type, ...)                                                                          \
    ((type *)pool_vector((type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}), sizeof(type)))
void *pool_vector(const void *elements, size_t bytes, size_t element_bytes);

/* These two evaluate `vector` at every step, so it may grow meanwhile, and must not be a call. */
#define FOR_INDEX(index, vector) for (int index = 0; (index) < COUNT(vector); (index)++)
#define FOR_EACH(element, vector)                                                                  \
    for (int element##_index = 0, element##_go = 1;                                                \
         element##_go && element##_index < COUNT(vector); element##_index++, element##_go ^= 1)    \
        for (__typeof__ (*(vector))(element) = (vector)[element##_index]; element##_go;            \
             element##_go = 0)

/* Keeps the first `count` elements, and the room for more. */
#define TRUNCATE(vector, count) ((void)((vector) && (stbds_header(vector)->length = (count))))

#define APPEND_ALL(vector, others)                                                                 \
    do {                                                                                           \
        __typeof__(others) appended = (others);                                                    \
        FOR_INDEX (appended_index, appended)                                                       \
            arrput(vector, appended[appended_index]);                                              \
    } while (0)

/* For vectors of pointers: the position of `element`, or -1. */
#define POSITION_OF(vector, element) pool_position((const void *const *)(vector), element)
#define CONTAINS(vector, element) (POSITION_OF(vector, element) >= 0)
#define ADD_ONCE(vector, element)                                                                  \
    do {                                                                                           \
        if (!CONTAINS(vector, element))                                                            \
            arrput(vector, element);                                                               \
    } while (0)
int pool_position(const void *const *vector, const void *element);

#endif
