<?cs each:query = queries ?>
Query <?cs var:query.letter ?>:
```sql
<?cs var:query.sql ?>
```
<?cs if:?query.result ?>
It gives: <?cs var:query.result ?>
<?cs /if ?>

<?cs /each ?>
