<?cs include:"pages/top.cs" ?>
<h1>Board</h1>
<?cs if:subcount(pins) ?>
<p class="lead">Your pinned answers. Each ran its stored query just now, and no model was asked.</p>
<?cs else ?>
<p class="empty">Nothing is pinned yet. <a href="<?cs var:prefix ?>/">Ask a question</a> and pin its answer, to find it here with fresh figures.</p>
<?cs /if ?>
<?cs each:pin = pins ?>
<section class="pin" id="pin-<?cs var:pin.id ?>">
  <?cs if:?pin.answer.id ?><?cs with:answer = pin.answer ?><?cs include:"pages/answer.cs" ?><?cs /with ?>
  <?cs else ?>
  <article class="answer">
    <h2 class="question" dir="auto"><?cs var:pin.question ?></h2>
    <p class="tag caution">Could not be run</p>
    <p dir="auto"><?cs var:pin.failure.detail ?></p>
    <?cs if:?pin.sql ?><pre><code><?cs var:pin.sql ?></code></pre><?cs /if ?>
  </article>
  <?cs /if ?>
  <form class="actions" method="post" action="<?cs var:prefix ?>/board/<?cs var:pin.id ?>/unpin">
    <button>Unpin<span class="unseen"> <?cs var:pin.question ?></span></button>
  </form>
</section>
<?cs /each ?>
<?cs if:previous || next ?>
<nav class="pager" aria-label="Pages">
  <?cs if:previous ?><a rel="prev" href="<?cs var:prefix ?>/board?page=<?cs var:previous ?>">Newer pins</a><?cs /if ?>
  <?cs if:next ?><a rel="next" href="<?cs var:prefix ?>/board?page=<?cs var:next ?>">Older pins</a><?cs /if ?>
</nav>
<?cs /if ?>
<?cs include:"pages/bottom.cs" ?>
