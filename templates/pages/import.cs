<?cs include:"pages/top.cs" ?>
<?cs def:lines(heading, list) ?><?cs if:subcount(list) ?>
<h3 class="label"><?cs var:heading ?></h3>
<ul class="lines"><?cs each:line = list ?><li><?cs var:line ?></li><?cs /each ?></ul>
<?cs /if ?><?cs /def ?>
<link rel="stylesheet" href="<?cs var:prefix ?>/static/import.css?v=<?cs var:digests.import ?>">
<nav class="trail" aria-label="Breadcrumb"><a href="<?cs var:prefix ?>/sources">Sources</a> /
  <a href="<?cs var:source_link ?>"><?cs var:source ?></a> /
  <a href="<?cs var:source_link ?>/knowledge">Knowledge</a> / Import</nav>
<h1>Import and mine</h1>
<p class="lead">Teach Rowsay from what your company already has. No model is asked.</p>
<?cs if:?problem ?><p class="problem" role="alert"><?cs var:problem ?></p><?cs /if ?>

<?cs if:subcount(outcome) ?>
<section class="panel" id="outcome" role="status">
  <div class="heading">
    <h2><?cs if:outcome.are_suggestions ?>What was found<?cs else ?>What was imported<?cs /if ?></h2>
    <?cs if:outcome.are_suggestions ?><a href="<?cs var:source_link ?>/knowledge?tab=suggested">Review the suggestions</a>
    <?cs else ?><a href="<?cs var:source_link ?>/knowledge">See the knowledge</a><?cs /if ?>
  </div>
  <?cs each:note = outcome.notes ?><p class="quiet"><?cs var:note ?></p><?cs /each ?>
  <dl class="stats">
    <div><dt><?cs if:outcome.are_suggestions ?>Suggested<?cs else ?>Added<?cs /if ?></dt><dd><?cs var:outcome.added ?></dd></div>
    <div><dt>Updated</dt><dd><?cs var:outcome.changed ?></dd></div>
    <div><dt>Known already</dt><dd><?cs var:outcome.unchanged ?></dd></div>
    <div><dt>Not taken</dt><dd><?cs var:outcome.not_taken ?></dd></div>
  </dl>
  <?cs call:lines("Not taken", outcome.refused) ?>
  <?cs call:lines("Edits that were kept", outcome.kept) ?>
  <?cs call:lines("Worth a look", outcome.warnings) ?>
</section>
<?cs /if ?>

<div class="intakes">
  <form class="panel" method="post" enctype="multipart/form-data" action="<?cs var:source_link ?>/import/model">
    <h2>Import a semantic model</h2>
    <p class="quiet">Descriptions, synonyms, relationships and metrics are in use at once. Importing again updates them,
      and keeps people’s edits.</p>
    <label>dbt’s manifest.json, Apache Ossie or app-schema.md
      <input type="file" name="file" accept=".json,.yaml,.yml,.md" required></label>
    <button class="primary">Import</button>
  </form>
  <form class="panel" method="post" enctype="multipart/form-data" action="<?cs var:source_link ?>/import/log">
    <h2>Mine a log of queries</h2>
    <p class="quiet">Joins, measures and usual filters become suggestions. The log is not kept, nor are values that may be
      personal.</p>
    <label>Plain SQL, or a log of PostgreSQL or MySQL <input type="file" name="file" required></label>
    <button class="primary">Mine the log</button>
  </form>
  <form class="panel" method="post" action="<?cs var:source_link ?>/import/database">
    <h2>Mine the database</h2>
    <p class="quiet">Suggestions come from its views, from the statements that its server remembers, and from what its
      columns make obvious, such as price times quantity.</p>
    <button class="primary">Look for suggestions</button>
  </form>
</div>
<p class="quiet">A file may have up to <?cs var:max_megabytes ?> MB. The commands <code>rowsay knowledge import</code> and
  <code>mine</code> take larger ones.</p>
<?cs include:"pages/bottom.cs" ?>
