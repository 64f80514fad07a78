<?cs include:"pages/top.cs" ?>
<?cs def:state_tab(name, label) ?><a href="<?cs var:prefix ?>/review?state=<?cs var:name ?>"<?cs
  if:state == name ?> aria-current="true"<?cs /if ?>><?cs var:label ?></a><?cs /def ?>
<h1>Review</h1>
<p class="lead">What people said of their answers. Approve a query, and it answers that question from then on.</p>
<?cs if:?suggested_link ?><p class="success" role="status">Approved. That query holds something that other questions could use too:
  <a href="<?cs var:suggested_link ?>/knowledge?tab=suggested">see what is suggested</a>.</p><?cs /if ?>
<?cs if:?problem ?><p class="problem" role="alert"><?cs var:problem ?></p>
<?cs elif:is_preview ?><p class="remarks" role="status">Nothing is approved yet. Look at the rows first.</p><?cs /if ?>
<nav class="tabs" aria-label="State"><?cs call:state_tab("open", "Open") ?><?cs
  call:state_tab("approved", "Approved") ?><?cs call:state_tab("dismissed", "Dismissed") ?><?cs
  call:state_tab("retired", "Retired") ?></nav>

<?cs each:entry = list.feedback ?>
<article class="panel">
  <h2 dir="auto"><?cs if:?entry.example_question ?><?cs var:entry.example_question ?><?cs
    else ?><?cs var:entry.question ?><?cs /if ?></h2>
  <p class="quiet"><span class="tag<?cs if:entry.verdict == "wrong" ?> caution<?cs /if ?>">Marked <?cs
    var:entry.verdict ?></span> <?cs if:?entry.user ?>by <?cs var:entry.user ?> <?cs /if ?><?cs
    call:ago(entry.created_at) ?><?cs if:?entry.source ?> · <?cs var:entry.source ?><?cs /if ?><?cs
    if:?entry.reviewer ?> · <?cs var:entry.state ?> by <?cs var:entry.reviewer ?><?cs /if ?></p>
  <?cs if:?entry.comment ?><blockquote class="remarks" dir="auto"><?cs var:entry.comment ?></blockquote><?cs /if ?>
  <?cs if:subcount(entry.example_sql) ?>
  <pre><?cs call:highlighted(entry.example_sql) ?></pre>
  <?cs elif:subcount(entry.sql) && (entry.verdict == "wrong" || subcount(entry.corrected_sql) || entry.state != "open") ?>
  <h3 class="label">The answer’s SQL</h3>
  <pre><?cs call:highlighted(entry.sql) ?></pre>
  <?cs /if ?>

  <?cs if:entry.state == "open" ?>
  <form method="post" action="<?cs var:prefix ?>/review/<?cs var:entry.id ?>">
    <label>The example’s question<?cs
      if:!entry.stands_alone ?> <small>It was a follow-up: write it so that it stands alone.</small><?cs /if ?>
      <input name="question" value="<?cs if:?entry.typed_question ?><?cs var:entry.typed_question ?><?cs
             elif:entry.stands_alone ?><?cs var:entry.question ?><?cs /if ?>" dir="auto"
             autocomplete="off" required></label>
    <label>The example’s SQL<?cs if:subcount(entry.corrected_sql) ?> <small>As they corrected it.</small><?cs
      elif:entry.verdict == "wrong" ?> <small>They gave no correction.</small><?cs /if ?>
      <textarea class="code" name="sql" rows="5" spellcheck="false" required><?cs
        var:entry.proposal.text ?></textarea></label>
    <input type="hidden" name="shown" value="<?cs var:entry.proposal.shown ?>">
    <?cs if:?entry.proposal.failure ?><p class="problem"><?cs var:entry.proposal.failure ?></p><?cs /if ?>
    <?cs if:?entry.proposal.grid.count ?><h3 class="label">Its rows</h3><?cs
      with:grid = entry.proposal.grid ?><?cs include:"pages/grid.cs" ?><?cs /with ?><?cs /if ?>
    <div class="actions">
      <?cs if:?entry.proposal.grid.count ?><button class="primary" name="decision" value="approve">Approve</button><?cs /if ?>
      <button name="decision" value="preview">Show the rows</button>
      <button name="decision" value="dismiss" formnovalidate>Dismiss</button>
    </div>
  </form>
  <?cs elif:entry.state == "approved" ?>
  <form class="actions" method="post" action="<?cs var:prefix ?>/review/<?cs var:entry.id ?>">
    <button name="decision" value="retire">Take out of use</button>
  </form>
  <?cs /if ?>
</article>
<?cs /each ?>
<?cs if:!subcount(list.feedback) ?>
<p class="empty"><?cs if:state == "open" ?>Nothing is waiting for review.<?cs else ?>Nothing is <?cs var:state ?>.<?cs /if ?></p>
<?cs /if ?>
<?cs if:?list.next ?>
<form class="pager" action="<?cs var:prefix ?>/review">
  <input type="hidden" name="state" value="<?cs var:state ?>">
  <button name="after" value="<?cs var:list.next ?>">Older feedback</button>
</form>
<?cs /if ?>
<?cs include:"pages/bottom.cs" ?>
