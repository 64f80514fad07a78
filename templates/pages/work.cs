<?cs # How `answer` came about, folded. ?>
<div class="work">
  <?cs if:subcount(answer.sql) ?>
  <details>
    <summary>SQL <small><?cs
      if:answer.origin == "planner" ?>from the built-in planner<?cs
      elif:answer.origin == "verified" ?>a verified query<?cs
      else ?>from a model<?cs /if ?>, on <?cs var:answer.source ?></small></summary>
    <pre><?cs call:highlighted(answer.sql) ?></pre>
  </details>
  <?cs /if ?>

  <?cs if:?answer.explanation ?>
  <details>
    <summary>In plain words</summary>
    <p><?cs var:answer.explanation ?></p>
  </details>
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
  </details>

  <?cs if:subcount(answer.calls) ?>
  <details>
    <summary>Sent to the model <small><?cs call:counted(subcount(answer.calls), "call") ?></small></summary>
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
  </details>
  <?cs /if ?>
</div>
