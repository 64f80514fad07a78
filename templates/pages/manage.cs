<?cs # Renames or deletes the conversation `entry`. ?>
<div class="actions manage">
  <button class="plain" popovertarget="rename-<?cs var:entry.id ?>" title="Rename"><?cs call:icon("pencil") ?><span
    class="unseen">Rename <?cs var:entry.title ?></span></button>
  <form class="dialog" id="rename-<?cs var:entry.id ?>" popover method="post" aria-label="Rename the conversation"
        action="<?cs var:prefix ?>/conversations/<?cs var:entry.id ?>/rename<?cs
        if:section == "history" ?>?from=list<?cs /if ?>">
    <h2>Rename the conversation</h2>
    <label>Title <input name="title" value="<?cs var:entry.title ?>" maxlength="<?cs var:title_max_chars ?>"
      dir="auto" autocomplete="off" required autofocus></label>
    <div class="actions"><button class="primary">Rename</button> <?cs call:cancel_button("rename", entry.id) ?></div>
  </form>
  <button class="plain" popovertarget="delete-<?cs var:entry.id ?>" title="Delete"><?cs call:icon("bin") ?><span
    class="unseen">Delete <?cs var:entry.title ?></span></button>
  <form class="dialog" id="delete-<?cs var:entry.id ?>" popover method="post" aria-label="Delete the conversation"
        action="<?cs var:prefix ?>/conversations/<?cs var:entry.id ?>/delete">
    <h2>Delete the conversation?</h2>
    <p>“<bdi><?cs var:entry.title ?></bdi>” and its <?cs call:counted(entry.turn_count, "answer") ?> will be gone for good.</p>
    <div class="actions"><button class="danger">Delete</button> <?cs call:cancel_button("delete", entry.id) ?></div>
  </form>
</div>
