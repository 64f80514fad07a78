/* What `rowsay init` is about to write. Nothing is written until the database has been tried. */
#pragma once

#include "cli/owner.h"
#include "db/db.h"
#include "db/tls_probe.h"

#define SYSTEM_FOLDER SYSCONFDIR "/rowsay"
#define SETTINGS_NAME "rowsay.conf"

/* As the options give them; each may be NULL. */
typedef struct {
    char *provider;
    char *url;
    char *name;
    char *key_variable;
} ModelChoice;

gboolean model_choice_check(const ModelChoice *choice, GError **error);

/* Appends its section, which is commented out if it has no name. */
void model_choice_append(const ModelChoice *choice, GString *text);

/* Lists what its server offers, unless the name is among them. With no options, it asks no server. */
void model_choice_print_offers(const ModelChoice *choice);

/* Paths are absolute. */
typedef struct {
    char *path; /* of the settings */
    char *folder;
    char *state;
    Owner *service;     /* the account that will serve, or NULL for whoever runs the command */
    char *name;         /* of the source */
    char *url;          /* without the password */
    char *file;         /* a SQLite database's path, or NULL */
    char *password;     /* or NULL */
    ModelChoice model;  /* borrowed */
    Settings *existing; /* those that the source is added to, or NULL */
} Setup;

/* As the options give them; each text may be NULL. */
typedef struct {
    const char *config;
    char *state;
    char *name;
    gboolean adds;
} SetupChoice;

/* Errors never quote `database`, a URL or a SQLite file's path. */
Setup *setup_new(const char *database, const SetupChoice *choice, GError **error);
void setup_free(Setup *setup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Setup, setup_free)

/* Whether commands find the settings without being told where they are. */
gboolean setup_is_for_system(const Setup *setup);

/* For a database on another machine, adds to the URL the strictest sslmode that works for the service. */
gboolean setup_choose_tls(Setup *setup, TlsChoice *choice, GError **error);

/* Connects as the service would, and leaves nothing behind. Returns how many tables it can read, or 0. */
guint setup_try(const Setup *setup, DbFacts *facts, GError **error);

/*
 * Fails if a file would be overwritten, a value does not fit on one line, or the state folder cannot be
 * written.
 */
gboolean setup_check_writing(const Setup *setup, GError **error);

/* Writes all files or none. Only their owner and the service may read them. */
gboolean setup_write(const Setup *setup, GError **error);

/* The source's section, from the start of a line of its own. */
void setup_append_source(const Setup *setup, GString *text);

/* The parts of those two calls that are for `existing` settings. */
gboolean setup_check_adding(const Setup *setup, GError **error);
gboolean setup_add_source(const Setup *setup, GError **error);
