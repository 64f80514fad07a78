#include "web/multipart.h"

#include "base/error.h"
#include "base/regex.h"

#define WINDOW_BYTES ((gsize)64 << 10) /* so also the limit on a part's headers */
#define MAX_PARTS 100

typedef struct {
    const FormReader *reader;
    char *window; /* the bytes that are read and not yet used */
    gsize count;
} Parsing;

static gboolean
read_more(Parsing *parsing, GError **error)
{
    if (parsing->count == WINDOW_BYTES)
        return fail_with(error, ERROR_BAD_REQUEST, "the headers of a part of the form are too long");
    gsize added = parsing->reader->read(parsing->reader->data, parsing->window + parsing->count,
                                        WINDOW_BYTES - parsing->count);
    parsing->count += added;
    return added > 0 || fail_with(error, ERROR_BAD_REQUEST, "the form ends before its last boundary");
}

static void
use_up(Parsing *parsing, gsize count)
{
    parsing->count -= count;
    memmove(parsing->window, parsing->window + count, parsing->count);
}

/* Moves past the next divider. What comes before it is handed on if it `is_field`. */
static gboolean
pass_divider(Parsing *parsing, const char *divider, gboolean is_field, GError **error)
{
    gsize length = strlen(divider);
    do {
        const char *found = memmem(parsing->window, parsing->count, divider, length);
        /* The window's end may be the start of a divider. */
        gsize before =
            found != NULL ? (gsize)(found - parsing->window) : parsing->count - MIN(parsing->count, length);
        if (is_field && !parsing->reader->take(parsing->reader->data, parsing->window, before, error))
            return FALSE;
        use_up(parsing, found != NULL ? before + length : before);
        if (found != NULL)
            return TRUE;
    } while (read_more(parsing, error));
    return FALSE;
}

static gboolean
begin_part(Parsing *parsing, GError **error)
{
    static Regex names = REGEX("(?m)^content-disposition:.*?; *name=\"?([^\";\\r]*)");
    static Regex file_names = REGEX("(?m)^content-disposition:.*?; *filename=\"?((?<=\")[^\"\\r]*|[^;\\r]*)");
    const char *gap = NULL;
    while ((gap = memmem(parsing->window, parsing->count, "\r\n\r\n", 4)) == NULL) {
        if (!read_more(parsing, error))
            return FALSE;
    }
    g_autofree char *head = g_utf8_make_valid(parsing->window, gap - parsing->window);
    use_up(parsing, (gsize)(gap - parsing->window) + 4);
    g_autofree char *name = regex_capture(&names, head);
    g_autofree char *file_name = regex_capture(&file_names, head);
    return parsing->reader->begin(parsing->reader->data, name != NULL ? name : "", file_name, error);
}

gboolean
multipart_read(const char *type, const FormReader *reader, GError **error)
{
    static Regex form = REGEX("^multipart/form-data *;.*\\bboundary=\"?([^\";]{1,70})");
    g_autofree char *boundary = g_str_is_ascii(type) ? regex_capture(&form, type) : NULL;
    if (boundary == NULL)
        return fail_with(error, ERROR_BAD_REQUEST, "send the file as multipart/form-data");
    g_autofree char *divider = g_strconcat("\r\n--", boundary, NULL);
    g_autofree char *window = g_malloc(WINDOW_BYTES);
    /* The first divider has no line before it. */
    Parsing parsing = { reader, window, g_strlcpy(window, "\r\n", WINDOW_BYTES) };
    for (guint parts = 0; parts <= MAX_PARTS; parts++) {
        if (!pass_divider(&parsing, divider, parts > 0, error))
            return FALSE;
        while (parsing.count < 2) {
            if (!read_more(&parsing, error))
                return FALSE;
        }
        if (memcmp(window, "--", 2) == 0)
            return TRUE;
        if (!begin_part(&parsing, error))
            return FALSE;
    }
    return fail_with(error, ERROR_BAD_REQUEST, "the form has more than %d fields", MAX_PARTS);
}

typedef struct {
    const GString *body;
    gsize read;
    const char *name;
    gboolean is_wanted; /* the field that began last */
    GString *found;
} Picking;

static gsize
read_body(gpointer data, char *bytes, gsize size)
{
    Picking *picking = data;
    gsize count = MIN(size, picking->body->len - picking->read);
    memcpy(bytes, picking->body->str + picking->read, count);
    picking->read += count;
    return count;
}

static gboolean
pick_field(gpointer data, const char *name, G_GNUC_UNUSED const char *file_name, G_GNUC_UNUSED GError **error)
{
    Picking *picking = data;
    picking->is_wanted = picking->found->len == 0 && g_str_equal(name, picking->name);
    return TRUE;
}

static gboolean
pick_bytes(gpointer data, const char *bytes, gsize count, G_GNUC_UNUSED GError **error)
{
    const Picking *picking = data;
    if (picking->is_wanted)
        g_string_append_len(picking->found, bytes, (gssize)count);
    return TRUE;
}

GBytes *
multipart_field(const char *type, const GString *body, const char *name, GError **error)
{
    g_autoptr(GString) found = g_string_new(NULL);
    Picking picking = { body, .name = name, .found = found };
    return multipart_read(type, &(FormReader){ read_body, pick_field, pick_bytes, &picking }, error)
               ? g_string_free_to_bytes(g_steal_pointer(&found))
               : NULL;
}
