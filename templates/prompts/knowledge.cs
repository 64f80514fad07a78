<?cs def:findings(terms_found, categories_found, profiles_found, values_found) ?>
<?cs if:subcount(terms_found) ?>
Business terms:
<?cs each:term = terms_found ?>
- <?cs var:term.name ?>:<?cs if:term.meaning ?> <?cs var:term.meaning ?><?cs /if ?><?cs if:term.sql ?> In SQL: <?cs var:term.sql ?><?cs /if ?>
<?cs /each ?>

<?cs /if ?>
<?cs if:subcount(categories_found) || subcount(profiles_found) ?>
What some columns held when they were last sampled. There may be newer rows.
<?cs each:category = categories_found ?>
- <?cs var:category.column ?>: <?cs var:category.literals ?>
<?cs /each ?>
<?cs each:profile = profiles_found ?>
- <?cs var:profile.column ?>: <?cs var:profile.facts ?>
<?cs /each ?>

<?cs /if ?>
<?cs if:subcount(values_found) ?>
Stored values that the words may mean:
<?cs each:value = values_found ?>
- <?cs var:value.column ?> = <?cs var:value.literal ?><?cs if:?value.resembles ?> (only resembles "<?cs var:value.resembles ?>": if it may be somebody or something else, ask)<?cs /if ?>
<?cs /each ?>

<?cs /if ?>
<?cs /def ?>
<?cs call:findings(terms, categories, profiles, values) ?>
<?cs if:subcount(facts) ?>
The user has said:
<?cs each:fact = facts ?>
- <?cs var:fact ?>
<?cs /each ?>

<?cs /if ?>
<?cs if:subcount(earlier) ?>
<?cs each:turn = earlier ?>
Earlier question: <?cs var:turn.question ?>
<?cs if:turn.sql ?>
```sql
<?cs var:turn.sql ?>
```
<?cs /if ?>
<?cs /each ?>
<?cs if:is_follow_up ?>
The question below follows on from that: keep what it does not change.
<?cs else ?>
The question below may follow on from that, or be a new one. If it builds on it, keep what it does not change, and add the line "FOLLOW-UP" after your query. If it is complete by itself, take nothing from the above.
<?cs /if ?>

<?cs /if ?>
<?cs if:today ?>
Today is <?cs var:today ?>.<?cs if:offset ?> Days go by the time at <?cs var:offset ?>.<?cs /if ?><?cs if:fiscal_start ?> The fiscal year starts with month <?cs var:fiscal_start ?>, and is named after the year in which it ends.<?cs /if ?>

<?cs /if ?>
<?cs if:asks_why ?>
The question asks why a figure changed. The comparison and its breakdown are made afterwards, so the query gives only that figure for the later period: one row with one column.
<?cs /if ?>
<?cs if:filter.start ?>
The query only picks rows, whose texts are then searched<?cs if:filter.topic ?> for "<?cs var:filter.topic ?>"<?cs /if ?>. It starts like this: <?cs var:filter.start ?>
It applies the question's conditions on other columns and tables. It does not search the text, count, group or LIMIT.

<?cs /if ?>
<?cs if:?hint ?>
Hint: <?cs var:hint ?>

<?cs /if ?>
<?cs each:look = looks ?>
You asked for <?cs var:look.request ?>
<?cs if:look.found.schema ?>
<?cs var:look.found.schema ?>
<?cs call:findings(look.found.terms, look.found.categories, look.found.profiles, look.found.values) ?>
<?cs else ?>
<?cs var:look.problem ?><?cs var:look.data_error ?><?cs var:look.result.heading ?><?cs var:look.result.rows ?>

<?cs /if ?>
<?cs if:look.is_last ?>
That was your last look. Answer from what you have.

<?cs /if ?>
<?cs /each ?>
