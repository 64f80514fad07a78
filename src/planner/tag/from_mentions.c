/* Makes items of the tables and columns that words may name. */
#include "base/array.h"
#include "catalog/profile.h"
#include "catalog/values/values.h"
#include "english/names.h"
#include "english/words.h"
#include "planner/business.h"
#include "planner/tag/tag.h"

enum {
    COST_NO_HEAD = 5, /* what a mention costs that leaves out the main word of a name */
    COST_RIVAL = 2,   /* "customer" is sooner the table than a column of that name */
};

const Mention *
table_at(List all, const Mention *mention, const Table *table)
{
    FOR_EACH (const Mention, other, &all) {
        if (other->kind == MENTION_TABLE && other->start == mention->start && other->end == mention->end &&
            (table == NULL || other->table == table) && other->cost <= mention->cost)
            return other;
    }
    return NULL;
}

gboolean
is_keyword(const Tagging *tagging, const Mention *mention)
{
    const GPtrArray *keywords =
        keywords_of(utterance_excerpt(tagging->utterance, mention->start, mention->end));
    return keywords != NULL && keywords->len > 0;
}

Item
thing_of(Arena *arena, Item item, Entity entity)
{
    item.kind = ITEM_THING;
    item.formula = formula_row(arena, entity);
    item.table = entity.table;
    return item;
}

/* Only people, and rows that can be referred to in several ways, play roles. */
static gboolean
names_a_role(const ForeignKey *key)
{
    g_autofree char *name = name_without_id(((const Column *)key->from_columns->pdata[0])->name);
    gboolean has_others = FALSE;
    FOR_EACH (const ForeignKey, other, key->from->keys)
        has_others |= other != key && other->from == key->from && other->to == key->to;
    if (words_have("name|id|code|number", name))
        return FALSE;
    return key->from == key->to || has_others ||
           (table_holds_people(key->to) && !name_has_word(key->to->name, name));
}

/* A key such as support_rep_id names the row that it refers to, in that role. */
static void
tag_key(Tagging *tagging, const ForeignKey *key, Item item, List all)
{
    Arena *arena = tagging->context->arena;
    const Mention *mention = item.mention;
    const Word *last = &tagging->utterance->words[mention->end - 1];
    gboolean names_column = words_have("id|code|number|key", last->singular) ||
                            words_have("id|code", tagging->utterance->words[mention->start].singular);
    gboolean names_table =
        table_at(all, mention, key->to) != NULL && key->from != key->to && last->pin == NULL;
    gboolean is_readable =
        mention->column->type == TYPE_TEXT || table_column_with_role(key->to, ROLE_LABEL) == NULL;
    if (names_column ||
        (mention->is_whole && key->from != key->to && is_readable && !names_table && !mention->is_verb)) {
        Item column = item;
        column.cost += list_has(tagging->named, key->to) && key->to != key->from;
        tagging_add(tagging, column);
    }
    /* What was renewed is not what has a "renewal_of_id". */
    if (mention->is_verb && key->from == key->to && name_has_word(mention->column->name, "of"))
        return;
    gboolean is_role = names_a_role(key) || last->pin != NULL;
    if (names_column || names_table || (!is_role && mention->is_whole && is_readable && !mention->is_verb))
        return;
    item.cost -= mention->is_whole || !is_role ? 0 : MIN(mention->cost, 2);
    item.is_verb |= words_have("to|by", last->folded);
    tagging_add(tagging,
                thing_of(arena, item,
                         (Entity){ key->to, is_role || item.is_verb ? list_append(arena, (List){ 0 }, key)
                                                                    : (List){ 0 } }));
}

gboolean
is_column_named(const Column *column, MentionKind by, List all)
{
    FOR_EACH (const Mention, other, &all) {
        if (other->kind == by && other->column == column)
            return TRUE;
    }
    return FALSE;
}

/* With a column `opened_on`, "open" and "openings" still mean what else has just that name. */
static gboolean
is_sooner_a_state(const Tagging *tagging, const Mention *mention, List all)
{
    const Utterance *utterance = tagging->utterance;
    if (mention->cost == 0 || mention->is_negated || mention->end > mention->start + 1 ||
        word_is_participle(utterance_word(utterance, mention->start)) ||
        profile_of(tagging->context->registry, mention->column)->dates == DATES_NONE)
        return FALSE;
    for (guint at = 0; at < mention->start; at++) {
        if (utterance_has(utterance, at, "did|do|does|to|will|from|between"))
            return FALSE;
    }
    FOR_EACH (const Mention, other, &all) {
        if (other->kind == MENTION_COLUMN && other->column != mention->column &&
            other->start == mention->start && other->end == mention->end && other->is_whole &&
            (other->cost == 0 || other->is_negated))
            return TRUE;
    }
    return FALSE;
}

