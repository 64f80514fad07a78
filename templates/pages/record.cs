<?cs include:"pages/top.cs" ?><?cs include:"pages/record_parts.cs" ?>
<?cs def:which_record() ?><input type="hidden" name="id" value="<?cs var:entry.id ?>"><input
  type="hidden" name="version" value="<?cs var:entry.version ?>"><?cs /def ?>
<?cs call:knowledge_trail() ?>
<h1 dir="auto"><?cs if:?filed.place && !?stored.id && ?entry.subject ?>Add to “<?cs var:entry.subject ?>”<?cs else ?><?cs var:title ?><?cs /if ?><?cs if:?stored.id ?> <span class="tag muted"><?cs var:stored.label ?></span><?cs /if ?></h1>
<?cs if:?stored.id ?><p class="quiet"><?cs call:record_byline(stored) ?></p><?cs /if ?>
<?cs if:stored.state == "deleted" ?><p class="success" role="status">This record is deleted. Its history, below, can bring it back.</p>
<?cs elif:is_done ?><p class="success" role="status">Saved. Everyone’s next question uses it.<?cs if:has_suggested ?> Its SQL holds something
  that other questions could use too: <a href="<?cs var:knowledge_link ?>?tab=suggested">see what is suggested</a>.<?cs /if ?></p><?cs /if ?>
<?cs if:?asked.count ?><?cs include:"pages/inbox_parts.cs" ?>
<h2><?cs call:how_many_asked() ?> from the <a href="<?cs var:source_link ?>/inbox">inbox</a> <?cs call:work_now() ?></h2>
<?cs include:"pages/inbox_questions.cs" ?>
<?cs /if ?>
<?cs if:?problem ?><p class="problem" role="alert"><?cs var:problem ?></p><?cs /if ?>
<?cs if:is_conflict && ?stored.id ?>
<div class="remarks caution">
  <h3 class="label">What is saved now</h3>
  <?cs call:record_says(stored) ?>
  <p class="quiet">What you typed below is not saved yet, and will replace this. Copy in what you want to keep, and preview again.</p>
</div>
<?cs /if ?>

<div class="teaching">
  <div>
    <?cs if:?filed.place ?><?cs call:file_says(filed) ?><?cs /if ?>
    <form class="panel" method="post" action="<?cs var:knowledge_link ?>/record">
      <input type="hidden" name="kind" value="<?cs var:entry.kind ?>">
      <?cs if:?entry.id ?><?cs call:which_record() ?><?cs /if ?>
      <?cs include:"pages/record_fields.cs" ?>
      <div class="actions">
        <button<?cs if:!?previewed ?> class="primary"<?cs /if ?> name="action" value="preview">Preview</button>
        <?cs if:?previewed ?>
        <input type="hidden" name="previewed" value="<?cs var:previewed ?>">
        <button class="primary" name="action" value="save">Save</button>
        <?cs /if ?>
        <?cs if:stored.state == "active" ?><button class="plain" name="action" value="delete" formnovalidate>Delete</button><?cs /if ?>
      </div>
    </form>
  </div>
  <section aria-labelledby="preview">
    <h2 id="preview">Preview<?cs if:?taken_for ?> <span class="tag"><?cs var:taken_for ?></span><?cs /if ?></h2>
    <?cs if:is_posted && ?previewed ?><p class="quiet" role="status">It fits the database, and is not saved yet.</p><?cs /if ?>
    <?cs include:"pages/record_preview.cs" ?>
    <?cs if:!?previewed && !?misfit ?><p class="empty">Preview checks it against the database, and shows its rows here. Then you can save it.</p><?cs /if ?>
  </section>
</div>

<?cs if:subcount(history) ?>
<h2>History</h2>
<form method="post" action="<?cs var:knowledge_link ?>/record">
  <?cs call:which_record() ?>
  <ol class="entries records">
    <?cs each:old = history ?>
    <li>
      <div>
        <?cs if:old.subject != stored.subject ?><p>Named <b dir="auto"><?cs var:old.subject ?></b></p><?cs /if ?>
        <?cs if:old.state != "deleted" ?><?cs call:record_says(old) ?><?cs /if ?>
        <small>Version <?cs var:old.version ?> · <?cs call:record_byline(old) ?></small>
      </div>
      <?cs if:old.version == stored.version ?><span class="tag">present</span>
      <?cs elif:old.state != "deleted" ?><button name="restore" value="<?cs var:old.version ?>">Go back to this</button><?cs /if ?>
    </li>
    <?cs /each ?>
  </ol>
</form>
<?cs /if ?>
<?cs include:"pages/bottom.cs" ?>
