<?cs # The period that `pin` covers, and the board's filters that it has. ?>
<?cs if:?pin.own_period || subcount(pin.filtered_by) ?>
<p class="tile-filters" dir="auto"><?cs var:pin.own_period ?><?cs each:phrase = pin.filtered_by ?><?cs
  if:?pin.own_period || !first(phrase) ?> · <?cs /if ?><b><?cs var:phrase ?></b><?cs /each ?></p>
<?cs /if ?>
