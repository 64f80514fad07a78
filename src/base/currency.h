/* Currencies, by their ISO 4217 codes. The strings are never freed. */
#pragma once

#include <glib.h>

/* The code for "eur", "€" or "euros"; or NULL. */
const char *currency_find(const char *word);

/* The one currency that prose such as "Money is in euros." names; NULL if it names none, or several. */
const char *currency_stated_in(const char *prose);

/* What stands before an amount: "€", "CA$", or "CHF" and a space. */
const char *currency_sign(const char *code);

/* 2, or 0 for a currency such as the yen. Takes NULL. */
int currency_decimals(const char *code);
