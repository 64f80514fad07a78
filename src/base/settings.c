#include "base/settings.h"

#include <string.h>

#include "base/array.h"
#include "base/error.h"
#include "base/ini.h"
#include "base/settings_resolve.h"
#include "base/settings_table.h"
#include "base/text.h"
#include "config.h"

#define MAX_FILE_BYTES (4 << 20)
#define MAX_NAME_LENGTH 64
#define ROW_RULE_PREFIX "rows."

static const char *const section_kinds[] = { "server", "source",   "access", "limits", "model",
                                             "level",  "pipeline", "jobs",   "hook",   NULL };

// NOLINTBEGIN(bugprone-macro-parentheses): a name that is declared cannot be put in parentheses
#define FOR_EACH_SETTING(setting, kind)                                                                      \
    for (const Setting *setting = settings_table; (setting)->section != NULL; (setting)++)                   \
        if (g_str_equal((setting)->section, (kind)))
// NOLINTEND(bugprone-macro-parentheses)

static GStrv
split_list(const char *text)
{
    g_autoptr(GStrvBuilder) list = g_strv_builder_new();
    g_auto(GStrv) items = g_strsplit(text, ",", -1);
    for (GStrv item = items; *item != NULL; item++) {
        if (*g_strstrip(*item) != '\0')
            g_strv_builder_add(list, *item);
    }
    return g_strv_builder_end(list);
}

static gboolean
parse_number(const Setting *setting, const char *text, double *number, GError **error)
{
    char *end = NULL;
    *number = g_ascii_strtod(text, &end);
    gboolean in_range = end != text && *end == '\0' && *number >= setting->least && *number <= setting->most;
    if (in_range && (setting->type == SETTING_NUMBER || *number == (guint)*number))
        return TRUE;
    return fail_with(error, ERROR_SETTINGS, "%s must be a %s from %.10g to %.10g, not \"%s\"", setting->key,
                     setting->type == SETTING_COUNT ? "whole number" : "number", setting->least,
                     setting->most, text);
}

static gboolean
parse_choice(const Setting *setting, const char *text, int *choice, GError **error)
{
    *choice = text_choice(text, setting->choices);
    if (*choice >= 0)
        return TRUE;
    g_autofree char *choices = g_strjoinv(", ", (GStrv)setting->choices);
    return fail_with(error, ERROR_SETTINGS, "%s must be one of %s, not \"%s\"", setting->key, choices, text);
}

static gboolean
parse_boolean(const Setting *setting, const char *text, gboolean *value, GError **error)
{
    static const char *const pairs[] = { "false", "true", "no", "yes", "off", "on", "0", "1", NULL };
    int choice = text_choice(text, pairs);
    *value = choice % 2 == 1;
    return choice >= 0 ||
           fail_with(error, ERROR_SETTINGS, "%s must be true or false, not \"%s\"", setting->key, text);
}

static gboolean
assign(const Settings *settings, const Setting *setting, gpointer section, const char *text, GError **error)
{
    gpointer field = G_STRUCT_MEMBER_P(section, setting->offset);
    double number = 0;
    switch (setting->type) {
    case SETTING_TEXT:
    case SETTING_PATH:
        g_free(*(char **)field);
        *(char **)field =
            setting->type == SETTING_PATH ? g_canonicalize_filename(text, settings->folder) : g_strdup(text);
        return TRUE;
    case SETTING_LIST:
        g_strfreev(*(GStrv *)field);
        *(GStrv *)field = split_list(text);
        return TRUE;
    case SETTING_COUNT:
        if (!parse_number(setting, text, &number, error))
            return FALSE;
        *(guint *)field = (guint)number;
        return TRUE;
    case SETTING_NUMBER:
        return parse_number(setting, text, field, error);
    case SETTING_BOOLEAN:
        return parse_boolean(setting, text, field, error);
    case SETTING_CHOICE:
        return parse_choice(setting, text, field, error);
    case SETTING_ROW_RULE:
        break;
    }
    g_assert_not_reached();
}

static void
row_rule_free(gpointer data)
{
    RowRule *rule = data;
    g_free(rule->table);
    g_free(rule->condition);
    g_free(rule);
}

