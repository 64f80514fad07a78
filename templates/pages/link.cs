<?cs include:"pages/top.cs" ?>
<div class="heading">
  <h1>Shared <?cs if:is_own ?>by you<?cs elif:?link.owner ?>by <?cs var:link.owner ?><?cs else ?>link<?cs /if ?></h1>
  <form class="actions" method="post" action="<?cs var:prefix ?>/links/<?cs var:link.id ?>/revoke">
    <button formaction="<?cs var:prefix ?>/links/<?cs var:link.id ?>/continue"><?cs call:icon("talk") ?>Continue as a conversation</button>
    <button type="button"<?cs if:is_own ?> class="primary"<?cs /if ?> data-copies="address"><?cs call:icon("copy") ?><span>Copy link</span></button>
    <?cs if:is_own || is_admin ?><button>Revoke</button><?cs /if ?>
  </form>
</div>
<p class="lead"><?cs if:is_own ?>Send this page’s address to colleagues. They see the question and its SQL, which runs with their
  own rights, so their rows may differ from yours.<?cs
  else ?>Its query ran just now with your own rights, so your rows may differ from those of others.<?cs /if ?></p>
<?cs include:"pages/answer.cs" ?>
<?cs include:"pages/bottom.cs" ?>
