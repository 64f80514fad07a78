/* What commands take in about users and keys. Each fails with ERROR_BAD_REQUEST. */
#pragma once

#include "cli/cli.h"

/* The operands are all UTF-8. */
gboolean user_input_check_operands(const Invocation *invocation, GError **error);

/* `name` is the value of --user, or NULL. */
gboolean user_input_check_user(const char *name, GError **error);

/* Asks twice at a terminal, with no echo, or else reads a line of standard input. The caller frees it. */
char *user_input_password_hash(GError **error);
