#include "planner/tag/tag.h"

#include "base/array.h"
#include "base/text.h"
#include "english/periods.h"
#include "english/words.h"
#include "link/schemas.h"

#define MAX_KEYWORD_WORDS 7
#define MAX_NAMED_TABLES 12

enum { COST_LITERAL = 2, COST_UNIT = 3, COST_MISSPELT = 3 };

char *
item_pin(const Item *item)
{
    const Column *column = item_column(item);
    if (column != NULL)
        return g_strjoin(".", column->table->display, column->name, NULL);
    return item->table != NULL ? g_strconcat(item->table->display, ".*", NULL) : NULL;
}

void
tagging_add(Tagging *tagging, Item item)
{
    const Word *last = &tagging->utterance->words[item.end - 1];
    for (guint at = item.start; at < item.end; at++) {
        const Word *word = &tagging->utterance->words[at];
        gboolean is_head =
            word == last || word_is_filler(word[1].folded) || word_is_participle(word[1].folded);
        item.is_plural |= is_head && !g_str_equal(word->folded, word->singular);
    }
    /* A pin says which column or table its word means. */
    g_autofree char *name = last->pin != NULL ? item_pin(&item) : NULL;
    if (last->pin != NULL && (name == NULL || g_ascii_strcasecmp(name, last->pin) != 0))
        return;
    g_ptr_array_add(tagging->items, arena_copy(tagging->context->arena, &item));
}

const char *
tagging_read_as(const Tagging *tagging, guint start, guint end, const char *meant)
{
    return arena_printf(tagging->context->arena, "“%s” was read as “%s”.",
                        utterance_excerpt(tagging->utterance, start, end), meant);
}

gboolean
tagging_covers(const Tagging *tagging, guint at)
{
    FOR_EACH (const Item, item, tagging->items) {
        if (item->start <= at && at < item->end && item->kind != ITEM_TEXT)
            return TRUE;
    }
    return tagging->utterance->words[at].kind == WORD_QUOTED;
}

/* `first` stands in for the word at `start`. */
static void
tag_keywords(Tagging *tagging, guint start, const char *first, Item item)
{
    const Utterance *utterance = tagging->utterance;
    g_autoptr(GString) phrase = g_string_new(first);
    /* "US" is not "us". */
    const char *text = utterance->words[start].text;
    if (strlen(first) == 2 && g_ascii_isupper(text[0]) && g_ascii_isupper(text[1]) &&
        tagging_covers(tagging, start))
        return;
    item.start = start;
    for (item.end = start + 1; item.end <= MIN(utterance->count, start + MAX_KEYWORD_WORDS); item.end++) {
        const GPtrArray *keywords = keywords_of(phrase->str);
        if (keywords == NULL || *first == '\0')
            return;
        FOR_EACH (const Keyword, keyword, keywords)
            tag_keyword(tagging, keyword, item);
        g_string_append_printf(phrase, " %s", utterance_word(utterance, item.end));
    }
}

/* "The month before", "a year earlier", "the same quarter last year". */
static void
tag_earlier(Tagging *tagging, guint start)
{
    const Utterance *utterance = tagging->utterance;
    Item item = { ITEM_EARLIER, 0, start, .cost = COST_LITERAL - 1, .count = 1 };
    guint at = start;
    TimeUnit unit;
    /* "The following quarter" is -1 earlier. */
    if ((utterance_has(utterance, at, "following") && time_unit_read(utterance, at + 1, &unit)) ||
        (time_unit_read(utterance, at, &unit) && utterance_has(utterance, at + 1, "after") &&
         utterance_has(utterance, at + 2, "|?|that")))
        tagging_add(tagging,
                    (Item){ ITEM_EARLIER, 0, start, at + 2 + utterance_has(utterance, at + 2, "that"),
                            COST_LITERAL, .unit = unit, .count = -1 });
    gboolean is_same = utterance_has(utterance, at, "same");
    if (is_same && !time_unit_read(utterance, at + 1, &item.unit) &&
        !utterance_has(utterance, at + 1, "period|time|point"))
        return;
    at += is_same ? 2 : 0;
    at += is_same && utterance_has(utterance, at, "of|in");
    at += is_same && utterance_has(utterance, at, "the");
    gboolean leads =
        utterance_has(utterance, at, is_same ? "last|previous|prior" : "previous|prior|preceding");
    Number number;
    guint after_number = leads ? 0 : number_read(utterance, at, &number);
    item.count = after_number != 0 ? number_as_int(&number) : 1;
    at = after_number != 0 ? after_number : at + (leads || utterance_has(utterance, at, "a"));
    if (item.count < 1 || !time_unit_read(utterance, at++, &item.unit) || item.unit < UNIT_DAY)
        return;
    if (!leads &&
        !utterance_has(utterance, at++, is_same ? "before|earlier|prior|ago" : "before|earlier|prior"))
        return;
    Period period;
    if (!leads && period_read(utterance, at, &tagging->context->clock, &period) != 0)
        return;
    item.end = at + (!leads && utterance_has(utterance, at, "that|it"));
    tagging_add(tagging, item);
}

