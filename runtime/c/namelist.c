/* NAMELIST groups, whose names a Fortran statement cannot take at run time. Each member is written
 * by itself under another name, which is then replaced. Input is cut at the names, and the values
 * between them are read as a list. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "c/scratch.h"
#include "c/shim.h"
#include "hpfc/library.h"

enum { VALUES_IN_RECORD = 6, WIDEST_NUMBER = 128, LONGEST_READ = 256 };

/* The control of a statement that transfers the group's records as text. */
static hpfc_control for_lines(const hpfc_control *control)
{
    return (hpfc_control){.unit = control->unit,
                          .internal = control->internal,
                          .records = control->records,
                          .fmt = HPFC_TEXT("(a)")};
}

static hpfc_text in_capitals(hpfc_text before, hpfc_text name)
{
    hpfc_text text = hpfc_concat(before, name);
    for (int64_t i = 0; i < text.length; i++)
        text.at[i] = (char)toupper((unsigned char)text.at[i]);
    return text;
}

/* A mode of the statement, or else of its unit, unless that is `unset`. */
static hpfc_text mode_of(const hpfc_control *control, hpfc_text given, hpfc_text keyword,
                         hpfc_text unset)
{
    if (given.at || control->internal.at)
        return given;
    hpfc_text mode = hpfc_repeat(HPFC_TEXT(" "), sizeof "apostrophe");
    hpfc_inquire_text(&(hpfc_control){.unit = control->unit}, keyword, mode);
    bool is_unset = hpfc_compare(mode, unset) == 0 || mode.at[0] == 'U';
    return is_unset ? given : mode;
}

static void write_member(hpfc_control modes, const Member *member)
{
    const hpfc_descriptor *variable = &member->variable;
    Run run = {hpfc_packed(variable, false), hpfc_count(variable), variable->element_bytes,
               member->type};
    int64_t width = VALUES_IN_RECORD * (2 * run.bytes + WIDEST_NUMBER);
    modes.records = run.count / (VALUES_IN_RECORD - 1) + 4;
    modes.internal = hpfc_text_at(hpfc_repeat(HPFC_TEXT(" "), width * modes.records).at, width);
    hpfc_rt_write_member(&modes, &run);
    for (int64_t i = 1; i < modes.records; i++) {
        hpfc_text line = hpfc_trim(hpfc_text_at(modes.internal.at + i * width, width));
        if (hpfc_compare(line, HPFC_TEXT(" /")) == 0)
            break;
        if (i == 1) {
            hpfc_text name = hpfc_text_at(member->name, (int64_t)strlen(member->name));
            int64_t sign = hpfc_index(line, HPFC_TEXT("="), false);
            line = hpfc_concat(in_capitals(HPFC_TEXT(" "), name),
                               hpfc_substring(line, sign, line.length));
        }
        hpfc_text_item(line.length > 0 ? line : HPFC_TEXT(" "));
    }
}

Outcome hpfc_rt_write_group(const hpfc_control *control, const Member *members, int count)
{
    int64_t mark = hpfc_mark();
    hpfc_control lines = for_lines(control);
    hpfc_control modes = {
        .delim = mode_of(control, control->delim, HPFC_TEXT("delim"), HPFC_TEXT("NONE")),
        .decimal = mode_of(control, control->decimal, HPFC_TEXT("decimal"), HPFC_TEXT("POINT"))};
    hpfc_write(&lines);
    hpfc_text_item(in_capitals(HPFC_TEXT("&"), control->nml));
    for (int i = 0; i < count; i++)
        write_member(modes, &members[i]);
    hpfc_text_item(HPFC_TEXT(" /"));
    Outcome outcome = hpfc_rt_end_quietly();
    hpfc_release(mark);
    return outcome;
}

/* Input */

typedef struct {
    const hpfc_control *control;
    const Member *members;
    int member_count;
    int64_t next_record; /* of an internal unit */
    Outcome outcome;
    FILE *text; /* gathers what stands between the group's name and its end */
    char quote;
} Reader;

