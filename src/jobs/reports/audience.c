#include "jobs/reports/audience.h"

#include "base/address.h"
#include "base/array.h"
#include "base/text.h"
#include "jobs/work.h"

#define NAME_SHOWN_CHARS 80

char *
recipient_label(json_object *recipient)
{
    return g_strconcat(recipient_kind(recipient) == RECIPIENT_CHANNEL ? "#" : "",
                       json_get_string(recipient, "name"), NULL);
}

char *
audience_address_of(const Settings *settings, const Account *account)
{
    if (account->address != NULL || account->name == NULL)
        return g_strdup(account->address);
    if (address_is_valid(account->name))
        return g_strdup(account->name);
    const char *domain = settings->mail.user_domain;
    g_autofree char *address = domain != NULL ? g_strconcat(account->name, "@", domain, NULL) : NULL;
    return address != NULL && address_is_valid(address) ? g_steal_pointer(&address) : NULL;
}

gboolean
audience_may_post(const ChannelSettings *channel, User user)
{
    return (channel->members.users[0] == NULL && channel->members.groups[0] == NULL) ||
           user_is_among(user, &channel->members);
}

static const ChannelSettings *
find_channel(const Settings *settings, const char *name, User owner, GError **error)
{
    FOR_EACH (const ChannelSettings, channel, settings->channels) {
        if (g_ascii_strcasecmp(channel->head.name, name) == 0 && audience_may_post(channel, owner))
            return channel;
    }
    return fail_null(error, ERROR_FORBIDDEN,
                     "the settings have no such channel that is open to the report's owner");
}

/* Only a user whom Rowsay has seen has known groups, and so known rights. */
static char *
address_of_user(const Settings *settings, const Account *account, GError **error)
{
    if (settings->server.auth == AUTH_NONE)
        return fail_null(error, ERROR_FORBIDDEN,
                         "nobody signs in here, so there are no users; give an address");
    if (!account->known)
        return fail_null(error, ERROR_FORBIDDEN, "Rowsay knows no user of that name%s",
                         settings->server.auth == AUTH_PROXY ? "; a new one must visit it once" : "");
    if (settings->server.auth == AUTH_LOCAL && account->password_hash == NULL)
        return fail_null(error, ERROR_FORBIDDEN, "that user has no password, and so cannot sign in");
    char *address = audience_address_of(settings, account);
    return address != NULL ? address
                           : fail_null(error, ERROR_FORBIDDEN,
                                       "that user has no mail address; an administrator can set one");
}

static GStrv
users_at(const Services *services, const char *address, GError **error)
{
    if (services->settings->server.auth == AUTH_NONE)
        return g_new0(char *, 1);
    return accounts_at_address(services->store, address, services->settings->mail.user_domain, error);
}

/* A user's mailbox never counts as an outsider's, or it would get the owner's view in place of the user's
 * own. */
static char *
address_of_outsider(const Services *services, const char *address, GError **error)
{
    if (!address_is_valid(address))
        return fail_null(error, ERROR_FORBIDDEN, "write the address alone, in ASCII, as in ana@example.com");
    g_auto(GStrv) users = users_at(services, address, error);
    if (users == NULL)
        return NULL;
    if (users[0] != NULL)
        return fail_null(error, ERROR_FORBIDDEN, "that is the address of %s; give the user's name instead",
                         users[1] != NULL ? "several users" : "a user");
    for (GStrv domain = services->settings->mail.domains; *domain != NULL; domain++) {
        if (address_is_at(address, *domain))
            return g_strdup(address);
    }
    return fail_null(error, ERROR_FORBIDDEN,
                     "it is no user's address, and the settings do not allow mail to its domain");
}

Addressee *
addressee_find(Services *services, const char *owner, json_object *recipient, GError **error)
{
    const Settings *settings = services->settings;
    const char *name = json_get_string(recipient, "name");
    RecipientKind kind = recipient_kind(recipient);
    if (kind != RECIPIENT_CHANNEL && settings->mail.url == NULL)
        return fail_null(error, ERROR_FORBIDDEN, "the settings have no [mail] section");

    g_autoptr(Addressee) addressee = g_new0(Addressee, 1);
    addressee->is_other_user = kind == RECIPIENT_USER && g_strcmp0(name, owner) != 0;
    addressee->reader = work_find_owner(services->store, kind == RECIPIENT_USER ? name : owner, error);
    if (addressee->reader == NULL)
        return NULL;
    if (kind == RECIPIENT_CHANNEL)
        addressee->channel = find_channel(settings, name, account_user(addressee->reader), error);
    else if (kind == RECIPIENT_USER)
        addressee->address = address_of_user(settings, addressee->reader, error);
    else
        addressee->address = address_of_outsider(services, name, error);
    return addressee->channel != NULL || addressee->address != NULL ? g_steal_pointer(&addressee) : NULL;
}

