#include "english/today.h"
#include "pipeline/intent/translate.h"
#include "pipeline/planning.h"
#include "pipeline/prompts/calls.h"
#include "pipeline/stages.h"

static void
link_text(Run *run, const char *text)
{
    const Embedder embedder = calls_embedder(run);
    const LinkOptions options = { run->settings->max_tables, embedder.model != NULL ? &embedder : NULL };
    g_clear_pointer(&run->link, link_free);
    g_clear_pointer(&run->linked_registry, registry_unref);
    run->linked_registry = registry_ref(run->registry);
    run->link = link_question(run->registry, text, &options);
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
    /* What the planner understands is English. */
    if (run->phrases == NULL && translate_is_needed(question, run->link) &&
        planning_alone(run)->status == PLAN_DECLINED)
        link_translation(run, whole);
    const Utterance *words = run->question_asked->utterance;
    if (!g_str_equal(question, words->text))
        words = utterance_read(words->arena, question);
    run->speaks_of_now = run->phrases != NULL || run->link->named_terms->len > 0 || dates_may_matter(words);
    return TRUE;
}
