#include "pipeline/look/look.h"

#include "base/array.h"
#include "base/regex.h"
#include "pipeline/evaluate/execute.h"
#include "pipeline/generate/extract.h"
#include "pipeline/prompts/prompt_data.h"
#include "pipeline/schema/render.h"

#define LONGEST_REQUEST 200
#define LONGEST_PROBE 2000
#define LONGEST_ERROR 600
#define MOST_TABLES_FOUND 4
#define MOST_PROBED_ROWS 20
#define LEAST_LOOK_TOKENS 100
#define MOST_LOOK_TOKENS 1500
#define CONTEXT_PER_LOOK 24

/* Its groups are the verb, the rest of the line, and all that follows. */
static Regex request =
    REGEX("(?m-i)^[ \\t*`#>-]*(SEARCH|DESCRIBE|PROBE)(?:[* \\t]*:|[* \\t]*$)[* \\t]*(.*)((?s:.*))");

gboolean
look_is_asked(const char *reply)
{
    /* Some models fill in every line that they were told of. */
    static Regex placeholder = REGEX("\\A(?:none|n/a|no|nothing|not needed)\\W*\\z");
    g_auto(GStrv) parts = regex_groups(&request, reply);
    return parts != NULL && !regex_matches(&placeholder, parts[2]);
}

guint
look_room(ModelSizes sizes)
{
    return CLAMP(sizes.context / CONTEXT_PER_LOOK, LEAST_LOOK_TOKENS, MOST_LOOK_TOKENS);
}

/* The answer's footprint must cover each table that a look names, also by a key. */
static void
note_tables(Run *run, const Link *link)
{
    FOR_EACH (const LinkedTable, linked, link->tables) {
        array_add_once(run->looked_at, linked->table);
        FOR_EACH (const ForeignKey, key, linked->table->keys) {
            if (key->from == linked->table)
                array_add_once(run->looked_at, key->to);
        }
    }
}

static void
show_link(Run *run, const Link *link, guint room, json_object *look)
{
    note_tables(run, link);
    link_render_excerpt(link, run_share(run), room, json_add_object(look, "found"));
}

static Link *
link_words(const Run *run, const char *words, LinkOptions options)
{
    g_autoptr(Arena) arena = arena_new();
    return link_question(run->linked_registry, utterance_read(arena, words), &options);
}

static void
search(Run *run, const char *words, guint room, json_object *look)
{
    g_autoptr(Link) link = link_words(run, words, (LinkOptions){ MOST_TABLES_FOUND, .is_search = TRUE });
    while (link->tables->len > 0 && !((LinkedTable *)link->tables->pdata[link->tables->len - 1])->score)
        g_ptr_array_set_size(link->tables, (int)link->tables->len - 1);
    if (link->tables->len > 0)
        show_link(run, link, room, look);
    else
        json_set_string(look, "problem", "Nothing matches.");
}

static const Table *
find_table(const Schema *schema, const char *written)
{
    static Regex quotes = REGEX("[\"`\\[\\]]");
    g_autofree char *name = g_strstrip(regex_replace(&quotes, written, ""));
    const Table *table = schema_find_dotted(schema, name);
    const char *dot = strrchr(name, '.');
    g_autofree char *before_column = table == NULL && dot != NULL ? g_strndup(name, dot - name) : NULL;
    return before_column != NULL ? schema_find_dotted(schema, before_column) : table;
}

static void
describe(Run *run, const char *names, guint room, json_object *look)
{
    g_autoptr(GPtrArray) tables = g_ptr_array_new();
    g_auto(GStrv) each = g_strsplit(names, ",", -1);
    for (GStrv name = each; *name != NULL && tables->len < MOST_TABLES_FOUND; name++) {
        const Table *table = find_table(run->linked_registry->schema, *name);
        if (table != NULL)
            array_add_once(tables, table);
    }
    if (tables->len == 0) {
        json_set_string(look, "problem", "There is no such table.");
        return;
    }
    g_autoptr(Link) link = link_words(run, "", (LinkOptions){ tables->len, .also = tables });
    show_link(run, link, room, look);
}

static void
probe(Run *run, const char *sql, guint room, json_object *look)
{
    if (!share_allows(run_share(run), CONTENT_ROWS)) {
        json_set_string(look, "problem", "This source does not show its rows.");
        return;
    }
    g_autoptr(GError) error = NULL;
    const Rows *rows = execute_sql(run, sql, &error);
    g_ptr_array_add(run->probes, g_strdup(sql));
    if (rows != NULL) {
        json_set(look, "result", disclose_result(run, rows, MOST_PROBED_ROWS, room));
    } else if (error_blames_query(error)) {
        g_autofree char *message = text_shorten(error->message, LONGEST_ERROR);
        json_set_string(look, "data_error", message);
    } else {
        /* The source's own failure may name its host or its login. */
        json_set_string(look, "problem", "The source did not answer.");
    }
}

static gboolean
was_taken(const Run *run, const char *text)
{
    for (gsize i = 0; i < json_length(run->looks); i++) {
        if (g_str_equal(json_get_string(json_at(run->looks, i), "request"), text))
            return TRUE;
    }
    return FALSE;
}

static char *
read_argument(const Run *run, GStrv parts)
{
    if (g_str_equal(parts[1], "PROBE")) {
        g_autofree char *rest = g_strconcat(parts[2], parts[3], NULL);
        char *sql = extract_sql(rest, run->registry->schema->dialect);
        return sql != NULL ? sql : g_strdup("");
    }
    static Regex wrapping = REGEX("\\A[\\s`*]+|[\\s`*.]+\\z");
    g_autofree char *bare = regex_replace(&wrapping, parts[2], "");
    return text_shorten(bare, LONGEST_REQUEST);
}

gboolean
look_take(Run *run, const Call *call)
{
    const char *reply = call->model_call.text;
    g_autoptr(json_object) data = reply != NULL && look_is_asked(reply) ? call_data(call) : NULL;
    if (!json_get_bool(data, "may_look"))
        return FALSE;
    /* A call that ran beside this one may have looked meanwhile, and perhaps at the same thing. */
    gboolean is_behind = json_length(run->looks) > json_length(json_get(data, "looks"));
    if (json_length(run->looks) >= MOST_LOOKS)
        return is_behind;

    g_auto(GStrv) parts = regex_groups(&request, reply);
    g_autofree char *argument = read_argument(run, parts);
    g_autofree char *shown = text_shorten(argument, LONGEST_PROBE);
    g_autofree char *text = g_strconcat(parts[1], ": ", shown, NULL);
    if (was_taken(run, text))
        return is_behind;

    json_object *look = json_push_object(run->looks);
    json_set_string(look, "request", text);
    json_set_bool(look, "is_last", json_length(run->looks) == MOST_LOOKS);
    trace_note(&run->trace, "The model asked for a look. %s", text);
    guint room = look_room(calls_sizes(run, call->model_call.model));
    if (g_str_equal(parts[1], "SEARCH"))
        search(run, argument, room, look);
    else if (g_str_equal(parts[1], "DESCRIBE"))
        describe(run, argument, room, look);
    else
        probe(run, argument, room, look);
    return TRUE;
}
