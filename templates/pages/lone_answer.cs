<?cs include:"pages/top.cs" ?>
<div class="heading">
  <h1>Your <?cs if:?answer.id ?>answer<?cs else ?>question<?cs /if ?></h1>
  <form class="actions" method="post" action="<?cs var:own_link ?>/continue">
    <button><?cs call:icon("talk") ?><?cs if:?answer.id ?>Continue as a conversation<?cs else ?>Ask it here<?cs /if ?></button>
  </form>
</div>
<?cs if:?answer.id ?>
<p class="lead">Its query ran again just now, with your rights. Only you can open this page.</p>
<?cs include:"pages/answer.cs" ?>
<?cs else ?>
<p class="lead">It got no query to run. Ask it here to see why, or to choose what it means.</p>
<article class="answer"><h2 class="question" dir="auto"><?cs var:title ?></h2></article>
<?cs /if ?>
<?cs include:"pages/bottom.cs" ?>
