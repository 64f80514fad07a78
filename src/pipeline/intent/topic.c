#include "pipeline/intent/topic.h"

#include "base/array.h"
#include "base/regex.h"
#include "english/names.h"
#include "english/numbers.h"
#include "english/periods.h"
#include "english/synonyms.h"
#include "english/words.h"
#include "link/mentions.h"
#include "semantic/paths.h"

#define LEADS_CONDITION "in|from|by|for|with|or|and|not|except|excluding"

/* Words of such questions that say neither which rows nor what topic. */
static Regex is_idle = REGEX(
    "\\A(?:" OPINION_WORDS "|people|users?|reviewers?|folks|(?:any|every|some)(?:one|body|thing)|texts?|"
    "passages?|search|look|summari[sz]e|main|common|usual(?:ly)?|generally|mostly|most|least|best|"
    "overall|typical(?:ly)?|really|actually|things?|instead|same|only|now|ok|okay|regarding|concerning)\\z");

typedef struct {
    QueryContext *context;
    const Utterance *words;
    const Table *table;
    List names, values; /* Mention */
    guint8 *narrows;    /* for each word, and one more */
} Separator;

/* With a NULL `table`, any will do. */
static gboolean
has_name(WordRange range, List names, MentionKind kind, const Table *table)
{
    FOR_EACH (const Mention, name, &names) {
        if (name->kind == kind && name->start < range.end && name->end > range.start && name->is_whole &&
            !name->is_verb && (table == NULL || name->table == table) &&
            (kind != MENTION_COLUMN || (name->column->roles & ROLE_SEARCHABLE)))
            return TRUE;
    }
    return FALSE;
}

gboolean
range_names_table(WordRange range, List names, const Table *table)
{
    return range.start < range.end && has_name(range, names, MENTION_TABLE, table);
}

gboolean
range_names_texts(WordRange range, List names, const Table *table)
{
    return range.start < range.end && has_name(range, names, MENTION_COLUMN, table);
}

static gboolean
names_table(const Separator *separator, guint at, const Table *table)
{
    return range_names_table((WordRange){ at, at + 1 }, separator->names, table);
}

static void
mark(const Separator *separator, guint start, guint end)
{
    memset(separator->narrows + start, TRUE, end - start);
}

/* "May" and "2000" may be topics, so they count only after a word such as "in" or "since". */
static void
mark_period(const Separator *separator, guint start)
{
    const Utterance *words = separator->words;
    const Clock *clock = &separator->context->clock;
    PeriodSide side;
    guint at = period_read_side(words, start, &side);
    at = at != 0 ? at : start + utterance_has(words, start, "in|over|during|from|between");
    Period period;
    guint end = period_read(words, at + utterance_has(words, at, "the"), clock, &period);
    if (end == 0 || (at == start && period.kind != PERIOD_CALENDAR && period.kind != PERIOD_ROLLING))
        return;
    guint last = utterance_has(words, end, "to|and") ? period_read(words, end + 1, clock, &period) : 0;
    mark(separator, start, MAX(end, last));
}

static void
mark_rating(const Separator *separator, guint start)
{
    Number number;
    guint end =
        number_read(separator->words, start + utterance_has(separator->words, start, "rated|with"), &number);
    if (end != 0 && utterance_has(separator->words, end, "star|stars"))
        mark(separator, start, end + 1);
}

/* Whatever is left out is a condition, so that it is declined if it is not understood. */
static void
mark_exception(const Separator *separator, guint start)
{
    const Utterance *words = separator->words;
    gboolean has_two = utterance_has(words, start, "other") && utterance_has(words, start + 1, "than");
    guint end = start + 1 + has_two;
    if (has_two || utterance_has(words, start, "except|excluding"))
        mark(separator, start, end + utterance_has(words, end, "the"));
}

static gboolean
value_narrows(const Separator *separator, const Mention *value)
{
    const Column *column = value->column;
    if ((column->roles & ROLE_SEARCHABLE) ||
        !path_leads_to_one(separator->context, separator->table, column->table))
        return FALSE;
    /* "Spanish customers", but not "the Spanish manual". */
    if (value->cost > 0 && value_aliases(utterance_word(separator->words, value->start)) != NULL &&
        !names_table(separator, value->end, NULL) &&
        !utterance_has(separator->words, value->start - 1, "in|from"))
        return FALSE;
    /* "The kettle's glass": the kettle is one product already, so glass is a topic and no material. */
    FOR_EACH (const Mention, other, &separator->values) {
        if (other->table == column->table && (other->column->roles & ~column->roles & ROLE_LABEL))
            return FALSE;
    }
    return TRUE;
}

