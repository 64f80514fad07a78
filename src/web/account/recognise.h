/* Tells the browsers and addresses from which a user has signed in before from those of strangers. */
#pragma once

#include "web/request.h"

typedef struct {
    char *address; /* as recognise_network() gives it */
    gboolean address_is_known;
    char *browser; /* a hash that identifies it, if the user has signed in there; else NULL */
} Recognition;

void recognition_clear(Recognition *recognition);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Recognition, recognition_clear)

/* Where the request comes from, and whether that is known for `user`. Fails only if the store does. */
gboolean recognise(const Request *request, const char *user, Recognition *recognition, GError **error);

/* For a `user` who has just signed in: makes the request's browser and address known, and sets a cookie. */
gboolean recognise_from_now_on(Request *request, const char *user, GError **error);

/* An IPv4 address, or an IPv6 one's /64. NULL for other text. The caller frees it. */
char *recognise_network(const char *address);
