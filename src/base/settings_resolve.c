#include "base/settings_resolve.h"

#include "base/array.h"
#include "base/error.h"
#include "base/text.h"
#include "base/zone.h"

static const guint default_candidates[LEVEL_COUNT] = { 1, 5, 8 };

static gboolean
fail_missing(const Settings *settings, const char *kind, const SectionHead *head, const char *key,
             GError **error)
{
    return fail_with(error, ERROR_SETTINGS, "%s:%u: [%s %s] needs \"%s\"", settings->path, head->line, kind,
                     head->name, key);
}

static gboolean
check_hook(const Settings *settings, const HookSettings *hook, GError **error)
{
    if (hook->url == NULL)
        return fail_missing(settings, "hook", &hook->head, "url", error);
    if (hook->secret_env == NULL && hook->secret_file == NULL)
        return fail_missing(settings, "hook", &hook->head, "secret_env\" or \"secret_file", error);
    const char *scheme = g_uri_peek_scheme(hook->url);
    if (g_strcmp0(scheme, "http") != 0 && g_strcmp0(scheme, "https") != 0)
        return fail_with(error, ERROR_SETTINGS, "%s:%u: a hook's url must start with https:// or http://",
                         settings->path, hook->head.line);
    for (GStrv event = hook->events; *event != NULL; event++) {
        if (text_choice(*event, hook_event_names) >= 0)
            continue;
        g_autofree char *known = g_strjoinv(", ", (GStrv)hook_event_names);
        return fail_with(error, ERROR_SETTINGS, "%s:%u: there is no event \"%s\"; there are %s",
                         settings->path, hook->head.line, *event, known);
    }
    return TRUE;
}

static gboolean
has_members(const Members *members)
{
    return members->users[0] != NULL || members->groups[0] != NULL;
}

static gboolean
check_limits(const Settings *settings, GError **error)
{
    if (has_members(&settings->limits.members))
        return fail_with(error, ERROR_SETTINGS,
                         "%s:%u: [limits] is for everyone; for some users, write [limits NAME]",
                         settings->path, settings->limits.head.line);
    FOR_EACH (const LimitSettings, limits, settings->own_limits) {
        if (!has_members(&limits->members))
            return fail_missing(settings, "limits", &limits->head, "users\" or \"groups", error);
    }
    return TRUE;
}

static gboolean
check_required(const Settings *settings, GError **error)
{
    if (settings->sources->len == 0 &&
        (settings->uploads.source.head.line == 0 || !settings->uploads.enabled))
        return fail_with(error, ERROR_SETTINGS, "%s: add a [source NAME] section with the database's url",
                         settings->path);
    FOR_EACH (const SourceSettings, source, settings->sources) {
        if (source->url == NULL)
            return fail_missing(settings, "source", &source->head, "url", error);
        if (source->embed && settings->pipeline.embedding_model_name == NULL)
            return fail_with(error, ERROR_SETTINGS,
                             "%s:%u: embed = true needs an embedding_model in [pipeline]", settings->path,
                             source->head.line);
    }
    FOR_EACH (const ModelSettings, model, settings->models) {
        if (model->name == NULL)
            return fail_missing(settings, "model", &model->head, "name", error);
        if (model->url == NULL && model->provider == PROVIDER_AZURE)
            return fail_missing(settings, "model", &model->head, "url", error);
    }
    FOR_EACH (const HookSettings, hook, settings->hooks) {
        if (!check_hook(settings, hook, error))
            return FALSE;
    }
    return check_limits(settings, error);
}

static gboolean
resolve_role(Settings *settings, AccessSettings *access, GError **error)
{
    if (!has_members(&access->members))
        return fail_missing(settings, "access", &access->head, "users\" or \"groups", error);
    g_autofree char *name = g_strndup(access->head.name, strcspn(access->head.name, " "));
    access->role = access->head.name + strlen(name) + 1;
    FOR_EACH (SourceSettings, source, settings->sources) {
        if (g_ascii_strcasecmp(source->head.name, name) != 0)
            continue;
        if (source->roles == NULL)
            source->roles = g_ptr_array_new();
        g_ptr_array_add(source->roles, access);
        return TRUE;
    }
    return fail_with(error, ERROR_SETTINGS,
                     "%s:%u: this section names the source \"%s\", but there is no [source %s]",
                     settings->path, access->head.line, name, name);
}

static const ModelSettings *
find_model(const Settings *settings, const char *name, const SectionHead *named_in, GError **error)
{
    FOR_EACH (const ModelSettings, model, settings->models) {
        if (g_ascii_strcasecmp(model->head.name, name) == 0)
            return model;
    }
    return fail_null(error, ERROR_SETTINGS,
                     "%s:%u: this section names the model \"%s\", but there is no [model %s]", settings->path,
                     named_in->line, name, name);
}

