/* A pin's answer cut down to what a message has room for, with every value as people read it. */
#pragma once

#include "present/display.h"

#define DIGEST_MAX_COLUMNS 6
#define DIGEST_CELL_CHARS 60

/*
 * For the caller to free. It has a `title`, and either a `failure` or these:
 *
 *   sentence, grade, caveat   `caveat` says what a grade other than gold means
 *   notes, passages           arrays of texts
 *   figures                   for one row of figures: [{label, value}]
 *   table                     otherwise, unless there are no rows: see digest_table.h
 *   trend                     for figures over time: see mail_charts.h
 *
 * If the pin has `only_rows`, an array of row numbers, the table holds just those.
 */
json_object *digest_of_pin(json_object *pin, guint max_rows);

/* A digest's figures or table as lines of aligned text, for the caller to free; NULL if it has neither. */
char *digest_table_text(json_object *digest);

/* What goes under those, a line each: what is left out, the grade and the notes. The caller frees it. */
char *digest_small_print(json_object *tile);

/* Shortened, and on one line, so that no text can pass for another part of the message. */
json_object *digest_line(const char *text, gsize max_chars);

/* Whether a column holds what is measured, and not what tells the rows apart. */
gboolean digest_is_figure(const Display *display, guint column);

/* NAN for NULL, and for all else that is not a finite number. */
double digest_number(json_object *cell);
