/* Matches runs of words with the lexicon's names, in any order and with words left out. */
#include "english/names.h"
#include "base/array.h"
#include "english/words.h"
#include "link/mentions.h"
#include "link/schemas.h"
#include "link/word_forms.h"

#define MAX_COLUMNS_TRIED 500
#define LONGEST_GAP 3

/* Words that may stand inside a name: "date of birth", "cash did we collect". */
#define GAP_WORDS "of|the|'s|&"
#define TERM_GAP_WORDS GAP_WORDS "|did|do|does|we|have|has|had|was|were|is|are|been|in|away|our"
/* Words that may follow a name and add nothing: "phone number", "staff member". */
#define COLUMN_SUFFIXES                                                                                      \
    "number|name|code|address|value|amount|date|type|level|year|time|score|status|information|count"
#define TABLE_SUFFIXES "member"

enum { COST_REORDERED = 1, COST_SUFFIX = 3 };

typedef struct {
    const Lexicon *lexicon;
    const Utterance *utterance;
    WordForms *words;
    GPtrArray *found;
    GHashTable *named_tables;
    NamedSchema schema;
} NameMatcher;

typedef struct {
    guint said; /* a bit for each of the name's words */
    guint last; /* the one said last */
    int cost;
    gboolean is_guess, is_negated, is_verb, has_plural;
} NameMatch;

/* Matches the word at `at` with one that is still unsaid. Returns how many words that took, perhaps 0. */
static guint
match_word(const NameMatcher *matcher, guint at, const Name *name, NameMatch *match)
{
    const WordForms *forms = &matcher->words[at];
    for (const WordForm *form = forms->forms; form < forms->forms + forms->count; form++) {
        for (guint i = 0; i < name->count; i++) {
            gboolean is_same = form->postings == name->words[i].singular;
            if ((match->said & 1U << i) || (!is_same && form->postings != name->words[i].root))
                continue;
            gboolean is_first = match->said == 0;
            /* A ticket that was opened need not be open. */
            if (name->term != NULL && name->term->kind == TERM_CONDITION &&
                name->words[i].singular == name->words[i].root && form->cost == COST_ROOT &&
                g_str_has_suffix(matcher->utterance->words[at].folded, "ed"))
                continue;
            /* The passes that we sold are no pass sales. */
            if (match->has_plural && name->term != NULL &&
                utterance_has(matcher->utterance, at, "sold|sell") &&
                name->words[i].singular == lexicon_find(matcher->lexicon, "sale"))
                continue;
            /* "Rep sold" is no sales rep, and "spending clients" are no client spend. */
            const Word *said = &matcher->utterance->words[at];
            gboolean is_noun = at > 0 && g_str_has_suffix(said[-1].folded, "ing");
            if (!is_first && i < match->last && name->column == NULL && (name->term == NULL || is_noun) &&
                !utterance_has(matcher->utterance, at - 1, "of|the"))
                continue;
            match->cost += (is_same ? form->cost : MAX(form->cost, COST_ROOT)) +
                           (match->said != 0 && i < match->last ? COST_REORDERED : 0);
            match->said |= 1U << i;
            match->last = i;
            match->is_guess |= form->is_guess;
            match->is_negated |= form->is_negated;
            const char *word = matcher->utterance->words[at].folded;
            match->has_plural |= !g_str_equal(word, said->singular);
            gboolean is_inflected = !is_same || form->cost > 0;
            if (is_first)
                match->is_verb = word_is_participle(word) ? is_inflected || !g_str_has_suffix(word, "ing")
                                                          : !is_same && form->cost == 0 && !form->is_guess;
            return form->width;
        }
    }
    return 0;
}

static void
add_mention(const NameMatcher *matcher, const Mention *mention)
{
    FOR_EACH (Mention, known, matcher->found) {
        if (known->start == mention->start && known->end == mention->end && known->table == mention->table &&
            known->column == mention->column && known->term == mention->term &&
            known->partner == mention->partner && list_at(known->values, 0) == list_at(mention->values, 0)) {
            *known = mention->cost < known->cost ? *mention : *known;
            return;
        }
    }
    g_ptr_array_add(matcher->found, arena_copy(matcher->utterance->arena, mention));
}

