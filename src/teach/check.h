/* Holds records against the database, with the teacher's rights. */
#pragma once

#include "catalog/taught/record_trial.h"
#include "teach/shelf.h"

/*
 * The teacher's registry as it would be after `changed`, which holds Records: each takes the place of the
 * stored one with its id, and is left out unless it is active. `changed` must outlive `trial`.
 */
gboolean shelf_try(const Shelf *shelf, const GPtrArray *changed, TrialSight sight, RecordTrial *trial,
                   GError **error);

/* The same with no change, and with the widest sight that the teacher has. */
gboolean shelf_try_present(const Shelf *shelf, RecordTrial *trial, GError **error);

/*
 * Sets `*problem`, for the caller to free, if a record of `trial` does not fit or the engine refuses it. With
 * `warnings`, to which it adds char *, it also reads rows. It fails only if the database cannot be asked.
 */
gboolean record_check(const Teacher *teacher, const RecordTrial *trial, const Record *record, char **problem,
                      GPtrArray *warnings, GError **error);

/*
 * Checks each Change that has no problem yet and changes something, until those that are left fit together.
 */
gboolean changes_check(const Shelf *shelf, const GPtrArray *changes, GPtrArray *warnings, GError **error);

/* Fails with ERROR_BAD_REQUEST if those Changes would break something that works now. */
gboolean changes_harm_nothing(const Shelf *shelf, const GPtrArray *changes, GError **error);
