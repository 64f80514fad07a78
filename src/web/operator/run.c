/* One run: to inspect it, and to run it again. */
#include <linkhash.h>

#include "pipeline/pipeline.h"
#include "store/runs/runs.h"
#include "web/answer/answer.h"
#include "web/answer/earlier.h"
#include "web/answer/highlight.h"
#include "web/operator/figures.h"
#include "web/operator/handlers.h"
#include "web/operator/visible.h"
#include "web/page.h"
#include "web/reply.h"

/*
 * The record, with `details`, of the run that the request names. To all but its owner and administrators it
 * does not exist. `*asked`, if wanted, gets the run's original request, if this user may use that again.
 */
static json_object *
run_named(const Request *request, json_object **asked, GError **error)
{
    Store *store = request->services->store;
    g_autoptr(RunRecord) record = runs_find(store, request->argument, error);
    if (record == NULL)
        return NULL;
    gboolean is_own = g_strcmp0(record->owner, request->user.name) == 0;
    if (request->privilege != USER_ADMIN && !is_own)
        return fail_null(error, ERROR_NOT_FOUND, RUN_MISSING);
    g_autoptr(json_object) details = NULL;
    if (!runs_details(store, record->id, &details, error))
        return NULL;
    g_autoptr(Rights) rights = answers_rights(request);
    json_object *run = visible_record(request, rights, record);
    visible_add_details(request, rights, record, details, run);

    /*
     * A request with no SQL in it holds only its owner's own words, so they may use it even if the details
     * are withheld.
     */
    json_object *kept = json_get(details, "request");
    gboolean has_sql = json_get(kept, "sql") != NULL || json_length(json_get(kept, "earlier")) > 0;
    if (asked != NULL && (json_get(run, "details") != NULL || (is_own && !has_sql)))
        *asked = json_object_get(kept);
    return run;
}

gboolean
api_run(Request *request, GError **error)
{
    return reply_result(request, 200, run_named(request, NULL, error));
}

/* These point into the JSON. */
static GPtrArray *
read_facts(json_object *list)
{
    GPtrArray *facts = g_ptr_array_new();
    for (gsize i = 0; i < json_length(list); i++)
        g_ptr_array_add(facts, (gpointer)json_object_get_string(json_at(list, i)));
    return facts;
}

static GPtrArray *
read_earlier(json_object *list)
{
    GPtrArray *earlier = g_ptr_array_new_with_free_func(g_free);
    for (gsize i = 0; i < json_length(list); i++) {
        EarlierTurn turn = { json_get_string(json_at(list, i), "question"),
                             json_get_string(json_at(list, i), "sql"),
                             .query = json_get_string(json_at(list, i), "query") };
        g_ptr_array_add(earlier, g_memdup2(&turn, sizeof turn));
    }
    return earlier;
}

/*
 * Neither a refused link, whose "question" is only its id, nor a message about remembered facts can be run
 * again.
 */
static gboolean
can_run_again(json_object *run)
{
    gboolean is_talk = g_str_equal(json_get_string(run, "status"), "reply");
    gboolean is_link = g_str_equal(json_get_string(run, "kind"), "link");
    if (json_get_bool(run, "forgotten"))
        return FALSE;
    return json_get(run, "sql") != NULL || json_get(run, "details") != NULL ||
           (json_get(run, "question") != NULL && !is_talk && !is_link);
}

/*
 * Runs it with the rights of whoever asks now. If the original request is not at hand, the question may lack
 * its context, so the recorded SQL is run instead.
 */
