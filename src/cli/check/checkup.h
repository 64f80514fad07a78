/* What the parts of `rowsay check` share. */
#pragma once

#include "cli/cli.h"

typedef enum { FINDING_OK, FINDING_WARNING, FINDING_FAILURE } Finding;

typedef struct {
    Services *services;
    guint failures;
} Checkup;

/* Prints one line, and counts it if it is a failure. */
G_GNUC_PRINTF(3, 4) void checkup_report(Checkup *checkup, Finding finding, const char *format, ...);

/* Its login, its knowledge, its vectors and its roles. */
void check_source(Checkup *checkup, Source *source);

/* Calls each model once. */
void check_models(Checkup *checkup);
