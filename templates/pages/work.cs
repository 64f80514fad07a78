<?cs # How `answer` came about, folded. ?>
<details class="work how"<?cs if:answer.opens_calls ?> open<?cs /if ?>>
  <summary><?cs if:subcount(answer.sql) ?>SQL and workings<?cs else ?>Workings<?cs /if ?> <small><?cs
    if:answer.origin == "planner" ?>built-in planner · <?cs
    elif:answer.origin == "verified" ?>verified query · <?cs
    elif:answer.origin == "user" && answer.is_read ?>your own query · <?cs
    elif:answer.origin == "user" ?>your SQL · <?cs
    elif:answer.origin == "model" ?>written by a model · <?cs /if ?><?cs
    if:?answer.source ?><?cs var:answer.source ?> · <?cs /if ?><?cs
    if:answer.cached ?>from the cache<?cs else ?><?cs var:answer.time ?><?cs /if ?></small></summary>
  <?cs if:subcount(answer.plan) ?>
  <ol class="explanation" aria-label="Plan"><?cs each:step = answer.plan ?><li><?cs var:step ?></li><?cs /each ?></ol>
  <?cs /if ?>
  <?cs if:subcount(answer.sql) ?>
  <div class="query">
    <pre><?cs call:highlighted(answer.sql) ?></pre>
    <button type="button" class="plain" data-copies="sql"><?cs call:icon("copy") ?><span>Copy</span><span
      class="unseen"> the SQL</span></button>
  </div>
  <?cs if:?answer.explanation && (!answer.is_read || subcount(answer.reading)) ?>
  <p class="explanation"><?cs var:answer.explanation ?></p>
  <?cs /if ?>
  <?cs if:?answer.link ?>
  <details class="editor">
    <summary>Edit and run again</summary>
    <form method="post" action="<?cs var:prefix ?><?cs call:ask_path() ?>" data-asks>
      <input type="hidden" name="question" value="<?cs
        # A heading that Rowsay worded may quote stored values, which must not pass for typed words. ?><?cs
        if:answer.origin == "user" && answer.is_read ?>Edited SQL<?cs
        elif:?answer.read_as ?><?cs var:answer.read_as ?><?cs else ?><?cs var:answer.question ?><?cs /if ?>">
      <input type="hidden" name="source" value="<?cs var:answer.source ?>">
      <textarea class="code" name="sql" rows="7" aria-label="SQL" spellcheck="false" required><?cs
        call:joined(answer.sql) ?></textarea>
      <div class="actions"><button class="primary">Run</button> <span class="quiet">It can only read.</span></div>
    </form>
  </details>
  <?cs /if ?>
  <?cs /if ?>

  <?cs if:subcount(answer.candidates) ?>
  <details>
    <summary>Candidates <small><?cs var:subcount(answer.candidates) ?>, at level <?cs var:answer.level ?></small></summary>
    <?cs each:candidate = answer.candidates ?>
    <section class="item">
      <h3><?cs if:?candidate.model ?><?cs var:candidate.model ?><?cs else ?><?cs var:candidate.origin ?><?cs /if ?>
        <span class="tag<?cs if:candidate.fate != "chosen" ?> muted<?cs /if ?>"><?cs var:candidate.fate ?></span>
        <small><?cs if:?candidate.prompt ?><?cs var:candidate.prompt ?> prompt · <?cs /if ?><?cs
          call:counted(candidate.votes, "vote") ?></small></h3>
      <?cs if:subcount(candidate.sql) ?><pre><?cs call:highlighted(candidate.sql) ?></pre><?cs /if ?>
      <ul class="tests">
        <?cs if:?candidate.error ?><li><b class="failed">Error</b> <span><?cs var:candidate.error ?></span></li><?cs /if ?>
        <?cs each:repair = candidate.repairs ?><li><b>Repaired</b> <span><?cs var:repair ?></span></li><?cs /each ?>
        <?cs each:test = candidate.tests ?>
        <li><?cs if:test.passed ?><b class="passed">Passed</b><?cs else ?><b class="failed">Failed</b><?cs /if ?>
          <span><?cs var:test.name ?><?cs if:test.detail ?>: <?cs var:test.detail ?><?cs /if ?></span></li>
        <?cs /each ?>
      </ul>
    </section>
    <?cs /each ?>
  </details>
  <?cs /if ?>

  <details>
    <summary>Stages <small><?cs if:answer.cached ?>from the cache<?cs else ?><?cs var:answer.time ?>, <?cs
      call:counted(subcount(answer.calls), "model call") ?><?cs /if ?></small></summary>
    <div class="scroll" role="region" aria-label="Stages" tabindex="0">
    <table class="stages">
      <thead><tr>
        <th scope="col">Stage</th><th scope="col" class="number">Time</th><td></td>
        <th scope="col" class="number">Calls</th><th scope="col" class="number">Tokens in</th>
        <th scope="col" class="number">Tokens out</th>
      </tr></thead>
      <tbody>
      <?cs each:stage = answer.stages ?>
      <tr>
        <th scope="row"><?cs var:stage.stage ?><?cs
          each:remark = stage.notes ?> <small><?cs var:remark ?></small><?cs /each ?></th>
        <td class="number"><?cs var:stage.time ?></td>
        <td><svg aria-hidden="true" width="120" height="8"><rect width="<?cs var:stage.percent ?>%" height="8" rx="2"/></svg></td>
        <td class="number"><?cs var:stage.model_calls ?></td>
        <td class="number"><?cs var:stage.tokens_in ?></td>
        <td class="number"><?cs var:stage.tokens_out ?></td>
      </tr>
      <?cs /each ?>
      </tbody>
    </table>
    </div>
    <?cs if:?answer.link ?>
    <p class="quiet"><a href="<?cs var:prefix ?>/runs/<?cs var:answer.id ?>">The record of this run</a></p>
    <?cs /if ?>
    <?cs if:?answer.extraction.time ?>
    <p class="quiet">Afterwards, the model looked for things to remember and found <?cs
      call:counted(answer.extraction.facts, "fact") ?>: <?cs var:answer.extraction.time ?>, <?cs
      var:answer.extraction.tokens_in ?> tokens in, <?cs var:answer.extraction.tokens_out ?> out.</p>
    <?cs /if ?>
  </details>

  <?cs if:subcount(answer.calls) ?>
  <details class="calls"<?cs if:answer.opens_calls ?> open<?cs /if ?>>
    <summary>Sent to the model <small><?cs call:counted(subcount(answer.calls), "call") ?></small></summary>
    <div id="calls-<?cs var:answer.id ?>" data-part>
    <?cs if:?answer.link && !answer.opens_calls ?>
    <a href="<?cs var:answer.link ?>&amp;calls=1#calls-<?cs var:answer.id ?>" data-key="calls">Show every word</a>
    <?cs else ?>
    <?cs each:exchange = answer.calls ?>
    <section class="item">
      <h3><?cs var:exchange.model ?> <span class="tag muted"><?cs var:exchange.step ?></span>
        <small><?cs var:exchange.time ?> · <?cs var:exchange.tokens_in ?> tokens in, <?cs
          var:exchange.tokens_out ?> out</small></h3>
      <?cs if:?exchange.system ?><h4 class="label">Instructions</h4><pre><?cs var:exchange.system ?></pre><?cs /if ?>
      <?cs if:?exchange.user ?><h4 class="label">Message</h4><pre><?cs var:exchange.user ?></pre>
      <?cs else ?><p class="quiet">The text of this call was not kept.</p><?cs /if ?>
      <?cs if:?exchange.reply ?><h4 class="label">Reply</h4><pre><?cs var:exchange.reply ?></pre><?cs /if ?>
      <?cs if:?exchange.error ?><p><b class="failed">Error</b> <?cs var:exchange.error ?></p><?cs /if ?>
    </section>
    <?cs /each ?>
    <?cs /if ?>
    </div>
  </details>
  <?cs /if ?>
</details>
