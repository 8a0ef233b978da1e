/* The options that say what source means and how it is compiled. They travel from `hpfc -c` to
 * the link as words, one to an option, and are interpreted wherever they are needed. */
#ifndef HPFC_DRIVER_SETTINGS_H
#define HPFC_DRIVER_SETTINGS_H

#include "front/front.h"
#include "translate.h"

typedef enum { FORM_BY_SUFFIX, FORM_FIXED, FORM_FREE } Form;

typedef struct {
    TranslateOptions translate;
    DefaultKinds kinds;
    Form form;
    Dialect dialect; /* but for the form and the line length */
    int fixed_line_length, free_line_length;
    bool hides_warnings, hides_fallbacks, refuses_fallbacks;
    bool in_c;                /* --lang=c */
    bool simulated;           /* --simgrid */
    const char *optimization; /* the -O option */
    const char **backend;     /* the other options for the back end */
} Settings;

/* Whether the option is one of these. Reports those that have a bad value or are not supported. */
bool settings_recognize(const char *word);

/* Whether gfortran would not know the option. */
bool settings_is_ours(const char *word);

Settings settings_from(const char **words);

/* How to read a file that has the given form, unless an option chooses another. */
Dialect settings_dialect(const Settings *settings, bool is_fixed_form);

/* The options for a whole program: those of all its compilations, then those of the link. */
const char **settings_merge(const char ***compilations, const char **link);

#endif
