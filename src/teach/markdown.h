/* A source's knowledge to and from app-schema.md. */
#pragma once

#include "teach/shelf.h"

/*
 * Imports a whole file or a piece of one, which is valid UTF-8. Whatever in it does not fit fails the call,
 * unless `options` skip it. So does a line that would hide something, since a record cannot. `options.mode`
 * is ignored.
 */
Lesson *teach_import_markdown(const Teacher *teacher, const char *text, TeachOptions options, GError **error);

/* What the source's schema_file says, as tidy Records that the teacher may read. */
GPtrArray *shelf_file_records(const Shelf *shelf);

/* All that the teacher may read of the records and the schema_file, merged as they are used. */
char *teach_export(const Teacher *teacher, GError **error);
