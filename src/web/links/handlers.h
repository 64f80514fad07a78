/* The handlers of the routes for shared links, which static/openapi.json describes. */
#pragma once

#include "web/routes.h"

Handler api_link_add, api_links, api_link, api_link_revoke;
Handler page_link_add, page_links, page_link, page_link_revoke, page_link_continue;
