<?cs include:"pages/top.cs" ?>
<nav class="trail" aria-label="Breadcrumb"><a href="<?cs var:prefix ?>/sources">Sources</a> / <?cs var:source ?></nav>
<div class="heading">
  <h1><?cs var:title ?></h1>
  <form action="<?cs var:prefix ?>/"><?cs if:is_upload ?><a class="button" href="<?cs var:prefix ?>/uploads/<?cs
    var:source ?>">How it was read</a><?cs /if ?><?cs if:is_curator ?><a class="button" href="<?cs
    var:source_link ?>/knowledge">Teach it</a><?cs /if ?><button name="source" value="<?cs var:source ?>">Ask about it</button></form>
</div>
<?cs if:?description ?><p class="lead"><?cs var:description ?></p><?cs /if ?>
<p class="quiet"><?cs var:engine ?> · <?cs call:counted(table_count, "table") ?><?cs
  if:subcount(terms) ?> · <a href="#terms"><?cs call:counted(subcount(terms), "term") ?></a><?cs /if ?><?cs
  if:subcount(examples) ?> · <a href="#examples"><?cs call:counted(subcount(examples), "example") ?></a><?cs /if ?><?cs
  if:subcount(hidden) ?> · <a href="#hidden"><?cs var:subcount(hidden) ?> hidden</a><?cs /if ?><?cs
  if:!indexed ?> · its values are not indexed yet<?cs /if ?></p>

<div class="heading">
  <h2>Tables</h2>
  <form role="search" action="<?cs var:source_link ?>">
    <input type="search" name="search" value="<?cs var:search ?>" aria-label="Table or column"
           placeholder="Table or column">
    <button>Find</button>
  </form>
</div>
<?cs if:?search ?>
<p class="quiet"><?cs call:counted(found_count, "table") ?> found for “<?cs var:search ?>”.
  <a href="<?cs var:source_link ?>">Show all</a></p>
<?cs /if ?>
<?cs if:subcount(tables) ?>
<?cs set:described = 0 ?><?cs each:table = tables ?><?cs
  if:?table.description || subcount(table.synonyms) ?><?cs set:described = 1 ?><?cs /if ?><?cs /each ?>
<?cs set:dated = 0 ?><?cs each:table = tables ?><?cs if:?table.first_day ?><?cs set:dated = 1 ?><?cs /if ?><?cs /each ?>
<div class="scroll" role="region" aria-label="Tables" tabindex="0">
<table class="listing">
  <thead><tr>
    <th scope="col">Table</th><?cs if:#described || #dated ?><th scope="col">What it holds</th><?cs /if ?>
    <th scope="col" class="number">Columns</th><th scope="col" class="number">Rows, about</th>
  </tr></thead>
  <tbody>
  <?cs each:table = tables ?>
  <tr>
    <th scope="row"><a href="<?cs var:table.link ?>"><?cs var:table.name ?></a><?cs
      if:?table.kind ?> <span class="tag"><?cs var:table.kind ?></span><?cs /if ?></th>
    <?cs if:#described || #dated ?>
    <td class="prose"><?cs var:table.description ?><?cs call:also_called(table.synonyms) ?><?cs
      if:?table.first_day ?><div class="quiet sample">Sampled dates: <?cs var:table.first_day ?> to <?cs
      var:table.last_day ?></div><?cs /if ?></td>
    <?cs /if ?>
    <td class="number" data-label="Columns"><?cs var:table.column_count ?></td>
    <td class="number" data-label="Rows, about"><?cs var:table.row_count ?></td>
  </tr>
  <?cs /each ?>
  </tbody>
</table>
</div>
<?cs if:is_admin && !#described && !?search ?>
<p class="quiet">These tables have no descriptions. With them, more questions are answered: <code>rowsay schema draft</code>
  starts the file.</p>
<?cs /if ?>
<?cs /if ?>
<?cs if:page_count > 1 ?>
<nav aria-label="Pages of tables">
  <form class="pager" action="<?cs var:source_link ?>">
    <?cs if:?search ?><input type="hidden" name="search" value="<?cs var:search ?>"><?cs /if ?>
    <button name="page" value="<?cs var:#page_number - 1 ?>"<?cs if:page_number == 1 ?> disabled<?cs /if ?>>Previous</button>
    <span>Page <?cs var:page_number ?> of <?cs var:page_count ?></span>
    <button name="page" value="<?cs var:#page_number + 1 ?>"<?cs
      if:page_number == page_count ?> disabled<?cs /if ?>>Next</button>
  </form>
</nav>
<?cs /if ?>

<?cs if:subcount(terms) ?>
<h2 id="terms">Terms</h2>
<dl class="terms">
  <?cs each:term = terms ?>
  <div>
    <dt><a href="<?cs var:source_link ?>/term?name=<?cs var:url_escape(term.name) ?>"><?cs var:term.name ?></a></dt>
    <dd<?cs if:?term.meaning && term.meaning != "" ?> class="sentenced"<?cs /if ?>><?cs var:term.meaning ?><?cs call:also_called(term.synonyms) ?><?cs
      if:subcount(term.sql) ?><?cs call:highlighted(term.sql) ?><?cs /if ?></dd>
  </div>
  <?cs /each ?>
</dl>
<?cs /if ?>

<?cs if:subcount(examples) ?>
<h2 id="examples">Verified examples</h2>
<div class="work">
  <?cs each:example = examples ?>
  <details>
    <summary><?cs var:example.question ?></summary>
    <pre><?cs call:highlighted(example.sql) ?></pre>
    <?cs call:ask_button("Ask this", example.question, source) ?>
  </details>
  <?cs /each ?>
</div>
<?cs /if ?>

<?cs if:subcount(hidden) ?>
<h2 id="hidden">Hidden from everyone</h2>
<div class="scroll" role="region" aria-label="Hidden from everyone" tabindex="0">
<table class="listing">
  <thead><tr><th scope="col">Table or column</th><th scope="col">Why</th></tr></thead>
  <tbody>
  <?cs each:part = hidden ?>
  <tr><th scope="row"><?cs var:part.name ?></th><td class="prose">Because <?cs var:part.reason ?>.</td></tr>
  <?cs /each ?>
  </tbody>
</table>
</div>
<?cs if:is_admin ?>
<p class="quiet">To show a credential or a view on purpose, name it in the source's <code>show</code> setting.</p>
<?cs /if ?>
<?cs /if ?>
<?cs include:"pages/bottom.cs" ?>
