/* The table of workflows. */
#pragma once

#include "jobs/work.h"

typedef enum {
    WORKFLOW_QUESTION, /* anyone may start it, and its result is an answer */
    WORKFLOW_ADMIN,    /* only administrators may start it */
    WORKFLOW_INTERNAL, /* only Rowsay starts it; no hook is told, and it is deleted once it succeeds */
} WorkflowKind;

typedef struct {
    const char *name;
    WorkflowKind kind;
    WorkflowRun *run;
    WorkflowCheck *check; /* NULL for WORKFLOW_INTERNAL */
} Workflow;

/* NULL if there is none of that name. */
const Workflow *workflow_find(const char *name);

/* The workflow `name`, if `starter` may start it with `input`. */
const Workflow *workflow_admit(Services *services, Viewer starter, const char *name, json_object *input,
                               GError **error);
