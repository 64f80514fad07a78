<?cs include:"pages/top.cs" ?>
<?cs def:span_tab(name, label) ?><a href="<?cs var:prefix ?>/operator?span=<?cs var:name ?>"<?cs
  if:overview.span == name ?> aria-current="true"<?cs /if ?>><?cs var:label ?></a><?cs /def ?>
<?cs def:heading(label) ?><th scope="col" class="number"><?cs var:label ?></th><?cs /def ?>
<?cs def:figure(label, text) ?><td class="number" data-label="<?cs var:label ?>"><?cs var:text ?></td><?cs /def ?>
<?cs def:times(entry) ?><?cs call:figure("Median", entry.shown.p50_ms) ?><?cs
  call:figure("95%", entry.shown.p95_ms) ?><?cs call:figure("99%", entry.shown.p99_ms) ?><?cs /def ?>
<div class="heading">
  <h1>Operations</h1>
  <nav class="tabs" aria-label="Time span">
    <?cs call:span_tab("day", "24 hours") ?><?cs call:span_tab("week", "7 days") ?><?cs call:span_tab("month", "30 days") ?>
  </nav>
</div>
<?cs each:breaker = overview.breakers ?><?cs if:breaker.state != "closed" ?>
<p class="problem">The model <?cs var:breaker.model ?> keeps failing, so calls to it are held back.</p>
<?cs /if ?><?cs /each ?>

<?cs if:subcount(overview.kinds) ?>
<?cs with:total = overview.total ?>
<dl class="stats">
  <div><dt>Runs</dt><dd><?cs var:total.shown.runs ?></dd></div>
  <div><dt>Failed</dt><dd><?cs var:total.failed_share ?></dd></div>
  <div><dt><a href="<?cs var:prefix ?>/inbox">Questions declined</a></dt><dd><?cs var:overview.questions.declined_share ?></dd></div>
  <div><dt>Within <?cs var:overview.shown.objective_ms ?></dt><dd<?cs if:total.missed ?> class="failed"<?cs /if ?>><?cs
    var:total.timely_share ?></dd></div>
  <div><dt>From the cache</dt><dd><?cs var:total.cached_share ?></dd></div>
  <div><dt>Cost</dt><dd><?cs var:total.shown.cost ?></dd></div>
</dl>
<?cs /with ?>
<div class="chart-grid"><?cs each:chart = charts ?><?cs include:"pages/chart.cs" ?><?cs /each ?></div>

<h2>Questions and queries</h2>
<p class="quiet">The objective: 95 runs in 100 end within <?cs var:overview.shown.objective_ms ?>.</p>
<div class="scroll" role="region" aria-label="Questions and queries" tabindex="0">
<table class="listing">
  <thead><tr>
    <th scope="col">Kind</th><?cs call:heading("Runs") ?><?cs call:heading("Failed") ?><?cs call:heading("Cached") ?>
    <?cs call:heading("Median") ?><?cs call:heading("95%") ?><?cs call:heading("99%") ?>
    <?cs call:heading("Tokens") ?><?cs call:heading("Cost") ?>
  </tr></thead>
  <tbody>
  <?cs each:entry = overview.kinds ?>
  <tr>
    <th scope="row"><a href="<?cs var:prefix ?>/runs?kind=<?cs var:entry.kind ?>"><?cs var:entry.kind ?></a><?cs
      if:entry.missed ?> <span class="tag caution">too slow</span><?cs /if ?></th>
    <?cs call:figure("Runs", entry.shown.runs) ?>
    <td class="number" data-label="Failed"><?cs if:entry.failed > 0 ?><a href="<?cs var:prefix ?>/runs?kind=<?cs
      var:entry.kind ?>&amp;status=failed"><?cs var:entry.shown.failed ?></a><?cs else ?>0<?cs /if ?></td>
    <?cs call:figure("Cached", entry.cached_share) ?><?cs call:times(entry) ?>
    <?cs call:figure("Tokens", entry.shown.tokens) ?><?cs call:figure("Cost", entry.shown.cost) ?>
  </tr>
  <?cs /each ?>
  </tbody>
</table>
</div>

