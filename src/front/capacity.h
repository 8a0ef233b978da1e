/* The largest input that is read. Passes walk the tree recursively, and these limits keep them
 * within the stack. docs/language.md states them for users. */
#ifndef HPFC_FRONT_CAPACITY_H
#define HPFC_FRONT_CAPACITY_H

enum {
    LONGEST_NAME = 63,
    LARGEST_LABEL = 99999,
    LONGEST_STATEMENT = 1000000, /* characters, without blanks and comments */
    DEEPEST_PARENTHESES = 200,
    DEEPEST_EXPRESSION = 5000, /* operators, each an operand of the next */
    DEEPEST_CONSTRUCTS = 200,
    DEEPEST_BRANCHES = 2000, /* as constructs, but each ELSE IF counts too */
    DEEPEST_INCLUDE = 50,
    DEEPEST_TYPES = 200,
    MOST_COMPONENTS_IN_TYPE = 100000,   /* with those of its components */
    LARGEST_STATEMENT_FUNCTION = 20000, /* nodes, with those of the functions that it uses */
    MOST_ARGUMENTS = 5000,
    MOST_ADDRESS_BITS =
        56,            /* of a declared size or bound, which leaves room to compute with them */
    MOST_ERRORS = 100, /* after which the rest is not parsed */
    MOST_INCLUDES = 100000, /* lines obeyed in one source */
};

#endif
