<?cs include:"pages/top.cs" ?>
<?cs def:board_cards(entries) ?>
<ul class="cards board-cards">
  <?cs each:entry = entries ?>
  <li>
    <h2><a href="<?cs var:prefix ?>/boards/<?cs var:entry.id ?>" dir="auto"><?cs var:entry.title ?></a></h2>
    <p class="quiet"><?cs call:counted(entry.pin_count, "tile") ?><?cs
      if:entry.owner != user ?> · by <bdi><?cs var:entry.owner ?></bdi><?cs
      elif:entry.is_shared ?> · shared<?cs elif:?user ?> · only you<?cs /if ?></p>
  </li>
  <?cs /each ?>
</ul>
<?cs /def ?>
<div class="heading">
  <h1>Boards</h1>
  <button popovertarget="new-board"><?cs call:icon("plus") ?>New board</button>
</div>
<form class="dialog" id="new-board" popover method="post" action="<?cs var:prefix ?>/boards" aria-label="New board">
  <h2>New board</h2>
  <label>Title <input name="title" maxlength="<?cs var:title_max_chars ?>" dir="auto" autocomplete="off" required autofocus></label>
  <div class="actions"><button class="primary">Make the board</button> <?cs call:cancel_button("new", "board") ?></div>
</form>
<p class="lead">Pinned answers side by side, with fresh figures each time.</p>
<?cs if:subcount(own) ?><?cs call:board_cards(own) ?>
<?cs else ?>
<p class="empty">You have no board yet. <a href="<?cs var:prefix ?>/">Ask a question</a> and pin its answer.</p>
<?cs /if ?>
<?cs if:subcount(shared) ?>
<p class="label">Shared with you</p>
<?cs call:board_cards(shared) ?>
<?cs /if ?>
<?cs include:"pages/bottom.cs" ?>
