<?cs include:"pages/top.cs" ?>
<?cs include:"pages/report_parts.cs" ?>
<?cs def:report_list(list) ?>
<ul class="entries reports">
  <?cs each:report = list ?>
  <li>
    <div>
      <a href="<?cs var:prefix ?>/reports/<?cs var:report.id ?>" dir="auto"><?cs var:report.title ?></a>
      <?cs call:report_tags(report) ?>
      <small><?cs if:?report.condition ?><span dir="auto"><?cs var:report.condition ?></span> · <?cs /if ?><?cs var:report.when ?><?cs
        if:!report.is_own && ?report.owner ?> · from <span dir="auto"><?cs var:report.owner ?></span><?cs /if ?></small>
    </div>
    <p class="outcome <?cs var:report.state ?>"><span dir="auto"><?cs var:report.outcome ?></span><?cs
      if:?report.ran_at.age ?> <small>Last run <?cs call:ago(report.ran_at) ?></small><?cs /if ?></p>
  </li>
  <?cs /each ?>
</ul>
<?cs /def ?>
<h1>Reports</h1>
<p class="lead">Boards and answers that are sent at set times, and alerts that are sent when something changes.</p>
<?cs if:subcount(own) ?>
<?cs call:report_list(own) ?>
<?cs elif:can_send ?>
<p class="empty">You have set up none yet. Open a <a href="<?cs var:prefix ?>/board">board</a> or
  <a href="<?cs var:prefix ?>/">ask a question</a>, and choose Send regularly.</p>
<?cs else ?>
<?cs call:nowhere_to_send() ?>
<?cs /if ?>
<?cs if:subcount(received) ?>
<h2>Sent to you</h2>
<?cs call:report_list(received) ?>
<?cs /if ?>
<?cs if:subcount(others) ?>
<h2>Everyone else’s</h2>
<?cs call:report_list(others) ?>
<?cs /if ?>
<?cs include:"pages/bottom.cs" ?>
