<?cs include:"pages/top.cs" ?>
<p class="trail"><a href="<?cs var:prefix ?>/boards/<?cs var:pin.board_id ?>?<?cs var:query ?>#pin-<?cs var:pin.id ?>" dir="auto"><?cs
  var:board_title ?></a></p>
<div class="heading">
  <h1 dir="auto"><?cs var:pin.title ?></h1>
  <form method="post" action="<?cs var:prefix ?>/pins/<?cs var:pin.id ?>/continue?<?cs var:query ?>">
    <button><?cs call:icon("talk") ?>Continue as a conversation</button>
  </form>
</div>
<div class="whole-tile">
  <?cs include:"pages/tile_scope.cs" ?>
  <?cs each:remark = pin.not_filtered ?><p class="tile-notes"><?cs var:remark ?></p><?cs /each ?>
  <?cs include:"pages/answer.cs" ?>
</div>
<?cs include:"pages/bottom.cs" ?>
