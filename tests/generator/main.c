/* Prints a Fortran program that runs some numbered cases. A case depends on its number alone, so it
 * can be printed again by itself. */
#include <stdlib.h>

#include "generator.h"
#include "support/name.h"

static const char USAGE[] =
    "usage: generate [--bare] [--parts] FIRST COUNT [PART...]\n"
    "Prints a program with COUNT cases from the number FIRST on, without the PARTs.\n"
    "  --bare   leave the directives out\n"
    "  --parts  list the program's parts instead\n";

int main(int argc, char **argv)
{
    bool is_bare = false, lists_parts = false;
    const char **operands = NULL;
    for (int i = 1; i < argc; i++)
        if (name_is(argv[i], "--bare"))
            is_bare = true;
        else if (name_is(argv[i], "--parts"))
            lists_parts = true;
        else
            arrput(operands, argv[i]);
    int first = COUNT(operands) >= 2 ? text_to_count(operands[0]) : -1;
    int count = first >= 0 ? text_to_count(operands[1]) : 0;
    if (count < 1 || count > INT32_MAX - first) {
        fputs(USAGE, stderr);
        return EXIT_FAILURE;
    }
    for (int i = 2; i < COUNT(operands); i++)
        draw_leave_out(operands[i]);
    for (int i = 0; i < count; i++)
        cases_add(first + i);
    if (lists_parts) {
        const char **parts = draw_parts();
        FOR_EACH (part, parts)
            puts(part);
    } else {
        program_print(!is_bare);
    }
    return EXIT_SUCCESS;
}
