/*
 * The third phase: rules join neighbouring items into larger ones, such as "price", "over" and "20" into a
 * condition. They run in passes, so each may count on what the earlier ones have made.
 */
#pragma once

#include "planner/item.h"

#define PARSE_MAX_ITEMS 160

/* The argument of a thing that a measure counts, and of one that only says whose something is. */
enum { THING_PLAIN, THING_COUNTED, THING_MODIFIER };

typedef struct {
    QueryContext *context;
    Arena *arena;
    const Utterance *utterance;
    const Query *before;    /* the query that this question changes; or NULL */
    gboolean is_definition; /* it is of words in app-schema.md */
    const Item *items[PARSE_MAX_ITEMS];
    guint count;
    int cost;              /* of the liberties taken so far */
    gboolean is_guess;     /* one of them is too great to take without asking */
    const char *objection; /* why it cannot be answered, where that can be told */
    List remarks;          /* char * */
} Parse;

/* Runs all passes. Items that no rule took are left for the sketch to accept or refuse. */
void rules_apply(Parse *parse);

/* An ITEM_END for an index off either end. */
const Item *parse_item(const Parse *parse, guint index);

/* The first item of that kind, or NULL. */
const Item *parse_find(const Parse *parse, ItemKind kind);

/* The place of one of its items. */
guint parse_index(const Parse *parse, const Item *item);

void parse_remark(Parse *parse, const char *remark);

/* A rule at work: it has taken the items from `start` up to `at`. */
typedef struct {
    Parse *parse;
    guint start, at;
} Match;

/* Says whether it has changed the items. */
typedef gboolean Rule(Match *match);

/* The next item, and the one that is `distance` before the start. */
const Item *match_next(const Match *match);
const Item *match_before(const Match *match, guint distance);

/* Takes the next item if it is of one of the kinds; else gives NULL. */
#define match_take(match, ...) match_take_kind(match, (const ItemKind[]){ __VA_ARGS__, ITEM_END })
const Item *match_take_kind(Match *match, const ItemKind *kinds);

/* The nearest item before the match that has one of the kinds; or NULL. */
#define find_before(match, ...) find_kind_before(match, (const ItemKind[]){ __VA_ARGS__, ITEM_END })
const Item *find_kind_before(const Match *match, const ItemKind *kinds);

/* Takes all that follow of these kinds. */
#define match_skip(match, ...) match_skip_kinds(match, (const ItemKind[]){ __VA_ARGS__, ITEM_END })
void match_skip_kinds(Match *match, const ItemKind *kinds);

/* Each replaces what has been taken, and returns TRUE. */
gboolean match_emit(Match *match, Item item);
gboolean match_drop(Match *match);

/* Each changes one place in the parse, and returns TRUE. */
gboolean parse_replace(Parse *parse, guint index, Item item);
gboolean parse_insert(Parse *parse, guint index, Item item);
gboolean parse_remove(Parse *parse, guint index);

/* Whether the item's last word is in a list such as "this|that". */
gboolean item_says(const Parse *parse, const Item *item, const char *words);

/* Whether a word of ranking can be said of this formula as a date. The longest rental is not the latest. */
gboolean ranks_time(const Parse *parse, const Item *word, const Formula *formula);

gboolean formula_is_time(const QueryContext *context, const Formula *formula);
gboolean formula_is_quantity(QueryContext *context, const Formula *formula);

/* Rules that nouns.c puts in its pass. */
Rule term_as_noun, value_as_noun, date_as_noun, state_or_event, event_in_place, when_made;

/* The rules of wide.c, each of which is in another pass. */
Rule who_in_column, values_by_total, ranked_figures;

/* What comparisons.c shares with the other rules of its pass. */
Rule missing_value, bands;
gboolean starts_bands(const Match *match);
Item condition_item(Parse *parse, const Formula *test, const Item *owner);
const Formula *implied_operand(const Match *match, const Item *bound);

/* The rows that a term, a value or a flag stands for where it is said as a noun. */
Item implied_thing(Parse *parse, const Item *said);

/* The passes, in their order. Each list ends with NULL. */
extern Rule *const word_rules[];
extern Rule *const who_rules[];
extern Rule *const noun_rules[];
extern Rule *const time_rules[];
extern Rule *const duration_rules[];
extern Rule *const extreme_rules[];
extern Rule *const measure_rules[];
extern Rule *const bound_rules[];
extern Rule *const comparison_rules[];
extern Rule *const condition_rules[];
extern Rule *const role_rules[];
extern Rule *const ranking_rules[];

/* Whether its table, or the word that was used for that, names amounts of money: "payments", "refunds". */
gboolean thing_is_money(const Parse *parse, const Item *thing);

/* What a verb such as "sold" or "rented" is measured by. */
const Formula *event_measure(Parse *parse, const Item *event);

/* The test that a bound makes of `operand`, or NULL if the two do not fit. */
const Formula *bound_apply(Parse *parse, const Item *bound, const Formula *operand);
