/* Users' Makefiles and the driver are written for gfortran. flang knows few of its options, and
 * refuses the others, so they are respelled or left out here. One that neither knows goes on to
 * flang, which reports it. */
#include "driver/vendor.h"

#include <string.h>

#include "driver/config.h"
#include "support/back_end.h"
#include "support/diagnostic.h"
#include "support/name.h"

/* Prefixes of the options that only tune gfortran, or ask for what flang does anyway. */
static const char needless[] =
    "-std= -Wall -Wextra -Wno- -Wa, -pipe --param -ftree- -fno-tree- -fvect- -funroll- "
    "-fno-unroll- -finline- -fno-inline -fprefetch- -fno-omit-frame -fno-strict- -fwrapv "
    "-fno-semantic-interposition -fno-trapping-math -ftrapping-math -funsafe-math "
    "-fassociative-math -ffinite-math -fno-protect-parens -fcx- -ffrontend- -fno-frontend- "
    "-ffree-line-length- -fdollar-ok -fallow- -fno-range-check -frecursive -fmax-stack-var-size= "
    "-fmax-errors= -fbacktrace -fno-backtrace -ffpe-summary= -fdiagnostics- -fdebug-prefix-map= "
    "-fopenmp-simd -fno-second-underscore -mtune=generic -fira-";

/* Prefixes of those that help to find a program's faults. */
static const char lost[] = "-fcheck= -fbounds-check -ffpe-trap= -finit- -ftrapv -fstack-protector";

EmitOptions vendor_emit_options(bool line_markers)
{
    return (EmitOptions){.line_markers = line_markers, .markers_for_flang = HPFC_FLANG};
}

static bool is_for_zen(const char *option)
{
#ifdef __x86_64__
    if (strcmp(option, "-march=native") == 0)
        return __builtin_cpu_is("amd");
#endif
    return text_after(option, "-march=znver");
}

/* Kernels run out of loads. GCC adds to them when it hoists more out of loops than the registers
 * hold and, tuned for Zen, when it loads a vector again for each use. */
const char **vendor_gcc_tuning(const char **options)
{
    bool is_zen = false, is_tuned = false;
    FOR_EACH (option, options) {
        is_zen |= is_for_zen(option);
        is_tuned |= text_after(option, "-mtune=") != NULL;
    }
    return is_zen && !is_tuned ? WORDS("-fira-loop-pressure", "-mtune=generic")
                               : WORDS("-fira-loop-pressure");
}

const char **vendor_options(const char **words)
{
    if (!HPFC_FLANG)
        return words;
    const char **kept = NULL;
    FOR_EACH (word, words) {
        const char *columns = text_after(word, "-ffixed-line-length-");
        if (columns)
            arrput(kept, pool_format("-ffixed-line-length=%s", columns));
        else if (name_is(word, "-c") && words_contain(words, "-fsyntax-only"))
            continue;
        else if (!text_starts_with_any(word, needless) && !text_starts_with_any(word, lost))
            arrput(kept, word);
    }
    return kept;
}

/* flang's inline ALLOCATE does not notice that memory has run out. */
const char **vendor_generated_options(void)
{
    if (HPFC_FLANG)
        return WORDS("-mllvm", "-use-alloc-runtime");
    return WORDS("-std=legacy", "-ffree-line-length-none", "-fdollar-ok", "-fallow-invalid-boz",
                 "-fdiagnostics-plain-output", "-fopenmp-simd");
}

void vendor_report_lost_options(const char **options)
{
    FOR_EACH (option, options)
        if (HPFC_FLANG && text_starts_with_any(option, lost))
            diagnostic_warning(NOWHERE, "'%s' has no effect, because flang lacks it", option);
}

/* -nostdinc leaves out gfortran's header that declares vector forms of EXP, SIN and others, whose
 * results depend on where in a loop an element falls. flang calls such forms only if asked to. */
const char **vendor_strict_options(void)
{
    if (HPFC_FLANG)
        return WORDS("-ffp-contract=off");
    return WORDS("-ffp-contract=off", "-nostdinc", "-fintrinsic-modules-path",
                 HPFC_INTRINSIC_MODULES);
}

bool vendor_compiles_c(void)
{
    return !HPFC_FLANG;
}

/* flang's own -E drops comments, and the directives with them. */
const char **vendor_cpp_options(bool is_fixed_form)
{
    if (HPFC_FLANG)
        return WORDS("-traditional-cpp", "-undef", "-ffreestanding", "-w", "-D__flang__", "-x",
                     "c");
    return WORDS("-cpp", "-x", is_fixed_form ? "f77-cpp-input" : "f95-cpp-input");
}
