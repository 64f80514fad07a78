<?cs # Macros for what record_view() and record_preview() give. ?><?cs
def:record_says(record) ?><?cs
  if:?record.description || subcount(record.synonyms) ?><p class="sentenced" dir="auto"><?cs var:record.description ?><?cs
    call:also_called(record.synonyms) ?></p><?cs /if ?><?cs
  if:subcount(record.sql) ?><p class="formula"><?cs call:highlighted(record.sql) ?></p><?cs /if ?><?cs
  if:subcount(record.facts) ?><ul class="facts"><?cs each:fact = record.facts ?><li><?cs var:fact.label ?><?cs
    if:?fact.text ?> <b dir="auto"><?cs var:fact.text ?></b><?cs /if ?></li><?cs /each ?></ul><?cs /if ?><?cs
/def ?><?cs

def:record_origin(record) ?><?cs
  if:record.origin == "markdown" ?>Imported from Markdown<?cs elif:record.origin == "ossie" ?>Imported from Ossie<?cs
  elif:record.origin == "dbt" ?>Imported from dbt<?cs elif:record.origin == "mined" ?>Found in queries<?cs
  elif:record.origin == "schema" ?>Found in the schema<?cs elif:record.origin == "fix" ?>Found in an answer<?cs
  else ?>Written<?cs /if ?><?cs
/def ?><?cs

def:record_byline(record) ?><?cs if:record.state == "deleted" ?>Deleted<?cs else ?><?cs call:record_origin(record) ?><?cs /if ?><?cs
  if:?record.author ?><?cs if:record.state == "deleted" || record.origin == "typed" ?> by <?cs else ?> · <?cs /if ?><?cs
    var:record.author ?><?cs /if ?> · <?cs call:ago(record.changed_at) ?><?cs
/def ?><?cs

def:the_rule() ?>Where both speak, the record wins; what it leaves empty is still the file’s. Other names, and the descriptions of tables and columns, add up.<?cs
/def ?><?cs

def:file_says(record) ?>
<div class="remarks filed">
  <h3 class="label">The schema file says, on <?cs var:record.place ?></h3>
  <?cs call:record_says(record) ?>
  <p class="quiet"><?cs call:the_rule() ?></p>
</div><?cs
/def ?><?cs

def:knowledge_trail() ?>
<nav class="trail" aria-label="Breadcrumb"><a href="<?cs var:source_link ?>"><?cs var:source ?></a> /
  <a href="<?cs var:knowledge_link ?>">Knowledge</a></nav><?cs
/def ?>
