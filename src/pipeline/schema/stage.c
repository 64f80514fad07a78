#include "english/today.h"
#include "pipeline/intent/translate.h"
#include "pipeline/planning.h"
#include "pipeline/prompts/calls.h"
#include "pipeline/schema/ddl.h"
#include "pipeline/stages.h"

/* Every question pays for the whole schema, so a larger one is not sent even where it would fit. */
#define MOST_WHOLE_SCHEMA_TOKENS 32000

static guint
most_tables(const Run *run)
{
    if (run->settings->max_tables > 0)
        return run->settings->max_tables;
    guint count = run->registry->schema->tables->len;
    const ModelSettings *model = level_model(run, run->search.level);
    if (count <= USUAL_MAX_TABLES || model == NULL)
        return USUAL_MAX_TABLES;
    guint room = MIN(prompt_room(run, model, prompt_reserve(run, model)), MOST_WHOLE_SCHEMA_TOKENS);
    return ddl_estimate_tokens(run->registry) <= room ? count : USUAL_MAX_TABLES;
}

/* The last answer's query, whose tables a follow-up may need without naming them; or NULL. */
static CheckedSql *
earlier_query(const Run *run)
{
    const GPtrArray *history = run->question_asked->history;
    const EarlierTurn *last = history != NULL ? history->pdata[history->len - 1] : NULL;
    return last != NULL && last->sql != NULL ? guard_check(&run->registry->scope, last->sql, NULL) : NULL;
}

/* The question's own words are read already. */
static const Utterance *
words_of(const Run *run, const char *text)
{
    const Utterance *own = run->question_asked->utterance;
    return g_str_equal(text, own->text) ? own : utterance_read(own->arena, text);
}

static void
link_text(Run *run, const char *text)
{
    const Embedder embedder = calls_embedder(run);
    g_autoptr(CheckedSql) earlier = earlier_query(run);
    const LinkOptions options = { most_tables(run), embedder.model != NULL ? &embedder : NULL,
                                  earlier != NULL ? checked_sql_tables(earlier) : NULL };
    run_forget_looks(run);
    g_clear_pointer(&run->link, link_free);
    g_clear_pointer(&run->linked_registry, registry_unref);
    run->linked_registry = registry_ref(run->registry);
    run->link = link_question(run->registry, words_of(run, text), &options);
    if (run->link->note != NULL)
        trace_note(&run->trace, "%s", run->link->note);
}

static char *
with_facts(const Run *run, const char *question)
{
    GString *text = g_string_new(question);
    const GPtrArray *facts = run->question_asked->asked->facts;
    for (guint i = 0; facts != NULL && i < facts->len; i++)
        g_string_append_printf(text, " %s", (const char *)facts->pdata[i]);
    if (run->retrieval != NULL)
        g_string_append_printf(text, " %s", run->retrieval->table);
    return g_string_free(text, FALSE);
}

static void
link_translation(Run *run, const char *original)
{
    g_autofree char *translation = translate_question(run);
    if (translation == NULL)
        return;
    /* The original stays beside it, for the names and values that should not have been translated. */
    g_autofree char *both = g_strjoin(" ", translation, original, NULL);
    trace_note(&run->trace, "Matched as: %s", translation);
    link_text(run, both);
}

gboolean
stage_schema(Run *run, G_GNUC_UNUSED GError **error)
{
    g_autofree char *question = run_whole_question(run);
    g_autofree char *whole = with_facts(run, question);
    link_text(run, whole);
    const Utterance *words = words_of(run, question);
    /* What the planner understands is English. */
    if (run->phrases == NULL && translate_is_needed(words, run->link) &&
        planning_alone(run)->status == PLAN_DECLINED)
        link_translation(run, whole);
    run->speaks_of_now = run->phrases != NULL || run->link->named_terms->len > 0 || dates_may_matter(words) ||
                         run->question_asked->history != run->question_asked->earlier;
    return TRUE;
}
