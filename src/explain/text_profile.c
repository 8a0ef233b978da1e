/* Prints a run's profile: its lines from the slowest down, and who sent how much to whom. */
#include <math.h>
#include <stdlib.h>

#include "explain/report.h"
#include "explain/text.h"

enum { MOST_COLUMNS = 16 };

static double sum_of(const json_t *line, const char *figure)
{
    double sum = 0;
    FOR_JSON (value, json_object_get(line, figure))
        sum += json_number_value(value);
    return sum;
}

/* A mean hides uneven work, for which the other ranks wait at a later line. */
static double work_of_busiest(const json_t *line)
{
    const json_t *waits = json_object_get(line, "waiting_seconds");
    double most = 0;
    FOR_JSON (seconds, json_object_get(line, "seconds"))
        most = fmax(most, json_number_value(seconds) -
                              json_number_value(json_array_get(waits, seconds_index)));
    return most;
}

typedef struct {
    const json_t *line;
    double seconds;
    size_t order;
} Row;

static int compare_rows(const void *left, const void *right)
{
    const Row *a = left, *b = right;
    if (a->seconds != b->seconds)
        return a->seconds > b->seconds ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

static void print_lines(const json_t *profile, int ranks, FILE *out)
{
    Row *rows = NULL;
    FOR_JSON (line, json_object_get(profile, "lines"))
        arrput(rows, ((Row){line, sum_of(line, "seconds"), line_index}));
    if (rows)
        qsort(rows, (size_t)COUNT(rows), sizeof *rows, compare_rows);
    fprintf(out,
            "\nThe run on %d ranks. Times are means of the ranks, and traffic is their sum.\n"
            "\"busiest\" is the longest that any one rank worked, without its waiting.\n",
            ranks);
    fprintf(out, "%10s %10s %10s %10s %10s  %s\n", "seconds", "waiting", "busiest", "messages",
            "sent", "line");
    FOR_EACH (row, rows)
        fprintf(out, "%10.6f %10.6f %10.6f %10.0f %10s  %s\n", row.seconds / ranks,
                sum_of(row.line, "waiting_seconds") / ranks, work_of_busiest(row.line),
                sum_of(row.line, "messages") + sum_of(row.line, "collective_messages"),
                text_of_bytes(sum_of(row.line, "bytes") + sum_of(row.line, "collective_bytes")),
                *report_string(row.line, "place") ? report_string(row.line, "place")
                                                  : "(outside the nests)");
}

/* With many ranks, a row or a column stands for several. */
static void print_traffic(const json_t *profile, int ranks, FILE *out)
{
    int group = (ranks + MOST_COLUMNS - 1) / MOST_COLUMNS, columns = (ranks + group - 1) / group;
    double bytes[MOST_COLUMNS][MOST_COLUMNS] = {{0}};
    FOR_JSON (pair, json_object_get(profile, "traffic")) {
        int from = 0, to = 0;
        double sent = 0;
        json_unpack(pair, "[iiF]", &from, &to, &sent);
        bytes[from / group][to / group] += sent;
    }
    fprintf(out, "\nSent from the rank of each row to that of each column%s:\n%6s",
            group > 1 ? pool_format(", in groups of %d", group) : "", "");
    for (int to = 0; to < columns; to++)
        fprintf(out, " %8d", to * group);
    for (int from = 0; from < columns; from++) {
        fprintf(out, "\n%6d", from * group);
        for (int to = 0; to < columns; to++)
            fprintf(out, " %8s", bytes[from][to] > 0 ? text_of_bytes(bytes[from][to]) : "-");
    }
    fputc('\n', out);
}

void text_print_profile(const json_t *report, FILE *out)
{
    const json_t *profile = json_object_get(report, "profile");
    if (!profile)
        return;
    print_lines(profile, report_integer(profile, "ranks"), out);
    print_traffic(profile, report_integer(profile, "ranks"), out);
}