<h2>Use by user</h2>
<div class="scroll" role="region" aria-label="Use by user" tabindex="0">
<table class="listing">
  <thead><tr>
    <th scope="col">User</th><?cs call:heading("Runs") ?><?cs call:heading("Refused") ?><?cs call:heading("Over a limit") ?>
    <?cs call:heading("Tokens") ?><?cs call:heading("Cost") ?>
  </tr></thead>
  <tbody>
  <?cs each:entry = overview.users ?>
  <tr>
    <th scope="row"><?cs if:?entry.user ?><a href="<?cs var:prefix ?>/runs?user=<?cs var:entry.in_url ?>"><?cs
      var:entry.user ?></a><?cs else ?>Not signed in<?cs /if ?></th>
    <?cs call:figure("Runs", entry.shown.runs) ?><?cs call:figure("Refused", entry.shown.refused) ?>
    <?cs call:figure("Over a limit", entry.shown.limited) ?>
    <?cs call:figure("Tokens", entry.shown.tokens) ?><?cs call:figure("Cost", entry.shown.cost) ?>
  </tr>
  <?cs /each ?>
  </tbody>
</table>
</div>
<?cs else ?>
<p class="empty">Nothing was asked in this time.</p>
<?cs /if ?>

<?cs if:subcount(overview.workflows) ?>
<h2>Background workflows</h2>
<p class="quiet">The objective: 95 jobs in 100 succeed within <?cs var:overview.shown.workflow_objective_ms ?> of being added.</p>
<div class="scroll" role="region" aria-label="Background workflows" tabindex="0">
<table class="listing">
  <thead><tr>
    <th scope="col">Workflow</th><?cs call:heading("Queued") ?><?cs call:heading("Running") ?>
    <?cs call:heading("Succeeded") ?><?cs call:heading("Dead") ?>
    <?cs call:heading("Median") ?><?cs call:heading("95%") ?><?cs call:heading("99%") ?>
  </tr></thead>
  <tbody>
  <?cs each:entry = overview.workflows ?>
  <tr>
    <th scope="row"><?cs var:entry.workflow ?><?cs if:entry.missed ?> <span class="tag caution">too slow</span><?cs /if ?></th>
    <?cs call:figure("Queued", entry.shown.queued) ?><?cs call:figure("Running", entry.shown.running) ?>
    <?cs call:figure("Succeeded", entry.shown.succeeded) ?><?cs call:figure("Dead", entry.shown.dead) ?>
    <?cs if:entry.succeeded > 0 ?><?cs call:times(entry) ?><?cs else ?><td colspan="3"></td><?cs /if ?>
  </tr>
  <?cs /each ?>
  </tbody>
</table>
</div>
<?cs /if ?>

<h2>Dead letters</h2>
<?cs if:subcount(overview.dead_letters) ?>
<ul class="entries">
  <?cs each:job = overview.dead_letters ?>
  <li>
    <div><b><?cs var:job.workflow ?></b> <?cs var:job.error.detail ?>
      <small><?cs call:ago(job.finished_at) ?> · <?cs call:counted(job.attempts, "attempt") ?><?cs
        if:?job.owner ?> · <?cs var:job.owner ?><?cs /if ?> · <?cs var:job.id ?></small></div>
    <form method="post" action="<?cs var:prefix ?>/workflows/<?cs var:job.id ?>/retry"><button>Retry<span
      class="unseen"> <?cs var:job.workflow ?></span></button></form>
  </li>
  <?cs /each ?>
</ul>
<?cs else ?>
<p class="quiet">No job has run out of attempts.</p>
<?cs /if ?>

<?cs if:subcount(overview.breakers) ?>
<h2>Breakers on this machine</h2>
<ul class="entries">
  <?cs each:breaker = overview.breakers ?>
  <li><b><?cs var:breaker.model ?></b> <?cs
    if:breaker.state == "closed" ?><span class="tag">closed: calls go through</span><?cs
    elif:breaker.state == "open" ?><span class="tag caution">open: calls are held back</span><?cs
    else ?><span class="tag caution">half open: the next call is a trial</span><?cs /if ?></li>
  <?cs /each ?>
</ul>
<?cs /if ?>
<?cs include:"pages/bottom.cs" ?>
