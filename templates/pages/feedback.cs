<div class="actions feedback" id="feedback-<?cs var:answer.id ?>" data-part>
  <span class="quiet" data-news><?cs
    if:answer.feedback == "right" ?>Marked as right. Thank you.<?cs
    elif:answer.feedback == "wrong" ?>Marked as wrong, and sent for review.<?cs
    else ?>Is this right?<?cs /if ?></span>
  <form method="post" action="<?cs var:prefix ?><?cs call:ask_path() ?>/feedback">
    <input type="hidden" name="answer" value="<?cs var:answer.id ?>">
    <button class="plain<?cs if:answer.feedback == "right" ?> chosen<?cs /if ?>" name="verdict" value="right"
      data-key="right"><?cs call:icon("tick") ?>Right</button>
  </form>
  <button class="plain<?cs if:answer.feedback == "wrong" ?> chosen<?cs /if ?>" data-key="wrong"
    popovertarget="wrong-<?cs var:answer.id ?>"><?cs call:icon("cross") ?>Wrong</button>
  <form class="dialog" id="wrong-<?cs var:answer.id ?>" popover method="post" aria-label="Mark the answer as wrong"
        action="<?cs var:prefix ?><?cs call:ask_path() ?>/feedback" data-key="wrong">
    <h2>Mark the answer as wrong</h2>
    <p class="quiet">Rowsay drops it from its cache, and an administrator reviews it. Both fields are optional.</p>
    <input type="hidden" name="answer" value="<?cs var:answer.id ?>">
    <input type="hidden" name="verdict" value="wrong">
    <label>What is wrong? <textarea name="comment" rows="2" dir="auto" autofocus></textarea></label>
    <label>Correct the SQL, if you know how <textarea class="code" name="sql" rows="7" spellcheck="false"><?cs
      call:joined(answer.sql) ?></textarea></label>
    <div class="actions"><button class="primary">Send</button> <?cs call:cancel_button("wrong", answer.id) ?></div>
  </form>
</div>
