/* A Record in a form: each field as the text of one control. A list has an item a line. */
#pragma once

#include "knowledge/record.h"
#include "sql/schema.h"

/* `joint` stands between a list's items. The caller frees it. */
char *form_field_text(const Record *record, const RecordField *field, const char *joint);

/*
 * Sets the subject and the fields of `record` to what `values`, an object of texts, has for them. With
 * `is_whole`, a field that it lacks is emptied; otherwise it stays, and synonyms and codes are added to.
 */
gboolean form_read(Record *record, json_object *values, gboolean is_whole, GError **error);

/* Sets in `view` the text of each control, and the names in `schema` that they may be completed with. */
void form_write(json_object *view, const Record *record, const Schema *schema);
