#include "sheets/naming.h"

#include "base/currency.h"
#include "base/regex.h"

#define LONGEST_NAME 60 /* characters */

static char *
join_words(const char *text)
{
    static Regex hump = REGEX("(?-i)(?<=\\p{Ll}\\p{Ll})(?=\\p{Lu})");
    static Regex apostrophe = REGEX("['’]");
    static Regex gap = REGEX("[^\\pL\\pN\\pM]+");
    static Regex ends = REGEX("^_+|_+$");
    g_autofree char *start = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), LONGEST_NAME));
    g_autofree char *plain = g_utf8_normalize(start, -1, G_NORMALIZE_NFKC);
    g_autofree char *parted = regex_replace(&hump, plain, " ");
    g_autofree char *lower = g_utf8_strdown(parted, -1);
    g_autofree char *whole = regex_replace(&apostrophe, lower, "");
    g_autofree char *joined = regex_replace(&gap, whole, "_");
    return regex_replace(&ends, joined, "");
}

char *
naming_of_heading(const char *heading)
{
    /* A currency becomes the column's format, so that questions need not name it. */
    static Regex with_code = REGEX("(?-i)^(.+)[(\\[]([A-Z]{3})[)\\]]$");
    g_auto(GStrv) parts = regex_groups(&with_code, heading);
    g_autoptr(GString) words =
        g_string_new(parts != NULL && currency_find(parts[2]) != NULL ? parts[1] : heading);
    g_string_replace(words, "%", " percent ", 0);
    g_string_replace(words, "#", " number ", 0);
    g_string_replace(words, "&", " and ", 0);
    return join_words(words->str);
}

static char *
words_of_file(const SheetFile *file, gboolean is_short)
{
    static Regex around = REGEX("(?s)^.*[/\\\\]|(?: \\(\\d+\\))?\\.\\w{1,4}$");
    static Regex edition = REGEX("(?<=\\pL)(?:_(?:\\d+|q[1-4]|v\\d+|final|copy|export))+$");
    g_autofree char *stem = regex_replace(&around, file->name, "");
    g_autofree char *words = join_words(stem);
    return is_short ? regex_replace(&edition, words, "") : g_steal_pointer(&words);
}

char *
naming_of_file(const SheetFile *file, const SheetFile *files, guint count)
{
    g_autofree char *name = words_of_file(file, TRUE);
    for (guint i = 0; i < count; i++) {
        g_autofree char *other = words_of_file(&files[i], TRUE);
        if (&files[i] != file && g_str_equal(name, other))
            return words_of_file(file, FALSE);
    }
    return g_steal_pointer(&name);
}

char *
naming_of_table(const char *of_file, const char *title)
{
    static Regex usual =
        REGEX("^(?:(?:sheet|worksheet|table|tabelle|feuil|feuille|hoja|foglio|planilha|folha|"
              "blad|ark|arkusz|лист|data|export)_?\\d*)?$");
    static Regex letter = REGEX("\\pL");
    g_autofree char *of_sheet = join_words(title != NULL ? title : "");
    const char *base = *of_file != '\0' ? of_file : "sheet";
    g_autofree char *name = regex_matches(&usual, of_sheet)    ? g_strdup(base)
                            : regex_matches(&letter, of_sheet) ? g_strdup(of_sheet)
                                                               : g_strconcat(base, "_", of_sheet, NULL);
    /* The database keeps such names for itself, and a number after "sqlite" would make one. */
    gboolean is_reserved = g_str_has_prefix(name, "sqlite") || g_str_has_prefix(name, "pragma");
    return g_strconcat(is_reserved ? "sheet_" : "", name, NULL);
}

GHashTable *
naming_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

char *
naming_claim(GHashTable *taken, const char *wanted)
{
    char *name = g_strdup(wanted);
    for (guint number = 2; g_hash_table_contains(taken, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s_%u", wanted, number);
    }
    g_hash_table_add(taken, g_strdup(name));
    return name;
}
