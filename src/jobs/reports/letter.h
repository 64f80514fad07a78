/* Sends a report's message by mail, with its CSV files if the report asks for them. */
#pragma once

#include "jobs/reports/audience.h"
#include "jobs/reports/bulletin.h"
#include "jobs/work.h"

/*
 * Fails as mail_send() does. A file that cannot be made or is too large is left out, and the message says so.
 */
gboolean letter_send(const Work *work, const Addressee *addressee, const Bulletin *bulletin, GError **error);
