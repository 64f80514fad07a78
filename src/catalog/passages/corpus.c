#include "catalog/passages/corpus.h"

#include "base/array.h"
#include "sql/tree/print.h"

/* A text is not cut earlier than this, so that no passage is too short to make sense. */
#define LEAST_CHARS (PASSAGE_MAX_CHARS / 4)

const Column *
corpus_vector_column(const Table *table, const Dialect *dialect)
{
    return *dialect->values.vector_distance != '\0' ? table_column_with_role(table, ROLE_VECTOR) : NULL;
}

static ColumnRole
text_role(const Table *table, const Dialect *dialect)
{
    return table_column_with_role(table, ROLE_SEARCHABLE) == NULL &&
                   corpus_vector_column(table, dialect) != NULL
               ? ROLE_LABEL
               : ROLE_SEARCHABLE;
}

GPtrArray *
corpus_text_columns(const Table *table, const Dialect *dialect)
{
    ColumnRole role = text_role(table, dialect);
    GPtrArray *columns = g_ptr_array_new();
    FOR_EACH (Column, column, table->columns) {
        if (column->roles & role)
            g_ptr_array_add(columns, column);
    }
    return columns;
}

gboolean
corpus_has_texts(const Table *table, const Dialect *dialect)
{
    return table_column_with_role(table, text_role(table, dialect)) != NULL;
}

GPtrArray *
corpus_columns(const Table *table, const Dialect *dialect)
{
    GPtrArray *columns = g_ptr_array_new();
    g_ptr_array_extend(columns, table->primary_key, NULL, NULL);
    g_autoptr(GPtrArray) texts = corpus_text_columns(table, dialect);
    FOR_EACH (const Column, text, texts)
        array_add_once(columns, text);
    return columns;
}

Relation *
corpus_select_columns(SqlTree *tree, const Table *table, const GPtrArray *columns)
{
    Relation *from = select_join_table(select_new(tree, NULL), JOIN_INNER, table, NULL);
    FOR_EACH (const Column, column, columns)
        select_add_item(from->select, sql_column(from, column->name), NULL);
    return from;
}

Relation *
corpus_select(SqlTree *tree, const Table *table)
{
    g_autoptr(GPtrArray) columns = corpus_columns(table, tree->schema->dialect);
    return corpus_select_columns(tree, table, columns);
}

char *
corpus_select_text(const Schema *schema, const Table *table)
{
    g_autoptr(SqlTree) tree = sql_tree_new(schema);
    return select_print(corpus_select(tree, table)->select);
}

static gboolean
ends_sentence(gunichar character, const char *next)
{
    if (character == '.' || character == '!' || character == '?')
        return g_ascii_isspace(*next);
    return character == '\n' || character == u'。' || character == u'！' || character == u'？';
}

static const char *
passage_end(const char *start)
{
    const char *after_sentence = NULL;
    const char *after_word = NULL;
    const char *at = start;
    for (guint count = 0; *at != '\0' && count < PASSAGE_MAX_CHARS; count++) {
        gunichar character = g_utf8_get_char(at);
        at = g_utf8_next_char(at);
        if (count >= LEAST_CHARS && ends_sentence(character, at))
            after_sentence = at;
        if (count >= LEAST_CHARS && g_ascii_isspace(*at))
            after_word = at;
    }
    return *at == '\0' ? at : after_sentence != NULL ? after_sentence : after_word != NULL ? after_word : at;
}

GPtrArray *
corpus_split(const char *text)
{
    GPtrArray *passages = g_ptr_array_new_with_free_func(g_free);
    while (text != NULL) {
        while (g_ascii_isspace(*text))
            text++;
        if (*text == '\0')
            break;
        const char *end = passage_end(text);
        g_ptr_array_add(passages, g_strchomp(g_strndup(text, end - text)));
        text = end;
    }
    return passages;
}
