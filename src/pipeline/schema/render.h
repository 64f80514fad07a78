/* A Link as a model reads it. */
#pragma once

#include "base/json.h"
#include "pipeline/schema/link.h"

typedef enum { ORDER_STABLE, ORDER_RELEVANT_FIRST, ORDER_RELEVANT_LAST } TableOrder;

/*
 * Sets the members that templates/prompts/ read, within `max_tokens` in all and within `level`.
 * It drops the least relevant detail first. Returns FALSE if not even one table fits.
 *
 *   schema      text: the tables and their keys. In ORDER_STABLE the same tables give the same text,
 *               whatever the question, so that providers can cache it; unless detail had to be dropped.
 *   categories  [{column, literals}]: example values, only of the tables that the question needs
 *   values      [{phrase, column, literal}]: what the question's words matched, quoted for the dialect
 *   terms       [{name, meaning, sql}]
 *   examples    [{question, sql}]
 */
gboolean link_render(const Link *link, Share level, TableOrder order, guint max_tokens, json_object *prompt);
