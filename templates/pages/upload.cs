<?cs include:"pages/top.cs" ?>
<?cs def:name_list(names) ?><?cs each:name = names ?><?cs if:!first(name) ?>, <?cs /if ?><?cs var:name ?><?cs /each ?><?cs /def ?>
<?cs set:may_correct = is_own && ?uploading.file_mb ?>
<nav class="trail" aria-label="Breadcrumb"><a href="<?cs var:prefix ?>/uploads">Files</a> / <bdi><?cs var:upload.filename ?></bdi></nav>
<div class="heading">
  <h1 dir="auto"><?cs var:upload.filename ?></h1>
  <div class="actions">
    <?cs if:is_own && ?user ?><button class="plain" popovertarget="share-file"><?cs call:icon("people") ?>Share</button><?cs /if ?>
    <?cs if:may_correct ?><button class="plain" popovertarget="file-dialog"><?cs call:icon("upload") ?>Replace</button><?cs /if ?>
    <?cs if:is_own ?><button class="plain" popovertarget="delete-file"><?cs call:icon("bin") ?>Delete</button><?cs /if ?>
    <?cs if:!upload.question_count ?><a class="button primary" href="<?cs var:prefix ?>/?source=<?cs
      var:upload.source ?>">Ask about it</a><?cs /if ?>
  </div>
</div>
<p class="quiet"><?cs call:counted(subcount(upload.report.tables), "table") ?> · <?cs
  if:!upload.question_count ?><?cs call:counted(upload.rows, "row") ?> · <?cs /if ?><?cs var:upload.size ?> · read <?cs
  call:ago(upload.updated_at) ?><?cs
  if:!is_own ?> · shared by <bdi><?cs var:upload.owner ?></bdi><?cs
  elif:upload.is_shared ?> · shared with <bdi><?cs call:name_list(upload.readers) ?><?cs
    if:subcount(upload.readers) && subcount(upload.groups) ?>, <?cs /if ?><?cs call:name_list(upload.groups) ?></bdi><?cs
  elif:?user ?> · only you can see it<?cs /if ?></p>

<?cs if:?problem ?><p class="problem" role="alert"><?cs var:problem ?></p>
<?cs elif:?file_problem ?><p class="problem" role="alert">The file was not replaced: <?cs var:file_problem ?></p>
<?cs elif:was_read && !upload.question_count ?><p class="success" role="status">It is ready to ask. Below is how each column was read.</p>
<?cs /if ?>

<?cs if:upload.question_count ?>
<form class="panel day-or-month" method="post" action="<?cs var:prefix ?>/uploads/<?cs var:upload.source ?>" aria-labelledby="day-or-month" data-reads>
  <h2 id="day-or-month">Does the day or the month come first?</h2>
  <p>Every date in <b><bdi><?cs call:name_list(upload.question.columns) ?></bdi></b> could be read either way. <?cs
    if:may_correct ?>The file can be asked once you say which.<?cs else ?>The file can be asked once its owner says which.<?cs /if ?></p>
  <?cs if:may_correct ?>
  <input type="hidden" name="version" value="<?cs var:upload.version ?>">
  <?cs call:reading_progress() ?>
  <div class="actions">
    <button name="dates" value="day-first"><b>Day first</b><?cs if:?upload.question.day_first ?><small><?cs
      var:upload.question.typed ?> is <?cs var:upload.question.day_first ?></small><?cs /if ?></button>
    <button name="dates" value="month-first"><b>Month first</b><?cs if:?upload.question.month_first ?><small><?cs
      var:upload.question.typed ?> is <?cs var:upload.question.month_first ?></small><?cs /if ?></button>
  </div>
  <?cs /if ?>
</form>
<?cs /if ?>

<?cs include:"pages/upload_columns.cs" ?>

<?cs if:is_own && ?user ?>
<form class="dialog" id="share-file" popover method="post" action="<?cs var:prefix ?>/uploads/<?cs var:upload.source ?>/share" aria-label="Share the file">
  <h2>Share the file</h2>
  <p class="quiet">They can ask about all of its rows, and export them. Only you can change it.</p>
  <label>Users <small>with commas between them; * is everyone</small>
    <input name="readers" value="<?cs call:name_list(upload.readers) ?>" autocomplete="off" autocapitalize="off" autofocus></label>
  <label>Groups
    <input name="groups" value="<?cs call:name_list(upload.groups) ?>" autocomplete="off" autocapitalize="off"></label>
  <div class="actions"><button class="primary">Save</button> <?cs call:cancel_button("share", "file") ?></div>
</form>
<?cs /if ?>
<?cs if:may_correct ?>
<form class="dialog" id="file-dialog" popover method="post" action="<?cs var:prefix ?>/uploads/<?cs var:upload.source ?>/replace"
      enctype="multipart/form-data" aria-label="Replace the file" data-reads data-confirms>
  <h2>Replace the file</h2>
  <p class="quiet">Its pins, links, corrections and readers stay, and from now on get the new rows. The present rows will be gone.</p>
  <?cs include:"pages/upload_form.cs" ?>
  <div class="actions"><button class="primary">Replace</button> <?cs call:cancel_button("file", "dialog") ?></div>
</form>
<?cs /if ?>
<?cs if:is_own ?>
<form class="dialog" id="delete-file" popover method="post" action="<?cs var:prefix ?>/uploads/<?cs var:upload.source ?>/delete" aria-label="Delete the file">
  <h2>Delete the file?</h2>
  <p>“<bdi><?cs var:upload.filename ?></bdi>” will be gone for good, with every conversation, pin and link about it<?cs
    if:upload.is_shared ?>, those of its readers too<?cs /if ?>.</p>
  <div class="actions"><button class="danger">Delete</button> <?cs call:cancel_button("delete", "file") ?></div>
</form>
<?cs /if ?>
<?cs include:"pages/bottom.cs" ?>
