/* Prints program units, in the two runs that emit/names.h describes. */
#include "emit/printer.h"
#include "ir/walk.h"

static const char *word_of(const Unit *unit)
{
    static const char *const words[] = {[UNIT_PROGRAM] = "program",
                                        [UNIT_SUBROUTINE] = "subroutine",
                                        [UNIT_FUNCTION] = "function",
                                        [UNIT_MODULE] = "module",
                                        [UNIT_BLOCK_DATA] = "block data"};
    return words[unit->kind];
}

static const char *title_of(Heading heading)
{
    const Unit *code = heading.code;
    if (code->kind == UNIT_BLOCK_DATA && !code->name)
        return "";
    return pool_format(" %s",
                       code->kind == UNIT_MODULE ? names_of_module(code) : heading.self->name);
}

static void print_prefixes(Printer *printer, const Unit *unit)
{
    static const char *const extrinsics[] = {[EXTRINSIC_HPF] = "",
                                             [EXTRINSIC_LOCAL] = "extrinsic(hpf_local) ",
                                             [EXTRINSIC_SERIAL] = "extrinsic(hpf_serial) ",
                                             [EXTRINSIC_F77_LOCAL] = "extrinsic(f77_local) "};
    Writer *writer = printer->writer;
    if (printer->directives)
        writer_put(writer, extrinsics[unit->extrinsic]);
    if (unit->is_recursive)
        writer_put(writer, "recursive ");
    if (unit->is_elemental)
        writer_put(writer, unit->is_pure ? "elemental " : "impure elemental ");
    else if (unit->is_pure)
        writer_put(writer, "pure ");
}

static void print_dummies(Printer *printer, const Unit *code)
{
    writer_open(printer->writer, "(");
    FOR_INDEX (i, code->dummies) {
        if (i > 0)
            writer_comma(printer->writer);
        if (code->dummies[i])
            print_name(printer, code->dummies[i]);
        else
            writer_put(printer->writer, "*");
    }
    writer_close(printer->writer, ")");
}

/* A procedure that borrows another's interface has its BIND, but not its label. */
static void print_procedure_binding(Printer *printer, Heading heading)
{
    const Symbol *procedure = heading.self->symbol;
    const Symbol *model = heading.code->self ? heading.code->self : procedure;
    if (!((procedure->attributes | model->attributes) & ATTR_BIND_C))
        return;
    const char *label =
        procedure->binding || procedure->name != model->name ? procedure->binding : model->binding;
    writer_gap(printer->writer, 0);
    if (procedure->attributes & ATTR_DUMMY)
        writer_put(printer->writer, "bind(c)");
    else
        print_binding(printer, label, procedure->name, heading.self->name);
}

void print_heading(Printer *printer, Heading heading)
{
    Writer *writer = printer->writer;
    const NameScope *scope = printer->names->scope;
    const Unit *code = heading.code;
    bool is_procedure = unit_is_procedure(scope->unit);
    bool is_entry = code->kind == UNIT_ENTRY && !scope->is_interface;
    if (is_procedure && !is_entry)
        print_prefixes(printer, scope->unit);
    writer_put(writer, is_entry ? "entry" : word_of(scope->unit));
    writer_put(writer, title_of(heading));
    if (is_procedure) {
        print_dummies(printer, code);
        Name result = code->result ? names_of(printer->names, code->result) : heading.self->name;
        if (result != heading.self->name)
            writer_put(writer, pool_format(" result(%s)", result));
        print_procedure_binding(printer, heading);
    }
    writer_end(writer);
}

void print_end(Printer *printer)
{
    const NameScope *scope = printer->names->scope;
    writer_line(printer->writer,
                pool_format("end %s%s", word_of(scope->unit), title_of(scope->headings[0])));
    print_leave_scope(printer);
}

static void print_unit(Printer *printer, const Unit *unit)
{
    Writer *writer = printer->writer;
    names_enter(printer->names, unit);
    writer_locate(writer, unit->at);
    print_heading(printer, printer->names->scope->headings[0]);
    writer->level++;
    print_specification(printer);
    if (unit->body)
        writer_blank_line(writer);
    print_stmts(printer, unit->body);
    FOR_EACH (format, unit->formats)
        print_format(printer, format);
    if (unit->contained) {
        writer->level--;
        writer_line(writer, "contains");
        writer->level++;
    }
    FOR_EACH (contained, unit->contained) {
        writer_blank_line(writer);
        print_unit(printer, contained);
    }
    writer->level--;
    writer_locate(writer, unit->end);
    print_end(printer);
}

static void print_aliases(Writer *writer, const Unit *module)
{
    Name *intrinsics = NULL;
    FOR_EACH (symbol, module->symbols)
        ADD_ONCE(intrinsics, symbol->name);
    writer_comment(writer, "Lets intrinsics be called where their own names are taken.");
    writer_line(writer, pool_format("module %s", module->name));
    FOR_EACH (intrinsic, intrinsics)
        writer_line(writer, pool_format("  intrinsic :: %s", intrinsic));
    writer_line(writer, "end module");
}

void emit_fortran(const Program *program, EmitOptions options, FILE *out)
{
    Names names = {0};
    Writer writer = {0};
    Printer printer = {.writer = &writer,
                       .names = &names,
                       .kinds = program->kinds,
                       .directives = options.directives};
    /* Imported modules are surveyed too, so that their symbols get the names that they have in
     * their own files. */
    FOR_EACH (unit, program->units)
        if (unit != program->runtime)
            print_unit(&printer, unit);
    const Unit **units = names_settle(&names);

    writer = (Writer){.out = out,
                      .has_markers = options.line_markers,
                      .markers_for_flang = options.markers_for_flang};
    bool is_first = !names.aliases.symbols;
    if (!is_first)
        print_aliases(&writer, &names.aliases);
    FOR_EACH (unit, units) {
        if (unit->is_imported)
            continue;
        if (!is_first)
            writer_blank_line(&writer);
        is_first = false;
        print_unit(&printer, unit);
    }
}