static gboolean
is_only_small_words(const Utterance *utterance, guint start, guint end)
{
    while (start < end &&
           (utterance->words[start].kind == WORD_NUMBER || word_is_filler(utterance_word(utterance, start)) ||
            word_is_operation(utterance_word(utterance, start))))
        start++;
    return start == end;
}

/* A "phone number" is the phone, but the "stock value" is not the stock. */
static gboolean
takes_suffix(const Name *name, const char *suffix)
{
    if (name->column == NULL)
        return name->term == NULL && words_have(TABLE_SUFFIXES, suffix);
    gboolean is_units = name_has_word(name->column->name, "stock|inventory|quantity|unit");
    return words_have(COLUMN_SUFFIXES, suffix) && !column_is_key(name->column) && name->code == NULL &&
           !(is_units && g_str_equal(suffix, "value")) &&
           (!g_str_equal(suffix, "count") || value_type_is_number(name->column->type));
}

/* "How long do rentals last?" and "how late was it?" ask for a degree, and not for long films or late orders.
 */
static gboolean
asks_for_degree(const Utterance *utterance, guint start, guint end)
{
    return end == start + 1 && utterance_has(utterance, start - 1, "how") &&
           (utterance_has(utterance, start, "long|fast|far|often|soon") ||
            word_is_filler(utterance_word(utterance, end)));
}

static void
add_match(const NameMatcher *matcher, const Name *name, const NameMatch *match, guint start, guint end)
{
    const Utterance *utterance = matcher->utterance;
    Mention mention = { name->term != NULL     ? MENTION_TERM
                        : name->code != NULL   ? MENTION_VALUE
                        : name->column != NULL ? MENTION_COLUMN
                                               : MENTION_TABLE,
                        start,
                        end,
                        name->cost + match->cost,
                        name->table,
                        name->column,
                        name->partner,
                        name->term,
                        name->factor,
                        .is_whole = TRUE,
                        .is_verb = match->is_verb,
                        .is_negated = match->is_negated != name->is_missing,
                        .is_derived = name->is_derived,
                        .is_guess = match->is_guess };
    gboolean is_telling = FALSE;
    for (guint i = 0; i < name->count; i++) {
        const NameWord *word = &name->words[i];
        gboolean is_said = (match->said & 1U << i) != 0;
        mention.cost += is_said ? 0 : word->omission;
        mention.is_whole &= is_said || word->omission == 0;
        mention.names_table |= is_said && word->of_table;
        mention.omits_table |= !is_said && word->of_table;
        is_telling |= is_said && word->telling;
        /* A term is a definition: half of its name is something else. */
        if ((name->term != NULL || name->partner != NULL || name->code != NULL) && !is_said && word->telling)
            return;
    }
    gboolean chooses_rows = name->code != NULL || (name->term != NULL && name->term->kind != TERM_METRIC &&
                                                   name->term->kind != TERM_EXPRESSION &&
                                                   (name->term->sql != NULL || mention.omits_table));
    if (chooses_rows && asks_for_degree(utterance, start, end))
        return;
    gboolean is_all_said = match->said + 1 == 1U << name->count;
    if (!is_all_said && (!is_telling || is_only_small_words(utterance, start, end)))
        return;
    /* Of the tables that a word is part of, the likeliest is one of things, and not one that links them. */
    if (mention.kind == MENTION_TABLE && !mention.is_whole &&
        table_column_with_role(name->table, ROLE_LABEL) != NULL)
        mention.cost--;
    if (mention.cost > MENTION_MAX_COST)
        return;
    if (name->code != NULL)
        mention.values = list_append(utterance->arena, mention.values, name->code->code);
    if (mention.kind == MENTION_TABLE)
        g_hash_table_add(matcher->named_tables, (gpointer)name->table);
    add_mention(matcher, &mention);
    if (mention.cost + COST_SUFFIX <= MENTION_MAX_COST && end < utterance->count &&
        takes_suffix(name, utterance->words[end].singular)) {
        mention.end++;
        mention.cost += COST_SUFFIX;
        mention.is_verb = FALSE;
        add_mention(matcher, &mention);
    }
}

