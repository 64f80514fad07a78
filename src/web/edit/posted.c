#include "web/edit/posted.h"

#include <json.h>

#include "analysis/as_of.h"
#include "analysis/drill.h"
#include "analysis/edit.h"
#include "analysis/filter_form.h"
#include "base/array.h"
#include "base/fields.h"
#include "pipeline/rights/stored_answer.h"
#include "pipeline/saved.h"
#include "pipeline/standing.h"
#include "semantic/balances.h"
#include "semantic/json.h"
#include "semantic/reading.h"
#include "store/chat/conversations.h"
#include "store/chat/turns.h"
#include "web/answer/earlier.h"

#define PICK_PREFIX "pick."
#define MOST_PICKS 500

typedef struct {
    const char *answer, *remove, *row, *column, *choice, *test, *value, *key;
    gboolean descending, asks_why;
    List picks; /* char *: the ticked boxes, each of which has a name of its own */
} EditFields;

gboolean
request_posts_edit(const Request *request)
{
    return json_get(request->fields, "answer") != NULL;
}

static gboolean
read_whole(const char *name, const char *text, guint least, guint *number, GError **error)
{
    guint64 read = 0;
    if (!g_ascii_string_to_unsigned(text, 10, least, G_MAXINT, &read, NULL))
        return fail_with(error, ERROR_BAD_REQUEST, "the %s must be a whole number, from %u", name, least);
    *number = (guint)read;
    return TRUE;
}

static gboolean
read_fields(Request *request, EditFields *fields, MenuTarget *target, Question *question, GError **error)
{
    g_autoptr(json_object) named = json_object_new_object();
    json_object_object_foreach(request->fields, name, value)
    {
        if (!g_str_has_prefix(name, PICK_PREFIX))
            json_set(named, name, json_object_get(value));
    }
    const Field known[] = {
        { "answer", .text = &fields->answer, .required = TRUE },
        { "edit", .text = &target->piece },
        { "remove", .text = &fields->remove },
        { "row", .text = &fields->row },
        { "column", .text = &fields->column },
        { "choice", .text = &fields->choice },
        { "subject", .text = &target->subject },
        { "test", .text = &fields->test },
        { "value", .text = &fields->value },
        { "key", .text = &fields->key },
        { "descending", .flag = &fields->descending },
        { "why", .flag = &fields->asks_why },
        { "level", .text = &question->level },
        { NULL },
    };
    guint column = 0;
    if (!fields_read_object(named, known, error) ||
        (fields->column != NULL && !read_whole("column", fields->column, 0, &column, error)))
        return FALSE;
    target->column = fields->column != NULL ? (int)column : -1;
    target->piece = fields->remove != NULL ? fields->remove : target->piece;
    return target->piece != NULL || fields->asks_why ||
           read_whole("row", fields->row != NULL ? fields->row : "", 0, &target->row, error);
}

static gboolean
read_picks(const Request *request, Arena *arena, List *picks, GError **error)
{
    json_object_object_foreach(request->fields, name, value)
    {
        if (!g_str_has_prefix(name, PICK_PREFIX))
            continue;
        const char *text = json_get_string(request->fields, name);
        if (text == NULL || !g_utf8_validate_len(text, (gsize)json_object_get_string_len(value), NULL))
            return fail_with(error, ERROR_BAD_REQUEST, "a ticked value must be text");
        if (picks->len == MOST_PICKS)
            return fail_with(error, ERROR_TOO_LARGE, "tick at most %d values", MOST_PICKS);
        *picks = list_append(arena, *picks, text);
    }
    return TRUE;
}

static gboolean
fail_stale(GError **error)
{
    return fail_with(error, ERROR_CONFLICT, "that is no longer among the choices; open the menu again");
}

static const Offer *
take_offer(const Editing *editing, List offers, const char *key, Query *query, GError **error)
{
    FOR_EACH (const Offer, offer, &offers) {
        if (g_strcmp0(offer_key(editing, offer), key) == 0) {
            *query = offer->query;
            return offer;
        }
    }
    fail_stale(error);
    return NULL;
}

