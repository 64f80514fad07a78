<div class="scroll result" role="region" aria-label="Result" tabindex="0">
<table>
<thead><tr><?cs each:column = grid.columns ?>
  <th scope="col"<?cs if:column.numeric ?> class="number"<?cs /if ?>><?cs
    var:column.name ?> <small><?cs var:column.type ?></small></th><?cs /each ?>
</tr></thead>
<tbody><?cs each:row = grid.rows ?>
<tr><?cs each:cell = row ?><td<?cs if:?cell.style ?> class="<?cs var:cell.style ?>"<?cs /if ?>><?cs
  if:?cell.text ?><?cs var:cell.text ?><?cs else ?><i class="null">NULL</i><?cs /if ?></td><?cs /each ?></tr><?cs /each ?>
</tbody>
</table>
</div>
<p class="count"><?cs
  if:grid.cut ?><strong>Only the first <?cs call:counted(grid.count, "row") ?>.</strong> The result has more.<?cs
  elif:grid.count == "0" ?>No rows<?cs
  else ?><?cs call:counted(grid.count, "row") ?><?cs
  /if ?></p>
