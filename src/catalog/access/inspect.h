/* What `rowsay check` reports of the [access] sections. */
#pragma once

#include "catalog/catalog.h"

/* Each array holds char *: "FILE:LINE: what". */
typedef struct {
    GPtrArray *faults; /* any of them closes the source to the role */
    GPtrArray *warnings;
    char *summary; /* of what the role sees; NULL if there are faults */
} RoleReport;

/* For the role at `index` of an unrestricted source's. Fails if a login cannot read the database. */
gboolean role_inspect(Source *source, guint index, Deadline deadline, RoleReport *report, GError **error);

void role_report_clear(RoleReport *report);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RoleReport, role_report_clear)
