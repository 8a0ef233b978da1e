/* The directive counts where an array is created. Dummies share their actuals' storage. */
#include "mapping/out_of_core.h"

#include "ir/directive.h"
#include "ir/walk.h"
#include "mapping/layout.h"

void out_of_core_map(Translation *translation)
{
    Unit **units = walk_units(translation->program);
    FOR_EACH (unit, units) {
        Symbol **symbols = walk_symbols(unit);
        FOR_EACH (array, symbols) {
            if (array->kind == SYMBOL_TYPE)
                APPEND_ALL(symbols, array->members);
            if (!(array->attributes & ATTR_OUT_OF_CORE) || !array->dimensions)
                continue;
            translation->program->uses_disk = true;
            int rank = COUNT(array->dimensions);
            if (!array->mapping && !(array->attributes & ATTR_DUMMY))
                array->mapping =
                    NEW(Mapping, .at = array->at, .formats = layout_in_blocks(rank, rank - 1));
        }
    }
}

/* Temporaries may be as large as any array, and a dummy or a result may stand for any. */
bool out_of_core_exempts(const Program *program, const Symbol *array)
{
    return program->uses_disk && array->kind != SYMBOL_TEMPLATE &&
           !(array->attributes & (ATTR_OUT_OF_CORE | ATTR_TEMPORARY | ATTR_DUMMY | ATTR_RESULT));
}
