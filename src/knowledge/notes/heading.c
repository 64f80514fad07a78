#include "knowledge/notes/heading.h"

#include "base/regex.h"
#include "knowledge/phrases.h"

static Regex table_lead = REGEX("^(?|(?:table|view)\\s*[:—–-]?\\s+(.+)|(?:the )?(\\S+) (?:table|view))$");

void
heading_clear(Heading *heading)
{
    g_free(heading->name);
    g_free(heading->remark);
}

/* A bare name that several schemas have finds the first of them, so that what it hides is hidden. */
static const Table *
find_table(const Schema *schema, const char *name)
{
    const Table *found = names_find_table(schema, name);
    for (guint i = 0; found == NULL && i < schema->tables->len; i++) {
        const Table *table = schema->tables->pdata[i];
        found = g_ascii_strcasecmp(table->name, name) == 0 ? table : NULL;
    }
    return found;
}

static gboolean
try_name(Heading *heading, const Schema *schema, const char *name)
{
    char *copy = g_strdup(name);
    g_free(heading->name);
    heading->name = copy;
    heading->table = find_table(schema, copy);
    return heading->table != NULL;
}

void
heading_read_name(Heading *heading, const Schema *schema)
{
    static Regex trimmings = REGEX("^\\d+(?:\\.\\d+)*[.)]?\\s+|\\s*:$");
    static Regex remarked = REGEX("^((?:(?:table|view)\\s*[:—–-])?.+?)(\\s*[(\\[:—–].+|\\s+-\\s.+)$");
    g_autofree char *plain = phrases_plain(heading->block->text);
    heading->is_said = *heading->block->text == *CODE_OPEN;
    if (try_name(heading, schema, plain))
        return;
    g_autofree char *trimmed = regex_replace(&trimmings, plain, "");
    if (try_name(heading, schema, trimmed))
        return;

    g_auto(GStrv) led = regex_groups(&table_lead, trimmed);
    heading->is_said = heading->is_said || led != NULL;
    if (led != NULL && try_name(heading, schema, led[1]))
        return;
    g_auto(GStrv) parts = regex_groups(&remarked, heading->name);
    if (parts != NULL) {
        heading->remark = g_strdup(parts[2]);
        try_name(heading, schema, parts[1]);
    }
}

gboolean
heading_lists_columns(const Heading *heading)
{
    static Regex column_title = REGEX("^\\|?(?:.*\\|)?\\W*(?:column|field)");
    g_autoptr(GArray) titles = g_array_new(FALSE, FALSE, sizeof(CellKind));
    for (guint i = 0; i < heading->body_length; i++) {
        const Block *block = heading->body[i];
        if (block->kind == BLOCK_CODE)
            continue;
        g_auto(NotesEntry) entry = { 0 };
        if (!entry_read(&entry, block, titles)) {
            if (regex_matches(&column_title, block->text) && !g_strrstr(block->text, "Table"))
                return TRUE;
        } else if (hidden_is_all_of(block->text) ||
                   (heading->table != NULL && block->kind != BLOCK_TEXT && entry.parts[CELL_NAME] != NULL &&
                    names_find_column(heading->table, entry.parts[CELL_NAME]) != NULL)) {
            return TRUE;
        }
    }
    return FALSE;
}

gboolean
heading_has_block(const Heading *heading, BlockKind kind)
{
    for (guint i = 0; i < heading->body_length; i++) {
        if (heading->body[i]->kind == kind)
            return TRUE;
    }
    return FALSE;
}

gboolean
heading_has_subheading(const Heading *heading)
{
    return heading->next_heading != NULL && heading->next_heading->level > heading->block->level;
}

gboolean
heading_hides_something(const Heading *heading)
{
    if (heading->body_length == 1 && hidden_is_all_of(heading->body[0]->text))
        return TRUE;
    for (guint i = 0; i < heading->body_length; i++) {
        if (heading->body[i]->kind != BLOCK_CODE && entry_is_marked_hidden(heading->body[i]))
            return TRUE;
    }
    return FALSE;
}
