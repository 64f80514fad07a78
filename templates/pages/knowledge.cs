<?cs include:"pages/top.cs" ?><?cs include:"pages/record_parts.cs" ?><?cs include:"pages/inbox_parts.cs" ?>
<?cs def:tab_link(name, label, count) ?><a href="<?cs var:knowledge_link ?>?tab=<?cs var:name ?>"<?cs
  if:tab == name ?> aria-current="true"<?cs /if ?>><?cs var:label ?><?cs
  if:count != "0" && count != "" ?> <small><?cs var:count ?></small><?cs /if ?></a><?cs /def ?>
<?cs def:new_link(kind, label, hint) ?><a href="<?cs var:knowledge_link ?>/record?kind=<?cs var:kind ?>"><b><?cs
  var:label ?></b><small><?cs var:hint ?></small></a><?cs /def ?>
<nav class="trail" aria-label="Breadcrumb"><a href="<?cs var:prefix ?>/sources">Sources</a> /
  <a href="<?cs var:source_link ?>"><?cs var:source ?></a></nav>
<div class="heading">
  <h1>Knowledge</h1>
  <div class="actions">
    <a class="plain" href="<?cs var:prefix ?>/sources/<?cs var:url_escape(source) ?>/import">Import</a>
    <?cs if:is_admin ?><a class="plain" href="<?cs var:source_link ?>/start">First steps</a><?cs /if ?>
    <a class="plain" href="<?cs var:source_link ?>/checks">Checks</a>
    <a class="plain" href="<?cs var:prefix ?>/api/v1/sources/<?cs var:url_escape(source) ?>/knowledge" download>Export</a>
    <button class="primary" popovertarget="kinds">Teach something</button>
  </div>
</div>
<p class="lead">What the database cannot say: your measures, your words, and which rows count.</p>
<div class="dialog" id="kinds" popover>
  <h2>What do you want to teach?</h2>
  <div class="kinds">
    <?cs call:new_link("term", "A measure or a named filter", "Revenue, active customer") ?>
    <?cs call:new_link("table", "A table", "What it holds, and its other names") ?>
    <?cs call:new_link("column", "A column", "Its meaning, other names and format") ?>
    <?cs call:new_link("code", "Codes", "1 is open, 2 is paid") ?>
    <?cs call:new_link("default_filter", "A default filter", "Leave out cancelled orders") ?>
    <?cs call:new_link("key", "A key", "One that the database does not declare") ?>
    <?cs call:new_link("join_path", "A join path", "Which way to go, where there are several") ?>
    <?cs call:new_link("example", "An example", "A question with its SQL") ?>
    <?cs call:new_link("source", "The source", "Its title, and what it is about") ?>
  </div>
</div>
<?cs if:subcount(sources) > 1 ?>
<nav class="chips" aria-label="Sources"><?cs each:other = sources ?><a class="button chip" href="<?cs var:prefix ?>/sources/<?cs
  var:url_escape(other.name) ?>/knowledge"<?cs if:other.name == source ?> aria-current="true"<?cs /if ?>><?cs
  if:?other.filename ?><?cs var:other.filename ?><?cs else ?><?cs var:other.name ?><?cs /if ?></a><?cs /each ?></nav>
<?cs /if ?>
<?cs call:checks_alarm() ?>
<?cs if:counts.broken != "0" && tab == "used" ?>
<p class="problem"><a href="<?cs var:knowledge_link ?>?tab=broken"><?cs call:counted(counts.broken, "record") ?></a> no longer
  <?cs if:counts.broken == "1" ?>fits<?cs else ?>fit<?cs /if ?> the database. The rest is in use as before.</p>
<?cs /if ?>

<div class="heading finding">
  <nav class="tabs" aria-label="Lists"><?cs call:tab_link("used", "In use", counts.used) ?><?cs
    if:counts.broken != "0" || tab == "broken" ?><?cs call:tab_link("broken", "Broken", counts.broken) ?><?cs /if ?><?cs
    call:tab_link("suggested", "Suggestions", counts.suggested) ?><?cs call:tab_link("changes", "Changes", "") ?></nav>
  <form role="search" action="<?cs var:knowledge_link ?>">
    <input type="hidden" name="tab" value="<?cs var:tab ?>">
    <select name="kind" aria-label="Kind"><?cs call:option("", "All kinds", kind) ?><?cs call:option("term", "Terms", kind) ?><?cs
      call:option("table", "Tables", kind) ?><?cs call:option("column", "Columns", kind) ?><?cs call:option("code", "Codes", kind) ?><?cs
      call:option("default_filter", "Default filters", kind) ?><?cs call:option("key", "Keys", kind) ?><?cs
      call:option("join_path", "Join paths", kind) ?><?cs call:option("example", "Examples", kind) ?></select>
    <input type="search" name="search" value="<?cs var:search ?>" aria-label="Words" placeholder="Words">
    <button>Find</button>
  </form>
