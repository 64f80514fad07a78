/* Finds the runs of words that are stored values. */
#include "base/text.h"
#include "catalog/people.h"
#include "english/names.h"
#include "english/synonyms.h"
#include "english/words.h"
#include "link/mentions.h"
#include "link/schemas.h"

#define MAX_VALUE_WORDS 10
#define MAX_NEAR_WORDS 3
#define LEAST_SIMILARITY 0.8

enum { COST_INFLECTED = 1, COST_MISSPELT = 3 };

typedef struct {
    const Registry *registry;
    const Utterance *utterance;
    GPtrArray *found;
    NamedSchema schema;
} ValueFinder;

/* Adds a copy of `mention` for each column among the best matches, with all its spellings of the phrase. */
static void
add_matches(const ValueFinder *finder, Mention mention, const char *phrase, ValueSearch reach)
{
    Arena *arena = finder->utterance->arena;
    g_autoptr(GArray) found = values_find(finder->registry->values, phrase, reach);
    for (guint i = found->len; finder->schema.name != NULL && i-- > 0;) {
        if (schema_rules_out(&finder->schema, g_array_index(found, ValueMatch, i).column->table))
            g_array_remove_index(found, i);
    }
    const ValueMatch *matches = (const ValueMatch *)found->data;
    g_autoptr(GHashTable) by_column = found->len > 0 ? g_hash_table_new(NULL, NULL) : NULL;
    for (guint i = 0; i < found->len && matches[i].score >= MAX(matches[0].score, LEAST_SIMILARITY); i++) {
        const Column *column = matches[i].column;
        /* A lone letter that stands in for a word says little, unless its column is about that. */
        if (mention.cost > 0 && strlen(matches[i].value) == 1 && !name_has_word(column->name, "sex|gender"))
            continue;
        /* "Roberts" is not Robert. */
        gboolean is_other_person =
            (mention.cost > 0 || matches[i].score == VALUE_SCORE_PLURAL) && column_names_people(column);
        if (is_other_person && reach == VALUES_SAME)
            continue;
        Mention *own = g_hash_table_lookup(by_column, column);
        if (own == NULL) {
            own = arena_copy(arena, &mention);
            own->table = column->table;
            own->column = column;
            own->score = matches[i].score;
            own->is_guess = own->score <= VALUE_SCORE_TYPO || is_other_person;
            own->cost += own->is_guess ? COST_MISSPELT : own->score < VALUE_SCORE_SAME ? COST_INFLECTED : 0;
            g_hash_table_insert(by_column, (gpointer)column, own);
            g_ptr_array_add(finder->found, own);
        }
        own->values = list_append(arena, own->values, matches[i].value);
    }
}

const char *
mention_phrase(const Utterance *utterance, guint start, guint end)
{
    return end == start + 1 ? utterance->words[start].text : utterance_excerpt(utterance, start, end);
}

/* "A" and "IN" may be stored values, but "a" and "in" are not meant as such. */
static gboolean
may_be_value(const Utterance *utterance, guint start, guint end)
{
    for (guint i = start; i < end; i++) {
        const Word *word = &utterance->words[i];
        if (word->kind == WORD_QUOTED || word->is_capitalized ||
            (word->kind != WORD_SYMBOL && !word_is_filler(word->folded) &&
             (word->kind != WORD_NUMBER || end > start + 1)))
            return TRUE;
    }
    return FALSE;
}

/* A status is often a participle: "failed" for "failure", and "paid" for "unpaid". */
static void
match_participle(const ValueFinder *finder, guint at)
{
    const Word *word = &finder->utterance->words[at];
    Mention mention = { MENTION_VALUE, at, at + 1, COST_INFLECTED, .is_whole = TRUE };
    if (!g_str_is_ascii(word->folded))
        return;
    if (g_str_has_prefix(word->folded, "un")) {
        mention.is_negated = TRUE;
        add_matches(finder, mention, word->folded + strlen("un"), VALUES_SAME);
        return;
    }
    const char doubled[] = { word->root[MAX(strlen(word->root), 1) - 1], 'e', 'd', '\0' };
    const char *const endings[] = { "ed", "d", doubled, "" };
    for (gsize i = 0;
         i < G_N_ELEMENTS(endings) && strlen(word->root) >= 3 && (i < 3 || word_is_participle(word->folded));
         i++) {
        g_autofree char *participle = g_strconcat(word->root, endings[i], NULL);
        add_matches(finder, mention, participle, VALUES_SAME);
    }
}

