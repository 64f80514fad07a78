#include "planner/tag.h"

#include <string.h>

#include "base/array.h"
#include "planner/columns.h"
#include "planner/english.h"
#include "search/words.h"

#define MAX_RIVALS 10
#define MAX_NAMED 16
#define MAX_NEARBY 64

enum { TABLE_NAMED = 2, TABLE_NEARBY = 4, TABLE_FAR = 5 };

static Span *
span_at(const Tagging *tagging, guint index)
{
    return &g_array_index(tagging->spans, Span, index);
}

int
tagging_table_cost(const Tagging *tagging, const Table *table)
{
    if (table == NULL)
        return 0;
    if (tagging->named->len == 0 || array_has(tagging->named, table))
        return TABLE_NAMED;
    FOR_EACH (ForeignKey, key, table->keys)
        if (array_has(tagging->named, key->from == table ? key->to : key->from))
            return TABLE_NEARBY;
    return TABLE_FAR;
}

static gboolean
fits_pins(const Tagging *tagging, const Span *span)
{
    for (guint i = span->start; i < span->end; i++) {
        const char *pin = tagging->question->words[i].pin;
        if (pin == NULL)
            continue;
        if (span->table == NULL)
            return FALSE;
        g_autofree char *own = span_pin(span);
        if (g_ascii_strcasecmp(pin, own) != 0)
            return FALSE;
    }
    return TRUE;
}

char *
span_pin(const Span *span)
{
    const char *part = span->term != NULL     ? span->term->name
                       : span->column != NULL ? span->column->name
                                              : "*";
    return g_strconcat(span->table->display, ".", part, NULL);
}

static gboolean
means_the_same(const Span *a, const Span *b)
{
    return a->argument == b->argument && a->table == b->table && a->column == b->column &&
           a->partner == b->partner && a->term == b->term;
}

void
tagging_add(Tagging *tagging, Span span)
{
    if (span.column != NULL)
        span.table = span.column->table;
    if (!fits_pins(tagging, &span))
        return;
    const Word *last = &tagging->question->words[span.end - 1];
    for (guint i = span.start; i < span.end; i++) {
        const Word *word = &tagging->question->words[i];
        span.plural |=
            word->kind == WORD_PLAIN && word->text[0] != '\'' && !g_str_equal(word->folded, word->singular);
    }
    const Word *verb = span.end > span.start + 1 && english_is(WORDS_SILENT, last->folded) ? last - 1 : last;
    span.verb |= (g_str_has_suffix(verb->folded, "ed") && !g_str_has_suffix(verb->folded, "eed")) ||
                 english_is(WORDS_IRREGULAR_VERBS, verb->folded);

    guint rivals = 0;
    Span *weakest = NULL;
    int weakest_cost = span.cost + tagging_table_cost(tagging, span.table);
    /* Taggers go from word to word, so a span's rivals are among the latest. */
    for (guint i = tagging->spans->len; i-- > 0 && span_at(tagging, i)->start == span.start;) {
        Span *rival = span_at(tagging, i);
        if (rival->end != span.end || rival->kind != span.kind)
            continue;
        if (means_the_same(rival, &span)) {
            if (span.cost < rival->cost)
                *rival = span;
            return;
        }
        int cost = rival->cost + tagging_table_cost(tagging, rival->table);
        rivals++;
        if (cost > weakest_cost) {
            weakest = rival;
            weakest_cost = cost;
        }
    }
    if (rivals < MAX_RIVALS)
        g_array_append_val(tagging->spans, span);
    else if (weakest != NULL)
        *weakest = span;
}

gboolean
tagging_covers(const Tagging *tagging, guint word)
{
    for (guint i = 0; i < tagging->spans->len; i++)
        if (span_at(tagging, i)->start <= word && word < span_at(tagging, i)->end)
            return TRUE;
    return FALSE;
}

/* Where a word that implies a column looks for it. */
static GPtrArray *
nearby_tables(const Tagging *tagging)
{
    GPtrArray *tables = g_ptr_array_new();
    const GPtrArray *all = tagging->registry->schema->tables;
    for (guint i = 0; i < tagging->spans->len && tables->len < MAX_NEARBY; i++)
        if (span_at(tagging, i)->table != NULL)
            array_add_once(tables, span_at(tagging, i)->table);
    FOR_EACH (Table, table, tagging->named) {
        array_add_once(tables, table);
        for (guint i = 0; i < table->keys->len && tables->len < MAX_NEARBY; i++) {
            const ForeignKey *key = table->keys->pdata[i];
            array_add_once(tables, key->from == table ? key->to : key->from);
        }
    }
    for (guint i = 0; tagging->named->len == 0 && all->len <= MAX_NEARBY && i < all->len; i++)
        array_add_once(tables, all->pdata[i]);
    return tables;
}

