<?cs include:"pages/top.cs" ?>
<p class="trail"><a href="<?cs var:prefix ?>/runs">Runs</a> / <?cs var:run.id ?></p>
<div class="heading">
  <h1 dir="auto"><?cs if:?run.question ?><?cs var:run.question ?><?cs
    elif:run.forgotten ?>A forgotten question<?cs elif:?run.sql ?>Hand-typed SQL<?cs
    else ?><?cs var:run.kind ?><?cs /if ?></h1>
  <?cs if:can_run_again ?>
  <form method="post" action="<?cs var:prefix ?>/runs/<?cs var:run.id ?>/rerun"><button class="primary">Run again</button></form>
  <?cs /if ?>
</div>
<p class="quiet"><?cs include:"pages/operator_status.cs" ?> <time><?cs var:run.time ?></time><?cs
  if:?run.user ?> · <?cs var:run.user ?><?cs /if ?> · <?cs var:run.kind ?><?cs
  if:?run.source ?> · <?cs var:run.source ?><?cs /if ?><?cs if:run.cached ?> · from the cache<?cs /if ?></p>
<?cs if:?run.error ?><p class="problem"><?cs var:run.error ?></p><?cs /if ?>
<?cs if:?run.withheld ?><p class="quiet"><?cs var:run.withheld ?></p><?cs /if ?>
<?cs if:run.forgotten ?><p class="quiet">Its user deleted the conversation or a fact that it came from, so its words, its
  prompts and the values in its SQL were erased.</p><?cs /if ?>
<?cs if:run.details.text ?><p dir="auto"><?cs var:run.details.text ?></p><?cs /if ?>
<dl class="stats">
  <div><dt>Time</dt><dd><?cs var:run.shown.ms ?></dd></div>
  <?cs if:?run.row_count ?><div><dt>Rows</dt><dd><?cs var:run.shown.row_count ?></dd></div><?cs /if ?>
  <div><dt>Tokens in</dt><dd><?cs var:run.shown.tokens_in ?></dd></div>
  <div><dt>Tokens out</dt><dd><?cs var:run.shown.tokens_out ?></dd></div>
  <div><dt>Cost</dt><dd><?cs var:run.shown.cost ?></dd></div>
</dl>

<?cs if:ran_again ?>
<h2>Run again just now <span class="tag<?cs if:!same_sql ?> caution<?cs /if ?>"><?cs
  if:same_sql ?>same SQL<?cs else ?>other SQL<?cs /if ?></span></h2>
<?cs if:!same_sql && ?run.sql ?><p class="label">Before</p><pre><?cs var:run.sql ?></pre><?cs /if ?>
<?cs include:"pages/answer.cs" ?>
<?cs elif:subcount(run.details) ?>
<?cs with:asked = run.details.request ?>
<?cs if:?asked.hint || subcount(asked.earlier) || subcount(asked.facts) ?>
<dl class="terms">
  <?cs if:?asked.hint ?><div><dt>Hint</dt><dd><?cs var:asked.hint ?></dd></div><?cs /if ?>
  <?cs each:turn = asked.earlier ?><div><dt>Asked before</dt><dd><?cs var:turn.question ?></dd></div><?cs /each ?>
  <?cs each:fact = asked.facts ?><div><dt>Remembered</dt><dd><?cs var:fact ?></dd></div><?cs /each ?>
</dl>
<?cs /if ?>
<?cs /with ?>
<?cs include:"pages/work.cs" ?>
<?cs else ?>
<?cs if:?run.sql ?><pre><?cs call:highlighted(answer.sql) ?></pre><?cs /if ?>
<?cs if:?run.question && !run.forgotten && !?run.withheld ?><p class="quiet"><?cs if:run.cached ?>An answer from the cache has no workings of its own.<?cs
  else ?>Its workings were not kept, or have expired.<?cs /if ?></p><?cs /if ?>
<?cs /if ?>
<?cs include:"pages/bottom.cs" ?>
