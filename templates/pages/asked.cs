<?cs include:"pages/top.cs" ?>
<h1 class="unseen">Answer</h1>
<?cs include:"pages/ask_form.cs" ?>
<?cs include:"pages/answer.cs" ?>
<?cs include:"pages/bottom.cs" ?>
