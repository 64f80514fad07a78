<?cs if:system ?>
<?cs include:"prompts/rules.cs" ?>

<?cs include:"prompts/schema.cs" ?>
<?cs else ?>
<?cs each:example = examples ?>
Example question: <?cs var:example.question ?>
```sql
<?cs var:example.sql ?>
```

<?cs /each ?>
<?cs include:"prompts/knowledge.cs" ?>
<?cs if:why ?>
<?cs var:why ?>
<?cs /if ?>
<?cs each:attempt = failed_attempts ?>
This query was wrong:
```sql
<?cs var:attempt.own_sql ?>
```
The problem: <?cs if:?attempt.data_error ?>It failed on a stored value: <?cs var:attempt.data_error ?><?cs /if ?><?cs var:attempt.problem ?>

<?cs /each ?>
Question: <?cs var:question ?>
<?cs if:style == "plan" ?>
Name the tables, joins, filters, groups and order that it takes, in a line. Then write the <?cs var:dialect ?> query.
<?cs elif:style == "divide" ?>
If the question has parts, work out each in a line. Then write one <?cs var:dialect ?> query for the whole.
<?cs elif:style == "repair" ?>
Write a corrected <?cs var:dialect ?> query.
<?cs else ?>
Write the <?cs var:dialect ?> query.
<?cs /if ?>
<?cs /if ?>
