/* READ and WRITE. A Fortran statement pulls its items, and the C program pushes them, so the
 * statement runs as a coroutine. Output is queued, and a statement whose items all fit in the queue
 * simply runs at its end. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

#include "c/scratch.h"
#include "c/shim.h"
#include "hpfc/hpfc.h"

enum { QUEUE_RUNS = 256, QUEUE_BYTES = 1 << 16, STACK_BYTES = 1 << 20, ALIGNMENT = 16 };

typedef struct Transfer {
    struct Transfer *outer, *inner; /* all are kept for the next statement at their depth */
    hpfc_control control;
    bool reads, has_begun, has_all_items, has_ended;
    Outcome outcome;
    Member *members;
    int member_count;
    int queued, taken, used_bytes;
    Run runs[QUEUE_RUNS];
    ucontext_t program, statement;
    _Alignas(ALIGNMENT) char values[QUEUE_BYTES];
    char stack[STACK_BYTES];
} Transfer;

static Transfer *outermost, *current;
static int64_t last_result;

/* The program releases the scratch memory in which a specifier may lie. */
static void keep_specifiers(hpfc_control *control, bool keeps)
{
    hpfc_text *texts[] = {&control->fmt,   &control->advance, &control->blank, &control->decimal,
                          &control->delim, &control->pad,     &control->round, &control->sign};
    for (size_t i = 0; i < sizeof texts / sizeof texts[0]; i++) {
        hpfc_text copy = {0};
        if (!keeps)
            free(texts[i]->at);
        else if (texts[i]->at)
            hpfc_renew_text(&copy, *texts[i]);
        *texts[i] = copy;
    }
}

static void begin(const hpfc_control *control, bool reads)
{
    Transfer **next = current ? &current->inner : &outermost;
    if (!*next) {
        *next = hpfc_rt_regrow(NULL, sizeof(Transfer));
        memset(*next, 0, offsetof(Transfer, values));
        (*next)->outer = current;
    }
    current = *next;
    current->control = *control;
    keep_specifiers(&current->control, true);
    current->reads = reads;
    current->outcome.status = 0;
    current->has_begun = current->has_all_items = current->has_ended = false;
    current->queued = current->taken = current->used_bytes = current->member_count = 0;
}

void hpfc_read(const hpfc_control *control)
{
    begin(control, true);
}

void hpfc_write(const hpfc_control *control)
{
    begin(control, false);
}

static void run_statement(void)
{
    hpfc_rt_transfer(&current->control, current->reads, &current->outcome);
    current->has_ended = true;
}

/* Returns once the statement has taken all that is queued, or has ended. */
static void drain(void)
{
    if (!current->has_begun) {
        getcontext(&current->statement);
        current->statement.uc_stack = (stack_t){.ss_sp = current->stack, .ss_size = STACK_BYTES};
        current->statement.uc_link = &current->program;
        makecontext(&current->statement, run_statement, 0);
        current->has_begun = true;
    }
    if (!current->has_ended)
        swapcontext(&current->program, &current->statement);
    current->queued = current->taken = current->used_bytes = 0;
}

bool hpfc_rt_next_run(Run *run)
{
    while (current->taken == current->queued && !current->has_all_items)
        swapcontext(&current->statement, &current->program);
    if (current->taken == current->queued)
        return false;
    *run = current->runs[current->taken++];
    return true;
}

static void queue_copy(Run run)
{
    Run *last = current->queued > 0 ? &current->runs[current->queued - 1] : NULL;
    if (!last || last->type != run.type || last->bytes != run.bytes) {
        current->used_bytes += -current->used_bytes & (ALIGNMENT - 1);
        last = &current->runs[current->queued++];
        *last = (Run){current->values + current->used_bytes, 0, run.bytes, run.type};
    }
    memcpy(current->values + current->used_bytes, run.first, (size_t)(run.count * run.bytes));
    current->used_bytes += (int)(run.count * run.bytes);
    last->count += run.count;
}

