/* A workbook's shared strings, which cells refer to by number. Past the first few MB they lie on disk. */
#pragma once

#include "sheets/xlsx/package.h"

typedef struct SharedStrings SharedStrings;

SharedStrings *shared_strings_new(void);
void shared_strings_free(SharedStrings *strings);

gboolean shared_strings_read(SharedStrings *strings, Package *package, const char *part, GError **error);

/* It lives until the next call. */
const char *shared_strings_get(SharedStrings *strings, guint64 number, GError **error);

/* A string that is being put together from its runs. */
typedef struct {
    GString *text;
    gboolean in_phonetics; /* hints on how to say it, which are no part of it */
} RichText;

/* For each tag inside a string. */
void rich_text_start(RichText *rich, const char *name);
void rich_text_end(RichText *rich, const char *name, const GString *text, GError **error);
