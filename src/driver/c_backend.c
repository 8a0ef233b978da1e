/* Chooses the C compiler's options so that it has the same liberties as gfortran. */
#include "driver/c_backend.h"

#include <stdlib.h>
#include <string.h>

#include "driver/config.h"
#include "driver/files.h"
#include "driver/vendor.h"
#include "emit/c/c.h"
#include "flatten/flatten.h"
#include "ir/walk.h"

/* Prefixes of gfortran's options that change what a program does in ways that the C does not. */
static const char unsupported[] =
    "-fno-underscoring -fsecond-underscore -ff2c -fpack-derived -fno-align-commons -fconvert= "
    "-frecord-marker= -fmax-subrecord-length= -fno-sign-zero -ffpe-trap= -fno-realloc-lhs "
    "-finit-real= -finit-integer= -finit-logical= -finit-character= -finit-local-zero "
    "-finit-derived";

/* Prefixes of those that mean the same to a C compiler. The rest are about Fortran alone. */
static const char shared[] =
    "-m -g -Wa, --param= -pg -pthread -pipe -fPIC -fpic -fPIE -fpie -fno-pie -fsanitize "
    "-fno-sanitize -ffast-math -funsafe-math -fassociative-math -freciprocal-math -ffinite-math "
    "-fno-signed-zeros -fno-trapping-math -fcx- -ffp-contract= -funroll- -fno-unroll- -ftree- "
    "-fno-tree- -fvect- -finline-functions -fno-inline -fomit-frame -fno-omit-frame -fwrapv "
    "-fno-strict- -fstack-protector -fno-stack-protector -fprofile -fopt-info -fprefetch-";

Bytes c_backend_source(Program *program, const Settings *settings, bool line_markers)
{
    FOR_EACH (option, settings->backend)
        if (text_starts_with_any(option, unsupported))
            flatten_refuse(NOWHERE, pool_format("the option '%s'", option));
    Unit **units = words_contain(settings->backend, "-frecursive") ? walk_units(program) : NULL;
    FOR_EACH (unit, units)
        unit->is_recursive = true;
    flatten_program(program);
    if (diagnostic_error_count() > 0)
        return (Bytes){0};
    Buffer source;
    emit_c(program, settings->translate.crossings, line_markers, buffer_open(&source));
    Bytes text = buffer_close(&source);
    return diagnostic_error_count() == 0 ? text : (Bytes){0};
}

const char *c_backend_program(void)
{
    const char *chosen = getenv("HPFC_CC");
    if (!chosen || !*chosen)
        return HPFC_CC;
    return strchr(chosen, '/') ? path_absolute(chosen) : chosen;
}

const char **c_backend_options(const Settings *settings)
{
    const char *headers = path_join(path_directory(path_directory(path_of_self())), "include");
    const char **words = WORDS("-std=c11", settings->optimization, "-fno-math-errno",
                               "-fopenmp-simd", "-DHPFC_SIMD", "-w", "-I", headers);
    if (!strstr(c_backend_program(), "clang")) {
        APPEND_ALL(words, WORDS("-fcx-fortran-rules", "-fvect-cost-model=dynamic"));
        APPEND_ALL(words, vendor_gcc_tuning(settings->backend));
    }
    if (!settings->translate.strict_fp)
        APPEND_ALL(words, WORDS("-ffp-contract=fast", "-DHPFC_VECTOR_MATH"));
    FOR_EACH (option, settings->backend)
        if (text_starts_with_any(option, shared))
            arrput(words, option);
    if (settings->translate.strict_fp)
        arrput(words, "-ffp-contract=off");
    if (settings->simulated)
        arrput(words, "-fPIC");
    return words;
}
