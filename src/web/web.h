/* Answers HTTP requests, whichever way they arrive. */
#pragma once

#include "pipeline/services.h"

/* One request, as a web server hands it over. */
typedef struct {
    char **variables; /* CGI's, as "NAME=value", ending with NULL */
    int client_fd;    /* for the Deadline */
    /* Gives fewer bytes than `size` only at the body's end. */
    gsize (*read)(gpointer context, char *bytes, gsize size);
    /* These two do not report a client that has hung up: the Deadline does. */
    void (*write)(gpointer context, const char *bytes, gsize size);
    void (*flush)(gpointer context);
    gpointer context;
} Transport;

/* As services_open(), but it also fails for settings that are not fit to serve with. */
Services *web_open_services(const Settings *settings, GError **error);

/* Writes a whole CGI reply, whatever the request. Thread-safe. */
void web_serve(Services *services, const Transport *transport);

/* The reply when the services did not open. It does not give the cause, as nobody has signed in. */
void web_serve_unavailable(const Transport *transport);
