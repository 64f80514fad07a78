/*
 * The command `rowsay check`: tries the settings, the sources, the roles and the models, and reports on each.
 */
#include <stdio.h>

#include "base/array.h"
#include "cli/check/checkup.h"
#include "cli/terminal.h"
#include "jobs/hooks.h"
#include "jobs/reports/channels.h"
#include "net/mail.h"
#include "store/accounts/accounts.h"
#include "store/health.h"

void
checkup_report(Checkup *checkup, Finding finding, const char *format, ...)
{
    static const char *const marks[] = { "ok  ", "warn", "FAIL" };
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    terminal_print(stdout, "%s  %s", marks[finding], text);
    fflush(stdout);
    checkup->failures += finding == FINDING_FAILURE;
}

static void
check_users(Checkup *checkup)
{
    g_autoptr(json_object) users = accounts_list(checkup->services->store, NULL);
    if (users == NULL)
        return; /* the store's failure has been reported */
    for (gsize i = 0; i < json_length(users); i++)
        if (json_get_bool(json_at(users, i), "has_password"))
            return;
    checkup_report(
        checkup, FINDING_WARNING,
        "server: auth = local, but no user has a password to sign in with; run \"rowsay user add NAME\"");
}

static void
check_server(Checkup *checkup)
{
    const Settings *settings = checkup->services->settings;
    checkup_report(checkup, FINDING_OK, "settings: %s", settings->path);
    checkup_report(checkup, FINDING_OK, "state: %s", settings->server.state);
    g_autoptr(GError) error = NULL;
    if (store_verify(checkup->services->store, &error) && store_probe(checkup->services->store, &error))
        checkup_report(checkup, FINDING_OK, "store: %s",
                       settings->server.store != NULL ? "PostgreSQL" : "SQLite");
    else
        checkup_report(checkup, FINDING_FAILURE, "store: %s", error->message);
    if (settings->server.auth == AUTH_UNSET)
        checkup_report(checkup, FINDING_WARNING, "server: serving needs \"auth\" under [server]");
    if (settings->server.auth == AUTH_LOCAL)
        check_users(checkup);
    if (settings->server.auth == AUTH_NONE && settings->roles->len > 0)
        checkup_report(checkup, FINDING_FAILURE, "server: [access] sections need auth = proxy or local");
}

/* It only reads the secrets. No test delivery is sent, since a receiver would take it for a real event. */
static void
check_hooks(Checkup *checkup)
{
    g_autoptr(GError) error = NULL;
    if (!hooks_check(checkup->services->settings, &error))
        checkup_report(checkup, FINDING_FAILURE, "%s", error->message);
}

/* It signs in to the mail server, and sends nothing. Of a channel it only reads the URL, as for a hook. */
static void
check_reports(Checkup *checkup)
{
    const Settings *settings = checkup->services->settings;
    const MailSettings *mail = &settings->mail;
    g_autoptr(GError) error = NULL;
    if (mail->url != NULL && mail_probe(mail, DEADLINE_NONE, &error))
        checkup_report(checkup, FINDING_OK, "mail: %s answers, %s", mail->url,
                       mail_uses_tls(mail) ? "over verified TLS" : "on loopback with no TLS");
    else if (mail->url != NULL)
        checkup_report(checkup, FINDING_FAILURE, "mail: %s: %s", mail->url, error->message);
    if (mail->url != NULL && settings->server.auth == AUTH_NONE && mail->domains[0] == NULL)
        checkup_report(
            checkup, FINDING_WARNING,
            "mail: with auth = none there are no users, so nobody can get mail until \"domains\" is set");
    FOR_EACH (const ChannelSettings, channel, settings->channels) {
        g_clear_error(&error);
        g_autofree char *url = channel_url(channel, &error);
        if (url != NULL)
            checkup_report(checkup, FINDING_OK, "channel %s: it has a URL; a report's test tries it",
                           channel->head.name);
        else
            checkup_report(checkup, FINDING_FAILURE, "%s", error->message);
    }
}

static ExitStatus
check(Invocation *invocation, G_GNUC_UNUSED GError **error)
{
    Checkup checkup = { .services = invocation->services };
    if (invocation->owner != NULL)
        checkup_report(&checkup, FINDING_OK, "acting as %s, who owns the state folder",
                       invocation->owner->name);
    check_server(&checkup);
    FOR_EACH (Source, source, catalog_sources_unrestricted(invocation->services->catalog))
        check_source(&checkup, source);
    check_models(&checkup);
    check_hooks(&checkup);
    check_reports(&checkup);
    return checkup.failures == 0 ? EXIT_DONE : EXIT_FAILED;
}

const Command command_check = {
    .name = "check",
    .summary = "Try every setting, source and model",
    .needs = NEEDS_SERVICES,
    .run = check,
};
