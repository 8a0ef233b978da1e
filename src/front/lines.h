/* The lines of a source and of the files that it includes. */
#ifndef HPFC_FRONT_LINES_H
#define HPFC_FRONT_LINES_H

#include "front/front.h"

typedef struct {
    char *key; /* the path */
    SourceFile *value;
} KnownFile;

typedef struct {
    KnownFile **files; /* a map, shared with the readers of included files */
    SourceFile *file;
    int number; /* of the last line read */
    char *next, *end;
    char line_end;
} LineReader;

typedef struct {
    const char *text; /* terminated, without its line end */
    int length;
    const SourceFile *file;
    int number;
} Line;

/* Reports a file that is in UTF-16 or binary. Such a file is opened as an empty one. */
bool lines_are_text(const char *path, const char *text, size_t length);

LineReader lines_open(KnownFile **files, const char *path, const char *text, size_t length);

/* Obeys and skips cpp's line markers. False at the end. */
bool lines_next(LineReader *reader, Line *line);

/* Finds the file that an INCLUDE line in the file `includer` names. */
bool lines_find_inclusion(Source *source, const char *written, const char *includer,
                          Inclusion *found);

#endif
