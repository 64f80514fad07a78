/* Matches runs of words with the lexicon's names, in any order and with words left out. */
#include "planner/tag.h"

#include <string.h>

#include "base/array.h"
#include "english/words.h"
#include "planner/columns.h"
#include "planner/english.h"

#define MAX_COLUMNS_TRIED 500
#define MAX_FORMS 12
#define MAX_NAME_COST 8
#define LEAST_MISSPELT 6 /* letters: shorter words are too often other words */

enum {
    COST_REORDERED = 1,
    COST_STEM = 2,
    COST_SYNONYM = 2,
    COST_SHORTENED = 3,
    COST_MISSPELT = 3,
    COST_SUFFIX = 4
};

/* A word of the lexicon that one word of the question, or two run together, may be. */
typedef struct {
    const Postings *postings;
    int cost;
    guint width;
} Form;

typedef struct {
    Form forms[MAX_FORMS];
    guint count;
    const char *assumption;
} Forms;

typedef struct {
    Tagging *tagging;
    Forms words[QUESTION_MAX_WORDS];
    gboolean tables, columns; /* which names to look for; terms go with tables */
} Matcher;

static void
add_form(const Matcher *matcher, Forms *forms, const char *text, int cost, guint width)
{
    const Postings *postings = lexicon_find(matcher->tagging->lexicon, text);
    for (guint i = 0; i < forms->count; i++)
        if (forms->forms[i].postings == postings)
            return;
    if (postings != NULL && forms->count < MAX_FORMS)
        forms->forms[forms->count++] = (Form){ postings, cost, width };
}

/* "directed" may be said of a director, and "director" of what is directed. */
static void
add_agent_forms(const Matcher *matcher, Forms *forms, const Word *word)
{
    static const char *const endings[] = { "ed", "er", "or" };
    gsize length = strlen(word->singular);
    if (length < 6 || !english_list_has("ed|er|or", word->singular + length - 2))
        return;
    for (gsize i = 0; i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *other = g_strdup(word->singular);
        memcpy(other + length - 2, endings[i], 2);
        add_form(matcher, forms, other, COST_SHORTENED, 1);
    }
}

static void
find_forms(Matcher *matcher, guint at)
{
    const Question *question = matcher->tagging->question;
    const Word *word = &question->words[at];
    Forms *forms = &matcher->words[at];
    *forms = (Forms){ 0 };
    if (word->kind == WORD_QUOTED)
        return;
    add_form(matcher, forms, word->singular, 0, 1);
    add_form(matcher, forms, word->stem, COST_STEM, 1);
    if (at + 1 < question->count) {
        g_autofree char *joined = g_strconcat(word->folded, word[1].singular, NULL);
        add_form(matcher, forms, joined, 0, 2);
    }
    if (word_expand(word->singular) != NULL)
        add_form(matcher, forms, word_expand(word->singular), 1, 1);
    const GPtrArray *synonyms = english_synonyms(word->singular);
    for (guint i = 0; synonyms != NULL && i < synonyms->len; i++)
        add_form(matcher, forms, synonyms->pdata[i], COST_SYNONYM, 1);
    add_agent_forms(matcher, forms, word);
}

/* The cost of taking `form` for `word`, or -1 if it is another word. */
static int
form_cost(const Form *form, const NameWord *word)
{
    if (form->postings == word->singular)
        return form->cost;
    return form->postings == word->stem ? MAX(form->cost, COST_STEM) : -1;
}

typedef struct {
    guint said; /* a bit for each of the name's words */
    guint last; /* the one said last */
    int cost;
} Match;

/* Matches the word at `at` with one that is still unsaid. Returns how many words that took, perhaps 0. */
static guint
match_word(const Forms *forms, const Name *name, Match *match)
{
    for (const Form *form = forms->forms; form < forms->forms + forms->count; form++) {
        for (guint i = 0; i < name->count; i++) {
            int cost = (match->said & 1U << i) ? -1 : form_cost(form, &name->words[i]);
            if (cost < 0)
                continue;
            match->cost += cost + (match->said != 0 && i < match->last ? COST_REORDERED : 0);
            match->said |= 1U << i;
            match->last = i;
            return form->width;
        }
    }
    return 0;
}

/* What it costs a column that its words also name a table: "customer" is sooner the table than customer_id.
 */
static int
rivalry_cost(const Matcher *matcher, const Span *column, gboolean whole)
{
    const ForeignKey *key = column_foreign_key(column->column);
    const GArray *spans = matcher->tagging->spans;
    int cost = key != NULL && array_has(matcher->tagging->named, key->to) && key->to != key->from;
    for (guint i = 0; i < spans->len; i++) {
        const Span *span = &g_array_index(spans, Span, i);
        if (span->kind != SPAN_TABLE || span->start != column->start || span->end != column->end)
            continue;
        if ((key != NULL && span->table == key->to) || (!whole && span->cost == SPAN_COST))
            return MAX_NAME_COST;
        cost |= span->table == column->table && span->cost <= column->cost;
    }
    return cost;
}

/* A "phone number" is the phone, but the "stock value" is not the stock. */
static gboolean
takes_suffix(const Column *column, const char *suffix)
{
    return !column_is_key(column) &&
           !(g_str_equal(suffix, "value") && column_is_called(column, english_class(WORDS_UNITS)));
}

