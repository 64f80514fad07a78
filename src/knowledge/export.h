/* Writes Records as app-schema.md. */
#pragma once

#include "knowledge/notes.h"

/*
 * Text that notes_records() reads back as the same tidy `records`. Any whose words would be misread as prose,
 * such as a description that ends in "hidden", goes into a block of exact records.
 */
void export_records(GString *out, const GPtrArray *records, const Schema *schema);

/* Sections that hide the Tables and Columns in the set `hidden`. */
void export_hidden(GString *out, GHashTable *hidden, const Schema *schema);

/* A comment that keeps a record which is not in use, with the reason. */
void export_comment(GString *out, const Record *record, const char *reason);
