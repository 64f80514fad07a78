/* The times that questions were asked and went badly, read from the runs and the feedback. */
#pragma once

#include "store/store.h"

typedef enum {
    ASKING_DECLINED,
    ASKING_ASKED_BACK,
    ASKING_DISPUTED, /* marked as wrong, or sent for review, and still open */
    ASKING_BY_MODEL, /* answered by a model's SQL, which nobody has marked as wrong */
} AskingKind;

/* Its texts are borrowed. */
typedef struct {
    AskingKind kind;
    const char *id;    /* of the answer */
    const char *owner; /* "" where nobody signs in */
    const char *question;
    gboolean stands_alone;
    const char *sql;      /* or NULL */
    const char *standing; /* see pipeline/standing.h; or NULL */
} PastAsking;

/* Each gives at most `limit` of a kind, the newest first, and none that is forgotten or set aside. */
StoreRows *askings_unmet(Store *store, const char *source, guint limit, GError **error);
StoreRows *askings_by_models(Store *store, const char *source, guint limit, GError **error);

/* The current row of either. */
PastAsking asking_row(const StoreRows *rows);

/* Takes those with these `ids`, which are char *, out of the lists. The runs and the feedback stay. */
gboolean askings_set_aside(Store *store, const GPtrArray *ids, GError **error);
