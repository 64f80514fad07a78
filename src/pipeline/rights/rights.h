/*
 * Checks stored answers, pins and links against what one user may see now. Nothing stored is changed, so what
 * is withheld today is shown again if the rights come back.
 *
 * Make one Rights for a request, and use it on one thread. It may wait for a source, for a few seconds in
 * all, so never use it in a transaction.
 */
#pragma once

#include "pipeline/rights/footprint.h"

typedef struct Rights Rights;

typedef enum {
    RIGHTS_HOLD,
    RIGHTS_LOST_SOURCE,
    RIGHTS_LOST_NAMES, /* a table or a column is hidden, or gone */
    RIGHTS_LOST_ROWS,
    RIGHTS_UNRECORDED, /* there is no footprint, and the user does not see all rows */
    RIGHTS_UNCHECKED,  /* the source did not answer */
} RightsVerdict;

/* `user` must outlive it. */
Rights *rights_new(Services *services, User user, Deadline deadline);
void rights_free(Rights *rights);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rights, rights_free)

/*
 * Whether the user may still see all that a footprint lists. For FOOTPRINT_UNKNOWN, one is worked out from
 * `parts`.
 */
RightsVerdict rights_check_result(Rights *rights, const char *source, const char *footprint,
                                  const AnswerParts *parts);
RightsVerdict rights_check_provenance(Rights *rights, const char *source, const char *footprint,
                                      const AnswerParts *parts);

/* Whether running `sql` now, as this user, gives every one of `rows`, a JSON array that is not empty. */
gboolean rights_give_rows(Rights *rights, const char *source, const char *sql, json_object *rows);

/*
 * Whether `sql` may be shown, given that SQL can quote stored values. It may if its footprint holds, or else
 * if each string in it is a date, is in the `question` (which may be NULL), or is a value that the user can
 * still see.
 */
gboolean rights_allow_sql(Rights *rights, const char *source, const char *footprint, const char *question,
                          const char *sql);

/* The same for one string of a query that someone else wrote. */
gboolean rights_allow_value(Rights *rights, const char *source, const char *footprint, const char *value);

/* Whether the value index has `value` in a row and a column that the user may see. */
gboolean rights_see_value(Rights *rights, const char *source, const char *value);

/*
 * Whether words that someone else typed may be shown: they name no hidden table or column, and quote no value
 * that only hidden rows or columns have. FALSE in doubt, as before the index is built.
 */
gboolean rights_allow_words(Rights *rights, const char *source, const char *words);

/* The user's registry of that source, which `rights` owns; NULL if it is closed to them, or out of reach. */
const Registry *rights_registry(Rights *rights, const char *source);

/* Says to the user why something is withheld, as a clause that follows "because". */
const char *rights_reason(RightsVerdict verdict);

/*
 * For a request that needs SQL which rights_allow_sql() does not allow. Sets ERROR_FORBIDDEN, and gives
 * FALSE.
 */
gboolean rights_fail_sql(GError **error);

/*
 * Makes a pin or a link fit to be shown: takes out its `footprint` and `meaning`, gives its `standing` as
 * `grade` and `notes`, and makes its `sql` null unless that is allowed. `rights` are its owner's, or NULL to
 * skip that check. Returns `saved`, which may be NULL.
 */
json_object *rights_show_saved(Rights *rights, json_object *saved);
