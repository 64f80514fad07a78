<?cs # Pins `answer` to one of `boards`, or to a new one. result.cs adds the view that is shown. ?>
<button class="plain opens-pinning" popovertarget="pinning-<?cs var:answer.id ?>"><?cs call:icon("pin") ?>Pin to a board</button>
<form class="dialog pinning" id="pinning-<?cs var:answer.id ?>" popover method="post" action="<?cs var:prefix ?>/board"
      aria-label="Pin to a board">
  <h2>Pin to a board</h2>
  <input type="hidden" name="answer_id" value="<?cs var:answer.id ?>">
  <label>Title <input name="title" placeholder="<?cs var:answer.question ?>"<?cs
    if:?answer.reading.title ?> value="<?cs var:answer.reading.title ?>"<?cs /if ?> dir="auto" autocomplete="off"></label>
  <label>Board <select name="board_id" autofocus><?cs if:!boards.0.is_default ?><option value="">My board</option><?cs /if ?><?cs
    each:entry = boards ?><?cs call:option(entry.id, entry.title, "") ?><?cs /each ?></select></label>
  <label>Or a new board <input name="new_board" placeholder="Its title" maxlength="100" dir="auto" autocomplete="off"></label>
  <div class="actions"><button class="primary">Pin</button> <?cs call:cancel_button("pinning", answer.id) ?></div>
</form>
