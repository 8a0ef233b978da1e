/* Lends arrays to an extrinsic procedure: in place where a Fortran section can describe the rank's
 * elements, and otherwise as a copy. Extrinsic code never calls global code, so loans do not nest.
 */
#include "extrinsic/loan.h"

#include "disk/pager.h"
#include "extrinsic/part.h"
#include "hpfc/job.h"
#include "irregular/deal.h"
#include "transfer.h"

#include <string.h>

typedef struct {
    int64_t first, last, stride;
} Triplet;

typedef struct {
    hpfc_array *array; /* null for an argument that is no array */
    bool is_whole;     /* so the handle only describes it, and is the loan's own */
    int how;
    char *address;
    Memory copy;
    int64_t extents[HPFC_MAX_RANK];
    Triplet section[HPFC_MAX_RANK];
    int64_t lower_less_one[HPFC_MAX_RANK];
} Loan;

static VECTOR(Loan) loans;

static Loan *loan_numbered(int position)
{
    if (loans.count < position)
        VECTOR_RESIZE(loans, position);
    return &loans.at[position - 1];
}

static Loan *first_loan_of(const hpfc_array *array)
{
    Loan *loan = loans.at;
    while (loan->array != array)
        loan++;
    return loan;
}

/* The bytes from one local element to the next. False if that varies. */
static bool find_step(const Part *part, int dimension, const Ruler *ruler, int64_t *step)
{
    *step = ruler->pitch;
    if (part_extent(part, dimension) == 1)
        return true;
    *step = ruler_bytes(ruler, hpfc_rt_part_global(part, dimension, 2)) -
            ruler_bytes(ruler, hpfc_rt_part_global(part, dimension, 1));
    return !ruler->slots.spread.cyclic || ruler->stride == 1 || ruler->stride == -1;
}

/* Each extent of the enclosing array spans the store's dimensions up to the array's next one. */
static bool lend_in_place(Loan *loan, const Part *part)
{
    Store *store = loan->array->store;
    int rank = part->layout->rank;
    Addressing addressing;
    array_address(loan->array, 0, &addressing);
    int64_t start = addressing.start, unit = store->element_bytes, dense = unit;
    for (int d = 0; d < rank; d++) {
        const Ruler *ruler = &addressing.along[d];
        int64_t count = part_extent(part, d), step = 0;
        if (unit == 0 || !find_step(part, d, ruler, &step) || step == 0 ||
            ((loan->how & HPFC_LEND_CONTIGUOUS) && count > 1 && step != dense))
            return false;
        int64_t stride = step / unit, reach = (count - 1) * stride;
        int64_t first = 1 - lesser(reach, 0);
        start += ruler_bytes(ruler, hpfc_rt_part_global(part, d, 1)) - (first - 1) * unit;
        loan->section[d] = (Triplet){first, first + reach, stride};
        loan->extents[d] =
            d + 1 < rank ? addressing.along[d + 1].pitch / unit : greater(first, first + reach);
        unit *= loan->extents[d];
        dense *= count;
    }
    loan->address = store_data(store) + start;
    return true;
}

/* Even a copy of nothing has an address of its own, by which it can be asked about. */
static void make_room(Loan *loan, const Box *box)
{
    int rank = loan->array->layout.rank;
    int64_t bytes = hpfc_rt_box_volume(rank, box) * loan->array->store->element_bytes;
    loan->copy = hpfc_rt_memory_take(greater(bytes, 1), false);
    loan->address = loan->copy.data;
    for (int d = 0; d < rank; d++) {
        loan->extents[d] = interval_length(box->along[d]);
        loan->section[d] = (Triplet){1, loan->extents[d], 1};
    }
}

/* Copies between the store, which is the side `stored`, and the loan's copy. */
static void copy_part(const Loan *loan, int stored)
{
    static Spans spans;
    hpfc_array *array = loan->array;
    Part part = hpfc_rt_part(array, hpfc_rank());
    if (hpfc_rt_box_volume(array->layout.rank, &part.slots) == 0)
        return;
    Addressing addressing;
    array_address(array, 0, &addressing);
    Selection selection = {array->layout.rank,
                           array->store->element_bytes,
                           &array->layout.bounds,
                           {part.shares, NULL}};
    Copy copy = {.base = {loan->address, loan->address}};
    copy.base[stored] = store_data(array->store);
    Piece piece;
    spans.count = 0;
    if (hpfc_rt_piece_plan(&piece, &spans, &selection, stored == FROM ? &addressing : NULL,
                           stored == TO ? &addressing : NULL))
        hpfc_rt_piece_copy(&piece, &spans, &copy, 0, piece.elements);
}

