<?cs # The rules, marks and labels of one drawing in `chart`, which is `layer`. ?><?cs
each:rule = layer.rules ?><line class="zero" x1="<?cs var:rule.x ?>" x2="<?cs var:rule.x ?>" y1="<?cs
  if:rule.from ?><?cs var:rule.from ?><?cs else ?>0<?cs /if ?>" y2="<?cs if:rule.to ?><?cs var:rule.to ?><?cs else ?>100%<?cs /if ?>"/><?cs
/each ?><?cs
each:mark = layer.marks ?><?cs
  if:?mark.row && ?chart.drill_link && !chart.is_derived ?><a href="<?cs var:chart.drill_link ?>&amp;row=<?cs var:mark.row ?><?cs
    if:?mark.column ?>&amp;column=<?cs var:mark.column ?><?cs /if ?>" data-drill<?cs
  else ?><g<?cs /if ?> class="mark <?cs var:mark.style ?>"><?cs
  if:?mark.tip ?><title><?cs var:mark.tip ?></title><?cs /if ?><?cs
  if:?mark.width ?><rect x="<?cs var:mark.x ?>" width="<?cs var:mark.width ?>" y="<?cs var:mark.y ?>" height="<?cs
    var:mark.height ?>"/><?cs /if ?><?cs
  if:?mark.cx ?><circle cx="<?cs var:mark.cx ?>" cy="<?cs var:mark.cy ?>" r="<?cs if:mark.radius ?><?cs var:mark.radius ?><?cs else ?>5<?cs /if ?>"/><?cs /if ?><?cs
  if:?mark.path ?><path d="<?cs var:mark.path ?>"/><?cs /if ?><?cs
  if:?mark.row && ?chart.drill_link && !chart.is_derived ?></a><?cs else ?></g><?cs /if ?>
<?cs /each ?><?cs
each:label = layer.labels ?><text class="value <?cs var:label.style ?>" x="<?cs var:label.x ?>" y="<?cs var:label.y ?>"><?cs
  var:label.text ?><?cs if:?label.aside ?><tspan dx="7"><?cs var:label.aside ?></tspan><?cs /if ?></text><?cs
/each ?>
