#include "base/ini.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"

static void
entry_free(gpointer data)
{
    IniEntry *entry = data;
    g_free(entry->key);
    g_free(entry->value);
    g_free(entry);
}

static void
section_free(gpointer data)
{
    IniSection *section = data;
    g_free(section->kind);
    g_free(section->name);
    g_ptr_array_unref(section->entries);
    g_free(section);
}

static IniSection *
section_new(const char *heading, guint line)
{
    g_autofree char *inside = g_strndup(heading + 1, strlen(heading) - 2);
    g_autofree char *words = text_squeeze(inside);
    gsize kind_length = strcspn(words, " ");

    IniSection *section = g_new(IniSection, 1);
    section->kind = g_ascii_strdown(words, (gssize)kind_length);
    section->name = g_strchug(g_strdup(words + kind_length));
    section->line = line;
    section->entries = g_ptr_array_new_with_free_func(entry_free);
    return section;
}

static IniEntry *
entry_new(const char *text, const char *equals, guint line)
{
    IniEntry *entry = g_new(IniEntry, 1);
    entry->key = g_strchomp(g_strndup(text, equals - text));
    entry->value = g_strchug(g_strdup(equals + 1));
    entry->line = line;
    return entry;
}

GPtrArray *
ini_parse(const char *text, const char *path, GError **error)
{
    g_autoptr(GPtrArray) sections = g_ptr_array_new_with_free_func(section_free);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    IniSection *section = NULL;

    for (guint number = 1; lines[number - 1] != NULL; number++) {
        const char *line = g_strstrip(lines[number - 1]);
        if (*line == '\0' || *line == '#' || *line == ';')
            continue;
        if (*line == '[' && g_str_has_suffix(line, "]")) {
            section = section_new(line, number);
            g_ptr_array_add(sections, section);
            continue;
        }
        /*
         * Stop at ":" too, so that a URL on a line of its own is not read as a key for the "=" in its
         * options.
         */
        const char *equals = line + strcspn(line, "=:");
        if (*equals != '=' || equals == line)
            return fail_null(error, ERROR_SETTINGS,
                             "%s:%u: expected \"key = value\", \"[section]\" or \"# comment\"", path, number);
        if (section == NULL)
            return fail_null(error, ERROR_SETTINGS, "%s:%u: put this under a section, such as [server]", path,
                             number);
        g_ptr_array_add(section->entries, entry_new(line, equals, number));
    }
    return g_steal_pointer(&sections);
}
