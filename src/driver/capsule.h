/* One compilation, in the form that objects and .mod files carry it to later ones. */
#ifndef HPFC_DRIVER_CAPSULE_H
#define HPFC_DRIVER_CAPSULE_H

#include "driver/text.h"
#include "front/front.h"

/* The section of an object that holds its capsule. The linker joins those of all objects. */
#define CAPSULE_SECTION ".hpfc.source"

/* A module that another compilation defines. */
typedef struct {
    Name name;
    const char *path; /* of its .mod file; absolute */
} Import;

typedef struct {
    const char **settings; /* driver/settings.h */
    Source **sources;
    Name *modules; /* those that the sources define */
    Import *imports;
} Capsule;

void capsule_print(const Capsule *capsule, FILE *out);

/* What comes before the first capsule: of a .mod file, the part that the back end wrote. */
Bytes capsule_strip(Bytes bytes);

/* The capsules among `bytes`, after whatever comes before the first. If one is damaged or of
 * another version, reports an error that names `origin`, and returns none. */
Capsule **capsules_parse(Bytes bytes, const char *origin);

#endif
