#include "model/endpoint.h"

#include "base/text.h"

#define MAX_QUOTE_CHARS 300
#define MAX_READ_BYTES 4096
/*
 * Servers echo parts of keys. Any run of this many bytes of a secret is hidden, and so is the whole of a
 * shorter secret.
 */
#define TELLING_BYTES 8
#define SHORTEST_SECRET 4
#define HTTPS_PORT 443
#define GEMINI_URL "https://generativelanguage.googleapis.com"

static int
port_of(GUri *uri)
{
    return g_uri_get_port(uri) < 0 && strcmp(g_uri_get_scheme(uri), "https") == 0 ? HTTPS_PORT
                                                                                  : g_uri_get_port(uri);
}

static gboolean
is_usual_origin(GUri *base, const char *usual_url)
{
    g_autoptr(GUri) usual = usual_url == NULL ? NULL : g_uri_parse(usual_url, G_URI_FLAGS_NONE, NULL);
    return usual != NULL && strcmp(g_uri_get_scheme(base), g_uri_get_scheme(usual)) == 0 &&
           g_ascii_strcasecmp(g_uri_get_host(base), g_uri_get_host(usual)) == 0 &&
           port_of(base) == port_of(usual);
}

gboolean
endpoint_is_hosted(const ModelSettings *model)
{
    if (model->provider == PROVIDER_AZURE || model->provider == PROVIDER_OLLAMA || model->url == NULL)
        return model->provider != PROVIDER_OLLAMA;
    g_autoptr(GUri) base = g_uri_parse(model->url, G_URI_FLAGS_ENCODED, NULL);
    return base != NULL && g_uri_get_host(base) != NULL &&
           (is_usual_origin(base, protocol_for(model)->usual_url) || is_usual_origin(base, GEMINI_URL));
}

static gboolean
parse_base(Endpoint *endpoint, const Protocol *protocol, GError **error)
{
    const char *url = endpoint->model->url != NULL ? endpoint->model->url : protocol->usual_url;
    GUri *base = endpoint->base = g_uri_parse(url, G_URI_FLAGS_ENCODED, NULL);
    if (base == NULL || g_uri_get_host(base) == NULL || *g_uri_get_host(base) == '\0' ||
        text_choice(g_uri_get_scheme(base), (const char *const[]){ "http", "https", NULL }) < 0)
        return fail_with(error, ERROR_MODEL,
                         "its url is not valid; write it as http://HOST:PORT/PATH or https://…");

    endpoint->at_provider = is_usual_origin(base, protocol->usual_url);
    g_string_assign(endpoint->path, g_uri_get_path(base));
    while (g_str_has_suffix(endpoint->path->str, "/"))
        endpoint_trim_path(endpoint, "/");
    if (g_uri_get_query(base) != NULL)
        g_string_assign(endpoint->query, g_uri_get_query(base));
    return TRUE;
}

static gboolean
read_key(Endpoint *endpoint, const Protocol *protocol, GError **error)
{
    const ModelSettings *model = endpoint->model;
    g_autoptr(GError) failure = NULL;
    if (!settings_read_secret(model->api_key_env, model->api_key_file, &endpoint->key, &failure))
        return fail_with(error, ERROR_MODEL, "%s; check %s", failure->message,
                         model->api_key_env != NULL ? "api_key_env" : "api_key_file");

    const char *usual = endpoint->at_provider ? protocol->usual_key_variable : NULL;
    if (endpoint->key == NULL && usual != NULL && !settings_read_secret(usual, NULL, &endpoint->key, NULL))
        return fail_with(error, ERROR_MODEL, "it has no key; set %s, or api_key_env or api_key_file", usual);
    if (endpoint->key != NULL && strpbrk(g_strstrip(endpoint->key), "\r\n") != NULL)
        return fail_with(error, ERROR_MODEL, "its key holds a line break; put it on one line");
    return TRUE;
}

