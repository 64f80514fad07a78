#include "catalog/standing_rules.h"

#include "base/array.h"
#include "base/regex.h"
#include "base/text.h"
#include "catalog/people.h"
#include "catalog/rule_sentences.h"
#include "english/names.h"
#include "english/words.h"

/* In a scope, these name no figure. */
static const char scope_words[] =
    "of|in|from|as|for|toward|towards|when|about|on|a|an|the|our|every|all|any|no|"
    "counting|count|list|figure|number|total|metric|question";

static Regex joint = REGEX(",? (?:and|or) |, ");

/* A state that rows may be in. */
typedef struct {
    const char *stored; /* NULL for a flag that is set, or a date or key that is there */
    char *words;
} State;

static void
add_state(GArray *states, const char *stored, const char *name)
{
    State state = { stored, name_in_words(name) };
    g_array_append_val(states, state);
}

static void
state_clear(gpointer state)
{
    g_free(((State *)state)->words);
}

static GArray *
states_of(const Registry *registry, const Column *column, const Profile *profile)
{
    static Regex flag_ends = REGEX("^(?:is|was)_?|_?(?:flag|flg|yn)$");
    GArray *states = g_array_new(FALSE, FALSE, sizeof(State));
    g_array_set_clear_func(states, state_clear);
    if (profile->type == TYPE_BOOLEAN) {
        g_autofree char *name = regex_replace(&flag_ends, column->name, "");
        add_state(states, NULL, name);
        return states;
    }
    /* A row with a "merged_into_id" is merged. */
    g_autoptr(GPtrArray) words = words_split(column->name);
    if (column->nullable && words->len == (column_is_key(column) ? 3U : 2U) &&
        word_is_participle(words->pdata[0]) &&
        (column_is_key(column) ||
         (profile->dates != DATES_NONE && table_find_column(column->table, "status") == NULL)))
        add_state(states, NULL, words->pdata[0]);
    FOR_EACH (const CodeMeaning, code, profile->codes) {
        add_state(states, code->code, code->meaning);
        /* "Cancelled before the start" is "cancelled" for short. */
        g_autoptr(GPtrArray) meaning = words_split(code->meaning);
        if (meaning->len > 1 && word_is_participle(meaning->pdata[0]))
            add_state(states, code->code, meaning->pdata[0]);
    }
    /* A rule holds for every role, and tells only of the values that its sentence names. */
    g_autoptr(GArray) values = values_commonest_in_all_rows(registry->values, column);
    for (guint i = 0; i < values->len; i++)
        add_state(states, g_array_index(values, ValueCount, i).value,
                  g_array_index(values, ValueCount, i).value);
    return states;
}

gboolean
text_names_table(const char *text, const Table *table)
{
    g_autofree char *own = name_in_singular(table->name);
    const char *noun = strrchr(own, ' ') != NULL ? strrchr(own, ' ') + 1 : own;
    gboolean names = name_has_word(text, noun);
    FOR_EACH (const char, synonym, table->synonyms) {
        g_autofree char *other = name_in_singular(synonym);
        names |= name_has_word(text, other);
    }
    return names;
}

/* What is left of a phrase without the state's words; NULL if it lacks them. */
static char *
without_state(const char *phrase, const State *state)
{
    g_autofree char *padded = g_strdup_printf(" %s ", phrase);
    g_autofree char *sought = g_strdup_printf(" %s ", state->words);
    const char *found = *state->words != '\0' ? strstr(padded, sought) : NULL;
    return found != NULL
               ? g_strstrip(g_strdup_printf("%.*s %s", (int)(found - padded), padded, found + strlen(sought)))
               : NULL;
}

/* Whether the words beside a state do no more than name the column's rows, as "orders with status" does. */
static gboolean
is_own_noun(const char *rest, const Column *column, gboolean is_own_text)
{
    g_autoptr(GPtrArray) words = words_split(rest);
    /* "Staff accounts" are the people who have that flag. */
    gboolean is_account = words_have("accounts|users|logins", rest) && table_holds_people(column->table) &&
                          name_has_word(column->name, "is");
    FOR_EACH (const char, word, words) {
        g_autofree char *singular = word_singular(word);
        if (!words_have(
                "only|any|all|the|with|whose|where|that|which|who|is|are|was|were|one|row|record|these|those",
                singular) &&
            !is_account && !name_has_word(column->name, singular) &&
            !name_has_word(column->table->name, singular) && !text_names_table(word, column->table))
            return FALSE;
    }
    return is_own_text || is_account || text_names_table(rest, column->table);
}

