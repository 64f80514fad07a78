#include "boards/tile.h"

#include "analysis/why/why.h"
#include "base/array.h"
#include "boards/narrow.h"
#include "boards/quoting.h"
#include "english/periods.h"
#include "english/why.h"
#include "pipeline/saved.h"
#include "pipeline/standing.h"
#include "pipeline/telemetry/record.h"
#include "pipeline/valid_question.h"
#include "semantic/json.h"
#include "semantic/reading.h"

#define UNNAMED "Saved query"
#define NOTE_WITHHELD "A note on this query is withheld, because it names something that is hidden from you."

struct Tile {
    Services *services;
    json_object *pin;
    Rights *rights;
    Arena *arena;
    Question question;
    ValidQuestion valid; /* for its clock */
    Source *source;
    Registry *registry;
    QueryContext *context;
    const Query *query;      /* NULL if there is only SQL */
    gboolean outgrows_words; /* its query says more, or other things, than its question */
};

void
tile_free(Tile *tile)
{
    g_clear_pointer(&tile->context, query_context_free);
    g_clear_pointer(&tile->registry, registry_unref);
    valid_question_clear(&tile->valid);
    arena_free(tile->arena);
    rights_free(tile->rights);
    g_free(tile);
}

const Question *
tile_question(const Tile *tile)
{
    return &tile->question;
}

json_object *
tile_query(const Tile *tile)
{
    return tile->query != NULL ? query_to_json(tile->query) : NULL;
}

gint64
tile_largest_table(const Tile *tile)
{
    g_autoptr(CheckedSql) sql = guard_check(&tile->registry->scope, tile->question.sql, NULL);
    gint64 rows = 0;
    if (sql != NULL) {
        FOR_EACH (const Table, table, checked_sql_tables(sql))
            rows = MAX(rows, table->row_estimate);
    }
    return rows;
}

/* The pipeline tells such a question by its words, so new words must ask why too. */
static gboolean
asks_why(const Tile *tile)
{
    return why_wording_read(utterance_read(tile->arena, tile->question.text), &tile->valid.clock) != NULL;
}

Question
tile_first_turn(const Tile *tile)
{
    Question question = tile->question;
    if (tile->outgrows_words && !asks_why(tile))
        question.text = question.sql = NULL;
    return question;
}

static void
set_title(json_object *pin, const char *fallback)
{
    const char *given = json_get_string(pin, "given_title");
    json_set_string(pin, "title", given != NULL ? given : fallback);
}

json_object *
tile_show_own(Rights *rights, json_object *pin)
{
    if (pin != NULL)
        set_title(pin, json_get_string(pin, "question"));
    return rights_show_saved(rights, pin);
}

void
tile_leave_closed(json_object *pin, gboolean is_owner)
{
    json_set(pin, "sql", NULL);
    if (!is_owner) {
        json_set(pin, "source", NULL);
        json_set(pin, "standing", NULL);
        json_set_string(pin, "question", UNNAMED);
        json_set(pin, "given_title", NULL);
    }
    tile_show_own(NULL, pin);
    json_add_array(pin, "filtered_by");
    json_add_array(pin, "not_filtered");
}

static const char *
copy_member(Tile *tile, const char *name)
{
    return arena_take(tile->arena, g_strdup(json_get_string(tile->pin, name)));
}

static Tile *
tile_new(Services *services, Question asker, json_object *pin)
{
    Tile *tile = g_new(Tile, 1);
    *tile = (Tile){ services, pin, rights_new(services, asker.user, asker.deadline), arena_new(), asker };
    tile->question.text = copy_member(tile, "question");
    tile->question.source = copy_member(tile, "source");
    tile->question.sql = copy_member(tile, "sql");
    tile->question.meaning = copy_member(tile, "meaning");
    tile->question.standing = copy_member(tile, "standing");
    tile->question.view = copy_member(tile, "view");
    tile->question.kind = TILE_RUN_KIND;
    return tile;
}

static gboolean
read_query(Tile *tile, GError **error)
{
    const Question *question = &tile->question;
    if (!valid_question_read(&tile->valid, question, tile->services->settings, error))
        return FALSE;
    tile->source = catalog_open(tile->services->catalog, question->user, question->source, error);
    tile->registry = tile->source != NULL ? source_registry(tile->source, question->deadline, error) : NULL;
    if (tile->registry == NULL)
        return FALSE;
    tile->context = query_context_new(tile->registry, tile->valid.clock);
    return saved_query_today(tile->context, question->meaning, question->sql, &tile->query, error);
}

/* A reader's share of the pin */

/* Fails unless the reader may see all that the query names and quotes. The engine checks SQL, but runs
 * nothing. */
static gboolean
check_reader(Tile *tile, GError **error)
{
    Question *question = &tile->question;
    const QuoteCheck check = { tile->rights, question->source, json_get_string(tile->pin, "footprint"),
                               tile->arena };
    if (tile->query == NULL) {
        g_autoptr(Registry) registry = registry_ref(tile->registry);
        return source_run(tile->source, &registry, question->sql, question->deadline, NULL, error) &&
               (quotes_allow_sql(&check, question->sql) || rights_fail_sql(error));
    }
    /* The saved SQL spells out terms and rules as its owner knew them. */
    CompiledQuery compiled;
    if (!query_compile(tile->context, tile->query, &compiled, error))
        return FALSE;
    question->sql = compiled.sql;
    return quotes_allow_query(&check, tile->query) || rights_fail_sql(error);
}

static const char *
own_words(Tile *tile, const Query *query)
{
    if (query == NULL)
        return UNNAMED;
    if (asks_why(tile) && query->measures.len > 0 && query->period.kind != PERIOD_NONE)
        return why_question(tile->context, query);
    char *words = g_strdup(query_in_words(tile->context, query));
    words[0] = g_ascii_toupper(words[0]);
    return arena_take(tile->arena, words);
}

