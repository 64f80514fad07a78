#include "pipeline/intent/topic.h"

#include "base/array.h"
#include "base/regex.h"
#include "base/text.h"
#include "english/numbers.h"
#include "english/periods.h"
#include "english/synonyms.h"
#include "english/word_runs.h"
#include "english/words.h"

#define MOST_HOPS 2

#define ASKING "\\A.*?\\b(?:what|how|why)(?: [\\w-]+){0,3}? (?:do|does|did|are|is|were|have|has) "
#define ABOUT "(?:about|regarding|concerning)\\b(?! \\d)"
#define OPINIONS "(?:complaints?|opinions?|feedback|comments?|remarks?|praise|criticisms?|sentiment|gripes?)"

/* Each has two groups: the subject and the matter. The first that matches wins. */
static struct {
    gboolean of_opinion;
    Regex pattern;
} wordings[] = {
    { TRUE, REGEX(ASKING "(?!the \\w+ of )((?:(?!\\b(?:who|that|which) (?:say|said|think)).)*?) "
                         "(?:(?:have|had) to )?(?:say(?:ing)?|said|think(?:ing)?|thought|feel|felt|"
                         "complain(?:ing|ed)?|prais(?:e|ed|ing)|mention(?:ed|ing)?|dislike|hate|"
                         "(?:write|written|writing|like|love|tell us|told us|report(?:ed)?|(?:un)?happy)"
                         "(?= (?:(?:the )?(?:most|least|best) )?" ABOUT "))\\b(.*)") },
    { TRUE, REGEX("\\A(.*?)\\b(?:complain(?:s|ed|ing)?|said|says?|talk(?:s|ed|ing)?) " ABOUT "(.*)") },
    { TRUE, REGEX("\\A(.*?\\b" OPINIONS "\\b.*?) (?:" ABOUT "|(?:that )?mention(?:s|ed|ing)?\\b)(.*)") },
    { TRUE, REGEX("\\A.*?\\bsummari[sz]e (.*?\\b" OPINIONS ")\\b(.*)") },
    { FALSE, REGEX("\\A(.*?) (?:(?:that|which) )?(?:(?:are|is) )?(?:" ABOUT "|(?:mention(?:s|ed|ing)?|"
                   "discuss(?:es|ing)?|describ(?:es?|ing)|similar to)\\b)(.*)") },
};

/* Words of such questions that say neither which rows nor what topic. */
static Regex is_idle = REGEX(
    "\\A(?:" OPINIONS "|people|users?|reviewers?|folks|(?:any|every|some)(?:one|body|thing)|texts?|"
    "passages?|search|look|summari[sz]e|main|common|usual(?:ly)?|generally|mostly|most|least|best|"
    "overall|typical(?:ly)?|really|actually|things?|instead|same|only|now|ok|okay|regarding|concerning)\\z");

static Regex excludes = REGEX("\\b(?:except|excluding|other than)(?: the)?\\b");
static Regex leads_condition = REGEX("\\A(?:in|from|by|for|with|or|and|not)\\z");

gboolean
wording_wants_figures(const char *question)
{
    static Regex wants_figures =
        REGEX("\\b(?:how (?:many|often)|count|number of|average|percent(?:age)?|share of|proportion|total|"
              "(?:most|fewest) " OPINIONS ")\\b");
    return regex_matches(&wants_figures, question);
}

Wording
wording_read(const char *question)
{
    for (gsize i = 0; i < G_N_ELEMENTS(wordings); i++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(regex_compiled(&wordings[i].pattern), question, 0, &match))
            continue;
        char *matter = g_match_info_fetch(match, 2);
        g_autofree char *opening = g_strndup(question, strlen(question) - strlen(matter));
        return (Wording){ !wording_wants_figures(opening), wordings[i].of_opinion,
                          g_match_info_fetch(match, 1), matter };
    }
    return (Wording){ FALSE, FALSE, g_strdup(""), g_strdup(question) };
}

void
wording_clear(Wording *wording)
{
    g_free(wording->subject);
    g_free(wording->matter);
}

/* " customer review " for "Customers' reviews". */
static char *
singular_words(const char *text)
{
    GString *out = g_string_new(" ");
    g_autoptr(GPtrArray) words = words_split(text);
    FOR_EACH (const char, word, words) {
        g_autofree char *singular = word_singular(word);
        g_string_append_printf(out, "%s ", singular);
    }
    return g_string_free(out, FALSE);
}

gboolean
text_has_phrase(const char *text, const char *phrase)
{
    g_autofree char *words = singular_words(text);
    g_autofree char *sought = singular_words(phrase);
    return strlen(sought) > 1 && strstr(words, sought) != NULL;
}

gboolean
text_names_table(const char *text, const Table *table)
{
    FOR_EACH (const char, synonym, table->synonyms) {
        if (text_has_phrase(text, synonym))
            return TRUE;
    }
    return text_has_phrase(text, table->name);
}

