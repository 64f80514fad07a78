<?cs # What the pages of reports share. ?>
<?cs def:report_tags(of) ?><?cs
  if:of.is_alert ?><span class="tag">Alert</span> <?cs /if ?><?cs
  if:of.paused ?><span class="tag muted">Paused</span> <?cs /if ?><?cs
  if:of.is_stopped ?><span class="tag muted">Stopped for you</span><?cs /if ?><?cs
/def ?><?cs

def:nowhere_to_send() ?><p class="empty">Rowsay has nowhere to send reports yet. An administrator can add a
  <code>[mail]</code> or a <code>[channel]</code> section to its settings.</p><?cs
/def ?>
