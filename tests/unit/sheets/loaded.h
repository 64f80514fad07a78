/* Loads files for a test, and says what became of them. */
#pragma once

#include "sheets/sheets.h"
#include "unit.h"

typedef struct {
    char *database;
    json_object *report;
    GError *error;
} Loaded;

/* `paths` ends with NULL. `corrections` is JSON, or NULL. */
Loaded loaded_files(const char *const *paths, const char *corrections, SheetOptions options);

/* Of one file, t.csv. */
Loaded loaded_text(const char *text, const char *corrections);

void loaded_clear(Loaded *loaded);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Loaded, loaded_clear)

/* A query's column names and rows, with SQL's quotes around text: "town,amount|'Cork',80". */
char *loaded_query(const Loaded *loaded, const char *sql);

void assert_rows(const Loaded *loaded, const char *expected);
void assert_reported(const Loaded *loaded, const char *part);
void assert_refused(const Loaded *loaded, ErrorCode code, const char *part);
