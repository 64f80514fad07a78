<?cs include:"pages/top.cs" ?><?cs include:"pages/record_parts.cs" ?><?cs include:"pages/inbox_parts.cs" ?>
<?cs call:knowledge_trail() ?>
<div class="heading">
  <h1>Checks</h1>
  <form method="post" action="<?cs var:source_link ?>/checks"><button>Run them now</button></form>
</div>
<p class="lead">The examples are run again after each change of knowledge or schema. New rows in the data are no change.</p>
<?cs call:source_chips("/checks") ?>
<?cs if:totals.all == "0" ?>
<p class="empty">There are no examples yet. Approve an answer under Review, or <a href="<?cs var:knowledge_link ?>/record?kind=example">write one</a>.</p>
<?cs else ?>
<dl class="stats">
  <div><dt>Broken</dt><dd<?cs if:totals.broken != "0" ?> class="failed"<?cs /if ?>><?cs var:totals.broken ?></dd></div>
  <div><dt>Changed</dt><dd<?cs if:totals.changed != "0" ?> class="failed"<?cs /if ?>><?cs var:totals.changed ?></dd></div>
  <div><dt>As before</dt><dd><?cs var:totals.sound ?></dd></div>
</dl>
<p class="quiet" role="status"><?cs if:is_running ?>A run is under way. <a href="<?cs var:source_link ?>/checks">Look again</a> in a moment.<?cs
  elif:?finished_at.age ?>Last run <?cs call:ago(finished_at) ?>.<?cs else ?>They have not been run yet.<?cs /if ?></p>
<?cs /if ?>

<?cs each:example = failing ?>
<article class="panel" data-verdict="<?cs var:example.verdict ?>">
  <h2><bdi><?cs var:example.question ?></bdi> <span class="tag caution"><?cs if:example.verdict == "broken" ?>broken<?cs else ?>changed<?cs /if ?></span></h2>
  <p><?cs if:example.verdict == "broken" ?>It no longer runs.<?cs
    elif:example.verdict == "differs" ?>Rowsay’s own reading gave the approved rows, and now gives others. So do questions like it.<?cs
    elif:example.verdict == "lost" ?>Rowsay understood this question, and no longer does. Other wordings of it will be declined.<?cs
    else ?>It gives other columns than before<?cs if:?example.columns ?>, which were <code><?cs var:example.columns ?></code><?cs /if ?>.<?cs /if ?>
    <span class="quiet">Noticed <?cs call:ago(example.since) ?>.</span></p>
  <?cs if:?example.objection ?><p class="remarks caution sentenced"><?cs var:example.objection ?></p><?cs /if ?>
  <div class="sides">
    <?cs each:side = example.sides ?>
    <div class="previewed">
      <h3 class="label"><?cs var:side.caption ?></h3>
      <?cs if:?side.failure ?><p class="problem"><?cs var:side.failure ?></p><?cs /if ?>
      <?cs if:?side.grid.count ?><?cs with:grid = side.grid ?><?cs include:"pages/grid.cs" ?><?cs /with ?><?cs /if ?>
      <pre><?cs call:highlighted(side.sql) ?></pre>
    </div>
    <?cs /each ?>
  </div>
  <form class="actions" method="post" action="<?cs var:source_link ?>/checks">
    <input type="hidden" name="since" value="<?cs var:example.stamp ?>">
    <?cs if:?example.id ?><a class="button" href="<?cs var:knowledge_link ?>/record?id=<?cs var:example.id ?>">Change the example</a>
    <?cs elif:?example.place ?><small>It is in app-schema.md, on <?cs var:example.place ?>.</small>
    <?cs elif:is_admin ?><a class="button" href="<?cs var:prefix ?>/review?state=approved">Find it under Review</a><?cs /if ?>
    <a class="button" href="<?cs var:knowledge_link ?>?tab=changes">See what was taught</a>
    <?cs if:example.verdict != "broken" ?><button class="plain" name="accept" value="<?cs var:example.digest ?>">This change is intended</button><?cs /if ?>
  </form>
</article>
<?cs /each ?>

<?cs if:subcount(others) ?>
<ul class="entries asked">
  <?cs each:example = others ?>
  <li data-verdict="<?cs var:example.verdict ?>"><span dir="auto"><?cs var:example.question ?></span>
    <?cs if:example.verdict == "holds" ?><span class="tag">Rowsay’s reading agrees</span><?cs
    elif:example.verdict == "alone" ?><span class="tag muted">runs</span><?cs
    elif:example.verdict == "slow" ?><span class="tag caution">too slow to check</span><?cs
    else ?><span class="tag muted">not run yet</span><?cs /if ?></li>
  <?cs /each ?>
</ul>
<?cs /if ?>
<?cs if:totals.more != "0" ?><p class="quiet">And <?cs var:totals.more ?> more.</p><?cs /if ?>
<?cs include:"pages/bottom.cs" ?>
