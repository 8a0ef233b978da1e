/* DISTRIBUTE and ALIGN, for the first time or again. */
#include "arrays/aliases.h"
#include "arrays/usage.h"
#include "irregular/deal.h"

/* Remapping is work too: blocks cut to what is in use may well agree with a dummy's. */
static void count_copy(const hpfc_array *array, const Box *box)
{
    static Loads loads;
    loads.count = 0;
    hpfc_rt_loads_add(&loads, &array->layout, box, array->store->element_bytes);
    hpfc_rt_loads_count(&loads);
}

/* Gives the array a new store and moves its values there. A borrowed store is remembered as the
 * origin, for the values to go back to. */
static void move_to(hpfc_array *array, const Layout *layout)
{
    Store *old = array->store;
    hpfc_array *former = NULL;
    if (old->written || array->borrows) {
        Alignment same = hpfc_rt_alignment_identity(layout->rank);
        former = hpfc_rt_array_view(array, layout->rank, &layout->bounds, &same);
    }
    bool borrowed = array->borrows;
    array->layout = *layout;
    hpfc_rt_array_new_store(array, old->element_bytes);
    array->store->stays_in_core = old->stays_in_core;
    hpfc_rt_store_free_pitch(array->store);
    Box filled;
    if (former && hpfc_rt_array_filled(former, &filled)) {
        if (hpfc_rt_box_equals(layout->rank, &filled, &layout->bounds))
            hpfc_rt_store_allocate(array->store, false);
        hpfc_rt_array_assign(array, former, &filled);
        count_copy(former, &filled);
    }
    array->store->changed = old->changed && !borrowed;
    hpfc_rt_store_release(old);
    if (borrowed)
        array->origin = former;
    else
        hpfc_free(&former);
}

/* The usual first mapping, of an array that is new. */
static void reshape(hpfc_array *array, const Layout *layout)
{
    array->layout = *layout;
    array->identity = 0;
    array->store->favourite = array->favourite;
    hpfc_rt_store_shape(array->store, layout);
    hpfc_rt_store_free_pitch(array->store);
}

static bool is_unused(const hpfc_array *array)
{
    return array->store->users == 1 && !array->store->written && !array->borrows;
}

/* `directive` asks for the layout. */
static void remap(hpfc_array *array, const Layout *layout, Directive directive)
{
    if (!array->store) {
        array->layout = *layout;
        array->identity = 0;
    } else if (is_unused(array) && store_is_new(array->store)) {
        reshape(array, layout);
    } else if (is_unused(array) || !hpfc_rt_layouts_agree(&array->layout, layout)) {
        move_to(array, layout);
    } else {
        hpfc_rt_directive_note_idle(directive);
    }
    hpfc_rt_array_inherit_table(array);
}

HOT static void follow_root(hpfc_array *array)
{
    Directive directive = hpfc_rt_directive_to_align(array);
    if (hpfc_rt_directive_is_idle(directive))
        return;
    Layout layout = hpfc_rt_layout_aligned(array->layout.rank, &array->layout.bounds,
                                           &array->root->layout, &array->alignment);
    if (array_mappings_are_visible()) {
        array->ultimate = array->root->ultimate;
        array->with_ultimate =
            hpfc_rt_alignment_compose(&array->alignment, &array->root->with_ultimate);
    }
    remap(array, &layout, directive);
}

static void leave_root(hpfc_array *array)
{
    if (!array->root)
        return;
    if (array->previous_follower)
        array->previous_follower->next_follower = array->next_follower;
    else
        array->root->first_follower = array->next_follower;
    if (array->next_follower)
        array->next_follower->previous_follower = array->previous_follower;
    array->root = array->next_follower = array->previous_follower = NULL;
}

static void join_root(hpfc_array *array, hpfc_array *root)
{
    array->root = root;
    array->next_follower = root->first_follower;
    if (root->first_follower)
        root->first_follower->previous_follower = array;
    root->first_follower = array;
}

HOT void hpfc_rt_array_unlink(hpfc_array *array)
{
    leave_root(array);
    while (array->first_follower)
        leave_root(array->first_follower);
}

void hpfc_abandon(hpfc_array *array)
{
    if (array && !array->borrows && array->store->users == 1)
        array->store->written = false;
}

static void distribute(hpfc_array *array, const int64_t *formats, const int64_t *onto,
                       Directive directive)
{
    Layout layout = hpfc_rt_layout_balanced(array->layout.rank, &array->layout.bounds, formats,
                                            onto, array->is_cut_apart);
    if (array_mappings_are_visible()) {
        array->ultimate = hpfc_rt_distributee(layout.rank, &layout.bounds, formats, onto);
        array->with_ultimate = hpfc_rt_alignment_identity(layout.rank);
    }
    remap(array, &layout, directive);
}

HOT void hpfc_distribute(hpfc_array *array, const int64_t *formats, const int64_t *onto)
{
    if (!array)
        return;
    leave_root(array);
    Directive directive = hpfc_rt_directive_to_distribute(array, formats, onto);
    if (!hpfc_rt_directive_is_idle(directive))
        distribute(array, formats, onto, directive);
    for (hpfc_array *follower = array->first_follower; follower; follower = follower->next_follower)
        follow_root(follower);
}

/* A dimension of the array can follow only one of the target's; after that it is replicated. */
static void read_alignment(Alignment *alignment, int rank, const Layout *target,
                           const int64_t *subscripts)
{
    alignment->target_rank = target->rank;
    bool taken[HPFC_MAX_RANK] = {false};
    for (int t = 0; t < target->rank; t++) {
        int64_t dimension = subscripts[3 * t];
        int64_t stride = subscripts[3 * t + 1], offset = subscripts[3 * t + 2];
        Link link = {.dimension = NO_DIMENSION, .span = target->bounds.along[t]};
        if (dimension == HPFC_FIXED) {
            link.span.lower = link.span.upper = clamp(offset, link.span.lower, link.span.upper);
        } else if (dimension >= 1 && dimension <= rank && !taken[dimension - 1]) {
            link = (Link){.dimension = dimension - 1, .stride = stride, .offset = offset};
            taken[dimension - 1] = true;
        }
        alignment->links[t] = link;
    }
}

HOT void hpfc_align(hpfc_array *array, hpfc_array *target, int target_rank,
                    const int64_t *subscripts)
{
    if (!array || !target || target == array || target->layout.rank != target_rank)
        return;
    hpfc_rt_array_unlink(array);
    read_alignment(&array->alignment, array->layout.rank, &target->layout, subscripts);
    if (target->root)
        array->alignment = hpfc_rt_alignment_compose(&array->alignment, &target->alignment);
    join_root(array, target->root ? target->root : target);
    follow_root(array);
}
