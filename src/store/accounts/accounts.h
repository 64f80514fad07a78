/* The users whom Rowsay knows: those with a password, and those whom a proxy has named. */
#pragma once

#include "base/json.h"
#include "base/user.h"
#include "store/store.h"

typedef struct {
    char *name;
    GStrv groups;        /* never NULL; behind a proxy, those that it last sent */
    char *password_hash; /* or NULL */
    char *address;       /* for mail, as an operator or the proxy gave it; or NULL */
    gboolean known;
    gboolean removed; /* nothing may be done in this name any more */
} Account;

/* NULL only if the store fails. A name that was never seen has no groups, and is not `known`. */
Account *account_find(Store *store, const char *name, GError **error);
void account_free(Account *account);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Account, account_free)

/* For a query that joins `users`, and starts with these columns. */
#define ACCOUNT_COLUMNS "users.name, group_names, password_hash, removed_at, users.address"
#define ACCOUNT_COLUMN_COUNT 5
Account *account_from_row(const StoreRows *rows);

/* It lives as long as `account`. */
User account_user(const Account *account);

/* Fails with ERROR_NOT_FOUND for an unknown or a removed user. */
gboolean account_check(Store *store, const char *name, GError **error);

/*
 * An array of {name, groups, address, has_password, keys, created_at, removed_at}, by name. The caller frees
 * it.
 */
json_object *accounts_list(Store *store, GError **error);

/* The groups in a list with commas: trimmed, sorted, and each once. The caller frees them. */
GStrv account_parse_groups(const char *list);

/* Makes the user if there is none. A removed one stays as it is. */
gboolean account_put_groups(Store *store, const char *name, GStrv groups, GError **error);

/* `address` may be NULL. It is ERROR_NOT_FOUND if there is no such user, or a removed one. */
gboolean account_set_address(Store *store, const char *name, const char *address, GError **error);

/*
 * The names of the users, removed ones too, whose mailbox `address` may be: it is their address or their
 * name, or their name at `domain`, which may be NULL. Letter case is ignored. The caller frees them.
 */
GStrv accounts_at_address(Store *store, const char *address, const char *domain, GError **error);

/* Ends the user's sessions. It is ERROR_NOT_FOUND if there is no such user, or a removed one. */
gboolean account_set_password(Store *store, const char *name, const char *password_hash, GError **error);

/* The same, but ERROR_CONFLICT if the password has changed since `account` was read. */
gboolean account_replace_password(Store *store, const Account *account, const char *password_hash,
                                  GError **error);

/*
 * Deletes the user's password, groups, sessions, keys and schedules. The rest stays, and so does the name:
 * whoever got it next would own the conversations and the runs. An unknown name is ERROR_NOT_FOUND.
 */
gboolean account_remove(Store *store, const char *name, GError **error);

/* Lets a removed user in again. Any other name is ERROR_NOT_FOUND. */
gboolean account_restore(Store *store, const char *name, GError **error);
