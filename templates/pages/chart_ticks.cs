<?cs # The horizontal axis of `panel`, with the ticks for every width. ?>
<svg class="x-axis" height="<?cs if:panel.has_context ?>36<?cs else ?>22<?cs /if ?>" aria-hidden="true"><?cs
each:tick = panel.x_ticks ?><text class="<?cs var:tick.style ?>" x="<?cs var:tick.at ?>" y="14"><?cs var:tick.text ?><?cs
  if:?tick.context ?><tspan x="<?cs var:tick.at ?>" y="29"><?cs var:tick.context ?></tspan><?cs /if ?></text><?cs
/each ?></svg>
