#include "pipeline/retrieve/by_values.h"

#include "base/array.h"
#include "catalog/passages/corpus.h"
#include "english/words.h"
#include "pipeline/intent/topic.h"
#include "sql/tree/print.h"

/* The key of one column by which `from` belongs to `to`, if there is just one. */
static const ForeignKey *
only_key(const Table *from, const Table *to)
{
    const ForeignKey *found = NULL;
    FOR_EACH (const ForeignKey, key, from->keys) {
        if (key->from != from || key->to != to)
            continue;
        if (found != NULL || key->from_columns->len > 1)
            return NULL;
        found = key;
    }
    return found;
}

/* The LinkedValues that `words` name. NULL if a phrase fits two columns, or two fit one column. */
static GPtrArray *
choose_values(const Link *link, const Table *table, const char *words)
{
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    FOR_EACH (LinkedValue, value, link->values) {
        const Column *column = value->match.column;
        if (value->match.score < VALUE_SCORE_PLURAL || (column->roles & ROLE_SEARCHABLE) ||
            !text_has_phrase(words, value->phrase) ||
            (column->table != table && only_key(table, column->table) == NULL))
            continue;
        FOR_EACH (const LinkedValue, other, chosen) {
            if (other->match.column == column || text_has_phrase(other->phrase, value->phrase))
                return NULL;
        }
        g_ptr_array_add(chosen, value);
    }
    return g_steal_pointer(&chosen);
}

static gboolean
is_accounted_for(const char *word, const GPtrArray *values, const Table *table)
{
    FOR_EACH (const LinkedValue, value, values) {
        if (text_has_phrase(value->phrase, word) || text_names_table(word, value->match.column->table))
            return TRUE;
    }
    FOR_EACH (const ForeignKey, key, table->keys) {
        if (key->from == table && text_names_table(word, key->to))
            return TRUE;
    }
    return (word_is_filler(word) && !g_str_equal(word, "or")) || text_names_table(word, table);
}

static Expr *
has_value(const Relation *from, const ValueMatch *match)
{
    SqlTree *tree = from->select->tree;
    const Table *owner = match->column->table;
    if (owner == from->table)
        return sql_operator(tree, "=", sql_column(from, match->column->name), sql_string(tree, match->value),
                            NULL);
    const ForeignKey *key = only_key(from->table, owner);
    const Relation *parent = corpus_select_columns(tree, owner, key->to_columns);
    select_where(parent->select, has_value(parent, match));
    const Column *reference = key->from_columns->pdata[0];
    return sql_operator(tree, "in", sql_column(from, reference->name), sql_subquery(parent->select), NULL);
}

char *
filter_by_values(const Link *link, const Table *table, const char *words)
{
    g_autoptr(GPtrArray) values = choose_values(link, table, words);
    if (values == NULL || values->len == 0)
        return NULL;
    g_autoptr(GPtrArray) each = words_split(words);
    FOR_EACH (const char, word, each) {
        if (!is_accounted_for(word, values, table))
            return NULL;
    }
    g_autoptr(SqlTree) tree = sql_tree_new(link->registry->schema);
    const Relation *from = corpus_select(tree, table);
    FOR_EACH (const LinkedValue, value, values)
        select_where(from->select, has_value(from, &value->match));
    return select_print(from->select);
}
