/* The sections of terms and of examples. */
#include "base/regex.h"
#include "knowledge/notes/reader.h"
#include "knowledge/phrases.h"

#define LAST(array) g_ptr_array_index(array, (array)->len - 1)

static void
continue_term(TermNote *term, const char *lead, const char *text)
{
    g_autofree char *before = term->text;
    term->text = g_strconcat(before, "\n", lead, text, NULL);
}

/* A paragraph defines a term only if it begins with a few words and a separator. */
static gboolean
defines_term(const NotesEntry *entry)
{
    static Regex short_name = REGEX("^(?!notes?$|see$|also called$)(?:[^\\s.]+ ){0,4}[^\\s.]+$");
    const char *name = entry->parts[CELL_NAME];
    const char *meaning = entry->parts[CELL_MEANING];
    if (name == NULL || *name == '\0')
        return FALSE;
    if (entry->block->kind == BLOCK_TEXT)
        return meaning != NULL &&
               (*entry->block->text == *BOLD_OPEN || (*meaning != '\0' && regex_matches(&short_name, name)));
    return entry->block->kind != BLOCK_ITEM || meaning != NULL;
}

/* "revenue `SUM(total)`" has no separator. */
static void
split_at_code(NotesEntry *entry)
{
    const char *text = entry->block->text;
    const char *code = strstr(text, CODE_OPEN);
    if (entry->block->kind != BLOCK_ITEM || entry->parts[CELL_MEANING] != NULL || code == NULL)
        return;
    g_free(entry->parts[CELL_NAME]);
    entry->parts[CELL_NAME] = g_strchomp(g_strndup(text, code - text));
    entry->parts[CELL_MEANING] = g_strdup(code);
}

static void
add_term(NotesReader *reader, NotesEntry *entry)
{
    TermNote *term = g_new(TermNote, 1);
    *term =
        (TermNote){ .line = entry->block->line,
                    .name = g_steal_pointer(&entry->parts[CELL_NAME]),
                    .text = g_strdup(entry->parts[CELL_MEANING] != NULL ? entry->parts[CELL_MEANING] : ""),
                    .sql = g_steal_pointer(&entry->parts[CELL_SQL]) };
    if (entry->parts[CELL_SYNONYMS] != NULL)
        continue_term(term, "Also called: ", entry->parts[CELL_SYNONYMS]);
    if (entry->parts[CELL_FORMAT] != NULL)
        continue_term(term, ". Format: ", entry->parts[CELL_FORMAT]);
    g_ptr_array_add(reader->notes->terms, term);
    reader->open = entry->block;
}

/* A heading over a list of terms, such as "Finance", only groups them. */
static gboolean
ends_group_heading(const NotesReader *reader, const NotesEntry *entry)
{
    static Regex attribute = REGEX("^(?:also called|synonyms?|sql|meaning|definition|format|notes?)$");
    const Block *block = entry->block;
    return reader->open != NULL && reader->open->kind == BLOCK_HEADING &&
           (block->kind == BLOCK_ROW || block->kind == BLOCK_ITEM) && defines_term(entry) &&
           !regex_matches(&attribute, entry->parts[CELL_NAME]);
}

void
glossary_read_term(NotesReader *reader, const Block *block)
{
    GPtrArray *terms = reader->notes->terms;
    TermNote *open = reader->open != NULL ? LAST(terms) : NULL;
    if (block->kind == BLOCK_CODE) {
        if (open != NULL && open->sql == NULL)
            open->sql = g_strdup(block->text);
        return;
    }
    g_auto(NotesEntry) entry = { 0 };
    if (!entry_read(&entry, block, reader->titles))
        return;
    split_at_code(&entry);
    gboolean gives_synonyms = g_strcmp0(entry.parts[CELL_NAME], "Also called") == 0;
    if (open != NULL && open->sql == NULL && ends_group_heading(reader, &entry)) {
        g_ptr_array_remove_index(terms, terms->len - 1);
        add_term(reader, &entry);
    } else if (open != NULL && (entry_is_continued(reader, block) || gives_synonyms)) {
        continue_term(open, "", block->text);
    } else if (defines_term(&entry)) {
        add_term(reader, &entry);
    } else {
        reader->open = NULL;
    }
}

static ExampleNote *
add_example(NotesReader *reader, guint line, const char *text)
{
    static Regex trimmings =
        REGEX("^(?:\\d+[.)]\\s+)?(?:(?:q|question|example)\\s*\\d*\\s*[:.]\\s*)?[\"“]?|[\"”]?[-:—–\\s]*$");
    g_autofree char *plain = g_strdelimit(phrases_plain(text), "\n", ' ');
    ExampleNote *example = g_new(ExampleNote, 1);
    *example = (ExampleNote){ .line = line, .question = regex_replace(&trimmings, plain, "") };
    g_ptr_array_add(reader->notes->examples, example);
    return example;
}

/* The question is the open subheading, or else the last item or paragraph. */
static void
answer_open_question(NotesReader *reader, const char *sql)
{
    if (reader->open == NULL)
        return;
    ExampleNote *example = reader->open->kind == BLOCK_HEADING
                               ? LAST(reader->notes->examples)
                               : add_example(reader, reader->open->line, reader->open->text);
    example->sql = g_strdup(sql);
    reader->open = NULL;
}

static void
read_example_row(NotesReader *reader, const Block *block)
{
    g_auto(NotesEntry) entry = { 0 };
    if (!entry_read(&entry, block, reader->titles) || entry.parts[CELL_NAME] == NULL ||
        entry.parts[CELL_SQL] == NULL)
        return;
    add_example(reader, block->line, entry.parts[CELL_NAME])->sql = g_strdup(entry.parts[CELL_SQL]);
    reader->open = NULL;
}

void
glossary_read_example(NotesReader *reader, const Block *block)
{
    static Regex inline_query =
        REGEX("(?s)^(.*?)" CODE_OPEN "((?:select|with)\\b[^" CODE_CLOSE "]*)" CODE_CLOSE "\\W*$");
    static Regex introduction = REGEX("^\\W*(?:sql|query|a|answer)?\\W*$");
    static Regex question = REGEX("\\?\\W*$");
    if (block->kind == BLOCK_CODE) {
        answer_open_question(reader, block->text);
        return;
    }
    if (block->kind == BLOCK_ROW) {
        read_example_row(reader, block);
        return;
    }
    if (block->kind == BLOCK_HEADING) {
        add_example(reader, block->line, block->text);
        reader->open = block;
        return;
    }

    const Block *open = reader->open;
    gboolean asked = open != NULL && (open->kind == BLOCK_HEADING || entry_is_continued(reader, block) ||
                                      (regex_matches(&question, open->text) &&
                                       !regex_matches(&question, block->text) && block->kind == BLOCK_TEXT));
    g_auto(GStrv) parts = regex_groups(&inline_query, block->text);
    if (parts != NULL && (asked || regex_matches(&introduction, parts[1])))
        answer_open_question(reader, parts[2]);
    else if (parts != NULL)
        add_example(reader, block->line, parts[1])->sql = g_strdup(parts[2]);
    else if (!asked && !regex_matches(&introduction, block->text))
        reader->open = block;
}
