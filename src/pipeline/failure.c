#include "pipeline/failure.h"

#include "base/error.h"

json_object *
failure_describe(const GError *failure)
{
    g_autofree char *detail = g_utf8_make_valid(failure->message, -1);
    json_object *description = json_object_new_object();
    json_set_string(description, "code", error_kind(failure)->code);
    json_set_string(description, "detail", detail);
    return description;
}
