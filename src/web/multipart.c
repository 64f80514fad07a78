#include "web/multipart.h"

#include "base/error.h"
#include "base/regex.h"

#define MAX_HEAD_BYTES 8192

static gboolean
head_names(const char *head, gsize length, const char *name)
{
    static Regex disposition = REGEX("(?m)^content-disposition: *form-data *; *name=\"?([^\";\\r]*)");
    g_autofree char *text = g_utf8_make_valid(head, (gssize)MIN(length, MAX_HEAD_BYTES));
    g_autofree char *own = regex_capture(&disposition, text);
    return g_strcmp0(own, name) == 0;
}

GBytes *
multipart_field(const char *type, const GString *body, const char *name, GError **error)
{
    static Regex form = REGEX("^multipart/form-data *;.*\\bboundary=\"?([^\";]{1,70})");
    g_autofree char *boundary = g_str_is_ascii(type) ? regex_capture(&form, type) : NULL;
    if (boundary == NULL)
        return fail_null(error, ERROR_BAD_REQUEST, "send the file as multipart/form-data");
    g_autofree char *divider = g_strconcat("\r\n--", boundary, NULL);
    gsize length = strlen(divider);
    const char *end = body->str + body->len;
    /* The first divider has no line before it. */
    const char *at = memmem(body->str, body->len, divider + 2, length - 2);
    for (at = at != NULL ? at + length - 2 : NULL; at != NULL && !(at[0] == '-' && at[1] == '-');) {
        const char *next = memmem(at, (gsize)(end - at), divider, length);
        const char *gap = next != NULL ? memmem(at, (gsize)(next - at), "\r\n\r\n", 4) : NULL;
        if (gap != NULL && head_names(at, (gsize)(gap - at), name))
            return g_bytes_new_static(gap + 4, (gsize)(next - gap - 4));
        at = next != NULL ? next + length : NULL;
    }
    return at != NULL ? g_bytes_new_static("", 0)
                      : fail_null(error, ERROR_BAD_REQUEST, "the form ends before its last boundary");
}
