#include "catalog/people.h"

#include "base/array.h"
#include "base/text.h"
#include "english/names.h"

static const char people[] =
    "customer|client|user|person|employee|staff|member|student|author|patient|player|buyer|guest|rep|"
    "agent|owner|doctor|vet|nurse|driver|instructor|teacher|learner|tenant|subscriber|manager|donor|"
    "supporter|volunteer|worker|technician|engineer|mechanic|landlord|passenger|candidate|applicant|attendee|"
    "pupil";

/* Whatever the table is called, rows that have one of these are people. */
static const char *const personal_names[] = { "last_name", "lastname", "surname",
                                              "full_name", "fullname", NULL };

gboolean
table_holds_people(const Table *table)
{
    FOR_EACH (const char, synonym, table->synonyms) {
        if (name_ends_in(synonym, people))
            return TRUE;
    }
    FOR_EACH (const Column, column, table->columns) {
        if (text_choice(column->name, personal_names) >= 0)
            return TRUE;
    }
    return name_ends_in(table->name, people);
}

gboolean
column_names_people(const Column *column)
{
    const char *name = column->name;
    if (column->type != TYPE_TEXT)
        return FALSE;
    if (name_ends_in(name, people) || name_ends_in(name, "firstname|lastname|fullname|surname|forename"))
        return TRUE;
    if (name_ends_in(name, "name") &&
        (name_has_word(name, people) || name_has_word(name, "first|last|given|family|contact")))
        return TRUE;
    return (column->roles & ROLE_LABEL) && table_holds_people(column->table);
}

gboolean
column_holds_names(const Column *column)
{
    return (column->type == TYPE_TEXT && (column->roles & ROLE_LABEL)) || column_names_people(column);
}
