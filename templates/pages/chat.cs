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
  <p class="lead">Rowsay only reads your data, and shows how it got each answer.<?cs
    if:is_admin && !subcount(recent.conversations) ?> New here? <a href="<?cs var:prefix ?>/start">See what it found</a>.<?cs /if ?></p>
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
  <?cs each:entry = suggestions ?>
  <section class="starter">
    <h2><?cs call:icon("data") ?><span class="unseen">Try asking </span><a href="<?cs var:entry.link ?>"><?cs
      var:entry.source ?></a></h2>
    <?cs if:?entry.description ?><p class="quiet" dir="auto"><?cs var:entry.description ?></p><?cs /if ?>
    <div class="chips">
      <?cs each:starter = entry.questions ?><?cs call:ask_button(starter, starter, entry.source) ?><?cs /each ?>
    </div>
  </section>
  <?cs /each ?>
  <?cs if:subcount(form.sources) > subcount(suggestions) ?>
  <p class="quiet more"><a href="<?cs var:prefix ?>/sources">See all <?cs var:subcount(form.sources) ?> sources</a></p>
  <?cs /if ?>
</div>
<?cs /if ?>
</div>

<script type="module" src="<?cs var:prefix ?>/static/edit.js?v=<?cs var:digests.edit_script ?>"></script>
<template id="pending">
<article class="answer pending">
  <h2 class="question" dir="auto" tabindex="-1"></h2>
  <ol class="steps"></ol>
  <div class="early"></div>
  <p class="actions again" hidden><button type="button">Ask again</button></p>
</article>
</template>
<?cs include:"pages/bottom.cs" ?>
