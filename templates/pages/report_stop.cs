<?cs include:"pages/top.cs" ?>
<div class="door">
  <?cs if:is_stopped ?>
  <h1>It is stopped</h1>
  <form class="panel" method="post" action="<?cs var:prefix ?>/stop/<?cs var:token ?>?undo=1">
    <p role="status">“<span dir="auto"><?cs var:report_title ?></span>” is no longer sent to <b dir="auto"><?cs var:recipient ?></b>.</p>
    <div class="actions"><button>Send it to me again</button></div>
  </form>
  <?cs else ?>
  <h1>Stop this report?</h1>
  <form class="panel" method="post" action="<?cs var:prefix ?>/stop/<?cs var:token ?>">
    <p>“<span dir="auto"><?cs var:report_title ?></span>” is sent to <b dir="auto"><?cs var:recipient ?></b>. If you stop it, the others go on getting it.</p>
    <div class="actions"><button class="primary">Stop sending it to me</button></div>
  </form>
  <?cs /if ?>
</div>
<?cs include:"pages/bottom.cs" ?>
