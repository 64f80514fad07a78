/* The page on which curators import a semantic model, or have knowledge mined. */
#pragma once

#include "web/routes.h"

Handler page_import, page_import_model, page_import_log, page_import_database;
