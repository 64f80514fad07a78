<?cs # What its owner can do to `board`. ?>
<?cs if:?user ?>
<button class="plain" popovertarget="share-board"><?cs call:icon("people") ?>Share</button>
<form class="dialog" id="share-board" popover method="post" action="<?cs call:board_link() ?>?<?cs var:query ?>"
      aria-label="Share the board">
  <h2>Share the board</h2>
  <p class="quiet">Each reader sees it with their own rights, so their figures may differ from yours. They can filter it,
    but only you can change it.</p>
  <label>Users <small>with commas between them; * is everyone</small>
    <input name="readers" value="<?cs call:comma_list(board.readers) ?>" autocomplete="off" autocapitalize="off" autofocus></label>
  <label>Groups
    <input name="groups" value="<?cs call:comma_list(board.groups) ?>" autocomplete="off" autocapitalize="off"></label>
  <div class="actions"><button class="primary">Save</button> <?cs call:cancel_button("share", "board") ?></div>
</form>
<?cs /if ?>
<button class="plain" popovertarget="rename-board"><?cs call:icon("pencil") ?><span class="if-room">Rename</span></button>
<form class="dialog" id="rename-board" popover method="post" action="<?cs call:board_link() ?>?<?cs var:query ?>"
      aria-label="Rename the board">
  <h2>Rename the board</h2>
  <label>Title <input name="title" value="<?cs var:board.title ?>" maxlength="<?cs var:title_max_chars ?>" dir="auto"
    autocomplete="off" required autofocus></label>
  <div class="actions"><button class="primary">Rename</button> <?cs call:cancel_button("rename", "board") ?></div>
</form>
<button class="plain" popovertarget="delete-board"><?cs call:icon("bin") ?><span class="if-room">Delete</span></button>
<form class="dialog" id="delete-board" popover method="post" action="<?cs call:board_link() ?>/delete" aria-label="Delete the board">
  <h2>Delete the board?</h2>
  <p>“<bdi><?cs var:board.title ?></bdi>”, its <?cs call:counted(board.pin_count, "tile") ?> and their schedules will be gone for good.</p>
  <div class="actions"><button class="danger">Delete</button> <?cs call:cancel_button("delete", "board") ?></div>
</form>
