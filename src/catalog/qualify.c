#include "catalog/qualify.h"

#include "base/array.h"
#include "catalog/infer/infer.h"
#include "english/words.h"

/* Words that stand where a column could, and are none. */
static const char *const values[] = {
    "NULL",         "TRUE",      "FALSE",          "UNKNOWN",           "END", "CURRENT_DATE",
    "CURRENT_TIME", "LOCALTIME", "LOCALTIMESTAMP", "CURRENT_TIMESTAMP", NULL
};
static const char *const operators[] = {
    "NOT",       "CASE",  "WHEN",    "DISTINCT", "INTERVAL", "BETWEEN", "IN", "LIKE", "ILIKE",   "GLOB",
    "REGEXP",    "RLIKE", "SIMILAR", "TO",       "AND",      "OR",      "BY", "BOTH", "LEADING", "TRAILING",
    "PARTITION", "ORDER", "WHERE",   "FROM",     "THEN",     "ELSE",    "IS", NULL
};
static const char *const before_types[] = { "::", "AS", "COLLATE", "AT", NULL };
static const char *const unit_functions[] = { "EXTRACT", "TIMESTAMPDIFF", "TIMESTAMPADD", NULL };

/* Up to three names with dots between them. */
typedef struct {
    const Token *first;
    const Token *last;
    char *schema;
    char *table;
    char *name;
    const Column *column; /* once it is known, if it is to be rewritten */
} ColumnReference;

typedef struct {
    const Schema *schema;
    Term *term;
    Diagnostics *diagnostics;
    GPtrArray *references; /* Reference: those outside subqueries, or that reach out of one */
} Qualifier;

gboolean
qualify_begins_query(const Token *token)
{
    return token_is(token, "SELECT") || token_is(token, "WITH");
}

const Token *
qualify_closing(const Token *open)
{
    const Token *token = open;
    for (int depth = 0; token[1].kind != TOKEN_END; token++) {
        depth += token_is(token, "(") - token_is(token, ")");
        if (depth == 0)
            break;
    }
    return token;
}

static void
reference_free(ColumnReference *reference)
{
    g_free(reference->schema);
    g_free(reference->table);
    g_free(reference->name);
    g_free(reference);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ColumnReference, reference_free)

static ColumnReference *
read_reference(const Token *token, const Dialect *dialect)
{
    ColumnReference *reference = g_new(ColumnReference, 1);
    *reference = (ColumnReference){ .first = token, .name = token_value(token, dialect) };
    for (; token_is(token + 1, ".") && token_is_name(token + 2); token += 2) {
        g_free(reference->schema);
        reference->schema = reference->table;
        reference->table = reference->name;
        reference->name = token_value(token + 2, dialect);
    }
    reference->last = token;
    return reference;
}

/* Leads from the names and aliases that a subquery gives its tables to those Tables. */
static GHashTable *
own_tables(const Qualifier *qualifier, const Token *first, const Token *last)
{
    GHashTable *tables = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const Dialect *dialect = qualifier->schema->dialect;
    for (const Token *token = first; token < last; token++) {
        if (!token_is_name(token + 1) ||
            !token_is_any(token, (const char *const[]){ "FROM", "JOIN", ",", NULL }))
            continue;
        g_autoptr(ColumnReference) name = read_reference(token + 1, dialect);
        Table *table = schema_find_table(qualifier->schema, name->table, name->name);
        if (table == NULL)
            continue;
        const Token *alias = name->last + 1 + token_is(name->last + 1, "AS");
        g_autofree char *word = token_is_name(alias) ? token_value(alias, dialect) : NULL;
        gboolean renamed = word != NULL && !sql_is_reserved(dialect, word);
        g_hash_table_insert(tables, g_ascii_strdown(renamed ? word : name->name, -1), table);
    }
    return tables;
}

static void
note_inner_column(const Qualifier *qualifier, const Table *table, const char *name)
{
    const Column *column = table != NULL ? table_find_column(table, name) : NULL;
    if (column != NULL)
        array_add_once(qualifier->term->columns, column);
}

/* A subquery stays as it is, but for table.column where the table is not its own. */
static void
scan_query(const Qualifier *qualifier, const Token *first, const Token *last)
{
    g_autoptr(GHashTable) tables = own_tables(qualifier, first, last);
    g_autoptr(GList) all = g_hash_table_get_values(tables);
    for (const Token *token = first; token <= last; token++) {
        if (!token_is_name(token))
            continue;
        g_autoptr(ColumnReference) reference = read_reference(token, qualifier->schema->dialect);
        token = reference->last;
        if (reference->table == NULL) {
            for (const GList *table = all; table != NULL; table = table->next)
                note_inner_column(qualifier, table->data, reference->name);
            continue;
        }
        g_autofree char *name = g_ascii_strdown(reference->table, -1);
        if (g_hash_table_contains(tables, name))
            note_inner_column(qualifier, g_hash_table_lookup(tables, name), reference->name);
        else if (schema_find_table(qualifier->schema, reference->schema, reference->table) != NULL)
            g_ptr_array_add(qualifier->references, g_steal_pointer(&reference));
    }
}

/* Whether a bare word is a type, or a unit such as the YEAR of EXTRACT(YEAR FROM …). */
static gboolean
is_type_or_unit(const Token *token, const Token *start)
{
    return (token > start && token_is_any(token - 1, before_types)) ||
           (token > start + 1 && token_is_any(token - 2, unit_functions));
}

