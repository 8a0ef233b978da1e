/* HPFC_PROFILE: each rank's time and messages by source line, and its peak array memory. At the end
 * of the job each rank prints its own part of the JSON text, and rank 0 joins the parts. */
#include "profile.h"

#include "hpfc/job.h"
#include "process.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    int64_t messages, bytes;
} Traffic;

typedef struct Line {
    const char *place;
    double seconds, waiting;
    Traffic direct, collective;
    struct Line *next; /* in order of first use */
} Line;

bool hpfc_rt_profiling;

static struct {
    int file;       /* on rank 0; an earlier profile stays in it until the new one is ready */
    char **parts;   /* there too: the text from each rank, or null */
    Line elsewhere; /* what belongs to no line; the head of the list */
    Line *current, *last;
    void *by_place; /* a search tree */
    double since;   /* when `current` began */
    Traffic *sent;  /* to each rank */
    int64_t memory, peak_memory;
} profile = {.elsewhere.place = "", .current = &profile.elsewhere, .last = &profile.elsewhere};

void hpfc_rt_profile_start(void)
{
    const char *path = getenv("HPFC_PROFILE");
    hpfc_rt_profiling = path && *path;
    if (hpfc_rt_profiling && hpfc_rank() == 0) {
        profile.file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, DEFFILEMODE);
        if (profile.file < 0)
            hpfc_rt_fail("cannot write the profile %s: %s", path, strerror(errno));
    }
    if (hpfc_rt_profiling) {
        size_t bytes = hpfc_ranks() * sizeof *profile.sent;
        profile.sent = memset(hpfc_rt_resize(NULL, bytes), 0, bytes);
    }
    profile.since = MPI_Wtime();
}

static int compare_places(const void *left, const void *right)
{
    return strcmp(((const Line *)left)->place, ((const Line *)right)->place);
}

static Line *line_at(const char *place)
{
    Line **found = tfind(&(Line){.place = place}, &profile.by_place, compare_places);
    if (found)
        return *found;
    size_t bytes = strlen(place) + 1;
    Line *line = hpfc_rt_resize(NULL, sizeof(Line) + bytes);
    *line = (Line){.place = memcpy(line + 1, place, bytes)};
    tsearch(line, &profile.by_place, compare_places);
    profile.last->next = line;
    profile.last = line;
    return line;
}

HOT void hpfc_rt_profile_place(const char *place)
{
    if (!hpfc_rt_profiling)
        return;
    double now = MPI_Wtime();
    profile.current->seconds += now - profile.since;
    profile.since = now;
    profile.current = place ? line_at(place) : &profile.elsewhere;
}

HOT const char *hpfc_rt_profile_current(void)
{
    return profile.current == &profile.elsewhere ? NULL : profile.current->place;
}

HOT void hpfc_rt_profile_memory(int64_t change)
{
    profile.memory += change;
    if (profile.memory > profile.peak_memory)
        profile.peak_memory = profile.memory;
}

void hpfc_rt_profile_message(int peer, int64_t bytes, bool is_collective)
{
    Traffic *traffic = is_collective ? &profile.current->collective : &profile.current->direct;
    traffic->messages++;
    traffic->bytes += bytes;
    profile.sent[peer].messages++;
    profile.sent[peer].bytes += bytes;
}

void hpfc_rt_profile_wait(double seconds)
{
    profile.current->waiting += seconds;
}

static void print_escaped(FILE *out, const char *text)
{
    for (; *text; text++) {
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\')
            fprintf(out, "\\u%04x", *text);
        else
            fputc(*text, out);
    }
}

static void print_line(FILE *out, const Line *line)
{
    fputs("    {\"place\": \"", out);
    print_escaped(out, line->place);
    fprintf(out, "\", \"seconds\": %.6f, \"waiting_seconds\": %.6f", line->seconds, line->waiting);
    fprintf(out, ", \"messages\": %" PRId64 ", \"bytes\": %" PRId64, line->direct.messages,
            line->direct.bytes);
    fprintf(out, ", \"collective_messages\": %" PRId64 ", \"collective_bytes\": %" PRId64 "}%s\n",
            line->collective.messages, line->collective.bytes, line->next ? "," : "");
}

static void print_rank(FILE *out)
{
    fprintf(out, "  {\"rank\": %d, \"peak_array_bytes\": %" PRId64 ", \"lines\": [\n", hpfc_rank(),
            profile.peak_memory);
    for (const Line *line = &profile.elsewhere; line; line = line->next)
        print_line(out, line);
    fputs("  ], \"sent\": [", out);
    for (int peer = 0, listed = 0; peer < hpfc_ranks(); peer++)
        if (profile.sent[peer].messages)
            fprintf(out, "%s[%d, %" PRId64 ", %" PRId64 "]", listed++ ? ", " : "", peer,
                    profile.sent[peer].messages, profile.sent[peer].bytes);
    fputs("]}", out);
}

typedef struct {
    int64_t rank, bytes;
} PartHeader;

static void require_written(bool succeeded)
{
    if (!succeeded)
        hpfc_rt_fail("cannot write the profile: %s", strerror(errno));
}

static char *text_of(void (*print)(FILE *), size_t *length)
{
    hpfc_rt_profile_place(NULL);
    char *text;
    FILE *out = open_memstream(&text, length);
    require_written(out);
    print(out);
    require_written(fclose(out) == 0);
    return text;
}

void hpfc_rt_profile_send(void)
{
    if (!hpfc_rt_profiling)
        return;
    size_t length;
    char *text = text_of(print_rank, &length);
    PartHeader header = {hpfc_rank(), (int64_t)length + 1};
    hpfc_rt_send_now(&header, sizeof header, 0, TAG_PROFILE);
    hpfc_rt_send_now(text, header.bytes, 0, TAG_PROFILE);
    free(text);
}

void hpfc_rt_profile_receive(int count)
{
    if (count == 0)
        return;
    size_t bytes = hpfc_ranks() * sizeof *profile.parts;
    profile.parts = memset(hpfc_rt_resize(NULL, bytes), 0, bytes);
    for (; count > 0; count--) {
        PartHeader header;
        hpfc_rt_receive_now(&header, sizeof header, MPI_ANY_SOURCE, TAG_PROFILE);
        char *text = profile.parts[header.rank] = hpfc_rt_resize(NULL, header.bytes);
        hpfc_rt_receive_now(text, header.bytes, (int)header.rank, TAG_PROFILE);
    }
}

static void print_job(FILE *out)
{
    fputs("{\"ranks\": [\n", out);
    print_rank(out);
    for (int rank = 1; profile.parts && rank < hpfc_ranks(); rank++)
        if (profile.parts[rank])
            fprintf(out, ",\n%s", profile.parts[rank]);
    fputs("\n]}\n", out);
}

void hpfc_rt_profile_write(void)
{
    if (!hpfc_rt_profiling)
        return;
    size_t length;
    char *text = text_of(print_job, &length);
    /* Pipes and devices have no room to reserve, and no length. */
    require_written(fallocate(profile.file, FALLOC_FL_KEEP_SIZE, 0, (off_t)length) == 0 ||
                    (errno != ENOSPC && errno != EDQUOT));
    require_written(dprintf(profile.file, "%s", text) >= 0);
    require_written(ftruncate(profile.file, (off_t)length) == 0 || errno == EINVAL);
    require_written(close(profile.file) == 0);
    free(text);
}
