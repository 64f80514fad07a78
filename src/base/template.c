#include "base/template.h"

#include <ClearSilver.h>
#include <linkhash.h>
#include <pthread.h>
#include <stdatomic.h>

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

/* A line with only an `if`, an `each` or their like leaves no blank line. ClearSilver frees the copy. */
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

static const Asset *
find(const char *name)
{
    g_autofree char *path = g_strconcat("templates/", name, NULL);
    return asset_find(path);
}

static NEOERR *
load(G_GNUC_UNUSED void *context, G_GNUC_UNUSED HDF *hdf, const char *name, char **contents)
{
    const Asset *asset = find(name);
    if (asset == NULL)
        return nerr_raise(NERR_ASSERT, "there is no template %s", name);
    *contents = copy_without_command_lines(asset->bytes);
    return STATUS_OK;
}

static NEOERR *
append(void *out, char *text)
{
    g_string_append(out, text);
    return STATUS_OK;
}

static NEOERR *
url_escape(const char *text, char **escaped)
{
    *escaped = g_uri_escape_string(text, NULL, FALSE);
    return STATUS_OK;
}

static NEOERR *
parse(const char *name, TemplateKind kind, HDF *hdf, CSPARSE **parsed)
{
    NEOERR *failure = hdf_set_value(hdf, "Config.VarEscapeMode", kind == TEMPLATE_HTML ? "html" : "none");
    if (failure == STATUS_OK)
        failure = cs_init(parsed, hdf);
    if (failure != STATUS_OK)
        return failure;
    cs_register_fileload(*parsed, NULL, load);
    failure = cs_register_strfunc(*parsed, "url_escape", url_escape);
    return failure != STATUS_OK ? failure : cs_parse_file(*parsed, name);
}

/*
 * Parsing costs several times what rendering does, but threads cannot share a parsed template. So one parsed
 * copy of each template is kept for each TemplateKind. A thread takes it while it renders and then puts it
 * back; a thread that finds none parses its own.
 */
static struct {
    CSPARSE *_Atomic of_kind[2];
} * spares;

static void
set_up(void)
{
    NEOERR *failure = nerr_init();
    nerr_ignore(&failure);
    gsize count = 0;
    while (assets[count].path != NULL)
        count++;
    spares = g_malloc0_n(count, sizeof *spares);
}

static NEOERR *
render(const char *name, TemplateKind kind, HDF *hdf, GString *out)
{
    const Asset *asset = find(name);
    if (asset == NULL)
        return nerr_raise(NERR_ASSERT, "there is no such template");
    CSPARSE *_Atomic *spare = &spares[asset - assets].of_kind[kind];
    CSPARSE *parsed = atomic_exchange(spare, NULL);
    NEOERR *failure = parsed == NULL ? parse(name, kind, hdf, &parsed) : STATUS_OK;
    if (failure == STATUS_OK) {
        parsed->hdf = hdf;
        failure = cs_render(parsed, out, append);
        parsed->hdf = NULL;
    }
    if (failure == STATUS_OK)
        parsed = atomic_exchange(spare, parsed);
    cs_destroy(&parsed);
    return failure;
}

gboolean
template_render(const char *name, TemplateKind kind, json_object *data, GString *out, GError **error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, set_up);

    HDF *hdf = NULL;
    NEOERR *failure = hdf_init(&hdf);
    if (failure == STATUS_OK)
        failure = fill_children(hdf, data);
    if (failure == STATUS_OK)
        failure = render(name, kind, hdf, out);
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
