<?cs include:"pages/top.cs" ?>
<?cs def:board_link() ?><?cs var:prefix ?>/boards/<?cs var:board.id ?><?cs /def ?>
<?cs def:comma_list(words) ?><?cs each:word = words ?><?cs if:!first(word) ?>, <?cs /if ?><?cs var:word ?><?cs /each ?><?cs /def ?>
<div class="board">
<header class="board-head">
  <div>
    <h1 dir="auto"><?cs var:board.title ?></h1>
    <p class="quiet"><?cs if:!is_owner ?>Shared by <bdi><?cs var:board.owner ?></bdi>, and run with your own rights · <?cs
      elif:board.is_shared ?>Shared · <?cs /if ?>As of <?cs var:time ?></p>
  </div>
  <div class="actions board-tools">
    <?cs if:is_owner ?><?cs include:"pages/board_manage.cs" ?><?cs /if ?>
    <?cs if:board.pin_count ?><a class="plain" href="<?cs var:prefix ?>/reports/new?board=<?cs var:board.id ?>"><?cs call:icon("send") ?>Send regularly</a><?cs /if ?>
    <button type="button" class="plain" data-prints hidden><?cs call:icon("print") ?><span class="if-room">Print</span></button>
  </div>
</header>
<?cs if:board.pin_count ?>
<?cs if:?bar.json ?><?cs include:"pages/board_filters.cs" ?><?cs /if ?>
<?cs if:?problem ?><p class="problem" role="alert"><?cs var:problem ?></p>
<?cs elif:board.has_hidden_filter ?>
<p class="empty">This board is saved with a filter on something that is hidden from you.
  <a href="<?cs call:board_link() ?>?<?cs var:query ?>">Show it without that filter</a></p>
<?cs else ?>
<div class="tiles">
<?cs each:pin = board.pins ?><?cs include:"pages/tile.cs" ?><?cs /each ?>
</div>
<?cs /if ?>
<?cs elif:is_owner ?>
<p class="empty">Nothing is pinned yet. <a href="<?cs var:prefix ?>/">Ask a question</a> and pin its answer, to find it here with fresh figures.</p>
<?cs else ?>
<p class="empty">Nothing is pinned yet.</p>
<?cs /if ?>
</div>
<script type="module" src="<?cs var:prefix ?>/static/board.js?v=<?cs var:digests.board_script ?>"></script>
<?cs include:"pages/bottom.cs" ?>
