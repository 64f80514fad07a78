#include "sql/guard/headings.h"

#include <string.h>

#include "base/array.h"
#include "base/text.h"

/* MySQL's aliases hold 255 bytes, of characters of up to three. */
#define HEADING_CHARACTERS 80
#define FOUR_BYTE_LEADS "\xF0\xF1\xF2\xF3\xF4"

static void
keep_heading(const Dialect *dialect, const Expr *item, TokenEdits *edits)
{
    g_autoptr(GString) text = g_string_new(NULL);
    expr_append_source(text, item);
    g_autofree char *heading = text_shorten(text->str, HEADING_CHARACTERS);
    if (strpbrk(heading, FOUR_BYTE_LEADS) != NULL)
        return;
    sql_append_identifier(g_string_assign(text, " AS "), dialect, heading);
    token_edits_append(edits, item->last, text->str);
}

void
headings_keep(const SqlTree *tree, TokenEdits *edits)
{
    const Select *select = select_naming_columns(tree->root);
    if (select == NULL)
        return;
    FOR_EACH (const Expr, item, select->items) {
        if (item->alias == NULL && item->kind != EXPR_COLUMN && item->kind != EXPR_STAR &&
            token_edits_touch(edits, item->first, item->last))
            keep_heading(tree->schema->dialect, item, edits);
    }
}
