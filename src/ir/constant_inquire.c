/* Constants that follow from types and shapes: extents, bounds, lengths and the numeric models,
 * which are gfortran's. */
#include <string.h>

#include "ir/build.h"
#include "ir/constant_fold.h"
#include "ir/intrinsic_table.h"

typedef struct {
    BaseType base;
    int kind, digits, precision, range, max_exponent;
} Model;

static const Model models[] = {
    {TYPE_INTEGER, 1, 7, 0, 2, 0},         {TYPE_INTEGER, 2, 15, 0, 4, 0},
    {TYPE_INTEGER, 4, 31, 0, 9, 0},        {TYPE_INTEGER, 8, 63, 0, 18, 0},
    {TYPE_INTEGER, 16, 127, 0, 38, 0},     {TYPE_REAL, 4, 24, 6, 37, 128},
    {TYPE_REAL, 8, 53, 15, 307, 1024},
#if defined(__x86_64__) || defined(__i386__)
    {TYPE_REAL, 10, 64, 18, 4931, 16384},
#endif
    {TYPE_REAL, 16, 113, 33, 4931, 16384},
};

static const Model *model_of(Type type)
{
    BaseType base = type.base == TYPE_COMPLEX ? TYPE_REAL : type.base;
    for (int i = 0; i < LENGTH_OF(models); i++)
        if (models[i].base == base && models[i].kind == type.kind)
            return &models[i];
    return NULL;
}

static int smallest_kind(BaseType base, int64_t precision, int64_t range)
{
    for (int i = 0; i < LENGTH_OF(models); i++)
        if (models[i].base == base && models[i].precision >= precision && models[i].range >= range)
            return models[i].kind;
    return -1;
}

int constant_integer_kind(int64_t range)
{
    return smallest_kind(TYPE_INTEGER, 0, range);
}

int constant_real_kind(int64_t precision, int64_t range)
{
    int failure = (smallest_kind(TYPE_REAL, precision, 0) < 0 ? 1 : 0) +
                  (smallest_kind(TYPE_REAL, 0, range) < 0 ? 2 : 0);
    return failure ? -failure : smallest_kind(TYPE_REAL, precision, range);
}

static bool length_of(Type type, int64_t *length)
{
    if (!constant_integer(type.length, length))
        return false;
    if (*length < 0)
        *length = 0;
    return true;
}

bool constant_type_bytes(Type type, int64_t *bytes)
{
    int64_t parts = type.base == TYPE_COMPLEX ? 2 : 1;
    if (type.base == TYPE_NONE || type.base == TYPE_DERIVED ||
        (type.base == TYPE_CHARACTER && !length_of(type, &parts)))
        return false;
    return !__builtin_mul_overflow(parts, type.kind == 10 ? 16 : type.kind, bytes);
}

bool constant_trip_count(int64_t first, int64_t last, int64_t step, int64_t *count)
{
    int64_t span = 0;
    if (step == 0 || __builtin_sub_overflow(last, first, &span) ||
        __builtin_add_overflow(span, step, &span) || span == INT64_MIN)
        return false;
    *count = span / step > 0 ? span / step : 0;
    return true;
}

/* Of a whole array or a whole array component; null for anything else. */
static const Bounds *declared_bounds(const Expr *array, int dimension)
{
    bool is_whole = array->kind == EXPR_SYMBOL || array->kind == EXPR_COMPONENT;
    return is_whole && dimension < COUNT(array->symbol->dimensions)
               ? &array->symbol->dimensions[dimension]
               : NULL;
}

/* A null triplet is the whole dimension. */
static bool triplet_extent(const Expr *triplet, const Bounds *bounds, int64_t *extent)
{
    Expr *const *parts = triplet ? triplet->operands : (Expr *[3]){0};
    int64_t first = 0, last = 0, step = 1;
    return bounds && constant_integer(parts[0] ? parts[0] : bounds->lower, &first) &&
           constant_integer(parts[1] ? parts[1] : bounds->upper, &last) &&
           (!parts[2] || constant_integer(parts[2], &step)) &&
           constant_trip_count(first, last, step, extent);
}

