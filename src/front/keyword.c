/* The tables of keywords, and searches in them. */
#include "front/keyword.h"

#include <ctype.h>
#include <string.h>

#include "front/capacity.h"
#include "grammar.h"

/* clang-format off */
#define WORD(text, name) {.word = (text), .token = TOKEN_##name}
#define VALUED(text, name, meaning) {.word = (text), .token = TOKEN_##name, .value = (meaning)}
#define KEYWORD(text, name, part, whole) \
    {.word = (text), .token = TOKEN_##name, .role = ROLE_##part, .construct = CONSTRUCT_##whole}
#define OPENS(text, whole) KEYWORD(text, whole, OPENS, whole)
#define CLOSES(text, whole) KEYWORD(text, END, CLOSES, whole)
#define UNSUPPORTED(text, name) {.word = (text), .feature = (name)}
/* clang-format on */

static const Keyword statements[] = {
    OPENS("program", PROGRAM),
    OPENS("module", MODULE),
    OPENS("block data", BLOCK_DATA),
    OPENS("interface", INTERFACE),
    KEYWORD("abstract interface", ABSTRACT_INTERFACE, OPENS, INTERFACE),
    OPENS("type", TYPE),
    OPENS("enum", ENUM),
    OPENS("if", IF),
    OPENS("do", DO),
    OPENS("select case", SELECT),
    OPENS("where", WHERE),
    OPENS("forall", FORALL),
    OPENS("block", BLOCK),
    OPENS("associate", ASSOCIATE),
    KEYWORD("contains", CONTAINS, DIVIDES, NONE),
    KEYWORD("else", ELSE, DIVIDES, IF),
    KEYWORD("else if", ELSE_IF, DIVIDES, IF),
    KEYWORD("else where", ELSE_WHERE, DIVIDES, WHERE),
    KEYWORD("case", CASE, DIVIDES, SELECT),
    KEYWORD("case default", CASE_DEFAULT, DIVIDES, SELECT),
    CLOSES("end", NONE),
    CLOSES("end program", PROGRAM),
    CLOSES("end subroutine", SUBROUTINE),
    CLOSES("end function", FUNCTION),
    CLOSES("end module", MODULE),
    CLOSES("end block data", BLOCK_DATA),
    CLOSES("end interface", INTERFACE),
    CLOSES("end type", TYPE),
    CLOSES("end enum", ENUM),
    CLOSES("end if", IF),
    CLOSES("end do", DO),
    CLOSES("end select", SELECT),
    CLOSES("end where", WHERE),
    CLOSES("end forall", FORALL),
    CLOSES("end block", BLOCK),
    CLOSES("end associate", ASSOCIATE),
    WORD("common", COMMON),
    WORD("data", DATA),
    WORD("entry", ENTRY),
    WORD("enumerator", ENUMERATOR),
    WORD("equivalence", EQUIVALENCE),
    WORD("format", FORMAT),
    WORD("implicit", IMPLICIT),
    WORD("implicit none", IMPLICIT_NONE),
    WORD("import", IMPORT),
    WORD("module procedure", MODULE_PROCEDURE),
    WORD("namelist", NAMELIST),
    WORD("procedure", PROCEDURE),
    VALUED("sequence", ATTRIBUTE, ATTR_SEQUENCE),
    WORD("use", USE),
    WORD("allocate", ALLOCATE),
    VALUED("deallocate", RELEASE, STMT_DEALLOCATE),
    VALUED("nullify", RELEASE, STMT_NULLIFY),
    WORD("assign", ASSIGN),
    WORD("call", CALL),
    WORD("continue", CONTINUE),
    VALUED("cycle", LEAVE, STMT_CYCLE),
    VALUED("exit", LEAVE, STMT_EXIT),
    WORD("go to", GO_TO),
    WORD("return", RETURN),
    WORD("stop", STOP),
    WORD("error stop", STOP),
    WORD("pause", STOP),
    WORD("read", IO),
    WORD("write", IO),
    WORD("print", SHORT_IO),
    WORD("open", IO),
    WORD("close", IO),
    WORD("inquire", IO),
    WORD("backspace", IO),
    WORD("end file", IO),
    WORD("rewind", IO),
    WORD("flush", IO),
    WORD("wait", IO),
    {"select type", .role = ROLE_OPENS, .construct = CONSTRUCT_SELECT, .feature = "SELECT TYPE"},
    {"select rank", .role = ROLE_OPENS, .construct = CONSTRUCT_SELECT, .feature = "SELECT RANK"},
    {"submodule", .role = ROLE_OPENS, .construct = CONSTRUCT_MODULE, .feature = "a SUBMODULE"},
    CLOSES("end submodule", MODULE),
    UNSUPPORTED("sync", "SYNC, a coarray statement,"),
    UNSUPPORTED("critical", "CRITICAL, a coarray construct,"),
    UNSUPPORTED("lock", "LOCK, a coarray statement,"),
    UNSUPPORTED("unlock", "UNLOCK, a coarray statement,"),
    UNSUPPORTED("event", "EVENT, a coarray statement,"),
    UNSUPPORTED("structure", "DEC's STRUCTURE"),
    UNSUPPORTED("record", "DEC's RECORD"),
    UNSUPPORTED("union", "DEC's UNION"),
    UNSUPPORTED("encode", "ENCODE"),
    UNSUPPORTED("decode", "DECODE"),
    UNSUPPORTED("accept", "ACCEPT"),
    {0},
};

static const Keyword types[] = {
    VALUED("integer", INTRINSIC_TYPE, TYPE_INTEGER),
    VALUED("byte", INTRINSIC_TYPE, TYPE_INTEGER),
    VALUED("real", INTRINSIC_TYPE, TYPE_REAL),
    VALUED("double precision", INTRINSIC_TYPE, TYPE_REAL),
    VALUED("complex", INTRINSIC_TYPE, TYPE_COMPLEX),
    VALUED("double complex", INTRINSIC_TYPE, TYPE_COMPLEX),
    VALUED("logical", INTRINSIC_TYPE, TYPE_LOGICAL),
    VALUED("character", INTRINSIC_TYPE, TYPE_CHARACTER),
    WORD("type", TYPE),
    UNSUPPORTED("class", "polymorphism (CLASS)"),
    {0},
};

static const Keyword attributes[] = {
    VALUED("allocatable", ATTRIBUTE, ATTR_ALLOCATABLE),
    VALUED("asynchronous", ATTRIBUTE, ATTR_VOLATILE),
    VALUED("contiguous", ATTRIBUTE, ATTR_CONTIGUOUS),
    VALUED("external", ATTRIBUTE, ATTR_EXTERNAL),
    VALUED("intrinsic", ATTRIBUTE, ATTR_INTRINSIC),
    VALUED("optional", ATTRIBUTE, ATTR_OPTIONAL),
    VALUED("pointer", ATTRIBUTE, ATTR_POINTER),
    VALUED("private", ATTRIBUTE, ATTR_PRIVATE),
    VALUED("protected", ATTRIBUTE, ATTR_PROTECTED),
    VALUED("save", ATTRIBUTE, ATTR_SAVE),
    VALUED("target", ATTRIBUTE, ATTR_TARGET),
    VALUED("value", ATTRIBUTE, ATTR_VALUE),
    VALUED("volatile", ATTRIBUTE, ATTR_VOLATILE),
    WORD("bind", BIND),
    WORD("dimension", DIMENSION),
    WORD("intent", INTENT),
    WORD("parameter", PARAMETER),
    WORD("public", PUBLIC),
    UNSUPPORTED("abstract", "an ABSTRACT type"),
    UNSUPPORTED("extends", "type extension (EXTENDS)"),
    UNSUPPORTED("codimension", "a coarray"),
    UNSUPPORTED("pass", "a procedure component (PASS)"),
    UNSUPPORTED("nopass", "a procedure component (NOPASS)"),
    UNSUPPORTED("kind", "a parameterized derived type"),
    UNSUPPORTED("len", "a parameterized derived type"),
    UNSUPPORTED("layout", "F77_LOCAL's attribute LAYOUT"),
    UNSUPPORTED("map_to", "F77_LOCAL's attribute MAP_TO"),
    UNSUPPORTED("pass_by", "F77_LOCAL's attribute PASS_BY"),
    UNSUPPORTED("automatic", "DEC's AUTOMATIC"),
    UNSUPPORTED("static", "DEC's STATIC"),
    {0},
};

static const Keyword headings[] = {
    OPENS("subroutine", SUBROUTINE), OPENS("function", FUNCTION),  WORD("recursive", PREFIX),
    WORD("non_recursive", PREFIX),   WORD("pure", PREFIX),         WORD("impure", PREFIX),
    WORD("elemental", PREFIX),       WORD("extrinsic", EXTRINSIC), {0},
};

static const Keyword directives[] = {
    WORD("independent", INDEPENDENT),
    WORD("unimodular", UNIMODULAR),
    WORD("on", ON),
    WORD("on home", ON),
    WORD("on_home", ON),
    CLOSES("end on", ON),
    OPENS("task_region", TASK_REGION),
    CLOSES("end task_region", TASK_REGION),
    VALUED("sequence", SEQUENCE, true),
    VALUED("no sequence", SEQUENCE, false),
    {"resident", .role = ROLE_IGNORED},
    {"end resident", .role = ROLE_IGNORED},
    {0},
};

static const Keyword mappings[] = {
    WORD("processors", PROCESSORS),
    WORD("template", TEMPLATE),
    VALUED("distribute", DISTRIBUTE, false),
    VALUED("redistribute", DISTRIBUTE, true),
    VALUED("align", ALIGN, false),
    VALUED("realign", ALIGN, true),
    WORD("shadow", SHADOW),
    WORD("view", VIEW),
    WORD("dimension", MAPPING_DIMENSION),
    VALUED("dynamic", MAPPING_ATTRIBUTE, ATTR_DYNAMIC),
    VALUED("inherit", MAPPING_ATTRIBUTE, ATTR_INHERIT),
    VALUED("out_of_core", MAPPING_ATTRIBUTE, ATTR_OUT_OF_CORE),
    WORD("subset", MAPPING_ATTRIBUTE),
    KEYWORD("range", RANGE, IGNORED, NONE),
    {0},
};

static const Keyword inner[] = {
    WORD("then", THEN),     WORD("to", TO),
    WORD("while", WHILE),   WORD("concurrent", CONCURRENT),
    WORD("result", RESULT), WORD("only", ONLY),
    WORD("with", WITH),     WORD("onto", ONTO),
    WORD("of", OF),         WORD("begin", BEGIN),
    WORD("bind", BIND),     {0},
};

/* In the order of KeywordSets. */
static const Keyword *const tables[] = {statements, types,    attributes, headings,
                                        directives, mappings, inner};

int keyword_match(const char *word, const char *text)
{
    int length = 0;
    for (; *word; word++)
        if (*word != ' ' && *word != text[length++])
            return 0;
    return length;
}

const Keyword *keyword_find(unsigned sets, const char *text, int longest)
{
    const Keyword *best = NULL;
    int best_length = 0;
    for (int set = 0; set < LENGTH_OF(tables); set++)
        for (const Keyword *keyword = tables[set]; (sets >> set & 1) && keyword->word; keyword++) {
            int length = keyword_match(keyword->word, text);
            if (length > best_length && length <= longest) {
                best = keyword;
                best_length = length;
            }
        }
    return best;
}

static int smaller(int left, int right)
{
    return left < right ? left : right;
}

/* The fewest insertions, deletions and replacements that turn `word` into the keyword. */
static int edit_distance(const char *word, const char *keyword)
{
    int row[LONGEST_NAME + 1];
    int length = (int)strlen(keyword);
    for (int j = 0; j <= length; j++)
        row[j] = j;
    for (; *word; word++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= length; j++) {
            int replaced = diagonal + (tolower((unsigned char)*word) != keyword[j - 1]);
            diagonal = row[j];
            row[j] = smaller(replaced, smaller(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

const Keyword *keyword_nearest(unsigned sets, const char *word)
{
    const Keyword *best = NULL;
    int best_distance = ((int)strlen(word) + 1) / 3 + 1;
    for (int set = 0; set < LENGTH_OF(tables); set++)
        for (const Keyword *keyword = tables[set]; (sets >> set & 1) && keyword->word; keyword++) {
            int distance = edit_distance(word, keyword->word);
            if (distance < best_distance && !keyword->feature) {
                best = keyword;
                best_distance = distance;
            }
        }
    return best;
}

const char *keyword_capitals(const char *word)
{
    char *capitals = pool_string(word, strlen(word));
    for (char *c = capitals; *c; c++)
        *c = (char)toupper((unsigned char)*c);
    return capitals;
}

const char *keyword_of_construct(Construct construct)
{
    static const char *const words[] = {
        "",          "PROGRAM", "SUBROUTINE", "FUNCTION",  "MODULE", "BLOCK DATA",
        "INTERFACE", "TYPE",    "ENUM",       "IF",        "DO",     "SELECT",
        "WHERE",     "FORALL",  "BLOCK",      "ASSOCIATE", "ON",     "TASK_REGION"};
    return words[construct];
}
