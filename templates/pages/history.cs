<?cs include:"pages/top.cs" ?>
<div class="heading">
  <h1>Conversations</h1>
  <form role="search" action="<?cs var:prefix ?>/conversations">
    <input type="search" name="search" value="<?cs var:search ?>" aria-label="Words of a title or a question"
           placeholder="Title or question" dir="auto">
    <button>Search</button>
  </form>
</div>
<?cs if:?search ?>
<p class="quiet">Those with “<bdi><?cs var:search ?></bdi>”. <a href="<?cs var:prefix ?>/conversations">Show all</a></p>
<?cs /if ?>
<?cs if:subcount(list.conversations) ?>
<ul class="entries">
  <?cs each:entry = list.conversations ?>
  <li>
    <div>
      <a href="<?cs var:prefix ?>/conversations/<?cs var:entry.id ?>#latest" dir="auto"><?cs var:entry.title ?></a>
      <small><?cs call:counted(entry.turn_count, "answer") ?> · <?cs
        if:?entry.source ?><?cs var:entry.source ?> · <?cs /if ?><?cs call:ago(entry.updated_at) ?></small>
    </div>
    <?cs include:"pages/manage.cs" ?>
  </li>
  <?cs /each ?>
</ul>
<?cs elif:?search ?>
<p class="empty">No conversation has all of those words.</p>
<?cs else ?>
<p class="empty">Nothing here yet. <a href="<?cs var:prefix ?>/">Ask a question</a>, and it is kept here.</p>
<?cs /if ?>
<?cs if:?list.next ?>
<form class="pager" action="<?cs var:prefix ?>/conversations">
  <?cs if:?search ?><input type="hidden" name="search" value="<?cs var:search ?>"><?cs /if ?>
  <button name="after" value="<?cs var:list.next ?>">Older conversations</button>
</form>
<?cs /if ?>
<?cs include:"pages/bottom.cs" ?>
