#include "sql/guard/headings.h"

#include <string.h>

#include "base/text.h"

/* MySQL's aliases hold 255 bytes, of characters of up to three. */
#define HEADING_CHARACTERS 80
#define FOUR_BYTE_LEADS "\xF0\xF1\xF2\xF3\xF4"

static const char after_columns[] = " except from group having intersect limit order union where ";

static void
keep_heading(const Inspection *inspection, GPtrArray *edits, guint first, guint last)
{
    const char *start = inspection_token(inspection, first)->start;
    const Token *token = inspection_token(inspection, last);
    if (edits->pdata[last] != NULL || (token->kind != TOKEN_NUMBER && !token_is(token, ")")))
        return;
    g_autofree char *text = g_strndup(start, token->start + token->length - start);
    g_autofree char *heading = text_shorten(text, HEADING_CHARACTERS);
    if (strpbrk(heading, FOUR_BYTE_LEADS) != NULL)
        return;

    GString *aliased = g_string_new_len(token->start, token->length);
    g_string_append(aliased, " AS ");
    sql_append_identifier(aliased, inspection->dialect, heading);
    edits->pdata[last] = g_string_free(aliased, FALSE);
}

void
headings_keep(const Inspection *inspection, GPtrArray *edits)
{
    guint first = 0; /* of the current column, once SELECT has been passed */
    gboolean edited = FALSE;
    int depth = 0;
    for (guint i = 0; i < edits->len; i++) {
        const Token *token = inspection_token(inspection, i);
        depth += token_is(token, "(") - token_is(token, ")");
        edited |= edits->pdata[i] != NULL;
        if (depth > 0 || (first == 0 && !token_is(token, "select")))
            continue;

        gboolean ends_columns = token->kind == TOKEN_END || inspection_token_in(inspection, i, after_columns);
        gboolean ends_column = ends_columns || token_is(token, ",");
        if (ends_column && edited)
            keep_heading(inspection, edits, first, i - 1);
        if (ends_columns)
            return;
        if (ends_column || first == 0 ||
            (first == i && inspection_token_in(inspection, i, " all distinct "))) {
            first = i + 1;
            edited = FALSE;
        }
    }
}