static void add_run(Run run)
{
    if (current->outcome.status != 0)
        return;
    int64_t room = QUEUE_BYTES - ALIGNMENT - current->used_bytes;
    if (!current->reads && current->queued < QUEUE_RUNS - 1 && run.count * run.bytes <= room) {
        queue_copy(run);
        return;
    }
    current->runs[current->queued++] = run;
    drain();
}

void hpfc_item(void *value, int type)
{
    int kind = type % HPFC_INTEGER, parts = type - kind == HPFC_COMPLEX ? 2 : 1;
    add_run((Run){value, 1, parts * (kind == 10 ? 16 : kind), type});
}

void hpfc_text_item(hpfc_text text)
{
    add_run((Run){text.at, 1, text.length, HPFC_CHARACTER + 1});
}

void hpfc_array_item(const hpfc_descriptor *array, int type)
{
    int64_t mark = hpfc_mark(), count = hpfc_count(array);
    if (count > 0 && current->outcome.status == 0)
        add_run((Run){hpfc_packed(array, current->reads), count, array->element_bytes, type});
    hpfc_release(mark);
}

static char *with_subscripts(const char *name, const int64_t *subscripts)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    for (; *name; name++) {
        if (*name == '#')
            fprintf(out, "%" PRId64, *subscripts++);
        else
            fputc(*name, out);
    }
    fclose(out);
    return text;
}

void hpfc_member(const char *name, const int64_t *subscripts, const hpfc_descriptor *variable,
                 int type)
{
    current->members =
        hpfc_rt_regrow(current->members, (current->member_count + 1) * (int64_t)sizeof(Member));
    Member *member = &current->members[current->member_count++];
    *member = (Member){.name = with_subscripts(name, subscripts), .type = type};
    hpfc_adopt(&member->variable, variable, NULL);
}

int hpfc_transfer_status(void)
{
    return current->outcome.status;
}

bool hpfc_transfer_failed(void)
{
    return current->outcome.status != 0 && current->outcome.status != IOSTAT_END;
}

Outcome hpfc_rt_end_quietly(void)
{
    Transfer *ending = current;
    ending->has_all_items = true;
    if (ending->control.nml.at)
        ending->outcome = (ending->reads ? hpfc_rt_read_group : hpfc_rt_write_group)(
            &ending->control, ending->members, ending->member_count);
    else if (ending->has_begun)
        drain();
    else
        run_statement();
    keep_specifiers(&ending->control, false);
    for (int i = 0; i < ending->member_count; i++)
        free(ending->members[i].name);
    current = ending->outer;
    return ending->outcome;
}

static int conclude(const hpfc_control *control, const Outcome *outcome)
{
    last_result = outcome->result;
    if (outcome->status == 0)
        return 0;
    hpfc_text message = hpfc_trim(hpfc_text_at((char *)outcome->message, MESSAGE_LENGTH));
    hpfc_set_text(control->iomsg, message);
    bool is_handled = outcome->status == IOSTAT_END ? control->end : control->err;
    if (!(outcome->status == IOSTAT_EOR ? control->eor : is_handled))
        hpfc_fail(control->place, hpfc_concat(message, hpfc_char(0)).at);
    return outcome->status;
}

int hpfc_end_transfer(void)
{
    const hpfc_control *control = &current->control;
    Outcome outcome = hpfc_rt_end_quietly();
    return conclude(control, &outcome);
}

int64_t hpfc_io_result(void)
{
    return last_result;
}

#define FILE_STATEMENT(name)                                                                       \
    int hpfc_##name(const hpfc_control *control)                                                   \
    {                                                                                              \
        Outcome outcome;                                                                           \
        hpfc_rt_file_statement(control, HPFC_TEXT(#name), &outcome);                               \
        return conclude(control, &outcome);                                                        \
    }

FILE_STATEMENT(open)
FILE_STATEMENT(close)
FILE_STATEMENT(rewind)
FILE_STATEMENT(backspace)
FILE_STATEMENT(endfile)
FILE_STATEMENT(flush)
