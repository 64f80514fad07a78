#include "pipeline/intent/translate.h"
#include "pipeline/stages.h"

static void
link_text(Run *run, const char *text)
{
    const Services *services = run->services;
    const LinkOptions options = {
        .max_tables = run->settings->max_tables,
        .embedding_model = run->settings->embedding_model,
        .models = services->models,
        .shm = services->shm,
        .state_folder = services->settings->server.state,
        .run_id = run->inquiry->id,
        .deadline = run->inquiry->deadline,
    };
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
    const GPtrArray *facts = run->inquiry->asked->facts;
    for (guint i = 0; facts != NULL && i < facts->len; i++)
        g_string_append_printf(text, " %s", (const char *)facts->pdata[i]);
    if (run->retrieval != NULL)
        g_string_append_printf(text, " %s", run->retrieval->table);
    return g_string_free(text, FALSE);
}

/* What the planner understands is English, and needs no translation. */
static gboolean
is_understood(const Run *run)
{
    g_autoptr(Plan) plan = planner_plan(run->registry, run->inquiry->question, NULL, &run->today);
    return plan->status != PLAN_DECLINED;
}

gboolean
stage_schema(Run *run, G_GNUC_UNUSED GError **error)
{
    g_autofree char *question = run_whole_question(run);
    g_autofree char *whole = with_facts(run, question);
    link_text(run, whole);
    if (run->phrases != NULL || !translate_is_needed(question, run->link) || is_understood(run))
        return TRUE;

    g_autofree char *translation = translate_question(run);
    if (translation != NULL) {
        /* The original stays beside it, for the names and values that should not have been translated. */
        g_autofree char *both = g_strjoin(" ", translation, whole, NULL);
        trace_note(&run->trace, "Matched as: %s", translation);
        link_text(run, both);
    }
    return TRUE;
}
