/* Finds the strictest TLS mode that a server allows, without sending it any password. */
#pragma once

#include "db/url.h"

typedef struct {
    const char *mode;  /* for sslmode; NULL if the URL already names one, or is for this machine */
    gboolean verified; /* the server's name was checked too, not just its certificate's authority */
    char *obstacle;    /* why the next stricter mode failed, or NULL */
} TlsChoice;

void tls_choice_clear(TlsChoice *choice);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TlsChoice, tls_choice_clear)

/* Relative paths start in `folder`. A URL that names an authority gets a mode that checks it, or fails. */
gboolean tls_probe(const char *url_text, const char *folder, TlsChoice *choice, GError **error);
