#include "net/mail.h"

#include "net/mime.h"
#include "net/tls.h"
#include "net/transfer.h"

#define CONNECT_SECONDS 15L

/* SMTP's replies from "no such mailbox" to "transaction failed". */
#define FIRST_REFUSAL 550
#define LAST_REFUSAL 554

gboolean
mail_uses_tls(const MailSettings *settings)
{
    g_autoptr(GUri) url = g_uri_parse(settings->url, G_URI_FLAGS_NONE, NULL);
    return settings->user != NULL || g_str_equal(g_uri_get_scheme(url), "smtps") ||
           !tls_host_is_loopback(g_uri_get_host(url));
}

static int
is_cancelled(void *deadline, G_GNUC_UNUSED curl_off_t to_read, G_GNUC_UNUSED curl_off_t read,
             G_GNUC_UNUSED curl_off_t to_write, G_GNUC_UNUSED curl_off_t written)
{
    return deadline_cancelled(*(const Deadline *)deadline);
}

static gboolean
fail_as(CURLcode result, long reply, GError **error)
{
    switch (result) {
    case CURLE_ABORTED_BY_CALLBACK:
        return fail_cancelled(error);
    case CURLE_PEER_FAILED_VERIFICATION:
        return fail_with(error, ERROR_HOOK, "the mail server was not used: " UNTRUSTED_CERTIFICATE);
    case CURLE_USE_SSL_FAILED:
        return fail_with(error, ERROR_HOOK, "the mail server offers no TLS, so nothing was sent to it");
    case CURLE_LOGIN_DENIED:
        return fail_with(error, ERROR_HOOK, "the mail server did not accept Rowsay's login");
    case CURLE_OPERATION_TIMEDOUT:
        return fail_with(error, ERROR_HOOK, "the mail server did not answer in time");
    default:
        if (reply >= FIRST_REFUSAL && reply <= LAST_REFUSAL)
            return fail_with(error, ERROR_FORBIDDEN, "the mail server refused it (SMTP %ld)", reply);
        if (reply >= 400)
            return fail_with(error, ERROR_HOOK, "the mail server did not take it (SMTP %ld)", reply);
        return fail_with(error, ERROR_HOOK, "the mail server cannot be reached (%s)",
                         curl_easy_strerror(result));
    }
}

/* Connects, signs in, and does what `curl` has been set up to do. */
static gboolean
converse(CURL *curl, const MailSettings *settings, Deadline *deadline, GError **error)
{
    g_autofree char *password = NULL;
    if (!settings_read_secret(settings->password_env, settings->password_file, &password, error)) {
        g_prefix_error(error, "the mail server's password: ");
        return FALSE;
    }
    curl_easy_setopt(curl, CURLOPT_URL, settings->url);
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "smtp,smtps");
    curl_easy_setopt(curl, CURLOPT_USE_SSL,
                     (long)(mail_uses_tls(settings) ? CURLUSESSL_ALL : CURLUSESSL_NONE));
    transfer_choose_certificates(curl);
    if (settings->user != NULL) {
        curl_easy_setopt(curl, CURLOPT_USERNAME, settings->user);
        curl_easy_setopt(curl, CURLOPT_PASSWORD, password);
    }
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, CONNECT_SECONDS);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS,
                     1L + deadline_ms_left(deadline_within(*deadline, settings->timeout)));
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, is_cancelled);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, deadline);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_QUICK_EXIT, 1L);

    CURLcode result = curl_easy_perform(curl);
    long reply = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &reply);
    return result == CURLE_OK || fail_as(result, reply, error);
}

gboolean
mail_send(const MailSettings *settings, const Mail *mail, Deadline deadline, GError **error)
{
    CURL *curl = curl_easy_init();
    struct curl_slist *recipients = curl_slist_append(NULL, mail->to);
    struct curl_slist *headers = mime_headers(mail, settings->from);
    curl_mime *body = mime_body(curl, mail);
    curl_easy_setopt(curl, CURLOPT_MAIL_FROM, settings->from);
    curl_easy_setopt(curl, CURLOPT_MAIL_RCPT, recipients);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_MIMEPOST, body);
    gboolean sent = converse(curl, settings, &deadline, error);
    curl_easy_cleanup(curl);
    curl_mime_free(body);
    curl_slist_free_all(headers);
    curl_slist_free_all(recipients);
    return sent;
}

gboolean
mail_probe(const MailSettings *settings, Deadline deadline, GError **error)
{
    CURL *curl = curl_easy_init();
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, "NOOP");
    curl_easy_setopt(curl, CURLOPT_NOBODY, 1L);
    gboolean answered = converse(curl, settings, &deadline, error);
    curl_easy_cleanup(curl);
    return answered;
}
