/* What a failed attempt means, and what to do about it. */
#pragma once

#include "model/endpoint.h"

typedef struct {
    GError *error;
    gboolean transient; /* another try may do better */
    gboolean unhealthy; /* it counts toward the breaker */
    guint quirks;       /* Quirks that the error suggests */
    guint context;      /* the size that it names for the context; or 0 */
    guint most_reply;   /* likewise, for a reply */
} Failure;

/* Reads an error in any provider's shape. `status` is 200 for one that came inside a stream. */
Failure failure_read(const Endpoint *endpoint, int status, const char *body);

/* Whether `text` has the words in which errors name a size. */
gboolean failure_names_size(const char *text);