/* An empty one is no default: it would show every row. */
static gboolean
add_row_rule(GPtrArray *rules, const IniEntry *entry, GError **error)
{
    const char *table = entry->key + strlen(ROW_RULE_PREFIX);
    if (*table == '\0' || *entry->value == '\0')
        return fail_with(error, ERROR_SETTINGS,
                         "write a table and a condition, as in rows.orders = region = 'north'");
    RowRule *rule = g_new(RowRule, 1);
    *rule = (RowRule){ g_strdup(table), g_strdup(entry->value), entry->line };
    g_ptr_array_add(rules, rule);
    return TRUE;
}

static gpointer
section_init(const Settings *settings, const char *kind, gpointer section)
{
    FOR_EACH_SETTING (setting, kind) {
        if (setting->fallback != NULL)
            assign(settings, setting, section, setting->fallback, NULL);
        else if (setting->type == SETTING_LIST)
            assign(settings, setting, section, "", NULL);
        else if (setting->type == SETTING_CHOICE)
            G_STRUCT_MEMBER(int, section, setting->offset) = -1;
        else if (setting->type == SETTING_ROW_RULE)
            G_STRUCT_MEMBER(GPtrArray *, section, setting->offset) =
                g_ptr_array_new_with_free_func(row_rule_free);
    }
    return section;
}

static void
section_clear(const char *kind, gpointer section)
{
    g_free(((SectionHead *)section)->name);
    FOR_EACH_SETTING (setting, kind) {
        if (setting->type == SETTING_TEXT || setting->type == SETTING_PATH)
            g_free(G_STRUCT_MEMBER(char *, section, setting->offset));
        else if (setting->type == SETTING_LIST)
            g_strfreev(G_STRUCT_MEMBER(GStrv, section, setting->offset));
        else if (setting->type == SETTING_ROW_RULE)
            g_ptr_array_unref(G_STRUCT_MEMBER(GPtrArray *, section, setting->offset));
    }
}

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
    return g_str_equal(heading->kind, "server") ? &settings->server.head : &settings->pipeline.head;
}

static const Setting *
find_setting(const char *kind, const char *key, GError **error)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    const char *home = NULL;
    for (const Setting *setting = settings_table; setting->section != NULL; setting++) {
        gboolean same_key = setting->type == SETTING_ROW_RULE
                                ? g_ascii_strncasecmp(key, ROW_RULE_PREFIX, strlen(ROW_RULE_PREFIX)) == 0
                                : g_ascii_strcasecmp(setting->key, key) == 0;
        gboolean same_section = g_str_equal(setting->section, kind);
        if (same_key && same_section)
            return setting;
        if (same_section)
            g_ptr_array_add(keys, (gpointer)setting->key);
        else if (same_key)
            home = setting->section;
    }
    if (home != NULL)
        return fail_null(error, ERROR_SETTINGS, "\"%s\" belongs under [%s], not [%s]", key, home, kind);
    const char *nearest = text_nearest(key, (const char *const *)keys->pdata);
    if (nearest != NULL)
        return fail_null(error, ERROR_SETTINGS, "unknown key \"%s\"; did you mean \"%s\"?", key, nearest);
    g_autofree char *known = text_list(keys, "and");
    return fail_null(error, ERROR_SETTINGS, "unknown key \"%s\"; [%s] takes %s", key, kind, known);
}

static gboolean
read_entry(const Settings *settings, const IniSection *heading, const IniEntry *entry, gpointer section,
           GError **error)
{
    const Setting *setting = find_setting(heading->kind, entry->key, error);
    if (setting == NULL)
        return FALSE;
    FOR_EACH (const IniEntry, earlier, heading->entries) {
        if (earlier->line < entry->line && g_ascii_strcasecmp(earlier->key, entry->key) == 0)
            return fail_with(error, ERROR_SETTINGS, "%s is already set on line %u", entry->key,
                             earlier->line);
    }
    if (setting->type == SETTING_ROW_RULE)
        return add_row_rule(G_STRUCT_MEMBER(GPtrArray *, section, setting->offset), entry, error);
    return *entry->value == '\0' || assign(settings, setting, section, entry->value, error);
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
        if (!read_entry(settings, heading, entry, section, error)) {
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
    settings->roles = g_ptr_array_new_with_free_func(g_free);
    settings->own_limits = g_ptr_array_new_with_free_func(g_free);
    section_init(settings, "limits", &settings->limits);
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
    return settings_resolve(settings, error) ? g_steal_pointer(&settings) : NULL;
}

Settings *
settings_load(const char *path, GError **error)
{
    if (path == NULL)
        path = g_getenv("ROWSAY_CONFIG");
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
    section_clear("jobs", &settings->jobs);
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
        /* The name is not shown: people paste the secret itself here. */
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
