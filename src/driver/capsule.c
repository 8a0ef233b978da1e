/* Writes and reads capsules. One is a heading with the format's version and a series of fields,
 * each `KEY LENGTH\nBYTES\n`; docs/projects.md lists the keys. */
#include "driver/capsule.h"

#include <ctype.h>
#include <string.h>

#include "driver/settings.h"

#define MAGIC "hpfc-capsule "
#define HEADING MAGIC "1\n"

static void print_bytes(const char *key, const char *data, size_t length, FILE *out)
{
    fprintf(out, "%s %zu\n", key, length);
    fwrite(data, 1, length, out);
    fputc('\n', out);
}

static void print_string(const char *key, const char *text, FILE *out)
{
    print_bytes(key, text, strlen(text), out);
}

static void print_source(const Source *source, FILE *out)
{
    print_string(source->dialect.is_fixed_form ? "fixed" : "free", source->path, out);
    print_bytes("text", source->text, source->length, out);
    FOR_EACH (inclusion, source->inclusions) {
        print_string("include", inclusion.written, out);
        print_string("path", inclusion.path, out);
        print_bytes("text", inclusion.text, inclusion.length, out);
    }
}

void capsule_print(const Capsule *capsule, FILE *out)
{
    fputs(HEADING, out);
    FOR_EACH (word, capsule->settings)
        print_string("option", word, out);
    FOR_EACH (source, capsule->sources)
        print_source(source, out);
    FOR_EACH (module, capsule->modules)
        print_string("module", module, out);
    FOR_EACH (import, capsule->imports) {
        print_string("import", import.name, out);
        print_string("path", import.path, out);
    }
    print_string("end", "", out);
}

typedef struct {
    const char *next, *end;
    bool is_damaged;
} Reader;

static bool skip(Reader *reader, const char *text)
{
    size_t length = strlen(text);
    if ((size_t)(reader->end - reader->next) < length || memcmp(reader->next, text, length) != 0)
        return false;
    reader->next += length;
    return true;
}

/* Reads the next field if it has this key. */
static bool accept(Reader *reader, const char *key, Bytes *value)
{
    Reader ahead = *reader;
    if (!skip(&ahead, key) || !skip(&ahead, " "))
        return false;
    size_t length = 0;
    while (length < (size_t)(ahead.end - ahead.next) && isdigit((unsigned char)*ahead.next))
        length = length * 10 + (size_t)(*ahead.next++ - '0');
    if (!skip(&ahead, "\n") || length >= (size_t)(ahead.end - ahead.next) ||
        ahead.next[length] != '\n')
        return false;
    *value = (Bytes){pool_string(ahead.next, length), length};
    reader->next = ahead.next + length + 1;
    return true;
}

static Bytes expect(Reader *reader, const char *key)
{
    Bytes value = {"", 0};
    reader->is_damaged |= !accept(reader, key, &value);
    return value;
}

/* Null if no source comes next. */
static Source *read_source(Reader *reader, const Settings *settings)
{
    Bytes path, written;
    bool is_fixed_form = accept(reader, "fixed", &path);
    if (!is_fixed_form && !accept(reader, "free", &path))
        return NULL;
    Bytes text = expect(reader, "text");
    Source *source = NEW(Source, .path = path.data, .text = text.data, .length = text.length,
                         .dialect = settings_dialect(settings, is_fixed_form));
    while (accept(reader, "include", &written)) {
        path = expect(reader, "path");
        text = expect(reader, "text");
        Inclusion inclusion = {
            .written = written.data, .path = path.data, .text = text.data, .length = text.length};
        arrput(source->inclusions, inclusion);
    }
    return source;
}

static Capsule *read_capsule(Reader *reader)
{
    Capsule *capsule = NEW(Capsule, 0);
    Bytes value;
    while (accept(reader, "option", &value))
        arrput(capsule->settings, value.data);
    Settings settings = settings_from(capsule->settings);
    for (Source *source; (source = read_source(reader, &settings));)
        arrput(capsule->sources, source);
    while (accept(reader, "module", &value))
        arrput(capsule->modules, name_of(value.data));
    while (accept(reader, "import", &value))
        arrput(capsule->imports, ((Import){name_of(value.data), expect(reader, "path").data}));
    expect(reader, "end");
    reader->is_damaged |= !capsule->sources;
    return capsule;
}

Bytes capsule_strip(Bytes bytes)
{
    const char *first = bytes.data ? memmem(bytes.data, bytes.length, MAGIC, strlen(MAGIC)) : NULL;
    return first ? (Bytes){bytes.data, (size_t)(first - bytes.data)} : bytes;
}

Capsule **capsules_parse(Bytes bytes, const char *origin)
{
    size_t start = capsule_strip(bytes).length;
    if (start == bytes.length)
        return NULL;
    Reader reader = {.next = bytes.data + start, .end = bytes.data + bytes.length};
    Capsule **capsules = NULL;
    while (!reader.is_damaged && skip(&reader, HEADING))
        arrput(capsules, read_capsule(&reader));
    if (reader.is_damaged || reader.next < reader.end) {
        diagnostic_error(NOWHERE, "%s is damaged, or from another version of hpfc; recompile it",
                         origin);
        return NULL;
    }
    return capsules;
}