/* Whether a number that might be a year stands where amounts do: "over 2000", "$500 to 2000". */
static gboolean
is_amount(const Utterance *utterance, guint at)
{
    if (utterance->words[at].kind != WORD_NUMBER || strlen(utterance->words[at].text) != 4)
        return FALSE;
    const Word *before = at >= 2 ? &utterance->words[at - 2] : NULL;
    if (utterance_has(utterance, at - 1, "over|under"))
        return before == NULL || before->kind != WORD_NUMBER;
    if (before != NULL && before->is_money && utterance_has(utterance, at - 1, "-|to|and"))
        return TRUE;
    return !utterance_has(utterance, at - 1, "in|year|since|before|after") &&
           !g_str_has_prefix(utterance->words[at].text, "19") &&
           !g_str_has_prefix(utterance->words[at].text, "20");
}

static void
tag_literals(Tagging *tagging, guint start)
{
    const Utterance *utterance = tagging->utterance;
    Item item = { ITEM_PERIOD, 0, start, .cost = COST_LITERAL };
    gboolean ranks = utterance_has(utterance, start - 1, "most|least") &&
                     utterance_has(utterance, start, "recent|recently");
    if (!is_amount(utterance, start) && !ranks &&
        (item.end = period_read(utterance, start, &tagging->context->clock, &item.period)) != 0) {
        if (utterance_has(utterance, start, "recent|recently|lately"))
            item.remark =
                arena_printf(utterance->arena, "Recent means the last %d days.", PERIOD_RECENT_DAYS);
        tagging_add(tagging, item);
    }
    gboolean is_period = item.end != 0;
    item = (Item){ ITEM_NUMBER, 0, start, .cost = COST_LITERAL + is_period };
    if (!(utterance_has(utterance, start - 1, "the") && utterance_has(utterance, start, "one")) &&
        (item.end = number_read(utterance, start, &item.number)) != 0)
        tagging_add(tagging, item);
    PeriodSide side;
    guint end = period_read_side(utterance, start, &side);
    Period next;
    if (end != 0 && (!utterance_has(utterance, start, "by") ||
                     period_read(utterance, end, &tagging->context->clock, &next) != 0))
        tagging_add(tagging, (Item){ ITEM_SIDE, side, start, end, COST_LITERAL });
    guint at = start + utterance_has(utterance, start, "fiscal|financial");
    item = (Item){ ITEM_UNIT, 0, start, at + 1, COST_UNIT, .period.fiscal = at > start };
    if (time_unit_read(utterance, at, &item.unit))
        tagging_add(tagging, item);
    int weekday = at < utterance->count ? text_choice(utterance->words[start].singular, weekday_names) : -1;
    if (weekday >= 0 ||
        (start < utterance->count && g_str_equal(utterance->words[start].singular, "weekend"))) {
        Arena *arena = utterance->arena;
        Formula part = { OP_PART, list_append(arena, (List){ 0 }, formula_new(arena, (Formula){ OP_TIME })),
                         .part = PART_WEEKDAY };
        const Formula *day = formula_number(arena, arena_printf(arena, "%d", weekday >= 0 ? weekday + 1 : 6));
        tagging_add(tagging, (Item){ ITEM_CONDITION, 0, start, start + 1, COST_LITERAL + 2,
                                     formula_op(arena, weekday >= 0 ? OP_EQUAL : OP_AT_LEAST,
                                                formula_new(arena, part), day) });
    }
}

