#include "pipeline/run.h"

#include "base/array.h"
#include "catalog/share/assistant.h"
#include "pipeline/planning.h"

#define SUGGESTIONS 4

typedef struct {
    Registry *registry; /* the tree borrows from this and from `sql` */
    char *sql;
    SqlTree *tree;
} ParsedSql;

static void
parsed_sql_free(gpointer data)
{
    ParsedSql *parsed = data;
    g_clear_pointer(&parsed->tree, sql_tree_free);
    g_free(parsed->sql);
    registry_unref(parsed->registry);
    g_free(parsed);
}

Run *
run_new(Services *services, ValidQuestion *question_asked)
{
    Run *run = g_new0(Run, 1);
    run->services = services;
    run->question_asked = question_asked;
    run->settings = &services->settings->pipeline;
    run->trace.with_prompts = question_asked->asked->with_prompts;
    run->outage.down = g_ptr_array_new();
    run->search.level = question_asked->level;
    run->candidates = g_ptr_array_new_with_free_func((GDestroyNotify)candidate_free);
    run->answered_hints = g_ptr_array_new_with_free_func(g_free);
    run->looks = json_object_new_array();
    run->looked_at = g_ptr_array_new();
    run->probes = g_ptr_array_new_with_free_func(g_free);
    run->parsed = g_ptr_array_new_with_free_func(parsed_sql_free);
    run->view = question_asked->asked->view;
    run->status = ANSWER_UNANSWERED;
    run->notes = g_ptr_array_new_with_free_func(g_free);
    run->suggestions = g_ptr_array_new_with_free_func(g_free);
    run->choices = json_object_new_array();
    return run;
}

void
run_free(Run *run)
{
    json_object_put(run->why);
    json_object_put(run->standing);
    json_object_put(run->display);
    json_object_put(run->choices);
    g_ptr_array_unref(run->suggestions);
    g_ptr_array_unref(run->notes);
    g_free(run->text);
    g_clear_pointer(&run->groups, g_ptr_array_unref);
    g_clear_error(&run->timeout);
    g_clear_pointer(&run->executions, g_hash_table_unref);
    g_ptr_array_unref(run->parsed);
    g_ptr_array_unref(run->answered_hints);
    g_ptr_array_unref(run->probes);
    g_ptr_array_unref(run->looked_at);
    json_object_put(run->looks);
    g_ptr_array_unref(run->candidates);
    planning_forget(run);
    json_object_put(run->phrases);
    g_clear_pointer(&run->link, link_free);
    g_clear_pointer(&run->linked_registry, registry_unref);
    g_clear_pointer(&run->retrieval, retrieval_free);
    g_clear_pointer(&run->registry, registry_unref);
    g_clear_error(&run->outage.failure);
    g_ptr_array_unref(run->outage.down);
    trace_clear(&run->trace);
    g_free(run);
}

void
run_conclude(Run *run, AnswerStatus status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    run->text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    run->status = status;
    run->concluded = TRUE;
}

void
run_note(Run *run, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!array_has_text(run->notes, note))
        g_ptr_array_add(run->notes, g_steal_pointer(&note));
}

void
run_add_choice(Run *run, const char *label, const char *question, const Source *source)
{
    json_object *choice = json_push_object(run->choices);
    json_set_string(choice, "label", label);
    json_set_string(choice, "question", question);
    json_set_string(choice, "source", source_name(source));
}

void
run_suggest(Run *run, const char *question)
{
    g_ptr_array_extend_and_steal(run->suggestions, planner_suggest(run->registry, question, SUGGESTIONS));
}

void
run_tell(const Run *run, const char *event, json_object *data)
{
    const Listener *listener = &run->question_asked->asked->listener;
    if (listener->notify != NULL)
        listener->notify(listener->context, event, json_text(data));
}

char *
run_whole_question(const Run *run)
{
    GString *whole = g_string_new(NULL);
    const GPtrArray *earlier = run->question_asked->earlier;
    for (guint i = 0; earlier != NULL && i < earlier->len; i++)
        g_string_append_printf(whole, "%s ", ((const EarlierTurn *)earlier->pdata[i])->question);
    g_string_append(whole, run->question_asked->question);
    if (run->question_asked->hint != NULL)
        g_string_append_printf(whole, " %s", run->question_asked->hint);
    return g_string_free(whole, FALSE);
}

void
run_take_as_follow_up(Run *run)
{
    if (run->question_asked->history == run->question_asked->earlier)
        return;
    run->as_follow_up = *run->question_asked;
    run->as_follow_up.earlier = run->as_follow_up.history;
    run->question_asked = &run->as_follow_up;
    run->intent =
        (Intent){ INTENT_FOLLOW_UP, 0.7, "the model read it as a change to the question before it" };
    /* The planner read it as a question by itself. */
    FOR_EACH (Candidate, candidate, run->candidates)
        candidate->withdrawn = candidate->withdrawn || candidate->origin == ORIGIN_PLANNER;
}

GPtrArray *
run_tables_considered(const Run *run)
{
    GPtrArray *tables = g_ptr_array_new();
    for (guint i = 0; run->link != NULL && i < run->link->tables->len; i++)
        g_ptr_array_add(tables, (gpointer)((const LinkedTable *)run->link->tables->pdata[i])->table);
    FOR_EACH (const Table, table, run->looked_at)
        array_add_once(tables, table);
    return tables;
}

const SqlTree *
run_parse(Run *run, Registry *registry, const char *sql)
{
    FOR_EACH (const ParsedSql, parsed, run->parsed) {
        if (parsed->registry->schema == registry->schema && g_str_equal(parsed->sql, sql))
            return parsed->tree;
    }
    ParsedSql *parsed = g_new(ParsedSql, 1);
    *parsed = (ParsedSql){ registry_ref(registry), g_strdup(sql) };
    parsed->tree = sql_tree_parse(registry->schema, parsed->sql);
    g_ptr_array_add(run->parsed, parsed);
    return parsed->tree;
}

void
run_forget_looks(Run *run)
{
    json_object_put(run->looks);
    run->looks = json_object_new_array();
    g_ptr_array_set_size(run->looked_at, 0);
}

gboolean
run_is_advised(const Run *run)
{
    const GPtrArray *facts = run->question_asked->asked->facts;
    return run->question_asked->hint != NULL || (facts != NULL && facts->len > 0);
}

Share
run_share(const Run *run)
{
    return share_for_models(source_settings(run->source), run->question_asked->asked->for_assistant);
}
