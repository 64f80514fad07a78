<?cs include:"pages/top.cs" ?>
<div class="welcome">
  <h1>What would you like to know?</h1>
  <p class="lead">Rowsay only reads your data, and shows how it got each answer.</p>
  <?cs include:"pages/ask_form.cs" ?>
  <?cs if:subcount(suggestions) ?>
  <h2 class="label">Try one of these</h2>
  <div class="chips">
    <?cs each:suggestion = suggestions ?>
    <?cs call:ask_button(suggestion.question, suggestion.question, suggestion.source) ?>
    <?cs /each ?>
  </div>
  <?cs /if ?>
  <p class="quiet">Not sure what is there? <a href="<?cs var:prefix ?>/sources">Browse the data</a>.</p>
</div>
<?cs include:"pages/bottom.cs" ?>
