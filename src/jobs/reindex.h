/* The workflow bulkReindex: builds the indexes of one source or of all, with a step for each. */
#pragma once

#include "jobs/work.h"

#define REINDEX_WORKFLOW "bulkReindex"

WorkflowCheck reindex_check;
WorkflowRun reindex_run;
