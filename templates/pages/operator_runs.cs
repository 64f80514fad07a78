<?cs include:"pages/top.cs" ?>
<?cs def:status_option(name) ?><option<?cs if:search.status == name ?> selected<?cs /if ?>><?cs var:name ?></option><?cs /def ?>
<?cs def:limit_stat(label, entry) ?><div><dt><?cs var:label ?></dt><dd<?cs if:#entry.used >= #entry.limit ?> class="failed"<?cs /if ?>><?cs
  var:entry.shown.used ?> <small>of <?cs var:entry.shown.limit ?></small></dd></div><?cs /def ?>
<div class="heading"><h1>Runs</h1> <a class="button" href="<?cs var:export_link ?>"><?cs call:icon("save") ?>Export as CSV</a></div>
<p class="lead"><?cs if:is_admin ?>Who asked what<?cs else ?>What you asked<?cs /if ?>, and how it went.</p>
<dl class="stats" id="usage">
  <div><dt>Your runs today (UTC)</dt><dd><?cs var:usage.today.shown.runs ?></dd></div>
  <?cs if:?usage.limits.tokens_per_day.limit ?><?cs call:limit_stat("Your tokens today", usage.limits.tokens_per_day) ?>
  <?cs else ?><div><dt>Your tokens today</dt><dd><?cs var:usage.today.shown.tokens ?></dd></div><?cs /if ?>
  <?cs if:?usage.limits.questions_per_minute.limit ?><?cs
    call:limit_stat("Questions this minute", usage.limits.questions_per_minute) ?><?cs /if ?>
  <?cs if:?usage.limits.jobs.limit ?><?cs call:limit_stat("Workflows under way", usage.limits.jobs) ?><?cs /if ?>
</dl>
<form class="sifting" action="<?cs var:prefix ?>/runs" role="search">
  <input type="search" name="q" value="<?cs var:search.q ?>" placeholder="Question or SQL" aria-label="Question or SQL">
  <?cs if:is_admin ?><input name="user" value="<?cs var:search.user ?>" size="10" placeholder="User" aria-label="User"><?cs /if ?>
  <input name="kind" value="<?cs var:search.kind ?>" size="10" placeholder="Kind" aria-label="Kind">
  <input name="source" value="<?cs var:search.source ?>" size="10" placeholder="Source" aria-label="Source">
  <select name="status" aria-label="Status">
    <option value="">Any status</option>
    <?cs call:status_option("answered") ?><?cs call:status_option("unanswered") ?><?cs call:status_option("clarify") ?>
    <?cs call:status_option("refused") ?><?cs call:status_option("reply") ?><?cs call:status_option("failed") ?>
    <?cs call:status_option("limited") ?><?cs call:status_option("cancelled") ?>
  </select>
  <label>From <input type="date" name="from" value="<?cs var:search.from ?>"></label>
  <label>To <input type="date" name="to" value="<?cs var:search.to ?>"></label>
  <button>Search</button>
</form>
<?cs if:subcount(runs) ?>
<ul class="entries">
  <?cs each:run = runs ?>
  <li>
    <div><a href="<?cs var:prefix ?>/runs/<?cs var:run.id ?>" dir="auto"><?cs var:run.summary ?></a>
      <small><?cs call:ago(run.time) ?><?cs if:is_admin && ?run.user ?> · <?cs var:run.user ?><?cs /if ?> · <?cs
        var:run.kind ?><?cs if:?run.source ?> · <?cs var:run.source ?><?cs /if ?> · <?cs var:run.shown.ms ?><?cs
        if:run.forgotten ?> · forgotten<?cs /if ?><?cs if:?run.withheld ?> · partly withheld<?cs
        elif:run.status == "answered" ?> · <?cs call:counted(run.shown.row_count, "row") ?><?cs /if ?><?cs
        if:run.cached ?> · from the cache<?cs
        elif:run.model_calls > 0 ?> · <?cs call:counted(run.model_calls, "model call") ?>, <?cs
        call:counted(run.shown.tokens, "token") ?><?cs /if ?></small></div>
    <?cs include:"pages/operator_status.cs" ?>
  </li>
  <?cs /each ?>
</ul>
<?cs if:?older_link ?><p class="more"><a class="button" href="<?cs var:older_link ?>">Older runs</a></p><?cs /if ?>
<?cs else ?>
<p class="empty">No runs were found.</p>
<?cs /if ?>
<?cs include:"pages/bottom.cs" ?>
