<?cs # What can be done to the tile `pin`. ?>
<details class="drop tile-menu" name="drop">
  <summary class="plain" title="Options"><?cs call:icon("more") ?><span class="unseen">Options for <?cs var:pin.title ?></span></summary>
  <div class="drop-box drop-list">
    <?cs if:?pin.answer.id ?>
    <a href="<?cs var:prefix ?>/pins/<?cs var:pin.id ?>?<?cs var:query ?>"><?cs call:icon("data") ?>Rows and query</a>
    <form method="post" action="<?cs var:prefix ?>/pins/<?cs var:pin.id ?>/continue?<?cs var:query ?>">
      <button><?cs call:icon("talk") ?>Continue as a conversation</button>
    </form>
    <a href="<?cs var:prefix ?>/answers/<?cs var:pin.answer.id ?>/export.csv"><?cs call:icon("save") ?>Download as CSV</a>
    <?cs /if ?>
    <?cs if:is_owner ?>
    <button popovertarget="edit-<?cs var:pin.id ?>"><?cs call:icon("pencil") ?>Edit</button>
    <form class="moving" method="post" action="<?cs var:prefix ?>/pins/<?cs var:pin.id ?>?<?cs var:query ?>">
      <?cs if:pin.position > 1 ?><button name="position" value="<?cs var:pin.position - 1 ?>"><?cs call:icon("back") ?>Move earlier</button><?cs /if ?>
      <?cs if:#pin.position < #board.pin_count ?><button name="position" value="<?cs var:#pin.position + 1 ?>"><?cs call:icon("on") ?>Move later</button><?cs /if ?>
    </form>
    <button popovertarget="unpin-<?cs var:pin.id ?>"><?cs call:icon("bin") ?>Remove</button>
    <?cs /if ?>
  </div>
</details>
<?cs if:is_owner ?>
<form class="dialog" id="edit-<?cs var:pin.id ?>" popover method="post" aria-label="Edit the tile"
      action="<?cs var:prefix ?>/pins/<?cs var:pin.id ?>?<?cs var:query ?>">
  <h2>Edit the tile</h2>
  <label>Title <input name="title" value="<?cs var:pin.given_title ?>" placeholder="<?cs
    var:pin.question ?>" dir="auto" autocomplete="off" autofocus></label>
  <div class="choice-row">
    <label>Shown as <select name="view"><option value="auto">What fits best</option><?cs each:choice = pin.views ?><?cs
      call:option(choice.name, choice.label, pin.view) ?><?cs /each ?></select></label>
    <label>Width <select name="size"><option value="auto">What fits best</option><?cs
      call:option("quarter", "A quarter", pin.size) ?><?cs call:option("third", "A third", pin.size) ?><?cs
      call:option("half", "Half", pin.size) ?><?cs call:option("two-thirds", "Two thirds", pin.size) ?><?cs
      call:option("full", "The whole row", pin.size) ?></select></label>
    <label>Period <select name="keeps_period"><option value="false">Follows the board’s</option><option value="true"<?cs
      if:pin.keeps_period ?> selected<?cs /if ?>>Keeps its own</option></select></label>
    <label>Board <select name="board_id"><?cs each:entry = boards ?><?cs call:option(entry.id, entry.title, board.id) ?><?cs /each ?></select></label>
  </div>
  <div class="actions"><button class="primary">Save</button> <?cs call:cancel_button("edit", pin.id) ?></div>
</form>
<form class="dialog" id="unpin-<?cs var:pin.id ?>" popover method="post" aria-label="Remove the tile"
      action="<?cs var:prefix ?>/board/<?cs var:pin.id ?>/unpin?<?cs var:query ?>">
  <h2>Remove the tile?</h2>
  <p>“<bdi><?cs var:pin.title ?></bdi>” and its schedules will be gone for good.</p>
  <div class="actions"><button class="danger">Remove</button> <?cs call:cancel_button("unpin", pin.id) ?></div>
</form>
<?cs /if ?>