static void
tag_column(Tagging *tagging, Item item, List all)
{
    QueryContext *context = tagging->context;
    const Mention *mention = item.mention;
    const ForeignKey *key = column_own_key(mention->column);
    item.kind = ITEM_ATTRIBUTE;
    item.formula = formula_column(context->arena, mention->column);
    /* "Opening year" is a noun, but "signed up" a verb. */
    item.is_verb &= mention->end == mention->start + 1 ||
                    utterance_has(tagging->utterance, mention->end - 1, "up|in|out|on|at|by|to|off");
    item.is_verb &= !(mention->is_whole && utterance_has(tagging->utterance, mention->end - 1, "at|on") &&
                      utterance_has(tagging->utterance, mention->end, "is|=|<|>|<=|>="));
    const Mention *table = table_at(all, mention, NULL);
    /* "Deliveries" are no delivery fees, nor "accounts" account types. */
    const Word *last = &tagging->utterance->words[mention->end - 1];
    gboolean is_other_noun = mention->cost >= COST_NO_HEAD && column_is_called(mention->column, MONEY_WORDS);
    is_other_noun |= mention->end == mention->start + 1 && key == NULL &&
                     profile_of(context->registry, mention->column)->type == TYPE_TEXT &&
                     !words_have("name|type", last->singular) &&
                     (mention->cost >= COST_NO_HEAD || name_ends_in(mention->column->name, "type")) &&
                     !is_column_named(mention->column, MENTION_VALUE, all);
    if (!mention->is_whole && !g_str_equal(last->folded, last->singular) && is_other_noun)
        return;
    if (key == NULL && table != NULL && !mention->is_whole && table->cost == 0)
        return;
    item.cost += key == NULL && table != NULL ? COST_RIVAL - 1 + (table->table == mention->table) : 0;
    /* "Spend" is money, and not the day on which that was spent. */
    if (utterance_has(tagging->utterance, mention->start, "spend") && mention->cost > 0 &&
        profile_of(context->registry, mention->column)->dates != DATES_NONE)
        return;
    if (is_sooner_a_state(tagging, mention, all))
        return;
    /* A verb stands for its event's date without the word "date". */
    if (mention->is_verb && !mention->is_whole &&
        profile_of(context->registry, mention->column)->dates != DATES_NONE)
        item.cost -= MIN(mention->cost, 2);
    if (key != NULL)
        tag_key(tagging, key, item, all);
    else
        tagging_add(tagging, item);
}

/* "Cat" is sooner a species than short for "category". */
static gboolean
is_sooner_a_value(const Mention *mention, List all)
{
    FOR_EACH (const Mention, other, &all) {
        if (other->kind == MENTION_VALUE && other->start == mention->start && other->end == mention->end &&
            other->score >= VALUE_SCORE_SAME && mention->is_whole && mention->column != NULL &&
            other->column->examples->len > 1)
            return TRUE;
    }
    return FALSE;
}

void
tag_mention(Tagging *tagging, const Mention *mention, List all)
{
    Arena *arena = tagging->context->arena;
    Item item = { .start = mention->start,
                  .end = mention->end,
                  .cost = COST_NAME + mention->cost,
                  .table = mention->table,
                  .mention = mention,
                  .is_verb = mention->is_verb };
    if (mention->kind != MENTION_VALUE && mention->cost > 0 && !mention->is_verb &&
        !(mention->is_negated && mention->is_whole && mention->column != NULL) &&
        is_sooner_a_value(mention, all))
        return;
    const char *last = utterance_word(tagging->utterance, mention->end - 1);
    /* "Show me" and "list their" ask, whatever tables there are. */
    if (mention->end == mention->start + 1 && words_have("show|list|report|view|display|chart", last) &&
        utterance_has(tagging->utterance, mention->end, "me|us|their|the|all|our"))
        return;
    /* What "we pay" is not what we are paid. */
    if (utterance_has(tagging->utterance, mention->start - 1, "we") &&
        utterance_has(tagging->utterance, mention->start, "pay|paid") &&
        (mention->kind == MENTION_VALUE
             ? mention->cost > 0
             : mention->kind == MENTION_TABLE && name_ends_in(mention->table->name, "payment") &&
                   revenue_measure(tagging->context, NULL) != NULL))
        return;
    /* "Leavers" are people, whatever else shares their root. */
    if (mention->kind != MENTION_VALUE && mention->cost > 0 && mention->end == mention->start + 1 &&
        g_str_has_suffix(last, "ers") && mention->is_whole && mention->table != NULL &&
        !table_holds_people(mention->table) && mention->term == NULL &&
        (mention->column == NULL
             ? !name_has_word(mention->table->name, tagging->utterance->words[mention->start].singular)
             : profile_of(tagging->context->registry, mention->column)->dates != DATES_NONE))
        return;
    /* After "we", a word that is only akin to a name is a verb. */
    item.is_verb |= mention->cost > 0 && mention->end == mention->start + 1 &&
                    utterance_has(tagging->utterance, mention->start - 1, "we|they") &&
                    mention->kind != MENTION_VALUE;
    if (mention->is_guess && mention->kind != MENTION_VALUE)
        item.remark = tagging_read_as(
            tagging, mention->start, mention->end,
            arena_take(arena, name_in_words(mention->term != NULL     ? mention->term->name
                                            : mention->column != NULL ? mention->column->name
                                                                      : mention->table->name)));
    if (mention->kind == MENTION_TERM) {
        tag_term(tagging, item, all);
    } else if (mention->kind == MENTION_VALUE) {
        tag_value(tagging, item, all);
    } else if (mention->kind == MENTION_COLUMN) {
        tag_column(tagging, item, all);
    } else if ((item.is_verb || (mention->end == mention->start + 1 &&
                                 utterance_has(tagging->utterance, mention->start - 1, "we"))) &&
               !g_str_has_suffix(last, "s")) {
        item.kind = ITEM_EVENT;
        /* Renters are no renting. */
        if (!table_holds_people(mention->table) || mention->cost == 0)
            tagging_add(tagging, item);
    } else if (!mention->is_negated) {
        tagging_add(tagging, thing_of(arena, item, (Entity){ mention->table }));
    }
}