static void fail(Reader *reader, const char *message, hpfc_text name)
{
    reader->outcome.status = IOSTAT_BAD_VALUE;
    hpfc_set_text(hpfc_text_at(reader->outcome.message, MESSAGE_LENGTH),
                  hpfc_concat(hpfc_text_at((char *)message, (int64_t)strlen(message)), name));
}

/* The next record, with a terminator. */
static const char *read_line(Reader *reader)
{
    hpfc_control control = for_lines(reader->control);
    hpfc_text line = HPFC_TEXT("");
    if (control.internal.at && reader->next_record < control.records) {
        control.internal.at += reader->next_record++ * control.internal.length;
        return hpfc_concat(control.internal, hpfc_char(0)).at;
    }
    control.internal.length = 0; /* so that it is at its end */
    control.advance = HPFC_TEXT("no");
    do {
        char piece[LONGEST_READ];
        hpfc_read(&control);
        hpfc_text_item(hpfc_text_at(piece, LONGEST_READ));
        reader->outcome = hpfc_rt_end_quietly();
        line = hpfc_concat(line, hpfc_text_at(piece, reader->outcome.result));
    } while (reader->outcome.status == 0);
    if (reader->outcome.status == IOSTAT_EOR)
        reader->outcome.status = 0;
    return hpfc_concat(line, hpfc_char(0)).at;
}

static bool is_in_name(char character)
{
    return isalnum((unsigned char)character) || character == '_' || character == '%';
}

/* What follows the name of the group, if this line has it. */
static const char *after_heading(const char *line, hpfc_text group)
{
    for (; *line && *line != '!'; line++)
        if (strchr("&$", *line) && strncasecmp(line + 1, group.at, (size_t)group.length) == 0 &&
            !is_in_name(line[group.length + 1]))
            return line + group.length + 1;
    return NULL;
}

/* The quote that is open after this character, or 0. */
static char quote_after(char quote, char character)
{
    if (character == quote)
        return 0;
    if (!quote && (character == '\'' || character == '"'))
        return character;
    return quote;
}

/* Adds a line without its comment. True if the group ends in it. */
static bool gather(Reader *reader, const char *line)
{
    for (; *line && (reader->quote || *line != '!'); line++) {
        if (!reader->quote && strchr("/&$", *line))
            return true;
        reader->quote = quote_after(reader->quote, *line);
        fputc(*line, reader->text);
    }
    if (!reader->quote)
        fputc(' ', reader->text);
    return false;
}

/* Reads first:last:stride into what holds their defaults. A lone subscript gets a stride of 0. */
static const char *read_triplet(const char *text, int64_t *triplet)
{
    int part = 0;
    for (;; part++) {
        char *end = NULL;
        int64_t value = strtoll(text, &end, 10);
        if (end != text)
            triplet[part] = value;
        text = end + strspn(end, " ");
        if (*text != ':' || part == 2)
            break;
        text++;
    }
    if (part == 0) {
        triplet[1] = triplet[0];
        triplet[2] = 0;
    }
    return text;
}

/* Narrows the variable to what the subscripts at `*text` select. Values may run on from a single
 * element. False if they are wrong. */
static bool select_elements(hpfc_descriptor *variable, const char **text)
{
    const hpfc_descriptor whole = *variable;
    int64_t subscripts[3 * HPFC_MAX_RANK];
    for (int d = 0; d < whole.rank; d++) {
        int64_t *triplet = subscripts + 3 * d, lower = whole.dim[d].lower;
        int64_t upper = whole.dim[d].upper;
        memcpy(triplet, (int64_t[]){lower, upper, 1}, 3 * sizeof(int64_t));
        *text = read_triplet(*text + 1, triplet);
        if (**text != (d == whole.rank - 1 ? ')' : ',') || triplet[0] < lower ||
            triplet[0] > upper || triplet[1] < lower || triplet[1] > upper)
            return false;
    }
    ++*text;
    hpfc_describe_section(variable, &whole, subscripts);
    if (variable->rank == 0 && whole.element_bytes > 0 && hpfc_is_contiguous(&whole)) {
        int64_t before = ((char *)variable->base - (char *)whole.base) / whole.element_bytes;
        *variable =
            *HPFC_ARRAY(variable->base, whole.element_bytes, 1, before + 1, hpfc_count(&whole));
    }
    return true;
}

