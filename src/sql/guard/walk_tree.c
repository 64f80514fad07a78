/* libpg_query's JSON wraps a node in an object keyed by its kind, but only where the kind can vary. */
#include "sql/guard/walk.h"

#include <json_object_iterator.h>
#include <pg_query.h>
#include <string.h>

#include "base/array.h"
#include "base/error.h"
#include "base/text.h"
#include "sql/guard/fields.h"
#include "sql/guard/routines.h"
#include "sql/wordlist.h"

/* An upper bound: screening has limited the tokens that nest. */
#define JSON_LEVELS_PER_TOKEN 8
#define JSON_MAX_LEVELS (4 * SQL_MAX_OPERATORS + 16 * SQL_MAX_NESTING)

/* Kinds that are harmless in themselves. A kind that is neither here nor in `visitors` is refused. */
static const char plain_kinds[] =
    " a_arrayexpr a_const a_indices a_star bitstring boolean booleantest boolexpr caseexpr casewhen "
    " coalesceexpr collateclause columndef float groupingfunc groupingset integer list minmaxexpr "
    " namedargexpr nulltest rangetablefunccol restarget rowexpr selectstmt string typecast windowdef xmlexpr "
    " xmlserialize "
    /* SQL/JSON, which libpg_query parses from version 16 or 17 */
    " jsonargument jsonarrayagg jsonarrayconstructor jsonarrayqueryconstructor jsonfuncexpr jsonispredicate "
    " jsonkeyvalue jsonobjectagg jsonobjectconstructor jsonparseexpr jsonscalarexpr jsonserializeexpr "
    " jsontablecolumn jsonvalueexpr ";

typedef struct {
    Inspection *inspection;
    GArray *ranges;     /* Range */
    GPtrArray *columns; /* the fields of each ColumnRef, to check once every Range is known */
} Walk;

static gboolean walk_value(Walk *walk, json_object *value);

/* Where our lexer and the server's disagree, shadowing would edit the wrong text, so that fails. */
static gboolean
locate(const Walk *walk, json_object *node, guint *index)
{
    const Inspection *inspection = walk->inspection;
    const char *start = inspection_token(inspection, 0)->start + json_get_int(node, "location");
    guint low = 0;
    for (guint high = inspection->tokens->len - 1; low < high;) {
        guint middle = (low + high) / 2;
        if (inspection_token(inspection, middle)->start < start)
            low = middle + 1;
        else
            high = middle;
    }
    *index = low;
    const Token *token = inspection_token(inspection, low);
    return (token->start == start && token_is_name(token)) ||
           inspection_fail_syntax(inspection, low, "a name");
}

static void
add_range(Walk *walk, json_object *alias, Range range)
{
    if (alias != NULL) {
        range.name = json_get_string(alias, "aliasname");
        range.renames = json_get(alias, "colnames");
    }
    g_array_append_val(walk->ranges, range);
}

/* Widens a reference from its first word to all of `db.public.t *` or `ONLY (t)`. */
static void
span_reference(const Inspection *inspection, Reference *reference)
{
    reference->end = reference->first + 1;
    while (inspection_token_is(inspection, reference->end, "."))
        reference->end += 2;
    if (!reference->only) {
        reference->end += inspection_token_is(inspection, reference->end, "*");
        return;
    }
    gboolean in_parentheses = inspection_token_is(inspection, reference->first - 1, "(");
    reference->first -= 1 + in_parentheses;
    reference->end += in_parentheses;
}

/* The server itself refuses a name in any database but the current one. */
static gboolean
visit_table(Walk *walk, json_object *node)
{
    Reference *reference = inspection_add_reference(walk->inspection, json_get_string(node, "schemaname"),
                                                    json_get_string(node, "relname"));
    if (reference == NULL || !locate(walk, node, &reference->first))
        return FALSE;
    reference->has_alias = json_get(node, "alias") != NULL;
    reference->only = !json_get_bool(node, "inh");
    span_reference(walk->inspection, reference);

    json_object *cte = reference->cte != NULL ? reference->cte->parsed : NULL;
    add_range(walk, json_get(node, "alias"),
              (Range){ .name = reference->name,
                       .declared = json_get(cte, "aliascolnames"),
                       .select = json_get(json_get(cte, "ctequery"), "SelectStmt"),
                       .table = reference->table });
    return TRUE;
}

static gboolean
visit_derived_table(Walk *walk, json_object *node)
{
    add_range(walk, json_get(node, "alias"),
              (Range){ .select = json_get(json_get(node, "subquery"), "SelectStmt") });
    return walk_value(walk, node);
}