/* Text to search for need not be a stored value. */
static void
tag_texts(Tagging *tagging, guint start)
{
    const Utterance *utterance = tagging->utterance;
    const Word *word = &utterance->words[start];
    if (word->kind == WORD_QUOTED) {
        tagging_add(tagging,
                    (Item){ ITEM_TEXT, TRUE, start, start + 1, COST_LITERAL + 2, .number.text = word->text });
        return;
    }
    gboolean is_sought =
        utterance_has(utterance, start - 1,
                      "contain|contains|containing|letter|word|substring|mention|mentions|mentioning") ||
        (utterance_has(utterance, start - 1, "with|in") &&
         utterance_has(utterance, start - 2, "start|starts|starting|begin|begins|beginning|end|ends|ending"));
    if (is_sought && word->kind != WORD_SYMBOL &&
        (!word_is_filler(word->folded) || word->is_capitalized || start + 1 == utterance->count ||
         utterance_has(utterance, start - 1, "letter")))
        tagging_add(tagging, (Item){ ITEM_TEXT, FALSE, start, start + 1, COST_LITERAL + 2,
                                     .number.text = word->text });
}

/* Mentions leave out the other schemas' tables, so its words have nothing more to say. */
static void
tag_schema(Tagging *tagging)
{
    NamedSchema schema = schema_named_in(tagging->context->registry, tagging->utterance);
    gboolean is_used = FALSE;
    FOR_EACH (const Table, table, &tagging->named) {
        if (schema_rules_out(&schema, table))
            return; /* the question before was about another */
        is_used |= g_strcmp0(table->schema, schema.name) == 0;
    }
    if (is_used)
        tagging_add(tagging, (Item){ ITEM_FILLER, 0, schema.start, schema.end,
                                     .remark = arena_printf(tagging->utterance->arena,
                                                            "The tables are those of %s.", schema.name) });
}

static gboolean
is_category(const Mention *mention)
{
    return mention->kind == MENTION_VALUE && mention->score >= VALUE_SCORE_SAME &&
           mention->column->examples->len > 1;
}

/* Of the columns and the categories that some words mention, it only matters that there is one. */
static gboolean
adds_to_rivals(const Mention *mention, const GPtrArray *rivals)
{
    if (mention->kind == MENTION_VALUE && (mention->column->roles & ROLE_LABEL))
        return TRUE;
    if (mention->kind != MENTION_COLUMN && !is_category(mention))
        return mention->kind != MENTION_VALUE;
    FOR_EACH (const Mention, other, rivals) {
        if (other->kind == mention->kind && other->start == mention->start && other->end == mention->end &&
            is_category(other) == is_category(mention) && other->is_negated == mention->is_negated &&
            (other->cost == 0 || mention->cost > 0))
            return FALSE;
    }
    return TRUE;
}

/* "Name" may mention thousands of columns, and "open" as many values, so each is weighed against only a few.
 */
static void
tag_mentions(Tagging *tagging, List mentions)
{
    g_autoptr(GPtrArray) rivals = g_ptr_array_new();
    g_autoptr(GHashTable) of_columns = g_hash_table_new(NULL, NULL);
    FOR_EACH (Mention, mention, &mentions) {
        if (adds_to_rivals(mention, rivals))
            g_ptr_array_add(rivals, mention);
        if (mention->kind == MENTION_COLUMN)
            g_hash_table_insert(of_columns, (gpointer)mention->column, mention);
    }
    guint count = rivals->len;
    FOR_EACH (const Mention, mention, &mentions) {
        gboolean is_one_of_many = mention->kind == MENTION_COLUMN || mention->kind == MENTION_VALUE;
        Mention *own_column = is_one_of_many ? g_hash_table_lookup(of_columns, mention->column) : NULL;
        if (own_column != NULL)
            g_ptr_array_add(rivals, own_column);
        tag_mention(tagging, mention,
                    is_one_of_many ? (List){ (void *)rivals->pdata, rivals->len } : mentions);
        g_ptr_array_set_size(rivals, (int)count);
    }
}

