/* Splits CSV text into fields, with libcsv. */
#pragma once

#include <csv.h>
#include <glib.h>

typedef struct {
    char separator;      /* '\0' if each line is one value */
    gboolean has_quotes; /* whether a field that starts with " is a quoted one */
    gsize skip;          /* the length of a first line such as "sep=;" */
} Delimiting;

typedef struct {
    struct csv_parser parser;
    void (*on_field)(void *text, size_t length, void *data);
    void (*on_line_end)(int character, void *data); /* for each CR and each LF; -1 at the end of the text */
    void *data;
} FieldSplitter;

/* The callbacks must be set. Pair it with splitter_finish(). */
void splitter_start(FieldSplitter *splitter, const Delimiting *delimiting);

/* FALSE at a quote that neither ends its quoted field nor is doubled. */
gboolean splitter_feed(FieldSplitter *splitter, const char *text, gsize length);

/* Frees the parser. With `is_whole` it first ends the last line, and is FALSE if a quote is still open. */
gboolean splitter_finish(FieldSplitter *splitter, gboolean is_whole);

/* The way of splitting that gives the most regular table from a file's start. */
Delimiting delimiting_guess(const char *text, gsize length, gboolean is_whole);
