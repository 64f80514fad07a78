#include "pipeline/intent/strategy.h"

#include "base/array.h"
#include "base/regex.h"
#include "catalog/examples/verified.h"
#include "catalog/passages/corpus.h"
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
fit_of(const Table *table, const Wording *wording)
{
    static Regex holds_opinions =
        REGEX("review|comment|feedback|ticket|complaint|message|survey|response|post|remark|note");
    guint fit = FIT_TEXTS;
    fit |= text_names_texts(wording->subject, table) ? FIT_COLUMN : 0;
    fit |= text_names_table(wording->subject, table) ? FIT_SUBJECT : 0;
    fit |= text_names_table(wording->matter, table) ? FIT_NAMED : 0;
    fit |= wording->of_opinion && regex_matches(&holds_opinions, table->name) ? FIT_OPINIONS : 0;
    FOR_EACH (const ForeignKey, key, table->keys) {
        if (key->from == table && key->to != table)
            fit |= text_names_table(wording->subject, key->to) ? FIT_AUTHOR : FIT_BELONGS;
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
choose_table(const GPtrArray *tables, const Wording *wording, guint *best_fit)
{
    const Table *best = NULL;
    FOR_EACH (const Table, table, tables) {
        guint fit = fit_of(table, wording);
        if (fit > *best_fit) {
            best = table;
            *best_fit = fit;
        }
    }
    return best;
}

static gboolean
has_exact_answer(Run *run, const char *question)
{
    /* An approved answer about texts leaves its filter as the example, and that is no answer by itself. */
    static Regex aggregates = REGEX("\\b(?:count|sum|avg|min|max)\\s*\\(");
    const Example *example = NULL;
    g_autofree char *verified = verified_sql(run->registry, question, &example);
    if (verified != NULL && (!example->approved || regex_matches(&aggregates, verified)))
        return TRUE;
    if (question == run->question_asked->question)
        return planning_alone(run)->status == PLAN_READY;
    QueryContext *context = planning_context(run);
    return planner_plan(context, utterance_read(context->arena, question), NULL)->status == PLAN_READY;
}

/* The latest turn that asks what texts say, unless one after it asks for figures; or else the last. */
static const char *
leading_turn(const GPtrArray *turns)
{
    for (guint i = turns->len; turns->len > 1 && i-- > 0 && !wording_wants_figures(turns->pdata[i]);) {
        g_auto(Wording) wording = wording_read(turns->pdata[i]);
        if (wording.asks && (wording.of_opinion || i == 0))
            return turns->pdata[i];
    }
    return turns->pdata[turns->len - 1];
}

/* A turn with a topic of its own replaces the one before. */
static void
read_turn(const Run *run, const char *question, const Table *table, Retrieval *retrieval)
{
    const LinkOptions options = { .max_tables = run->settings->max_tables };
    g_autofree char *with_table = g_strjoin(" ", question, table->name, NULL);
    g_autoptr(Link) link = link_question(run->registry, with_table, &options);
    g_auto(Wording) wording = wording_read(question);
    g_autoptr(GPtrArray) conditions = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) topic = g_string_new(NULL);
    topic_separate(&wording, link, table, retrieval->strategy == STRATEGY_VECTOR_ONLY ? NULL : conditions,
                   topic);
    if (conditions->len > 0)
        g_ptr_array_add(retrieval->conditions, g_steal_pointer(&conditions));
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
plan_retrieval(const Run *run, const GPtrArray *turns, const Table *table)
{
    Retrieval *retrieval = retrieval_new();
    retrieval->strategy = run->question_asked->strategy;
    retrieval->table = g_strdup(table->display);
    FOR_EACH (const char, turn, turns)
        read_turn(run, turn, table, retrieval);
    if (retrieval->strategy == STRATEGY_ANY)
        retrieval->strategy = retrieval->conditions->len > 0 || may_hide_conditions(run, table)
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

    g_autoptr(GPtrArray) turns = run_earlier_questions(run);
    g_ptr_array_add(turns, run->question_asked->question);
    const char *question = leading_turn(turns);
    g_auto(Wording) wording = wording_read(question);
    if (named == STRATEGY_ANY && !wording.asks)
        return TRUE;

    guint fit = 0;
    const Table *table = choose_table(tables, &wording, &fit);
    if (named != STRATEGY_ANY ||
        ((wording.of_opinion || fit >= FIT_SUBJECT) && !has_exact_answer(run, question)))
        run->retrieval = plan_retrieval(run, turns, table);
    return TRUE;
}