static gboolean
visit_join(Walk *walk, json_object *node)
{
    static const char *const aliases[] = { "alias", "join_using_alias" };
    for (gsize i = 0; i < G_N_ELEMENTS(aliases); i++) {
        if (json_get(node, aliases[i]) != NULL)
            add_range(walk, json_get(node, aliases[i]), (Range){ 0 });
    }
    return walk_value(walk, node);
}

static gboolean
check_name(Walk *walk, RoutineKind kind, json_object *names)
{
    return routine_check(walk->inspection, kind, fields_name(names, 1), fields_name(names, 0));
}

static gboolean
visit_sample(Walk *walk, json_object *node)
{
    GPtrArray *references = walk->inspection->references;
    guint sampled = references->len; /* the table comes first in the node */
    if (!check_name(walk, ROUTINE_FUNCTION, json_get(node, "method")) || !walk_value(walk, node))
        return FALSE;
    ((Reference *)g_ptr_array_index(references, sampled))->has_options = TRUE;
    return TRUE;
}

static gboolean
visit_call(Walk *walk, json_object *node)
{
    return check_name(walk, ROUTINE_FUNCTION, json_get(node, "funcname")) && walk_value(walk, node);
}

static gboolean
visit_type(Walk *walk, json_object *node)
{
    return check_name(walk, ROUTINE_TYPE, json_get(node, "names")) && walk_value(walk, node);
}

/* An expression, a comparison with a subquery, or ORDER BY … USING. */
static gboolean
visit_operator(Walk *walk, json_object *node)
{
    static const char *const keys[] = { "name", "operName", "useOp" };
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        json_object *names = json_get(node, keys[i]);
        gboolean is_operator = names != NULL && strstr(fields_name(names, 0), "BETWEEN") == NULL;
        if (is_operator && !check_name(walk, ROUTINE_OPERATOR, names))
            return FALSE;
    }
    return walk_value(walk, node);
}

/* CURRENT_DATE, CURRENT_USER and their kin. Only the clock's pass by themselves. */
static gboolean
visit_keyword_value(Walk *walk, json_object *node)
{
    g_autofree char *name = g_ascii_strdown(json_get_string(node, "op") + strlen("SVFOP_"), -1);
    return strstr(name, "time") != NULL || strstr(name, "date") != NULL ||
           routine_check(walk->inspection, ROUTINE_FUNCTION, NULL, name);
}

static gboolean
visit_column(Walk *walk, json_object *node)
{
    g_ptr_array_add(walk->columns, json_get(node, "fields"));
    return TRUE;
}

static gboolean
visit_indirection(Walk *walk, json_object *node)
{
    return fields_check_indirection(walk->inspection, json_get(node, "indirection")) &&
           walk_value(walk, node);
}

/* By a node's kind, or by the field that holds it. */
static const struct {
    const char *key;
    gboolean (*visit)(Walk *walk, json_object *node);
    const char *refusal;
} visitors[] = {
    { "A_Expr", visit_operator },
    { "A_Indirection", visit_indirection },
    { "ColumnRef", visit_column },
    { "FuncCall", visit_call },
    { "JoinExpr", visit_join },
    { "JsonTable", visit_derived_table },
    { "RangeFunction", visit_derived_table },
    { "RangeSubselect", visit_derived_table },
    { "RangeTableFunc", visit_derived_table },
    { "RangeTableSample", visit_sample },
    { "RangeVar", visit_table },
    { "SQLValueFunction", visit_keyword_value },
    { "SortBy", visit_operator },
    { "SubLink", visit_operator },
    { "typeName", visit_type },
    { "intoClause", NULL, "SELECT INTO" },
    { "lockingClause", NULL, "a locking clause" },
    { "SetToDefault", NULL, "DEFAULT" },
    { "DeleteStmt", NULL, "DELETE" },
    { "InsertStmt", NULL, "INSERT" },
    { "MergeStmt", NULL, "MERGE" },
    { "UpdateStmt", NULL, "UPDATE" },
};

static gboolean
walk_member(Walk *walk, const char *key, json_object *value)
{
    for (gsize i = 0; i < G_N_ELEMENTS(visitors); i++) {
        if (*key == *visitors[i].key && g_str_equal(key, visitors[i].key))
            return visitors[i].visit != NULL ? visitors[i].visit(walk, value)
                                             : inspection_refuse(walk->inspection, visitors[i].refusal);
    }
    if (g_ascii_isupper(*key) && !wordlist_has(plain_kinds, key, strlen(key)))
        return inspection_refuse(walk->inspection, key);
    return walk_value(walk, value);
}

