/* The page of one of the user's own answers, which an assistant links to. No rows were kept, so it runs
 * again. */
#include "web/page.h"
#include "web/answer/earlier.h"
#include "web/answer/saved.h"
#include "web/ask/question.h"
#include "web/routes.h"

static RunRecord *
find_answer(const Request *request, GError **error)
{
    g_autoptr(RunRecord) found = answers_find(request, request->argument, error);
    if (found == NULL)
        return NULL;
    g_autoptr(Rights) rights = answers_rights(request);
    if (!rights_allow_sql(rights, found->source, found->footprint, found->question, found->sql)) {
        rights_fail_sql(error);
        return NULL;
    }
    if (found->sql == NULL && found->question == NULL)
        return fail_null(error, ERROR_CONFLICT, "this run has no question and no SQL to run again");
    return g_steal_pointer(&found);
}

static Question
question_again(const Request *request, const RunRecord *found)
{
    Question question = question_of(request);
    question.text = found->question != NULL ? found->question : "Posted SQL";
    question.source = found->source;
    question.origins = found->origins;
    question.sql = found->sql;
    question.meaning = found->meaning;
    question.standing = found->standing;
    return question;
}

/* Without SQL, only the question is shown: opening a link must not spend calls to a model. */
gboolean
page_answer(Request *request, GError **error)
{
    g_autoptr(RunRecord) found = find_answer(request, error);
    if (found == NULL)
        return FALSE;
    Question question = question_again(request, found);
    question.kind = "rerun";
    g_autoptr(Answer) answer = found->sql != NULL ? pipeline_ask(request->services, &question, error) : NULL;
    if (found->sql != NULL && answer == NULL)
        return FALSE;

    g_autofree char *prefix = request_prefix(request);
    g_autofree char *id = g_uri_escape_string(request->argument, NULL, FALSE);
    g_autofree char *path = g_strdup_printf("%s/answers/%s", prefix, id);
    g_autofree char *address = g_strconcat(path, "?view", NULL);
    g_autoptr(json_object) page = page_new(request, "answer", question.text);
    json_set_string(page, "own_link", path);
    if (answer != NULL)
        json_set(page, "answer", saved_answer_view(request, answer, address));
    return page_send(request, 200, "lone_answer", page, error);
}

gboolean
page_answer_continue(Request *request, GError **error)
{
    g_autoptr(RunRecord) found = find_answer(request, error);
    if (found == NULL)
        return FALSE;
    Question question = question_again(request, found);
    return saved_answer_continue(request, &question, error);
}
