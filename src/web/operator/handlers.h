/*
 * The handlers of the routes for metrics, the operator's page and the records of runs. See
 * docs/operating.md.
 */
#pragma once

#include "web/routes.h"

Handler operator_metrics;
Handler api_operator, page_operator;
Handler api_runs, api_runs_csv, page_runs;
Handler api_run, api_run_again, page_run, page_run_again;
