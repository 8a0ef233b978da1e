/* Turns the profile's figures by rank into figures by line of the source. */
#include "explain/profile.h"

#include <stdlib.h>
#include <string.h>

#include "explain/report.h"

static const char *const figures[] = {"seconds", "waiting_seconds",     "messages",
                                      "bytes",   "collective_messages", "collective_bytes"};

static bool is_well_formed(json_t *ranks)
{
    FOR_JSON (rank, ranks) {
        if (report_integer(rank, "rank") != (int)rank_index ||
            !json_is_array(json_object_get(rank, "lines")))
            return false;
        FOR_JSON (line, json_object_get(rank, "lines"))
            if (!report_string(line, "place"))
                return false;
    }
    return json_array_size(ranks) > 0;
}

json_t *profile_parse(const char *text, const char *path)
{
    json_error_t error;
    json_t *profile = json_loads(json_string_value(report_text(text)), 0, &error);
    json_t *ranks = json_object_get(profile, "ranks");
    if (!*text)
        diagnostic_error(NOWHERE, "the profile '%s' is empty, as a run that fails leaves it", path);
    else if (!profile)
        diagnostic_error(NOWHERE, "'%s' is not a profile: line %d: %s", path, error.line,
                         error.text);
    else if (!is_well_formed(ranks))
        diagnostic_error(
            NOWHERE, "'%s' is not a profile with a record of each rank, as HPFC_PROFILE writes it",
            path);
    else
        return ranks;
    return NULL;
}

static const char *name_in(const char *path)
{
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

/* The program may have been built in another directory. */
static json_t *file_of(json_t *report, const char *path)
{
    json_t *found = NULL;
    FOR_JSON (file, json_object_get(report, "files")) {
        const char *known = report_string(file, "path");
        if (name_is(known, path) || (!found && name_is(name_in(known), name_in(path))))
            found = json_integer((json_int_t)file_index);
    }
    return found;
}

static json_t *zeros(size_t count)
{
    json_t *array = json_array();
    while (json_array_size(array) < count)
        json_array_append_new(array, json_integer(0));
    return array;
}

static json_t *new_line(json_t *report, const char *place, size_t ranks)
{
    const char *colon = strrchr(place, ':');
    json_t *file = colon ? file_of(report, pool_string(place, (size_t)(colon - place))) : NULL;
    json_t *line = json_pack("{ss so? si}", "place", place, "file", file, "line",
                             file ? (int)strtol(colon + 1, NULL, 10) : 0);
    for (int f = 0; f < LENGTH_OF(figures); f++)
        json_object_set_new(line, figures[f], zeros(ranks));
    return line;
}

static void add_figures(json_t *line, size_t rank, const json_t *record)
{
    for (int f = 0; f < LENGTH_OF(figures); f++)
        if (json_is_number(json_object_get(record, figures[f])))
            json_array_set(json_object_get(line, figures[f]), rank,
                           json_object_get(record, figures[f]));
}

static void add_traffic(json_t *traffic, size_t rank, size_t ranks, json_t *sent)
{
    FOR_JSON (peer, sent) {
        int to = 0;
        json_int_t messages = 0, bytes = 0;
        if (json_unpack(peer, "[iII]", &to, &messages, &bytes) == 0 && to >= 0 &&
            (size_t)to < ranks)
            json_array_append_new(traffic, json_pack("[iiII]", (int)rank, to, bytes, messages));
    }
}

void profile_add(json_t *report, json_t *ranks, const char *path)
{
    json_t *by_place = json_object(), *lines = json_array();
    json_t *traffic = json_array(), *memory = json_array();
    size_t count = json_array_size(ranks);
    const char *stranger = NULL;
    FOR_JSON (rank, ranks) {
        json_array_append_new(memory, report_count(report_number(rank, "peak_array_bytes")));
        add_traffic(traffic, rank_index, count, json_object_get(rank, "sent"));
        FOR_JSON (record, json_object_get(rank, "lines")) {
            const char *place = report_string(record, "place");
            json_t *line = json_object_get(by_place, place);
            if (!line) {
                line = new_line(report, place, count);
                json_object_set_new(by_place, place, line);
                json_array_append_new(lines, line);
            }
            stranger = *place && json_is_null(json_object_get(line, "file")) ? place : stranger;
            add_figures(line, rank_index, record);
        }
    }
    if (stranger)
        diagnostic_warning(NOWHERE, "the profile '%s' names '%s', which is not in this program",
                           path, stranger);
    report_set(report, "{s{si so so so}}", "profile", "ranks", (int)count, "lines", lines,
               "traffic", traffic, "peak_array_bytes", memory);
}
