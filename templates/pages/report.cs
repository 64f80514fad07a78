<?cs include:"pages/top.cs" ?>
<?cs include:"pages/report_parts.cs" ?>
<div class="report">
<p class="trail"><a href="<?cs var:prefix ?>/reports">Reports</a></p>
<h1><span dir="auto"><?cs var:report.title ?></span> <?cs call:report_tags(report) ?></h1>
<?cs if:has_started ?><p class="success" role="status">It has been started. The outcome appears below.</p><?cs /if ?>

<dl class="terms">
  <div><dt><?cs if:report.is_alert ?>Watches<?cs else ?>Sends<?cs /if ?></dt>
    <dd><a href="<?cs var:prefix ?>/reports/<?cs var:report.id ?>/answer" dir="auto"><?cs
      if:?board_title ?>The board “<?cs var:board_title ?>”<?cs elif:?report.board_id ?>A board<?cs elif:?report.question ?><?cs var:report.question ?><?cs else ?>An answer<?cs /if ?></a><?cs
      if:report.csv ?>, with its rows as CSV<?cs /if ?></dd></div>
  <?cs if:?report.condition ?><div><dt>Sent when</dt><dd dir="auto"><?cs var:report.condition ?></dd></div><?cs /if ?>
  <div><dt><?cs if:report.is_alert ?>Checked<?cs else ?>When<?cs /if ?></dt>
    <dd><?cs var:report.when ?><?cs if:?report.next ?> <small>Next on <?cs var:report.next ?></small><?cs /if ?></dd></div>
  <?cs if:!report.is_own && ?report.owner ?><div><dt>Set up by</dt><dd dir="auto"><?cs var:report.owner ?></dd></div><?cs /if ?>
  <div id="outcome" data-state="<?cs var:report.state ?>"<?cs if:has_started ?> data-started<?cs /if ?>><dt>Last outcome</dt>
    <dd class="outcome <?cs var:report.state ?>"><span dir="auto"><?cs var:report.outcome ?></span><?cs
      if:?report.ran_at.age ?> <small>Last run <?cs call:ago(report.ran_at) ?></small><?cs /if ?></dd></div>
</dl>

<div class="actions">
  <?cs if:report.is_own ?>
  <a class="button" href="<?cs var:prefix ?>/reports/<?cs var:report.id ?>/edit"><?cs call:icon("pencil") ?>Change</a>
  <form method="post" action="<?cs var:prefix ?>/reports/<?cs var:report.id ?>/send">
    <button id="run"><?cs call:icon("send") ?><?cs if:report.is_alert ?>Check now<?cs else ?>Send to all now<?cs /if ?></button>
  </form>
  <?cs /if ?>
  <form class="actions" method="post" action="<?cs var:prefix ?>/reports/<?cs var:report.id ?>">
    <?cs if:report.paused && report.is_own ?><button name="do" value="resume">Resume</button>
    <?cs elif:!report.paused && (report.is_own || is_admin) ?><button name="do" value="pause">Pause</button><?cs /if ?>
    <?cs if:report.is_stopped ?><button name="do" value="restart">Send it to me again</button>
    <?cs elif:report.is_received && !report.is_own ?><button name="do" value="stop">Stop sending it to me</button><?cs /if ?>
  </form>
  <?cs if:report.is_own || is_admin ?>
  <button class="plain" popovertarget="delete-<?cs var:report.id ?>"><?cs call:icon("bin") ?>Delete</button>
  <form class="dialog" id="delete-<?cs var:report.id ?>" popover method="post"
        action="<?cs var:prefix ?>/reports/<?cs var:report.id ?>" aria-label="Delete the report">
    <h2>Delete this report?</h2>
    <p>Nobody will get “<?cs var:report.title ?>” again.</p>
    <div class="actions"><button class="danger" name="do" value="delete">Delete</button> <?cs call:cancel_button("delete", report.id) ?></div>
  </form>
  <?cs /if ?>
</div>

<?cs if:report.is_own || is_admin ?>
<h2>Recipients</h2>
<ul class="entries" id="recipients">
  <?cs each:recipient = report.recipients ?>
  <li>
    <div>
      <b dir="auto"><?cs var:recipient.label ?></b>
      <span class="quiet"><?cs if:recipient.kind == "user" && recipient.name != user ?>with their own rights<?cs else ?>with <?cs
        if:report.is_own || recipient.kind == "user" ?>your<?cs else ?>the owner’s<?cs /if ?> rights<?cs /if ?></span>
      <?cs if:recipient.stopped ?><span class="tag muted">Has stopped it</span><?cs /if ?>
      <?cs if:?recipient.outcome ?>
      <p class="outcome <?cs var:recipient.state ?>"><span><span dir="auto"><?cs var:recipient.outcome ?></span><?cs
        if:?recipient.outcome_at.age ?> <span class="quiet"><?cs call:ago(recipient.outcome_at) ?></span><?cs /if ?></span></p>
      <?cs /if ?>
    </div>
    <?cs if:report.is_own && !recipient.stopped ?>
    <form method="post" action="<?cs var:prefix ?>/reports/<?cs var:report.id ?>/send">
      <button class="plain" name="to" value="<?cs var:recipient.label ?>"><?cs call:icon("send") ?>Send a test<span class="unseen"> to <?cs var:recipient.label ?></span></button>
    </form>
    <?cs /if ?>
  </li>
  <?cs /each ?>
</ul>
<?cs /if ?>
</div>
<?cs include:"pages/bottom.cs" ?>