static const int64_t *bounds_of(const hpfc_array *array)
{
    return &array->layout.bounds.along[0].lower;
}

static void begin_loan(Loan *loan)
{
    hpfc_array *array = loan->array;
    store_undeal(array->store);
    if (loan->how & HPFC_LEND_GATHERED) {
        Box nothing = {.along = {NO_INTERVAL}};
        make_room(loan, hpfc_rank() == 0 ? &array->layout.bounds : &nothing);
        hpfc_rt_collect(array, bounds_of(array), loan->address);
        return;
    }
    Part part = hpfc_rt_part(array, hpfc_rank());
    if (hpfc_rt_box_volume(array->layout.rank, &part.slots) > 0 && lend_in_place(loan, &part))
        return;
    make_room(loan, &part.slots);
    copy_part(loan, FROM);
}

/* An array that is passed twice is lent once, so that it has one copy at most. */
void *hpfc_lend(int position, hpfc_array *array, int how, int64_t *section)
{
    int rank = hpfc_rt_array_rank(array);
    loan_numbered(position)->array = array;
    Loan *loan = first_loan_of(array);
    loan->how |= how;
    if (!loan->address) {
        begin_loan(loan);
        const Memory *lent = loan->copy.data ? &loan->copy : &array->store->memory;
        hpfc_rt_pager_hold(lent->data, lent->bytes); /* the procedure may do I/O, or use MPI */
    }
    memcpy(section, loan->extents, (size_t)rank * sizeof *section);
    memcpy(section + rank, loan->section, (size_t)rank * sizeof(Triplet));
    return loan->address;
}

void hpfc_lend_whole(int position, int64_t address, int rank, const int64_t *bounds)
{
    Box box = hpfc_rt_box_from(rank, bounds);
    Loan *loan = loan_numbered(position);
    loan->array = hpfc_rt_array_new("", rank, &box);
    loan->is_whole = true;
    memcpy(&loan->address, &address, sizeof loan->address);
}

void hpfc_lend_lower(int position, int rank, const int64_t *lower)
{
    for (int d = 0; d < rank; d++)
        loan_numbered(position)->lower_less_one[d] = lower[d] - 1;
}

static void store_back(const Loan *loan)
{
    if (loan->how & HPFC_LEND_GATHERED) {
        hpfc_rt_deal(loan->array, bounds_of(loan->array), loan->address);
        return;
    }
    if (loan->copy.data)
        copy_part(loan, TO);
    store_note_write(loan->array->store, &loan->array->store->layout.bounds);
}

void hpfc_take_back(void)
{
    hpfc_rt_pager_choose_holds(&(MPI_Request){MPI_REQUEST_NULL}, 1);
    hpfc_rt_pager_end_holds();
    for (Loan *loan = loans.at; loans.count > 0; loan++, loans.count--) {
        if (loan->how & HPFC_LEND_WRITABLE)
            store_back(loan);
        if (loan->is_whole)
            hpfc_free(&loan->array);
        hpfc_rt_memory_give(&loan->copy);
        *loan = (Loan){0};
    }
}

static _Noreturn void refuse_inquiry(void)
{
    hpfc_rt_fail("the local library is asked about an array that global code did not pass");
}

hpfc_array *hpfc_lent(int position)
{
    if (position > loans.count || !loans.at[position - 1].array)
        refuse_inquiry();
    return loans.at[position - 1].array;
}

hpfc_array *hpfc_rt_loan_at(const void *address)
{
    for (int64_t i = 0; i < loans.count; i++)
        if (loans.at[i].address == address)
            return loans.at[i].array;
    refuse_inquiry();
}

int64_t hpfc_rt_loan_lower(const hpfc_array *array, int dimension)
{
    return first_loan_of(array)->lower_less_one[dimension] + 1;
}
