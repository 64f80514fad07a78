/* Removes from a run's record what its viewer may not see now. */
#pragma once

#include "pipeline/rights/rights.h"
#include "web/request.h"

/* Its record. Administrators get all of it, for the audit; its owner gets what their `rights` still cover. */
json_object *visible_record(const Request *request, Rights *rights, const RunRecord *record);

/*
 * Sets the `details` of that `run`, or says in its `withheld` why not. Takes the footprint out of `details`.
 */
void visible_add_details(const Request *request, Rights *rights, const RunRecord *record,
                         json_object *details, json_object *run);