static void
insert_once(GPtrArray *texts, guint at, const char *text)
{
    if (text != NULL && !g_ptr_array_find_with_equal_func(texts, text, g_str_equal, NULL))
        g_ptr_array_insert(texts, (int)at, g_strdup(text));
}

/* A state may be stored in several spellings, such as "Cancelled" and "cancelled". */
static void
take_state(StandingRule *rule, const GArray *states, const char *words, guint state_at, guint value_at)
{
    insert_once(rule->states, state_at, words);
    for (guint i = 0; i < states->len; i++) {
        if (g_str_equal(g_array_index(states, State, i).words, words))
            insert_once(rule->values, value_at, g_array_index(states, State, i).stored);
    }
}

/* Adds the states that a list names. In "void and refunded orders, and test users", a noun serves those
 * before it. */
static void
read_list(const char *list, const GArray *states, const Column *column, gboolean is_own_text,
          StandingRule *rule)
{
    g_auto(GStrv) phrases = regex_split(&joint, list);
    gboolean has_noun = is_own_text;
    guint state_count = rule->states->len;
    guint value_count = rule->values->len;
    for (guint i = g_strv_length(phrases); i-- > 0;) {
        g_autofree char *phrase = name_in_words(phrases[i]);
        g_autofree char *singular = name_in_singular(phrase);
        gboolean is_taken = FALSE;
        for (guint k = 0; k < states->len && !is_taken; k++) {
            const State *state = &g_array_index(states, State, k);
            g_autofree char *rest = without_state(phrase, state);
            is_taken = rest != NULL && is_own_noun(rest, column, is_own_text || (*rest == '\0' && has_noun));
            /* A flag may be named for its rows: "false starts". */
            is_taken |= state->stored == NULL && rest == NULL && g_str_equal(singular, state->words);
            if (is_taken)
                take_state(rule, states, state->words, state_count, value_count);
        }
        has_noun = is_taken || is_own_text;
    }
}

/* "From hours and pay" names `ot_hours` and `pay_amount`. */
static gboolean
scope_names_amount(const char *scope, const Column *column)
{
    if (!value_type_is_number(column->type) || column_is_key(column))
        return FALSE;
    g_auto(GStrv) phrases = regex_split(&joint, scope);
    for (guint i = 0; phrases[i] != NULL; i++) {
        g_autoptr(GPtrArray) words = words_split(phrases[i]);
        guint named = 0;
        guint others = 0;
        FOR_EACH (const char, word, words) {
            g_autofree char *singular = word_singular(word);
            if (!words_have(scope_words, singular))
                ++*(name_has_word(column->name, singular) ? &named : &others);
        }
        if (named > 0 && others == 0)
            return TRUE;
    }
    return FALSE;
}

/* "In figures about orders" holds for them all, but "from the orders export" and "as net orders" do not. */
static gboolean
covers_whole_table(const char *scope, const Table *table)
{
    g_auto(GStrv) phrases = regex_split(&joint, scope);
    for (guint i = 0; phrases[i] != NULL; i++) {
        g_autoptr(GPtrArray) words = words_split(phrases[i]);
        gboolean is_whole = text_names_table(phrases[i], table);
        FOR_EACH (const char, word, words) {
            g_autofree char *singular = word_singular(word);
            is_whole &= words_have(scope_words, singular) || name_has_word(table->name, word) ||
                        name_has_word(table->name, singular) || text_names_table(word, table);
        }
        if (is_whole)
            return TRUE;
    }
    return FALSE;
}

static gboolean
covers_an_amount(const char *scope, const Table *table)
{
    FOR_EACH (const Column, column, table->columns) {
        if (scope_names_amount(scope, column))
            return TRUE;
    }
    return FALSE;
}

