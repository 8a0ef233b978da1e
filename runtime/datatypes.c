/* A short list of types, the latest first. A time step goes through the same few again. */
#include "datatypes.h"

#include "process.h"

typedef struct {
    int64_t count, bytes, jump;
    MPI_Datatype type;
} Shape;

static struct {
    int count;
    Shape shapes[KEPT_DATATYPES];
} kept;

static int add_shape(Shape shape)
{
    if (kept.count == KEPT_DATATYPES)
        MPI_Type_free(&kept.shapes[--kept.count].type);
    MPI_Type_create_hvector((int)shape.count, (int)shape.bytes, shape.jump, MPI_BYTE, &shape.type);
    MPI_Type_commit(&shape.type);
    kept.shapes[kept.count] = shape;
    return kept.count++;
}

HOT MPI_Datatype hpfc_rt_datatype_of_runs(int64_t count, int64_t bytes, int64_t jump)
{
    Shape *shapes = kept.shapes;
    int index = 0;
    while (index < kept.count && (shapes[index].count != count || shapes[index].bytes != bytes ||
                                  shapes[index].jump != jump))
        index++;
    if (index == kept.count)
        index = add_shape((Shape){.count = count, .bytes = bytes, .jump = jump});
    Shape found = shapes[index];
    for (; index > 0; index--)
        shapes[index] = shapes[index - 1];
    shapes[0] = found;
    return found.type;
}

void hpfc_rt_datatypes_free(void)
{
    while (kept.count > 0)
        MPI_Type_free(&kept.shapes[--kept.count].type);
}