/* Where a condition starts with the word that leads it: "not" in "not the kettle". */
static guint
condition_start(const Utterance *words, guint first)
{
    guint lead = first - utterance_has(words, first - 1, "the");
    return utterance_has(words, lead - 1, LEADS_CONDITION) ? lead - 1 : first;
}

static void
mark_conditions(const Separator *separator, WordRange matter)
{
    const Utterance *words = separator->words;
    for (guint at = matter.start; at < matter.end; at++) {
        mark_period(separator, at);
        mark_rating(separator, at);
        mark_exception(separator, at);
    }
    List mentions = list_concat(words->arena, separator->values, separator->names);
    FOR_EACH (const Mention, mention, &mentions) {
        gboolean is_term =
            mention->kind == MENTION_TERM && mention->is_whole && mention->term->kind == TERM_CONDITION;
        if (mention->start >= matter.start &&
            (is_term || (mention->kind == MENTION_VALUE && value_narrows(separator, mention))))
            mark(separator, mention->start, mention->end + names_table(separator, mention->end, NULL));
    }
    /* "The kettle or the toaster" is one condition. */
    for (guint at = matter.start; at < matter.end; at++) {
        guint start = separator->narrows[at] ? condition_start(words, at) : at;
        if (start > 0 && start < at && separator->narrows[start - 1] && utterance_has(words, start, "or|and"))
            mark(separator, start, at);
    }
}

static gboolean
is_content(const Separator *separator, guint at)
{
    const Word *word = &separator->words->words[at];
    return word->kind != WORD_SYMBOL && !word_is_filler(word->folded) &&
           !regex_matches(&is_idle, word->folded) && !g_str_equal(word->folded, "'s") &&
           !names_table(separator, at, separator->table);
}

/* Words that touch stay together, as in a script without spaces. */
static void
append_word(GString *out, const Utterance *words, guint at)
{
    const Word *word = &words->words[at];
    gboolean touches = at > 0 && word[-1].end == word->start && g_str_has_suffix(out->str, word[-1].text);
    g_string_append(out, out->len > 0 && !touches ? " " : "");
    g_string_append_len(out, words->text + word->start, (gssize)(word->end - word->start));
}

static void
separate(const Separator *separator, WordRange range, GPtrArray *conditions, GString *topic)
{
    const Utterance *words = separator->words;
    for (guint at = range.start; at < range.end; at++) {
        guint first = at;
        while (separator->narrows[at] && separator->narrows[at + 1])
            at++;
        if (separator->narrows[at])
            g_ptr_array_add(conditions,
                            g_strdup(utterance_excerpt(words, condition_start(words, first), at + 1)));
        else if (is_content(separator, at))
            append_word(topic, words, at);
    }
}

/* All of a subject is a condition, unless it only names tables: the planner must see what it cannot read. */
static char *
read_subject(const Separator *separator, WordRange subject)
{
    const Utterance *words = separator->words;
    g_autoptr(GString) kept = g_string_new(NULL);
    gboolean narrows = FALSE;
    for (guint at = subject.start; at < subject.end; at++) {
        const char *word = words->words[at].folded;
        gboolean is_table = names_table(separator, at, NULL);
        gboolean names_texts =
            range_names_texts((WordRange){ at, at + 1 }, separator->names, separator->table);
        if ((kept->len == 0 && word_is_filler(word) && !words_have(LEADS_CONDITION, word)) ||
            (!is_table && (regex_matches(&is_idle, word) || names_texts)))
            continue;
        narrows |= !is_table && is_content(separator, at) &&
                   !name_has_word(separator->table->name, words->words[at].singular);
        append_word(kept, words, at);
    }
    return narrows ? g_strdup(kept->str) : NULL;
}

void
topic_separate(QueryContext *context, const Wording *wording, const Table *table, GPtrArray *conditions,
               GString *topic)
{
    const Utterance *words = wording->words;
    const Separator separator = { context,
                                  words,
                                  table,
                                  mentions_of_names(context->registry, words),
                                  mentions_of_values(context->registry, words),
                                  arena_alloc(words->arena, words->count + 1) };
    g_autofree char *subject = read_subject(&separator, wording->subject);
    if (subject != NULL && conditions == NULL)
        separate(&separator, wording->subject, NULL, topic);
    else if (subject != NULL)
        g_ptr_array_add(conditions, g_steal_pointer(&subject));
    if (conditions != NULL)
        mark_conditions(&separator, wording->matter);
    separate(&separator, wording->matter, conditions, topic);
}