void
addressee_free(Addressee *addressee)
{
    g_clear_pointer(&addressee->reader, account_free);
    g_free(addressee->address);
    g_free(addressee);
}

static json_object *
recipient_new(RecipientKind kind, const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    json_object *recipient = json_object_new_object();
    json_set_string(recipient, "kind", recipient_kind_names[kind]);
    json_set_string(recipient, "name", kind == RECIPIENT_USER ? name : lower);
    return recipient;
}

/* A user's name or address stands for that user. */
static json_object *
read_person(const Services *services, const char *typed, GError **error)
{
    if (strchr(typed, '@') == NULL)
        return recipient_new(RECIPIENT_USER, typed);
    g_auto(GStrv) users = users_at(services, typed, error);
    if (users == NULL)
        return NULL;
    if (g_strv_contains((const char *const *)users, typed))
        return recipient_new(RECIPIENT_USER, typed);
    return g_strv_length(users) == 1 ? recipient_new(RECIPIENT_USER, users[0])
                                     : recipient_new(RECIPIENT_ADDRESS, typed);
}

static gboolean
is_among(json_object *recipient, json_object *recipients)
{
    for (gsize i = 0; i < json_length(recipients); i++) {
        json_object *other = json_at(recipients, i);
        if (recipient_kind(other) == recipient_kind(recipient) &&
            g_str_equal(json_get_string(other, "name"), json_get_string(recipient, "name")))
            return TRUE;
    }
    return FALSE;
}

gboolean
audience_refuse(json_object *recipient, const GError *failure, GError **error)
{
    if (!error_is(failure, ERROR_FORBIDDEN)) {
        g_propagate_error(error, g_error_copy(failure));
        return FALSE;
    }
    g_autofree char *label = recipient_label(recipient);
    g_autofree char *shown = text_shorten(label, NAME_SHOWN_CHARS);
    return fail_with(error, ERROR_BAD_REQUEST, "it cannot be sent to %s: %s", shown, failure->message);
}

static gboolean
check_newcomer(Services *services, const char *owner, json_object *recipient, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(Addressee) addressee = addressee_find(services, owner, recipient, &failure);
    return addressee != NULL || audience_refuse(recipient, failure, error);
}

/* Adds the channels, or else the people, that `typed` names; if that is NULL, those of `present`. */
static gboolean
add_part(const Services *services, json_object *wanted, gboolean of_channels, json_object *typed,
         json_object *present, GError **error)
{
    for (gsize i = 0; typed == NULL && i < json_length(present); i++) {
        if ((recipient_kind(json_at(present, i)) == RECIPIENT_CHANNEL) == of_channels)
            json_object_array_add(wanted, json_object_get(json_at(present, i)));
    }
    for (gsize i = 0; i < json_length(typed); i++) {
        const char *name = json_object_get_string(json_at(typed, i));
        g_autoptr(json_object) recipient =
            of_channels ? recipient_new(RECIPIENT_CHANNEL, name) : read_person(services, name, error);
        if (recipient == NULL)
            return FALSE;
        if (!is_among(recipient, wanted))
            json_object_array_add(wanted, g_steal_pointer(&recipient));
    }
    return TRUE;
}

json_object *
audience_read(Services *services, const char *owner, json_object *to, json_object *channels,
              json_object *present, GError **error)
{
    g_autoptr(json_object) wanted = json_object_new_array();
    gboolean is_short = json_length(to) + json_length(channels) <= RECIPIENTS_MAX;
    if (is_short && (!add_part(services, wanted, FALSE, to, present, error) ||
                     !add_part(services, wanted, TRUE, channels, present, error)))
        return NULL;
    if (!is_short || json_length(wanted) > RECIPIENTS_MAX)
        return fail_null(error, ERROR_BAD_REQUEST, "a report may have %d recipients", RECIPIENTS_MAX);
    if (json_length(wanted) == 0)
        return fail_null(error, ERROR_BAD_REQUEST, "say whom to send it to: at least one person or channel");
    for (gsize i = 0; i < json_length(wanted); i++) {
        if (!is_among(json_at(wanted, i), present) &&
            !check_newcomer(services, owner, json_at(wanted, i), error))
            return NULL;
    }
    return g_steal_pointer(&wanted);
}
