/* A Markdown file as a flat list of blocks. The only module that knows cmark-gfm. */
#pragma once

#include <glib.h>

#define MARKDOWN_MAX_BYTES (32 << 20)

/* In a block's text these stand around code spans, and around bold or italic words. */
#define CODE_OPEN "\002"
#define CODE_CLOSE "\003"
#define BOLD_OPEN "\004"
#define BOLD_CLOSE "\005"

typedef enum {
    BLOCK_HEADING,
    BLOCK_TEXT, /* a paragraph, or its part from a line that begins as "name:" does */
    BLOCK_ITEM, /* the same, at the start of a list's item */
    BLOCK_ROW,
    BLOCK_CODE,
} BlockKind;

typedef struct {
    BlockKind kind;
    guint line;
    guint level; /* a heading's; for others, how many lists are around it */
    char *text;
    GStrv cells;     /* of a row */
    gboolean titles; /* a row with a line of dashes under it */
} Block;

/*
 * An array of Block; empty for a NULL `path`. Fails, with file and line, for a file that cannot be read, is
 * empty (as while it is being saved) or has a code block that swallows what follows.
 */
GPtrArray *markdown_read(const char *path, GError **error);

/* The same for the text of the file at `path`. */
GPtrArray *markdown_parse(const char *text, const char *path, GError **error);
