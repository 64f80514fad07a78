#include "base/settings.h"

#include <string.h>

#include "base/array.h"
#include "base/error.h"
#include "base/settings_resolve.h"
#include "base/settings_section.h"
#include "base/text.h"
#include "config.h"

#define MAX_FILE_BYTES (4 << 20)
#define MAX_NAME_LENGTH 64

static const char *const section_kinds[] = { "server",  "source",   "access", "limits", "model",
                                             "level",   "pipeline", "jobs",   "hook",   "mail",
                                             "channel", "uploads",  NULL };

static void
sections_free(const char *kind, GPtrArray *sections)
{
    FOR_EACH (SectionHead, section, sections)
        section_clear(kind, section);
    g_ptr_array_unref(sections);
}

/* A name stands in URLs, file names and headers, so it is kept plain. */
static gboolean
is_plain_name(const char *name)
{
    gsize length = strlen(name);
    return length <= MAX_NAME_LENGTH && g_ascii_isalnum(name[0]) &&
           strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-.+") == length;
}

static gboolean
check_heading(const IniSection *heading, GError **error)
{
    gboolean is_access = g_str_equal(heading->kind, "access");
    g_auto(GStrv) names = g_strsplit(heading->name, " ", is_access ? 2 : 1);
    if (g_strv_length(names) == (is_access ? 2 : 1) && is_plain_name(names[0]) &&
        (!is_access || is_plain_name(names[1])))
        return TRUE;
    return fail_with(
        error, ERROR_SETTINGS, "write [%s %s], where %s has up to %d letters, digits, \"_\", \"-\" and \".\"",
        heading->kind, is_access ? "SOURCE ROLE" : "NAME", is_access ? "ROLE" : "NAME", MAX_NAME_LENGTH);
}

static SectionHead *
open_named_section(const Settings *settings, GPtrArray *sections, gsize size, const IniSection *heading,
                   GError **error)
{
    if (!check_heading(heading, error))
        return NULL;
    FOR_EACH (SectionHead, known, sections) {
        if (g_ascii_strcasecmp(known->name, heading->name) == 0)
            return known;
    }
    SectionHead *section = section_init(settings, heading->kind, g_malloc0(size));
    g_ptr_array_add(sections, section);
    return section;
}

static SectionHead *
open_section(Settings *settings, const IniSection *heading, GError **error)
{
    if (g_str_equal(heading->kind, "source"))
        return open_named_section(settings, settings->sources, sizeof(SourceSettings), heading, error);
    if (g_str_equal(heading->kind, "model"))
        return open_named_section(settings, settings->models, sizeof(ModelSettings), heading, error);
    if (g_str_equal(heading->kind, "hook"))
        return open_named_section(settings, settings->hooks, sizeof(HookSettings), heading, error);
    if (g_str_equal(heading->kind, "channel"))
        return open_named_section(settings, settings->channels, sizeof(ChannelSettings), heading, error);
    if (g_str_equal(heading->kind, "access"))
        return open_named_section(settings, settings->roles, sizeof(AccessSettings), heading, error);
    if (g_str_equal(heading->kind, "limits"))
        return *heading->name == '\0' ? &settings->limits.head
                                      : open_named_section(settings, settings->own_limits,
                                                           sizeof(LimitSettings), heading, error);
    if (g_str_equal(heading->kind, "level")) {
        int level = text_choice(heading->name, level_names);
        if (level < 0)
            return fail_null(error, ERROR_SETTINGS,
                             "write [level basic], [level advanced] or [level expert]");
        return &settings->levels[level].head;
    }
    if (text_choice(heading->kind, section_kinds) < 0) {
        const char *nearest = text_nearest(heading->kind, section_kinds);
        g_autofree char *kinds = g_strjoinv(", ", (GStrv)section_kinds);
        if (nearest != NULL)
            return fail_null(error, ERROR_SETTINGS, "unknown section \"%s\"; did you mean \"%s\"?",
                             heading->kind, nearest);
        return fail_null(error, ERROR_SETTINGS, "unknown section \"%s\"; there are %s", heading->kind, kinds);
    }
    if (*heading->name != '\0')
        return fail_null(error, ERROR_SETTINGS, "[%s] takes no name", heading->kind);
    if (g_str_equal(heading->kind, "jobs"))
        return &settings->jobs.head;
    if (g_str_equal(heading->kind, "mail"))
        return &settings->mail.head;
    if (g_str_equal(heading->kind, "uploads"))
        return &settings->uploads.source.head;
    return g_str_equal(heading->kind, "server") ? &settings->server.head : &settings->pipeline.head;
}

static gboolean
read_section(Settings *settings, const IniSection *heading, GError **error)
{
    SectionHead *section = open_section(settings, heading, error);
    if (section == NULL) {
        g_prefix_error(error, "%s:%u: ", settings->path, heading->line);
        return FALSE;
    }
    if (section->line != 0)
        return fail_with(error, ERROR_SETTINGS, "%s:%u: this section is already on line %u", settings->path,
                         heading->line, section->line);
    section->name = g_strdup(heading->name);
    section->line = heading->line;

    FOR_EACH (const IniEntry, entry, heading->entries) {
        if (!section_read_entry(settings, heading, entry, section, error)) {
            g_prefix_error(error, "%s:%u: ", settings->path, entry->line);
            return FALSE;
        }
    }
    return TRUE;
}

