<?cs # A chart_view(). It reads only `chart`. The empty drawings beside a panel are its margins. ?>
<figure class="chart chart-<?cs var:chart.kind ?>">
<?cs if:?chart.title ?>
<figcaption dir="auto"><?cs var:chart.title ?></figcaption>
<?cs /if ?>
<?cs each:number = chart.numbers ?>
<div class="chart-figure"><p class="chart-name" dir="auto"><?cs var:number.name ?></p>
<p class="chart-big<?cs if:number.is_long ?> long<?cs /if ?>"<?cs if:number.full != number.text ?> title="<?cs var:number.full ?>"<?cs /if ?>><?cs
  if:?chart.drill_link ?><a href="<?cs var:chart.drill_link ?>&amp;row=0<?cs if:?number.column ?>&amp;column=<?cs var:number.column ?><?cs
    /if ?>" data-drill><?cs var:number.text ?></a><?cs else ?><?cs var:number.text ?><?cs /if ?></p>
<?cs if:?number.way ?>
<?cs # An arrow stands in for the sign. ?>
<p class="chart-change"><b class="<?cs var:number.way ?>"><?cs if:number.way == "level" ?>No change<?cs
  else ?><span class="unseen"><?cs var:number.sign ?></span><?cs var:number.size ?><?cs /if ?></b>
<?cs if:?number.earlier ?><span><?cs if:?number.growth && number.way != "level" ?><span class="from-medium"><?cs var:number.change ?></span> <?cs /if ?>from <?cs
  var:number.earlier ?></span><?cs /if ?></p>
<?cs /if ?>
<?cs if:?number.share ?><p class="chart-change"><?cs var:number.share ?> of the total</p><?cs /if ?>
</div>
<?cs /each ?>

<?cs each:panel = chart.panels ?>
<div class="chart-panel chart-<?cs var:panel.layout ?>" role="group" aria-label="<?cs var:chart.label ?>: <?cs
  if:subcount(chart.panels) > 1 ?><?cs var:panel.name ?><?cs else ?><?cs var:chart.title ?><?cs /if ?>">
<?cs if:?panel.name ?><p class="chart-name" dir="auto"><?cs var:panel.name ?></p><?cs /if ?>
<?cs if:subcount(panel.legend) ?>
<ul class="chart-legend" aria-label="Series">
<?cs each:entry = panel.legend ?>
<li class="hue-<?cs var:entry.hue ?>"><svg width="<?cs if:subcount(panel.lines) ?>18<?cs else ?>10<?cs /if ?>" height="10" aria-hidden="true"><?cs
  if:subcount(panel.lines) ?><path class="stroke" d="M1 5H17"/><?cs else ?><rect width="10" height="10"/><?cs
  /if ?></svg><bdi><?cs var:entry.name ?></bdi><?cs
  if:?entry.value ?><span><?cs var:entry.value ?></span><?cs /if ?><?cs
  if:?entry.share ?><b><?cs var:entry.share ?></b><?cs /if ?></li>
<?cs /each ?>
</ul>
<?cs /if ?>

<?cs if:panel.layout == "ring" ?>
<svg class="chart-marks" viewBox="-102 -102 204 204"><?cs with:layer = panel ?><?cs include:"pages/chart_layer.cs" ?><?cs /with ?><?cs
  if:?panel.total ?><text class="total" y="-6"><?cs var:panel.total ?></text><text y="18">Total</text><?cs /if ?></svg>

<?cs elif:panel.layout == "rows" ?>
<div class="chart-list<?cs if:panel.has_long_names ?> long-names<?cs /if ?>">
<?cs if:subcount(panel.column_names) ?>
<div class="chart-heads lie-<?cs var:panel.names_lie ?>"><?cs each:head = panel.column_names ?><span><bdi title="<?cs
  var:head ?>"><?cs var:head ?></bdi></span><?cs /each ?></div>
<?cs /if ?>
<?cs each:layer = panel.rows ?>
<bdi class="chart-row-name<?cs if:layer.is_total ?> total<?cs /if ?>"<?cs if:panel.has_long_names ?> title="<?cs
  var:layer.name ?>"<?cs /if ?>><?cs var:layer.name ?></bdi>
<div class="chart-track"><svg class="chart-marks" height="<?cs var:layer.height ?>"><?cs include:"pages/chart_layer.cs" ?><?cs
  if:layer.is_cut ?><path class="cut" d="m9 3-4 24m10-24-4 24"/><?cs /if ?></svg><svg width="<?cs var:panel.right ?>" height="0" aria-hidden="true"></svg></div>
<?cs /each ?>
<?cs if:subcount(panel.x_ticks) ?>
<div class="chart-track"><?cs include:"pages/chart_ticks.cs" ?><svg width="<?cs var:panel.right ?>" height="0" aria-hidden="true"></svg></div>
<?cs /if ?>
</div>
<?cs if:?panel.key.low ?>
<p class="chart-key"><?cs var:panel.key.low ?> <span aria-label="to" role="img"><?cs each:shade = panel.key.shades ?><svg class="<?cs
  var:shade ?>" width="10" height="10"><rect width="10" height="10"/></svg><?cs /each ?></span> <?cs var:panel.key.high ?></p>
<?cs /if ?>

<?cs else ?>
<div class="chart-track"><svg width="<?cs var:panel.left ?>" height="0" aria-hidden="true"></svg><div class="chart-frame">
<svg class="chart-marks" height="<?cs var:panel.height ?>"><g class="y-axis" aria-hidden="true">
<?cs each:tick = panel.y_ticks ?>
<line class="<?cs var:tick.style ?>" x2="100%" y1="<?cs var:tick.at ?>" y2="<?cs var:tick.at ?>"/><text x="-8" y="<?cs
  var:tick.at ?>"><?cs var:tick.text ?></text>
<?cs /each ?>
</g>
<?cs if:subcount(panel.lines) ?>
<svg class="lines" viewBox="0 0 1000 1000" preserveAspectRatio="none">
<?cs each:line = panel.lines ?>
<g class="hue-<?cs var:line.hue ?>"><?cs if:?line.area ?><path class="area" d="<?cs var:line.area ?>"/><?cs
  /if ?><path class="stroke" d="<?cs var:line.path ?>"/><?cs
  if:?line.loose ?><path class="stroke loose" d="<?cs var:line.loose ?>"/><?cs /if ?><path class="dots" d="<?cs var:line.dots ?>"/></g>
<?cs /each ?>
</svg>
<?cs /if ?>
<?cs with:layer = panel ?><?cs include:"pages/chart_layer.cs" ?><?cs /with ?></svg>
<?cs include:"pages/chart_ticks.cs" ?>
</div><svg width="<?cs var:panel.right ?>" height="0" aria-hidden="true"></svg></div>
<?cs /if ?>
</div>
<?cs if:?panel.x_name ?><p class="chart-name chart-across" dir="auto"><?cs var:panel.x_name ?></p><?cs /if ?>
<?cs /each ?>
<?cs if:chart.partial || subcount(chart.notes) ?>
<p class="chart-notes"><?cs if:chart.partial ?><strong>Partial:</strong> the result has more rows than these.<?cs /if ?><?cs
  each:remark = chart.notes ?> <?cs var:remark ?><?cs /each ?></p>
<?cs /if ?>
</figure>
