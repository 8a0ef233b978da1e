/* The passes between sema and the printers. */
#ifndef HPFC_TRANSLATE_H
#define HPFC_TRANSLATE_H

#include "explain/record.h"

typedef struct {
    int ranks;                /* -np */
    int latency;              /* --latency, in nanoseconds */
    bool serial;              /* --serial, and the object code of -c */
    bool strict_fp;           /* --strict-fp */
    bool no_auto;             /* --no-auto */
    bool hides_serial;        /* -Wno-serial */
    bool keeps_loops;         /* -O0 and -Og: kernels run their loops as written */
    bool is_for_back_end;     /* only gfortran will read the result */
    const char *dump_after;   /* --dump-after=PASS prints the tree to standard error */
    const char *last_pass;    /* for a report that needs none of the later ones */
    const char **reorderings; /* the values of --unimodular */
    Name *crossings; /* the linker's symbols that both the program and foreign code mention */
} TranslateOptions;

/* What every pass works on. */
typedef struct {
    Program *program;
    TranslateOptions options;
    Record record;
    struct json_t *report; /* explain/report.h; null unless `hpfc explain` asks for one */
} Translation;

/* Rewrites the program as an SPMD program, or as a serial one. False after errors. */
bool translate(Translation *translation);

#endif
