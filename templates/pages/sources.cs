<?cs include:"pages/top.cs" ?>
<h1>Sources</h1>
<p class="lead">The databases<?cs if:has_uploads ?> and <a href="<?cs var:prefix ?>/uploads">files</a><?cs /if ?> that you can ask about.</p>
<ul class="cards">
  <?cs each:entry = sources ?>
  <li>
    <h2><a href="<?cs var:entry.link ?>"><?cs if:?entry.filename ?><?cs var:entry.filename ?><?cs else ?><?cs var:entry.name ?><?cs /if ?></a> <span class="tag"><?cs
      if:?entry.filename ?>File<?cs else ?><?cs var:entry.engine ?><?cs /if ?></span></h2>
    <p class="quiet">A model may see its <?cs
      if:entry.share == "schema" ?>names and descriptions, and no stored value.<?cs
      elif:entry.share == "values" ?>names and descriptions, and a few stored values.<?cs
      else ?>names and descriptions, and samples of results.<?cs /if ?></p>
  </li>
  <?cs /each ?>
</ul>
<?cs include:"pages/bottom.cs" ?>
