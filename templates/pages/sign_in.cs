<?cs include:"pages/top.cs" ?>
<div class="door">
  <h1>Sign in</h1>
  <p class="lead">Ask your data a question in plain words.</p>
  <form class="panel" method="post" action="<?cs var:prefix ?>/sign-in">
    <?cs if:?problem ?><p class="problem" role="alert"><?cs var:problem ?></p><?cs /if ?>
    <input type="hidden" name="next" value="<?cs var:next ?>">
    <label>Name <input name="name" value="<?cs var:typed_name ?>" required autocomplete="username"
      autocapitalize="none" spellcheck="false"<?cs if:!?typed_name ?> autofocus<?cs /if ?>></label>
    <label>Password <input type="password" name="password" required autocomplete="current-password"<?cs
      if:?typed_name ?> autofocus<?cs /if ?>></label>
    <div class="actions"><button class="primary">Sign in</button></div>
  </form>
  <p class="quiet">Forgot your password? An administrator can set a new one.</p>
</div>
<?cs include:"pages/bottom.cs" ?>
