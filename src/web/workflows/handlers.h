/* The routes of workflows and schedules. docs/workflows.md describes them. */
#pragma once

#include "web/routes.h"

Handler api_workflow_start, api_workflows, api_workflow, api_workflow_retry, api_workflow_cancel;
Handler page_workflow_retry;
Handler api_source_changed;
Handler api_schedule_add, api_schedules, api_schedule, api_schedule_delete;
