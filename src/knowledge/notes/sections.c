/* What each heading of app-schema.md opens. */
#include "base/regex.h"
#include "knowledge/notes/reader.h"
#include "knowledge/phrases.h"

static Regex terms_title =
    REGEX("^(?:(?:business|key|common) )?(?:terms?|terminology|glossary|definitions|metrics|vocabulary)"
          "(?: (?:and|&|of) \\w+)?$");
static Regex examples_title =
    REGEX("^(?:examples?|(?:(?:example|sample|verified|common) )?(?:questions|queries|examples))$");
static Regex tables_title = REGEX("^(?:(?:tables|views)(?: (?:and|&) \\w+)?|schema)$");
static Regex columns_title = REGEX("^(?:columns|fields)\\W*$");
static Regex table_lead = REGEX("^(?|(?:table|view)\\s*[:—–-]?\\s+(.+)|(?:the )?(\\S+) (?:table|view))$");

typedef struct {
    const Block *block;
    const Block *const *body; /* up to the next heading */
    guint body_length;
    const Block *next_heading; /* or NULL */
    char *name;
    char *remark;     /* "(hidden)" in "secrets (hidden)" */
    gboolean is_said; /* to be a table: by the word, or by backticks */
    const Table *table;
} Heading;

static void
heading_clear(Heading *heading)
{
    g_free(heading->name);
    g_free(heading->remark);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Heading, heading_clear)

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

static void
read_name(Heading *heading, const Schema *schema)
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

