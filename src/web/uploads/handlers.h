/* The routes of uploaded spreadsheets. */
#pragma once

#include "web/routes.h"

Handler api_uploads, api_upload, api_upload_add, api_upload_replace, api_upload_change, api_upload_delete;
Handler api_uploads_delete;
Handler page_uploads, page_upload, page_upload_take, page_upload_correct;
Handler page_upload_share, page_upload_delete;
