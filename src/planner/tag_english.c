/* Finds the spans that need no name from the source: keywords, numbers, periods and text. */
#include "planner/tag.h"

#include <string.h>

#include "base/array.h"
#include "planner/columns.h"
#include "planner/english.h"
#include "planner/names.h"

#define MAX_NEARBY 64
#define RECENT_YEARS 10
#define COST_TEXT (SPAN_COST + 2)

/* Where a word that implies a column looks for it. A small schema may be searched `throughout`. */
static GPtrArray *
nearby_tables(const Tagging *tagging, gboolean throughout)
{
    GPtrArray *tables = g_ptr_array_new();
    const GPtrArray *all = tagging->registry->schema->tables;
    for (guint i = 0; i < tagging->spans->len && tables->len < MAX_NEARBY; i++)
        if (tagging_span(tagging, i)->table != NULL)
            array_add_once(tables, tagging_span(tagging, i)->table);
    FOR_EACH (Table, table, tagging->named) {
        array_add_once(tables, table);
        for (guint i = 0; i < table->keys->len && tables->len < MAX_NEARBY; i++) {
            const ForeignKey *key = table->keys->pdata[i];
            array_add_once(tables, key->from == table ? key->to : key->from);
        }
    }
    for (guint i = 0; (throughout || tagging->named->len == 0) && all->len <= MAX_NEARBY && i < all->len; i++)
        array_add_once(tables, all->pdata[i]);
    return tables;
}

static void
add_about_time(Tagging *tagging, Span span)
{
    const Column *main = table_time_column(tagging->registry, span.table);
    FOR_EACH (Column, column, span.table->columns) {
        if (column != main && !column_holds_dates(tagging->registry, column))
            continue;
        Span one = span;
        one.column = column;
        one.cost += column == main ? 0 : 2;
        if (span.kind == SPAN_EXTREME)
            one.assumption = question_keep(
                tagging->question, g_strdup_printf("Time goes by %s.%s.", span.table->display, column->name));
        tagging_add(tagging, one);
    }
}

/* Only where the database has no meaning of its own for the word. */
static void
add_about_takings(Tagging *tagging, Span span)
{
    FOR_ITEMS (const Span, other, (Span *)tagging->spans->data, tagging->spans->len)
        if (other->start <= span.start && span.start < other->end && other->argument == 0 &&
            other->cost < span.cost)
            return;
    span.column = table_amount_column(tagging->registry, span.table);
    if (span.column == NULL || !name_ends_in(span.table->name, english_class(WORDS_TAKINGS)))
        return;
    if (span.argument == AGGREGATE_SUM)
        span.assumption = question_keep(
            tagging->question, g_strdup_printf("“%s” was read as the sum of %s.%s, whether paid or not.",
                                               tagging->question->words[span.start].text, span.table->display,
                                               span.column->name));
    tagging_add(tagging, span);
}

static void
add_about_measures(Tagging *tagging, Span span, const char *words)
{
    const Registry *registry = tagging->registry;
    FOR_EACH (Column, column, span.table->columns) {
        span.column = column;
        if ((column_is_measure(registry, column) ||
             (column_holds_dates(registry, column) && english_list_has(words, "birth"))) &&
            column_is_called(column, words))
            tagging_add(tagging, span);
    }
}

