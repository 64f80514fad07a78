/*
 * An upload's name as a source, such as "spending-2025~k3f9x2mq". No [source] may have the mark in its name.
 * The random end tells nobody of another's file with the same name, and gives a new file none of an old one's
 * answers.
 */
#pragma once

#include <glib.h>

#define UPLOAD_MARK '~'

/* Conditions in SQL: a source's name is an upload's, and a JSON text has such a name, at any depth. */
#define IS_UPLOAD(source) "(COALESCE(" source ", '') LIKE '%~%')"
#define NAMES_UPLOAD(json) "(" json " LIKE '%~________\"%' OR " json " LIKE '%~________\\\"%' ESCAPE '!')"

/* FALSE for NULL. */
gboolean upload_is_name(const char *source);

/* The caller frees it. */
char *upload_name_new(const char *file_name);
