/* Azure OpenAI, under /openai/v1 or, with an API version, under /openai/deployments/NAME. */
#include "model/endpoint.h"
#include "model/reply.h"

#define DEPLOYMENTS "/openai/deployments/"
#define DEFAULT_API_VERSION "2024-10-21"

static void
complete_base(Endpoint *endpoint, gboolean versioned)
{
    if (strstr(endpoint->path->str, DEPLOYMENTS) != NULL || g_str_has_suffix(endpoint->path->str, "/v1"))
        return;
    endpoint_trim_path(endpoint, "/openai");
    g_string_append(endpoint->path, versioned ? DEPLOYMENTS : "/openai/v1");
    if (versioned)
        g_string_append_uri_escaped(endpoint->path, endpoint->model->name, NULL, FALSE);
}

static void
azure_address(Endpoint *endpoint, Task task)
{
    const char *version = endpoint->model->api_version;
    gboolean url_has_version = strstr(endpoint->query->str, "api-version=") != NULL;
    endpoint_trim_path(endpoint, openai_path(task));
    complete_base(endpoint, version != NULL || url_has_version);
    g_string_append(endpoint->path, openai_path(task));

    if (version == NULL && strstr(endpoint->path->str, DEPLOYMENTS) != NULL)
        version = DEFAULT_API_VERSION;
    if (version != NULL && !url_has_version) {
        g_string_append(endpoint->query, endpoint->query->len > 0 ? "&api-version=" : "api-version=");
        g_string_append_uri_escaped(endpoint->query, version, NULL, FALSE);
    }

    /* An Entra token is a JSON Web Token, which has dots; an API key has none. */
    if (endpoint->key != NULL && strchr(endpoint->key, '.') != NULL)
        endpoint_add_bearer(endpoint);
    else
        endpoint_add_header(endpoint, "api-key", endpoint->key);
}

static void
azure_read(Reply *reply, json_object *event)
{
    openai_read(reply, event);
    /* Azure's content filter may still object after "stop", so only the end of the stream counts. */
    reply->stopped = FALSE;
}

const Protocol protocol_azure = {
    .embeds = TRUE,
    .address = azure_address,
    .write = openai_write,
    .read = azure_read,
};
