<?cs include:"pages/top.cs" ?><?cs include:"pages/inbox_parts.cs" ?>
<?cs def:tab_link(name, label, count) ?><a href="<?cs var:source_link ?>/inbox?tab=<?cs var:name ?>"<?cs
  if:tab == name ?> aria-current="true"<?cs /if ?>><?cs var:label ?><?cs if:count != "0" ?> <small><?cs var:count ?></small><?cs /if ?></a><?cs /def ?>
<div class="heading">
  <h1>Inbox</h1>
  <div class="actions"><a class="plain" href="<?cs var:knowledge_link ?>?tab=suggested">Suggestions</a><a class="plain" href="<?cs
    var:source_link ?>/checks">Checks</a></div>
</div>
<p class="lead">What people asked of <?cs var:source ?> and did not get. Teach the first, and you help the most.</p>
<?cs call:source_chips("/inbox") ?>
<?cs call:checks_alarm() ?>
<?cs if:is_unindexed ?><p class="remarks caution">This source is not indexed yet, so its stored values count as unknown words.</p><?cs /if ?>
<nav class="tabs" aria-label="Lists"><?cs call:tab_link("open", "To teach", open) ?><?cs call:tab_link("working", "Working now", working) ?></nav>

<?cs if:tab == "working" && working != "0" ?>
<?cs include:"pages/inbox_questions.cs" ?>
<form class="actions" method="post" action="<?cs var:source_link ?>/inbox"><button name="action" value="clear">Clear this list</button>
  <small>They were tried with your rights, and with no model.</small></form>
<?cs elif:tab == "working" ?><p class="empty">Questions move here once Rowsay can answer them.</p>
<?cs elif:subcount(topics) ?>
<ol class="entries topics">
  <?cs each:topic = topics ?>
  <li>
    <div>
      <h2><a href="<?cs var:source_link ?>/inbox?kind=<?cs var:topic.kind ?>&amp;name=<?cs var:url_escape(topic.name) ?>"><?cs
        call:topic_title(topic) ?></a><?cs if:topic.is_disputed ?> <span class="tag caution">sent for review</span><?cs /if ?></h2>
      <?cs each:sample = topic.samples ?><p class="quiet" dir="auto"><?cs var:sample ?></p><?cs /each ?>
      <small>Asked <?cs call:how_often(topic) ?><?cs if:topic.count != "1" ?>, in <?cs var:topic.count ?> wordings<?cs /if ?> · <?cs
        call:ago(topic.last_at) ?></small>
    </div>
    <form class="actions" method="post" action="<?cs var:source_link ?>/inbox">
      <?cs call:which_topic(topic) ?>
      <button class="plain" name="action" value="aside">Set aside</button>
      <a class="button" href="<?cs var:source_link ?>/inbox?kind=<?cs var:topic.kind ?>&amp;name=<?cs var:url_escape(topic.name) ?>">Teach</a>
    </form>
  </li>
  <?cs /each ?>
</ol>
<?cs if:page_count > 1 ?>
<form class="pager" action="<?cs var:source_link ?>/inbox">
  <button name="page" value="<?cs var:#page_number - 1 ?>"<?cs if:page_number == 1 ?> disabled<?cs /if ?>>Previous</button>
  <span>Page <?cs var:page_number ?> of <?cs var:page_count ?></span>
  <button name="page" value="<?cs var:#page_number + 1 ?>"<?cs if:page_number == page_count ?> disabled<?cs /if ?>>Next</button>
</form>
<?cs /if ?>
<?cs else ?><p class="empty">Nothing is waiting. Questions that Rowsay declines, and answers that people mark as wrong, come here.</p>
<?cs /if ?>
<?cs if:is_cut ?><p class="quiet">Only the newest questions are counted. Set some aside to reach older ones.</p><?cs /if ?>
<?cs if:!is_admin ?><p class="quiet">Words that only one person used are shown to administrators alone, unless they were sent for review.</p><?cs /if ?>
<?cs if:has_models && tab == "open" ?>
<form class="panel" method="post" action="<?cs var:source_link ?>/inbox">
  <h2>What only a model can answer</h2>
  <p class="quiet">Each hour, Rowsay looks for words to which a model keeps giving the same meaning, and suggests that meaning.</p>
  <?cs if:found_nothing ?><p class="success" role="status">Nothing new keeps recurring.</p><?cs /if ?>
  <div class="actions"><button name="action" value="recurring">Look now</button></div>
</form>
<?cs /if ?>
<?cs include:"pages/bottom.cs" ?>