gboolean
text_names_texts(const char *text, const Table *table)
{
    FOR_EACH (const Column, column, table->columns) {
        if ((column->roles & ROLE_SEARCHABLE) && text_has_phrase(text, column->name))
            return TRUE;
    }
    return FALSE;
}

static gboolean
names_any_table(const char *word, const Link *link)
{
    FOR_EACH (const LinkedTable, linked, link->tables) {
        if (text_names_table(word, linked->table))
            return TRUE;
    }
    return FALSE;
}

/* Whether a row of `from` belongs to one row of `to`. */
static gboolean
belongs_to(const Table *from, const Table *to, guint hops)
{
    FOR_EACH (const ForeignKey, key, from->keys) {
        if (hops > 0 && key->from == from && belongs_to(key->to, to, hops - 1))
            return TRUE;
    }
    return from == to;
}

/* "The kettle's glass": the kettle is one product already, so glass is a topic and no material. */
static gboolean
narrows(const LinkedValue *value, const Link *link, const Table *table)
{
    const Column *column = value->match.column;
    if (value->match.score < VALUE_SCORE_PLURAL || (column->roles & ROLE_SEARCHABLE) ||
        !belongs_to(table, column->table, MOST_HOPS))
        return FALSE;
    FOR_EACH (const LinkedValue, other, link->values) {
        const Column *named = other->match.column;
        if (named->table == column->table && (named->roles & ~column->roles & ROLE_LABEL) &&
            other->match.score >= VALUE_SCORE_PLURAL)
            return FALSE;
    }
    return TRUE;
}

static void
mark_bytes(const Spans *spans, gsize start, gsize end, guint8 *marks)
{
    for (guint i = 0; i < spans->words->len; i++)
        marks[i] |= spans_word(spans, i)->start >= start && spans_word(spans, i)->start < end;
}

/* "May" and "2000" may be topics, so they count only after a word such as "in" or "since". */
static void
mark_periods(const Spans *spans, const Utterance *words, guint8 *marks)
{
    const Clock any_day = { DAY_OF_EPOCH };
    for (guint start = 0; start < words->count; start++) {
        PeriodSide side;
        guint at = period_read_side(words, start, &side);
        at = at != 0 ? at : start + utterance_has(words, start, "in|over|during|from|between");
        gboolean is_led = at > start;
        Period period;
        guint end = period_read(words, at + utterance_has(words, at, "the"), &any_day, &period);
        if (end == 0 || !(is_led || period.kind == PERIOD_CALENDAR || period.kind == PERIOD_ROLLING))
            continue;
        if (utterance_has(words, end, "to|and"))
            end = MAX(end, period_read(words, end + 1, &any_day, &period));
        mark_bytes(spans, words->words[start].start, words->words[end - 1].end, marks);
    }
}

static void
mark_ratings(const Spans *spans, const Utterance *words, guint8 *marks)
{
    for (guint start = 0; start < words->count; start++) {
        Number number;
        guint end = number_read(words, start + utterance_has(words, start, "rated|with"), &number);
        end += end != 0 && utterance_has(words, end, "-");
        if (end != 0 && utterance_has(words, end, "star|stars"))
            mark_bytes(spans, words->words[start].start, words->words[end].end, marks);
    }
}

/* Marks the words of `spans` that `pattern` matches. */
static void
mark_matches(const Spans *spans, const GRegex *pattern, guint8 *marks)
{
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(pattern, spans->text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int start = 0;
        int end = 0;
        g_match_info_fetch_pos(match, 0, &start, &end);
        mark_bytes(spans, start, end, marks);
    }
}

static void
mark_phrase(const Spans *spans, const char *phrase, guint8 *marks)
{
    g_autofree char *escaped = g_regex_escape_string(phrase, -1);
    g_autofree char *source = g_strdup_printf("(?<!\\w)%s(?:e?s)?(?!\\w)", escaped);
    g_autoptr(GRegex) pattern = g_regex_new(source, G_REGEX_CASELESS, 0, NULL);
    mark_matches(spans, pattern, marks);
}

static void
mark_conditions(const Spans *spans, const Link *link, const Table *table, guint8 *marks)
{
    mark_matches(spans, regex_compiled(&excludes), marks);
    g_autoptr(Arena) arena = arena_new();
    const Utterance *words = utterance_read(arena, spans->text);
    mark_periods(spans, words, marks);
    mark_ratings(spans, words, marks);
    FOR_EACH (const LinkedValue, value, link->values) {
        if (narrows(value, link, table))
            mark_phrase(spans, value->phrase, marks);
    }
    FOR_EACH (const Term, term, link->named_terms) {
        if (term->kind != TERM_CONDITION)
            continue;
        mark_phrase(spans, term->name, marks);
        FOR_EACH (const char, synonym, term->synonyms)
            mark_phrase(spans, synonym, marks);
    }
    /* "Spanish customers", but not "the Spanish manual". */
    for (guint i = 0; i < spans->words->len; i++) {
        g_autofree char *word = spans_folded(spans, i, i);
        g_autofree char *next = i + 1 < spans->words->len ? spans_folded(spans, i + 1, i + 1) : NULL;
        if (next != NULL && (marks[i] || value_aliases(word) != NULL) && names_any_table(next, link))
            marks[i] = marks[i + 1] = TRUE;
    }
}

