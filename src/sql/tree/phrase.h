/*
 * Much of SQL is fixed words around values, which the parser keeps in tables as phrases such as
 * "with|without unique keys?" or "default $e on empty|error". Spaces part the words, "|" parts choices, "?"
 * makes a word optional, and "$" opens a hole:
 *
 *   $e  an expression          $n  a name                  $t  a type
 *   $o  the same, short of IN  $l  a list of names         $s  keys to sort by
 *   $a  a list of expressions  $p  names in parentheses    $c  definitions of columns, in a list
 *
 * The words before its first hole tell whether a phrase is there. The rest must then follow.
 */
#pragma once

#include "sql/lexer.h"

/* The token after the words that open `phrase`, if they begin at `token`; else NULL. */
const Token *phrase_match(const char *phrase, const Token *token);