static Settings *
settings_new(const char *text, const char *path)
{
    g_autofree char *versioned = g_strconcat(PACKAGE_VERSION "\n", text, NULL);
    Settings *settings = g_new0(Settings, 1);
    settings->path = g_strdup(path);
    settings->folder = g_path_get_dirname(path);
    settings->version = g_compute_checksum_for_string(G_CHECKSUM_SHA256, versioned, -1);
    settings->sources = g_ptr_array_new_with_free_func(g_free);
    settings->models = g_ptr_array_new_with_free_func(g_free);
    settings->hooks = g_ptr_array_new_with_free_func(g_free);
    settings->channels = g_ptr_array_new_with_free_func(g_free);
    settings->roles = g_ptr_array_new_with_free_func(g_free);
    settings->own_limits = g_ptr_array_new_with_free_func(g_free);
    section_init(settings, "limits", &settings->limits);
    section_init(settings, "mail", &settings->mail);
    section_init(settings, "source", &settings->uploads.source);
    section_init(settings, "uploads", &settings->uploads);
    section_init(settings, "jobs", &settings->jobs);
    section_init(settings, "server", &settings->server);
    section_init(settings, "pipeline", &settings->pipeline);
    for (Level level = LEVEL_BASIC; level < LEVEL_COUNT; level++) {
        section_init(settings, "level", &settings->levels[level]);
        settings->levels[level].models = g_ptr_array_new();
    }
    return settings;
}

Settings *
settings_parse(const char *text, const char *path, GError **error)
{
    g_autoptr(GPtrArray) sections = ini_parse(text, path, error);
    if (sections == NULL)
        return NULL;

    g_autoptr(Settings) settings = settings_new(text, path);
    FOR_EACH (const IniSection, section, sections) {
        if (!read_section(settings, section, error))
            return NULL;
    }
    return settings_resolve(settings, error) && settings_resolve_reports(settings, error)
               ? g_steal_pointer(&settings)
               : NULL;
}

Settings *
settings_load(const char *path, GError **error)
{
    if (path == NULL)
        path = g_getenv("ROWSAY_CONFIG");
    if (g_strcmp0(path, "") == 0)
        path = NULL;
    g_autofree char *absolute = g_canonicalize_filename(path ? path : SYSCONFDIR "/rowsay/rowsay.conf", NULL);
    if (path == NULL && !g_file_test(absolute, G_FILE_TEST_EXISTS))
        return fail_null(error, ERROR_SETTINGS,
                         "no settings: give --config FILE, set ROWSAY_CONFIG, or write %s", absolute);

    g_autofree char *text = text_read_file(absolute, MAX_FILE_BYTES, error);
    return text == NULL ? NULL : settings_parse(text, absolute, error);
}

void
settings_free(Settings *settings)
{
    section_clear("limits", &settings->limits);
    section_clear("mail", &settings->mail);
    section_clear("uploads", &settings->uploads);
    section_clear("source", &settings->uploads.source);
    section_clear("jobs", &settings->jobs);
    g_clear_pointer(&settings->server.zone, g_time_zone_unref);
    section_clear("server", &settings->server);
    section_clear("pipeline", &settings->pipeline);
    for (Level level = LEVEL_BASIC; level < LEVEL_COUNT; level++) {
        section_clear("level", &settings->levels[level]);
        g_ptr_array_unref(settings->levels[level].models);
    }
    FOR_EACH (SourceSettings, source, settings->sources)
        g_clear_pointer(&source->roles, g_ptr_array_unref);
    sections_free("source", settings->sources);
    sections_free("access", settings->roles);
    sections_free("limits", settings->own_limits);
    sections_free("model", settings->models);
    sections_free("hook", settings->hooks);
    sections_free("channel", settings->channels);
    g_free(settings->path);
    g_free(settings->folder);
    g_free(settings->version);
    g_free(settings);
}

gboolean
settings_read_secret(const char *variable, const char *file, char **secret, GError **error)
{
    *secret = NULL;
    if (variable != NULL) {
        /*
         * Errors do not quote the variable's name, because people paste the secret itself there by mistake.
         */
        const char *value = g_getenv(variable);
        if (value == NULL || *value == '\0')
            return fail_with(error, ERROR_SETTINGS,
                             "the environment variable named for its secret is not set");
        *secret = g_strdup(value);
    } else if (file != NULL) {
        g_autofree char *text = text_read_file(file, MAX_FILE_BYTES, error);
        if (text == NULL)
            return FALSE;
        if (strcspn(text, "\n") == 0)
            return fail_with(error, ERROR_SETTINGS, "the first line of %s is empty", file);
        *secret = g_strndup(text, strcspn(text, "\n"));
    }
    return TRUE;
}

Clock
server_clock(const ServerSettings *server)
{
    return clock_now(server->zone, (int)server->fiscal_year_start);
}
