<?cs include:"pages/top.cs" ?>
<div class="failure">
  <p class="label">Error <?cs var:status ?> · <?cs var:code ?></p>
  <h1><?cs var:title ?></h1>
  <p class="detail"><?cs var:detail ?></p>
  <?cs if:?form.max_chars ?>
  <?cs include:"pages/ask_form.cs" ?>
  <?cs else ?>
  <p><a href="<?cs var:prefix ?>/">Ask a question</a> or <a href="<?cs var:prefix ?>/sources">browse the data</a>.</p>
  <?cs /if ?>
</div>
<?cs include:"pages/bottom.cs" ?>
