/* Decides where the arrays of a case lie: in variables of their own, side by side in one, or in
 * vectors; and whether those are local, in COMMON or in a module. */
#include "generator.h"

enum { SMALLEST_POOL = 4096, MOST_ARRAYS = 4, LARGEST_GAP = 9 };

typedef enum { LOCAL, IN_COMMON, IN_MODULE } Scope;

typedef struct {
    Procedure *procedure;
    Wishes wishes;
    Scope scope;
    const char *variables; /* a list of all that are declared */
    int size;              /* their number of elements */
} Storage;

Array *storage_draw_shape(Procedure *procedure, int rank, const Array *model)
{
    Array *array =
        NEW(Array, .name = pool_format("%c", 'a' + COUNT(procedure->arrays)), .rank = rank);
    for (int d = 0; d < rank; d++) {
        array->bounds[d] = (Range){1, procedure->n};
        PART {
            array->bounds[d].least = DRAW_AMONG(-1, -1, 0, 0, 1);
            array->bounds[d].greatest += DRAW_AMONG(0, 1, 2, 2, 2);
            if (draw_chance(procedure->wildness) && !procedure->pool)
                array->bounds[d].greatest += procedure->n;
        }
        array->declared[d] = array->bounds[d];
        if (procedure->has_spare_room && draw_chance(80))
            array->declared[d].greatest = procedure->n * DRAW_AMONG(2, 3, 3, 4) + 2;
        if (model) {
            array->bounds[d] = model->bounds[d];
            array->declared[d] = model->declared[d];
        }
    }
    return array;
}

static const char *deferred_shape(int rank)
{
    return pool_format("%.*s", 3 * rank - 2, ":, :, :");
}

static void add_variable(Storage *storage, Array *array, const char *type)
{
    Procedure *procedure = storage->procedure;
    const char *bounds = procedure_bounds(procedure, array->rank, array->declared);
    type = type ? type : procedure_type(procedure->is_real);
    storage->variables = procedure_list(storage->variables, array->name);
    storage->size += array_size(array);
    if (draw_chance(10) && procedure->arrays && storage->scope != IN_COMMON) {
        declare(procedure, "%s, allocatable :: %s(%s)", type, array->name,
                deferred_shape(array->rank));
        say(procedure, "allocate (%s(%s))", array->name, bounds);
        array->is_allocatable = true;
    } else {
        declare(procedure, "%s :: %s(%s)", type, array->name, bounds);
    }
}

static void map(Storage *storage, Array *array, bool is_certain)
{
    if (storage->wishes.mapped && (is_certain || draw_chance(storage->wishes.mapped)))
        mappings_map(storage->procedure, array,
                     draw_chance(storage->wishes.dynamic) && storage->scope != IN_COMMON);
}

static Array *draw_next(Procedure *procedure, Wishes wishes, const Array **model)
{
    *model = draw_chance(wishes.alike) && procedure->arrays ? procedure->arrays[0] : NULL;
    bool is_full = COUNT(procedure->arrays) < 2 || *model || wishes.is_uniform;
    return storage_draw_shape(procedure, is_full ? wishes.rank : draw_between(1, wishes.rank),
                              *model);
}

static void add_plain(Storage *storage)
{
    Procedure *procedure = storage->procedure;
    const Array *model = NULL;
    Array *array = draw_next(procedure, storage->wishes, &model);
    add_variable(storage, array, NULL);
    if (model && model->placement != ORDINARY)
        mappings_map_alike(procedure, array, model);
    else
        map(storage, array, !procedure->arrays);
    arrput(procedure->arrays, array);
}

static void add_linear(Storage *storage)
{
    Procedure *procedure = storage->procedure;
    const Array *model = NULL;
    Array *array = draw_next(procedure, storage->wishes, &model);
    Range all = {1, array_size(array)};
    add_variable(storage, NEW(Array, .name = array->name, .rank = 1, .declared = {all}), NULL);
    arrput(procedure->arrays, array);
}