static const Formula *
formula_named(QueryContext *context, List formulas, const char *name)
{
    FOR_EACH (const Formula, formula, &formulas) {
        if (g_strcmp0(formula_in_words(context, formula), name) == 0)
            return formula;
    }
    return NULL;
}

static gboolean
take_filter(const PostedEdit *edit, const Piece *piece, const EditFields *fields, Query *query,
            GError **error)
{
    QueryContext *context = edit->editing->lookup.context;
    FilterForm form = { editing_find_subject(edit->editing, piece, &edit->target), .typed = fields->value };
    if (form.subject == NULL)
        return fail_stale(error);
    for (const FilterTest *test = filter_tests; test->words != NULL; test++)
        form.test = g_strcmp0(test->words, fields->test) == 0 ? test : form.test;
    FOR_EACH (const char, pick, &fields->picks)
        form.values = list_append(context->arena, form.values, formula_text(context->arena, pick));
    const Formula *condition = filter_form_read(context, &form, error);
    if (condition != NULL)
        *query = edit_filter(context, *query, piece->formula, condition);
    return condition != NULL;
}

static gboolean
take_order(const Editing *editing, const EditFields *fields, Query *query, GError **error)
{
    QueryContext *context = editing->lookup.context;
    SortKey key = { formula_named(context, editing_sort_keys(editing), fields->key), fields->descending };
    guint limit = 0;
    if (key.formula == NULL)
        return fail_stale(error);
    if (fields->value != NULL && !read_whole("number of rows", fields->value, 1, &limit, error))
        return FALSE;
    *query = edit_order(context, *query, key, limit);
    return TRUE;
}

static gboolean
take_columns(const Editing *editing, const EditFields *fields, Query *query, GError **error)
{
    QueryContext *context = editing->lookup.context;
    List offered = editing_columns(editing);
    List columns = { 0 };
    FOR_EACH (const char, pick, &fields->picks) {
        const Formula *column = formula_named(context, offered, pick);
        if (column == NULL)
            return fail_stale(error);
        columns = formulas_find(columns, column) < 0 ? list_append(context->arena, columns, column) : columns;
    }
    *query = edit_columns(context, *query, columns);
    return columns.len > 0 || fail_with(error, ERROR_BAD_REQUEST, "tick at least one column");
}

static gboolean
take_form(const PostedEdit *edit, const Piece *piece, const EditFields *fields, Query *query, GError **error)
{
    QueryContext *context = edit->editing->lookup.context;
    Period period;
    switch (piece->kind) {
    case PIECE_FILTER:
        return take_filter(edit, piece, fields, query, error);
    case PIECE_ORDER:
        return take_order(edit->editing, fields, query, error);
    case PIECE_COLUMNS:
        return take_columns(edit->editing, fields, query, error);
    case PIECE_PERIOD:
    case PIECE_COMPARISON:
        if (!period_read_typed(context, fields->value, &period, error))
            return FALSE;
        if (piece->kind == PIECE_COMPARISON && query->period.kind == PERIOD_NONE)
            return fail_with(error, ERROR_BAD_REQUEST,
                             "first give the answer a period of its own to compare");
        *query = piece->kind == PIECE_PERIOD ? edit_period(context, *query, period)
                                             : edit_comparison(context, *query, (Baseline){ period });
        return query_balance_fault(context, query) == NULL ||
               fail_with(error, ERROR_BAD_REQUEST, "%s", query_balance_fault(context, query));
    default:
        return fail_stale(error);
    }
}