/* Adds `span` once for each table or column that it may be about. */
static void
add_about(Tagging *tagging, Span span, const char *about)
{
    gboolean relative = span.start > 0 && g_str_equal(question_word(tagging->question, span.start), "who");
    g_autoptr(GPtrArray) tables = nearby_tables(tagging, span.verb);
    FOR_EACH (Table, table, tables) {
        span.table = table;
        if (g_str_equal(about, ABOUT_TIME))
            add_about_time(tagging, span);
        else if (g_str_equal(about, ABOUT_TAKINGS))
            add_about_takings(tagging, span);
        else if (about[0] != '@')
            add_about_measures(tagging, span, about);
        else if (g_str_equal(about, ABOUT_PEOPLE)
                     ? !relative && table_holds_people(table)
                     : name_ends_in(table->name, "sale") &&
                           table_measure_called(tagging->registry, table, "quantity|unit") == NULL)
            tagging_add(tagging, span);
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
        const Span *span = tagging_span(tagging, i);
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
            span.verb = keyword->kind == SPAN_TABLE && keyword->argument == TABLE_SELLS;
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

/* "Since 2000" is a year and "over 2000" an amount. With neither kind of word, only a recent year is one. */
static gboolean
looks_like_year(const Tagging *tagging, guint at, guint year)
{
    const Question *question = tagging->question;
    const char *before = question_word(question, at - 1);
    if (english_list_has("than|to|between", before))
        before = question_word(question, at - 2);
    const char *after =
        g_str_equal(question_word(question, at + 1), "or") ? question_word(question, at + 2) : "";
    if (english_is(WORDS_OF_TIME, before) || english_is(WORDS_OF_TIME, after))
        return TRUE;
    guint this_year = g_date_get_year(tagging->today);
    return year <= this_year && year + RECENT_YEARS >= this_year && !english_is(WORDS_OF_AMOUNT, before) &&
           !english_is(WORDS_OF_AMOUNT, after);
}

static void
tag_number(Tagging *tagging, guint at)
{
    const Question *question = tagging->question;
    const Word *word = &question->words[at];
    Span span = { SPAN_NUMBER, at, at + 1, SPAN_COST, .texts = { word->folded } };
    int spelt = english_number(question_word(question, at));
    if (spelt == 1 && english_list_has("each|every|in|which", question_word(question, at - 1)))
        return;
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
    if (!currency && !word->money && period_read(question, at, tagging->today, &year) == span.end) {
        span.period = year;
        span.argument = looks_like_year(tagging, at, day_year(year.from));
    }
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

/* Whether a word with no quotes round it is text to search for, as it is right after "contains". */
static gboolean
is_sought(const Tagging *tagging, guint at)
{
    const Question *question = tagging->question;
    const Word *word = &question->words[at];
    gboolean after_search = FALSE;
    gboolean has_other_use = FALSE;
    FOR_ITEMS (const Span, span, (Span *)tagging->spans->data, tagging->spans->len) {
        after_search |= span->kind == SPAN_COMPARE && span->end == at && span->argument >= COMPARE_CONTAINS;
        has_other_use |= span->start == at &&
                         (span->kind == SPAN_TABLE ||
                          (span->kind == SPAN_GLUE && g_ascii_isalnum(*question_word(question, at + 1))));
    }
    return g_unichar_isalnum(g_utf8_get_char(word->text)) &&
           (english_is(WORDS_TEXT, question_word(question, at - 1)) ||
            (after_search && (!has_other_use || g_ascii_isupper(word->text[0]))));
}

static void
tag_text(Tagging *tagging, guint at)
{
    const Question *question = tagging->question;
    const Word *word = &question->words[at];
    Span span = { SPAN_TEXT, at, at + 1, COST_TEXT, word->kind == WORD_QUOTED, .texts = { word->text } };
    if (word->kind == WORD_QUOTED ? word->text[0] == '\0' : !is_sought(tagging, at))
        return;
    /* Bare text runs up to a space: "example.com". */
    gsize space = word->start + strcspn(question->text + word->start, " \t\n");
    for (guint i = at + 1;
         word->kind != WORD_QUOTED && i < question->count && question->words[i].end <= space; i++)
        if (g_unichar_isalnum(g_utf8_get_char(question->words[i].text)))
            span.end = i + 1;
    if (span.end > at + 1)
        span.texts[0] = question_excerpt(question, at, span.end);
    tagging_add(tagging, span);
}

void
tag_english(Tagging *tagging)
{
    for (guint at = 0; at < tagging->question->count; at++) {
        tag_keywords(tagging, at);
        tag_number(tagging, at);
        tag_period(tagging, at);
        tag_text(tagging, at);
    }
}
