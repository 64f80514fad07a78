<?cs # Macros for the inbox, the checks and the first steps. ?><?cs
def:who(counts) ?><?cs if:counts.people != "1" ?><?cs var:counts.people ?> people<?cs
  elif:?user ?>1 person<?cs else ?>Someone<?cs /if ?><?cs
/def ?><?cs

def:how_often(counts) ?><?cs if:counts.times == "1" ?>once<?cs elif:counts.times == "2" ?>twice<?cs else ?><?cs var:counts.times ?> times<?cs /if ?><?cs
/def ?><?cs

def:topic_title(topic) ?><?cs call:who(topic) ?> <?cs
  if:topic.kind == "words" ?>asked about “<bdi><?cs var:topic.name ?></bdi>”<?cs
  elif:topic.kind == "way" ?>needed the way for <bdi><?cs var:topic.name ?></bdi><?cs
  elif:topic.kind == "term" ?>disputed “<bdi><?cs var:topic.name ?></bdi>”<?cs
  elif:topic.kind == "answer" ?>disputed the answer to “<bdi><?cs var:topic.name ?></bdi>”<?cs
  else ?>got no answer: <?cs var:topic.name ?><?cs /if ?><?cs
/def ?><?cs

def:which_topic(topic) ?><input type="hidden" name="kind" value="<?cs var:topic.kind ?>"><input
  type="hidden" name="name" value="<?cs var:topic.name ?>"><?cs
/def ?><?cs

def:checks_alarm() ?><?cs if:?failing_checks && failing_checks != "0" ?>
<p class="problem"><a href="<?cs var:source_link ?>/checks"><?cs call:counted(failing_checks, "example") ?></a> changed or broke.</p><?cs /if ?><?cs
/def ?><?cs

def:source_chips(path) ?><?cs if:subcount(sources) > 1 ?>
<nav class="chips" aria-label="Sources"><?cs each:other = sources ?><a class="button chip" href="<?cs var:prefix ?>/sources/<?cs
  var:url_escape(other.name) ?><?cs var:path ?>"<?cs if:other.name == source ?> aria-current="true"<?cs /if ?>><?cs
  if:?other.filename ?><?cs var:other.filename ?><?cs else ?><?cs var:other.name ?><?cs /if ?></a><?cs /each ?></nav><?cs /if ?><?cs
/def ?><?cs

def:glance(grid) ?><?cs
  if:subcount(grid.rows) == 1 && subcount(grid.columns) == 1 ?><?cs each:row = grid.rows ?><?cs each:cell = row ?><?cs
    if:?cell.text ?><?cs var:cell.text ?><?cs else ?>none<?cs /if ?><?cs /each ?><?cs /each ?><?cs
  elif:grid.cut ?>over <?cs var:grid.count ?> rows<?cs else ?><?cs call:counted(grid.count, "row") ?><?cs /if ?><?cs
/def ?>
<?cs def:how_many_asked() ?><?cs if:asked.count == "1" ?>The question<?cs
  else ?><?cs var:asked.working ?> of <?cs var:asked.count ?> questions<?cs /if ?><?cs /def ?>
<?cs def:work_now() ?><?cs if:asked.working == "1" ?>works now<?cs
  elif:asked.count == "1" ?>does not work yet<?cs else ?>work now<?cs /if ?><?cs /def ?>
