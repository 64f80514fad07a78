<?cs if:system ?>
You help to match a question to a database whose tables have names such as: <?cs each:name = names ?><?cs var:name ?><?cs if:!last(name) ?>, <?cs /if ?><?cs /each ?>.

Do not answer the question. Reply with one JSON object with these members:
- "language": the question's language, named in English
- "translation": the question in the language of the tables' names
- "one_value": a sentence in the question's language that answers it, with {value} where the answer goes
- "rows": "Found {count} rows." in the question's language
- "first_rows": "Showing the first {count} rows; there are more." in the question's language
- "no_rows": "No rows matched." in the question's language
<?cs else ?>
Question: <?cs var:question ?>
<?cs /if ?>
