/*
 * What every page shares. A page's link goes in templates/pages/navigation.cs, and it is built from these
 * components of static/rowsay.css:
 *
 *   a title with a control beside it      .heading, then .lead
 *   lesser text, a small heading, a state .quiet, .label, .tag (.caution, .muted)
 *   a box, or a form with its labels      .panel
 *   a list, figures, or nothing to show   ul.entries, dl.stats, .empty
 *   a table                               .scroll > table; .listing folds on a phone
 *   a result, or a whole answer           grid_view() with grid.cs, answer_view() with answer.cs
 *   buttons and links                     .actions with .primary, .danger, .plain; .tabs; .pager
 *   a question before an action           form.dialog[popover]
 *   a change in place                     data-part and an id on the region, data-key on its links and forms
 */
#pragma once

#include "web/request.h"

/*
 * The data that the layout needs; the caller adds the rest. `section` names the link of the navigation that
 * is marked as current (see templates/pages/navigation.cs), and may be NULL.
 */
json_object *page_new(const Request *request, const char *section, const char *title);

/* Sends templates/pages/`name`.cs, filled in from `page`. */
gboolean page_send(Request *request, int status, const char *name, json_object *page, GError **error);

/* Sets `key` to the URL of a source's page, or with a `table` to that table's. */
void page_set_link(const Request *request, json_object *object, const char *key, const char *source,
                   const char *table);

/* Sets `key` to a count with its thousands grouped. */
void page_set_count(json_object *object, const char *key, gint64 count);

/* Sets `key` to a text such as "0.4 ms" or "2.5 s". */
void page_set_duration(json_object *object, const char *key, double ms);

/* Sets `key` to what the template macro `ago` needs for a time of the store. */
void page_set_moment(json_object *object, const char *key, gint64 time);

/* The same in each of `entries`, from the RFC 3339 time in UTC that is at `key`. Skips null. */
void page_set_moments(json_object *entries, const char *key);

typedef struct {
    guint first, end;
} PageRange;

/* Sets `page_number` and `page_count` for a list of `count` entries. Gives those that the query asks for. */
PageRange page_set_pager(const Request *request, json_object *page, guint count, guint per_page);

/* Adds and returns what ask_form.cs needs. An unknown `level`, like NULL, is the one in the settings. */
json_object *page_add_ask_form(const Request *request, json_object *page, const char *source,
                               const char *level);

/* A copy of what a <textarea> posted, with the line ends as they were typed; NULL for NULL. */
char *page_typed_text(const char *posted);

/*
 * Whether a form can show `*problem`, which may be NULL. If the user is not at fault, it is moved to `error`
 * instead.
 */
gboolean page_keeps_problem(GError **problem, GError **error);

/* Sets `key` to the message of `problem`, which may be NULL. Gives the page's status. */
int page_set_problem(json_object *page, const char *key, const GError *problem);

/* Shows a failure, with a form that holds what was typed, so that nothing is lost. */
gboolean page_send_failure(Request *request, const ErrorKind *kind, const char *detail, GError **error);