/* The owner's words may name what the query does not. Those that do give way to Rowsay's own. */
static void
reword_for_reader(Tile *tile)
{
    Question *question = &tile->question;
    const char *title = json_get_string(tile->pin, "given_title");
    if (title != NULL && !rights_allow_words(tile->rights, question->source, title))
        json_set(tile->pin, "given_title", NULL);
    if (!rights_allow_words(tile->rights, question->source, question->text)) {
        question->text = own_words(tile, tile->query);
        tile->outgrows_words = tile->query != NULL;
    }

    g_autoptr(json_object) standing = standing_parse(question->standing);
    json_object *notes = json_get(standing, "notes");
    for (gsize i = 0; i < json_length(notes); i++) {
        if (!rights_allow_words(tile->rights, question->source, json_object_get_string(json_at(notes, i))))
            json_object_array_put_idx(notes, i, json_object_new_string(NOTE_WITHHELD));
    }
    question->standing = standing != NULL ? arena_printf(tile->arena, "%s", json_text(standing)) : NULL;
    json_set_string(tile->pin, "question", question->text);
    json_set_string(tile->pin, "sql", question->sql);
    json_set_string(tile->pin, "standing", question->standing);
}

/* The cause of a refusal would name what is hidden, so it is told only if the source or the server is at
 * fault. */
static gboolean
admit_reader(Tile *tile, GError **error)
{
    g_autoptr(GError) failure = NULL;
    if (read_query(tile, &failure) && check_reader(tile, &failure)) {
        reword_for_reader(tile);
        rights_show_saved(NULL, tile->pin);
        return TRUE;
    }
    tile_leave_closed(tile->pin, FALSE);
    if (error_kind(failure)->status < 500 && !error_is(failure, ERROR_CANCELLED) &&
        !error_is(failure, ERROR_SQL_TIMEOUT))
        return fail_with(error, ERROR_FORBIDDEN,
                         "this tile needs data that you may not read, or that no longer exists");
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}

/* For the owner, and for a reader from whom nothing is hidden. */
static gboolean
admit_in_full(Tile *tile, gboolean is_owner, GError **error)
{
    if (json_get(rights_show_saved(is_owner ? tile->rights : NULL, tile->pin), "sql") == NULL)
        return rights_fail_sql(error);
    return read_query(tile, error);
}

/* Filters */

static void
set_texts(json_object *pin, const char *name, List texts)
{
    json_object *array = json_add_array(pin, name);
    FOR_EACH (const char, text, &texts)
        json_push_string(array, text);
}

static Narrowed
apply_filters(Tile *tile, json_object *filters)
{
    Narrowed narrowed =
        narrow_query(tile->context, tile->query, filters, json_get_bool(tile->pin, "keeps_period"));
    if (narrowed.query == tile->query)
        return narrowed;
    g_autoptr(json_object) json = query_to_json(narrowed.query);
    CompiledQuery compiled = { 0 };
    query_compile(tile->context, narrowed.query, &compiled, NULL);
    tile->question.meaning = arena_take(tile->arena, saved_meaning_of_query(json));
    tile->question.sql = compiled.sql;
    tile->outgrows_words = TRUE;
    /* "Revenue last month" is no longer what it shows. */
    if (narrowed.changes_period)
        tile->question.text = own_words(tile, narrowed.query);
    return narrowed;
}

static gboolean
names_period(Tile *tile, const char *title)
{
    const Utterance *words = utterance_read(tile->arena, title);
    Period period;
    for (guint i = 0; i < words->count; i++) {
        if (period_read(words, i, &tile->valid.clock, &period) > 0)
            return TRUE;
    }
    return FALSE;
}

/* The pipeline records the tiles that reach it. This takes only what is left of the pin to be shown. */
static void
record_failure(const Tile *tile, const GError *failure)
{
    record_add(tile->services,
               (RunRecord){ .owner = tile->question.user.name,
                            .kind = TILE_RUN_KIND,
                            .source = json_get_string(tile->pin, "source"),
                            .question = json_get_string(tile->pin, "question") },
               failure);
}

Tile *
tile_open(Services *services, Question asker, json_object *pin, gboolean is_owner, json_object *filters,
          GError **error)
{
    g_autoptr(Tile) tile = tile_new(services, asker, pin);
    gboolean sees_all = catalog_shows_all(services->catalog, asker.user, tile->question.source);
    GError *failure = NULL;
    gboolean is_open =
        is_owner || sees_all ? admit_in_full(tile, is_owner, &failure) : admit_reader(tile, &failure);
    if (!is_open) {
        record_failure(tile, failure);
        g_propagate_error(error, failure);
    }
    Narrowed narrowed = is_open ? apply_filters(tile, filters) : (Narrowed){ 0 };
    set_title(pin, is_open ? tile->question.text : json_get_string(pin, "question"));
    if (narrowed.changes_period && names_period(tile, json_get_string(pin, "title")))
        json_set_string(pin, "title", tile->question.text);
    if (narrowed.own_period != NULL && !names_period(tile, json_get_string(pin, "title")))
        json_set_string(pin, "own_period", narrowed.own_period);
    set_texts(pin, "filtered_by", narrowed.applied);
    set_texts(pin, "not_filtered", narrowed.skipped);
    return is_open ? g_steal_pointer(&tile) : NULL;
}

Answer *
tile_ask(Services *services, Question asker, json_object *pin, gboolean is_owner, json_object *filters,
         GError **error)
{
    g_autoptr(Tile) tile = tile_open(services, asker, pin, is_owner, filters, error);
    return tile != NULL ? pipeline_ask(services, &tile->question, error) : NULL;
}
