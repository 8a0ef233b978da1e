/* Draws distributions and alignments, as declarations and as statements. */
#include <stdlib.h>

#include "generator.h"

enum { LONGEST_MAP = 1000, INDIRECT_PERCENT = 12 };

/* A format that covers `extent` elements with this many processors. */
static const char *draw_format(Procedure *procedure, int extent, int processors, bool has_onto)
{
    if (draw_chance(procedure->wildness ? 55 - procedure->wildness : 90))
        return "block";
    int form = draw_between(0, has_onto ? 3 : 1);
    if (form == 0)
        return "cyclic";
    if (form == 1)
        return pool_format("cyclic(%s)", procedure_number(procedure, draw_between(2, 4)));
    if (form == 2)
        return pool_format("block(%d)", (extent - 1) / processors + draw_between(1, 4));
    const char *sizes = NULL;
    for (int left = processors; left > 0; left--) {
        int size = left == 1 ? extent : draw_between(0, 2 * extent / left);
        sizes = procedure_list(sizes, pool_format("%d", size));
        extent -= size;
    }
    const char *name = procedure_fresh_name(procedure, "sizes");
    declare(procedure, "integer, parameter :: %s(%d) = [%s]", name, processors, sizes);
    return pool_format("gen_block(%s)", name);
}

static const char *draw_indirect(Procedure *procedure, int extent)
{
    const char *name = procedure_fresh_name(procedure, "map");
    const char *owner = draw_text("mod(m, 3)|mod(m * m, 5) / 2|mod(m / 4, 2)");
    declare(procedure, "integer, parameter :: %s(%d) = [(1 + %s, m = 1, %d)]", name, extent, owner,
            extent);
    return pool_format("indirect(%s)", name);
}

/* "a(block, *) onto grid" */
static const char *draw_distribution(Procedure *procedure, const Array *array)
{
    bool has_onto = draw_chance(35);
    int spread = draw_chance(35) ? 1 << (array->rank - 1) : draw_between(1, (1 << array->rank) - 1);
    const char *formats = NULL, *shape = NULL, *section = NULL;
    bool is_section = has_onto && draw_chance(20);
    for (int d = 0; d < array->rank; d++) {
        if (!(spread & (1 << d))) {
            formats = procedure_list(formats, "*");
            continue;
        }
        int processors = spread == 1 << d ? DRAW_AMONG(2, 3, 4, 6) : DRAW_AMONG(1, 2, 2, 2, 3);
        int extent = range_length(array->declared[d]);
        bool is_indirect = spread == 1 << d && processors > 2 && extent < LONGEST_MAP &&
                           draw_chance(INDIRECT_PERCENT);
        formats = procedure_list(
            formats, is_indirect ? draw_indirect(procedure, extent)
                                 : draw_format(procedure, extent, processors, has_onto));
        shape = procedure_list(shape, pool_format("%d", processors + is_section));
        section = procedure_list(section, pool_format("2:%d", processors + 1));
    }
    if (!has_onto)
        return pool_format("%s(%s)", array->name, formats);
    const char *grid = procedure_fresh_name(procedure, "grid");
    declare(procedure, "!hpf$ processors %s(%s)", grid, shape);
    return pool_format("%s(%s) onto %s%s", array->name, formats, grid,
                       is_section ? pool_format("(%s)", section) : "");
}

/* stride * dummy + offset within the target's bounds, or null. */
static const char *draw_following(const Array *array, int dimension, Range target)
{
    int stride = DRAW_AMONG(1, 1, 1, 1, -1, 2, -2, 3);
    Range own = array->declared[dimension];
    if (abs(stride) * (range_length(own) - 1) >= range_length(target))
        stride = stride > 0 ? 1 : -1;
    int least = target.least - stride * (stride > 0 ? own.least : own.greatest);
    int greatest = target.greatest - stride * (stride > 0 ? own.greatest : own.least);
    if (least > greatest)
        return NULL;
    int offset = least <= 0 && greatest >= 0 && draw_chance(40) ? 0 : draw_between(least, greatest);
    return pool_format("%s%c%s", stride == 1 ? "" : pool_format("%d * ", stride), "ijk"[dimension],
                       procedure_offset(offset));
}

static const char *const align_dummies[] = {"i", "i, j", "i, j, k"};

