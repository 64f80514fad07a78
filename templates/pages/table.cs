<?cs include:"pages/top.cs" ?>
<nav class="trail" aria-label="Breadcrumb">
  <a href="<?cs var:prefix ?>/sources">Sources</a> / <a href="<?cs var:source_link ?>"><?cs var:source ?></a> /
  <?cs var:table.name ?>
</nav>
<h1><?cs var:table.name ?><?cs if:?table.kind ?> <span class="tag"><?cs var:table.kind ?></span><?cs /if ?></h1>
<?cs if:?table.description ?><p class="lead"><?cs var:table.description ?></p><?cs /if ?>
<p class="quiet"><?cs call:counted(table.column_count, "column") ?><?cs
  if:?table.row_count ?>, about <?cs call:counted(table.row_count, "row") ?><?cs /if ?>.<?cs
  call:also_called(table.synonyms) ?></p>

<h2>Columns</h2>
<div class="scroll" role="region" aria-label="Columns" tabindex="0">
<table class="listing">
  <thead><tr>
    <th scope="col">Column</th><th scope="col">Type</th><th scope="col">Role</th>
    <th scope="col">Meaning and values</th>
  </tr></thead>
  <tbody>
  <?cs each:column = columns ?>
  <tr>
    <th scope="row"><?cs if:is_curator ?><a title="Describe it" href="<?cs var:source_link ?>/knowledge/record?kind=column&amp;subject=<?cs
      var:url_escape(table.name) ?>.<?cs var:url_escape(column.name) ?>"><?cs var:column.name ?></a><?cs else ?><?cs
      var:column.name ?><?cs /if ?></th>
    <td><code><?cs var:column.type ?></code><?cs if:column.nullable ?> <span class="quiet">or NULL</span><?cs /if ?></td>
    <td><?cs each:role = column.roles ?><span class="tag"><?cs var:role ?></span> <?cs /each ?></td>
    <td class="prose"><?cs var:column.description ?><?cs call:also_called(column.synonyms) ?><?cs
      if:subcount(column.examples) ?><ul class="values" aria-label="Example values"><?cs
        each:value = column.examples ?><?cs if:value != "" ?><li><?cs var:value ?></li><?cs /if ?><?cs /each ?></ul><?cs /if ?>
      <div><?cs each:fact = column.facts ?><span class="tag"><?cs var:fact ?></span> <?cs /each ?></div>
      <?cs if:?column.sample ?><div class="quiet sample"><?cs var:column.sample ?></div><?cs /if ?></td>
  </tr>
  <?cs /each ?>
  </tbody>
</table>
</div>
<?cs if:?sampled_count ?>
<p class="quiet">The figures are those of a sample of <?cs call:counted(sampled_count, "row") ?>.</p>
<?cs /if ?>

<h2>Neighbours</h2>
<?cs if:subcount(keys) ?>
<?cs include:"pages/diagram.cs" ?>
<ul class="keys">
  <?cs each:key = keys ?>
  <li><?cs
    if:key.outgoing ?><code><?cs var:key.from_columns ?></code> refers to
      <a href="<?cs var:key.link ?>"><?cs var:key.table ?></a>.<code><?cs var:key.to_columns ?></code><?cs
    else ?><a href="<?cs var:key.link ?>"><?cs var:key.table ?></a>.<code><?cs var:key.from_columns ?></code>
      refers to <code><?cs var:key.to_columns ?></code><?cs
    /if ?><?cs if:key.origin != "declared" ?> <span class="tag"><?cs var:key.origin ?></span><?cs /if ?></li>
  <?cs /each ?>
</ul>
<?cs else ?>
<p class="quiet">No key joins it to another table.</p>
<?cs /if ?>
<?cs include:"pages/bottom.cs" ?>