static Answer *
ask_again(const Request *request, json_object *run, json_object *asked, GError **error)
{
    const char *text = json_get_string(run, "question");
    const char *sql = json_get_string(asked != NULL ? asked : run, "sql");
    if (!can_run_again(run))
        return fail_null(error, ERROR_CONFLICT, "this run has no question and no SQL to run again");

    g_autoptr(GPtrArray) facts = read_facts(json_get(asked, "facts"));
    g_autoptr(GPtrArray) earlier = read_earlier(json_get(asked, "earlier"));
    g_autoptr(GString) origins = g_string_new(NULL);
    origins_append(origins, json_get_string(run, "id"), REACH_QUESTION);
    Question question = { .text = text != NULL ? text : "Hand-typed SQL",
                          .source = json_get_string(asked != NULL ? asked : run, "source"),
                          .level = json_get_string(asked, "level"),
                          .hint = json_get_string(asked, "hint"),
                          .strategy = json_get_string(asked, "strategy"),
                          .stop_after = json_get_string(asked, "stop_after"),
                          .summary = json_get_bool(asked, "summary"),
                          .skip_cache = TRUE,
                          .with_prompts = TRUE,
                          .user = request->user,
                          .kind = "rerun",
                          .origins = origins->str,
                          .traceparent = request_variable(request, "HTTP_TRACEPARENT"),
                          .earlier = earlier->len > 0 ? earlier : NULL,
                          .facts = facts->len > 0 ? facts : NULL,
                          .sql = sql,
                          .meaning = json_get_string(asked, "meaning"),
                          .standing = json_get_string(asked, "standing"),
                          .time_zone = json_get_string(asked, "time_zone"),
                          .deadline = request->deadline };
    return pipeline_ask(request->services, &question, error);
}

gboolean
api_run_again(Request *request, GError **error)
{
    g_autoptr(json_object) asked = NULL;
    g_autoptr(json_object) run = run_named(request, &asked, error);
    g_autoptr(Answer) answer = run != NULL ? ask_again(request, run, asked, error) : NULL;
    if (answer != NULL)
        reply_send(request, 200, MEDIA_JSON, answer->json->str, answer->json->len);
    return answer != NULL;
}

/* As much of an answer as was kept. */
static json_object *
kept_answer(json_object *run)
{
    json_object *details = json_get(run, "details");
    json_object *answer = json_object_new_object();
    if (details != NULL) {
        json_object_object_foreach(json_get(details, "plan"), key, value)
            json_set(answer, key, json_object_get(value));
    }
    json_set(answer, "trace", json_object_get(json_get(details, "trace")));
    json_set_string(answer, "sql", json_get_string(run, "sql"));
    json_set_string(answer, "id", json_get_string(run, "id"));
    return answer;
}

/* `again` is the answer that running it again gave, or NULL. */
static gboolean
send_run(Request *request, json_object *run, json_object *again, GError **error)
{
    g_autoptr(json_object) kept = kept_answer(run);
    const Dialect *dialect = highlight_dialect(request->services->catalog, json_get_string(run, "source"));
    g_autoptr(json_object) page = page_new(request, "runs", "Run");
    json_set(page, "answer", answer_view(again != NULL ? again : kept, dialect));
    json_set_bool(json_get(page, "answer"), "opens_calls", again == NULL);
    json_set_bool(page, "can_run_again", can_run_again(run));
    json_set_bool(page, "ran_again", again != NULL);
    json_set_bool(page, "same_sql",
                  g_strcmp0(json_get_string(again, "sql"), json_get_string(run, "sql")) == 0);

    /* Its plan has tables' names for keys, which must not reach a template. */
    if (json_get(run, "details") != NULL)
        json_object_object_del(json_get(run, "details"), "plan");
    figures_show(json_set(page, "run", json_object_get(run)));
    return page_send(request, 200, "operator_run", page, error);
}

gboolean
page_run(Request *request, GError **error)
{
    g_autoptr(json_object) run = run_named(request, NULL, error);
    return run != NULL && send_run(request, run, NULL, error);
}

gboolean
page_run_again(Request *request, GError **error)
{
    g_autoptr(json_object) asked = NULL;
    g_autoptr(json_object) run = run_named(request, &asked, error);
    g_autoptr(Answer) answer = run != NULL ? ask_again(request, run, asked, error) : NULL;
    g_autoptr(json_object) again = answer != NULL ? answer_parse(answer) : NULL;
    return answer != NULL && send_run(request, run, again, error);
}
