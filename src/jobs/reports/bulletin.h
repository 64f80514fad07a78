/* What one message of a report says, whether it goes by mail or to a channel. */
#pragma once

#include "base/json.h"

typedef struct {
    const char *public_url; /* or NULL */
    json_object *report;    /* see store/reports/reports.h */
    json_object *recipient; /* see store/reports/recipients.h */
    json_object *content;   /* see content.h */
    const char *headline;   /* what an alert has found, or NULL */
    gint64 at;              /* when the queries ran, as store_now() gives it */
    gboolean is_test;
} Bulletin;

/*
 * For the caller to free: {subject, title, headline, is_test, date, tiles, rest, link, link_label, reason}.
 * `tiles` are the digests of at most `max_tiles` pins (see digest.h), and `rest` says how many are left out.
 * `reason` says who set the report up. There is a `link` only for those who may be able to open it.
 */
json_object *bulletin_view(const Bulletin *bulletin, guint max_tiles, guint max_rows);
