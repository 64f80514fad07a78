/* What the commands share. main() parses the options, opens what a command needs, and prints its error. */
#pragma once

#include "cli/owner.h"
#include "pipeline/pipeline.h"

typedef enum { EXIT_DONE, EXIT_FAILED, EXIT_MISUSE } ExitStatus;

typedef enum { NEEDS_NOTHING, NEEDS_SETTINGS, NEEDS_SERVICES } CommandNeeds;

typedef struct {
    const char *config; /* --config, or NULL */
    Settings *settings;
    const Owner *owner; /* whom root is acting as, or NULL */
    Services *services;
    char **operands; /* ends with NULL */
} Invocation;

typedef struct {
    const char *name;     /* one word or two */
    const char *operands; /* as in the usage line, which also gives their number; NULL for none */
    const char *summary;
    /* Give text options as G_OPTION_ARG_FILENAME, which takes the bytes as they are in any locale. */
    const GOptionEntry *options;
    CommandNeeds needs;
    /*
     * If it sets `error`, a bad request or an unknown name exits with EXIT_MISUSE, and all else with
     * EXIT_FAILED.
     */
    ExitStatus (*run)(Invocation *invocation, GError **error);
    /* Whether its options make it need nothing after all; or NULL. */
    gboolean (*stands_alone)(void);
} Command;

extern const Command command_init, command_serve, command_ask, command_check, command_index, command_eval,
    command_schema_draft, command_backup, command_store_copy, command_store_new;
extern const Command command_knowledge_import, command_knowledge_mine, command_knowledge_export;
extern const Command command_mcp;
extern const Command command_user_add, command_user_list, command_user_password, command_user_groups,
    command_user_address, command_user_remove, command_user_restore, command_key_add, command_key_list,
    command_key_revoke;
