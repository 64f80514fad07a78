#include "base/regex.h"
#include "knowledge/notes/reader.h"

/* The ways to read a written name, the most literal first. */
static GStrv
spellings(const char *written)
{
    static Regex quotes = REGEX("[\"“”\\[\\]]|^'|'$|:$");
    static Regex emphasis = REGEX("^(_{1,2})(.+)\\1$");
    static Regex spaces = REGEX("\\s+");
    GStrv all = g_new0(char *, 6);
    all[0] = g_strdup(written);
    all[1] = regex_replace(&quotes, all[0], "");
    all[2] = regex_replace(&emphasis, all[1], "\\2");
    all[3] = regex_replace(&spaces, all[2], "_");
    all[4] = regex_replace(&spaces, all[2], "");
    return all;
}

const Table *
names_find_table(const Schema *schema, const char *written)
{
    const Table *table = schema_find_dotted(schema, written);
    g_auto(GStrv) names = table == NULL ? spellings(written) : NULL;
    for (guint i = 1; table == NULL && names[i] != NULL; i++)
        table = schema_find_dotted(schema, names[i]);
    return table;
}

const Column *
names_find_column(const Table *table, const char *written)
{
    gsize length = strlen(table->name);
    const Column *column = table_find_column(table, written);
    if (column == NULL && g_ascii_strncasecmp(written, table->name, length) == 0 && written[length] == '.')
        written += length + 1;
    g_auto(GStrv) names = column == NULL ? spellings(written) : NULL;
    for (guint i = 0; column == NULL && names[i] != NULL; i++)
        column = table_find_column(table, names[i]);
    return column;
}

static const Table *
find_near(const Schema *schema, const Table *near, const char *written)
{
    const Table *table = near != NULL ? schema_find_table(schema, near->schema, written) : NULL;
    return table != NULL ? table : names_find_table(schema, written);
}

const Column *
names_find_reference(const NotesReader *reader, const Table *near, const char *written, guint line)
{
    static Regex with_column = REGEX("^(?|(.+?)\\s*\\((.+)\\)|(.+)\\.(.+))$");
    const Table *table = find_near(reader->schema, near, written);
    if (table != NULL && table->primary_key->len == 1)
        return table->primary_key->pdata[0];
    if (table != NULL) {
        diagnostic_add(reader->diagnostics, line, "name the column that is referenced, as in %s.COLUMN",
                       table->display);
        return NULL;
    }

    g_auto(GStrv) parts = regex_groups(&with_column, written);
    table = parts != NULL ? find_near(reader->schema, near, parts[1]) : NULL;
    if (table == NULL) {
        diagnostic_no_table(reader->diagnostics, line, reader->schema, parts != NULL ? parts[1] : written);
        return NULL;
    }
    const Column *column = names_find_column(table, parts[2]);
    if (column == NULL)
        diagnostic_no_column(reader->diagnostics, line, table, parts[2]);
    return column;
}

gboolean
names_look_technical(const char *written)
{
    static Regex technical = REGEX("^(?-i:[\\p{Ll}_]\\S*|\\S+[_.]\\S+|\\S*\\p{Ll}\\p{Lu}\\S*)$");
    return regex_matches(&technical, written);
}
