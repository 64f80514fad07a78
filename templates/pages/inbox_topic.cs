<?cs include:"pages/top.cs" ?><?cs include:"pages/record_parts.cs" ?><?cs include:"pages/inbox_parts.cs" ?>
<?cs def:another_name(kind, label, offered) ?><?cs if:subcount(offered) ?>
<form action="<?cs var:knowledge_link ?>/record">
  <input type="hidden" name="kind" value="<?cs var:kind ?>"><input type="hidden" name="synonyms" value="<?cs var:topic.name ?>">
  <label for="of-<?cs var:kind ?>"><?cs var:label ?></label>
  <select id="of-<?cs var:kind ?>" name="subject" required><option value="">Choose…</option><?cs
    each:name = offered ?><option><?cs var:name ?></option><?cs /each ?></select>
  <button>Go on</button>
</form><?cs /if ?><?cs /def ?>
<nav class="trail" aria-label="Breadcrumb"><a href="<?cs var:source_link ?>"><?cs var:source ?></a> /
  <a href="<?cs var:source_link ?>/inbox">Inbox</a></nav>
<h1><?cs call:topic_title(topic) ?></h1>
<p class="quiet">Asked <?cs call:how_often(topic) ?> · <?cs call:ago(topic.last_at) ?></p>

<?cs if:subcount(suggestions) ?>
<h2>Rowsay suggests</h2>
<?cs set:offers_link = source_link + "/inbox/offers" ?><?cs include:"pages/inbox_offers.cs" ?>
<?cs /if ?>
<?cs if:asked.working != asked.count ?>
<section class="panel mends">
  <?cs if:topic.kind == "words" ?>
  <h2>What does “<bdi><?cs var:topic.name ?></bdi>” mean?</h2>
  <div><span>A measure, or rows that meet a condition</span>
    <a class="button primary" href="<?cs var:knowledge_link ?>/record?kind=term&amp;subject=<?cs var:url_escape(topic.name) ?>">Define it</a></div>
  <?cs call:another_name("term", "Another name for a term", names.term) ?>
  <?cs call:another_name("table", "Another name for a table", names.table) ?>
  <?cs call:another_name("column", "Another name for a column", names.column) ?>
  <form action="<?cs var:knowledge_link ?>/record">
    <input type="hidden" name="kind" value="code"><input type="hidden" name="meanings" value="CODE = <?cs var:topic.name ?>">
    <label for="of-code">The meaning of a code in a column</label>
    <select id="of-code" name="subject" required><option value="">Choose…</option><?cs
      each:name = names.column ?><option><?cs var:name ?></option><?cs /each ?></select>
    <button>Go on</button>
  </form>
  <?cs if:may_guess ?>
  <form method="post" action="<?cs var:source_link ?>/inbox/offers"><?cs call:which_topic(topic) ?>
    <span>Rowsay can guess the usual measures from the schema</span><button>Let it guess</button></form>
  <?cs elif:has_guessed && !subcount(suggestions) ?><div role="status"><span>The schema suggests nothing for these words.</span></div><?cs /if ?>
  <?cs elif:topic.kind == "way" ?>
  <h2>Which way is the usual one?</h2>
  <div><span>Several ways lead from one table to the other, and Rowsay does not guess.</span>
    <a class="button primary" href="<?cs var:knowledge_link ?>/record?kind=join_path&amp;subject=<?cs var:url_escape(topic.name) ?>">Choose one</a></div>
  <?cs elif:topic.kind == "term" ?>
  <h2>Is its definition right?</h2>
  <div><span>These answers rest on it, and were marked as wrong.</span>
    <a class="button primary" href="<?cs var:knowledge_link ?>/record?kind=term&amp;subject=<?cs var:url_escape(topic.name) ?>">Change it</a></div>
  <?cs else ?>
  <h2>Show Rowsay the right answer</h2>
  <div><span>Give a question below its SQL. Rowsay then suggests the measure, filter or join that it holds.</span></div>
  <div><span>If a word in them means something of your own</span>
    <a class="button" href="<?cs var:knowledge_link ?>/record?kind=term">Define a term</a></div>
  <div><span>If two tables belong together and the database does not say so</span>
    <a class="button" href="<?cs var:knowledge_link ?>/record?kind=key">Add a key</a></div>
  <?cs /if ?>
</section>
<?cs /if ?>

<h2><?cs call:how_many_asked() ?> <?cs call:work_now() ?></h2>
<?cs include:"pages/inbox_questions.cs" ?>
<form class="actions" method="post" action="<?cs var:source_link ?>/inbox">
  <?cs call:which_topic(topic) ?>
  <button name="action" value="aside">Set these aside</button> <small>They come back if someone asks again.</small>
</form>
<?cs include:"pages/bottom.cs" ?>
