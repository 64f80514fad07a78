/* Who owns a row of the store, and who is asking to see it. */
#pragma once

#include <glib.h>

/* How a user is written in an `owner` column, which has no NULL. */
static inline const char *
store_owner(const char *user)
{
    return user != NULL ? user : "";
}

/* To others than its owner and administrators, a job, a schedule or a link is an ERROR_NOT_FOUND. */
typedef struct {
    const char *user;
    gboolean admin;
} Viewer;