static void
tag_misspelt(Tagging *tagging, guint at)
{
    const Utterance *utterance = tagging->utterance;
    tag_mentions(tagging, mentions_of_near_names(tagging->context->registry, utterance, at));
    tag_mentions(tagging, mentions_of_near_values(tagging->context->registry, utterance, at));
    const char *meant = keyword_correct(utterance_word(utterance, at));
    if (meant != NULL)
        tag_keywords(tagging, at, meant,
                     (Item){ .cost = COST_MISSPELT, .remark = tagging_read_as(tagging, at, at + 1, meant) });
}

static int
compare_starts(gconstpointer a, gconstpointer b)
{
    return (int)(*(const Item *const *)a)->start - (int)(*(const Item *const *)b)->start;
}

static gboolean
is_outdone(const Mention *mention, List all)
{
    FOR_EACH (const Mention, other, &all) {
        if (other->kind != MENTION_VALUE && other->start <= mention->start && other->end >= mention->end &&
            other->cost + 1 < mention->cost)
            return TRUE;
    }
    return FALSE;
}

static List
tables_mentioned(Arena *arena, List mentions, gboolean only_by_name)
{
    List tables = { 0 };
    FOR_EACH (const Mention, mention, &mentions) {
        gboolean counts =
            !only_by_name || ((mention->kind == MENTION_TABLE || mention->kind == MENTION_TERM) &&
                              !is_outdone(mention, mentions));
        if (counts && mention->table != NULL && tables.len < MAX_NAMED_TABLES &&
            !list_has(tables, mention->table))
            tables = list_append(arena, tables, mention->table);
    }
    return tables;
}

/* The words of a defined phrase mean nothing else, even if the definition cannot be used. */
static void
keep_terms_whole(Tagging *tagging)
{
    g_autoptr(GPtrArray) all = g_ptr_array_copy(tagging->items, NULL, NULL);
    FOR_EACH (const Item, term, all) {
        if (term->kind != ITEM_UNUSABLE || term->mention->cost > 0 || term->end == term->start + 1)
            continue;
        for (guint i = tagging->items->len; i-- > 0;) {
            const Item *item = tagging->items->pdata[i];
            if (item->start >= term->start && item->end <= term->end &&
                item->end - item->start < term->end - term->start)
                g_ptr_array_remove_index(tagging->items, i);
        }
    }
}

Tagging *
tag_question(QueryContext *context, const Utterance *utterance, List earlier, List defining)
{
    Arena *arena = context->arena;
    List mentions = list_concat(arena, mentions_of_names(context->registry, utterance),
                                mentions_of_values(context->registry, utterance));

    /* If no table is named, a column or a value says what the question is about. */
    List named = tables_mentioned(arena, mentions, TRUE);
    named = named.len > 0 ? named : tables_mentioned(arena, mentions, FALSE);
    Tagging *tagging = g_new(Tagging, 1);
    *tagging =
        (Tagging){ context, utterance, g_ptr_array_new(), defining, list_concat(arena, earlier, named) };
    tag_mentions(tagging, mentions);
    for (guint at = 0; at < utterance->count; at++) {
        tag_keywords(tagging, at, utterance_word(utterance, at), (Item){ 0 });
        tag_literals(tagging, at);
        tag_earlier(tagging, at);
        tag_texts(tagging, at);
    }
    tag_aside(tagging);
    tag_schema(tagging);
    for (guint at = 0; at < utterance->count; at++)
        tag_purpose(tagging, at);
    /* A few words that stay unknown settle the matter, so the search can stop. */
    for (guint at = 0, unknown = 0; at < utterance->count && unknown < 3; at++) {
        if (utterance->words[at].kind == WORD_PLAIN && !tagging_covers(tagging, at))
            tag_misspelt(tagging, at);
        unknown += !tagging_covers(tagging, at);
    }
    keep_terms_whole(tagging);
    g_ptr_array_sort(tagging->items, compare_starts);
    return tagging;
}

void
tagging_free(Tagging *tagging)
{
    g_ptr_array_unref(tagging->items);
    g_free(tagging);
}
