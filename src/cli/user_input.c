#include "cli/user_input.h"

#include <stdio.h>
#include <unistd.h>

#include "base/text.h"
#include "web/account/password.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define NAME_MAX_CHARS 200

gboolean
user_input_check_operands(const Invocation *invocation, const Command *command, guint least, guint most,
                          GError **error)
{
    guint count = g_strv_length(invocation->operands);
    if (count < least || count > most)
        return fail_with(error, ERROR_BAD_REQUEST, "usage: rowsay %s [OPTION...] %s", command->name,
                         command->operands);
    for (guint i = 0; i < count; i++) {
        if (!g_utf8_validate(invocation->operands[i], -1, NULL))
            return fail_with(error, ERROR_BAD_REQUEST, "\"%s\" is not UTF-8", invocation->operands[i]);
    }
    return TRUE;
}

gboolean
user_input_check_name(const char *name, GError **error)
{
    g_autofree char *squeezed = text_squeeze(name);
    if (*name == '\0' || g_utf8_strlen(name, -1) > NAME_MAX_CHARS || !g_str_equal(name, squeezed) ||
        g_regex_match_simple("[,*\\p{C}]", name, 0, 0))
        return fail_with(
            error, ERROR_BAD_REQUEST,
            "a user's name has from 1 to %d characters, with no comma, star, unseen character or stray space",
            NAME_MAX_CHARS);
    return TRUE;
}

static char *
type_password(GError **error)
{
    g_autofree char *password = g_strdup(getpass("Password: "));
    if (password == NULL || g_strcmp0(password, getpass("Again: ")) != 0)
        return fail_null(error, ERROR_BAD_REQUEST, "the password was not typed the same twice");
    return g_steal_pointer(&password);
}

static char *
read_password(GError **error)
{
    char line[PASSWORD_MAX_CHARS * 4 + 8];
    if (fgets(line, sizeof line, stdin) == NULL)
        return fail_null(error, ERROR_BAD_REQUEST,
                         "give the password at a terminal, or as a line on standard input");
    line[strcspn(line, "\r\n")] = '\0';
    return g_strdup(line + (g_str_has_prefix(line, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0));
}

char *
user_input_password_hash(GError **error)
{
    g_autofree char *password = isatty(STDIN_FILENO) ? type_password(error) : read_password(error);
    return password != NULL ? password_hash(password, error) : NULL;
}
