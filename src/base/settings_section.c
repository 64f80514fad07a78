#include "base/settings_section.h"

#include <string.h>

#include "base/array.h"
#include "base/error.h"
#include "base/regex.h"
#include "base/settings_table.h"
#include "base/text.h"

#define ROW_RULE_PREFIX "rows."

// NOLINTBEGIN(bugprone-macro-parentheses): a name that is declared cannot be put in parentheses
#define FOR_EACH_SETTING(setting, kind)                                                                      \
    for (const Setting *setting = settings_table; (setting)->section != NULL; (setting)++)                   \
        if (g_str_equal((setting)->section, (kind)))
// NOLINTEND(bugprone-macro-parentheses)

/*
 * A misread entry would match nothing, and a rule to hide something would then silently not apply. So an
 * entry that could be read in two ways is an error.
 */
static gboolean
parse_list(const Setting *setting, const char *text, GStrv *list, GError **error)
{
    static Regex comment = REGEX("\"[^\"]*\"(*SKIP)(*FAIL)|(?:^| )#(?: .*)?$");
    static Regex quoted = REGEX("\\A(?|[\"“`](.*?)[\"”`]?|(.*)[\"”`]|['‘](.*)['’])\\z");
    static Regex ambiguous = REGEX(";| #");
    g_autofree char *squeezed = text_squeeze(text);
    g_autofree char *entries =
        g_regex_replace_literal(regex_compiled(&comment), squeezed, -1, 0, "", 0, error);
    if (entries == NULL)
        return FALSE;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_auto(GStrv) items = g_strsplit(entries, ",", -1);
    for (GStrv item = items; *item != NULL; item++) {
        g_autofree char *inside = regex_capture(&quoted, g_strstrip(*item));
        if (inside == NULL && regex_matches(&ambiguous, *item))
            return fail_with(
                error, ERROR_SETTINGS,
                "%s has the entry \"%s\": part entries with commas, start a comment with \"# \", "
                "or put a name that holds ; or # in double quotes",
                setting->key, *item);
        const char *entry = inside != NULL ? inside : *item;
        if (*entry != '\0')
            g_strv_builder_add(builder, entry);
    }
    g_strfreev(*list);
    *list = g_strv_builder_end(builder);
    return TRUE;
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
        return parse_list(setting, text, field, error);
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

/* An empty condition is an error. Treating it as unset would show every row. */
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

gpointer
section_init(const Settings *settings, const char *kind, gpointer section)
{
    FOR_EACH_SETTING (setting, kind) {
        if (setting->fallback != NULL)
            assign(settings, setting, section, setting->fallback, NULL);
        else if (setting->type == SETTING_LIST)
            assign(settings, setting, section, "", NULL);
        else if (setting->type == SETTING_CHOICE || setting->type == SETTING_BOOLEAN)
            G_STRUCT_MEMBER(int, section, setting->offset) = -1;
        else if (setting->type == SETTING_ROW_RULE)
            G_STRUCT_MEMBER(GPtrArray *, section, setting->offset) =
                g_ptr_array_new_with_free_func(row_rule_free);
    }
    return section;
}

void
section_clear(const char *kind, gpointer section)
{
    g_clear_pointer(&((SectionHead *)section)->name, g_free);
    FOR_EACH_SETTING (setting, kind) {
        if (setting->type == SETTING_TEXT || setting->type == SETTING_PATH)
            g_free(G_STRUCT_MEMBER(char *, section, setting->offset));
        else if (setting->type == SETTING_LIST)
            g_strfreev(G_STRUCT_MEMBER(GStrv, section, setting->offset));
        else if (setting->type == SETTING_ROW_RULE)
            g_ptr_array_unref(G_STRUCT_MEMBER(GPtrArray *, section, setting->offset));
    }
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

gboolean
section_read_entry(const Settings *settings, const IniSection *heading, const IniEntry *entry,
                   gpointer section, GError **error)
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
