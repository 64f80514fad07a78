<?cs include:"pages/top.cs" ?>
<p class="trail"><a href="<?cs var:prefix ?>/reports">Reports</a> / <a href="<?cs var:prefix ?>/reports/<?cs var:report_id ?>" dir="auto"><?cs var:title ?></a></p>
<h1 dir="auto"><?cs var:title ?></h1>
<p class="lead">Its query ran just now, with your own rights.</p>
<?cs include:"pages/answer.cs" ?>
<?cs include:"pages/bottom.cs" ?>
