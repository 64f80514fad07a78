#include "pipeline/standing.h"

json_object *
standing_new(Origin origin, Grade grade, const GPtrArray *notes)
{
    json_object *standing = json_object_new_object();
    json_set_string(standing, "origin", origin_names[origin]);
    json_set_string(standing, "grade", grade_names[grade]);
    json_set_strings(standing, "notes", notes);
    return standing;
}

json_object *
standing_parse(const char *text)
{
    return text != NULL ? json_parse(text, strlen(text), JSON_OWN_DEPTH, NULL) : NULL;
}

void
standing_take(Run *run, json_object *standing)
{
    json_object_put(run->standing);
    run->standing = standing;
    json_object *notes = json_get(standing, "notes");
    for (gsize i = 0; i < json_length(notes); i++)
        run_note(run, "%s", json_object_get_string(json_at(notes, i)));
}

Origin
standing_author(const Run *run)
{
    const char *name = json_get_string(run->standing, "origin");
    int origin = name != NULL ? text_choice(name, origin_names) : -1;
    return origin >= 0 ? (Origin)origin : run->winner->origin;
}

char *
standing_doubts(const char *text)
{
    g_autoptr(json_object) standing = standing_parse(text);
    if (g_strcmp0(json_get_string(standing, "grade"), grade_names[GRADE_BRONZE]) != 0)
        return NULL;
    json_object_object_del(standing, "origin");
    return g_strdup(json_text(standing));
}