static bool section_extent(const Expr *section, int dimension, int64_t *extent)
{
    const Expr *array = section->operands[0];
    int seen = 0;
    for (int i = 1; i < COUNT(section->operands); i++) {
        const Expr *subscript = section->operands[i];
        if (subscript->kind == EXPR_TRIPLET && seen++ == dimension)
            return triplet_extent(subscript, declared_bounds(array, i - 1), extent);
        if (subscript->kind != EXPR_TRIPLET && subscript->rank > 0 && seen++ == dimension)
            return constant_extent(subscript, 0, extent);
    }
    /* In a(:)%b(i), the rank comes from further left. */
    return array->kind == EXPR_COMPONENT && constant_extent(array->operands[0], dimension, extent);
}

static bool elemental_extent(const Expr *expr, int dimension, int64_t *extent)
{
    for (int i = COUNT(expr->operands) - 1; i >= 0; i--)
        if (expr->operands[i] && constant_extent(expr->operands[i], dimension, extent))
            return true;
    return false;
}

static bool intrinsic_extent(const Expr *call, int dimension, int64_t *extent)
{
    const Intrinsic *intrinsic = intrinsic_of(call);
    if (intrinsic->class == INTRINSIC_ELEMENTAL)
        return elemental_extent(call, dimension, extent);
    if (intrinsic->shape == SHAPE_BOUNDS ||
        (intrinsic->shape == SHAPE_LOCATION && !intrinsic_argument(call, "dim"))) {
        *extent = call->operands[0]->rank;
        return true;
    }
    if (intrinsic->shape == SHAPE_FIRST) {
        int source = name_is(call->name, "transpose") ? 1 - dimension : dimension;
        return constant_extent(call->operands[0], source, extent);
    }
    int64_t *shape = NULL;
    if (intrinsic->shape != SHAPE_RESHAPE || !constant_integers(call->operands[1], &shape) ||
        dimension >= COUNT(shape))
        return false;
    *extent = shape[dimension];
    return true;
}

bool constant_extent(const Expr *array, int dimension, int64_t *extent)
{
    if (dimension < 0 || dimension >= array->rank)
        return false;
    switch (array->kind) {
    case EXPR_SYMBOL:
        return triplet_extent(NULL, declared_bounds(array, dimension), extent);
    case EXPR_COMPONENT:
    case EXPR_SUBSTRING:
        if (array->operands[0]->rank > 0)
            return constant_extent(array->operands[0], dimension, extent);
        return triplet_extent(NULL, declared_bounds(array, dimension), extent);
    case EXPR_SUBSCRIPT:
        return section_extent(array, dimension, extent);
    case EXPR_ARRAY:
        return constant_items_size(array, extent);
    case EXPR_PAREN:
    case EXPR_UNARY:
    case EXPR_BINARY:
        return elemental_extent(array, dimension, extent);
    case EXPR_INTRINSIC:
        return intrinsic_extent(array, dimension, extent);
    case EXPR_CALL: {
        const Unit *interface = array->symbol->interface;
        const Symbol *result = interface ? interface->result : NULL;
        return result && dimension < COUNT(result->dimensions) &&
               triplet_extent(NULL, &result->dimensions[dimension], extent);
    }
    default:
        return false;
    }
}

bool constant_size(const Expr *array, int64_t *size)
{
    *size = 1;
    for (int d = 0; d < array->rank; d++) {
        int64_t extent = 0;
        if (!constant_extent(array, d, &extent) || __builtin_mul_overflow(*size, extent, size))
            return false;
    }
    return true;
}

/* An empty dimension has the bounds 1 and 0, whatever was declared. */
static bool inquire_bound(const Expr *array, int dimension, bool is_upper, int64_t *bound)
{
    int64_t lower = 1, extent = 0;
    if (!constant_extent(array, dimension, &extent))
        return false;
    const Bounds *declared = declared_bounds(array, dimension);
    if (declared && extent > 0 && !constant_integer(declared->lower, &lower))
        return false;
    *bound = is_upper ? lower + (extent - 1) : lower;
    return true;
}

static bool inquire_model(Name name, const Model *model, int64_t *value)
{
    if (name_is(name, "digits"))
        *value = model->digits;
    else if (name_is(name, "precision"))
        *value = model->precision;
    else if (name_is(name, "range"))
        *value = model->range;
    else if (name_is(name, "radix"))
        *value = 2;
    else if (name_is(name, "maxexponent"))
        *value = model->max_exponent;
    else if (name_is(name, "minexponent"))
        *value = 3 - model->max_exponent;
    else if (name_is(name, "bit_size"))
        *value = model->digits + 1;
    else if (name_is(name, "huge") && model->base == TYPE_INTEGER && model->digits <= 63)
        *value = INT64_MAX >> (63 - model->digits);
    else
        return false;
    return true;
}

