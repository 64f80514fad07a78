/* Says in app-schema.md's form what a report knows and a schema cannot hold. */
#include "base/regex.h"
#include "english/names.h"
#include "sheets/naming.h"

/* Nothing but words and harmless signs, so that a heading can be neither markup nor a second sentence. */
static char *
plain_heading(const char *heading)
{
    static Regex other = REGEX("[^\\pL\\pN\\pM\\p{Sc}%/()'?+°-]+");
    return g_strstrip(regex_replace(&other, heading, " "));
}

static gboolean
says_no_more(const char *heading, const char *name)
{
    g_autofree char *lower = g_utf8_strdown(heading, -1);
    return *heading == '\0' || g_str_equal(g_strdelimit(lower, " -", '_'), name);
}

static void
append_meaning(GString *out, json_object *column)
{
    const char *kind = json_get_string(column, "kind"), *unit = json_get_string(column, "unit");
    const char *currency = json_get_string(column, "currency");
    g_autofree char *heading = plain_heading(json_get_string(column, "heading"));
    if (!says_no_more(heading, json_get_string(column, "name")))
        g_string_append_printf(out, "Headed “%s”. ", heading);
    if (unit != NULL)
        g_string_append_printf(out, "In %s. ", unit);
    if (json_get_bool(column, "utc"))
        g_string_append(out, "In UTC. ");
    /* Otherwise its name alone could make it a key's target, and a join would count rows twice. */
    static Regex like_key = REGEX("(?:id|key|code|number|no)$");
    if (!json_get_bool(column, "unique") && regex_matches(&like_key, json_get_string(column, "name")))
        g_string_append(out, "Values may repeat. ");
    if (g_str_equal(kind, "text"))
        g_string_append(out, "Holds text. ");
    if (g_str_equal(kind, "percent"))
        g_string_append(out, "Format: percentage. ");
    if (g_str_equal(kind, "money"))
        g_string_append_printf(out, "Format: currency%s%s. ", currency != NULL ? " " : "",
                               currency != NULL ? currency : "");
}

static void
append_role(GString *out, json_object *keys, const char *name)
{
    for (gsize i = 0; i < json_length(keys); i++) {
        json_object *key = json_at(keys, i);
        if (g_str_equal(json_get_string(key, "column"), name))
            g_string_append_printf(out, "references %s.%s ", json_get_string(key, "table"),
                                   json_get_string(key, "references"));
    }
}

static gboolean
holds_figures(json_object *column)
{
    const char *kind = json_get_string(column, "kind");
    return (g_str_equal(kind, "money") || g_str_equal(kind, "number")) && !json_get_bool(column, "unique");
}

/* The name of the only column that ends in one of `words`, among those of figures or the others; or NULL. */
static const char *
only_column(json_object *table, const char *words, gboolean of_figures)
{
    json_object *columns = json_get(table, "columns");
    const char *found = NULL;
    for (gsize i = 0, count = 0; i < json_length(columns); i++) {
        const char *name = json_get_string(json_at(columns, i), "name");
        if (name_ends_in(name, words) && holds_figures(json_at(columns, i)) == of_figures)
            found = count++ == 0 ? name : NULL;
    }
    return found;
}

/* A list of staff, whatever its file is called. A payroll has each of them many times, and a date for that.
 */
static gboolean
lists_staff(json_object *table)
{
    json_object *columns = json_get(table, "columns");
    static Regex of_payroll = REGEX("^(?:pay(?:ment)?_)?(?:date|period|week|month|year)$");
    for (gsize i = 0; i < json_length(columns); i++) {
        if (regex_matches(&of_payroll, json_get_string(json_at(columns, i), "name")))
            return FALSE;
    }
    return only_column(table, "salary", TRUE) != NULL && only_column(table, "name", FALSE) != NULL;
}

/* Whether it names the rows, as "Item" does in a list that has each item once. */
static gboolean
names_goods(json_object *column)
{
    return json_get_bool(column, "unique") && g_str_equal(json_get_string(column, "kind"), "text") &&
           name_ends_in(json_get_string(column, "name"), GOODS_WORDS);
}

