<?cs # One answer_view(). Its forms and links show only in a conversation, where it has a `link`. ?>
<article class="answer" id="answer-<?cs var:answer.id ?>">
  <h2 class="question" dir="auto" tabindex="-1"<?cs if:answer.is_latest ?> id="latest"<?cs /if ?>><?cs
    var:answer.question ?></h2>
  <?cs if:answer.status == "unanswered" ?><p class="tag caution">Not answered</p>
  <?cs elif:answer.status == "refused" ?><p class="tag caution">Refused</p>
  <?cs elif:answer.status == "withheld" ?><p class="tag caution">Withheld</p>
  <?cs elif:answer.status == "clarify" ?><p class="tag"><?cs
    if:subcount(answer.choices) > 1 ?>Needs a choice<?cs
    elif:subcount(answer.choices) ?>Please confirm<?cs else ?>Needs more detail<?cs /if ?></p>
  <?cs elif:answer.grade == "bronze" ?><p class="tag caution">Best attempt</p>
  <?cs /if ?>
  <p class="sentence<?cs if:answer.status != "answered" || subcount(answer.evidence) ?> talk<?cs /if ?>" dir="auto"><?cs each:piece = answer.sentence ?><?cs
    if:?piece.cites ?><a href="#passage-<?cs var:answer.id ?>-<?cs var:piece.cites ?>" aria-label="Passage <?cs
      var:piece.cites ?>"><?cs var:piece.text ?></a><?cs
    elif:piece.is_rest ?><span class="rest"><?cs var:piece.text ?></span><?cs else ?><?cs var:piece.text ?><?cs /if ?><?cs /each ?></p>

  <?cs if:answer.status == "withheld" ?>
  <?cs if:!answer.needs_sql || subcount(answer.sql) ?>
  <form class="actions" method="post" action="<?cs var:prefix ?><?cs call:ask_path() ?>" data-asks>
    <input type="hidden" name="source" value="<?cs var:answer.source ?>">
    <?cs if:answer.needs_sql ?><input type="hidden" name="sql" value="<?cs call:joined(answer.sql) ?>"><?cs /if ?>
    <button name="question" value="<?cs
      if:?answer.read_as ?><?cs var:answer.read_as ?><?cs else ?><?cs var:answer.question ?><?cs /if ?>">Ask again</button>
  </form>
  <?cs /if ?>
  <?cs elif:?answer.grade ?>
  <p class="grade">
    <strong class="tag <?cs var:answer.grade ?>"><span class="unseen">Grade: </span><?cs var:answer.grade ?></strong>
    <span><?cs
      if:answer.grade == "gold" && answer.origin == "verified" ?>It comes from a verified query.<?cs
      elif:answer.grade == "gold" ?>Independent attempts agreed, and no fault was found.<?cs
      elif:answer.grade == "silver" ?>No fault was found, but it is not independently confirmed.<?cs
      else ?>The best query that ran, with doubts left. Check it before you rely on it.<?cs
      /if ?></span>
  </p>
  <?cs elif:answer.origin == "user" && !answer.is_read ?>
  <p class="grade"><strong class="tag muted">Edited</strong> <span>This is your own SQL, so it has no grade.</span></p>
  <?cs /if ?>

  <?cs if:subcount(answer.reading) ?>
  <?cs include:"pages/reading.cs" ?>
  <?cs elif:answer.is_read ?>
  <p class="reading"><span class="label">Read as</span> <?cs var:answer.explanation ?></p>
  <?cs /if ?>
  <?cs if:?answer.menu.title ?><?cs with:menu = answer.menu ?><?cs include:"pages/menu.cs" ?><?cs /with ?><?cs /if ?>

  <?cs if:!subcount(answer.reading) ?><?cs include:"pages/definitions.cs" ?><?cs /if ?>

  <?cs if:subcount(answer.choices) ?>
  <div class="chips choices" role="group" aria-label="Choices">
    <?cs if:answer.status == "answered" ?><span class="label">Or did you mean</span><?cs /if ?>
    <?cs each:choice = answer.choices ?>
    <?cs if:?choice.attempt.id ?>
    <form method="post" action="<?cs var:prefix ?><?cs call:ask_path() ?>" data-asks>
      <input type="hidden" name="question" value="<?cs var:choice.question ?>">
      <button class="chip" name="attempt" value="<?cs var:choice.attempt.id ?>" dir="auto"><?cs var:choice.label ?></button>
    </form>
    <?cs elif:!?choice.attempt.grade ?><?cs call:ask_button(choice.label, choice.question, choice.source) ?><?cs /if ?>
    <?cs /each ?>
  </div>
  <?cs /if ?>
  <?cs if:answer.status == "clarify" && answer.is_latest ?>
  <p class="quiet"><?cs if:subcount(answer.choices) ?>Or say<?cs else ?>Say<?cs /if ?> what you mean in the box below.</p>
  <?cs /if ?>

  <?cs if:subcount(answer.assumptions) || ?answer.read_as ?>
  <div class="remarks">
    <h3 class="label">Assumed</h3>
    <ul><?cs if:?answer.read_as ?><li>Read as: <?cs var:answer.read_as ?></li><?cs /if ?><?cs
      each:remark = answer.assumptions ?><li><?cs var:remark ?></li><?cs /each ?></ul>
  </div>
  <?cs /if ?>
  <?cs if:subcount(answer.notes) ?>
  <div class="remarks caution">
    <h3 class="label">Take note</h3>
    <ul><?cs each:remark = answer.notes ?><li><?cs var:remark ?></li><?cs /each ?></ul>
  </div>
  <?cs /if ?>

  <?cs if:subcount(answer.evidence) ?>
  <ol class="evidence" aria-label="Passages">
    <?cs each:passage = answer.evidence ?>
    <li id="passage-<?cs var:answer.id ?>-<?cs var:passage.number ?>"><p dir="auto"><?cs var:passage.text ?></p>
      <div class="actions">
        <small><?cs var:passage.place ?><?cs if:passage.rows > 1 ?> · the same in <?cs var:passage.rows ?> rows<?cs /if ?></small>
        <?cs if:?passage.row_sql && ?answer.link ?>
        <form method="post" action="<?cs var:prefix ?><?cs call:ask_path() ?>" data-asks>
          <input type="hidden" name="question" value="Show the row of passage <?cs var:passage.number ?>">
          <input type="hidden" name="source" value="<?cs var:answer.source ?>">
          <button class="plain" name="sql" value="<?cs var:passage.row_sql ?>">Show its row</button>
        </form>
        <?cs /if ?>
      </div>
    </li>
    <?cs /each ?>
  </ol>
  <?cs /if ?>

  <?cs if:?answer.grid.count ?>
  <?cs if:subcount(answer.evidence) ?><details class="work"><summary>The rows that were searched</summary><?cs /if ?>
  <?cs include:"pages/result.cs" ?>
  <?cs if:subcount(answer.evidence) ?></details><?cs /if ?>
  <?cs /if ?>
  <?cs if:subcount(answer.why.breakdowns) ?><?cs include:"pages/why.cs" ?><?cs /if ?>
  <?cs if:answer.status != "withheld" &&
    (!?answer.link || subcount(answer.sql) || subcount(answer.candidates) || subcount(answer.calls)) ?>
  <?cs include:"pages/work.cs" ?>
  <?cs /if ?>
  <?cs if:?answer.link && answer.status != "reply" && answer.status != "clarify" && answer.status != "withheld" ?>
  <div class="actions">
    <?cs include:"pages/feedback.cs" ?>
    <?cs if:answer.status == "answered" && subcount(answer.sql) && !subcount(answer.evidence) ?>
    <?cs include:"pages/pinning.cs" ?>
    <?cs if:is_curator ?><?cs include:"pages/save_term.cs" ?><?cs /if ?>
    <form class="sharing" method="post" action="<?cs var:prefix ?>/links">
      <button class="plain" name="answer_id" value="<?cs var:answer.id ?>"><?cs call:icon("link") ?>Share</button>
    </form>
    <a class="plain" href="<?cs var:prefix ?>/reports/new?answer=<?cs var:answer.id ?>"><?cs call:icon("send") ?>Send regularly</a>
    <?cs /if ?>
  </div>
  <?cs /if ?>

  <?cs if:answer.is_latest && subcount(answer.suggestions) ?>
  <div class="chips next" role="group" aria-label="You could ask">
    <?cs each:suggestion = answer.suggestions ?><?cs call:ask_button(suggestion, suggestion, answer.source) ?><?cs /each ?>
  </div>
  <?cs /if ?>
</article>