static bool select_part(hpfc_descriptor *variable, const char *text)
{
    if (*text == '(' && variable->rank > 0 && !select_elements(variable, &text))
        return false;
    if (*text != '(')
        return true;
    int64_t range[3] = {1, variable->element_bytes, 1};
    if (*read_triplet(text + 1, range) != ')' || range[0] < 1 || range[1] > variable->element_bytes)
        return false;
    *variable = *HPFC_FIELD(variable, range[0] - 1, hpfc_extent(range[0], range[1]));
    return true;
}

/* Whether the designator names the member, a part of it or a structure that holds it. */
static bool selects(const char *designator, Member *member)
{
    const char *name = member->name;
    for (; *designator != '='; designator++) {
        if (isspace((unsigned char)*designator))
            continue;
        if (tolower((unsigned char)*designator) != *name)
            return !*name && *designator == '(' && select_part(&member->variable, designator);
        name++;
    }
    return strchr("%(", *name);
}

static void assign(Reader *reader, const char *designator, const char *values, const char *end)
{
    hpfc_text name = hpfc_trim(hpfc_text_at((char *)designator, values - 1 - designator));
    hpfc_text list = hpfc_concat(hpfc_text_at((char *)values, end - values), HPFC_TEXT("/"));
    const hpfc_control *control = reader->control;
    hpfc_read(&(hpfc_control){
        .internal = list,
        .records = 1,
        .is_list = true,
        .decimal = mode_of(control, control->decimal, HPFC_TEXT("decimal"), HPFC_TEXT("POINT"))});
    bool is_known = false;
    for (int i = 0; i < reader->member_count; i++) {
        Member member = reader->members[i];
        if (!selects(designator, &member))
            continue;
        is_known = true;
        hpfc_array_item(&member.variable, member.type);
    }
    char excess = 0;
    hpfc_text_item(hpfc_text_at(&excess, 1));
    reader->outcome = hpfc_rt_end_quietly();
    if (!is_known)
        fail(reader, "Cannot match namelist object name ", name);
    else if (excess || reader->outcome.status != 0)
        fail(reader, "Bad data for namelist object ", name);
}

/* The start of the designator before an equals sign. */
static const char *designator_before(const char *sign, const char *text)
{
    const char *start = sign;
    while (start > text && isspace((unsigned char)start[-1]))
        start--;
    for (int depth = 0; start > text && (depth > 0 || is_in_name(start[-1]) || start[-1] == ')');) {
        start--;
        depth += (*start == ')') - (*start == '(');
    }
    return start;
}

static void assign_all(Reader *reader, const char *text)
{
    const char *designator = NULL, *values = text, *c = text;
    for (char quote = 0; *c && reader->outcome.status == 0; c++) {
        quote = quote_after(quote, *c);
        if (quote || *c != '=')
            continue;
        const char *next = designator_before(c, values);
        if (designator)
            assign(reader, designator, values, next);
        designator = next;
        values = c + 1;
    }
    if (designator && reader->outcome.status == 0)
        assign(reader, designator, values, c);
}

Outcome hpfc_rt_read_group(const hpfc_control *control, const Member *members, int count)
{
    char *text = NULL;
    size_t length = 0;
    Reader reader = {control, members, count, .text = open_memstream(&text, &length)};
    int64_t mark = hpfc_mark();
    for (bool has_begun = false, has_ended = false; !has_ended && reader.outcome.status == 0;) {
        const char *line = read_line(&reader);
        line = has_begun ? line : after_heading(line, control->nml);
        has_begun = line != NULL;
        has_ended = has_begun && gather(&reader, line);
        hpfc_release(mark);
    }
    fclose(reader.text);
    if (reader.outcome.status == 0)
        assign_all(&reader, text);
    hpfc_release(mark);
    free(text);
    return reader.outcome;
}
