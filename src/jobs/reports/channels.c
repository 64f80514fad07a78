#include "jobs/reports/channels.h"

#include "jobs/hooks.h"
#include "net/tls.h"

#define MAX_TILES 20
#define MAX_ROWS 10
#define FEWEST_ROWS 3

/* Teams takes about 28 KB. Slack states no limit on a whole message, but is known to refuse some of 13 KB. */
static const struct {
    const char *name;
    json_object *(*message)(json_object *view);
    gsize max_bytes;
} services[] = {
    [CHANNEL_SLACK] = { "Slack", slack_message, 12000 },
    [CHANNEL_TEAMS] = { "Teams", teams_message, 20000 },
};

char *
channel_url(const ChannelSettings *channel, GError **error)
{
    g_autofree char *secret = NULL;
    if (!settings_read_secret(channel->url_env, channel->url_file, &secret, error)) {
        g_prefix_error(error, "channel %s: ", channel->head.name);
        return NULL;
    }
    g_autofree char *url = g_strstrip(g_strdup(secret != NULL ? secret : channel->url));
    g_autoptr(GUri) parts = g_uri_parse(url, G_URI_FLAGS_ENCODED, NULL);
    const char *host = parts != NULL ? g_uri_get_host(parts) : NULL;
    if (host != NULL && (g_str_equal(g_uri_get_scheme(parts), "https") ||
                         (g_str_equal(g_uri_get_scheme(parts), "http") && tls_host_is_loopback(host))))
        return g_steal_pointer(&url);
    return fail_null(error, ERROR_SETTINGS, "channel %s: its URL must start with https://",
                     channel->head.name);
}

/* To fit, it gives up rows, then whole tables, and then tiles from the end. A tile never loses its notes. */
static char *
fitting_body(ChannelKind kind, const Bulletin *bulletin)
{
    guint tiles = (guint)MIN(json_length(json_get(bulletin->content, "pins")), MAX_TILES), rows = MAX_ROWS;
    for (;;) {
        g_autoptr(json_object) view = bulletin_view(bulletin, tiles, rows);
        g_autoptr(json_object) message = services[kind].message(view);
        if (strlen(json_text(message)) <= services[kind].max_bytes || tiles == 0)
            return g_strdup(json_text(message));
        if (rows > 0)
            rows = rows / 2 >= FEWEST_ROWS ? rows / 2 : rows > FEWEST_ROWS ? FEWEST_ROWS : 0;
        else
            tiles--;
    }
}

gboolean
channel_post(const ChannelSettings *channel, const Bulletin *bulletin, Deadline deadline, GError **error)
{
    g_autofree char *url = channel_url(channel, error);
    if (url == NULL)
        return FALSE;
    g_autofree char *body = fitting_body(channel->kind, bulletin);
    g_autoptr(GPtrArray) headers = g_ptr_array_new();
    g_ptr_array_add(headers, "Content-Type: application/json");
    const char *service = services[channel->kind].name;
    int status = hook_post(url, headers, body, deadline_within(deadline, channel->timeout), error);
    if (status < 0) {
        g_prefix_error(error, "%s: ", service);
        return FALSE;
    }
    gboolean may_pass = status >= 500 || status == 408 || status == 429;
    return status / 100 == 2 || fail_with(error, may_pass ? ERROR_HOOK : ERROR_FORBIDDEN,
                                          "%s did not take it (HTTP %d)", service, status);
}
