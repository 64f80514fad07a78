<?cs include:"pages/top.cs" ?>
<h1>Shared links</h1>
<p class="lead">Whoever is signed in and has one of these can run its query, with their own rights.</p>
<?cs if:subcount(links) ?>
<ul class="entries">
  <?cs each:link = links ?>
  <li>
    <div><a href="<?cs var:prefix ?>/links/<?cs var:link.id ?>" dir="auto"><?cs var:link.question ?></a>
      <small>Shared <?cs call:ago(link.created_at) ?> · <?cs var:link.source ?></small></div>
    <form method="post" action="<?cs var:prefix ?>/links/<?cs var:link.id ?>/revoke">
      <button class="plain"><?cs call:icon("bin") ?>Revoke<span class="unseen">: <?cs var:link.question ?></span></button>
    </form>
  </li>
  <?cs /each ?>
</ul>
<?cs else ?>
<p class="empty">You have shared nothing. <a href="<?cs var:prefix ?>/">Ask a question</a>, and press Share under its answer.</p>
<?cs /if ?>
<?cs include:"pages/bottom.cs" ?>
