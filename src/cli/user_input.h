/* What the commands for users and keys take in. Each fails with ERROR_BAD_REQUEST. */
#pragma once

#include "cli/cli.h"

/* There are from `least` to `most` operands, all UTF-8. */
gboolean user_input_check_operands(const Invocation *invocation, const Command *command, guint least,
                                   guint most, GError **error);

/* Asks twice at a terminal, with no echo, or else reads a line of standard input. The caller frees it. */
char *user_input_password_hash(GError **error);
