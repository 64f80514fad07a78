/*
 * Gives each distinct text a number, from 0, in order of arrival. It is three flat arrays, so it can be
 * written to a file and used where that is mapped. Its hash is keyed, so no choice of texts can make it slow.
 */
#pragma once

#include <glib.h>

#define DICTIONARY_ABSENT G_MAXUINT32
#define DICTIONARY_SEED_BYTES 16

typedef struct {
    guchar seed[DICTIONARY_SEED_BYTES];
    guint32 count;
    guint32 slot_count; /* a power of two, at least twice `count` */
    guint32 *slots;     /* a text's number plus 1, or 0 */
    guint32 *starts;    /* where each text starts in `texts`, and then where the last one ends */
    char *texts;        /* each with its NUL; under 4 GB in all */
    gsize text_room;
} Dictionary;

void dictionary_init(Dictionary *dictionary);
void dictionary_clear(Dictionary *dictionary);

/* The number of the `length` bytes at `text`, or DICTIONARY_ABSENT. */
guint32 dictionary_find(const Dictionary *dictionary, const char *text, gsize length);

/* The same, but adds what is absent. */
guint32 dictionary_add(Dictionary *dictionary, const char *text, gsize length);

/* Valid until the next text is added. */
static inline const char *
dictionary_text(const Dictionary *dictionary, guint32 number)
{
    return dictionary->texts + dictionary->starts[number];
}

static inline gsize
dictionary_length(const Dictionary *dictionary, guint32 number)
{
    return dictionary->starts[number + 1] - dictionary->starts[number] - 1;
}
