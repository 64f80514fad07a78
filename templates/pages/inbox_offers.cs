<?cs # What inbox_add_offers() gives in `suggestions`. The buttons post to `offers_link`. ?>
<ul class="entries records">
  <?cs each:record = suggestions ?>
  <li>
    <div>
      <h2><a dir="auto" href="<?cs var:knowledge_link ?>/suggestion?id=<?cs var:record.id ?>"><?cs var:record.name ?></a><?cs
        if:?record.preview.grid.count ?> <span class="tag" title="<?cs var:record.preview.caption ?>"><?cs
          call:glance(record.preview.grid) ?><?cs if:record.counts_rows ?> of them<?cs /if ?></span><?cs
        elif:record.kind != "term" ?> <span class="tag muted"><?cs var:record.label ?></span><?cs /if ?></h2>
      <?cs call:record_says(record) ?>
      <?cs if:?record.evidence ?><small><?cs var:record.evidence ?></small><?cs /if ?>
    </div>
    <form class="actions" method="post" action="<?cs var:offers_link ?>">
      <?cs if:?topic.kind ?><?cs call:which_topic(topic) ?><?cs /if ?>
      <button class="plain" name="dismiss" value="<?cs var:record.id ?>">Not ours</button>
      <button name="accept" value="<?cs var:record.id ?>">Confirm</button>
    </form>
  </li>
  <?cs /each ?>
</ul>
