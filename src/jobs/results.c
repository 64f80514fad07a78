#include "jobs/results.h"

#include "jobs/hooks.h"
#include "jobs/reports/deliver.h"
#include "jobs/workflows.h"
#include "pipeline/rights/stored_answer.h"

gboolean
results_show(Rights *rights, json_object *result)
{
    json_object *answers = json_get(result, "answers");
    if (answers == NULL)
        return result == NULL || stored_answer_show(rights, result) != RIGHTS_UNCHECKED;
    gboolean all_checked = TRUE;
    for (gsize i = 0; i < json_length(answers); i++)
        all_checked &= stored_answer_show(rights, json_at(answers, i)) != RIGHTS_UNCHECKED;
    return all_checked;
}

/* The queue returns stored JSON as raw text. This replaces such a member with its parsed form. */
static json_object *
parse_member(json_object *holder, const char *name)
{
    const char *text = json_text(json_get(holder, name));
    return json_set(holder, name, json_parse(text, strlen(text), JSON_OWN_DEPTH, NULL));
}

/* Administrators can read a webhook's delivery, but the result in it belongs to another user. */
static void
drop_delivered_result(json_object *input)
{
    const char *text = json_get_string(input, "body");
    g_autoptr(json_object) body = text != NULL ? json_parse(text, strlen(text), JSON_OWN_DEPTH, NULL) : NULL;
    if (json_get(json_get(body, "data"), "result") != NULL)
        json_set(json_get(body, "data"), "result", NULL);
    json_set_string(input, "body", json_text(body));
}

void
results_show_job(Rights *rights, json_object *job)
{
    const char *name = json_get_string(job, "workflow");
    if (g_str_equal(name, HOOK_WORKFLOW))
        drop_delivered_result(parse_member(job, "input"));
    if (g_str_equal(name, DELIVERY_WORKFLOW))
        json_object_object_del(parse_member(job, "input"), DELIVERY_CROSSING);
    const Workflow *workflow = workflow_find(name);
    if (workflow == NULL || workflow->kind != WORKFLOW_QUESTION)
        return;
    results_show(rights, parse_member(job, "result"));
    json_object *steps = json_get(job, "steps");
    for (gsize i = 0; i < json_length(steps); i++)
        results_show(rights, parse_member(json_at(steps, i), "result"));
}
