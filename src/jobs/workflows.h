/* The table of workflows. */
#pragma once

#include "jobs/work.h"

typedef enum {
    WORKFLOW_QUESTION, /* anyone may start it, and its result is an answer */
    WORKFLOW_UPKEEP,   /* only administrators may */
    WORKFLOW_CHORE,    /* only Rowsay does; hooks do not hear of it, and once it has succeeded it is gone */
} WorkflowKind;

typedef struct {
    const char *name;
    WorkflowKind kind;
    WorkflowRun *run;
    WorkflowCheck *check; /* NULL for a chore */
} Workflow;

/* Or NULL. */
const Workflow *workflow_find(const char *name);

/* The workflow `name`, if `starter` may start it with `input`. */
const Workflow *workflow_admit(Services *services, Viewer starter, const char *name, json_object *input,
                               GError **error);
