/* askAcross: one question to several sources at once, each a step. */
#pragma once

#include "jobs/work.h"

WorkflowCheck across_check;
WorkflowRun across_run;
