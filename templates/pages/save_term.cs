<?cs # Lets a curator make a term of an `answer`. ?>
<button class="plain" popovertarget="term-<?cs var:answer.id ?>"><?cs call:icon("bookmark") ?>Save as a term</button>
<form class="dialog" id="term-<?cs var:answer.id ?>" popover action="<?cs var:prefix ?>/sources/<?cs
  var:url_escape(answer.source) ?>/knowledge/record">
  <h2>Give it a name that everyone can ask for</h2>
  <input type="hidden" name="answer" value="<?cs var:answer.id ?>">
  <label>Name <input name="subject" dir="auto" autocomplete="off" required></label>
  <p class="quiet">A measure is this answer’s figure, with its filters. A named filter is its choice of rows. You see a preview first.</p>
  <div class="actions">
    <button class="primary" name="as" value="measure">A measure</button>
    <button name="as" value="filter">A named filter</button>
    <?cs call:cancel_button("term", answer.id) ?>
  </div>
</form>
