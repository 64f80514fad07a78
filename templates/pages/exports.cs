<div class="actions exports" role="group" aria-label="Take the result away">
  <button type="button" class="plain" data-copies="rows" title="Copy the rows that are shown"><?cs
    call:icon("copy") ?><span>Copy</span><span class="unseen"> the rows that are shown</span></button>
  <a class="plain" href="<?cs var:prefix ?>/answers/<?cs var:answer.id ?>/export.csv"><?cs call:icon("save") ?>CSV</a>
  <a class="plain" href="<?cs var:prefix ?>/answers/<?cs var:answer.id ?>/export.xlsx">Excel</a>
  <a class="plain" href="<?cs var:prefix ?>/answers/<?cs var:answer.id ?>/export.json">JSON</a>
</div>
