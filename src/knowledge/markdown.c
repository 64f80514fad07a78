/*
 * Rows are split here, not by cmark-gfm's table extension: that one drops cells past the header's number, and
 * takes a table with a blank line or a miscounted rule for prose. Either could lose the word "hidden".
 */
#include "knowledge/markdown.h"

#include <cmark-gfm.h>

#include "base/error.h"
#include "base/regex.h"
#include "base/text.h"

/* Stand-ins that carry the characters of names and SQL past the parser. */
#define UNDERSCORE '\016'
#define STAR '\017'
#define LESS_THAN '\020'
#define BACKSLASH '\021' /* before a pipe */
#define PIPE '\022'      /* one that ends no cell */

/* Comes with text that is pasted from a page or a word processor. */
#define NO_BREAK_SPACE "\u00a0"

static Regex rule_row = REGEX("^[|:\\s]*-[-|:\\s]*$");
static Regex entry_start =
    REGEX("^(?:[" BOLD_OPEN CODE_OPEN "].*?[" BOLD_CLOSE CODE_CLOSE "]\\s*[-:—–=(]|" BOLD_OPEN
          ".*?:" BOLD_CLOSE "|(?:[^\\s:.,]+ ){0,3}[^\\s:,]+(?::| [-—–]) )");
static Regex swallowed = REGEX("(?m)^(?:#{2,6} \\S|```+ *[a-z])");
static Regex bare_query = REGEX("^(?-i:SELECT|WITH)\\b");

typedef struct {
    GPtrArray *blocks;
    GStrv lines;
    guint line_count;
    guint list_depth;
} MarkdownReader;

static void
block_free(gpointer data)
{
    Block *block = data;
    g_free(block->text);
    g_strfreev(block->cells);
    g_free(block);
}

static gboolean
is_in_expression(char neighbour)
{
    return g_ascii_isalnum(neighbour) || (neighbour != '\0' && strchr("()_", neighbour) != NULL);
}

static char
disguise_character(const char *c, char before)
{
    if (*c == '\\' && c[1] == '|')
        return BACKSLASH;
    if (before == '\\')
        return *c == '|' ? PIPE : *c;
    if (*c == '_')
        return UNDERSCORE;
    if (*c == '*' && is_in_expression(before) && is_in_expression(c[1]))
        return STAR;
    if (*c == '<' && !g_str_has_prefix(c, "<!--"))
        return LESS_THAN;
    return g_ascii_iscntrl(*c) && *c != '\t' ? ' ' : *c;
}

static void
append_disguised(GString *out, const char *line)
{
    /* An indented row is no code, and "##name" is a heading. */
    const char *content = line + strspn(line, " \t");
    if (content[0] == '|' && content[1] != '|')
        line = content;
    gsize hashes = strspn(line, "#");
    for (const char *c = line; *c != '\0'; c++) {
        if (hashes > 1 && c == line + hashes && *c != ' ')
            g_string_append_c(out, ' ');
        g_string_append_c(out, disguise_character(c, c > line ? c[-1] : ' '));
    }
    g_string_append_c(out, '\n');
}

/* Where Markdown reads "\|" as a pipe, `keep_backslash` is FALSE. */
static char *
reveal(const char *text, gboolean keep_backslash)
{
    static const char real[] = {
        [UNDERSCORE] = '_', [STAR] = '*', [LESS_THAN] = '<', [BACKSLASH] = '\\', [PIPE] = '|'
    };
    GString *out = g_string_new(NULL);
    for (const char *c = text; *c != '\0'; c++) {
        if (*c != BACKSLASH || keep_backslash)
            g_string_append_c(out, *c >= UNDERSCORE && *c <= PIPE ? real[(int)*c] : *c);
    }
    return g_strstrip(g_string_free(out, FALSE));
}

