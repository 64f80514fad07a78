/* Finds the runs of words that are stored values. */
#include "planner/tag.h"

#include "base/text.h"
#include "english/words.h"
#include "planner/columns.h"
#include "planner/english.h"

#define MAX_VALUE_WORDS 10
#define MAX_MISSPELT_WORDS 3
#define LEAST_SIMILARITY 0.8

enum { COST_VALUE = SPAN_COST + 1, COST_ALIAS = COST_VALUE + 1, COST_SIMILAR = COST_VALUE + 2 };

/* A copy of `span` for each column among the best matches, with all the spellings that it has for the phrase.
 */
static GArray *
spans_by_column(Span span, const GArray *matches)
{
    GArray *spans = g_array_new(FALSE, FALSE, sizeof(Span));
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL); /* from 1 */
    const ValueMatch *all = (const ValueMatch *)matches->data;
    for (guint i = 0; i < matches->len && all[i].score >= MAX(all[0].score, LEAST_SIMILARITY); i++) {
        span.column = all[i].column;
        guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, span.column));
        if (place == 0) {
            place = g_array_append_val(spans, span)->len;
            g_hash_table_insert(places, (gpointer)span.column, GUINT_TO_POINTER(place));
        }
        FOR_ITEMS (const char *, text, g_array_index(spans, Span, place - 1).texts, SPAN_MAX_SPELLINGS) {
            if (*text == NULL) {
                *text = all[i].value;
                break;
            }
        }
    }
    return spans;
}

/* Among `spans`, the first whose value names a row, other than one of `table`; or NULL. */
static const Column *
label_outside(const GArray *spans, const Table *table)
{
    FOR_ITEMS (const Span, other, (Span *)spans->data, spans->len)
        if ((other->column->roles & ROLE_LABEL) && other->column->table != table)
            return other->column;
    return NULL;
}

/* "The books of Homer" are not those that are called Homer. */
static gboolean
owns_its_table(const Tagging *tagging, const Span *value)
{
    if (!english_list_has("do|does|did|has|have|by|of|from|in|on|for",
                          question_word(tagging->question, value->start - 1)))
        return FALSE;
    FOR_ITEMS (const Span, span, (Span *)tagging->spans->data, tagging->spans->len)
        if (span->kind == SPAN_TABLE && span->plural && span->table == value->column->table &&
            span->end < value->start)
            return TRUE;
    return FALSE;
}

static void
add_matches(Tagging *tagging, Span span, const GArray *matches)
{
    if (matches->len == 0)
        return;
    g_autoptr(GArray) spans = spans_by_column(span, matches);
    const Column *label = label_outside(spans, NULL);
    const Column *next_label = label != NULL ? label_outside(spans, label->table) : NULL;
    for (guint i = 0; i < spans->len; i++) {
        Span one = g_array_index(spans, Span, i);
        const Column *rival = label != NULL && label->table == one.column->table ? next_label : label;
        gboolean is_label = (one.column->roles & ROLE_LABEL) != 0;
        if (rival != NULL && is_label && !column_is_key(one.column) && owns_its_table(tagging, &one))
            continue;
        if (rival != NULL && !is_label && !column_is_key(one.column))
            one.assumption =
                question_keep(tagging->question,
                              g_strdup_printf("“%s” was looked for in %s.%s, though it is also in %s.%s.",
                                              one.texts[0], one.column->table->display, one.column->name,
                                              rival->table->display, rival->name));
        else if (span.cost > COST_VALUE)
            one.assumption = question_keep(
                tagging->question,
                g_strdup_printf("“%s” was read as “%s”.",
                                question_excerpt(tagging->question, span.start, span.end), one.texts[0]));
        /* A lone letter such as "F" says little, unless its column is about that. */
        if (span.cost != COST_ALIAS || one.texts[0][1] != '\0' || column_is_called(one.column, "sex|gender"))
            tagging_add(tagging, one);
    }
}

static const char *
phrase_of(const Question *question, guint start, guint end)
{
    const Word *first = &question->words[start];
    return end == start + 1 ? first->text : question_excerpt(question, start, end);
}

/* "A" and "IN" may be stored values, but "a" and "in" are not meant as such. */
static gboolean
may_be_value(const Question *question, guint start, guint end)
{
    for (guint i = start; i < end; i++) {
        const Word *word = &question->words[i];
        gboolean capital = i > 0 && g_unichar_isupper(g_utf8_get_char(word->text));
        if (word->kind == WORD_QUOTED || capital ||
            (g_unichar_isalnum(g_utf8_get_char(word->text)) && !word_is_filler(word->folded) &&
             (word->kind != WORD_NUMBER || end > start + 1)))
            return TRUE;
    }
    return FALSE;
}

static void
tag_phrase(Tagging *tagging, guint start, guint end)
{
    const ValueIndex *values = tagging->registry->values;
    const char *phrase = phrase_of(tagging->question, start, end);
    g_autoptr(GArray) matches = values_find(values, phrase, VALUES_SAME);
    add_matches(tagging, (Span){ SPAN_VALUE, start, end, COST_VALUE }, matches);
    if (end - start > 2)
        return;

    g_autofree char *folded = text_fold(phrase);
    const GPtrArray *aliases = english_aliases(folded);
    for (guint i = 0; aliases != NULL && i < aliases->len; i++) {
        g_autoptr(GArray) others = values_find(values, aliases->pdata[i], VALUES_SAME);
        add_matches(tagging, (Span){ SPAN_VALUE, start, end, COST_ALIAS }, others);
    }
}

void
tag_values(Tagging *tagging)
{
    const Question *question = tagging->question;
    for (guint start = 0; tagging->registry->values != NULL && start < question->count; start++)
        for (guint end = start + 1; end <= MIN(question->count, start + MAX_VALUE_WORDS); end++)
            if (may_be_value(question, start, end))
                tag_phrase(tagging, start, end);
}

void
tag_misspelt_values(Tagging *tagging)
{
    const Question *question = tagging->question;
    for (guint at = 0; tagging->registry->values != NULL && at < question->count; at++) {
        if (question->words[at].kind != WORD_PLAIN || tagging_covers(tagging, at))
            continue;
        for (guint start = at - MIN(at, MAX_MISSPELT_WORDS - 1); start <= at; start++) {
            for (guint end = at + 1; end <= MIN(question->count, start + MAX_MISSPELT_WORDS); end++) {
                if (!may_be_value(question, start, start + 1) || !may_be_value(question, end - 1, end))
                    continue;
                g_autoptr(GArray) matches =
                    values_find(tagging->registry->values, phrase_of(question, start, end), VALUES_SIMILAR);
                add_matches(tagging, (Span){ SPAN_VALUE, start, end, COST_SIMILAR }, matches);
            }
        }
        /* One word that stays unknown settles the matter, so the search can stop. */
        if (!tagging_covers(tagging, at) && question->count > QUESTION_MAX_WORDS / 4)
            return;
    }
}
