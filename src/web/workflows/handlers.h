/* The routes of workflows, schedules and pins. docs/workflows.md describes them. */
#pragma once

#include "web/routes.h"

Handler api_workflow_start, api_workflows, api_workflow, api_workflow_retry, api_workflow_cancel;
Handler page_workflow_retry;
Handler api_source_changed;
Handler api_schedule_add, api_schedules, api_schedule, api_schedule_delete;
Handler api_pin_add, api_pins, api_pin, api_pin_delete;
Handler page_board, page_board_pin, page_board_unpin;
