/* Guesses at what should stay out of the index or out of prompts. The sure way is the role `hidden`. */
#pragma once

#include "sql/schema.h"

/* By its name: a credential that `show` names, or what might be one. None of its values is kept. */
gboolean column_is_secret(const Column *column);

/* By its name: a way to reach a person. Its values can be found, but are no examples. */
gboolean column_is_contact(const Column *column);

/* By its shape: a hash, a key or a token. */
gboolean value_is_secret(const char *value);

/* By its shape: an e-mail address or a phone number. */
gboolean value_is_contact(const char *value);