/* The "s" of "kettle's" says nothing either. */
static gboolean
is_content(const char *word, const Table *table)
{
    return !word_is_filler(word) && !regex_matches(&is_idle, word) && !g_str_equal(word, "s") &&
           !text_names_table(word, table);
}

static void
append_words(GString *out, const char *words)
{
    g_string_append_printf(out, "%s%s", out->len > 0 ? " " : "", words);
}

static gboolean
word_matches(const Spans *spans, guint word, Regex *pattern)
{
    g_autofree char *folded = spans_folded(spans, word, word);
    return regex_matches(pattern, folded);
}

/* Where a condition starts with the word that leads it: "not" in "not the kettle". */
static guint
condition_start(const Spans *spans, guint first)
{
    static Regex is_article = REGEX("\\Athe\\z");
    guint lead = first - (first > 0 && word_matches(spans, first - 1, &is_article));
    return lead > 0 && word_matches(spans, lead - 1, &leads_condition) ? lead - 1 : first;
}

/* "The kettle or the toaster" is one condition. */
static void
join_alternatives(const Spans *spans, guint8 *marks)
{
    static Regex joins = REGEX("\\A(?:or|and)\\z");
    for (guint i = 0; i < spans->words->len; i++) {
        guint start = marks[i] ? condition_start(spans, i) : i;
        if (start > 0 && start < i && marks[start - 1] && word_matches(spans, start, &joins))
            memset(marks + start, TRUE, i - start);
    }
}

static char *
condition_phrase(const Spans *spans, guint first, guint last)
{
    g_autofree char *ending = spans_folded(spans, last, last);
    gboolean possessive = last > first && g_str_equal(ending, "s");
    return spans_written(spans, condition_start(spans, first), last - possessive);
}

static void
separate_matter(const char *matter, const Link *link, const Table *table, GPtrArray *conditions,
                GString *topic)
{
    g_auto(Spans) spans;
    spans_init(&spans, matter);
    g_autofree guint8 *marks = g_new0(guint8, spans.words->len + 1);
    if (conditions != NULL)
        mark_conditions(&spans, link, table, marks);
    join_alternatives(&spans, marks);

    for (guint i = 0; i < spans.words->len; i++) {
        guint first = i;
        while (marks[i] && marks[i + 1])
            i++;
        g_autofree char *word = spans_folded(&spans, i, i);
        g_autofree char *written = spans_written(&spans, i, i);
        if (marks[i])
            g_ptr_array_add(conditions, condition_phrase(&spans, first, i));
        else if (is_content(word, table) && i > 0 && topic->len > 0 &&
                 spans_word(&spans, i - 1)->end == spans_word(&spans, i)->start)
            g_string_append(topic, written); /* a script without spaces */
        else if (is_content(word, table))
            append_words(topic, written);
    }
}

/* All of a subject is a condition, unless it only names tables: the planner must see what it cannot read. */
static char *
read_subject(const char *subject, const Link *link, const Table *table)
{
    g_auto(GStrv) words = g_strsplit(subject, " ", -1);
    g_autoptr(GString) kept = g_string_new(NULL);
    gboolean narrowing = FALSE;
    for (GStrv word = words; *word != NULL; word++) {
        g_autofree char *folded = text_fold(*word);
        gboolean is_table = names_any_table(folded, link);
        if (*folded == '\0' ||
            (kept->len == 0 && word_is_filler(folded) && !regex_matches(&leads_condition, folded)) ||
            (!is_table && (regex_matches(&is_idle, folded) || text_names_texts(folded, table))))
            continue;
        narrowing =
            narrowing || (!is_table && is_content(folded, table) && !text_has_phrase(table->name, folded));
        append_words(kept, *word);
    }
    return narrowing ? g_strdup(kept->str) : NULL;
}

void
topic_separate(const Wording *wording, const Link *link, const Table *table, GPtrArray *conditions,
               GString *topic)
{
    g_autofree char *subject = read_subject(wording->subject, link, table);
    if (subject != NULL && conditions == NULL)
        separate_matter(subject, link, table, NULL, topic);
    else if (subject != NULL)
        g_ptr_array_add(conditions, g_steal_pointer(&subject));
    separate_matter(wording->matter, link, table, conditions, topic);
}
