<?cs include:"pages/top.cs" ?>
<div class="account">
<h1>Account</h1>
<p class="lead">You are <b dir="auto"><?cs var:user ?></b>.
  <?cs if:is_admin ?><span class="tag">Administrator</span><?cs /if ?>
  <?cs each:group = groups ?><span class="tag muted" title="Group"><?cs var:group ?></span> <?cs /each ?></p>

<h2>API keys</h2>
<p class="quiet">A key lets a script or an assistant act as you. Send it as <code>Authorization: Bearer KEY</code>.</p>
<?cs if:?made.key ?>
<div class="panel made" role="status">
  <h2 dir="auto"><?cs var:made.name ?></h2>
  <p>Copy the key now. It is not shown again. The <a href="#assistants">lines for assistants</a> below hold it too.</p>
  <pre id="key"><?cs var:made.key ?></pre>
</div>
<?cs /if ?>
<?cs if:subcount(keys) ?>
<ul class="entries">
  <?cs each:key = keys ?>
  <li>
    <div>
      <span dir="auto"><?cs var:key.name ?></span>
      <small>Made <?cs call:ago(key.created_at) ?> · <?cs
        if:?key.used_at.age ?>last used <?cs call:ago(key.used_at) ?><?cs else ?>never used<?cs /if ?></small>
    </div>
    <button class="plain" popovertarget="revoke-<?cs var:key.id ?>"><?cs
      call:icon("bin") ?>Revoke<span class="unseen">: <?cs var:key.name ?></span></button>
    <form class="dialog" id="revoke-<?cs var:key.id ?>" popover method="post"
          action="<?cs var:prefix ?>/account/keys/<?cs var:key.id ?>/revoke" aria-label="Revoke the key">
      <h2>Revoke this key?</h2>
      <p>Whatever uses “<?cs var:key.name ?>” stops working at once.</p>
      <div class="actions"><button class="danger">Revoke</button> <?cs call:cancel_button("revoke", key.id) ?></div>
    </form>
  </li>
  <?cs /each ?>
</ul>
<?cs /if ?>
<form class="panel" id="new-key" method="post" action="<?cs var:prefix ?>/account/keys">
  <?cs if:?key_problem ?><p class="problem" role="alert"><?cs var:key_problem ?></p><?cs /if ?>
  <label>What is the new key for? <input name="name" required maxlength="<?cs var:name_max_chars ?>"
    placeholder="Weekly report" autocomplete="off" dir="auto"></label>
  <div class="actions"><button class="primary">Make a key</button></div>
</form>

<?cs include:"pages/assistants.cs" ?>

<?cs if:has_session ?>
<h2 id="password">Password</h2>
<p class="quiet">Changing it signs you out everywhere else. Your keys go on working.</p>
<form class="panel" id="new-password" method="post" action="<?cs var:prefix ?>/account/password#password">
  <?cs if:?password_problem ?><p class="problem" role="alert"><?cs var:password_problem ?></p><?cs /if ?>
  <?cs if:password_changed ?><p class="success" role="status">Your password is changed.</p><?cs /if ?>
  <input hidden value="<?cs var:user ?>" autocomplete="username">
  <label>Current password <input type="password" name="current" required autocomplete="current-password"></label>
  <label>New password <small>at least <?cs var:password_min_chars ?> characters</small>
    <input type="password" name="new" required minlength="<?cs var:password_min_chars ?>"
      autocomplete="new-password"></label>
  <label>New password, again <input type="password" name="again" required autocomplete="new-password"></label>
  <div class="actions"><button class="primary">Change the password</button></div>
</form>
<?cs /if ?>
</div>
<?cs include:"pages/bottom.cs" ?>
