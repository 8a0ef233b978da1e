/* Prints HPF directives, for dumps and for tests that read the text again. */
#include "emit/printer.h"
#include "ir/build.h"
#include "ir/directive.h"
#include "ir/walk.h"

static void print_distribution(Printer *printer, const Mapping *mapping)
{
    static const char *const words[] = {[FORMAT_WHOLE] = "*",
                                        [FORMAT_BLOCK] = "block",
                                        [FORMAT_CYCLIC] = "cyclic",
                                        [FORMAT_GEN_BLOCK] = "gen_block",
                                        [FORMAT_INDIRECT] = "indirect"};
    Writer *writer = printer->writer;
    if (mapping->style != MAPPING_PRESCRIPTIVE)
        writer_put(writer, " *");
    FOR_INDEX (i, mapping->formats) {
        writer_put(writer, i == 0 ? "(" : ", ");
        writer_put(writer, words[mapping->formats[i].kind]);
        if (mapping->formats[i].argument)
            print_parenthesized(printer, "", mapping->formats[i].argument);
    }
    if (mapping->formats)
        writer_put(writer, ")");
    if (mapping->onto) {
        writer_put(writer, " onto ");
        print_expr(printer, mapping->onto);
    }
}

static void print_align_subscript(Printer *printer, AlignSubscript subscript, const Name *dummies)
{
    Writer *writer = printer->writer;
    if (subscript.kind == ALIGN_REPLICATE) {
        writer_put(writer, "*");
    } else if (subscript.kind == ALIGN_FIXED) {
        print_expr(printer, subscript.offset);
    } else if (subscript.from_lower_bound) {
        print_expr(printer, subscript.offset);
        writer_put(writer, "::");
        print_expr(printer, subscript.stride);
    } else {
        Expr *dummy = NEW(Expr, .kind = EXPR_NAME, .name = dummies[subscript.dimension],
                          .type = subscript.stride->type);
        print_expr(printer, build_add(build_multiply(copy_expr(subscript.stride), dummy),
                                      copy_expr(subscript.offset)));
    }
}

static void print_alignment(Printer *printer, const Mapping *mapping, int rank)
{
    Writer *writer = printer->writer;
    Name dummies[MAX_RANK];
    for (int d = 0; d < rank; d++)
        dummies[d] = "*";
    FOR_EACH (subscript, mapping->subscripts) {
        if (subscript.kind != ALIGN_FOLLOW)
            continue;
        Name base = name_of(pool_format("i%d", subscript.dimension + 1));
        base = printer->names ? names_unused(printer->names->scope, base) : base;
        dummies[subscript.dimension] = subscript.from_lower_bound ? ":" : base;
    }
    for (int d = 0; d < rank; d++)
        writer_put(writer, pool_format("%s%s", d == 0 ? "(" : ", ", dummies[d]));
    writer_put(writer, rank > 0 ? ") with " : " with ");
    if (mapping->style != MAPPING_PRESCRIPTIVE)
        writer_put(writer, "*");
    print_name(printer, mapping->target);
    FOR_INDEX (i, mapping->subscripts) {
        writer_put(writer, i == 0 ? "(" : ", ");
        print_align_subscript(printer, mapping->subscripts[i], dummies);
    }
    if (mapping->subscripts)
        writer_put(writer, ")");
}

static void print_mapping(Printer *printer, const char *prefix, Name name, int rank,
                          const Mapping *mapping)
{
    const char *verb = mapping->target ? "align" : "distribute";
    writer_begin_directive(printer->writer, pool_format("%s%s %s", prefix, verb, name));
    if (mapping->target)
        print_alignment(printer, mapping, rank);
    else
        print_distribution(printer, mapping);
}

static void print_arrangement(Printer *printer, const Symbol *symbol, Name name)
{
    writer_begin_directive(printer->writer,
                           symbol->kind == SYMBOL_TEMPLATE ? "template " : "processors ");
    writer_put(printer->writer, name);
    print_shape(printer, symbol->dimensions);
}

const char *emit_fortran_mapping(const char *prefix, const Symbol *array, const Mapping *mapping)
{
    Writer writer = {0};
    print_mapping(&(Printer){.writer = &writer}, prefix, array->name, COUNT(array->dimensions),
                  mapping);
    return pool_string(writer.text, (size_t)COUNT(writer.text));
}

