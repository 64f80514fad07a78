/* What the rules that make measures share. */
#pragma once

#include "planner/rules/rules.h"

Rule count_word, count_after_noun, money_word, aggregate_word, shared_operand, shared_aggregate,
    distant_operand;

/* measures.c */
guint find_operand(const Parse *parse, guint at);
Item measure_item(Parse *parse, const Formula *formula, const Item *owner);
const Formula *aggregate_of(Parse *parse, const Item *word, const Formula *value);
gboolean measure_finish(Match *match, guint operand, Item measure);

/* counts.c */
const Formula *count_of_thing(Parse *parse, const Item *thing);

/* money.c */
const Item *money_owner(const Parse *parse, guint at);
const Formula *money_of(Parse *parse, const Item *owner);
