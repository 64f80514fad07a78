<div class="actions exports" role="group" aria-label="Take the result away">
  <button type="button" class="plain" data-copies="rows" title="Copy the rows that are shown"><?cs
    call:icon("copy") ?><span>Copy</span><span class="unseen"> the rows that are shown</span></button>
</div>