static void
add_match(const Matcher *matcher, const Name *name, const Match *match, guint start, guint end)
{
    Span span = { name->term != NULL     ? SPAN_TERM
                  : name->column != NULL ? SPAN_COLUMN
                                         : SPAN_TABLE,
                  start,
                  end,
                  SPAN_COST + name->cost + match->cost,
                  .table = name->table,
                  .column = name->column,
                  .partner = name->partner,
                  .term = name->term };
    gboolean telling = FALSE;
    gboolean whole = match->said + 1 == 1U << name->count;
    for (guint i = 0; i < name->count; i++) {
        gboolean said = (match->said & 1U << i) != 0;
        span.cost += said ? 0 : name->words[i].omission;
        span.names_table |= said && name->words[i].of_table;
        telling |= said && name->words[i].telling;
        /* A term is a definition: half of its name is something else. */
        if ((name->term != NULL || name->partner != NULL) && !said && name->words[i].telling)
            return;
    }
    gboolean only_small_words = TRUE;
    for (guint i = start; i < end; i++) {
        const char *word = question_word(matcher->tagging->question, i);
        only_small_words &= word_is_filler(word) && english_keywords(word) != NULL;
        if (matcher->words[i].assumption != NULL)
            span.assumption = matcher->words[i].assumption;
    }
    if (!whole && (!telling || only_small_words))
        return;
    if (name->column != NULL && span.cost <= MAX_NAME_COST)
        span.cost += rivalry_cost(matcher, &span, whole);
    /* Of the tables that a word is part of, the likeliest is one of things, and not one that links them. */
    if (span.kind == SPAN_TABLE && !whole && table_column_with_role(name->table, ROLE_LABEL) != NULL)
        span.cost--;
    if (span.cost > MAX_NAME_COST)
        return;
    /* What people defined outranks what the words would otherwise mean. */
    span.cost -= name->term != NULL ? 2 : 0;
    tagging_add(matcher->tagging, span);
    const Question *question = matcher->tagging->question;
    if (name->term == NULL && span.cost <= MAX_NAME_COST - COST_SUFFIX && end < question->count &&
        english_is(name->column != NULL ? WORDS_COLUMN_SUFFIXES : WORDS_TABLE_SUFFIXES,
                   question->words[end].singular) &&
        (name->column == NULL || takes_suffix(name->column, question->words[end].singular))) {
        span.end++;
        span.cost += COST_SUFFIX;
        tagging_add(matcher->tagging, span);
    }
}

static void
match_name(const Matcher *matcher, const Name *name, guint start)
{
    const Question *question = matcher->tagging->question;
    Match match = { 0 };
    for (guint at = start; at < question->count;) {
        guint width = match_word(&matcher->words[at], name, &match);
        if (width > 0) {
            at += width;
            add_match(matcher, name, &match, start, at);
            continue;
        }
        /* The number of rooms is no room number. */
        gboolean counts =
            g_str_equal(question_word(question, at - 1), "number") && match.last > 0 && match.cost == 0;
        if (match.said == 0 || counts || !english_list_has("of|the|'s", question_word(question, at)))
            return;
        at++;
    }
}

static void
match_from(const Matcher *matcher, guint start)
{
    const Forms *forms = &matcher->words[start];
    const Tagging *tagging = matcher->tagging;
    for (guint i = 0; i < forms->count; i++) {
        guint tried = 0;
        FOR_EACH (Name, name, forms->forms[i].postings) {
            if (name->column != NULL ? !matcher->columns : !matcher->tables)
                continue;
            /* Thousands of tables may have a "name": past the first few, only the named ones matter. */
            if (name->column == NULL || tried++ < MAX_COLUMNS_TRIED || array_has(tagging->named, name->table))
                match_name(matcher, name, start);
        }
    }
}

static void
find_all_forms(Matcher *matcher)
{
    for (guint at = 0; at < matcher->tagging->question->count; at++)
        find_forms(matcher, at);
}

static void
match_all(Matcher *matcher)
{
    find_all_forms(matcher);
    for (guint at = 0; at < matcher->tagging->question->count; at++)
        match_from(matcher, at);
}

void
tag_tables_and_terms(Tagging *tagging)
{
    match_all(&(Matcher){ tagging, .tables = TRUE });
}

void
tag_columns(Tagging *tagging)
{
    match_all(&(Matcher){ tagging, .columns = TRUE });
}

/* For a word that nothing else explains: a name's short form of it, or the word that it is a slip for. */
static void
guess_forms(Matcher *matcher, guint at)
{
    const Question *question = matcher->tagging->question;
    const Word *word = &question->words[at];
    Forms *forms = &matcher->words[at];
    gsize length = strlen(word->singular);
    const char *meant =
        length >= LEAST_MISSPELT ? lexicon_correct(matcher->tagging->lexicon, word->singular) : NULL;
    for (gsize kept = 3; meant == NULL && kept <= 5 && kept + 3 <= length; kept++) {
        g_autofree char *start = g_strndup(word->singular, kept);
        if (lexicon_find(matcher->tagging->lexicon, start) != NULL)
            meant = question_keep(question, g_steal_pointer(&start));
    }
    if (meant == NULL)
        return;
    add_form(matcher, forms, meant, COST_MISSPELT, 1);
    forms->assumption = question_keep(question, g_strdup_printf("“%s” was read as “%s”.", word->text, meant));
}

void
tag_misspelt_names(Tagging *tagging)
{
    Matcher matcher = { tagging, .tables = TRUE, .columns = TRUE };
    gboolean prepared = FALSE;
    for (guint at = 0; at < tagging->question->count; at++) {
        if (tagging->question->words[at].kind != WORD_PLAIN || tagging_covers(tagging, at))
            continue;
        if (!prepared)
            find_all_forms(&matcher);
        prepared = TRUE;
        guess_forms(&matcher, at);
        for (guint start = at - MIN(at, 2); start <= at && matcher.words[at].assumption != NULL; start++)
            match_from(&matcher, start);
    }
}