/* Whether the blocks under it list columns of its table; or, if it has none, columns of some sort. */
static gboolean
lists_columns(const Heading *heading)
{
    static Regex column_title = REGEX("^\\|?(?:.*\\|)?\\W*(?:column|field)");
    static Regex hidden = REGEX("^\\W*(?:role\\W*)?hidden\\W*$");
    g_autoptr(GArray) titles = g_array_new(FALSE, FALSE, sizeof(CellKind));
    for (guint i = 0; i < heading->body_length; i++) {
        const Block *block = heading->body[i];
        if (block->kind == BLOCK_CODE)
            continue;
        g_auto(NotesEntry) entry = { 0 };
        if (!entry_read(&entry, block, titles)) {
            if (regex_matches(&column_title, block->text) && !g_strrstr(block->text, "Table"))
                return TRUE;
        } else if (regex_matches(&hidden, block->text) ||
                   (heading->table != NULL && block->kind != BLOCK_TEXT && entry.parts[CELL_NAME] != NULL &&
                    names_find_column(heading->table, entry.parts[CELL_NAME]) != NULL)) {
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean
has_block(const Heading *heading, BlockKind kind)
{
    for (guint i = 0; i < heading->body_length; i++) {
        if (heading->body[i]->kind == kind)
            return TRUE;
    }
    return FALSE;
}

static gboolean
has_subheading(const Heading *heading)
{
    return heading->next_heading != NULL && heading->next_heading->level > heading->block->level;
}

/* A database may have a table called terms or metrics: what stands under the heading decides. */
static gboolean
is_glossary(const Heading *heading, Regex *title)
{
    return regex_matches(title, heading->name) &&
           (heading->table == NULL || heading->body_length == 0 || has_subheading(heading) ||
            has_block(heading, BLOCK_ITEM) || has_block(heading, BLOCK_ROW) ||
            has_block(heading, BLOCK_CODE));
}

static void
open_section(NotesReader *reader, const Heading *heading, Section section)
{
    reader->section = section;
    reader->section_level = heading->block->level;
    reader->table = NULL;
    reader->table_in_doubt = FALSE;
    reader->open = NULL;
}

static void
open_table(NotesReader *reader, const Heading *heading)
{
    open_section(reader, heading, SECTION_TABLE);
    reader->table = heading->table;
    reader->qualified = strchr(heading->name, '.') != NULL;
    if (names_find_table(reader->schema, heading->name) == NULL)
        diagnostic_no_table(reader->diagnostics, heading->block->line, reader->schema, heading->name);
    if (heading->table != NULL && heading->remark != NULL)
        tables_describe(reader, heading->block->line, heading->remark);
}

static gboolean
is_title(const NotesReader *reader, const Heading *heading)
{
    if (reader->section_level != 0)
        return FALSE;
    gboolean on_top = has_subheading(heading);
    if (on_top && regex_matches(&columns_title, heading->next_heading->text))
        return FALSE;
    return heading->table != NULL
               ? on_top && heading->block->level == 1
               : on_top || heading->block->level == 1 || !names_look_technical(heading->name);
}

/* Takes a heading that belongs to the open section: a term, a question, a column or "Columns". */
static gboolean
read_subheading(NotesReader *reader, const Heading *heading)
{
    const Block *block = heading->block;
    gboolean deeper = block->level > reader->section_level;
    if (reader->section == SECTION_TERMS && deeper) {
        glossary_read_term(reader, block);
        return TRUE;
    }
    if (reader->section == SECTION_EXAMPLES &&
        (deeper || (heading->table == NULL && has_block(heading, BLOCK_CODE)))) {
        reader->open = NULL;
        if (has_block(heading, BLOCK_CODE) || strchr(block->text, '?') != NULL)
            glossary_read_example(reader, block);
        return TRUE;
    }
    if (reader->section != SECTION_TABLE || !(deeper || regex_matches(&columns_title, block->text)))
        return FALSE;
    gboolean is_column = reader->table != NULL && names_find_column(reader->table, heading->name) != NULL;
    if (heading->table != NULL && !is_column)
        return FALSE;
    reader->open = NULL;
    reader->table_in_doubt |= !is_column && !regex_matches(&columns_title, block->text);
    tables_read(reader, block);
    return TRUE;
}

static void
read_heading(NotesReader *reader, Heading *heading)
{
    read_name(heading, reader->schema);
    g_array_set_size(reader->titles, 0);
    gboolean has_columns = lists_columns(heading);
    gboolean in_glossary = reader->section == SECTION_TERMS || reader->section == SECTION_EXAMPLES;
    gboolean is_table = heading->table != NULL && (has_columns || (heading->is_said && !in_glossary));

    if (is_table) {
        open_table(reader, heading);
    } else if (is_glossary(heading, &terms_title) && !has_columns) {
        open_section(reader, heading, SECTION_TERMS);
    } else if (is_glossary(heading, &examples_title) && !has_columns) {
        open_section(reader, heading, SECTION_EXAMPLES);
    } else if (read_subheading(reader, heading)) {
        return;
    } else if (regex_matches(&tables_title, heading->name)) {
        open_section(reader, heading, SECTION_PROSE);
    } else if (!has_columns && is_title(reader, heading)) {
        open_section(reader, heading, SECTION_TITLE);
        reader->notes->title = phrases_plain(heading->block->text);
    } else {
        gboolean meant = heading->is_said || has_columns || names_look_technical(heading->name);
        if (heading->table != NULL || meant)
            open_table(reader, heading);
        else
            open_section(reader, heading, SECTION_PROSE);
    }
    if (heading->table == NULL && heading->remark != NULL && tables_text_hides(heading->remark))
        missed_add(reader, heading->block->line);
}

/* A table's name in bold, or "Table: name", on a line of its own serves as a heading. */
static gboolean
read_stand_in_heading(NotesReader *reader, const Block *block)
{
    static Regex stand_in =
        REGEX("(?s)^(" BOLD_OPEN "[^\\n" BOLD_CLOSE "]+" BOLD_CLOSE ":?|table: *\\S+)(?:\\n(.*))?$");
    gboolean in_glossary = reader->section == SECTION_TERMS || reader->section == SECTION_EXAMPLES;
    g_auto(GStrv) parts = block->kind == BLOCK_TEXT && block->level == 0 && !in_glossary
                              ? regex_groups(&stand_in, block->text)
                              : NULL;
    if (parts == NULL)
        return FALSE;
    Block line = { .line = block->line, .level = G_MAXUINT, .text = parts[1] };
    g_auto(Heading) heading = { .block = &line };
    read_name(&heading, reader->schema);
    if (reader->table != NULL && names_find_column(reader->table, heading.name) != NULL)
        return FALSE;
    if (heading.table == NULL) {
        reader->table_in_doubt |= !regex_matches(&columns_title, heading.name);
        return FALSE;
    }
    open_table(reader, &heading);
    g_array_set_size(reader->titles, 0);
    tables_describe(reader, block->line, parts[2]);
    return TRUE;
}

static void
read_block(NotesReader *reader, const Block *block)
{
    if (read_stand_in_heading(reader, block))
        return;
    if (reader->section == SECTION_TABLE)
        tables_read(reader, block);
    else if (reader->section == SECTION_TERMS)
        glossary_read_term(reader, block);
    else if (reader->section == SECTION_EXAMPLES)
        glossary_read_example(reader, block);
    else if (!tables_read_loose(reader, block) && reader->section == SECTION_TITLE &&
             block->kind != BLOCK_ROW)
        phrases_append(&reader->notes->description, block->text);
}

void
sections_read(NotesReader *reader, const GPtrArray *blocks)
{
    const Block *const *all = (const Block *const *)blocks->pdata;
    for (guint i = 0; i < blocks->len; i++) {
        if (all[i]->kind != BLOCK_HEADING) {
            read_block(reader, all[i]);
            continue;
        }
        guint end = i + 1;
        while (end < blocks->len && all[end]->kind != BLOCK_HEADING)
            end++;
        g_auto(Heading) heading = { all[i], all + i + 1, end - i - 1, end < blocks->len ? all[end] : NULL };
        read_heading(reader, &heading);
    }
}
