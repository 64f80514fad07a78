<?cs if:about ?>
About this database: <?cs var:about ?>

<?cs /if ?>
<?cs var:schema ?>
<?cs if:left_out ?>
-- The database has <?cs var:left_out ?> more tables, which are not shown.

<?cs /if ?>
<?cs if:subcount(glossary) ?>
What words mean in this business:
<?cs each:term = glossary ?>
- <?cs var:term.name ?>:<?cs if:term.meaning ?> <?cs var:term.meaning ?><?cs /if ?><?cs if:term.sql ?> In SQL: <?cs var:term.sql ?><?cs /if ?>
<?cs /each ?>
<?cs /if ?>