/* A mapped component of a structure. */
static void add_component(Storage *storage)
{
    Procedure *procedure = storage->procedure;
    const Array *model = NULL;
    Array *array = draw_next(procedure, storage->wishes, &model);
    const char *type = procedure_fresh_name(procedure, "grid");
    declare(procedure, "type %s", type);
    declare(procedure, "  %s, allocatable :: x(%s)", procedure_type(procedure->is_real),
            deferred_shape(array->rank));
    PART
        declare(procedure, "  !hpf$ distribute x(%s)", mappings_draw_blocks(array->rank));
    declare(procedure, "end type");
    bool is_one_of_two = draw_chance(50);
    declare(procedure, "type(%s) :: %s%s", type, array->name, is_one_of_two ? "(2)" : "");
    array->name = pool_format("%s%s%%x", array->name, is_one_of_two ? "(p)" : "");
    say(procedure, "allocate (%s(%s))", array->name,
        procedure_bounds(procedure, array->rank, array->declared));
    arrput(procedure->arrays, array);
}

static void add_view(Procedure *procedure, const Array *shape, const char *before,
                     const char *after, bool is_scattered)
{
    Array *view = pool_copy(shape, sizeof *shape);
    view->before = pool_format("%s(%s", shape->name, before);
    view->after = after;
    view->is_scattered = is_scattered;
    arrput(procedure->arrays, view);
}

/* Two arrays that are the components of one array of a derived type. */
static void add_fields(Storage *storage)
{
    Procedure *procedure = storage->procedure;
    Array *cells = storage_draw_shape(procedure, storage->wishes.rank, NULL);
    declare(procedure, "type cell");
    declare(procedure, "  %s :: u, spare(%d), v", procedure_type(procedure->is_real),
            draw_between(1, 2));
    declare(procedure, "end type");
    add_variable(storage, cells, "type(cell)");
    Array shape = *cells;
    map(storage, cells, true);
    add_view(procedure, &shape, "", ")%u", true);
    add_view(procedure, &shape, "", ")%v", true);
    if (cells->placement == DISTRIBUTED)
        arrput(procedure->templates, cells);
}

/* Two arrays that are told apart by a first subscript, or by a last one that changes. */
static void add_levels(Storage *storage)
{
    Procedure *procedure = storage->procedure;
    int rank = storage->wishes.rank;
    const Array *shape = storage_draw_shape(procedure, rank, NULL);
    Array *both = NEW(Array, .name = shape->name, .rank = rank + 1);
    procedure->has_levels = draw_chance(70);
    for (int d = 0; d < rank; d++)
        both->declared[d + !procedure->has_levels] = shape->declared[d];
    both->declared[procedure->has_levels ? rank : 0] = (Range){1, 2};
    add_variable(storage, both, NULL);
    if (draw_chance(50))
        map(storage, both, true);
    else if (storage->wishes.mapped)
        declare(procedure, "!hpf$ distribute %s(%s%s%s)", both->name,
                procedure->has_levels ? "" : "*, ", mappings_draw_blocks(rank),
                procedure->has_levels ? ", *" : "");
    for (int level = 1; level <= 2; level++)
        if (procedure->has_levels)
            add_view(procedure, shape, "", level == 1 ? ", old)" : ", new)", false);
        else
            add_view(procedure, shape, pool_format("%d, ", level), ")", true);
}

/* Old codes keep their offsets, and a copy of n, where they keep their arrays. */
static void declare_offsets(const Storage *storage)
{
    const char *names = "side, at1, at2, at3, at4";
    declare(storage->procedure, "integer :: %s", names);
    if (storage->scope == IN_COMMON)
        declare(storage->procedure, "common /beside_%s/ %s", storage->procedure->name, names);
    say(storage->procedure, "side = n");
}

static void linearize(Procedure *procedure, Array *array, const char *origin)
{
    array_linearize(procedure, array, origin, procedure->p == 1 ? "n" : "side");
}

/* Takes arrays from the pool, one after another, for as long as they fit. */
static void share_pool(Procedure *procedure, Wishes wishes)
{
    procedure->arrays = NULL;
    int used = draw_chance(50) ? 0 : draw_between(1, LARGEST_GAP);
    for (int count = draw_between(3, MOST_ARRAYS); count > 0; count--) {
        const Array *model = NULL;
        Array *array = draw_next(procedure, wishes, &model);
        const char *origin = pool_format("at%d", count);
        say(procedure, "%s = %d + {0|n - %d}", origin, used, procedure->n);
        array->name = procedure->pool->name;
        linearize(procedure, array, origin);
        arrput(procedure->arrays, array);
        used += array_size(array) + (draw_chance(70) ? 0 : draw_between(1, LARGEST_GAP));
    }
}