static gboolean
resolve_level(Settings *settings, Level number, GError **error)
{
    LevelSettings *level = &settings->levels[number];
    if (level->candidates == 0)
        level->candidates = default_candidates[number];

    for (GStrv name = level->model_names; *name != NULL; name++) {
        const ModelSettings *model = find_model(settings, *name, &level->head, error);
        if (model == NULL)
            return FALSE;
        g_ptr_array_add(level->models, (gpointer)model);
    }
    FOR_EACH (ModelSettings, model, settings->models) {
        if (level->models->len == 0 && model != settings->pipeline.embedding_model)
            g_ptr_array_add(level->models, model);
    }
    return TRUE;
}

static gboolean
resolve_shares(const Settings *settings, SourceSettings *source, GError **error)
{
    if ((int)source->embedding_share == -1)
        source->embedding_share = source->share;
    if ((int)source->mcp_share == -1)
        source->mcp_share = source->share;
    if (source->embed && source->embedding_share != SHARE_ROWS)
        return fail_with(
            error, ERROR_SETTINGS,
            "%s:%u: embed = true sends every searchable text to the embedding model, which may see "
            "only %s; add embedding_share = rows to allow that, or remove embed",
            settings->path, source->head.line,
            source->embedding_share == SHARE_VALUES ? "a few values" : "the schema");
    return TRUE;
}

static const char *
qdrant_fault(const SourceSettings *source)
{
    const char *name = source->qdrant_collection;
    if (source->qdrant_url == NULL)
        return name != NULL || source->qdrant_key_env != NULL || source->qdrant_key_file != NULL
                   ? "the other settings of Qdrant need qdrant_url"
                   : NULL;
    if (!settings_url_is_plain(source->qdrant_url, "https", "http"))
        return "qdrant_url must be a URL such as http://127.0.0.1:6333, with no login in it";
    if (name != NULL && name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-")] != '\0')
        return "qdrant_collection may have only letters, digits, _ and -";
    return source->embed ? NULL : "qdrant_url needs embed = true";
}

static gboolean
resolve_qdrant(const Settings *settings, SourceSettings *source, GError **error)
{
    const char *fault = qdrant_fault(source);
    if (fault != NULL)
        return fail_with(error, ERROR_SETTINGS, "%s:%u: %s", settings->path, source->head.line, fault);
    for (char *url = source->qdrant_url; url != NULL && g_str_has_suffix(url, "/");)
        url[strlen(url) - 1] = '\0';
    FOR_EACH (const SourceSettings, other, settings->sources) {
        if (other != source && source->qdrant_collection != NULL &&
            g_strcmp0(other->qdrant_collection, source->qdrant_collection) == 0 &&
            g_strcmp0(other->qdrant_url, source->qdrant_url) == 0)
            return fail_with(error, ERROR_SETTINGS,
                             "%s:%u: the source %s has the same qdrant_collection, and each would delete the "
                             "other's vectors",
                             settings->path, source->head.line, other->head.name);
    }
    return TRUE;
}

static gboolean
resolve_zone(Settings *settings, GError **error)
{
    ServerSettings *server = &settings->server;
    server->zone = server->time_zone != NULL ? zone_find(server->time_zone, NULL) : g_time_zone_new_local();
    return server->zone != NULL ||
           fail_with(error, ERROR_SETTINGS,
                     "%s:%u: there is no time zone \"%s\"; give UTC or a name such as Europe/Madrid",
                     settings->path, server->head.line, server->time_zone);
}

gboolean
settings_resolve(Settings *settings, GError **error)
{
    if (!check_required(settings, error) || !resolve_zone(settings, error))
        return FALSE;

    FOR_EACH (SourceSettings, source, settings->sources) {
        if (!resolve_shares(settings, source, error) || !resolve_qdrant(settings, source, error))
            return FALSE;
    }
    if (!resolve_shares(settings, &settings->uploads.source, error))
        return FALSE;
    FOR_EACH (AccessSettings, access, settings->roles) {
        if (!resolve_role(settings, access, error))
            return FALSE;
    }

    PipelineSettings *pipeline = &settings->pipeline;
    if (pipeline->embedding_model_name != NULL) {
        pipeline->embedding_model =
            find_model(settings, pipeline->embedding_model_name, &pipeline->head, error);
        if (pipeline->embedding_model == NULL)
            return FALSE;
    }
    for (Level level = LEVEL_BASIC; level < LEVEL_COUNT; level++) {
        if (!resolve_level(settings, level, error))
            return FALSE;
    }
    return TRUE;
}
