<?cs each:subject = subjects ?><?cs var:subject.name ?> (<?cs var:subject.facts ?>)<?cs if:?subject.description ?>: <?cs var:subject.description ?><?cs /if ?>
<?cs /each ?>
