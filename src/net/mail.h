/*
 * Sends mail by SMTP. TLS with a verified certificate is required, except to a server on loopback that is
 * given no password.
 */
#pragma once

#include "base/deadline.h"
#include "base/settings.h"

typedef struct {
    char *name; /* any UTF-8 */
    const char *media_type;
    GBytes *content;
} MailFile;

/* One message for one person. The subject and both bodies may hold any UTF-8. */
typedef struct {
    const char *id; /* letters and digits for its Message-ID, by which a mail client can tell a repeat */
    const char *to; /* passes address_is_valid() */
    const char *subject;
    const char *text;
    const char *html;
    const char *stop_url;   /* a POST to it stops such mail */
    const GPtrArray *files; /* MailFile */
} Mail;

/*
 * Fails with ERROR_FORBIDDEN if the server has refused this recipient or this message for good, and otherwise
 * with an error that another try may cure. No message names the server or its login.
 */
gboolean mail_send(const MailSettings *settings, const Mail *mail, Deadline deadline, GError **error);

/* Connects and signs in as mail_send() would, and sends nothing. */
gboolean mail_probe(const MailSettings *settings, Deadline deadline, GError **error);

gboolean mail_uses_tls(const MailSettings *settings);
