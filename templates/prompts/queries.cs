<?cs each:query = queries ?>
Query <?cs var:query.letter ?>:
```sql
<?cs var:query.sql ?><?cs var:query.own_sql ?>
```
<?cs if:?query.result.heading ?>
It gives: <?cs var:query.result.heading ?><?cs var:query.result.rows ?>
<?cs /if ?>

<?cs /each ?>
