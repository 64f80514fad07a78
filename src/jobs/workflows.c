#include "jobs/workflows.h"

#include "base/text.h"
#include "jobs/across.h"
#include "jobs/ask.h"
#include "jobs/hooks.h"
#include "jobs/reindex.h"

static const Workflow workflows[] = {
    { "askWithRetrieval", WORKFLOW_QUESTION, ask_run, ask_check },
    { "askAcross", WORKFLOW_QUESTION, across_run, across_check },
    { "askPinned", WORKFLOW_QUESTION, ask_pinned_run, ask_pinned_check },
    { REINDEX_WORKFLOW, WORKFLOW_UPKEEP, reindex_run, reindex_check },
    { HOOK_WORKFLOW, WORKFLOW_CHORE, hook_deliver },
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
        if (workflows[i].kind != WORKFLOW_CHORE)
            g_ptr_array_add(names, (gpointer)workflows[i].name);
    }
    return text_list(names, "or");
}

const Workflow *
workflow_admit(Services *services, Viewer starter, const char *name, json_object *input, GError **error)
{
    const Workflow *workflow = workflow_find(name);
    if (workflow == NULL || workflow->kind == WORKFLOW_CHORE) {
        g_autofree char *names = list_names();
        return fail_null(error, ERROR_BAD_REQUEST, "\"workflow\" must be %s", names);
    }
    if (workflow->kind == WORKFLOW_UPKEEP && !starter.admin)
        return fail_null(error, ERROR_FORBIDDEN, "only an administrator may start %s", workflow->name);
    if (workflow->check(services, starter.user, input, error))
        return workflow;
    g_prefix_error(error, "in \"input\", ");
    return NULL;
}
