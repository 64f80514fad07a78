#include "pipeline/schema/render.h"

#include <string.h>

#include "base/array.h"
#include "catalog/share/share.h"
#include "pipeline/schema/pieces.h"

#define MAX_MEANING_CHARS 600
#define MAX_QUESTION_CHARS 400
/* What a template puts around one value, term or example. */
#define ITEM_TOKENS 6
/* A column with no more categories than this shows them all; any other, only a few. */
#define MAX_LISTED_CATEGORIES 8
#define SOME_CATEGORIES 3

typedef struct {
    const Link *link;
    Share level;
    TableOrder order;
    Selection selection;
    json_object *prompt;
    guint tokens;
} Renderer;

static void
set_text(Renderer *renderer, json_object *object, const char *key, const char *text)
{
    json_set_string(object, key, text);
    renderer->tokens += text == NULL ? 0 : model_estimate_tokens(text);
}

static void
set_line(Renderer *renderer, json_object *object, const char *key, const char *text, gsize max_chars)
{
    g_autofree char *line = text == NULL ? NULL : ddl_flatten(text, max_chars);
    set_text(renderer, object, key, line);
}

static json_object *
add_item(Renderer *renderer, json_object *list)
{
    renderer->tokens += ITEM_TOKENS;
    return json_push_object(list);
}

static int
compare_numbers(gconstpointer a, gconstpointer b)
{
    return (int)((const TableView *)a)->number - (int)((const TableView *)b)->number;
}

static void
set_schema(Renderer *renderer)
{
    guint count = renderer->link->tables->len;
    g_autofree TableView *views = g_new(TableView, count);
    for (guint i = 0; i < count; i++)
        views[i] = renderer->selection.views[renderer->order == ORDER_RELEVANT_LAST ? count - 1 - i : i];
    if (renderer->order == ORDER_STABLE)
        qsort(views, count, sizeof *views, compare_numbers);

    g_autoptr(GString) text = g_string_sized_new(4000);
    ddl_append(text, views, count);
    set_text(renderer, renderer->prompt, "schema", text->str);
}

static void
set_column(Renderer *renderer, json_object *item, const Column *column)
{
    const Dialect *dialect = renderer->link->registry->schema->dialect;
    g_autoptr(GString) name = g_string_new(NULL);
    sql_append_table(name, dialect, column->table);
    sql_append_identifier(g_string_append_c(name, '.'), dialect, column->name);
    set_text(renderer, item, "column", name->str);
}

static void
add_categories(Renderer *renderer, json_object *list, const Column *column)
{
    const Registry *registry = renderer->link->registry;
    g_autoptr(GPtrArray) values = share_categories(renderer->level, registry, column);
    guint most = values->len <= MAX_LISTED_CATEGORIES ? MAX_LISTED_CATEGORIES : SOME_CATEGORIES;
    g_autoptr(GString) literals = g_string_new(NULL);
    guint shown = 0;
    FOR_EACH (const char, value, values) {
        if (shown < most)
            sql_append_string(g_string_append(literals, shown++ > 0 ? ", " : ""), registry->schema->dialect,
                              value);
    }
    ColumnSample profile;
    if (shown == 0 || !values_sample(registry->values, column, &profile))
        return;
    g_string_prepend(literals, profile.complete && shown == profile.distinct ? "one of " : "e.g. ");
    json_object *item = add_item(renderer, list);
    set_column(renderer, item, column);
    set_text(renderer, item, "literals", literals->str);
}

static void
set_categories(Renderer *renderer)
{
    json_object *list = json_add_array(renderer->prompt, "categories");
    const TableView *view = renderer->selection.views;
    FOR_EACH (const LinkedTable, linked, renderer->link->tables) {
        for (guint i = 0; linked->needed && i < linked->table->columns->len; i++) {
            guint detail = ddl_column_detail(view, i);
            if (detail & SHOW_NAME && detail & SHOW_VALUES)
                add_categories(renderer, list, linked->table->columns->pdata[i]);
        }
        view++;
    }
}