static void
append_inline(GString *out, cmark_node *node, gboolean entering)
{
    switch (cmark_node_get_type(node)) {
    case CMARK_NODE_TEXT:
        for (const char *c = cmark_node_get_literal(node); *c != '\0'; c++)
            g_string_append_len(out, c, *c != BACKSLASH);
        break;
    case CMARK_NODE_CODE: {
        g_autofree char *code = g_strdelimit(g_strdup(cmark_node_get_literal(node)), "|", PIPE);
        g_string_append_printf(out, CODE_OPEN "%s" CODE_CLOSE, code);
        break;
    }
    case CMARK_NODE_STRONG:
    case CMARK_NODE_EMPH:
        g_string_append(out, entering ? BOLD_OPEN : BOLD_CLOSE);
        break;
    case CMARK_NODE_SOFTBREAK:
    case CMARK_NODE_LINEBREAK:
        g_string_append_c(out, '\n');
        break;
    default:
        break;
    }
}

static char *
inline_text(cmark_node *block)
{
    static Regex line_break = REGEX("\020br ?/?>");
    static Regex underscored =
        REGEX("(?m)(?:^|(?<=\\s))\016\016([^\016\\s][^\016]* [^\016]*)\016\016(?!\\w)");
    g_autoptr(GString) text = g_string_new(NULL);
    cmark_iter *walk = cmark_iter_new(block);
    for (cmark_event_type event; (event = cmark_iter_next(walk)) != CMARK_EVENT_DONE;)
        append_inline(text, cmark_iter_get_node(walk), event == CMARK_EVENT_ENTER);
    cmark_iter_free(walk);
    g_autofree char *unbroken = regex_replace(&line_break, text->str, " ");
    return regex_replace(&underscored, unbroken, BOLD_OPEN "\\1" BOLD_CLOSE);
}

static Block *
add_block(MarkdownReader *reader, BlockKind kind, guint line, const char *text)
{
    Block *block = g_new(Block, 1);
    *block = (Block){ .kind = kind, .line = line, .level = reader->list_depth, .text = reveal(text, TRUE) };
    g_ptr_array_add(reader->blocks, block);
    return block;
}

static Block *
last_block(const MarkdownReader *reader)
{
    return reader->blocks->len > 0 ? reader->blocks->pdata[reader->blocks->len - 1] : NULL;
}

static void
add_row(MarkdownReader *reader, guint line, const char *text)
{
    if (regex_matches(&rule_row, text)) {
        if (last_block(reader) != NULL)
            last_block(reader)->titles = TRUE;
        return;
    }
    Block *row = add_block(reader, BLOCK_ROW, line, text);
    row->cells = g_strsplit(text + (*text == '|'), "|", -1);
    for (GStrv cell = row->cells; *cell != NULL; cell++) {
        g_autofree char *disguised = *cell;
        *cell = reveal(disguised, FALSE);
    }
}

static gboolean
is_row(const MarkdownReader *reader, GStrv line, gboolean opens_item)
{
    const Block *last = last_block(reader);
    if (opens_item || strchr(*line, '|') == NULL)
        return FALSE;
    return **line == '|' || (last != NULL && last->kind == BLOCK_ROW) ||
           (line[1] != NULL && regex_matches(&rule_row, line[1]));
}

/* SQL with no fence, or indented with no blank line before it, is taken from the file as it stands. */
static void
add_bare_query(MarkdownReader *reader, guint first, guint last)
{
    g_autoptr(GString) code = g_string_new(NULL);
    for (guint line = first; line <= MIN(last, reader->line_count); line++)
        g_string_append_printf(code, "%s\n", reader->lines[line - 1]);
    add_block(reader, BLOCK_CODE, first, code->str);
}

