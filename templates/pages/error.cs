<?cs include:"pages/top.cs" ?>
<div class="failure">
  <p class="label" title="<?cs var:code ?>">Error <?cs var:status ?></p>
  <h1><?cs var:title ?></h1>
  <p class="detail"><?cs var:detail ?></p>
  <?cs if:can_sign_in && has_typed ?>
  <p><a href="<?cs var:prefix ?>/sign-in" target="_blank">Sign in in a new tab</a>, then try again here.</p>
  <?cs elif:can_sign_in ?>
  <p><a href="<?cs var:prefix ?>/sign-in">Sign in</a></p>
  <?cs /if ?>
  <?cs if:?form.max_chars ?>
  <?cs include:"pages/ask_form.cs" ?>
  <?cs elif:has_typed ?>
  <form class="panel" method="post">
    <?cs each:field = posted ?>
    <?cs if:!?field.label ?><input type="hidden" name="<?cs var:field.name ?>" value="<?cs var:field.value ?>">
    <?cs else ?>
    <label><?cs var:field.label ?> <textarea name="<?cs var:field.name ?>" dir="auto"<?cs
      if:field.name == "sql" ?> class="code" rows="7" spellcheck="false"<?cs else ?> rows="2"<?cs /if ?>><?cs
      var:field.value ?></textarea></label>
    <?cs /if ?>
    <?cs /each ?>
    <div class="actions"><button class="primary">Try again</button></div>
  </form>
  <?cs /if ?>
  <?cs if:?conversation.id ?>
  <p><a href="<?cs var:prefix ?><?cs call:ask_path() ?>#latest">Back to the conversation</a></p>
  <?cs elif:is_reader && !?form.max_chars ?>
  <p><a href="<?cs var:prefix ?>/">Ask a question</a> or <a href="<?cs var:prefix ?>/sources">browse the data</a>.</p>
  <?cs /if ?>
</div>
<?cs include:"pages/bottom.cs" ?>
