<?cs include:"pages/top.cs" ?>
<div class="heading">
  <h1>Memory</h1>
  <?cs if:subcount(list.facts) > 1 ?><button popovertarget="forget-all">Forget everything</button><?cs /if ?>
</div>
<p class="lead">What you have told Rowsay. It shapes only your own answers, and shows among their assumptions.</p>
<?cs if:subcount(list.facts) ?>
<form class="dialog" id="forget-all" popover method="post" action="<?cs var:prefix ?>/memory/delete"
      aria-label="Forget everything">
  <h2>Forget everything?</h2>
  <p>All <?cs call:counted(subcount(list.facts), "fact") ?> will be gone for good. What was said in your
    conversations stays until you delete them.</p>
  <div class="actions"><button class="danger">Forget</button> <?cs call:cancel_button("forget", "all") ?></div>
</form>
<ul class="entries">
  <?cs each:fact = list.facts ?>
  <li>
    <div>
      <span dir="auto"><?cs var:fact.text ?></span>
      <small><?cs if:fact.origin == "told" ?>You said so<?cs else ?>Picked up from what you said<?cs /if ?> <?cs
        call:ago(fact.created_at) ?></small>
    </div>
    <form method="post" action="<?cs var:prefix ?>/memory/<?cs var:fact.id ?>/delete">
      <button class="plain"><?cs call:icon("bin") ?>Forget<span class="unseen">: <?cs var:fact.text ?></span></button>
    </form>
  </li>
  <?cs /each ?>
</ul>
<?cs else ?>
<p class="empty">Rowsay remembers nothing about you.</p>
<?cs /if ?>
<p class="quiet">To add something, <a href="<?cs var:prefix ?>/">say it in a conversation</a>:
  “Remember that our fiscal year starts in April.”</p>
<?cs include:"pages/bottom.cs" ?>
