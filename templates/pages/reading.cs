<?cs # How `answer` was read, as controls. Each link opens a menu; with no script, on a page of its own. ?>
<form class="pieces" id="reading-<?cs var:answer.id ?>" method="post" action="<?cs var:prefix ?><?cs call:ask_path() ?>"
      aria-label="How the question was read" data-asks>
  <input type="hidden" name="answer" value="<?cs var:answer.id ?>">
  <p class="reading">
    <span class="label">Read as</span>
    <?cs each:piece = answer.reading.pieces ?>
    <?cs if:piece.joint != "" ?><span class="joint"><?cs var:piece.joint ?></span><?cs /if ?>
    <span class="piece <?cs var:piece.kind ?>"><a href="<?cs var:piece.link ?>" dir="auto" data-menu<?cs
      if:piece.id == answer.menu.piece ?> aria-current="true"<?cs /if ?>><?cs var:piece.words ?></a><?cs
      if:piece.is_removable ?><button name="remove" value="<?cs var:piece.id ?>" aria-label="Remove <?cs
        var:piece.joint ?> <?cs var:piece.words ?>" title="Remove"><?cs call:icon("cross") ?></button><?cs /if ?></span>
    <?cs /each ?>
    <?cs if:?answer.reading.time ?><span class="joint">going by “<?cs var:answer.reading.time ?>”</span><?cs /if ?>
  </p>
  <div class="under-reading">
  <p class="additions"><?cs each:piece = answer.reading.additions ?><a class="plain" href="<?cs var:piece.link ?>" data-menu><?cs
    call:icon("plus") ?><span class="unseen">Add: </span><?cs var:piece.words ?></a><?cs /each ?><?cs
    if:?answer.reading.why ?><button class="plain asks-why" name="why" value="true"><?cs var:answer.reading.why ?></button><?cs /if ?></p>
  <?cs include:"pages/definitions.cs" ?>
  </div>
</form>