static gboolean
take_edit(const PostedEdit *edit, const EditFields *fields, Query *query, GError **error)
{
    const Editing *editing = edit->editing;
    QueryContext *context = editing->lookup.context;
    const Piece *piece = editing_find_piece(editing, &edit->target, error);
    if (piece == NULL)
        return FALSE;
    if (fields->choice != NULL)
        return take_offer(editing, offers_for(context, query, piece), fields->choice, query, error) != NULL;
    if (fields->remove == NULL) {
        CompiledQuery compiled;
        return take_form(edit, piece, fields, query, error) &&
               query_compile(context, query, &compiled, error);
    }
    const Query *rest = piece_remove(context, query, piece);
    if (rest == NULL)
        return fail_with(error, ERROR_BAD_REQUEST, "the question cannot do without that part");
    *query = *rest;
    return TRUE;
}

static gboolean
take_click(const PostedEdit *edit, const EditFields *fields, Query *query, Question *question, GError **error)
{
    const Editing *editing = edit->editing;
    Slice slice;
    if (!editing_find_slice(editing, &edit->target, TRUE, &slice, error))
        return FALSE;
    const Offer *offer = take_offer(editing, drill_offers(editing->lookup.context, editing->query, &slice),
                                    fields->choice, query, error);
    if (offer == NULL)
        return FALSE;
    question->text = offer->is_question ? offer->name : NULL;
    question->view = query->table != NULL ? "table" : NULL;
    /* Its days must begin where the answer's did. */
    question->time_zone = json_get_string(json_get(editing->answer, "clock"), "time_zone");
    return TRUE;
}

static gboolean
take_why(const Editing *editing, Query *query, Question *question, GError **error)
{
    QueryContext *context = editing->lookup.context;
    const Offer *offer = offer_why(context, query_as_of(context, editing->query, editing->asked_on));
    if (offer == NULL)
        return fail_with(error, ERROR_BAD_REQUEST, "this answer has no figure of one period to compare");
    *query = offer->query;
    question->text = offer->name;
    return TRUE;
}

static Editing *
open_answer(const Request *request, const char *id, GError **error)
{
    g_autoptr(json_object) answer =
        conversation_get_turn(request->services->store, request->user.name, id, error);
    if (answer == NULL)
        return NULL;
    g_autoptr(Rights) rights = answers_rights(request);
    stored_answer_show(rights, answer);
    return editing_open(request, answer,
                        deadline_within(request->deadline, request->services->settings->pipeline.timeout),
                        error);
}

gboolean
posted_edit_read(Request *request, PostedEdit *edit, Question *question, GError **error)
{
    EditFields fields = { 0 };
    if (!read_fields(request, &fields, &edit->target, question, error) ||
        (edit->editing = open_answer(request, fields.answer, error)) == NULL)
        return FALSE;
    json_object *answer = edit->editing->answer;
    Arena *arena = edit->editing->lookup.context->arena;
    const char *typed = fields.value != NULL ? arena_take(arena, text_squeeze(fields.value)) : "";
    fields.value = *typed != '\0' ? typed : NULL;
    Query query = *edit->editing->query;
    gboolean is_click = edit->target.piece == NULL;
    if (!read_picks(request, arena, &fields.picks, error) ||
        !(fields.asks_why ? take_why(edit->editing, &query, question, error)
          : is_click      ? take_click(edit, &fields, &query, question, error)
                          : take_edit(edit, &fields, &query, error)))
        return FALSE;

    g_auto(StoredTurn) turn = { 0 };
    if (!turn_find(request->services->store, request->user.name, fields.answer, &turn, error))
        return FALSE;
    g_autoptr(json_object) json = query_to_json(&query);
    question->meaning = edit->meaning = saved_meaning_of_query(json);
    question->standing = edit->standing = standing_doubts(turn.asked.standing);
    question->source = json_get_string(answer, "source");
    if (!is_click)
        question->view = json_get_string(answer, "view");
    return TRUE;
}

void
posted_edit_clear(PostedEdit *edit)
{
    g_clear_pointer(&edit->editing, editing_free);
    g_free(edit->meaning);
    g_free(edit->standing);
}