/* "CA" is Canada among countries, and California among states. */
static void
match_place_code(const ValueFinder *finder, Mention mention, const char *place)
{
    for (int is_state = FALSE; is_state <= TRUE; is_state++) {
        guint first = finder->found->len;
        if (place_code(place, is_state) != NULL)
            add_matches(finder, mention, place_code(place, is_state), VALUES_SAME);
        for (guint i = finder->found->len; i-- > first;) {
            if (!name_has_word(((const Mention *)finder->found->pdata[i])->column->name,
                               is_state ? "state" : "country|nationality"))
                g_ptr_array_remove_index(finder->found, i);
        }
    }
}

static void
match_phrase(const ValueFinder *finder, guint start, guint end)
{
    const char *phrase = mention_phrase(finder->utterance, start, end);
    const char *first = utterance_word(finder->utterance, start);
    Mention mention = { MENTION_VALUE, start, end, .is_whole = TRUE,
                        .is_verb = word_is_participle(first) && !g_str_has_suffix(first, "ing") };
    add_matches(finder, mention, phrase, VALUES_SAME);
    if (end > start + 1 && end - start <= MAX_NEAR_WORDS) {
        g_autofree char *as_code = g_strdelimit(g_strdup(phrase), " -", '_');
        add_matches(finder, mention, as_code, VALUES_SAME);
    }
    g_autofree char *folded = end - start <= 2 ? text_fold(phrase) : NULL;
    const GPtrArray *aliases = folded != NULL ? value_aliases(folded) : NULL;
    mention.cost = COST_INFLECTED;
    for (guint i = 0; aliases != NULL && i < aliases->len; i++)
        add_matches(finder, mention, aliases->pdata[i], VALUES_SAME);
    if (folded != NULL)
        match_place_code(finder, mention, folded);
    const Word *last = &finder->utterance->words[end - 1];
    /* "Cancellations" are what was cancelled. */
    if (end == start + 1 && strlen(last->singular) > strlen(last->root) + 2)
        match_participle(finder, start);
    if (end - start <= MAX_NEAR_WORDS && !g_str_equal(last->folded, last->singular)) {
        const char *before = end - start > 1 ? utterance_excerpt(finder->utterance, start, end - 1) : "";
        g_autofree char *singular = g_strconcat(before, " ", last->singular, NULL);
        mention.cost += COST_INFLECTED;
        add_matches(finder, mention, singular, VALUES_SAME);
        if (end > start + 1)
            add_matches(finder, mention, g_strdelimit(singular, " -", '_'), VALUES_SAME);
    }
}

static List
finish(const ValueFinder *finder)
{
    return list_concat(finder->utterance->arena,
                       (List){ (gconstpointer *)finder->found->pdata, finder->found->len }, (List){ 0 });
}

List
mentions_of_values(const Registry *registry, const Utterance *utterance)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    ValueFinder finder = { registry, utterance, found, schema_named_in(registry, utterance) };
    for (guint start = 0; registry->values != NULL && start < utterance->count; start++) {
        for (guint end = start + 1; end <= MIN(utterance->count, start + MAX_VALUE_WORDS); end++) {
            gboolean is_acronym = end == start + 1 && g_str_equal(utterance->words[start].text, "US");
            if (is_acronym || may_be_value(utterance, start, end))
                match_phrase(&finder, start, end);
        }
    }
    return finish(&finder);
}

List
mentions_of_near_values(const Registry *registry, const Utterance *utterance, guint at)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    ValueFinder finder = { registry, utterance, found, schema_named_in(registry, utterance) };
    if (registry->values == NULL)
        return finish(&finder);
    match_participle(&finder, at);
    /* "Maria" is sooner a part of "Maria Lopez" than a slip for "Mario". */
    List parts = mentions_of_name_parts(registry, utterance, at);
    if (parts.len > 0)
        return list_concat(utterance->arena, finish(&finder), parts);
    for (guint start = at - MIN(at, MAX_NEAR_WORDS - 1); start <= at; start++) {
        for (guint end = at + 1; end <= MIN(utterance->count, start + MAX_NEAR_WORDS); end++) {
            if (may_be_value(utterance, start, start + 1) && may_be_value(utterance, end - 1, end))
                add_matches(&finder, (Mention){ MENTION_VALUE, start, end, .is_whole = TRUE },
                            mention_phrase(utterance, start, end), VALUES_SIMILAR);
        }
    }
    return finish(&finder);
}
