#include "pipeline/schema/render.h"
#include "catalog/term_calls.h"

#include <string.h>

#include "base/array.h"
#include "catalog/people.h"
#include "catalog/share/share.h"
#include "pipeline/schema/contents.h"
#include "pipeline/schema/pieces.h"

#define MAX_MEANING_CHARS 600
#define MAX_QUESTION_CHARS 400
/* What a template puts around one value, term or example. */
#define ITEM_TOKENS 6
#define MAX_ABOUT_CHARS 2000
#define MAX_GLOSSARY_TOKENS 4000

typedef struct {
    const Link *link;
    Share level;
    gboolean is_excerpt;
    gboolean has_glossary;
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
    g_autofree TableView *views = g_memdup2(renderer->selection.views, count * sizeof(TableView));
    qsort(views, count, sizeof *views, compare_numbers);

    const Registry *registry = renderer->link->registry;
    g_autoptr(GString) text = g_string_sized_new(4000);
    ddl_append(text, views, count, renderer->is_excerpt ? registry : NULL);
    set_text(renderer, renderer->prompt, "schema", text->str);
    if (renderer->is_excerpt)
        return;
    guint left_out = registry->schema->tables->len;
    for (guint i = 0; i < count; i++)
        left_out -= (views[i].detail & SHOW_NAME) != 0;
    json_set_int(renderer->prompt, "left_out", left_out);
    /* It comes with the first table's own description, which a tight prompt may have no room for. */
    gboolean has_room = renderer->selection.views[0].detail & SHOW_DESCRIPTION;
    set_line(renderer, renderer->prompt, "about", has_room ? registry->description : NULL, MAX_ABOUT_CHARS);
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

/* Takes `text`. */
static void
add_contents(Renderer *renderer, json_object *list, const Column *column, const char *key, char *text)
{
    if (text == NULL)
        return;
    json_object *item = add_item(renderer, list);
    set_column(renderer, item, column);
    set_text(renderer, item, key, text);
    g_free(text);
}

static void
set_contents(Renderer *renderer)
{
    const Registry *registry = renderer->link->registry;
    json_object *categories = json_add_array(renderer->prompt, "categories");
    json_object *profiles = json_add_array(renderer->prompt, "profiles");
    const TableView *view = renderer->selection.views;
    FOR_EACH (const LinkedTable, linked, renderer->link->tables) {
        for (guint i = 0; linked->needed && i < linked->table->columns->len; i++) {
            const Column *column = linked->table->columns->pdata[i];
            guint detail = ddl_column_detail(view, i);
            if (!(detail & SHOW_NAME && detail & SHOW_VALUES))
                continue;
            add_contents(renderer, categories, column, "literals",
                         contents_categories(renderer->level, registry, column, renderer->is_excerpt));
            add_contents(renderer, profiles, column, "facts",
                         contents_profile(renderer->level, registry, column));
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

/* A slip may be another value, and a plural or a part of a name another person. */
static gboolean
may_be_another(const ValueMatch *match)
{
    return match->score <= (column_names_people(match->column) ? VALUE_SCORE_PLURAL : VALUE_SCORE_TYPO);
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
        if (may_be_another(&value->match))
            set_line(renderer, item, "resembles", value->phrase, MAX_QUESTION_CHARS);
        set_column(renderer, item, value->match.column);
        sql_append_string(g_string_truncate(text, 0), dialect, value->match.value);
        set_text(renderer, item, "literal", text->str);
    }
}

static void
set_terms(Renderer *renderer, const char *key, const GPtrArray *terms, guint count)
{
    json_object *list = json_add_array(renderer->prompt, key);
    for (guint i = 0; i < count; i++) {
        const Term *term = g_ptr_array_index(terms, i);
        g_autoptr(GString) name = g_string_new(term->name);
        for (guint j = 0; j < term->synonyms->len; j++)
            g_string_append(g_string_append(name, ", "), g_ptr_array_index(term->synonyms, j));
        json_object *item = add_item(renderer, list);
        set_line(renderer, item, "name", name->str, MAX_QUESTION_CHARS);
        g_autofree char *meaning =
            term->sql != NULL && term_calls_occur(renderer->link->registry->schema, term->sql)
                ? g_strconcat(TERM_CALLS_ADVICE, term->meaning, NULL)
                : g_strdup(term->meaning);
        set_line(renderer, item, "meaning", meaning, MAX_MEANING_CHARS);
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
    set_contents(renderer);
    set_values(renderer);
    const Link *link = renderer->link;
    set_terms(renderer, "glossary", link->registry->terms,
              renderer->has_glossary ? link->registry->terms->len : 0);
    set_terms(renderer, "terms", link->terms,
              renderer->has_glossary ? link->named_terms->len : renderer->selection.terms);
    if (!renderer->is_excerpt)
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

static gboolean
fits_with_glossary(Renderer *renderer, guint max_tokens)
{
    const Registry *registry = renderer->link->registry;
    guint terms = registry->terms->len;
    if (renderer->is_excerpt || renderer->link->tables->len < registry->schema->tables->len || terms == 0 ||
        terms > MAX_GLOSSARY_TOKENS / ITEM_TOKENS)
        return FALSE;
    set_terms(renderer, "glossary", registry->terms, terms);
    renderer->has_glossary = renderer->tokens <= MAX_GLOSSARY_TOKENS;
    renderer->has_glossary = renderer->has_glossary && set_members(renderer) <= max_tokens;
    return renderer->has_glossary;
}

static gboolean
render(Renderer renderer, guint max_tokens)
{
    if (renderer.link->tables->len == 0)
        return FALSE;
    selection_init(&renderer.selection, renderer.link, renderer.level);
    gboolean fits = fits_with_glossary(&renderer, max_tokens) || set_members(&renderer) <= max_tokens ||
                    set_best_pieces(&renderer, max_tokens);
    selection_clear(&renderer.selection, renderer.link);
    return fits;
}

gboolean
link_render(const Link *link, Share level, guint max_tokens, json_object *prompt)
{
    return render((Renderer){ link, level, .prompt = prompt }, max_tokens);
}

void
link_render_excerpt(const Link *link, Share level, guint max_tokens, json_object *prompt)
{
    render((Renderer){ link, level, .is_excerpt = TRUE, .prompt = prompt }, max_tokens);
}
