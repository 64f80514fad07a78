/* The settings file. */
#include "base/settings.h"
#include "base/array.h"
#include "target.h"

#define PATH "/etc/rowsay.conf"

static const char *const seeds[] = {
    "[server]\n state = state\n auth = proxy\n admins = a, b\n workers = 2\n drain = 0.5\n listen = unix:s\n"
    " [source shop]\n url = sqlite:a.db\n include = a.*, b\n share = rows\n embed = false\n",
    "# all\n [SOURCE a]\n URL = mysql://u:p@h/d?x=1\n timeout =\n [access a clerk]\n users = *\n hide = t, "
    "u.c\n"
    " rows.t = owner = :user\n [limits]\n jobs = 3\n [limits few]\n groups = g\n tokens_per_day = 1000\n",
    "[source a]\n url = x\n [model m]\n name = n\n provider = azure\n url = http://h\n price_in = 1e-3\n"
    " [level expert]\n models = m\n candidates = 8\n [pipeline]\n embedding_model = m\n min_pass_rate = 1\n"
    " [hook h]\n url = https://h\n secret_file = s\n events =\n [jobs]\n lease = 60\n",
    NULL,
};

static void
check_settings(const Settings *settings)
{
    require(settings->sources->len > 0 && settings->server.workers > 0 && settings->server.threads > 0 &&
                settings->server.cache_mb > 0 && g_path_is_absolute(settings->server.state),
            "the server can start");
    FOR_EACH (const SourceSettings, source, settings->sources)
        require(source->url != NULL && source->timeout > 0 && source->max_rows > 0 && source->connections > 0,
                "source %s can be asked", source->head.name);
    guint placed = 0;
    FOR_EACH (const SourceSettings, source, settings->sources)
        placed += source->roles != NULL ? source->roles->len : 0;
    require(placed == settings->roles->len, "every role restricts a source");
    FOR_EACH (const AccessSettings, access, settings->roles)
        require(*access->role != '\0', "%s names a role", access->head.name);
}

static void
check(const char *text, G_GNUC_UNUSED gsize length)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Settings) settings = settings_parse(text, PATH, &error);
    require_explained(settings != NULL, error);
    if (settings != NULL)
        check_settings(settings);
    else
        require(g_str_has_prefix(error->message, PATH ":"), "%s", error->message);

    g_autoptr(GString) spaced = g_string_new(text);
    g_string_replace(spaced, "\n", " \r\n\n\t", 0);
    g_autoptr(Settings) same = settings_parse(spaced->str, PATH, NULL);
    require((same != NULL) == (settings != NULL), "blank lines and indents change nothing");
}

const Target target_settings = { "settings", seeds, .check = check };
