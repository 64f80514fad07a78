/* UTF-8 text. Functions take valid UTF-8, and the caller frees what they return. */
#pragma once

#include <glib.h>

/* A UTF-8 file's text, with no byte order mark and only LF line ends. Errors name the file and line. */
char *text_read_file(const char *path, gsize max_bytes, GError **error);

/* Trimmed, with each run of white space made one space. */
char *text_squeeze(const char *text);

/* Squeezed, with control characters taken for white space. */
char *text_one_line(const char *text);

/* Squeezed, in lower case and without accents: " São  PAULO" is "sao paulo". For comparing only. */
char *text_fold(const char *text);

/* At most `max_chars` characters, ending in "…" if it was cut. */
char *text_shorten(const char *text, gsize max_chars);

/* Squeezed, and then shortened. */
char *text_brief(const char *text, gsize max_chars);

/* How many characters must be added, dropped, changed or swapped with a neighbour to turn `a` into `b`. */
guint text_distance(const char *a, const char *b);

/* The one of `choices`, which ends with NULL, that `word` is most likely a typo of; or NULL. Not a copy. */
const char *text_nearest(const char *word, const char *const *choices);

/* "a", "a or b", "a, b or c", for char * `items` and the conjunction "or". */
char *text_list(const GPtrArray *items, const char *conjunction);

/* Whether all of it is one decimal number, such as "-1.5" or "2e10". */
gboolean text_is_number(const char *text);

/* A decimal number with its thousands grouped: "1204.50" is "1,204.50". Other text is copied. */
char *text_group_digits(const char *number);

/* The same for a whole number: "1,204". */
char *text_of_count(gint64 count);

/* The index of `word` in `choices`, which ends with NULL, ignoring ASCII case; or -1. */
int text_choice(const char *word, const char *const *choices);

#define ID_LENGTH 24

/* Fills `id` with random hexadecimal digits and a NUL. */
void text_new_id(char id[ID_LENGTH + 1]);

/* What Windows programs put at the start of UTF-8. */
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
