<?cs # A chart_view(). It reads only `chart`. The empty drawings beside a panel are its margins. ?>
<figure class="chart chart-<?cs var:chart.kind ?>">
<?cs if:?chart.title ?>
<figcaption dir="auto"><?cs var:chart.title ?></figcaption>
<?cs /if ?>
<?cs if:subcount(chart.legend) ?>
<ul class="chart-legend" aria-label="Series">
<?cs loop:hue = 0, subcount(chart.legend) - 1 ?>
<li><svg class="hue-<?cs var:hue ?>" width="24" height="12" aria-hidden="true"><?cs
  if:chart.kind == "line" ?><path class="stroke" d="M1 6H23"/><?cs
  else ?><rect x="12" width="12" height="12" rx="2"/><?cs /if ?></svg><bdi><?cs var:chart.legend[hue] ?></bdi></li>
<?cs /loop ?>
</ul>
<?cs /if ?>
<?cs each:number = chart.numbers ?>
<div class="chart-tile"><p class="chart-name" dir="auto"><?cs var:number.name ?></p>
<svg role="img" width="<?cs var:number.width ?>" height="56"><title><?cs var:number.exact ?></title><text
 y="44" font-size="<?cs var:number.size ?>"><?cs var:number.text ?></text></svg></div>
<?cs /each ?>
<?cs each:panel = chart.panels ?>
<?cs if:?panel.name ?>
<p class="chart-name" dir="auto"><?cs var:panel.name ?></p>
<?cs /if ?>
<div class="chart-panel"><svg width="<?cs var:panel.left ?>" height="0" aria-hidden="true"></svg>
<svg class="chart-marks" height="<?cs var:panel.height ?>" role="img" aria-label="<?cs var:chart.label ?> chart of <?cs
  var:chart.title ?><?cs if:subcount(chart.panels) > 1 ?>: <?cs var:panel.name ?><?cs /if ?>">
<g class="y-axis">
<?cs each:tick = panel.y_ticks ?>
<line class="<?cs var:tick.rule ?>" x2="100%" y1="<?cs var:tick.at ?>" y2="<?cs var:tick.at ?>"/><text x="-8" y="<?cs
  var:tick.at ?>"><?cs var:tick.text ?></text>
<?cs /each ?>
</g><g class="x-axis">
<?cs each:tick = panel.x_ticks ?>
<svg x="<?cs var:tick.at ?>%" y="100%"<?cs if:tick.minor ?> class="minor"<?cs /if ?>><?cs
  if:?tick.rule && (!panel.names_above || tick.rule == "zero") ?><line class="<?cs var:tick.rule ?>" y2="-<?cs var:panel.height ?>"/><?cs
  else ?><line class="zero" y2="4"/><?cs /if ?><text y="15"><?cs var:tick.text ?></text><?cs
  if:tick.context ?><text y="30"><?cs var:tick.context ?></text><?cs
  elif:tick.late_context ?><text y="30" class="if-narrow"><?cs var:tick.late_context ?></text><?cs /if ?></svg>
<?cs /each ?>
</g>
<?cs each:group = panel.groups ?>
<?cs if:?group.short_label ?>
<text class="above if-wide" y="<?cs var:group.y ?>"><?cs var:group.label ?></text>
<text class="above if-narrow" y="<?cs var:group.y ?>"><?cs var:group.short_label ?></text>
<?cs elif:panel.names_above ?>
<text class="above" y="<?cs var:group.y ?>"><?cs var:group.label ?></text>
<?cs else ?>
<text class="beside" x="-8" y="<?cs var:group.y ?>"><?cs var:group.label ?></text>
<?cs /if ?>
<?cs loop:hue = 0, subcount(group.bars) - 1 ?><?cs with:bar = group.bars[hue] ?><g class="hue-<?cs var:hue ?>"><title><?cs var:bar.tip ?></title><?cs
  if:?bar.width ?><rect x="<?cs var:bar.x ?>%" y="<?cs var:bar.y ?>" width="<?cs var:bar.width ?>%" height="<?cs var:panel.thickness ?>" rx="2"/><?cs
  /if ?><text x="<?cs var:bar.end ?>%" dx="6" y="<?cs var:bar.y + panel.thickness / 2 ?>"><?cs var:bar.label ?></text></g><?cs /with ?><?cs /loop ?>
<?cs /each ?>
<?cs if:subcount(panel.lines) ?>
<g class="strips">
<?cs each:strip = panel.strips ?>
<rect x="<?cs var:strip.x ?>%" width="<?cs var:strip.width ?>%" height="100%"><title><?cs var:strip.tip ?></title></rect>
<?cs /each ?>
</g><svg class="lines" viewBox="0 0 1000 <?cs var:panel.height ?>" preserveAspectRatio="none">
<?cs loop:hue = 0, subcount(panel.lines) - 1 ?>
<g class="hue-<?cs var:hue ?>"><path class="stroke" d="<?cs var:panel.lines[hue].path ?>"/><path class="dots" d="<?cs var:panel.lines[hue].dots ?>"/></g>
<?cs /loop ?>
</svg>
<?cs /if ?>
<?cs each:point = panel.points ?><circle cx="<?cs var:point.x ?>%" cy="<?cs var:point.y ?>" r="<?cs var:panel.radius ?>"<?cs
  if:?point.tip ?>><title><?cs var:point.tip ?></title></circle><?cs else ?>/><?cs /if ?><?cs /each ?>
</svg><svg width="<?cs var:panel.right ?>" height="0" aria-hidden="true"></svg></div>
<?cs if:?panel.x_name ?>
<p class="chart-name chart-across" dir="auto"><?cs var:panel.x_name ?></p>
<?cs /if ?>
<?cs /each ?>
<?cs if:chart.partial || subcount(chart.notes) ?>
<p class="chart-notes"><?cs if:chart.partial ?><strong>Partial:</strong> the result has more rows than these.<?cs /if ?><?cs
  each:remark = chart.notes ?> <?cs var:remark ?><?cs /each ?></p>
<?cs /if ?>
</figure>
