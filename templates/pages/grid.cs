<div class="grid">
<div class="scroll result" role="region" aria-label="Result" tabindex="0">
<table>
<thead><tr><?cs each:column = grid.columns ?>
  <th scope="col"<?cs if:?column.order ?> aria-sort="<?cs var:column.order ?>"<?cs /if ?><?cs
    if:column.numeric ?> class="number"<?cs /if ?>><?cs
    if:?column.link ?><a href="<?cs var:column.link ?>" data-key="sort-<?cs var:column.number ?>" title="Sort"><?cs /if ?><?cs
    var:column.name ?><?cs if:?column.link ?></a><?cs /if ?></th><?cs /each ?>
</tr></thead>
<tbody><?cs each:row = grid.rows ?>
<tr><?cs each:cell = row ?><td<?cs if:?cell.style ?> class="<?cs var:cell.style ?>"<?cs /if ?><?cs
  if:?cell.exact ?> title="<?cs var:cell.exact ?>"<?cs /if ?>><?cs
  if:?cell.link ?><a href="<?cs var:cell.link ?>" data-drill><?cs /if ?><?cs
  if:?cell.text ?><?cs var:cell.text ?><?cs else ?><i class="null" title="NULL">none</i><?cs /if ?><?cs
  if:?cell.link ?></a><?cs /if ?></td><?cs /each ?></tr><?cs /each ?>
</tbody><?cs if:len(grid.totals) ?>
<tfoot><tr><th scope="row">Total<?cs if:grid.paged ?> of all <?cs var:grid.count ?><?cs /if ?></th><?cs
  each:cell = grid.totals ?><td class="number"<?cs if:?cell.exact ?> title="<?cs var:cell.exact ?>"<?cs /if ?>><?cs
  var:cell.text ?></td><?cs /each ?></tr></tfoot><?cs /if ?>
</table>
</div>
<div class="actions foot">
<p class="count" data-news><?cs
  if:grid.paged ?>Rows <?cs var:grid.first ?>–<?cs var:grid.last ?> of <?cs /if ?><?cs
  if:grid.cut ?><strong><?cs if:!grid.paged ?>Only <?cs /if ?>the first <?cs
    call:counted(grid.count, "row") ?></strong><?cs if:grid.sorted ?>, sorted among themselves<?cs /if ?><?cs
  elif:grid.paged ?><?cs var:grid.count ?><?cs
  elif:grid.count == "0" ?>No rows<?cs
  else ?><?cs call:counted(grid.count, "row") ?><?cs
  /if ?></p>
<?cs if:?grid.previous_link ?><a class="plain" href="<?cs var:grid.previous_link ?>" data-key="previous"><?cs
  call:icon("back") ?>Previous</a><?cs /if ?>
<?cs if:?grid.next_link ?><a class="plain" href="<?cs var:grid.next_link ?>" data-key="next">Next<?cs
  call:icon("on") ?></a><?cs /if ?>
<?cs if:?grid.all_link ?><a class="plain" href="<?cs var:grid.all_link ?>" data-key="all">Show all</a><?cs /if ?>
<?cs if:?grid.fewer_link ?><a class="plain" href="<?cs var:grid.fewer_link ?>" data-key="all">Show fewer</a><?cs /if ?>
<?cs if:?answer.link || answer.shared ?><?cs include:"pages/exports.cs" ?><?cs /if ?>
</div>
</div>