static gboolean
holds_people(const Table *table)
{
    g_autoptr(GPtrArray) words = words_split(table->name);
    g_autofree char *noun = words->len > 0 ? word_singular(words->pdata[words->len - 1]) : g_strdup("");
    return english_is(WORDS_PEOPLE, noun);
}

/* Adds `span` once for each column that it may be about. */
static void
add_about(Tagging *tagging, Span span, const char *about)
{
    const Registry *registry = tagging->registry;
    g_autoptr(GPtrArray) tables = nearby_tables(tagging);
    FOR_EACH (Table, table, tables) {
        Span one = span;
        one.table = table;
        if (g_str_equal(about, ABOUT_PEOPLE)) {
            if ((span.start == 0 || !g_str_equal(question_word(tagging->question, span.start), "who")) &&
                holds_people(table))
                tagging_add(tagging, one);
            continue;
        }
        FOR_EACH (Column, column, table->columns) {
            one.column = column;
            one.cost = span.cost;
            gboolean dated = column_holds_dates(registry, column);
            if (g_str_equal(about, ABOUT_TIME)) {
                gboolean main = column == table_time_column(registry, table);
                one.cost += main ? 0 : 2;
                if (main || dated)
                    tagging_add(tagging, one);
            } else if ((column_is_measure(registry, column) || (dated && english_list_has(about, "birth"))) &&
                       column_is_called(column, about)) {
                tagging_add(tagging, one);
            }
        }
    }
}

/* A command such as "show" opens a clause, which "who" and "where" as glue never do. */
static gboolean
is_in_place(const Question *question, const Span *glue)
{
    if (glue->start == 0)
        return glue->argument != GLUE_THAT;
    const GPtrArray *before = english_keywords(question_word(question, glue->start - 1));
    const Keyword *first = before != NULL && before->len > 0 ? before->pdata[0] : NULL;
    return glue->argument != GLUE_ASK || glue->cost == 0 || (first != NULL && first->kind == SPAN_GLUE);
}

/* "Records" is no filler where a table has that in its name, nor is "A" where it is a grade. */
static gboolean
is_outranked(const Tagging *tagging, const Span *glue)
{
    const Word *word = &tagging->question->words[glue->start];

    gboolean soft = glue->argument == 0 && glue->cost > 0;
    gboolean capitals = glue->start > 0 && g_ascii_isupper(word->text[0]) &&
                        !g_ascii_islower(word->text[1]) && strpbrk(tagging->question->text, "aeiou") != NULL;
    for (guint i = 0; (soft || capitals) && i < tagging->spans->len; i++) {
        const Span *span = span_at(tagging, i);
        gboolean same = span->end == glue->end && span->start == glue->start;
        if (soft ? (span->kind == SPAN_TABLE && span->end == glue->end) ||
                       (same && span->kind == SPAN_COLUMN && span->cost == SPAN_COST)
                 : same && span->kind == SPAN_VALUE)
            return TRUE;
    }
    return FALSE;
}

static void
tag_keywords(Tagging *tagging, guint start)
{
    const Question *question = tagging->question;
    g_autoptr(GString) phrase = g_string_new(question_word(question, start));
    const GPtrArray *keywords = NULL;
    for (guint end = start + 1; (keywords = english_keywords(phrase->str)) != NULL; end++) {
        FOR_EACH (Keyword, keyword, keywords) {
            Span span = { keyword->kind, start, end, keyword->cost, keyword->argument };
            span.verb = keyword->kind == SPAN_TABLE && !g_str_equal(keyword->about, ABOUT_PEOPLE);
            if (keyword->about != NULL)
                add_about(tagging, span, keyword->about);
            else if (keyword->kind != SPAN_GLUE ||
                     (is_in_place(question, &span) && !is_outranked(tagging, &span)))
                tagging_add(tagging, span);
        }
        g_string_append_c(phrase, ' ');
        g_string_append(phrase, question_word(question, end));
    }
}

static void
tag_number(Tagging *tagging, guint at)
{
    const Question *question = tagging->question;
    const Word *word = &question->words[at];
    Span span = { SPAN_NUMBER, at, at + 1, SPAN_COST, .texts = { word->folded } };
    int spelt = english_number(question_word(question, at));
    if (spelt >= 0)
        span.texts[0] = question_keep(question, g_strdup_printf("%d", spelt));
    else if (word->kind != WORD_NUMBER)
        return;

    const char *scale = question_word(question, span.end);
    if (english_list_has("hundred|thousand|million", scale) && strchr(span.texts[0], '.') == NULL) {
        const char *zeros = scale[0] == 'h' ? "00" : scale[0] == 't' ? "000" : "000000";
        span.texts[0] = question_keep(question, g_strconcat(span.texts[0], zeros, NULL));
        span.end++;
    }
    gboolean currency =
        span.end < question->count && english_is(WORDS_CURRENCIES, question->words[span.end].singular);
    Period year;
    if (!currency && !word->money && period_read(question, at, tagging->today, &year) == span.end)
        span.period = year;
    tagging_add(tagging, span);
    if (currency || word->money) {
        span.end += currency;
        tagging_add(tagging, span);
        span.cost++;
        add_about(tagging, span, english_class(WORDS_MONEY));
    }
}

