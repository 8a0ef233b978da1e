/* Prints the program: the procedures that the linker knows, and those that they reach. */
#include "emit/c/c.h"

#include "emit/c/printer.h"

typedef struct {
    Printer *printer;
    Entry *reached;
    Unit **pending;
} Search;

static void reach(Search *search, Unit *unit)
{
    if (!unit || hmget(search->reached, unit))
        return;
    hmput(search->reached, unit, unit);
    arrput(search->pending, unit);
}

static bool reach_mentioned(Expr **slot, void *context)
{
    Search *search = context;
    const Symbol *symbol = (*slot)->symbol;
    if (symbol && symbol->kind == SYMBOL_PROCEDURE && !form_is_built_in(symbol))
        reach(search, c_unit_of(search->printer, symbol));
    return true;
}

static Entry *reached_units(Printer *printer, Unit **units)
{
    Search search = {.printer = printer};
    FOR_EACH (unit, units)
        if (unit->kind == UNIT_PROGRAM || (unit_is_procedure(unit) && c_is_exported(printer, unit)))
            reach(&search, unit);
    reach(&search, hmget(printer->units, name_of(FLATTEN_START "_")));
    FOR_EACH (unit, search.pending)
        walk_all_exprs(unit->body, reach_mentioned, &search);
    return search.reached;
}

/* A host comes after its internal procedures, which tell it what its frame must hold. */
static void print_units(Printer *printer, Unit **units, Entry *reached)
{
    FOR_EACH (unit, units) {
        if (unit->is_imported)
            continue;
        print_units(printer, unit->contained, reached);
        if (hmget(reached, unit))
            c_function(printer, unit);
    }
}

/* Where no Fortran main program sets the initial values, the loader has to. */
static void start_without_main(Printer *printer, Unit **units)
{
    const Unit *start = hmget(printer->units, name_of(FLATTEN_START "_"));
    FOR_EACH (unit, units)
        if (unit->kind == UNIT_PROGRAM)
            return;
    if (start)
        arrput(printer->prototypes,
               pool_format("static void %s(void) __attribute__((constructor));",
                           c_signature(printer, start)->name));
}

/* Foreign code may use a module's variables that the program does not. */
static void declare_exported(Printer *printer, const Unit *module)
{
    printer->function = &(Function){.unit = module};
    FOR_EACH (symbol, module->symbols)
        if (symbol->kind == SYMBOL_VARIABLE && !symbol->common && c_exported_label(printer, symbol))
            c_home(printer, symbol);
    printer->function = NULL;
}

static void write_lines(Code *lines, FILE *out)
{
    FOR_EACH (line, lines)
        fprintf(out, "%s\n", line);
}

void emit_c(const Program *program, const Name *crossings, bool line_markers, FILE *out)
{
    Printer printer = {.program = program, .crossings = crossings, .line_markers = line_markers};
    Unit **units = walk_units(program);
    FOR_EACH (unit, program->units)
        if (unit->is_imported)
            c_lay_out(&printer, unit);
    FOR_EACH (unit, units) {
        c_lay_out(&printer, unit);
        if (unit_is_procedure(unit))
            hmput(printer.units, unit->self, unit);
        if (unit_is_procedure(unit) && (!unit->host || c_is_exported(&printer, unit)))
            hmput(printer.units, name_of(c_label_of(&printer, unit->self)), unit);
    }
    FOR_EACH (unit, units)
        if (unit->kind == UNIT_MODULE)
            declare_exported(&printer, unit);
        else if (unit_is_procedure(unit) && c_is_exported(&printer, unit) &&
                 CONTAINS(crossings, name_of(c_label_of(&printer, unit->self))))
            c_check_shared(unit, unit->at);
    start_without_main(&printer, units);
    print_units(&printer, program->units, reached_units(&printer, units));

    fputs("#include <hpfc/c.h>\n\n", out);
    write_lines(printer.types, out);
    write_lines(printer.globals, out);
    fputs(printer.globals && printer.prototypes ? "\n" : "", out);
    write_lines(printer.prototypes, out);
    write_lines(printer.functions, out);
}
