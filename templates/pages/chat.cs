<?cs include:"pages/top.cs" ?>
<div class="chat<?cs if:!?conversation.id ?> fresh<?cs /if ?>" id="chat">
<?cs if:?conversation.id ?>
<div class="topic" id="topic">
  <h1 dir="auto"><?cs var:title ?></h1>
  <?cs if:?conversation.source ?><span class="tag muted"><span class="unseen">Source: </span><?cs
    var:conversation.source ?></span><?cs /if ?>
  <?cs with:entry = conversation ?><?cs include:"pages/manage.cs" ?><?cs /with ?>
</div>
<?cs else ?>
<div class="welcome" id="topic">
  <h1>What would you like to know?</h1>
  <p class="lead">Rowsay only reads your data, and shows how it got each answer.</p>
</div>
<?cs /if ?>

<div class="thread" id="thread">
<?cs if:?conversation.earlier ?>
<p class="more" id="earlier"><a class="button" href="<?cs var:prefix ?><?cs call:ask_path() ?>?before=<?cs
  var:conversation.earlier ?>">Earlier answers</a></p>
<?cs /if ?>
<?cs each:answer = turns ?>
<?cs include:"pages/answer.cs" ?>
<?cs /each ?>
</div>
<?cs if:has_later ?>
<p class="more" id="later"><a class="button" href="<?cs var:prefix ?><?cs call:ask_path() ?>#latest">Latest answers</a></p>
<?cs /if ?>

<div class="dock"><?cs include:"pages/ask_form.cs" ?></div>

<?cs if:!?conversation.id ?>
<div class="starters">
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
<?cs /if ?>
</div>

<template id="pending">
<article class="answer pending">
  <h2 class="question" dir="auto" tabindex="-1"></h2>
  <ol class="steps"></ol>
  <div class="early"></div>
  <p class="actions again" hidden><button type="button">Ask again</button></p>
</article>
</template>
<?cs include:"pages/bottom.cs" ?>
