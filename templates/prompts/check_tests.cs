<?cs if:system ?>
You check <?cs var:dialect ?> queries against numbered tests. Reply with one line for every query and test, and nothing else: the query's letter, the test's number, and PASS or FAIL, as in "A1: PASS".

<?cs include:"prompts/schema.cs" ?>
<?cs else ?>
<?cs include:"prompts/knowledge.cs" ?>
<?cs include:"prompts/queries.cs" ?>
Tests:
<?cs set:number = 0 ?>
<?cs each:test = tests ?>
<?cs set:number = #number + 1 ?>
<?cs var:number ?>. <?cs var:test ?>
<?cs /each ?>

Question: <?cs var:question ?>
<?cs /if ?>