const char *emit_fortran_arrangement(const Symbol *symbol)
{
    Writer writer = {0};
    print_arrangement(&(Printer){.writer = &writer}, symbol, symbol->name);
    return pool_string(writer.text, (size_t)COUNT(writer.text));
}

static void print_shadows(Printer *printer, const Bounds *widths, Name name)
{
    writer_begin_directive(printer->writer, pool_format("shadow %s", name));
    FOR_INDEX (i, widths) {
        writer_put(printer->writer, i == 0 ? "(" : ", ");
        print_expr(printer, widths[i].lower);
        writer_put(printer->writer, ":");
        print_expr(printer, widths[i].upper);
    }
    writer_line(printer->writer, ")");
}

void print_directives(Printer *printer, const Symbol *symbol, Name name)
{
    static const struct {
        unsigned attribute;
        const char *word;
    } attributes[] = {{ATTR_DYNAMIC, "dynamic "},
                      {ATTR_INHERIT, "inherit "},
                      {ATTR_OUT_OF_CORE, "out_of_core "},
                      {ATTR_SEQUENCE, "sequence "}};
    Writer *writer = printer->writer;
    if (symbol->kind == SYMBOL_TEMPLATE || symbol->kind == SYMBOL_PROCESSORS) {
        print_arrangement(printer, symbol, name);
        writer_end(writer);
    }
    for (int i = 0; i < LENGTH_OF(attributes) && symbol->kind != SYMBOL_TYPE; i++)
        if (symbol->attributes & attributes[i].attribute) {
            writer_begin_directive(writer, attributes[i].word);
            writer_line(writer, name);
        }
    if (symbol->mapping) {
        print_mapping(printer, "", name, COUNT(symbol->dimensions), symbol->mapping);
        writer_end(writer);
    }
    if (symbol->shadows)
        print_shadows(printer, symbol->shadows, name);
}

void print_remap(Printer *printer, const Stmt *remap)
{
    const Symbol *array = remap->target->symbol;
    print_mapping(printer, "re", names_of(printer->names, array), COUNT(array->dimensions),
                  remap->mapping);
    writer_end(printer->writer);
}

static void print_clause(Printer *printer, const char *opening, Expr *const *list)
{
    if (!list)
        return;
    writer_comma(printer->writer);
    writer_open(printer->writer, opening);
    print_exprs(printer, list);
    writer_close(printer->writer, ")");
}

void print_lanes(Printer *printer, const Stmt *loop)
{
    Writer *writer = printer->writer;
    writer->sentinel = loop->is_simd ? "!$omp" : "!GCC$";
    writer_put(writer, loop->is_simd ? "simd" : "novector");
    FOR_EACH (variable, loop->lanes) {
        writer_gap(writer, 0);
        writer_put(writer, variable->keyword ? pool_format("reduction(%s: ", variable->keyword)
                                             : "private(");
        writer_put(writer, names_of(printer->names, variable->symbol));
        writer_put(writer, ")");
    }
    writer_end(writer);
}

static void print_matrix(Writer *writer, int64_t **matrix)
{
    writer_begin_directive(writer, "unimodular");
    FOR_EACH (row, matrix) {
        FOR_INDEX (i, row)
            writer_put(writer, pool_format("%s%lld", i ? ", " : " (", (long long)row[i]));
        writer_put(writer, ")");
    }
    writer_line(writer, "");
}

void print_advice(Printer *printer, const Advice *advice, bool opens_block)
{
    Writer *writer = printer->writer;
    if (advice->matrix)
        print_matrix(writer, advice->matrix);
    if (!opens_block && !advice->independent)
        return;
    writer_begin_directive(writer, opens_block ? "" : "independent");
    if (advice->home)
        print_parenthesized(printer, opens_block ? "on home" : ", on home", advice->home);
    if (advice->resident)
        writer_put(writer, ", resident");
    print_clause(printer, "new(", advice->fresh);
    print_clause(printer, "reduction(", advice->reductions);
    writer_line(writer, opens_block ? " begin" : "");
}
