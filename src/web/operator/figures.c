#include "web/operator/figures.h"

#include <linkhash.h>

#include "base/text.h"
#include "web/page.h"

static void
set_money(json_object *shown, const char *key, double amount)
{
    g_autofree char *digits = g_strdup_printf("%.*f", amount > 0 && amount < 0.1 ? 4 : 2, amount);
    g_autofree char *grouped = text_group_digits(digits);
    json_set_string(shown, key, grouped);
}

void
figures_show(json_object *entry)
{
    json_object *shown = json_object_new_object();
    json_object_object_foreach(entry, key, value)
    {
        if (!json_object_is_type(value, json_type_int) && !json_object_is_type(value, json_type_double))
            continue;
        if (g_str_has_suffix(key, "ms"))
            page_set_duration(shown, key, json_object_get_double(value));
        else if (g_str_equal(key, "cost"))
            set_money(shown, key, json_object_get_double(value));
        else
            page_set_count(shown, key, json_object_get_int64(value));
    }
    json_set(entry, "shown", shown);
}

void
figures_show_each(json_object *entries)
{
    for (gsize i = 0; i < json_length(entries); i++)
        figures_show(json_at(entries, i));
}
