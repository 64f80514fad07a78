/* The handlers of the routes for signing in, the account page and API keys. */
#pragma once

#include "web/routes.h"

Handler page_sign_in, page_sign_in_try, page_sign_out;
Handler page_account, page_password_change, page_key_add, page_key_revoke;
Handler api_keys, api_key_add, api_key_revoke;
