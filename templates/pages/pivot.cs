<?cs # One pivot_view(), as `pivot`. ?>
<figure class="grid pivot">
<figcaption><?cs each:measure = pivot.measures ?><?cs if:!first(measure) ?>, <?cs /if ?><?cs var:measure ?><?cs /each ?>
  <small><?cs var:pivot.down ?> × <?cs var:pivot.across ?></small></figcaption>
<div class="scroll" role="region" aria-label="Pivot" tabindex="0">
<table>
<thead>
<tr><th scope="col" rowspan="<?cs if:subcount(pivot.measures) > 1 ?>2<?cs else ?>1<?cs /if ?>"><?cs var:pivot.down ?></th><?cs
  each:column = pivot.columns ?><th scope="col" colspan="<?cs var:subcount(pivot.measures) ?>" class="number" dir="auto"><?cs
    var:column ?></th><?cs /each ?><?cs
  if:subcount(pivot.totals) ?><th scope="col" colspan="<?cs var:subcount(pivot.measures) ?>" class="number total">Total</th><?cs /if ?></tr>
<?cs if:subcount(pivot.measures) > 1 ?>
<tr class="measures"><?cs each:column = pivot.columns ?><?cs
  each:measure = pivot.measures ?><th scope="col" class="number"><?cs var:measure ?></th><?cs /each ?><?cs /each ?><?cs
  if:subcount(pivot.totals) ?><?cs each:measure = pivot.measures ?><th scope="col" class="number total"><?cs
    var:measure ?></th><?cs /each ?><?cs /if ?></tr>
<?cs /if ?>
</thead>
<tbody><?cs each:row = pivot.rows ?>
<tr><th scope="row" dir="auto"><?cs var:row.name ?></th><?cs each:cell = row.cells ?><?cs
  if:cell.is_empty ?><td class="number none">–</td><?cs
  else ?><td class="number" title="<?cs var:cell.exact ?>"><?cs if:?cell.link ?><a href="<?cs var:cell.link ?>" data-drill><?cs
    var:cell.text ?></a><?cs else ?><?cs var:cell.text ?><?cs /if ?></td><?cs /if ?><?cs /each ?><?cs
  each:total = row.totals ?><td class="number total"><?cs var:total ?></td><?cs /each ?></tr><?cs /each ?>
</tbody>
<?cs if:subcount(pivot.totals) ?>
<tfoot><tr><th scope="row">Total</th><?cs each:total = pivot.totals ?><td class="number total"><?cs var:total ?></td><?cs /each ?></tr></tfoot>
<?cs /if ?>
</table>
</div>
<div class="actions foot">
<p class="count"><?cs if:!pivot.is_whole ?>Some groups may be left out, so there are no totals.<?cs
  elif:!subcount(pivot.totals) ?>These figures do not add up, so there are no totals.<?cs /if ?></p>
<?cs if:?pivot.swap_link ?><a class="plain exports" href="<?cs var:pivot.swap_link ?>" data-key="swap">Swap rows and columns</a><?cs /if ?>
</div>
</figure>