static void
tag_period(Tagging *tagging, guint at)
{
    const Question *question = tagging->question;
    Span span = { SPAN_PERIOD, at, .cost = SPAN_COST };
    span.end = period_read(question, at, tagging->today, &span.period);
    if (english_list_has("recent|recently|lately", question_word(question, at))) {
        span.end = at + 1;
        span.period = period_of_last_days(tagging->today, PERIOD_RECENT_DAYS);
        span.assumption = "Recent means the last " G_STRINGIFY(PERIOD_RECENT_DAYS) " days.";
    }
    /* A year by itself is a number, which has its period too. */
    if (span.end > at + (question->words[at].kind == WORD_NUMBER))
        tagging_add(tagging, span);
}

/* Any text may be searched for: in quotes, or one bare word right after "contains". */
static void
tag_text(Tagging *tagging, guint at)
{
    const Word *word = &tagging->question->words[at];
    gboolean known = FALSE;
    gboolean sought = FALSE;
    gboolean announced =
        english_list_has("letter|word|substring|phrase", question_word(tagging->question, at - 1));
    for (guint i = 0; i < tagging->spans->len; i++) {
        const Span *before = span_at(tagging, i);
        sought |= before->kind == SPAN_COMPARE && before->end == at && before->argument >= COMPARE_CONTAINS;
        known |= before->start == at && (before->kind == SPAN_TABLE ||
                                         (before->kind == SPAN_GLUE && at + 1 < tagging->question->count &&
                                          g_ascii_isalnum(word[1].text[0])));
    }
    if (word->kind == WORD_QUOTED ? word->text[0] != '\0'
                                  : (announced || (sought && (!known || g_ascii_isupper(word->text[0])))) &&
                                        g_unichar_isalnum(g_utf8_get_char(word->text)))
        tagging_add(tagging, (Span){ SPAN_TEXT, at, at + 1, SPAN_COST + 2, word->kind == WORD_QUOTED,
                                     .texts = { word->text } });
}

static int
compare_starts(gconstpointer a, gconstpointer b)
{
    return (int)((const Span *)a)->start - (int)((const Span *)b)->start;
}

/* A table is named by its best match: "items" names order_items only if there is no table of items. */
static void
note_named_tables(Tagging *tagging)
{
    for (guint i = 0; i < tagging->spans->len && tagging->named->len < MAX_NAMED; i++) {
        const Span *span = span_at(tagging, i);
        gboolean best = span->table != NULL;
        for (guint j = 0; j < tagging->spans->len && best; j++) {
            const Span *other = span_at(tagging, j);
            best = other->start > span->start || other->end < span->end || other->cost >= span->cost;
        }
        if (best)
            array_add_once(tagging->named, span->table);
    }
}

Tagging *
tag_question(const Registry *registry, const Question *question, const GDate *today, const GPtrArray *context)
{
    Tagging *tagging = g_new(Tagging, 1);
    *tagging = (Tagging){ registry,
                          lexicon_of(registry),
                          question,
                          today,
                          g_array_sized_new(FALSE, FALSE, sizeof(Span), 64),
                          g_ptr_array_new() };
    tag_tables_and_terms(tagging);
    note_named_tables(tagging);
    if (context != NULL)
        g_ptr_array_extend(tagging->named, (GPtrArray *)context, NULL, NULL);
    tag_columns(tagging);
    tag_values(tagging);
    for (guint at = 0; at < question->count; at++) {
        tag_keywords(tagging, at);
        tag_number(tagging, at);
        tag_period(tagging, at);
        tag_text(tagging, at);
    }
    tag_misspelt_names(tagging);
    tag_misspelt_values(tagging);
    g_array_sort(tagging->spans, compare_starts);
    return tagging;
}

void
tagging_free(Tagging *tagging)
{
    g_array_unref(tagging->spans);
    g_ptr_array_unref(tagging->named);
    g_free(tagging);
}

GPtrArray *
tagging_unknown_words(const Tagging *tagging)
{
    GPtrArray *unknown = g_ptr_array_new_with_free_func(g_free);
    for (guint start = 0, end = 0; start < tagging->question->count; start = ++end) {
        while (end < tagging->question->count && !tagging_covers(tagging, end))
            end++;
        if (end > start)
            g_ptr_array_add(unknown, g_strdup(question_excerpt(tagging->question, start, end)));
    }
    return unknown;
}