/* A value that is only like the question's words may be a stranger's name, so its table must be needed. */
static gboolean
match_shows(const Renderer *renderer, const ValueMatch *match)
{
    for (guint i = 0; i < renderer->link->tables->len; i++) {
        const LinkedTable *linked = renderer->link->tables->pdata[i];
        if (linked->table == match->column->table)
            return renderer->selection.views[i].detail & SHOW_NAME &&
                   (linked->needed || match->score > VALUE_SCORE_PLURAL);
    }
    return FALSE;
}

static void
set_values(Renderer *renderer)
{
    const Dialect *dialect = renderer->link->registry->schema->dialect;
    json_object *list = json_add_array(renderer->prompt, "values");
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < renderer->selection.values; i++) {
        const LinkedValue *value = g_ptr_array_index(renderer->link->values, i);
        if (!match_shows(renderer, &value->match))
            continue;
        json_object *item = add_item(renderer, list);
        set_line(renderer, item, "phrase", value->phrase, MAX_QUESTION_CHARS);
        set_column(renderer, item, value->match.column);
        sql_append_string(g_string_truncate(text, 0), dialect, value->match.value);
        set_text(renderer, item, "literal", text->str);
    }
}

static void
set_terms(Renderer *renderer)
{
    json_object *list = json_add_array(renderer->prompt, "terms");
    for (guint i = 0; i < renderer->selection.terms; i++) {
        const Term *term = g_ptr_array_index(renderer->link->terms, i);
        g_autoptr(GString) name = g_string_new(term->name);
        for (guint j = 0; j < term->synonyms->len; j++)
            g_string_append(g_string_append(name, ", "), g_ptr_array_index(term->synonyms, j));
        json_object *item = add_item(renderer, list);
        set_line(renderer, item, "name", name->str, MAX_QUESTION_CHARS);
        set_line(renderer, item, "meaning", term->meaning, MAX_MEANING_CHARS);
        set_text(renderer, item, "sql", term->sql);
    }
}

static void
set_examples(Renderer *renderer)
{
    json_object *list = json_add_array(renderer->prompt, "examples");
    for (guint i = 0; i < renderer->selection.examples; i++) {
        const Example *example = g_ptr_array_index(renderer->link->examples, i);
        g_autofree char *question =
            share_example_question(renderer->level, renderer->link->registry, example);
        g_autofree char *sql = share_example_sql(renderer->level, renderer->link->registry, example);
        json_object *item = add_item(renderer, list);
        set_line(renderer, item, "question", question, MAX_QUESTION_CHARS);
        set_text(renderer, item, "sql", sql);
    }
}

/* Sets the members to the selection, and returns the tokens that they take. */
static guint
set_members(Renderer *renderer)
{
    renderer->tokens = 0;
    set_schema(renderer);
    set_categories(renderer);
    set_values(renderer);
    set_terms(renderer);
    set_examples(renderer);
    return renderer->tokens;
}

/* Bisects for the most pieces that fit, measuring the very text that would be sent. */
static gboolean
set_best_pieces(Renderer *renderer, guint max_tokens)
{
    g_autoptr(GArray) pieces = pieces_list(renderer->link, &renderer->selection);
    guint fitting = 0;
    for (guint too_many = pieces->len; too_many - fitting > 1;) {
        guint count = fitting + (too_many - fitting) / 2;
        pieces_select(pieces, count, renderer->link, &renderer->selection);
        *(set_members(renderer) <= max_tokens ? &fitting : &too_many) = count;
    }
    pieces_select(pieces, fitting, renderer->link, &renderer->selection);
    set_members(renderer);
    return fitting > 0;
}

gboolean
link_render(const Link *link, Share level, TableOrder order, guint max_tokens, json_object *prompt)
{
    if (link->tables->len == 0)
        return FALSE;
    Renderer renderer = { link, level, order, .prompt = prompt };
    selection_init(&renderer.selection, link, level);
    gboolean fits = set_members(&renderer) <= max_tokens || set_best_pieces(&renderer, max_tokens);
    selection_clear(&renderer.selection, link);
    return fits;
}
