#include "base/template.h"

#include <ClearSilver.h>
#include <linkhash.h>
#include <pthread.h>

#include "base/assets.h"
#include "base/error.h"

static NEOERR *fill(HDF *parent, const char *key, json_object *value);

static NEOERR *
fill_children(HDF *node, json_object *value)
{
    NEOERR *failure = STATUS_OK;
    if (json_object_is_type(value, json_type_object)) {
        struct json_object_iter member;
        json_object_object_foreachC (value, member) {
            if (failure == STATUS_OK)
                failure = fill(node, member.key, member.val);
        }
    }
    for (gsize i = 0; i < json_length(value) && failure == STATUS_OK; i++) {
        char key[24];
        g_snprintf(key, sizeof key, "%zu", i);
        failure = fill(node, key, json_at(value, i));
    }
    return failure;
}

static NEOERR *
fill(HDF *parent, const char *key, json_object *value)
{
    switch (json_object_get_type(value)) {
    case json_type_null:
        return STATUS_OK;
    case json_type_boolean:
        return json_object_get_boolean(value) ? hdf_set_value(parent, key, "1") : STATUS_OK;
    case json_type_object:
    case json_type_array: {
        HDF *node = NULL;
        NEOERR *failure = hdf_get_node(parent, key, &node);
        return failure != STATUS_OK ? failure : fill_children(node, value);
    }
    default:
        return hdf_set_value(parent, key, json_object_get_string(value));
    }
}

static gboolean
holds_only_a_command(const char *line, gsize length)
{
    const char *tag = line + strspn(line, " ");
    const char *close = strstr(tag, "?>");
    return g_str_has_prefix(tag, "<?cs ") && !g_str_has_prefix(tag, "<?cs var:") && close != NULL &&
           close + 2 == line + length;
}

/* A line with only an `if`, an `each` or their like leaves no blank line behind. ClearSilver frees the copy.
 */
static char *
copy_without_command_lines(const char *source)
{
    char *copy = malloc(strlen(source) + 1);
    char *end = copy;
    while (*source != '\0') {
        gsize length = strcspn(source, "\n");
        gsize with_newline = length + (source[length] == '\n');
        gboolean command = holds_only_a_command(source, length);
        gsize indent = command ? strspn(source, " ") : 0;
        end = mempcpy(end, source + indent, (command ? length : with_newline) - indent);
        source += with_newline;
    }
    *end = '\0';
    return copy;
}

static NEOERR *
load(G_GNUC_UNUSED void *context, G_GNUC_UNUSED HDF *hdf, const char *name, char **contents)
{
    g_autofree char *path = g_strconcat("templates/", name, NULL);
    const Asset *asset = asset_find(path);
    if (asset == NULL)
        return nerr_raise(NERR_ASSERT, "there is no %s", path);
    *contents = copy_without_command_lines(asset->bytes);
    return STATUS_OK;
}

static NEOERR *
append(void *out, char *text)
{
    g_string_append(out, text);
    return STATUS_OK;
}

/* A parsed template is tied to its data and cannot be shared between threads, so each use parses anew. */
static NEOERR *
render(HDF *hdf, const char *name, GString *out)
{
    CSPARSE *parser = NULL;
    NEOERR *failure = cs_init(&parser, hdf);
    if (failure != STATUS_OK)
        return failure;
    cs_register_fileload(parser, NULL, load);
    failure = cs_parse_file(parser, name);
    if (failure == STATUS_OK)
        failure = cs_render(parser, out, append);
    cs_destroy(&parser);
    return failure;
}

static void
register_errors(void)
{
    NEOERR *failure = nerr_init();
    nerr_ignore(&failure);
}

gboolean
template_render(const char *name, TemplateKind kind, json_object *data, GString *out, GError **error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, register_errors);

    HDF *hdf = NULL;
    NEOERR *failure = hdf_init(&hdf);
    if (failure == STATUS_OK)
        failure = fill_children(hdf, data);
    if (failure == STATUS_OK)
        failure = hdf_set_value(hdf, "Config.VarEscapeMode", kind == TEMPLATE_HTML ? "html" : "none");
    if (failure == STATUS_OK)
        failure = render(hdf, name, out);
    hdf_destroy(&hdf);
    if (failure == STATUS_OK)
        return TRUE;

    STRING reason;
    string_init(&reason);
    nerr_error_string(failure, &reason);
    g_set_error(error, ROWSAY_ERROR, ERROR_INTERNAL, "cannot render %s: %s", name, reason.buf);
    string_clear(&reason);
    nerr_ignore(&failure);
    return FALSE;
}
