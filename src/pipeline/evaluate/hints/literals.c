/* Whether the values that the SQL looks for can be found where it looks. */

#include "base/array.h"
#include "catalog/joins.h"
#include "catalog/share/share.h"
#include "pipeline/evaluate/hints/subject.h"
#include "pipeline/prompts/calls.h"
#include "pipeline/schema/contents.h"

#define CALLS_FOR_A_LOOK 2

static gboolean
is_wholly_indexed(const ValueIndex *index, const Column *column)
{
    ColumnSample profile;
    return index != NULL && values_sample(index, column, &profile) && profile.complete &&
           profile.holds == TYPE_TEXT && profile.distinct > 0;
}

/* NULL unless the index has all of `column`, and has the value only elsewhere. */
static const Column *
true_home(const ValueIndex *index, const Column *column, const char *value)
{
    if (!is_wholly_indexed(index, column))
        return NULL;
    g_autoptr(GArray) matches = values_find(index, value, VALUES_SAME);
    const Column *home = NULL;
    for (guint i = 0; i < matches->len; i++) {
        const Column *holder = g_array_index(matches, ValueMatch, i).column;
        /* A value that is absent here is no mistake if it is of the same kind: a country with no customer. */
        if (holder == column || joins_pair(holder, column) ||
            (g_ascii_strcasecmp(holder->name, column->name) == 0 && !(column->roles & ROLE_LABEL)))
            return NULL;
        if (home == NULL || holder->table == column->table)
            home = holder;
    }
    return home;
}

gboolean
test_values_in_their_columns(const Subject *subject, char **failure)
{
    gboolean applies = FALSE;
    FOR_EACH (const Expr, literal, subject->tree->exprs) {
        const Column *column = expr_compared_column(literal);
        const Column *home =
            column != NULL ? true_home(subject->link->registry->values, column, literal->text) : NULL;
        applies = applies || column != NULL;
        if (home != NULL) {
            *failure =
                g_strdup_printf("A value that it looks for in %s belongs to another column.", column->name);
            break;
        }
    }
    return applies;
}

static gboolean
holds(const ValueIndex *index, const Column *column, const char *value)
{
    g_autoptr(GArray) matches = values_find(index, value, VALUES_SAME);
    for (guint i = 0; i < matches->len; i++) {
        if (g_array_index(matches, ValueMatch, i).column == column)
            return TRUE;
    }
    return FALSE;
}

/* A value that was asked for may rightly be absent. One that the model made up is a guess. */
gboolean
test_no_guessed_value(const Subject *subject, char **failure)
{
    const ValueIndex *index = subject->link->registry->values;
    g_autofree char *whole = run_whole_question(subject->run);
    g_autofree char *question = text_fold(whole);
    gboolean applies = FALSE;
    FOR_EACH (const Expr, literal, subject->tree->exprs) {
        const Column *column = literal->kind == EXPR_NUMBER && expr_is(literal->parent, "=")
                                   ? expr_arg(literal->parent, 0)->column
                                   : expr_compared_column(literal);
        if (column == NULL || !is_wholly_indexed(index, column) || *literal->text == '\0' ||
            expr_is(literal->parent, "in") || subject->link->named_terms->len > 0)
            continue;
        applies = TRUE;
        g_autofree char *value = text_fold(literal->text);
        if (strstr(question, value) == NULL && !holds(index, column, value) &&
            subject->rows->row_count <= 1 && true_home(index, column, value) == NULL) {
            *failure = g_strdup_printf(
                "It compares %s with a value that is neither in the question nor in that column.",
                column->name);
            break;
        }
    }
    return applies;
}

/* No rows; or one, of counts and sums over none. */
static gboolean
found_nothing(const Rows *rows)
{
    for (guint column = 0; rows->row_count == 1 && column < rows->column_count; column++) {
        const char *text = rows_cell(rows, 0, column)->text;
        if (text != NULL && !(text_is_number(text) && g_ascii_strtod(text, NULL) == 0))
            return FALSE;
    }
    return rows->row_count <= 1;
}

/* "Norway" may be stored as "NO". It is worth a call only if a look could show the model more than it saw. */
gboolean
test_nothing_missed(const Subject *subject, char **failure)
{
    const Registry *registry = subject->link->registry;
    Share level = run_share(subject->run);
    if (registry->values == NULL || !share_allows(level, CONTENT_VALUES) || !found_nothing(subject->rows) ||
        calls_left(subject->run) < CALLS_FOR_A_LOOK)
        return FALSE;
    FOR_EACH (const Expr, literal, subject->tree->exprs) {
        const Column *column = expr_compared_column(literal);
        ColumnSample sample;
        if (column == NULL || *literal->text == '\0' || !values_sample(registry->values, column, &sample) ||
            sample.holds != TYPE_TEXT || sample.distinct == 0 ||
            holds(registry->values, column, literal->text) || contents_are_listed(level, registry, column))
            continue;
        *failure = g_strdup_printf("It finds nothing, and looks for a value that was not seen in %s. That "
                                   "may be stored under another name or a code.",
                                   column->name);
        return TRUE;
    }
    return FALSE;
}
