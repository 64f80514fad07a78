/* Checks the settings that say where reports go. An error never quotes a URL, which may hold a secret. */
#include <string.h>

#include "base/address.h"
#include "base/array.h"
#include "base/error.h"
#include "base/settings_resolve.h"

gboolean
settings_url_is_plain(const char *url, const char *scheme, const char *other_scheme)
{
    g_autoptr(GUri) parts = g_uri_parse(url, G_URI_FLAGS_NONE, NULL);
    if (parts == NULL || !g_str_is_ascii(url) || strpbrk(url, "@?#<>\" \t") != NULL)
        return FALSE;
    const char *found = g_uri_get_scheme(parts), *host = g_uri_get_host(parts);
    return (g_str_equal(found, scheme) || g_str_equal(found, other_scheme)) && host != NULL && *host != '\0';
}

static const char *
mail_fault(const MailSettings *mail, const char *public_url)
{
    if (mail->url == NULL || !settings_url_is_plain(mail->url, "smtp", "smtps"))
        return "[mail] needs a url such as smtp://HOST:587 or smtps://HOST:465, with no login in it";
    if (mail->from == NULL || !address_is_valid(mail->from))
        return "[mail] needs \"from\", an address such as reports@example.com";
    if ((mail->user != NULL) != (mail->password_env != NULL || mail->password_file != NULL))
        return "in [mail], a login needs both \"user\" and \"password_env\" or \"password_file\"";
    if (mail->user_domain != NULL && !address_is_domain(mail->user_domain))
        return "user_domain must be a domain such as example.com";
    for (GStrv domain = mail->domains; *domain != NULL; domain++) {
        if (!address_is_domain(*domain))
            return "each of \"domains\" must be a whole domain such as example.com, with no @ or *";
    }
    return public_url == NULL ? "[mail] needs public_url in [server], for the link that stops a report"
                              : NULL;
}

static const char *
channel_fault(const ChannelSettings *channel)
{
    if (channel->kind == CHANNEL_UNSET)
        return "a [channel] needs \"kind\": slack or teams";
    if ((channel->url != NULL) + (channel->url_env != NULL) + (channel->url_file != NULL) != 1)
        return "a [channel] needs one of \"url\", \"url_env\" and \"url_file\"";
    return NULL;
}

static gboolean
check(const Settings *settings, const SectionHead *section, const char *fault, GError **error)
{
    return fault == NULL ||
           fail_with(error, ERROR_SETTINGS, "%s:%u: %s", settings->path, section->line, fault);
}

gboolean
settings_resolve_reports(Settings *settings, GError **error)
{
    char *public_url = settings->server.public_url;
    if (public_url != NULL && !settings_url_is_plain(public_url, "https", "http"))
        return check(settings, &settings->server.head,
                     "public_url must be a URL such as https://example.com/ask", error);
    while (public_url != NULL && g_str_has_suffix(public_url, "/"))
        public_url[strlen(public_url) - 1] = '\0';

    FOR_EACH (const ChannelSettings, channel, settings->channels) {
        if (!check(settings, &channel->head, channel_fault(channel), error))
            return FALSE;
    }
    const MailSettings *mail = &settings->mail;
    return mail->head.line == 0 || check(settings, &mail->head, mail_fault(mail, public_url), error);
}
