/* Tells by a sample of their values the columns that hold credentials. */
#pragma once

#include "db/rows.h"

/* Counts of one column's values. Start with all zeros. */
typedef struct {
    gsize values; /* that are not empty */
    gsize masked; /* in a format that only credentials have */
    gsize random; /* long and without a pattern, as tokens are, but also checksums and some ids */
    gsize uuids;
    gsize symbols; /* plainly no secret: "ETH", "MD, PhD" */
} CredentialEvidence;

void credential_evidence_add(CredentialEvidence *evidence, const Cell *cell);

/* `column` is one of `schema`, whose inferred keys count too. */
gboolean column_holds_credentials(const Schema *schema, const Column *column, CredentialEvidence evidence);
