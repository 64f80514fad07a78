<?cs def:place(name, path, shape, label) ?><a href="<?cs var:prefix ?><?cs var:path ?>"<?cs
  if:section == name ?> aria-current="true"<?cs /if ?>><?cs call:icon(shape) ?><?cs var:label ?></a><?cs /def ?>
<button class="plain opens-menu" popovertarget="menu"><?cs call:icon("menu") ?>Menu</button>
<div class="menu" id="menu" popover>
  <nav class="places" aria-label="Main">
    <?cs call:place("ask", "/", "plus", "New question") ?>
    <?cs call:place("history", "/conversations", "talk", "Conversations") ?>
    <?cs call:place("board", "/boards", "board", "Boards") ?>
    <?cs call:place("reports", "/reports", "send", "Reports") ?>
    <?cs call:place("data", "/sources", "data", "Sources") ?>
    <?cs if:has_uploads ?><?cs call:place("uploads", "/uploads", "sheet", "Files") ?><?cs /if ?>
    <?cs if:is_curator ?><?cs call:place("knowledge", "/knowledge", "bookmark", "Knowledge") ?><?cs
      call:place("inbox", "/inbox", "inbox", "Inbox") ?><?cs /if ?>
  </nav>
  <nav class="recent" aria-label="Recent conversations">
    <?cs if:subcount(recent.conversations) ?><p class="label">Recent</p><?cs /if ?>
    <?cs each:entry = recent.conversations ?>
    <a href="<?cs var:prefix ?>/conversations/<?cs var:entry.id ?>#latest" dir="auto"<?cs
      if:entry.id == conversation.id ?> aria-current="true"<?cs /if ?>><?cs var:entry.title ?></a>
    <?cs /each ?>
  </nav>
  <nav class="lesser" aria-label="Your records">
    <?cs call:place("links", "/links", "link", "Shared links") ?>
    <?cs call:place("memory", "/memory", "bookmark", "Memory") ?>
    <?cs call:place("runs", "/runs", "clock", "Runs") ?>
  </nav>
  <?cs if:is_admin ?>
  <nav class="lesser" aria-label="Administration">
    <?cs call:place("review", "/review", "review", "Review") ?>
    <?cs call:place("operator", "/operator", "pulse", "Operations") ?>
  </nav>
  <?cs /if ?>
  <?cs if:?user ?>
  <nav class="own" aria-label="Your account">
    <p class="user">Signed in as <b><?cs var:user ?></b></p>
    <div class="actions">
      <a href="<?cs var:prefix ?>/account"<?cs if:section == "account" ?> aria-current="true"<?cs /if ?>>Account</a>
      <?cs if:has_session ?>
      <form method="post" action="<?cs var:prefix ?>/sign-out"><button class="plain">Sign out</button></form>
      <?cs /if ?>
    </div>
  </nav>
  <?cs /if ?>
</div>
