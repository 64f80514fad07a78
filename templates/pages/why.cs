<?cs # The breakdowns that were tried for an answer to "why", and their queries. ?>
<details class="work why">
  <summary>Other ways to break it down <small><?cs var:subcount(answer.why.breakdowns) ?> tried</small></summary>
  <dl>
    <?cs each:breakdown = answer.why.breakdowns ?>
    <dt><?cs if:?answer.link ?>
      <form method="post" action="<?cs var:prefix ?><?cs call:ask_path() ?>" data-asks>
        <input type="hidden" name="source" value="<?cs var:answer.source ?>">
        <input type="hidden" name="question" value="The change by <?cs var:breakdown.dimension ?>">
        <button class="chip" name="query" value="<?cs var:breakdown.query ?>" dir="auto">By <?cs var:breakdown.dimension ?></button>
      </form><?cs else ?>By <?cs var:breakdown.dimension ?><?cs /if ?></dt>
    <dd dir="auto"><?cs var:breakdown.finding ?></dd>
    <?cs /each ?>
  </dl>
  <details>
    <summary>Queries <small><?cs var:subcount(answer.why.queries) ?></small></summary>
    <?cs each:query = answer.why.queries ?>
    <section class="why-query">
      <p class="explanation"><?cs var:query.reading ?></p>
      <pre><?cs call:highlighted(query.sql) ?></pre>
    </section>
    <?cs /each ?>
  </details>
</details>
