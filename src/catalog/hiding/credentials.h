/* Tells the columns that hold passwords, keys and tokens. They are hidden unless `show` names them. */
#pragma once

#include "db/rows.h"

/* By its name and type: password_hash is one, but token_count and password_changed_at are not. */
gboolean column_is_named_as_credential(const Column *column);

/* What a sample of one column's values has shown. Start with all zeros. */
typedef struct {
    gsize values; /* that are not empty */
    gsize masked; /* in a format that only credentials have */
    gsize random; /* long and without a pattern, as tokens are, but also checksums and some ids */
} CredentialEvidence;

void credential_evidence_add(CredentialEvidence *evidence, const Cell *cell);

gboolean column_holds_credentials(const Column *column, CredentialEvidence evidence);
