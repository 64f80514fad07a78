<?cs # The fields of a form that sends a file. ?>
<label class="drop"><?cs call:icon("upload") ?>
  <span>Choose a file<span class="drop-hint" hidden>, or drop it here</span></span>
  <small>CSV, TSV or XLSX, up to <?cs var:uploading.file_mb ?> MB</small>
  <input type="file" name="file" accept=".csv,.tsv,.tab,.txt,.xlsx,.xlsm" data-most-mb="<?cs var:uploading.file_mb ?>" required>
</label>
<?cs if:?file_problem ?><p class="problem" role="alert"><?cs var:file_problem ?></p><?cs /if ?>
<?cs call:reading_progress() ?>
<details class="encoding"<?cs if:asks_encoding ?> open<?cs /if ?>>
  <summary>Name the encoding</summary>
  <label>The text is in <?cs call:encodings("") ?></label>
</details>