/* Without RECURSIVE, a WITH query sees only those before it: in its own text, its name is the table. */
static gboolean
walk_with(Walk *walk, json_object *with)
{
    Inspection *inspection = walk->inspection;
    json_object *list = json_get(with, "ctes");
    g_autoptr(GPtrArray) declared = g_ptr_array_new();
    for (gsize i = 0; i < json_length(list); i++) {
        json_object *node = json_get(json_at(list, i), "CommonTableExpr");
        guint token;
        if (!locate(walk, node, &token))
            return FALSE;
        g_ptr_array_add(declared,
                        inspection_add_cte(inspection, json_get_string(node, "ctename"), token, node));
    }

    gboolean recursive = json_get_bool(with, "recursive");
    if (recursive)
        g_ptr_array_extend(inspection->visible_ctes, declared, NULL, NULL);
    FOR_EACH (Cte, cte, declared) {
        if (!walk_value(walk, cte->parsed))
            return FALSE;
        if (!recursive)
            g_ptr_array_add(inspection->visible_ctes, cte);
    }
    return TRUE;
}

static gboolean
walk_object(Walk *walk, json_object *object)
{
    guint outer_ctes = walk->inspection->visible_ctes->len;
    json_object *with = json_get(object, "withClause");
    if (with != NULL && !walk_with(walk, with))
        return FALSE;

    struct json_object_iterator end = json_object_iter_end(object);
    for (struct json_object_iterator at = json_object_iter_begin(object); !json_object_iter_equal(&at, &end);
         json_object_iter_next(&at)) {
        json_object *value = json_object_iter_peek_value(&at);
        if (value != with && !walk_member(walk, json_object_iter_peek_name(&at), value))
            return FALSE;
    }
    g_ptr_array_set_size(walk->inspection->visible_ctes, outer_ctes);
    return TRUE;
}

static gboolean
walk_value(Walk *walk, json_object *value)
{
    if (json_object_is_type(value, json_type_object))
        return walk_object(walk, value);
    for (gsize i = 0; i < json_length(value); i++) {
        if (!walk_value(walk, json_at(value, i)))
            return FALSE;
    }
    return TRUE;
}

static json_object *
parse(const Inspection *inspection)
{
    const char *start = inspection_token(inspection, 0)->start;
    g_autofree char *text = g_strndup(start, inspection_token(inspection, G_MAXUINT)->start - start);
    PgQueryParseResult result = pg_query_parse(text);
    json_object *tree = NULL;
    if (result.error != NULL) {
        g_autofree char *valid = g_utf8_make_valid(result.error->message, -1);
        g_autofree char *message = text_shorten(valid, 200);
        g_set_error_literal(inspection->error, ROWSAY_ERROR, ERROR_SQL, message);
    } else {
        int levels = MIN(JSON_LEVELS_PER_TOKEN * (inspection->tokens->len + 1), JSON_MAX_LEVELS);
        tree = json_parse(result.parse_tree, strlen(result.parse_tree), levels, NULL);
        if (tree == NULL)
            g_set_error_literal(inspection->error, ROWSAY_ERROR, ERROR_TOO_LARGE, "the SQL nests too deeply");
    }
    pg_query_free_parse_result(result);
    return tree;
}

/* A keyword from PostgreSQL 16 on, which an older parser takes for the name of a column or a table. */
static gboolean
check_system_user(const Inspection *inspection)
{
    for (guint i = 1; i < inspection->tokens->len; i++) {
        if (inspection_token_is(inspection, i, "system_user") &&
            !inspection_token_is(inspection, i - 1, ".") && !inspection_token_is(inspection, i - 1, "as"))
            return routine_check(inspection, ROUTINE_FUNCTION, NULL, "system_user");
    }
    return TRUE;
}

gboolean
walk_tree(Inspection *inspection)
{
    if (!check_system_user(inspection))
        return FALSE;
    g_autoptr(json_object) tree = parse(inspection);
    if (tree == NULL)
        return FALSE;
    json_object *statements = json_get(tree, "stmts");
    if (json_length(statements) != 1)
        return inspection_refuse(inspection, "more than one statement");

    g_autoptr(GArray) ranges = g_array_new(FALSE, FALSE, sizeof(Range));
    g_autoptr(GPtrArray) columns = g_ptr_array_new();
    Walk walk = { inspection, ranges, columns };
    if (!walk_value(&walk, statements))
        return FALSE;
    FOR_EACH (json_object, fields, columns) {
        if (!fields_check_column(inspection, ranges, fields))
            return FALSE;
    }
    return TRUE;
}
