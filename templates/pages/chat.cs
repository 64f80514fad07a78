<?cs include:"pages/top.cs" ?>
<?cs def:source_label(name) ?><?cs set:label = name ?><?cs each:known = form.sources ?><?cs
  if:known.name == name && ?known.filename ?><?cs set:label = known.filename ?><?cs /if ?><?cs /each ?><?cs var:label ?><?cs /def ?>
<div class="chat<?cs if:!?conversation.id ?> fresh<?cs /if ?>" id="chat">
<?cs if:?conversation.id ?>
<div class="topic" id="topic">
  <h1 dir="auto"><?cs var:title ?></h1>
  <?cs if:?conversation.source ?><span class="tag muted"><span class="unseen">Source: </span><?cs
    call:source_label(conversation.source) ?></span><?cs /if ?>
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
  <?cs if:?uploading.file_mb ?>
  <p class="offers-upload"><button class="plain" popovertarget="file-dialog"><?cs call:icon("upload") ?>Ask about a spreadsheet</button><span
    class="drop-hint" hidden>or drop one on this page</span></p>
  <?cs /if ?>
  <?cs each:entry = suggestions ?>
  <section class="starter">
    <h2><?cs if:?entry.filename ?><?cs call:icon("sheet") ?><?cs else ?><?cs call:icon("data") ?><?cs /if ?><span class="unseen">Try asking </span><a href="<?cs var:entry.link ?>"><?cs
      call:source_label(entry.source) ?></a></h2>
    <?cs if:?entry.filename ?><p class="quiet"><a href="<?cs var:prefix ?>/uploads/<?cs var:entry.source ?>">See how it was read</a></p>
    <?cs elif:?entry.description ?><p class="quiet" dir="auto"><?cs var:entry.description ?></p><?cs /if ?>
    <div class="chips">
      <?cs each:starter = entry.questions ?><?cs call:ask_button(starter, starter, entry.source) ?><?cs /each ?>
    </div>
  </section>
  <?cs /each ?>
  <?cs if:subcount(form.sources) > subcount(suggestions) ?>
  <p class="quiet more"><a href="<?cs var:prefix ?>/sources">See all sources</a></p>
  <?cs /if ?>
</div>
<?cs /if ?>
</div>

<?cs if:?uploading.file_mb ?>
<form class="dialog" id="file-dialog" popover method="post" action="<?cs var:prefix ?>/uploads" enctype="multipart/form-data"
      aria-label="Ask about a spreadsheet" data-reads>
  <h2>Ask about a spreadsheet</h2>
  <p class="quiet">Only you can see it, until you share it.</p>
  <?cs include:"pages/upload_form.cs" ?>
  <div class="actions"><button class="primary">Upload</button> <?cs call:cancel_button("file", "dialog") ?></div>
</form>
<?cs /if ?>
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