static void
add_paragraph(MarkdownReader *reader, cmark_node *node, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    gboolean in_item = cmark_node_get_type(cmark_node_parent(node)) == CMARK_NODE_ITEM;
    Block *open = NULL;
    for (guint i = 0; lines[i] != NULL; i++) {
        guint line = (guint)cmark_node_get_start_line(node) + i;
        gboolean opens_item = i == 0 && in_item && cmark_node_previous(node) == NULL;
        if (!opens_item && regex_matches(&bare_query, lines[i])) {
            add_bare_query(reader, line, (guint)cmark_node_get_end_line(node));
            return;
        }
        if (is_row(reader, lines + i, opens_item)) {
            add_row(reader, line, lines[i]);
            open = NULL;
        } else if (open == NULL || (!in_item && regex_matches(&entry_start, lines[i]))) {
            open = add_block(reader, opens_item ? BLOCK_ITEM : BLOCK_TEXT, line, lines[i]);
        } else {
            g_autofree char *before = open->text;
            g_autofree char *more = reveal(lines[i], TRUE);
            open->text = g_strconcat(before, "\n", more, NULL);
        }
    }
}

static void
add_leaf(MarkdownReader *reader, cmark_node *node)
{
    guint line = (guint)cmark_node_get_start_line(node);
    if (cmark_node_get_type(node) == CMARK_NODE_CODE_BLOCK) {
        add_block(reader, BLOCK_CODE, line, cmark_node_get_literal(node));
        return;
    }
    /* A rule right under a table makes a heading of all of it. */
    g_autofree char *text = inline_text(node);
    if (cmark_node_get_type(node) == CMARK_NODE_HEADING && strchr(text, '\n') == NULL && *text != '|')
        add_block(reader, BLOCK_HEADING, line, text)->level = (guint)cmark_node_get_heading_level(node);
    else
        add_paragraph(reader, node, text);
}

static void
add_document(MarkdownReader *reader, cmark_node *document)
{
    cmark_iter *walk = cmark_iter_new(document);
    for (cmark_event_type event; (event = cmark_iter_next(walk)) != CMARK_EVENT_DONE;) {
        cmark_node *node = cmark_iter_get_node(walk);
        cmark_node_type type = cmark_node_get_type(node);
        gboolean is_leaf =
            type == CMARK_NODE_PARAGRAPH || type == CMARK_NODE_HEADING || type == CMARK_NODE_CODE_BLOCK;
        if (type == CMARK_NODE_LIST)
            reader->list_depth += event == CMARK_EVENT_ENTER ? 1 : -1;
        else if (is_leaf && event == CMARK_EVENT_ENTER)
            add_leaf(reader, node);
    }
    cmark_iter_free(walk);
}

GPtrArray *
markdown_parse(const char *text, const char *path, GError **error)
{
    g_auto(GStrv) pieces = g_strsplit(text, NO_BREAK_SPACE, -1);
    g_autofree char *spaced = g_strjoinv(" ", pieces);
    g_auto(GStrv) lines = g_strsplit(spaced, "\n", -1);
    g_autoptr(GString) disguised = g_string_new(NULL);
    for (GStrv line = lines; *line != NULL; line++)
        append_disguised(disguised, *line);

    g_autoptr(GPtrArray) blocks = g_ptr_array_new_with_free_func(block_free);
    cmark_node *document = cmark_parse_document(disguised->str, disguised->len, CMARK_OPT_DEFAULT);
    add_document(&(MarkdownReader){ .blocks = blocks, .lines = lines, .line_count = g_strv_length(lines) },
                 document);
    cmark_node_free(document);

    for (guint i = 0; i < blocks->len; i++) {
        const Block *block = blocks->pdata[i];
        if (block->kind == BLOCK_CODE && regex_matches(&swallowed, block->text))
            return fail_null(error, ERROR_SETTINGS,
                             "%s:%u: this code block swallows a heading or another block; close it with ```",
                             path, block->line);
    }
    return g_steal_pointer(&blocks);
}

GPtrArray *
markdown_read(const char *path, GError **error)
{
    if (path == NULL)
        return g_ptr_array_new();
    g_autofree char *text = text_read_file(path, MARKDOWN_MAX_BYTES, error);
    if (text == NULL)
        return NULL;
    if (*text == '\0')
        return fail_null(error, ERROR_SETTINGS, "%s is empty; give it at least a title, such as \"# Shop\"",
                         path);
    return markdown_parse(text, path, error);
}
