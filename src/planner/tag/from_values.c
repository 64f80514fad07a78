/* Makes conditions of the stored values that words may name. */
#include "base/array.h"
#include "base/text.h"
#include "catalog/profile.h"
#include "catalog/values/values.h"
#include "english/names.h"
#include "english/periods.h"
#include "english/words.h"
#include "planner/business.h"
#include "planner/event_times.h"
#include "planner/tag/tag.h"
#include "semantic/paths.h"
#include "semantic/terms.h"

enum {
    COST_VALUE = 3,
    COST_NO_LABEL = 9, /* outweighs the tables on the way to the one that it labels */
    COST_WRONG_END = 6,
    COST_OTHER_FORM = 3,
};

static gboolean
is_predicate(const Utterance *utterance, guint start)
{
    start -= utterance_has(utterance, start - 1, "not|still|currently");
    return utterance_has(utterance, start - 1, "is|are|status|as|=|in|of");
}

static gboolean
is_table_named(const Table *table, List all)
{
    FOR_EACH (const Mention, other, &all) {
        if (other->kind == MENTION_TABLE && other->table == table && other->is_whole)
            return TRUE;
    }
    return FALSE;
}

/* "Nurses" is the table, though "Nurse" is a position too, and "end" is no airport's code. */
static gboolean
is_sooner_a_name(const Tagging *tagging, const Mention *mention, List all)
{
    const Word *word = &tagging->utterance->words[mention->start];
    const char *stored = mention->values.pdata[0];
    if (word->kind == WORD_QUOTED || word->is_capitalized || mention->end > mention->start + 1)
        return FALSE;
    gboolean is_code = mention->cost == 0 && g_ascii_isupper(stored[0]) && g_ascii_isupper(stored[1]) &&
                       !g_str_equal(stored, word->text);
    FOR_EACH (const Mention, other, &all) {
        if (other->start <= mention->start && other->end >= mention->end &&
            ((other->kind == MENTION_TABLE && other->cost == 0) ||
             (mention->cost > 0 && other->kind == MENTION_COLUMN && column_own_key(other->column) != NULL &&
              !other->is_verb && !mention->is_verb) ||
             (is_code && other->kind != MENTION_VALUE)))
            return TRUE;
    }
    return is_code && is_keyword(tagging, mention);
}

/* An album or a track may bear its artist's name, but the name alone means the artist. */
static gboolean
names_a_parent_too(Tagging *tagging, const Mention *mention, List all)
{
    FOR_EACH (const Mention, other, &all) {
        if (other->kind == MENTION_VALUE && other->start == mention->start && other->end == mention->end &&
            other->table != mention->table && other->cost <= mention->cost &&
            (other->column->roles & mention->column->roles & ROLE_LABEL) &&
            !table_holds_people(other->table) &&
            path_leads_to_one(tagging->context, mention->table, other->table))
            return TRUE;
    }
    return FALSE;
}

/* "May 2005", "per day" and "at the end" name no customer and no song. */
static gboolean
is_everyday_phrase(const Tagging *tagging, const Mention *mention)
{
    const Utterance *utterance = tagging->utterance;
    Period period;
    if (period_read(utterance, mention->start, &tagging->context->clock, &period) > mention->end)
        return TRUE;
    for (guint at = mention->start; at < mention->end; at++) {
        const Word *word = &utterance->words[at];
        TimeUnit unit;
        if (word->is_capitalized || word->kind == WORD_QUOTED ||
            !(word_is_filler(word->folded) || time_unit_read(utterance, at, &unit) ||
              words_have("end|start|beginning", word->folded)))
            return FALSE;
    }
    return TRUE;
}

/* "Metallica" is sooner the artist than the composer of a track. */
static gboolean
labels_another_row(const Mention *mention, List all)
{
    FOR_EACH (const Mention, other, &all) {
        if (other->kind == MENTION_VALUE && other->start == mention->start && other->end == mention->end &&
            other->cost <= mention->cost && (other->column->roles & ROLE_LABEL) &&
            other->table != mention->table && other->table->keys->len > 0)
            return !(mention->column->roles & ROLE_LABEL) && mention->column->examples->len == 0 &&
                   !is_column_named(mention->column, MENTION_COLUMN, all) &&
                   column_own_key(mention->column) == NULL &&
                   !name_has_word(mention->column->name, "city|country|state|region");
    }
    return FALSE;
}

/* "French" is sooner that language than the country France. */
static gboolean
is_stored_as_said(const Mention *mention, List all)
{
    FOR_EACH (const Mention, other, &all) {
        if (mention->cost > 0 && other->kind == MENTION_VALUE && other->cost == 0 &&
            other->start == mention->start && other->end == mention->end &&
            !(other->column->roles & ROLE_LABEL))
            return TRUE;
    }
    return FALSE;
}

