<?cs include:"pages/top.cs" ?>
<?cs def:file_list(entries) ?>
<ul class="entries files">
  <?cs each:entry = entries ?>
  <li>
    <div><?cs call:icon("sheet") ?><div>
      <a href="<?cs var:prefix ?>/uploads/<?cs var:entry.source ?>" dir="auto"><?cs var:entry.filename ?></a>
      <small><?cs if:!entry.question_count ?><?cs call:counted(entry.rows, "row") ?> · <?cs /if ?><?cs var:entry.size ?> · <?cs
        call:ago(entry.updated_at) ?><?cs if:entry.owner != user ?> · by <bdi><?cs var:entry.owner ?></bdi><?cs
        elif:entry.is_shared ?> · shared<?cs elif:?user ?> · only you<?cs /if ?></small>
    </div></div>
    <?cs if:entry.question_count ?><span class="tag caution">Day or month first?</span>
    <?cs else ?><a class="button" href="<?cs var:prefix ?>/?source=<?cs var:entry.source ?>">Ask<span class="unseen"> about <?cs
      var:entry.filename ?></span></a><?cs /if ?>
  </li>
  <?cs /each ?>
</ul>
<?cs /def ?>
<h1>Files</h1>
<p class="lead">Spreadsheets that you can ask about, as you would a database.</p>
<?cs if:?uploading.file_mb ?>
<form class="panel new-file" method="post" action="<?cs var:prefix ?>/uploads" enctype="multipart/form-data"
      aria-label="Upload a file" data-reads>
  <?cs include:"pages/upload_form.cs" ?>
  <div class="actions"><button class="primary">Upload</button></div>
</form>
<?cs elif:?file_problem ?><p class="problem" role="alert"><?cs var:file_problem ?></p>
<?cs elif:!subcount(own) && !subcount(shared) ?><p class="empty">Nobody has shared a file with you yet.</p>
<?cs /if ?>
<?cs if:subcount(own) ?>
<div class="heading">
  <h2>Yours</h2>
  <p class="quiet"><?cs var:limits.used_files ?> of <?cs call:counted(limits.user_files, "file") ?> · <?cs
    var:limits.used ?> of <?cs var:limits.user_mb ?> MB</p>
</div>
<?cs call:file_list(own) ?>
<?cs /if ?>
<?cs if:subcount(shared) ?>
<h2>Shared with you</h2>
<?cs call:file_list(shared) ?>
<?cs /if ?>
<?cs include:"pages/bottom.cs" ?>
