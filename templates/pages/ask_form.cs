<form class="ask" method="post" action="<?cs var:prefix ?>/">
  <label class="unseen" for="question">Your question</label>
  <input id="question" name="question" type="text" value="<?cs var:form.question ?>" dir="auto" required
         maxlength="<?cs var:form.max_chars ?>" autocomplete="off" enterkeyhint="send"
         placeholder="Ask in plain words…"<?cs if:form.focused ?> autofocus<?cs /if ?>>
  <?cs if:subcount(form.sources) > 1 || ?form.level ?>
  <div class="options">
    <?cs if:subcount(form.sources) > 1 ?>
    <label>Source
      <select name="source">
        <option value="">Whichever fits</option>
        <?cs each:option = form.sources ?>
        <option value="<?cs var:option.name ?>"<?cs if:option.name == form.source ?> selected<?cs /if ?>><?cs
          var:option.name ?></option>
        <?cs /each ?>
      </select>
    </label>
    <?cs /if ?>
    <?cs if:?form.level ?>
    <label>Level
      <select name="level">
        <option value="basic"<?cs if:form.level == "basic" ?> selected<?cs /if ?>>Basic: quickest</option>
        <option value="advanced"<?cs if:form.level == "advanced" ?> selected<?cs /if ?>>Advanced: a vote</option>
        <option value="expert"<?cs if:form.level == "expert" ?> selected<?cs /if ?>>Expert: most checks</option>
      </select>
    </label>
    <?cs /if ?>
  </div>
  <?cs /if ?>
  <button class="primary">Ask</button>
</form>
