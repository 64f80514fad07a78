/*
 * The workflow that a report's schedule starts. It queues a delivery for each recipient, so that each is
 * retried by itself. For an alert it first makes a check for each, and queues a delivery only for a crossing.
 */
#pragma once

#include "jobs/work.h"

#define REPORT_WORKFLOW "runReport"

/* Its input is {report: ID}. */
WorkflowRun report_run;
