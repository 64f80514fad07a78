/* A request and its reply, held in memory. */
#pragma once

#include "web/request.h"

typedef struct {
    Request request;
    Transport transport;
    const char *unread;
    GString *sent;
} Exchange;

/* `variables` has one NAME=value a line. `services` may be NULL. */
Exchange *exchange_new(Services *services, const char *variables, const char *body);
void exchange_free(Exchange *exchange);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Exchange, exchange_free)
