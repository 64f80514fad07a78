/* The routes of reports and alerts. */
#pragma once

#include "web/routes.h"

Handler api_report_add, api_reports, api_report, api_report_change, api_report_delete;
Handler api_report_run, api_report_test, api_report_stop;
Handler page_reports, page_report, page_report_answer, page_report_act, page_report_send;
Handler page_report_new, page_report_add, page_report_edit, page_report_change;
Handler page_stop, page_stop_confirm;