static void
scan(const Qualifier *qualifier, const Token *start)
{
    /* A word that follows a whole value is an operator or a unit, whatever it is. */
    gboolean after_value = FALSE;
    for (const Token *token = start; token->kind != TOKEN_END; token++) {
        if (token_is(token, "(") && qualify_begins_query(token + 1)) {
            scan_query(qualifier, token, qualify_closing(token));
            token = qualify_closing(token);
        }
        if (!token_is_name(token)) {
            after_value = token->kind != TOKEN_SYMBOL || token_is(token, ")");
            continue;
        }
        g_autoptr(ColumnReference) reference = read_reference(token, qualifier->schema->dialect);
        gboolean bare = reference->last == token;
        token = reference->last;
        if (bare && (token_is_any(token, values) || is_type_or_unit(token, start))) {
            after_value = TRUE;
        } else if (token_is(token + 1, "(") || (bare && (after_value || token_is_any(token, operators) ||
                                                         token[1].kind == TOKEN_STRING))) {
            after_value = FALSE;
        } else {
            g_ptr_array_add(qualifier->references, g_steal_pointer(&reference));
            after_value = TRUE;
        }
    }
}

static gboolean
settle(const Qualifier *qualifier, ColumnReference *reference, const Table *table)
{
    reference->column = table_find_column(table, reference->name);
    if (reference->column == NULL) {
        diagnostic_no_column(qualifier->diagnostics, qualifier->term->line, table, reference->name);
        return FALSE;
    }
    array_add_once(qualifier->term->tables, table);
    array_add_once(qualifier->term->columns, reference->column);
    return TRUE;
}

static gboolean
resolve_qualified(const Qualifier *qualifier, ColumnReference *reference)
{
    const Table *table = schema_find_table(qualifier->schema, reference->schema, reference->table);
    if (table == NULL)
        diagnostic_no_table(qualifier->diagnostics, qualifier->term->line, qualifier->schema,
                            reference->table);
    return table != NULL && settle(qualifier, reference, table);
}

/* How surely a bare column is this table's: the SQL names it, it has the other columns, the term names it. */
static guint
likelihood(const Qualifier *qualifier, const Table *table)
{
    gboolean has_all = TRUE;
    FOR_EACH (const ColumnReference, other, qualifier->references)
        has_all = has_all && (other->table != NULL || table_find_column(table, other->name) != NULL);
    g_autoptr(GPtrArray) table_words = words_split(table->name);
    g_autoptr(GPtrArray) term_words = words_split(qualifier->term->name);
    g_autofree char *noun = infer_noun(table_words, 0, table_words->len);
    g_autofree char *subject =
        infer_noun(term_words, MAX(term_words->len, table_words->len) - table_words->len, term_words->len);
    return 1 + 4 * array_has(qualifier->term->tables, table) + 2 * has_all + g_str_equal(noun, subject);
}

static gboolean
resolve_bare(const Qualifier *qualifier, ColumnReference *reference)
{
    const Table *best = NULL;
    const Table *rival = NULL;
    guint most = 0;
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    FOR_EACH (const Table, table, qualifier->schema->tables) {
        guint likely = table_find_column(table, reference->name) != NULL ? likelihood(qualifier, table) : 0;
        if (likely > 0 && likely >= most) {
            rival = likely == most ? best : NULL;
            best = table;
            most = likely;
        }
        for (guint i = 0; qualifier->diagnostics != NULL && i < table->columns->len; i++)
            g_ptr_array_add(names, ((Column *)table->columns->pdata[i])->name);
    }
    if (best != NULL && rival == NULL)
        return settle(qualifier, reference, best);
    if (best != NULL)
        diagnostic_add(qualifier->diagnostics, qualifier->term->line,
                       "\"%s\" is ambiguous; write %s.%s or %s.%s", reference->name, rival->display,
                       reference->name, best->display, reference->name);
    else if (reference->first->kind == TOKEN_WORD &&
             sql_is_reserved(qualifier->schema->dialect, reference->name))
        return TRUE;
    else
        diagnostic_unknown(qualifier->diagnostics, qualifier->term->line, "no table has a column",
                           reference->name, (const char *const *)names->pdata);
    return FALSE;
}

static char *
rewrite(const Qualifier *qualifier, const Token *start)
{
    GString *sql = g_string_new(NULL);
    guint next = 0;
    for (const Token *token = start; token->kind != TOKEN_END; token++) {
        if (token > start && token->start > token[-1].start + token[-1].length)
            g_string_append_c(sql, ' ');
        const ColumnReference *reference =
            next < qualifier->references->len ? qualifier->references->pdata[next] : NULL;
        gboolean here = reference != NULL && reference->first == token;
        next += here;
        if (!here || reference->column == NULL) {
            g_string_append_len(sql, token->start, (gssize)token->length);
            continue;
        }
        sql_append_identifier(sql, qualifier->schema->dialect, reference->column->table->name);
        g_string_append_c(sql, '.');
        sql_append_identifier(sql, qualifier->schema->dialect, reference->column->name);
        token = reference->last;
    }
    return g_string_free(sql, FALSE);
}

char *
qualify_columns(const Token *tokens, const Schema *schema, Term *term, Diagnostics *diagnostics)
{
    g_autoptr(GPtrArray) references = g_ptr_array_new_with_free_func((GDestroyNotify)reference_free);
    Qualifier qualifier = { schema, term, diagnostics, references };
    const Token *last = tokens;
    while (last->kind != TOKEN_END)
        last++;
    if (qualify_begins_query(tokens))
        scan_query(&qualifier, tokens, last);
    else
        scan(&qualifier, tokens);

    FOR_EACH (ColumnReference, reference, references) {
        if (reference->table != NULL && !resolve_qualified(&qualifier, reference))
            return NULL;
    }
    FOR_EACH (ColumnReference, reference, references) {
        if (reference->table == NULL && !resolve_bare(&qualifier, reference))
            return NULL;
    }
    return rewrite(&qualifier, tokens);
}
