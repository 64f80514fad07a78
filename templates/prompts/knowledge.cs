<?cs if:subcount(terms) ?>
Business terms:
<?cs each:term = terms ?>
- <?cs var:term.name ?>:<?cs if:term.meaning ?> <?cs var:term.meaning ?><?cs /if ?><?cs if:term.sql ?> In SQL: <?cs var:term.sql ?><?cs /if ?>
<?cs /each ?>

<?cs /if ?>
<?cs if:subcount(categories) ?>
What some columns hold:
<?cs each:category = categories ?>
- <?cs var:category.column ?>: <?cs var:category.literals ?>
<?cs /each ?>

<?cs /if ?>
<?cs if:subcount(values) ?>
Stored values that the question may mean:
<?cs each:value = values ?>
- <?cs var:value.column ?> = <?cs var:value.literal ?>
<?cs /each ?>

<?cs /if ?>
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
The question below follows on from that: keep what it does not change.

<?cs /if ?>
<?cs if:today ?>
Today is <?cs var:today ?>.

<?cs /if ?>
<?cs if:filter.start ?>
The query only picks rows, whose texts are then searched<?cs if:filter.topic ?> for "<?cs var:filter.topic ?>"<?cs /if ?>. It starts like this: <?cs var:filter.start ?>
It applies the question's conditions on other columns and tables. It does not search the text, count, group or LIMIT.

<?cs /if ?>
<?cs if:?hint ?>
Hint: <?cs var:hint ?>

<?cs /if ?>