</div>

<?cs if:subcount(records) ?>
<ul class="entries records">
  <?cs each:record = records ?>
  <li>
    <div>
      <h2><a dir="auto" href="<?cs var:knowledge_link ?>/<?cs if:tab == "suggested" ?>suggestion?id=<?cs var:record.id ?><?cs
        elif:?record.id ?>record?id=<?cs var:record.id ?><?cs
        else ?>record?kind=<?cs var:record.kind ?>&amp;subject=<?cs var:url_escape(record.subject) ?><?cs /if ?>"><?cs
        var:record.name ?></a> <span class="tag muted"><?cs var:record.label ?></span><?cs
        if:?record.problem ?> <span class="tag caution">broken</span><?cs /if ?><?cs
        if:record.state == "deleted" ?> <span class="tag caution">deleted</span><?cs /if ?></h2>
      <?cs call:record_says(record) ?>
      <?cs if:?record.problem ?><p class="failed sentenced"><?cs var:record.problem ?></p><?cs /if ?>
      <?cs if:tab == "suggested" && ?record.evidence ?><p class="remarks sentenced"><?cs var:record.evidence ?></p><?cs /if ?>
      <small><?cs if:?record.id ?><?cs call:record_byline(record) ?><?cs else ?>In app-schema.md, on <?cs var:record.place ?><?cs /if ?><?cs
        if:?record.filed.place ?> · <?cs if:record.state == "active" ?>also in app-schema.md, where this record wins<?cs
          else ?>also in app-schema.md<?cs /if ?><?cs /if ?></small>
    </div>
    <?cs if:tab == "suggested" ?>
    <form class="actions" method="post" action="<?cs var:knowledge_link ?>/suggestions">
      <a class="plain" href="<?cs var:knowledge_link ?>/suggestion?id=<?cs var:record.id ?>">Preview</a>
      <button class="plain" name="dismiss" value="<?cs var:record.id ?>">Dismiss</button>
      <button name="accept" value="<?cs var:record.id ?>">Accept</button>
    </form>
    <?cs /if ?>
  </li>
  <?cs /each ?>
</ul>
<?cs if:tab == "suggested" && subcount(records) > 1 ?>
<form class="actions" method="post" action="<?cs var:knowledge_link ?>/suggestions">
  <button class="primary" name="accept" value="<?cs each:record = records ?><?cs if:!first(record) ?> <?cs /if ?><?cs
    var:record.id ?><?cs /each ?>">Accept these <?cs var:subcount(records) ?></button>
  <small>Any that no longer fit stay here.</small>
</form>
<?cs /if ?>
<?cs elif:search != "" || kind != "" ?><p class="empty">Nothing here matches.</p>
<?cs elif:tab == "suggested" ?><p class="empty">No suggestions are waiting. Rowsay can <a href="<?cs var:source_link ?>/import">look for
  some</a> in the database, or in a log of queries.</p>
<?cs elif:tab == "broken" ?><p class="empty">Every record fits the database.</p>
<?cs else ?><p class="empty">Nothing has been taught here yet. Start with the figure that people ask for most:
  <a href="<?cs var:knowledge_link ?>/record?kind=term">define a measure</a>.</p>
<?cs /if ?>
<?cs if:page_count > 1 ?>
<nav aria-label="Pages">
  <form class="pager" action="<?cs var:knowledge_link ?>">
    <input type="hidden" name="tab" value="<?cs var:tab ?>"><input type="hidden" name="kind" value="<?cs var:kind ?>">
    <input type="hidden" name="search" value="<?cs var:search ?>">
    <button name="page" value="<?cs var:#page_number - 1 ?>"<?cs if:page_number == 1 ?> disabled<?cs /if ?>>Previous</button>
    <span>Page <?cs var:page_number ?> of <?cs var:page_count ?></span>
    <button name="page" value="<?cs var:#page_number + 1 ?>"<?cs if:page_number == page_count ?> disabled<?cs /if ?>>Next</button>
  </form>
</nav>
<?cs /if ?>
<?cs if:tab == "used" ?>
<p class="quiet"><?cs if:has_file ?>This source also has an app-schema.md, which is never rewritten. <?cs call:the_rule() ?> <?cs /if ?><?cs
  if:is_admin ?>Examples that were approved from feedback are under <a href="<?cs var:prefix ?>/review?state=approved">Review</a>.<?cs /if ?></p>
<?cs /if ?>
<?cs include:"pages/bottom.cs" ?>
