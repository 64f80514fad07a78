/* `rowsay ask --file`: spreadsheets as a source that lasts for one question. */
#pragma once

#include "pipeline/services.h"

/* The options as they were typed; each may be NULL. */
typedef struct {
    GStrv paths;
    char *encoding, *dates, *decimal, *heading_row;
    GStrv columns; /* "NAME=KIND" */
    gboolean keeps_totals, shows_columns;
} FileOptions;

/* Takes the files that the operands start with, as after "--file *.csv". Returns the other operands. */
char **files_take_operands(FileOptions *options, char **operands);

/* Writes the database, and says on standard error what the user should know of it. Returns its knowledge. */
char *files_load(const FileOptions *options, const char *database, GError **error);

/* The table of columns, and the notes. With `shows_all` FALSE it leaves out what was plain. */
void files_print_report(json_object *report, gboolean shows_all);

typedef struct FileSource FileSource;

/* Of the settings at `config`, which may be NULL, it takes only the models and how they are used. */
FileSource *file_source_open(const FileOptions *options, const char *config, GError **error);
Services *file_source_services(const FileSource *source);

/* Removes all that it wrote, as does a signal that ends the program. */
void file_source_close(FileSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FileSource, file_source_close)
