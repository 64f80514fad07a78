<?cs # Links to the terms that `answer` uses. ?>
<?cs if:subcount(answer.terms) && answer.status == "answered" ?>
<p class="definitions">Definition<?cs if:subcount(answer.terms) > 1 ?>s<?cs /if ?>: <?cs each:term = answer.terms ?><?cs
  if:!first(term) ?>, <?cs /if ?><a dir="auto" href="<?cs var:prefix ?>/sources/<?cs var:url_escape(answer.source) ?>/term?name=<?cs
  var:url_escape(term) ?>"><?cs var:term ?></a><?cs /each ?></p>
<?cs /if ?>
