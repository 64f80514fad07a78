/* What each heading of app-schema.md opens. */
#include "base/regex.h"
#include "knowledge/notes/heading.h"
#include "knowledge/phrases.h"

static Regex terms_title =
    REGEX("^(?:(?:business|key|common) )?(?:terms?|terminology|glossary|definitions|metrics|vocabulary)"
          "(?: (?:and|&|of) \\w+)?$");
static Regex examples_title =
    REGEX("^(?:examples?|(?:(?:example|sample|verified|common) )?(?:questions|queries|examples))$");
static Regex tables_title = REGEX("^(?:(?:tables|views)(?: (?:and|&) \\w+)?|schema)$");
static Regex columns_title = REGEX("^(?:columns|fields)\\W*$");

/* A database may have a table called terms or metrics: what stands under the heading decides. */
static gboolean
is_glossary(const Heading *heading, Regex *title)
{
    return regex_matches(title, heading->name) &&
           (heading->table == NULL || heading->body_length == 0 || heading_has_subheading(heading) ||
            heading_has_block(heading, BLOCK_ITEM) || heading_has_block(heading, BLOCK_ROW) ||
            heading_has_block(heading, BLOCK_CODE));
}

static gboolean
is_in_glossary(const NotesReader *reader)
{
    return reader->section == SECTION_TERMS || reader->section == SECTION_EXAMPLES;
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
    gboolean on_top = heading_has_subheading(heading);
    if (on_top && regex_matches(&columns_title, heading->next_heading->text))
        return FALSE;
    return heading->table != NULL
               ? on_top && heading->block->level == 1
               : on_top || heading->block->level == 1 || !names_look_technical(heading->name);
}

/* Other headings among the examples, such as "Counting", only group them. */
static gboolean
is_question(const Heading *heading)
{
    static Regex query = REGEX("^(?:(?:sql|query|a|answer):\\s*)?" CODE_OPEN "(?:select|with)\\b");
    return heading_has_block(heading, BLOCK_CODE) || strchr(heading->block->text, '?') != NULL ||
           (heading->body_length > 0 && heading->body[0]->kind == BLOCK_TEXT &&
            regex_matches(&query, heading->body[0]->text));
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
        (deeper || (heading->table == NULL && heading_has_block(heading, BLOCK_CODE)))) {
        reader->open = NULL;
        if (is_question(heading))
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

/* Takes a heading such as "Hidden tables", and those under it, each of which names what it hides. */
static gboolean
read_hidden_heading(NotesReader *reader, const Heading *heading)
{
    const Block *block = heading->block;
    gboolean is_deeper = block->level > reader->section_level;
    if (reader->hidden_level > 0 && block->level > reader->hidden_level) {
        if (!regex_matches(&tables_title, heading->name) && !regex_matches(&columns_title, heading->name))
            hidden_read_names(reader, block->line, heading->name);
        return TRUE;
    }
    if (reader->hidden_level > 0 && reader->table != NULL)
        reader->section = SECTION_TABLE;
    reader->hidden_level = 0;
    gboolean names_column = reader->table != NULL && names_find_column(reader->table, heading->name) != NULL;
    gboolean is_term = is_deeper && is_in_glossary(reader) && !heading_has_block(heading, BLOCK_ITEM);
    if (heading->table != NULL || names_column || is_term || !hidden_titles_list(heading->name))
        return FALSE;
    if (reader->section != SECTION_TABLE || !is_deeper)
        open_section(reader, heading, SECTION_HIDDEN);
    else if (heading->body_length == 0 && !heading_has_subheading(heading))
        tables_describe(reader, block->line, "hidden");
    reader->section = SECTION_HIDDEN;
    reader->hidden_level = block->level;
    return TRUE;
}

static void
read_heading(NotesReader *reader, Heading *heading)
{
    heading_read_name(heading, reader->schema);
    g_array_set_size(reader->titles, 0);
    if (read_hidden_heading(reader, heading))
        return;
    gboolean has_columns = heading_lists_columns(heading);
    gboolean in_glossary = is_in_glossary(reader);
    /* Even a misspelt table's heading ends the terms, if it hides something. */
    gboolean is_table = (heading->table != NULL && (has_columns || (heading->is_said && !in_glossary))) ||
                        (in_glossary && heading_hides_something(heading));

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
    g_auto(GStrv) parts = block->kind == BLOCK_TEXT && block->level == 0 && !is_in_glossary(reader)
                              ? regex_groups(&stand_in, block->text)
                              : NULL;
    if (parts == NULL)
        return FALSE;
    Block line = { .line = block->line, .level = G_MAXUINT, .text = parts[1] };
    g_auto(Heading) heading = { .block = &line };
    heading_read_name(&heading, reader->schema);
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
    if (reader->section != SECTION_HIDDEN && read_stand_in_heading(reader, block))
        return;
    if (reader->section == SECTION_HIDDEN)
        hidden_read_list(reader, block);
    else if (reader->section == SECTION_TABLE)
        tables_read(reader, block);
    else if (is_in_glossary(reader) && block->kind != BLOCK_CODE && entry_is_marked_hidden(block))
        tables_read_loose(reader, block);
    else if (reader->section == SECTION_TERMS)
        glossary_read_term(reader, block);
    else if (reader->section == SECTION_EXAMPLES)
        glossary_read_example(reader, block);
    else if (!tables_read_loose(reader, block) && reader->section == SECTION_TITLE &&
             block->kind != BLOCK_ROW)
        phrases_append(&reader->notes->description, block->text);
}

/* Keeps a line as it is written, in the description of what it stands under. */
static void
read_as_prose(NotesReader *reader, const Block *block)
{
    if (reader->section == SECTION_TITLE)
        phrases_append(&reader->notes->description, block->text);
    else if (reader->section == SECTION_TABLE && reader->table != NULL)
        remark_add(reader, block->line, entry_is_continued(reader, block) ? reader->column : NULL,
                   block->text);
}

void
sections_read(NotesReader *reader, const GPtrArray *blocks)
{
    const Block *const *all = (const Block *const *)blocks->pdata;
    for (guint i = 0; i < blocks->len; i++) {
        if (all[i]->kind != BLOCK_HEADING) {
            if (!is_in_glossary(reader) && item_documents_value(reader, blocks, i))
                read_as_prose(reader, all[i]);
            else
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
