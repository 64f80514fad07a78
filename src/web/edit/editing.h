/* A turn's answer, opened so that its query can be edited or drilled into. */
#pragma once

#include "analysis/offers.h"
#include "analysis/slice.h"
#include "web/request.h"

typedef struct {
    json_object *answer;
    Services *services;
    SourceLookup lookup; /* it owns the context and a reference to the registry */
    const Query *query;
    GTimeZone *zone; /* of the answer */
    Day asked_on;
} Editing;

/* What a menu is about. It is in the query of a link, or in the fields of a form. */
typedef struct {
    const char *piece;   /* a Piece's id; NULL for a click on a figure */
    const char *subject; /* of a new filter, in words; NULL while it is still to be chosen */
    guint row;
    int column; /* or -1 */
} MenuTarget;

/* `answer` has been through stored_answer_show(). Fails if it has no query that its user could run now. */
Editing *editing_open(const Request *request, json_object *answer, Deadline deadline, GError **error);
void editing_free(Editing *editing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Editing, editing_free)

gboolean editing_can_drill(const Editing *editing);

/* As piece_find(), but it fails with ERROR_BAD_REQUEST. */
const Piece *editing_find_piece(const Editing *editing, const MenuTarget *target, GError **error);

/* What a filter's form tests; NULL if that is still to be chosen, or if no form can hold the filter. */
const Formula *editing_find_subject(const Editing *editing, const Piece *piece, const MenuTarget *target);

/* As slice_find(). It may wait for the source. */
gboolean editing_find_slice(const Editing *editing, const MenuTarget *target, gboolean is_exact, Slice *slice,
                            GError **error);

/* What the forms for an order and for columns choose among, as Formulas. */
List editing_sort_keys(const Editing *editing);
List editing_columns(const Editing *editing);

/* What a button posts for it. It lives in the context's arena. */
const char *offer_key(const Editing *editing, const Offer *offer);