/* Only of a literal, or of a name for one that is not cut short. */
static bool inquire_string(Name name, const Expr *string, int64_t *value)
{
    int64_t length = 0;
    if (!length_of(string->type, &length))
        return false;
    if (string->kind == EXPR_SYMBOL && string->symbol->kind == SYMBOL_CONSTANT)
        string = string->symbol->initial;
    if (!string || string->kind != EXPR_STRING || string->value > length)
        return false;
    for (length = string->value; length > 0 && string->text[length - 1] == ' ';)
        length--;
    if (name_is(name, "len_trim"))
        *value = length;
    else if (name_among(name, "ichar iachar") && string->value == 1)
        *value = (unsigned char)string->text[0];
    else if (name_is(name, "selected_char_kind"))
        *value = strncasecmp(string->text, "iso_10646", strlen("iso_10646")) == 0 ? 4 : 1;
    else
        return false;
    return true;
}

bool constant_length(const Expr *string, int64_t *length)
{
    int64_t first = 0, second = 0;
    Expr **parts = string->operands;
    Name function = string->kind == EXPR_INTRINSIC ? string->name : NULL;
    if (length_of(string->type, length))
        return true;
    if (string->kind == EXPR_PAREN || name_among(function, "adjustl adjustr"))
        return constant_length(parts[0], length);
    if (string->kind == EXPR_BINARY)
        return constant_length(parts[0], &first) && constant_length(parts[1], &second) &&
               !__builtin_add_overflow(first, second, length);
    if (name_is(function, "repeat"))
        return constant_length(parts[0], &first) && constant_integer(parts[1], &second) &&
               second >= 0 && !__builtin_mul_overflow(first, second, length);
    return name_is(function, "trim") && inquire_string("len_trim", parts[0], length);
}

static bool inquire_storage(const Expr *call, int64_t *value)
{
    int64_t bytes = 0, factor = 8;
    return constant_type_bytes(call->operands[0]->type, &bytes) &&
           (!name_is(call->name, "sizeof") || constant_size(call->operands[0], &factor)) &&
           !__builtin_mul_overflow(bytes, factor, value);
}

bool constant_inquire(const Expr *call, int dimension, Number *result)
{
    Name name = intrinsic_generic_name(call);
    const Expr *subject = COUNT(call->operands) ? call->operands[0] : NULL;
    int64_t *value = &result->integer;
    if (!subject)
        return false;
    if (name_among(name, "kind rank")) {
        *value = name_is(name, "kind") ? subject->type.kind : subject->rank;
        return true;
    }
    if (name_among(name, "size shape"))
        return dimension < 0 ? constant_size(subject, value)
                             : constant_extent(subject, dimension, value);
    if (name_among(name, "lbound ubound"))
        return inquire_bound(subject, dimension, name_is(name, "ubound"), value);
    if (name_among(name, "storage_size sizeof"))
        return inquire_storage(call, value);
    if (name_is(name, "len"))
        return length_of(subject->type, value);
    if (subject->type.base == TYPE_CHARACTER)
        return inquire_string(name, subject, value);
    const Model *model = model_of(subject->type);
    return model && inquire_model(name, model, value);
}

unsigned constant_short_dimensions(const Expr *array)
{
    enum { FEW = 8 };
    unsigned bits = 0;
    for (int d = 0; d < array->rank; d++) {
        int64_t extent = 0;
        bits |= (unsigned)(constant_extent(array, d, &extent) && extent <= FEW) << d;
    }
    return bits;
}

bool constant_bytes(Symbol *variable, int64_t *bytes)
{
    int64_t size = 1;
    return constant_type_bytes(variable->type, bytes) &&
           (!variable->dimensions || constant_size(build_symbol(variable), &size)) &&
           !__builtin_mul_overflow(*bytes, size, bytes);
}

CommonMember *constant_common_layout(const Common *common)
{
    CommonMember *members = NULL;
    int64_t end = 0;
    FOR_EACH (symbol, common->members) {
        int64_t bytes = 0, alignment = 1;
        bool is_sized = constant_bytes(symbol, &bytes);
        if (symbol->type.base < TYPE_CHARACTER)
            constant_type_bytes(type_integer(symbol->type.kind), &alignment);
        int64_t start = (end + alignment - 1) / alignment * alignment;
        end = start + (is_sized ? bytes : 0);
        arrput(members, ((CommonMember){symbol, start, end, alignment, is_sized}));
    }
    return members;
}