static void add_pool(Storage *storage)
{
    Procedure *procedure = storage->procedure;
    procedure->has_spare_room = false;
    int largest = 1;
    for (int d = 0; d < storage->wishes.rank; d++)
        largest *= procedure->n + 4;
    Range all = {1, SMALLEST_POOL + (MOST_ARRAYS + 1) * (largest + LARGEST_GAP)};
    procedure->pool = NEW(Array, .name = "w", .rank = 1, .declared = {all}, .bounds = {all});
    add_variable(storage, procedure->pool, NULL);
    if (storage->scope == LOCAL) /* the others start as zeros */
        say(procedure, "w = 0");
}

static void add_variables(Storage *storage)
{
    Procedure *procedure = storage->procedure;
    Wishes wishes = storage->wishes;
    if (wishes.is_old)
        declare_offsets(storage);
    if (wishes.is_old && draw_chance(60)) {
        add_pool(storage);
        return;
    }
    if (wishes.mapped && draw_chance(wishes.templated))
        PART
            mappings_add_template(procedure,
                                  draw_chance(60) ? wishes.rank : draw_between(1, HIGHEST_RANK),
                                  storage->scope != IN_COMMON);
    bool may_have_types = !wishes.is_old && storage->scope != IN_COMMON;
    if (!wishes.is_old && wishes.rank < HIGHEST_RANK && draw_chance(15))
        add_levels(storage);
    else if (may_have_types && draw_chance(8))
        add_fields(storage);
    bool has_components = may_have_types && draw_chance(6);
    for (int count = draw_between(3, MOST_ARRAYS); COUNT(procedure->arrays) < count;)
        (wishes.is_old ? add_linear : has_components ? add_component : add_plain)(storage);
}

/* Moves the declarations so far to where other procedures can have them too. */
static void publish(Storage *storage)
{
    Procedure *procedure = storage->procedure;
    if (storage->scope == IN_COMMON) {
        procedure->block = pool_format("of_%s", procedure->name);
        procedure->block_size = storage->size;
        declare(procedure, "common /%s/ %s", procedure->block, storage->variables);
        procedure->common = procedure->declarations;
    } else {
        procedure->module = pool_format("of_%s", procedure->name);
        program_add(DATA_MODULES, pool_format("module %s", procedure->module));
        program_add(DATA_MODULES, "  integer, private :: m");
        program_add_indented(DATA_MODULES, procedure->declarations);
        program_add(DATA_MODULES, "end module\n");
    }
    procedure->declarations = NULL;
}

void storage_add_arrays(Procedure *procedure, Wishes wishes)
{
    Storage storage = {.procedure = procedure, .wishes = wishes, .scope = LOCAL};
    PART {
        storage.scope = (Scope)DRAW_AMONG(LOCAL, LOCAL, IN_COMMON, IN_MODULE);
        procedure->is_static = storage.scope != LOCAL || draw_chance(25);
    }
    add_variables(&storage);
    procedure->is_static = false;
    if (storage.scope != LOCAL)
        publish(&storage);
    if (procedure->pool)
        share_pool(procedure, wishes);
    say(procedure, "call open_@T()");
    FOR_EACH (array, procedure->arrays) {
        if (wishes.is_old && !procedure->pool)
            linearize(procedure, array, "0");
        array_fill(procedure, array);
    }
}

/* Takes more of the last dimension into use. */
static void extend(Procedure *procedure, Array *array)
{
    int last = array->rank - 1;
    Array more = *array;
    more.bounds[last].least = array->bounds[last].greatest + 1;
    more.bounds[last].greatest = array->bounds[last].greatest =
        draw_between(array->bounds[last].greatest, array->declared[last].greatest);
    array_fill(procedure, &more);
}

void storage_change(Procedure *procedure)
{
    if (!procedure->pool) {
        extend(procedure, DRAW_FROM(procedure->arrays));
        return;
    }
    Wishes wishes = {.rank = procedure->arrays[0]->rank, .alike = 70, .is_uniform = true};
    share_pool(procedure, wishes);
    FOR_EACH (array, procedure->arrays)
        if (draw_chance(30))
            array_fill(procedure, array);
}
