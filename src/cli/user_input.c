#include "cli/user_input.h"

#include <stdio.h>
#include <unistd.h>

#include "base/text.h"
#include "web/account/password.h"

gboolean
user_input_check_operands(const Invocation *invocation, GError **error)
{
    for (char **operand = invocation->operands; *operand != NULL; operand++) {
        if (!g_utf8_validate(*operand, -1, NULL))
            return fail_with(error, ERROR_BAD_REQUEST, "\"%s\" is not UTF-8", *operand);
    }
    return TRUE;
}

gboolean
user_input_check_user(const char *name, GError **error)
{
    return name == NULL || (*name != '\0' && g_utf8_validate(name, -1, NULL)) ||
           fail_with(error, ERROR_BAD_REQUEST, "--user needs a name, in UTF-8");
}

static char *
type_password(GError **error)
{
    g_autofree char *password = g_strdup(getpass("Password: "));
    if (password == NULL || g_strcmp0(password, getpass("Again: ")) != 0)
        return fail_null(error, ERROR_BAD_REQUEST, "the password was not typed the same twice");
    return g_steal_pointer(&password);
}

/* The first line that is not empty. Its spaces are part of the password. */
static char *
read_password(GError **error)
{
    g_autofree char *line = NULL;
    size_t size = 0;
    for (ssize_t length; (length = getline(&line, &size, stdin)) > 0;) {
        if (!g_utf8_validate_len(line, (gsize)length, NULL))
            return fail_null(error, ERROR_BAD_REQUEST, "the password is not UTF-8; save its file as UTF-8");
        const char *start = line + (g_str_has_prefix(line, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
        if (strcspn(start, "\r\n") > 0)
            return g_strndup(start, strcspn(start, "\r\n"));
    }
    return fail_null(error, ERROR_BAD_REQUEST,
                     "give the password at a terminal, or as a line on standard input");
}

char *
user_input_password_hash(GError **error)
{
    g_autofree char *password = isatty(STDIN_FILENO) ? type_password(error) : read_password(error);
    return password != NULL ? password_hash(password, error) : NULL;
}
