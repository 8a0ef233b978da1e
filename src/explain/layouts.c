/* Describes layouts: as directives that give them, and as the ranks that own each part. */
#include <ctype.h>
#include <string.h>

#include "emit/fortran.h"
#include "explain/hooks.h"
#include "explain/shares.h"
#include "ir/walk.h"
#include "mapping/layout.h"

/* Of a cyclic dimension, the picture has the first rounds. */
enum { CYCLIC_ROUNDS = 3, FEWEST_PARTS = 24, LONGEST_PART = 1 << 16 };

/* The indices from `first` on that go to the same position. */
static Range part_from(const Dealing *axis, int64_t first, int64_t last)
{
    int position = dealing_position(axis, first);
    if (!axis->is_cyclic)
        return dealing_share(axis, position, (Range){first, last});
    Range part = {first, first};
    while (part.last < last && range_length(part) < LONGEST_PART &&
           dealing_position(axis, part.last + 1) == position)
        part.last++;
    return part;
}

static json_t *describe_dimension(Range bounds, const Dealing *axis)
{
    Dealing whole = dealing_whole(1, 1);
    axis = axis && axis->count > 1 ? axis : &whole;
    int most =
        CYCLIC_ROUNDS * axis->count > FEWEST_PARTS ? CYCLIC_ROUNDS * axis->count : FEWEST_PARTS;
    json_t *parts = json_array();
    for (int64_t first = bounds.first; first <= bounds.last && most > 0; most--) {
        Range part = part_from(axis, first, bounds.last);
        json_array_append_new(parts,
                              json_pack("[IIi]", (json_int_t)part.first, (json_int_t)part.last,
                                        dealing_rank_term(axis, dealing_position(axis, first))));
        first = part.last + 1;
    }
    return json_pack("{sI sI so}", "lower", (json_int_t)bounds.first, "upper",
                     (json_int_t)bounds.last, "parts", parts);
}

static void describe_ownership(json_t *layout, const Symbol *array, const Ownership *ownership)
{
    json_t *dimensions = json_array();
    double bytes = traffic_element_bytes(array);
    FOR_EACH (bounds, ownership->bounds) {
        json_array_append_new(dimensions,
                              describe_dimension(bounds, ownership_axis(ownership, bounds_index)));
        bytes *= (double)range_length(bounds);
    }
    bool is_schematic = false;
    FOR_EACH (axis, ownership->axes)
        is_schematic |= axis.is_schematic;
    int first_rank = 0, copies = 1;
    FOR_EACH (axis, ownership->axes)
        if (axis.dimension < 0 || axis.count == 1) {
            first_rank += dealing_rank_term(&axis, axis.pinned == NO_POSITION ? 0 : axis.pinned);
            copies *= axis.pinned == NO_POSITION ? axis.count : 1;
        }
    report_set(layout, "{sb so si si so}", "is_schematic", is_schematic, "bytes",
               report_count(bytes), "first_rank", first_rank, "copies", copies, "dimensions",
               dimensions);
}

/* Keywords are in capitals, as HPF is usually written. */
static void add_directive(json_t *directives, const char *text)
{
    static const char keywords[] = "distribute redistribute align realign with onto block cyclic "
                                   "gen_block indirect template processors";
    char *directive = pool_format("!HPF$ %s", text);
    for (char *word = directive; *word; word += strspn(word, " (),*")) {
        size_t length = strcspn(word, " (),*");
        bool is_keyword = name_among(pool_string(word, length), keywords);
        for (; length > 0; length--, word++)
            *word = (char)(is_keyword ? toupper((unsigned char)*word) : *word);
    }
    json_array_append_new(directives, report_text(directive));
}

