<?cs include:"pages/top.cs" ?><?cs include:"pages/record_parts.cs" ?><?cs include:"pages/inbox_parts.cs" ?>
<?cs def:step_link(name, label) ?><li><a href="<?cs var:source_link ?>/start?step=<?cs var:name ?>"<?cs
  if:step == name ?> aria-current="step"<?cs /if ?>><?cs var:label ?></a></li><?cs /def ?>
<h1>Getting started with <?cs var:source ?></h1>
<?cs call:source_chips("/start") ?>
<nav aria-label="Steps"><ol class="first-steps"><?cs call:step_link("found", "What was found") ?><?cs call:step_link("hidden", "What is hidden") ?><?cs
  call:step_link("measures", "Your measures") ?><?cs call:step_link("questions", "Ask") ?></ol></nav>
<?cs if:is_unindexed ?><p class="remarks caution" role="status">Rowsay is still reading this source’s values. Until it has, it finds
  no measures, and may hide more. <a href="<?cs var:source_link ?>/start?step=<?cs var:step ?>">Look again</a> in a moment.</p><?cs /if ?>

<?cs if:step == "found" ?>
<p class="lead">Rowsay has read the database’s structure. It never writes to it.</p>
<dl class="stats">
  <div><dt>Tables</dt><dd><?cs var:found.table_count ?></dd></div>
  <div><dt>Columns</dt><dd><?cs var:found.column_count ?></dd></div>
  <div><dt>Links between tables</dt><dd><?cs var:found.key_count ?></dd></div>
</dl>
<div class="scroll" role="region" aria-label="The largest tables" tabindex="0">
<table class="listing">
  <thead><tr><th scope="col">Table</th><th scope="col" class="number">Rows, about</th><th scope="col">A row is named by</th><th scope="col">“Last month” goes by</th></tr></thead>
  <tbody><?cs each:table = found.tables ?>
  <tr><th scope="row"><a href="<?cs var:table.link ?>"><?cs var:table.name ?></a></th>
    <td class="number" data-label="Rows"><?cs if:table.rows ?><?cs var:table.rows ?><?cs else ?>–<?cs /if ?></td>
    <td data-label="Named by"><?cs var:table.label ?></td><td data-label="Dated by"><?cs var:table.time ?></td></tr><?cs /each ?>
  </tbody>
</table>
</div>
<p class="quiet">The largest come first; <a href="<?cs var:source_link ?>">the source’s page</a> has them all. If another column should name or
  date a table’s rows, <a href="<?cs var:knowledge_link ?>/record?kind=column">say so</a>.</p>
<?cs if:subcount(found.guessed) ?>
<div class="remarks"><h2 class="label">Links that the database does not declare, and Rowsay has guessed</h2>
  <ul><?cs each:key = found.guessed ?><li><code><?cs var:key ?></code></li><?cs /each ?></ul>
  <p class="quiet">If one is wrong or missing, <a href="<?cs var:knowledge_link ?>/record?kind=key">give the key</a>.</p></div>
<?cs /if ?>
<p class="onward"><a class="button primary" href="<?cs var:source_link ?>/start?step=hidden">Next: what is hidden</a></p>

<?cs elif:step == "hidden" ?>
<p class="lead">What is hidden reaches no answer, no export and no model. Rowsay hides passwords and keys by itself.</p>
<?cs if:subcount(hidden) ?>
<ul class="entries"><?cs each:part = hidden ?>
  <li><div><code><?cs var:part.table ?><?cs if:?part.column ?>.<?cs var:part.column ?><?cs /if ?></code>
    <small>Hidden because <?cs var:part.reason ?>.</small></div></li><?cs /each ?>
</ul>
<?cs elif:is_whole ?><p class="empty">Nothing is hidden, as nothing looks like a password or a key.</p>
<?cs else ?><p class="empty">You see this source through a role, so what is hidden is not listed. <code>rowsay check</code> lists it.</p><?cs /if ?>
<div class="remarks">
  <p><?cs if:has_roles ?>Roles decide who sees the rest.<?cs else ?><b>Everyone who can use Rowsay sees all the rest</b>, personal data too.<?cs /if ?>
    To hide more, list it under <code>exclude</code> in the source’s settings, or give people roles.</p>
  <p><?cs if:!?share ?>No model is set, so none is sent anything.<?cs else ?>A model is sent the questions and the schema<?cs
    if:share == "values" ?>, with some stored values<?cs elif:share == "rows" ?>, with stored values and rows<?cs /if ?>.
    The setting <code>share</code> changes that.<?cs /if ?></p>
</div>
<form class="onward" method="post" action="<?cs var:source_link ?>/start"><button class="primary">Next: find your measures</button></form>

<?cs elif:step == "measures" ?>
<?cs if:subcount(suggestions) ?>
<p class="lead">These are guesses from the names and the values. None is used until you confirm it, so check each figure.</p>
<?cs set:offers_link = source_link + "/start" ?><?cs include:"pages/inbox_offers.cs" ?>
<?cs else ?>
<form class="empty" method="post" action="<?cs var:source_link ?>/start"><p>No measure is waiting to be confirmed.</p><button>Look for measures</button></form>
<?cs /if ?>
<?cs if:subcount(known) ?><p class="success" role="status">In use: <?cs each:name = known ?><?cs if:!first(name) ?>, <?cs /if ?><?cs var:name ?><?cs /each ?>.</p><?cs /if ?>
<p class="quiet"><?cs if:others != "0" ?><a href="<?cs var:knowledge_link ?>?tab=suggested"><?cs call:counted(others, "other suggestion") ?></a> can wait. <?cs /if ?>You
  can also <a href="<?cs var:knowledge_link ?>/record?kind=term">define a measure</a>, or <a href="<?cs var:source_link ?>/import">import dbt’s files or a log of queries</a>.</p>
<form class="onward" method="post" action="<?cs var:source_link ?>/start">
  <?cs if:subcount(suggestions) > 1 ?><button name="accept" value="<?cs each:record = suggestions ?><?cs if:!first(record) ?> <?cs /if ?><?cs
    var:record.id ?><?cs /each ?>">Confirm all <?cs var:subcount(suggestions) ?></button><?cs /if ?>
  <a class="button primary" href="<?cs var:source_link ?>/start?step=questions">Next: ask</a>
</form>

<?cs else ?>
<p class="lead">Each of these has just been answered, with no model. Press one to see it in full.</p>
<?cs if:subcount(questions) ?>
<ul class="entries working"><?cs each:question = questions ?>
  <li><?cs call:ask_button(question.caption, question.caption, source) ?><span class="quiet"><?cs call:glance(question.grid) ?></span></li><?cs /each ?>
</ul>
<?cs else ?><p class="empty">No question gave any rows. Are the tables empty?</p><?cs /if ?>
<p class="quiet">From now on, what people ask and do not get comes to the <a href="<?cs var:source_link ?>/inbox">inbox</a>.</p>
<p class="onward"><a class="button primary" href="<?cs var:prefix ?>/?source=<?cs var:url_escape(source) ?>">Ask your own</a></p>
<?cs /if ?>
<?cs include:"pages/bottom.cs" ?>
