#include "pipeline/intent/strategy.h"

#include "base/array.h"
#include "base/regex.h"
#include "catalog/examples/verified.h"
#include "catalog/passages/corpus.h"
#include "link/mentions.h"
#include "pipeline/intent/topic.h"
#include "pipeline/planning.h"

/* Why a table's texts may be the ones that are meant. Each outweighs all those below it. */
enum {
    FIT_COLUMN = 128, /* "What do the descriptions say" */
    FIT_SUBJECT = 32, /* "What do reviews say" */
    FIT_OPINIONS = 16,
    FIT_AUTHOR = 8, /* "What do customers say", and its rows belong to customers */
    FIT_NAMED = 4,
    FIT_BELONGS = 2,
    FIT_TEXTS = 1,
};

static guint
fit_of(const Table *table, const Wording *wording, List names)
{
    static Regex holds_opinions =
        REGEX("review|comment|feedback|ticket|complaint|message|survey|response|post|remark|note");
    guint fit = FIT_TEXTS;
    fit |= range_names_texts(wording->subject, names, table) ? FIT_COLUMN : 0;
    fit |= range_names_table(wording->subject, names, table) ? FIT_SUBJECT : 0;
    fit |= range_names_table(wording->matter, names, table) ? FIT_NAMED : 0;
    fit |= wording->of_opinion && regex_matches(&holds_opinions, table->name) ? FIT_OPINIONS : 0;
    FOR_EACH (const ForeignKey, key, table->keys) {
        if (key->from == table && key->to != table)
            fit |= range_names_table(wording->subject, names, key->to) ? FIT_AUTHOR : FIT_BELONGS;
    }
    /* Customers say things in their reviews, even if they have a searchable column of their own. */
    return (fit & FIT_OPINIONS) && (fit & FIT_AUTHOR) ? fit + FIT_SUBJECT : fit;
}

static gpointer
find_tables_with_texts(const Registry *registry)
{
    GPtrArray *tables = g_ptr_array_new();
    FOR_EACH (Table, table, registry->schema->tables) {
        if (corpus_has_texts(table, registry->schema->dialect))
            g_ptr_array_add(tables, table);
    }
    return tables;
}

static const GPtrArray *
tables_with_texts(const Registry *registry)
{
    static const Attachment attachment = { find_tables_with_texts, (GDestroyNotify)g_ptr_array_unref };
    return registry_attachment(registry, &attachment);
}

static const Table *
choose_table(const Registry *registry, const Wording *wording, guint *best_fit)
{
    List names = mentions_of_names(registry, wording->words);
    const GPtrArray *tables = tables_with_texts(registry);
    const Table *best = NULL;
    FOR_EACH (const Table, table, tables) {
        guint fit = fit_of(table, wording, names);
        if (fit > *best_fit) {
            best = table;
            *best_fit = fit;
        }
    }
    return best;
}

static gboolean
has_exact_answer(Run *run, const Wording *wording)
{
    const Utterance *question = wording->words;
    /* An approved answer about texts leaves its filter as the example, and that is no answer by itself. */
    static Regex aggregates = REGEX("\\b(?:count|sum|avg|min|max)\\s*\\(");
    const Example *example = NULL;
    g_autofree char *verified = verified_sql(run->registry, question->text, &example);
    if (verified != NULL && (!example->approved || regex_matches(&aggregates, verified)))
        return TRUE;
    /* The planner would take this verb for the "like" of "names like Ann". */
    if (utterance_has(question, wording->matter.start - 1, "like"))
        return FALSE;
    if (question == run->question_asked->utterance)
        return planning_alone(run)->status == PLAN_READY;
    return planner_plan(planning_context(run), question, NULL)->status == PLAN_READY;
}

/* The latest turn that asks what texts say, unless one after it asks for figures; or else the last. */
static const Utterance *
leading_turn(List turns)
{
    for (guint i = turns.len; turns.len > 1 && i-- > 0;) {
        const Utterance *turn = turns.pdata[i];
        if (wording_wants_figures(turn->text))
            break;
        Wording wording = wording_read(turn);
        if (wording.asks && (wording.of_opinion || i == 0))
            return turn;
    }
    return turns.pdata[turns.len - 1];
}

/* The Utterances of the questions that it leans on, and then its own. */
static List
read_turns(const ValidQuestion *question_asked)
{
    Arena *arena = question_asked->utterance->arena;
    List turns = { 0 };
    for (guint i = 0; question_asked->earlier != NULL && i < question_asked->earlier->len; i++) {
        const EarlierTurn *turn = question_asked->earlier->pdata[i];
        turns = list_append(arena, turns, utterance_read(arena, turn->question));
    }
    return list_append(arena, turns, question_asked->utterance);
}

/* A turn with a topic of its own replaces the one before. */
static void
read_turn(Run *run, const Utterance *question, const Table *table, Retrieval *retrieval)
{
    Wording wording = wording_read(question);
    g_autoptr(GPtrArray) conditions = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) topic = g_string_new(NULL);
    topic_separate(planning_context(run), &wording, table,
                   retrieval->strategy == STRATEGY_VECTOR_ONLY ? NULL : conditions, topic);
    if (conditions->len > 0)
        g_ptr_array_add(retrieval->conditions, g_steal_pointer(&conditions));
    if (wording.asks && wording.of_opinion)
        retrieval->tone = tone_asked(&wording, table);
    if (topic->len > 0 || retrieval->topic == NULL) {
        g_free(retrieval->topic);
        retrieval->topic = g_strdup(topic->str);
    }
}

/* A model may find a condition where code cannot look for one. */
static gboolean
may_hide_conditions(const Run *run, const Table *table)
{
    return run_is_advised(run) || run->registry->values == NULL || table_hides_rows(table);
}

static Retrieval *
plan_retrieval(Run *run, List turns, const Table *table)
{
    Retrieval *retrieval = retrieval_new();
    retrieval->strategy = run->question_asked->strategy;
    retrieval->table = g_strdup(table->display);
    FOR_EACH (const Utterance, turn, &turns)
        read_turn(run, turn, table, retrieval);
    gboolean needs_rating = retrieval->tone != TONE_ANY && tone_rating(run->registry, table) != NULL;
    if (retrieval->strategy == STRATEGY_ANY)
        retrieval->strategy =
            retrieval->conditions->len > 0 || needs_rating || may_hide_conditions(run, table)
                ? STRATEGY_SQL_THEN_RAG
                : STRATEGY_VECTOR_ONLY;
    return retrieval;
}

gboolean
strategy_choose(Run *run, GError **error)
{
    Strategy named = run->question_asked->strategy;
    const GPtrArray *tables = tables_with_texts(run->registry);
    if (named == STRATEGY_SQL_ONLY || (named == STRATEGY_ANY && tables->len == 0))
        return TRUE;
    if (tables->len == 0)
        return fail_with(error, ERROR_BAD_REQUEST,
                         "the strategy %s needs texts to search, but source %s has none; give a column the "
                         "role \"searchable\" in its schema_file",
                         strategy_names[named], source_name(run->source));

    List turns = read_turns(run->question_asked);
    const Utterance *question = leading_turn(turns);
    Wording wording = wording_read(question);
    if (named == STRATEGY_ANY && !wording.asks)
        return TRUE;

    guint fit = 0;
    const Table *table = choose_table(planning_context(run)->registry, &wording, &fit);
    if (table != NULL && (named != STRATEGY_ANY ||
                          ((wording.of_opinion || fit >= FIT_SUBJECT) && !has_exact_answer(run, &wording))))
        run->retrieval = plan_retrieval(run, turns, table);
    return TRUE;
}