/* "a(i, j) with t(2 * j + 1, *)" */
static const char *draw_alignment(const Array *array, const Array *target)
{
    const char *subscripts = NULL;
    unsigned used = 0;
    for (int t = 0; t < target->rank; t++) {
        int d = t < array->rank && draw_chance(60) ? t : draw_between(0, array->rank - 1);
        const char *subscript = used & (1U << d) || draw_chance(8)
                                    ? NULL
                                    : draw_following(array, d, target->declared[t]);
        used |= subscript ? 1U << d : 0;
        if (!subscript && draw_chance(50))
            subscript = pool_format(
                "%d", draw_between(target->declared[t].least, target->declared[t].greatest));
        subscripts = procedure_list(subscripts, subscript ? subscript : "*");
    }
    return pool_format("%s(%s) with %s(%s)", array->name, align_dummies[array->rank - 1],
                       target->name, subscripts);
}

/* The templates and arrays that are distributed, and perhaps those that are aligned. */
static Array **targets_of(const Procedure *procedure, bool with_aligned)
{
    Array **targets = NULL;
    APPEND_ALL(targets, procedure->templates);
    FOR_EACH (array, procedure->arrays)
        if (!array->is_allocatable &&
            (array->placement == DISTRIBUTED || (with_aligned && array->placement == ALIGNED)))
            arrput(targets, array);
    return targets;
}

static void make_dynamic(Procedure *procedure, Array *array)
{
    array->is_dynamic = true;
    declare(procedure, "!hpf$ dynamic %s", array->name);
}

void mappings_add_template(Procedure *procedure, int rank, bool may_be_dynamic)
{
    Array *template = NEW(Array, .name = procedure_fresh_name(procedure, "frame"), .rank = rank,
                          .placement = DISTRIBUTED);
    for (int d = 0; d < rank; d++) {
        template->declared[d].least = draw_between(-3, 1);
        template->declared[d].greatest = (procedure->n + 6) * DRAW_AMONG(1, 1, 2, 3);
    }
    declare(procedure, "!hpf$ template %s(%s)", template->name,
            procedure_bounds(procedure, rank, template->declared));
    declare(procedure, "!hpf$ distribute %s", draw_distribution(procedure, template));
    if (may_be_dynamic && draw_chance(30))
        make_dynamic(procedure, template);
    arrput(procedure->templates, template);
}

static void draw_mapping(Procedure *procedure, Array *array, bool may_be_dynamic)
{
    Array **targets = targets_of(procedure, true);
    array->placement = targets && draw_chance(60) ? ALIGNED : DISTRIBUTED;
    if (array->placement == ALIGNED)
        declare(procedure, "!hpf$ align %s", draw_alignment(array, DRAW_FROM(targets)));
    else
        declare(procedure, "!hpf$ distribute %s", draw_distribution(procedure, array));
    if (may_be_dynamic && draw_chance(60))
        make_dynamic(procedure, array);
}

void mappings_map(Procedure *procedure, Array *array, bool may_be_dynamic)
{
    PART
        draw_mapping(procedure, array, may_be_dynamic);
}

void mappings_map_alike(Procedure *procedure, Array *array, const Array *model)
{
    const char *dummies = align_dummies[array->rank - 1];
    PART {
        array->placement = ALIGNED;
        declare(procedure, "!hpf$ align %s(%s) with %s(%s)", array->name, dummies, model->name,
                dummies);
    }
}

const char *mappings_draw_blocks(int rank)
{
    int spread = draw_chance(60) ? 1 << (rank - 1) : draw_between(1, (1 << rank) - 1);
    const char *formats = NULL;
    for (int d = 0; d < rank; d++)
        formats = procedure_list(formats, spread & (1 << d) ? "block" : "*");
    return formats;
}

void mappings_remap(Procedure *procedure)
{
    Array **dynamic = NULL;
    Array **mapped = targets_of(procedure, true);
    FOR_EACH (array, mapped)
        if (array->is_dynamic)
            arrput(dynamic, array);
    if (!dynamic)
        return;
    const Array *array = DRAW_FROM(dynamic);
    Array **targets = targets_of(procedure, false);
    if (array->placement == DISTRIBUTED)
        say(procedure, "!hpf$ redistribute %s", draw_distribution(procedure, array));
    else
        say(procedure, "!hpf$ realign %s", draw_alignment(array, DRAW_FROM(targets)));
}
