/* Mutations of whole words and lines. Random bytes seldom get past the parser, and these often do,
 * so they reach sema and the passes with programs that are nearly right. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "support/pool.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

typedef struct {
    const uint8_t *start;
    size_t length;
} Span;

typedef int (*Belongs)(int character);

static const char *const awkward_operands[] = {
    "0",
    "-1",
    "2147483647",
    "(-2147483647-1)",
    "9223372036854775807_8",
    "1000000000",
    "1.5",
    "'ab'",
    "''",
    ".true.",
    "(1,2)",
    "[1,2]",
    ":",
    "*",
    "1:0",
    "null()",
    "[integer::]",
    "z'ff'",
};

static int is_in_name(int character)
{
    return isalnum(character) || character == '_';
}

static int is_in_item(int character)
{
    return !strchr(",()=\n", character);
}

static int is_in_line(int character)
{
    return character != '\n';
}

static size_t draw(unsigned *seed, size_t count)
{
    return (size_t)rand_r(seed) % count;
}

/* A run of characters that belong together, at or after a random place. */
static Span draw_span(unsigned *seed, Span text, Belongs belongs)
{
    size_t first = draw(seed, text.length + 1);
    while (first < text.length && !belongs(text.start[first]))
        first++;
    size_t end = first;
    while (first > 0 && belongs(text.start[first - 1]))
        first--;
    while (end < text.length && belongs(text.start[end]))
        end++;
    return (Span){text.start + first, end - first};
}

static Span draw_line(unsigned *seed, Span text)
{
    Span line = draw_span(seed, text, is_in_line);
    line.length += line.start + line.length < text.start + text.length;
    return line;
}

/* Puts `new` in the place of `old`, if there is room. Returns the size. */
static size_t replace(uint8_t *data, size_t size, size_t room, Span old, Span new)
{
    size_t before = (size_t)(old.start - data), after = size - before - old.length;
    if (before + new.length + after > room)
        return size;
    const uint8_t *copy = pool_copy(new.start, new.length);
    memmove(data + before + new.length, old.start + old.length, after);
    memcpy(data + before, copy, new.length);
    return before + new.length + after;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    Span text = {data, size}, line = draw_line(&seed, text);
    Span name = draw_span(&seed, text, is_in_name), item = draw_span(&seed, text, is_in_item);
    const char *operand = awkward_operands[draw(&seed, LENGTH_OF(awkward_operands))];
    Span awkward = {(const uint8_t *)operand, strlen(operand)};
    const struct {
        Span old, new;
    } edits[] = {
        {name, draw_span(&seed, text, is_in_name)},
        {name, draw_span(&seed, line, is_in_name)},
        {item, draw_span(&seed, text, is_in_item)},
        {draw_span(&seed, text, isdigit), awkward},
        {item, awkward},
        {line, {data, 0}},
        {{line.start, 0}, draw_line(&seed, text)},
    };
    size_t choice = draw(&seed, LENGTH_OF(edits) + 2);
    if (choice >= LENGTH_OF(edits))
        return LLVMFuzzerMutate(data, size, room);
    return replace(data, size, room, edits[choice].old, edits[choice].new);
}

/* Inserts a line of the other input. */
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *result, size_t room, unsigned seed)
{
    size = size < room ? size : room;
    memcpy(result, data, size);
    Span place = {draw_line(&seed, (Span){result, size}).start, 0};
    return replace(result, size, room, place, draw_line(&seed, (Span){other, other_size}));
}
