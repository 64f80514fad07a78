/* What a sentence is about: the stems of its words, without filler words such as "the". */
#pragma once

#include <glib.h>

/* char *, in the text's order. */
GPtrArray *topics_of(const char *text);

/* How many of `topics` are also in `others`. */
guint topics_shared(const GPtrArray *topics, const GPtrArray *others);

/* The stems with a space between them, for comparing. */
char *topics_join(const GPtrArray *topics);
