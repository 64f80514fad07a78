<?cs include:"pages/top.cs" ?>
<nav class="trail" aria-label="Breadcrumb"><a href="<?cs var:prefix ?>/sources">Sources</a> /
  <a href="<?cs var:source_link ?>#terms"><?cs var:source ?></a></nav>
<div class="heading">
  <h1 dir="auto"><?cs var:title ?></h1>
  <?cs if:is_curator ?><a class="button" href="<?cs var:knowledge_link ?>/record?kind=term&amp;subject=<?cs var:url_escape(title) ?>">Edit</a><?cs /if ?>
</div>
<?cs if:?meaning || subcount(synonyms) ?><p class="lead sentenced" dir="auto"><?cs var:meaning ?><?cs call:also_called(synonyms) ?></p><?cs /if ?>
<dl class="terms definition">
  <div><dt>Worked out as</dt><dd><?cs if:subcount(sql) ?><?cs call:highlighted(sql) ?><?cs
    else ?>It has no SQL that fits the database.<?cs /if ?></dd></div>
  <?cs if:subcount(tables) ?><div><dt>From</dt><dd><?cs each:table = tables ?><?cs if:!first(table) ?>, <?cs /if ?><a href="<?cs
    var:table.link ?>"><?cs var:table.name ?></a><?cs /each ?></dd></div><?cs /if ?>
  <?cs if:?time ?><div><dt>Dated by</dt><dd><?cs var:time ?></dd></div><?cs /if ?>
  <?cs if:?format ?><div><dt>Shown as</dt><dd><?cs var:format ?></dd></div><?cs /if ?>
  <div><dt>Defined in</dt><dd><?cs if:is_record ?>A record that a curator keeps<?cs else ?>The source’s app-schema.md<?cs /if ?></dd></div>
</dl>
<?cs include:"pages/bottom.cs" ?>
