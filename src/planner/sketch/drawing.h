/* What the files of this phase share. Each draw_ function takes one item, and gives FALSE if it has no part.
 */
#pragma once

#include "planner/sketch/sketch.h"

/* What the words so far say that the next noun is. */
typedef enum { PLACE_SHOWN, PLACE_MODIFIER, PLACE_GROUP, PLACE_SORT, PLACE_REMOVED } Place;

typedef struct {
    Sketch *sketch;
    Parse *parse;
    guint at;
    Place place;
    Clause *clause;
    gboolean in_predicate; /* past the verb of "what share of orders are late" */
    gboolean awaits_ranked;
    guint outputs_needed;  /* a second question must add one */
    const Item *direction; /* that came before its sort key */
} Drawing;

/* sketch.c. An `offset` counts from the item in hand. */
const Item *drawing_item(const Drawing *drawing, int offset);
void drawing_add(const Drawing *drawing, List *list, gconstpointer item);
void drawing_enter(Drawing *drawing, Place place);
gboolean drawing_mention(Drawing *drawing, const Item *item);
const Item *drawing_next_content(const Drawing *drawing);
guint drawing_count_outputs(const Drawing *drawing);
Clause *drawing_open_clause(Drawing *drawing, gboolean is_negated);

/* nouns.c */
gboolean draw_thing(Drawing *drawing, const Item *thing);
gboolean draw_attribute(Drawing *drawing, const Item *item);
gboolean draw_measure(Drawing *drawing, const Item *item);

/* clauses.c */
gboolean draw_negation(Drawing *drawing, const Item *word);
gboolean draw_condition(Drawing *drawing, const Item *item);
gboolean draw_conjunction(Drawing *drawing, const Item *word);

/* order.c */
gboolean draw_by(Drawing *drawing);
gboolean draw_rank(Drawing *drawing, const Item *rank);
gboolean draw_direction(Drawing *drawing, const Item *direction);

/* function_words.c */
gboolean draw_verb(Drawing *drawing);
gboolean draw_function_word(Drawing *drawing, const Item *word);
