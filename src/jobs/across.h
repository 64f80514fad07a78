/* The workflow askAcross: asks one question of several sources at once, with a step for each. */
#pragma once

#include "jobs/work.h"

WorkflowCheck across_check;
WorkflowRun across_run;