gboolean
endpoint_init(Endpoint *endpoint, const ModelSettings *model, Task task, GError **error)
{
    const Protocol *protocol = protocol_for(model);
    *endpoint = (Endpoint){ .model = model,
                            .path = g_string_new(NULL),
                            .query = g_string_new(NULL),
                            .headers = g_ptr_array_new_with_free_func(g_free) };
    if (task == TASK_EMBED && !protocol->embeds)
        return fail_with(error, ERROR_MODEL, "%s offers no embeddings; choose another provider for them",
                         provider_names[model->provider]);
    if (!parse_base(endpoint, protocol, error) || !read_key(endpoint, protocol, error))
        return FALSE;

    endpoint_add_header(endpoint, "Content-Type", "application/json");
    protocol->address(endpoint, task);
    GUri *base = endpoint->base;
    endpoint->url = g_uri_join(G_URI_FLAGS_ENCODED, g_uri_get_scheme(base), g_uri_get_userinfo(base),
                               g_uri_get_host(base), g_uri_get_port(base), endpoint->path->str,
                               endpoint->query->len > 0 ? endpoint->query->str : NULL, NULL);
    return TRUE;
}

void
endpoint_clear(Endpoint *endpoint)
{
    g_clear_pointer(&endpoint->base, g_uri_unref);
    g_free(endpoint->key);
    g_string_free(endpoint->path, TRUE);
    g_string_free(endpoint->query, TRUE);
    g_ptr_array_unref(endpoint->headers);
    g_free(endpoint->url);
}

void
endpoint_trim_path(Endpoint *endpoint, const char *suffix)
{
    if (g_str_has_suffix(endpoint->path->str, suffix))
        g_string_truncate(endpoint->path, endpoint->path->len - strlen(suffix));
}

void
endpoint_add_header(Endpoint *endpoint, const char *name, const char *value)
{
    if (value != NULL)
        g_ptr_array_add(endpoint->headers, g_strconcat(name, ": ", value, NULL));
}

void
endpoint_add_bearer(Endpoint *endpoint)
{
    if (endpoint->key != NULL)
        g_ptr_array_add(endpoint->headers, g_strconcat("Authorization: Bearer ", endpoint->key, NULL));
}

char *
endpoint_origin(const Endpoint *endpoint)
{
    GUri *base = endpoint->base;
    return g_uri_join(G_URI_FLAGS_ENCODED, g_uri_get_scheme(base), NULL, g_uri_get_host(base),
                      g_uri_get_port(base), "", NULL, NULL);
}

/* `shown` is a copy of `words`. Puts stars in it wherever `words` has a part of `secret`. */
static void
hide_secret(char *shown, const char *words, const char *secret)
{
    gsize length = secret == NULL ? 0 : strlen(secret);
    gsize run = MIN(length, TELLING_BYTES);
    for (gsize i = 0, end = strlen(words); length >= SHORTEST_SECRET && i + run <= end; i++) {
        if (memmem(secret, length, words + i, run) != NULL)
            memset(shown + i, '*', run);
    }
}

/* Hides each field in `part` of a URL, as written and decoded. */
static void
hide_url_fields(char *shown, const char *words, const char *part)
{
    g_auto(GStrv) fields = g_strsplit_set(part != NULL ? part : "", ":&=", -1);
    for (GStrv field = fields; *field != NULL; field++) {
        g_autofree char *decoded = g_uri_unescape_string(*field, NULL);
        hide_secret(shown, words, *field);
        hide_secret(shown, words, decoded);
    }
}

char *
endpoint_quote(const Endpoint *endpoint, const char *words)
{
    g_autofree char *start = g_strndup(words, MAX_READ_BYTES);
    g_autofree char *shown = g_strdup(start);
    const char *login = g_uri_get_userinfo(endpoint->base);
    g_autofree char *decoded = g_uri_unescape_string(login, NULL);
    g_autofree char *basic = decoded == NULL ? NULL : g_base64_encode((guchar *)decoded, strlen(decoded));
    hide_secret(shown, start, endpoint->key);
    hide_secret(shown, start, basic);
    hide_url_fields(shown, start, login);
    hide_url_fields(shown, start, g_uri_get_query(endpoint->base));

    g_autofree char *valid = g_utf8_make_valid(shown, -1);
    return text_brief(valid, MAX_QUOTE_CHARS);
}
