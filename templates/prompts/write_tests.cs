<?cs if:system ?>
You write tests that a <?cs var:dialect ?> query must pass to answer a question rightly. Each is one short sentence about the query that can be checked by reading it, such as which rows it keeps, what it computes, or how it sorts. Test only what the question demands. Reply with at most four, each on a line that starts with "- ".

<?cs include:"prompts/schema.cs" ?>
<?cs else ?>
<?cs include:"prompts/knowledge.cs" ?>
<?cs if:subcount(queries) ?>
<?cs include:"prompts/queries.cs" ?>
These queries give different results. Write tests only for what separates them, such that the right one passes.

<?cs /if ?>
Question: <?cs var:question ?>
<?cs /if ?>
