<form class="ask" id="ask" method="post" action="<?cs var:prefix ?><?cs call:ask_path() ?>" data-asks>
  <label class="unseen" for="question">Your question</label>
  <input id="question" name="question" type="text" value="<?cs var:form.question ?>" dir="auto" required
         maxlength="<?cs var:form.max_chars ?>" autocomplete="off" enterkeyhint="send"
         placeholder="<?cs if:subcount(turns) ?>Ask a follow-up…<?cs else ?>Ask in plain words…<?cs /if ?>"<?cs
         if:!subcount(turns) ?> autofocus<?cs /if ?>>
  <ul class="completions" id="completions" role="listbox" aria-label="Completions" hidden></ul>
  <span class="unseen" id="completion-count" aria-live="polite"></span>
  <div class="options" id="options">
    <?cs if:?conversation.source ?><input type="hidden" name="source" value="<?cs var:conversation.source ?>"><?cs /if ?>
    <?cs # A file is asked only by name, so it is offered even where it is the only source. ?>
    <?cs if:(subcount(form.sources) > 1 || subcount(form.sources) > form.database_count) && !?conversation.source ?>
    <label>Source
      <select name="source">
        <?cs if:form.database_count > 1 ?><option value="">Whichever fits</option><?cs /if ?>
        <?cs each:option = form.sources ?>
        <option value="<?cs var:option.name ?>"<?cs if:option.name == form.source ?> selected<?cs /if ?>><?cs
          if:?option.filename ?><?cs var:option.filename ?><?cs else ?><?cs var:option.name ?><?cs /if ?></option>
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
  <button class="primary" id="send">Ask</button>
  <button class="primary" id="stop" type="button" hidden>Stop</button>
</form>
<script type="module" src="<?cs var:prefix ?>/static/complete.js?v=<?cs var:digests.complete ?>"></script>
