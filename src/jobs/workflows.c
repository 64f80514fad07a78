#include "jobs/workflows.h"

#include "base/text.h"
#include "chat/extraction.h"
#include "jobs/across.h"
#include "jobs/ask.h"
#include "jobs/hooks.h"
#include "jobs/reindex.h"
#include "jobs/reports/deliver.h"
#include "jobs/reports/run.h"

static char *
extract_facts(const Work *work, GError **error)
{
    g_autoptr(json_object) trace = extraction_run(
        work->services, work->owner, json_get_string(work->input, "answer_id"), work->deadline, error);
    return trace != NULL ? g_strdup(json_text(trace)) : NULL;
}

static const Workflow workflows[] = {
    { "askWithRetrieval", WORKFLOW_QUESTION, ask_run, ask_check },
    { "askAcross", WORKFLOW_QUESTION, across_run, across_check },
    { PINNED_WORKFLOW, WORKFLOW_QUESTION, ask_pinned_run, ask_pinned_check },
    { REINDEX_WORKFLOW, WORKFLOW_ADMIN, reindex_run, reindex_check },
    { HOOK_WORKFLOW, WORKFLOW_INTERNAL, hook_deliver },
    { REPORT_WORKFLOW, WORKFLOW_INTERNAL, report_run },
    { DELIVERY_WORKFLOW, WORKFLOW_INTERNAL, delivery_run },
    { EXTRACTION_WORKFLOW, WORKFLOW_INTERNAL, extract_facts },
};

const Workflow *
workflow_find(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(workflows); i++) {
        if (g_ascii_strcasecmp(workflows[i].name, name) == 0)
            return &workflows[i];
    }
    return NULL;
}

static char *
list_names(void)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (gsize i = 0; i < G_N_ELEMENTS(workflows); i++) {
        if (workflows[i].kind != WORKFLOW_INTERNAL)
            g_ptr_array_add(names, (gpointer)workflows[i].name);
    }
    return text_list(names, "or");
}

const Workflow *
workflow_admit(Services *services, Viewer starter, const char *name, json_object *input, GError **error)
{
    const Workflow *workflow = workflow_find(name);
    if (workflow == NULL || workflow->kind == WORKFLOW_INTERNAL) {
        g_autofree char *names = list_names();
        return fail_null(error, ERROR_BAD_REQUEST, "\"workflow\" must be %s", names);
    }
    if (workflow->kind == WORKFLOW_ADMIN && !starter.admin)
        return fail_null(error, ERROR_FORBIDDEN, "only an administrator may start %s", workflow->name);
    g_autoptr(Account) owner = work_find_owner(services->store, starter.user, error);
    if (owner == NULL)
        return NULL;
    if (workflow->check(services, account_user(owner), input, error))
        return workflow;
    g_prefix_error(error, "in \"input\", ");
    return NULL;
}