static void
match_name(const NameMatcher *matcher, const Name *name, guint start)
{
    const Utterance *utterance = matcher->utterance;
    NameMatch match = { 0 };
    for (guint at = start, gap = 0; at < utterance->count && gap <= LONGEST_GAP;) {
        guint width = match_word(matcher, at, name, &match);
        if (width > 0) {
            at += width;
            gap = 0;
            add_match(matcher, name, &match, start, at);
            continue;
        }
        /* The number of rooms is no room number. */
        gboolean counts = utterance_has(utterance, at - 1, "number") && match.last > 0 && match.cost == 0;
        gboolean is_measure = name->term != NULL && name->term->kind == TERM_METRIC &&
                              !utterance_has(utterance, start - 1, "which|what");
        if (match.said == 0 || counts ||
            !utterance_has(utterance, at, is_measure ? TERM_GAP_WORDS : GAP_WORDS))
            return;
        at++;
        gap++;
    }
}

static void
match_from(const NameMatcher *matcher, guint start, gboolean columns)
{
    const WordForms *forms = &matcher->words[start];
    for (guint i = 0; i < forms->count; i++) {
        guint tried = 0;
        FOR_EACH (const Name, name, forms->forms[i].postings) {
            /* Thousands of tables may have a "name": past the first few, only the named ones matter. */
            if ((name->column != NULL) == columns && !schema_rules_out(&matcher->schema, name->table) &&
                (!columns || tried++ < MAX_COLUMNS_TRIED ||
                 g_hash_table_contains(matcher->named_tables, name->table)))
                match_name(matcher, name, start);
        }
    }
}

/* With `near` below the number of words, only around that word, for which it guesses. */
static List
find_names(const Registry *registry, const Utterance *utterance, guint near)
{
    g_autofree WordForms *words = g_new0(WordForms, utterance->count);
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_autoptr(GHashTable) named_tables = g_hash_table_new(NULL, NULL);
    NameMatcher matcher = {
        lexicon_of(registry), utterance, words, found, named_tables, schema_named_in(registry, utterance)
    };
    gboolean guesses = near < utterance->count;
    guint first = guesses ? near - MIN(near, 2) : 0;
    for (guint at = first; at < (guesses ? MIN(near + 3, utterance->count) : utterance->count); at++)
        word_forms_find(matcher.lexicon, utterance, at, &words[at]);
    if (guesses)
        word_forms_guess(matcher.lexicon, utterance, near, &words[near]);
    for (int columns = FALSE; columns <= TRUE; columns++) {
        for (guint at = first; at < (guesses ? near + 1 : utterance->count); at++) {
            match_from(&matcher, at, columns);
            FOR_EACH (Mention, mention, found) {
                if (!guesses || mention->end > near)
                    g_ptr_array_add(all, mention);
            }
            g_ptr_array_set_size(found, 0);
        }
    }
    return list_concat(utterance->arena, (List){ (gconstpointer *)all->pdata, all->len }, (List){ 0 });
}

List
mentions_of_names(const Registry *registry, const Utterance *utterance)
{
    return find_names(registry, utterance, G_MAXUINT);
}

List
mentions_of_near_names(const Registry *registry, const Utterance *utterance, guint at)
{
    return find_names(registry, utterance, at);
}

List
mentions_of_terms(const Registry *registry, const Utterance *utterance)
{
    g_autofree WordForms *words = g_new0(WordForms, utterance->count);
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    NameMatcher matcher = { lexicon_of(registry), utterance, words, found };
    for (guint at = 0; at < utterance->count; at++)
        word_forms_find(matcher.lexicon, utterance, at, &words[at]);
    for (guint at = 0; at < utterance->count; at++) {
        for (guint i = 0; i < words[at].count; i++) {
            FOR_EACH (const Name, name, words[at].forms[i].postings) {
                if (name->term != NULL)
                    match_name(&matcher, name, at);
            }
        }
    }
    return list_concat(utterance->arena, (List){ (gconstpointer *)found->pdata, found->len }, (List){ 0 });
}