/* A first column such as "Order ID" says what the rows are, if it has no value twice. */
static void
append_row_names(GString *out, json_object *table)
{
    json_object *columns = json_get(table, "columns"), *first = json_at(columns, 0);
    static Regex numbered = REGEX("^(\\pL+)_(?:id|no|number)$");
    g_autofree char *noun = regex_capture(&numbered, json_get_string(first, "name"));
    g_string_append(out, "Also called: rows, records, entries");
    if (noun != NULL && json_get_bool(first, "unique") && only_column(table, noun, FALSE) == NULL &&
        only_column(table, noun, TRUE) == NULL) {
        g_autofree char *plural = name_in_plural(noun);
        g_string_append_printf(out, ", %s", plural);
    }
    for (gsize i = 0; i < json_length(columns); i++) {
        g_autofree char *plural = name_in_plural(json_get_string(json_at(columns, i), "name"));
        if (names_goods(json_at(columns, i)))
            g_string_append_printf(out, ", %s", plural);
    }
    g_string_append(out, lists_staff(table) ? ", employees, staff\n" : "\n");
}

static void
append_table(GString *out, json_object *table, gboolean is_alone)
{
    static Regex of_joining = REGEX("^(?:date_(?:of_)?)?(?:start|hire|join)(?:e?d|ing)?(?:_date|_on)?$");
    json_object *columns = json_get(table, "columns");
    g_string_append_printf(out, "\n## Table: `%s`\n", json_get_string(table, "name"));
    if (is_alone)
        append_row_names(out, table);
    g_string_append(out, "\n| Column | Meaning | Role |\n|---|---|---|\n");
    for (gsize i = 0; i < json_length(columns); i++) {
        json_object *column = json_at(columns, i);
        const char *name = json_get_string(column, "name"), *kept_in = json_get_string(column, "kept_in");
        g_string_append_printf(out, "| `%s` | ", name);
        append_meaning(out, column);
        if (regex_matches(&of_joining, name) && lists_staff(table))
            g_string_append(out, "Also called: start date, hire date, join date ");
        g_string_append(out, is_alone && names_goods(column) ? "| label, primary key " : "| ");
        append_role(out, json_get(table, "keys"), name);
        g_string_append(out, "|\n");
        if (kept_in != NULL)
            g_string_append_printf(out, "| `%s` | What could not be read. Holds text. | |\n", kept_in);
    }
}

/* In a table of fees with a column "fee", "total fees" would otherwise be their number. */
static void
append_terms(GString *out, json_object *table)
{
    const char *name = json_get_string(table, "name");
    g_autofree char *noun = name_in_singular(name);
    json_object *columns = json_get(table, "columns");
    for (gsize i = 0; i < json_length(columns); i++) {
        json_object *column = json_at(columns, i);
        g_autofree char *words = name_in_words(json_get_string(column, "name"));
        if (g_str_equal(words, noun) && holds_figures(column))
            g_string_append_printf(out, "- **total %s**: `SUM(\"%s\".\"%s\")`\n", noun, name,
                                   json_get_string(column, "name"));
    }
}

/* The amounts in a table of expenses are what "we spent", and what things "cost". */
static void
append_spend(GString *out, json_object *table)
{
    const char *name = json_get_string(table, "name");
    const char *amount = only_column(table, "amount|total|cost", TRUE);
    if (amount != NULL && name_has_word(name, "expense|spend|spending|expenditure|cost|purchase") &&
        only_column(table, "spend|spent|spending", TRUE) == NULL)
        g_string_append_printf(
            out, "- **spend**: %s`SUM(\"%s\".\"%s\")`\n",
            name_has_word(amount, "cost") || name_has_word(name, "cost") ? "" : "Also called: cost. ", name,
            amount);
}

char *
sheets_knowledge(json_object *report)
{
    GString *out = g_string_new("# Spreadsheets\n");
    json_object *tables = json_get(report, "tables");
    for (gsize i = 0; i < json_length(tables); i++)
        append_table(out, json_at(tables, i), json_length(tables) == 1);
    g_autoptr(GString) terms = g_string_new(NULL);
    for (gsize i = 0; i < json_length(tables); i++)
        append_terms(terms, json_at(tables, i));
    if (json_length(tables) == 1)
        append_spend(terms, json_at(tables, 0));
    if (terms->len > 0)
        g_string_append_printf(out, "\n## Terms\n%s", terms->str);
    return g_string_free(out, FALSE);
}