/* A later sentence adds to a rule if it leaves more rows out of the same figures. */
static void
read_text(const char *text, const GArray *states, const Column *column, gboolean is_own_text,
          StandingRule *rule)
{
    g_autoptr(GArray) sentences = rule_sentences_read(text);
    for (guint i = 0; i < sentences->len; i++) {
        const RuleSentence *sentence = &g_array_index(sentences, RuleSentence, i);
        const char *scope = sentence->scope;
        gboolean is_first = rule->states->len == 0;
        gboolean adds = !rule->keeps && !sentence->keeps && g_strcmp0(rule->scope, scope) == 0;
        gboolean has_noun = is_own_text || (sentence->opens_with_scope && scope != NULL &&
                                            text_names_table(scope, column->table));
        if ((is_first || adds) && (scope == NULL || covers_whole_table(scope, column->table) ||
                                   covers_an_amount(scope, column->table)))
            read_list(sentence->rows, states, column, has_noun, rule);
        if (is_first && rule->states->len > 0) {
            rule->keeps = sentence->keeps;
            rule->scope = g_strdup(scope);
        }
    }
}

StandingRule *
standing_rule_read(const Registry *registry, const Column *column, const Profile *profile)
{
    const char *texts[] = { column->description, column->table->description, registry->description };
    g_autoptr(GArray) states = states_of(registry, column, profile);
    if (states->len == 0)
        return NULL;
    StandingRule *rule = g_new(StandingRule, 1);
    *rule = (StandingRule){ g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free) };
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        read_text(texts[i], states, column, texts[i] != registry->description, rule);
    if (rule->states->len > 0)
        return rule;
    standing_rule_free(rule);
    return NULL;
}

/* Whether the sentence was read, and is about one figure, or those of another table. */
static gboolean
is_of_other_figures(const char *sentence, const Table *table)
{
    g_autoptr(GArray) read = rule_sentences_read(sentence);
    const char *scope = read->len > 0 ? g_array_index(read, RuleSentence, 0).scope : NULL;
    return scope != NULL && !(text_names_table(scope, table) && name_has_word(scope, "all|every|any"));
}

char *
standing_rule_suspect(const Registry *registry, const Column *column, const Profile *profile)
{
    const char *texts[] = { column->description, column->table->description, registry->description };
    g_autoptr(GArray) states = states_of(registry, column, profile);
    for (gsize i = 0; states->len > 0 && i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(GPtrArray) sentences = rule_sentences_suspect(texts[i]);
        FOR_EACH (const char, sentence, sentences) {
            if ((texts[i] == registry->description && !text_names_table(sentence, column->table)) ||
                is_of_other_figures(sentence, column->table))
                continue;
            g_autofree char *words = name_in_words(sentence);
            for (guint k = 0; k < states->len; k++) {
                const State *state = &g_array_index(states, State, k);
                g_autofree char *rest = strlen(state->words) > 2 ? without_state(words, state) : NULL;
                if (rest != NULL)
                    return g_strdup(state->words);
            }
        }
    }
    return NULL;
}

static gboolean
may_state_rule(const char *text)
{
    g_autoptr(GArray) sentences = rule_sentences_read(text);
    return sentences->len > 0;
}

gboolean
standing_rules_await_index(const Registry *registry)
{
    if (registry->values != NULL)
        return FALSE;
    gboolean states = may_state_rule(registry->description);
    FOR_EACH (const Table, table, registry->schema->tables) {
        states = states || may_state_rule(table->description);
        FOR_EACH (const Column, column, table->columns)
            states = states || may_state_rule(column->description);
    }
    return states;
}

void
standing_rule_free(StandingRule *rule)
{
    if (rule == NULL)
        return;
    g_ptr_array_unref(rule->states);
    g_ptr_array_unref(rule->values);
    g_free(rule->scope);
    g_free(rule);
}

gboolean
standing_rule_covers(const StandingRule *rule, const Table *table)
{
    return rule->scope == NULL || text_names_table(rule->scope, table);
}

gboolean
standing_rule_covers_amount(const StandingRule *rule, const Column *column)
{
    return rule->scope != NULL && scope_names_amount(rule->scope, column);
}

char *
standing_rule_in_words(const StandingRule *rule, const Table *table)
{
    g_autofree char *states = text_list(rule->states, rule->keeps ? "or" : "and");
    g_autofree char *rows = name_in_plural(table->name);
    return rule->keeps ? g_strdup_printf("%s that are not %s", rows, states)
                       : g_strdup_printf("%s %s", states, rows);
}
