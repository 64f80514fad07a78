<?cs include:"pages/top.cs" ?><?cs include:"pages/record_parts.cs" ?>
<?cs call:knowledge_trail() ?>
<h1 dir="auto"><?cs var:title ?> <span class="tag muted"><?cs var:suggestion.state ?> <?cs var:suggestion.label ?></span></h1>
<p class="quiet"><?cs call:record_byline(suggestion) ?></p>
<div class="teaching">
  <div>
    <div class="panel records">
      <?cs call:record_says(suggestion) ?>
      <?cs if:?suggestion.evidence ?>
      <div class="remarks"><h2 class="label">Why</h2><p class="sentenced"><?cs var:suggestion.evidence ?></p></div>
      <?cs /if ?>
      <?cs if:suggestion.state == "suggested" ?>
      <form method="post" action="<?cs var:knowledge_link ?>/suggestions">
        <div class="actions">
          <?cs if:!?misfit ?><button class="primary" name="accept" value="<?cs var:suggestion.id ?>">Accept</button><?cs /if ?>
          <a class="button" href="<?cs var:knowledge_link ?>/record?kind=<?cs var:suggestion.kind ?>&amp;subject=<?cs
            var:url_escape(suggestion.subject) ?><?cs each:field = fields ?>&amp;<?cs var:field.name ?>=<?cs
            var:url_escape(field.text) ?><?cs /each ?>">Change it first</a>
          <button class="plain" name="dismiss" value="<?cs var:suggestion.id ?>">Dismiss</button>
        </div>
      </form>
      <?cs /if ?>
    </div>
    <?cs if:?stored.id ?>
    <div class="remarks filed"><h2 class="label">It would change this record</h2><?cs call:record_says(stored) ?></div>
    <?cs /if ?>
    <?cs if:?filed.place ?><?cs call:file_says(filed) ?><?cs /if ?>
  </div>
  <section aria-labelledby="preview">
    <h2 id="preview">Preview<?cs if:?taken_for ?> <span class="tag"><?cs var:taken_for ?></span><?cs /if ?></h2>
    <?cs include:"pages/record_preview.cs" ?>
  </section>
</div>
<?cs include:"pages/bottom.cs" ?>
