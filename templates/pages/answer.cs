<?cs # One answer. It reads only `answer`, so a page may include it in `each:answer = …`. ?>
<article class="answer" id="answer-<?cs var:answer.id ?>">
  <h2 class="question" dir="auto"><?cs var:answer.question ?></h2>
  <?cs if:answer.status == "unanswered" ?><p class="tag caution">Not answered</p>
  <?cs elif:answer.status == "refused" ?><p class="tag caution">Refused</p>
  <?cs elif:answer.status == "clarify" ?><p class="tag">Needs a choice</p>
  <?cs /if ?>
  <p class="sentence" dir="auto"><?cs var:answer.text ?></p>

  <?cs if:?answer.grade ?>
  <p class="grade">
    <strong class="tag <?cs var:answer.grade ?>"><span class="unseen">Grade: </span><?cs var:answer.grade ?></strong>
    <span><?cs
      if:answer.grade == "gold" && answer.origin == "verified" ?>It comes from a verified query.<?cs
      elif:answer.grade == "gold" ?>Independent attempts agreed, and every test passed.<?cs
      elif:answer.grade == "silver" ?>It passed Rowsay’s tests, but is not independently confirmed.<?cs
      else ?>The best query that ran, with doubts left. Check it before you rely on it.<?cs
      /if ?></span>
  </p>
  <?cs /if ?>

  <?cs if:subcount(answer.choices) ?>
  <div class="chips" role="group" aria-label="Choices">
    <?cs each:choice = answer.choices ?><?cs call:ask_button(choice.label, choice.question, choice.source) ?><?cs /each ?>
  </div>
  <?cs /if ?>

  <?cs if:subcount(answer.assumptions) ?>
  <div class="remarks">
    <h3 class="label">Assumed</h3>
    <ul><?cs each:remark = answer.assumptions ?><li><?cs var:remark ?></li><?cs /each ?></ul>
  </div>
  <?cs /if ?>
  <?cs if:subcount(answer.notes) ?>
  <div class="remarks caution">
    <h3 class="label">Take note</h3>
    <ul><?cs each:remark = answer.notes ?><li><?cs var:remark ?></li><?cs /each ?></ul>
  </div>
  <?cs /if ?>

  <?cs if:?answer.grid.count ?><?cs with:grid = answer.grid ?><?cs include:"pages/grid.cs" ?><?cs /with ?><?cs /if ?>
  <?cs include:"pages/work.cs" ?>

  <?cs if:subcount(answer.suggestions) ?>
  <h3 class="label">You could ask</h3>
  <div class="chips">
    <?cs each:suggestion = answer.suggestions ?><?cs call:ask_button(suggestion, suggestion, answer.source) ?><?cs /each ?>
  </div>
  <?cs /if ?>
</article>
