<?cs if:?misfit ?><p class="problem" role="alert">It does not fit the database: <?cs var:misfit ?></p><?cs /if ?>
<?cs if:subcount(warnings) ?>
<div class="remarks caution">
  <h3 class="label">Take note</h3>
  <ul><?cs each:warning = warnings ?><li class="sentenced"><?cs var:warning ?></li><?cs /each ?></ul>
</div>
<?cs /if ?>
<?cs each:preview = previews ?>
<div class="previewed">
  <p class="reading"><?cs var:preview.caption ?></p>
  <?cs if:?preview.failure ?><p class="problem">Its rows could not be read: <?cs var:preview.failure ?></p><?cs /if ?>
  <?cs if:?preview.grid.count ?><?cs with:grid = preview.grid ?><?cs include:"pages/grid.cs" ?><?cs /with ?><?cs /if ?>
  <details><summary>SQL</summary><pre><?cs call:highlighted(preview.sql) ?></pre></details>
</div>
<?cs /each ?>
