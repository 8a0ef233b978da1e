/* Handles that live in the program's structures. */
#include "arrays/handle.h"
#include "irregular/table.h"

void hpfc_bind(hpfc_array **to, hpfc_array *from)
{
    *to = from;
}

void hpfc_duplicate(hpfc_array **array)
{
    hpfc_array *source = *array;
    if (!source)
        return;
    const Layout *layout = &source->layout;
    hpfc_array *copy = hpfc_rt_array_new(source->name, layout->rank, &layout->bounds);
    copy->layout = *layout;
    copy->favourite = source->favourite;
    copy->ultimate = source->ultimate;
    copy->with_ultimate = source->with_ultimate;
    for (int h = 0; h < 2 * layout->rank; h++)
        copy->halo[h] = source->halo[h];
    hpfc_rt_array_new_store(copy, source->store->element_bytes);
    copy->store->stays_in_core = source->store->stays_in_core;
    hpfc_rt_store_free_pitch(copy->store);
    hpfc_rt_array_assign_in_order(copy, source);
    copy->store->table = source->store->table;
    copy->store->table_dimension = source->store->table_dimension;
    if (copy->store->table)
        copy->store->table->users++;
    *array = copy;
}