gboolean
is_wrong_end(const Utterance *utterance, const Mention *value)
{
    guint before = value->start - 1 - utterance_has(utterance, value->start - 1, "the");
    const char *name = value->column->name;
    if (name_has_word(name, "dest|destination|arrival|dropoff") || g_str_has_prefix(name, "to_"))
        return (utterance_has(utterance, before, "from|leaving|departing") &&
                !utterance_has(utterance, before - 1, "apart|aside")) ||
               (utterance_has(utterance, before, "of") && utterance_has(utterance, before - 1, "out"));
    return (name_has_word(name, "origin|departure|pickup") || g_str_has_prefix(name, "from_")) &&
           utterance_has(utterance, before, "to|into") &&
           !utterance_has(utterance, before - 1, "compared|equal|equals|next|relative");
}

void
tag_value(Tagging *tagging, Item item, List all)
{
    QueryContext *context = tagging->context;
    Arena *arena = context->arena;
    const Mention *mention = item.mention;
    const Column *column = mention->column;
    const Formula *value = formula_column(arena, column);
    item.kind = ITEM_CONDITION;
    item.cost += COST_VALUE - COST_NAME - (mention->score == 0);
    Formula test = { mention->values.len > 1 ? OP_IN : OP_EQUAL, list_append(arena, (List){ 0 }, value) };
    FOR_EACH (const char, text, &mention->values) {
        gboolean is_number = value_type_is_number(column->type) && text_is_number(text);
        test.args = list_append(arena, test.args, (is_number ? formula_number : formula_text)(arena, text));
    }
    gboolean is_list = profile_of(context->registry, column)->list != LIST_NONE;
    item.formula =
        is_list ? formula_op(arena, OP_HAS_ITEM, value, formula_arg(&test, 1)) : formula_new(arena, test);
    item.formula = mention->is_negated ? formula_not(arena, item.formula) : item.formula;

    /* A name is likelier meant where it names a row, and a value in prose hardly ever. */
    item.cost += (column->roles & ROLE_SEARCHABLE ? 2 : 0) + (column_own_key(column) != NULL) +
                 !(column->roles & ROLE_LABEL) * column->unique;
    /* Those who "enrolled last year" have an enrolment, whatever its status is now. */
    const Mention *own_table =
        mention->is_verb && utterance_has(tagging->utterance, mention->end, "last|this|in|since|during")
            ? table_at(all,
                       &(Mention){ .start = mention->start, .end = mention->end, .cost = MENTION_MAX_COST },
                       column->table)
            : NULL;
    item.cost += own_table != NULL ? COST_OTHER_FORM : 0;
    item.cost += is_stored_as_said(mention, all) ? COST_OTHER_FORM : 0;
    item.cost += labels_another_row(mention, all) ? COST_NO_LABEL : 0;
    item.cost += is_wrong_end(tagging->utterance, mention) ? COST_WRONG_END : 0;
    if (((column->roles & ROLE_LABEL) && is_everyday_phrase(tagging, mention)) ||
        is_sooner_a_name(tagging, mention, all) ||
        (!is_table_named(column->table, all) && names_a_parent_too(tagging, mention, all)))
        return;
    /* Everyday words that happen to be somebody's name or a title are seldom meant so. */
    Period period;
    gboolean is_period =
        period_read(tagging->utterance, mention->start, &context->clock, &period) == mention->end;
    item.cost += (column->roles & ROLE_LABEL) &&
                         ((is_keyword(tagging, mention) && !is_table_named(column->table, all)) || is_period)
                     ? 3
                     : 0;
    if (mention->score == 0 && mention->cost > 0 &&
        g_str_has_suffix(utterance_word(tagging->utterance, mention->start), "ing"))
        return;
    if (mention->cost > 0 && mention->score > 0 && !mention->is_negated)
        item.remark = tagging_read_as(tagging, mention->start, mention->end, mention->values.pdata[0]);

    /* "Have we shipped" is about an event with its own date, also for orders that have since been delivered.
     */
    const char *word = utterance_word(tagging->utterance, mention->start);
    gboolean is_event_noun = mention->cost > 0 && g_str_has_suffix(word, "tions");
    const Column *date =
        mention->is_verb || is_event_noun
            ? date_of_state(context->registry, column->table, is_event_noun ? mention->values.pdata[0] : word)
            : NULL;
    FOR_EACH (const Mention, other, &all) {
        gboolean is_its_term = other->kind == MENTION_TERM && other->start == mention->start &&
                               other->term->kind == TERM_CONDITION && other->table != NULL &&
                               array_has(other->term->columns, column);
        const Formula *time =
            is_its_term && date == NULL && mention->is_verb ? time_of_term(context, other->term) : NULL;
        date = time != NULL ? time->column : date;
    }
    if (date != NULL) {
        item.time = formula_column(arena, date);
        item.is_implied = !is_event_noun && !is_predicate(tagging->utterance, mention->start);
    }
    tagging_add(tagging, item);
}
