<?cs # One `pin` of a board. ?>
<section class="tile tile-<?cs var:pin.width ?><?cs
  if:!pin.answer.grid.paged && !pin.answer.grid.cut ?> shows-all<?cs /if ?>" id="pin-<?cs var:pin.id ?>" aria-labelledby="title-<?cs var:pin.id ?>"<?cs
  if:is_owner ?> data-position="<?cs var:pin.position ?>"<?cs /if ?>>
  <header>
    <h2 id="title-<?cs var:pin.id ?>" dir="auto"<?cs if:!?pin.given_title ?> class="as-asked"<?cs /if ?>><?cs if:?pin.answer.id ?><a href="<?cs var:prefix ?>/pins/<?cs var:pin.id ?>?<?cs
      var:query ?>"><?cs var:pin.title ?></a><?cs else ?><?cs var:pin.title ?><?cs /if ?></h2>
    <?cs if:?pin.answer.id || is_owner ?><?cs include:"pages/tile_menu.cs" ?><?cs /if ?>
    <?cs include:"pages/tile_scope.cs" ?>
    <?cs if:pin.answer.grade == "bronze" ?><p><span class="tag caution">Best attempt</span></p><?cs /if ?>
    <?cs if:?pin.answer.id && (pin.answer.chart.kind != "number" || pin.answer.chart.needs_sentence) ?>
    <p class="tile-sentence" dir="auto"><?cs call:joined(pin.answer.sentence) ?></p>
    <?cs /if ?>
  </header>

  <div class="tile-body">
  <?cs if:pin.pending ?>
  <p class="tile-state tile-pending">This one may take a while.
    <a href="<?cs call:board_link() ?>?<?cs var:query ?>&amp;wait=1#pin-<?cs var:pin.id ?>" data-tile="<?cs
      call:board_link() ?>?<?cs var:query ?>&amp;pin=<?cs var:pin.id ?>">Wait for it</a></p>
  <?cs elif:!?pin.answer.id ?>
  <div class="tile-state">
    <p class="tag <?cs if:pin.failure.code == "forbidden" ?>muted">Withheld<?cs else ?>caution">Could not be run<?cs /if ?></p>
    <p class="tile-reason" dir="auto"><?cs var:pin.failure.detail ?></p>
  </div>
  <?cs else ?>
  <?cs if:subcount(pin.answer.evidence) ?>
  <ol class="evidence"><?cs each:passage = pin.answer.evidence ?><li dir="auto"><?cs var:passage.text ?></li><?cs /each ?></ol>
  <?cs elif:?pin.answer.chart.kind ?><?cs with:chart = pin.answer.chart ?><?cs include:"pages/chart.cs" ?><?cs /with ?>
  <?cs elif:?pin.answer.pivot.down ?><?cs with:pivot = pin.answer.pivot ?><?cs include:"pages/pivot.cs" ?><?cs /with ?>
  <?cs elif:pin.answer.grid.count ?><?cs with:grid = pin.answer.grid ?><?cs include:"pages/grid.cs" ?><?cs /with ?>
  <?cs /if ?>
  <?cs if:subcount(pin.answer.notes) || subcount(pin.not_filtered) ?>
  <ul class="tile-notes">
    <?cs each:remark = pin.not_filtered ?><li><?cs var:remark ?></li><?cs /each ?>
    <?cs each:remark = pin.answer.notes ?><li><?cs var:remark ?></li><?cs /each ?>
  </ul>
  <?cs /if ?>
  <?cs /if ?>
  </div>
</section>
