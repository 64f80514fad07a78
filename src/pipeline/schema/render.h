/* A Link as a model reads it. */
#pragma once

#include "base/json.h"
#include "pipeline/schema/link.h"

/*
 * Sets the members that templates/prompts/ read, within `max_tokens` in all and within `level`.
 * It drops the least relevant detail first. Returns FALSE if not even one table fits.
 *
 * These are the same for every question that links the same tables, so that providers can cache them, unless
 * detail had to be dropped:
 *   about       the source's description
 *   schema      text: the tables and their keys
 *   left_out    how many tables are not in it
 *   glossary    [{name, meaning, sql}]: all terms, if the schema is whole and they fit
 *
 * These go with the question:
 *   categories  [{column, literals}]: example values, only of the tables that the question needs
 *   profiles    [{column, facts}]: ranges of dates and the like, likewise
 *   values      [{phrase, column, literal}]: what the question's words matched, quoted for the dialect
 *   terms       [{name, meaning, sql}]: beside a glossary, only those that the question names
 *   examples    [{question, sql}]
 */
gboolean link_render(const Link *link, Share level, guint max_tokens, json_object *prompt);

/* The same for a few tables that a model asked to see: all their keys and categories, and no examples. */
void link_render_excerpt(const Link *link, Share level, guint max_tokens, json_object *prompt);
