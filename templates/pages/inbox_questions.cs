<?cs # What inbox_add_questions() gives in `asked`. ?>
<ul class="entries asked">
  <?cs each:question = asked.questions ?>
  <li data-state="<?cs var:question.state ?>">
    <div>
      <p><b dir="auto"><?cs var:question.text ?></b>
        <?cs if:question.state == "works" ?><span class="tag"><?cs if:question.was_wrong ?>has a new answer<?cs else ?>works<?cs /if ?></span><?cs
        elif:question.state == "untried" ?><span class="tag muted">understood, not run</span><?cs
        elif:question.state == "same" ?><span class="tag caution">disputed</span><?cs
        elif:question.state == "asks" ?><span class="tag caution">asks back</span><?cs
        elif:question.state == "fails" ?><span class="tag caution">fails</span><?cs
        else ?><span class="tag caution"><?cs if:question.was_wrong ?>disputed<?cs else ?>declined<?cs /if ?></span><?cs /if ?></p>
      <small><?cs if:question.people != "1" ?><?cs call:who(question) ?> asked<?cs else ?>Asked<?cs /if ?> <?cs call:how_often(question) ?><?cs
        if:!question.stands_alone ?>, as a follow-up<?cs /if ?><?cs if:?question.objection ?> · <?cs var:question.objection ?><?cs /if ?></small>
      <?cs if:?question.failure ?><p class="failed sentenced"><?cs var:question.failure ?></p><?cs /if ?>
      <?cs if:?question.grid.count ?>
      <details class="previewed">
        <summary class="sentenced"><?cs var:question.caption ?>: <b><?cs call:glance(question.grid) ?></b></summary>
        <?cs with:grid = question.grid ?><?cs include:"pages/grid.cs" ?><?cs /with ?>
        <pre><?cs call:highlighted(question.sql) ?></pre>
      </details>
      <?cs /if ?>
    </div>
    <?cs if:question.is_disputed && is_admin ?><a class="plain" href="<?cs var:prefix ?>/review">Review</a><?cs
    elif:question.state != "works" && question.stands_alone ?><a class="plain" href="<?cs var:knowledge_link ?>/record?kind=example&amp;subject=<?cs
      var:url_escape(question.text) ?>">Give its SQL</a><?cs /if ?>
  </li>
  <?cs /each ?>
  <?cs if:asked.more != "0" ?><li class="quiet"><p>And <?cs var:asked.more ?> more.</p></li><?cs /if ?>
  <?cs if:asked.withheld != "0" ?><li class="quiet"><p><?cs call:counted(asked.withheld, "question") ?> that only administrators may read.</p></li><?cs /if ?>
</ul>
