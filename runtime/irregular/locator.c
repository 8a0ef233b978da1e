/* Who owns an element, and where: by the layout's arithmetic, or else by the array's table. */
#include "irregular/locator.h"

#include "hpfc/job.h"
#include "irregular/route.h"

#include <string.h>

void hpfc_rt_locator_begin(Locator *locator, const hpfc_array *array)
{
    const Layout *layout = &array->layout;
    const Store *store = array->store;
    Alignment view = array->view;
    Seat seat;
    hpfc_rt_layout_seat(layout, hpfc_rank(), &seat);
    *locator = (Locator){.rank = layout->rank, .owned = layout->bounds};
    if (store->dealt) {
        Link *link = &view.links[store->table_dimension];
        locator->table = store->table;
        locator->link = *link;
        *link = (Link){.dimension = link->dimension, .stride = 1};
    }
    locator->owns_any = store->dealt || hpfc_rt_layout_narrow(layout, &seat, &locator->owned);
    for (int d = 0; d < layout->rank; d++)
        locator->shares[d] =
            store->dealt || !seat.inside ? WHOLE_SHARE : layout_share(layout, &seat, d);
    hpfc_rt_store_address(locator_holder(array), layout->rank, &view, &locator->addressing);
}

void hpfc_rt_element_subscripts(const Layout *layout, int64_t element, int64_t *subscripts)
{
    int last = layout->rank - 1;
    for (int d = 0; d < last; d++) {
        int64_t extent = greater(interval_length(layout->bounds.along[d]), 1);
        subscripts[d] = layout->bounds.along[d].lower + element % extent;
        element /= extent;
    }
    subscripts[last] = layout->bounds.along[last].lower + element;
}

static void look_up_owners(const hpfc_array *array, Rows *rows)
{
    Link link = array->view.links[array->store->table_dimension];
    int64_t subscripts[HPFC_MAX_RANK] = {0};
    for (int64_t r = 0; r < rows->count; r++) {
        int64_t *row = rows_at(rows, r);
        hpfc_rt_element_subscripts(&array->layout, row[ASKED_ELEMENT], subscripts);
        row[ASKED_PEER] = link.stride * subscripts[link.dimension] + link.offset;
    }
    hpfc_rt_table_look_up(array->store->table, rows);
}

/* How far from an element's first owner the one that supplies this rank is. */
static int64_t distance_to_supplier(const Layout *layout)
{
    Seat seat;
    int64_t distance = 0;
    hpfc_rt_layout_seat(layout, hpfc_rank(), &seat);
    for (int a = 0; a < layout->axis_count; a++) {
        const GridAxis *axis = &layout->grid[a];
        if (axis->dimension == NO_DIMENSION)
            distance +=
                axis->unit * axis->stride *
                modulo(seat.on_grid[a] - axis->used.lower, axis->used.upper - axis->used.lower + 1);
    }
    return distance;
}

static void repeat_for_copies(const GridAxis *axis, Rows *rows)
{
    int64_t count = rows->count;
    for (int64_t copy = 1; copy < interval_length(axis->used); copy++)
        for (int64_t r = 0; r < count; r++) {
            int64_t *row = rows_add(rows);
            memcpy(row, rows_at(rows, r), (size_t)rows->width * sizeof *row);
            row[ASKED_PEER] += copy * axis->unit * axis->stride;
        }
}

void hpfc_rt_locate_owners(const hpfc_array *array, Rows *rows, bool wants_all)
{
    if (array->store->dealt) {
        look_up_owners(array, rows);
        return;
    }
    const Layout *layout = &array->layout;
    int64_t distance = wants_all ? 0 : distance_to_supplier(layout);
    int64_t subscripts[HPFC_MAX_RANK] = {0};
    for (int64_t r = 0; r < rows->count; r++) {
        int64_t *row = rows_at(rows, r);
        hpfc_rt_element_subscripts(layout, row[ASKED_ELEMENT], subscripts);
        row[ASKED_PEER] = hpfc_rt_layout_owner(layout, subscripts) + distance;
    }
    for (int a = 0; wants_all && a < layout->axis_count; a++)
        if (layout->grid[a].dimension == NO_DIMENSION)
            repeat_for_copies(&layout->grid[a], rows);
}