/* With those of the templates and processors that they name. */
static void add_directives(json_t *directives, const Symbol *array, const Mapping *mapping,
                           const char *prefix)
{
    const Symbol *target = mapping ? mapping->target : NULL;
    if (!mapping || (!target && !mapping->formats) || mapping->style == MAPPING_TRANSCRIPTIVE) {
        add_directive(directives,
                      pool_format("%sdistribute %s%s", prefix, array->name,
                                  layout_text(array->layout, COUNT(array->dimensions))));
        return;
    }
    const Expr *onto = mapping->onto;
    if (onto && !*prefix)
        add_directive(directives, emit_fortran_arrangement(
                                      onto->operands ? onto->operands[0]->symbol : onto->symbol));
    if (target && target->kind == SYMBOL_TEMPLATE && !*prefix) {
        add_directive(directives, emit_fortran_arrangement(target));
        if (target->layout)
            add_directives(directives, target, target->mapping, prefix);
    }
    add_directive(directives, emit_fortran_mapping(prefix, array, mapping));
}

static const char *origin_of(const Symbol *array, const Mapping *mapping)
{
    if (mapping == array->mapping && (array->attributes & ATTR_DUMMY) &&
        !layout_is_prescribed(array))
        return "inherited";
    return mapping && !mapping->is_inferred ? "given" : "inferred";
}

static Ownership describe_layout(Account *account, json_t *details, const Symbol *array,
                                 const Stmt *remap)
{
    const Reaching *reaching = remap ? remap->reaching : NULL;
    const Mapping *mapping = ownership_mapping(array, reaching);
    Ownership ownership = ownership_of(account, array, reaching, remap ? remap->at : array->at);
    json_t *directives = json_array();
    add_directives(directives, array, mapping, mapping == array->mapping ? "" : "re");
    const json_t *routine = survey_routine(account, unit_procedure(array->owner));
    json_t *layout =
        json_pack("{ss sO? ss ss so}", "array", array->name, "routine",
                  json_object_get(routine, "id"), "origin", origin_of(array, mapping), "formats",
                  layout_text(array->layout, COUNT(array->dimensions)), "directives", directives);
    describe_ownership(layout, array, &ownership);
    report_set(details, "{so}", "layout", layout);
    return ownership;
}

static void list_replicated(Account *account, const Unit *unit)
{
    json_t *replicated = json_array();
    FOR_EACH (array, unit->symbols)
        if (array->kind == SYMBOL_VARIABLE && array->dimensions && !array->layout &&
            !array->mapping && !array->is_carved &&
            !(array->attributes & (ATTR_DUMMY | ATTR_RESULT | ATTR_GENERATED)))
            json_array_append_new(replicated, json_pack("{ss so}", "array", array->name, "because",
                                                        report_text(array->replicated_because)));
    json_object_set_new(survey_routine(account, unit), "replicated", replicated);
}

void explain_layouts(Record *record, const Unit *unit)
{
    if (!record->account)
        return;
    list_replicated(record->account, unit);
    FOR_EACH (array, unit->symbols) {
        if (!array->layout || array->kind != SYMBOL_VARIABLE)
            continue;
        Position at = array->mapping ? array->mapping->at : array->at;
        json_t *details =
            at.file ? record_decision(record, DECISION_LAYOUT, at, "%s is %sstored in parts, as %s",
                                      array->name, array->is_carved ? "a slice, " : "",
                                      layout_text(array->layout, COUNT(array->dimensions)))
                    : NULL;
        if (details)
            describe_layout(record->account, details, array, NULL);
    }
}

/* The mapping that precedes this one in the text stands for whichever the array had. */
static Reaching *reaching_before(const Stmt *remap)
{
    Reaching *before = NULL;
    FOR_EACH (reaching, remap->reaching) {
        if (reaching.array == remap->target->symbol)
            reaching.mappings = remap->mapping->alone >> 1;
        arrput(before, reaching);
    }
    return before;
}

void explain_remap(Record *record, json_t *details, const Symbol *array, const Stmt *remap)
{
    if (!details)
        return;
    Account *account = record->account;
    Ownership to = describe_layout(account, details, array, remap);
    Ownership from = ownership_of(account, array, reaching_before(remap), remap->at);
    if (!CONTAINS(remap->mapping->discards, array))
        report_set(details, "{so}", "exchange",
                   exchanges_describe(array, "remapping",
                                      traffic_of_move(account->ranks, array, &from, &to),
                                      "At the directive. The size is that of a move from the "
                                      "layout before it in the text."));
}
