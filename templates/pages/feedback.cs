<?cs # With no result there is nothing to call right. The asker can still report that there should be one. ?>
<div class="actions feedback" id="feedback-<?cs var:answer.id ?>" data-part>
  <span class="quiet" data-news><?cs
    if:answer.feedback == "right" ?>Marked as right. Thank you.<?cs
    elif:answer.feedback == "wrong" && answer.status != "answered" ?>Sent for review. Thank you.<?cs
    elif:answer.feedback == "wrong" ?>Marked as wrong, and sent for review.<?cs
    elif:answer.status == "answered" ?>Is this right?<?cs /if ?></span>
  <?cs if:answer.status == "answered" ?>
  <form method="post" action="<?cs var:prefix ?><?cs call:ask_path() ?>/feedback">
    <input type="hidden" name="answer" value="<?cs var:answer.id ?>">
    <button class="plain<?cs if:answer.feedback == "right" ?> chosen<?cs /if ?>" name="verdict" value="right"
      data-key="right"><?cs call:icon("tick") ?>Right</button>
  </form>
  <?cs /if ?>
  <button class="plain<?cs if:answer.feedback == "wrong" ?> chosen<?cs /if ?>" data-key="wrong"
    popovertarget="wrong-<?cs var:answer.id ?>"><?cs if:answer.status == "answered" ?><?cs call:icon("cross") ?>Wrong<?cs
    else ?><?cs call:icon("review") ?>This should have an answer<?cs /if ?></button>
  <form class="dialog" id="wrong-<?cs var:answer.id ?>" popover method="post" aria-label="Send for review"
        action="<?cs var:prefix ?><?cs call:ask_path() ?>/feedback" data-key="wrong">
    <?cs if:answer.status == "answered" ?>
    <h2>Mark the answer as wrong</h2>
    <p class="quiet">Rowsay drops it from its cache, and whoever teaches Rowsay sees your question. Both fields are optional.</p>
    <?cs else ?>
    <h2>Send the question for review</h2>
    <p class="quiet">An administrator or a curator can then read it, and teach Rowsay to answer it. Both fields are optional.</p>
    <?cs /if ?>
    <input type="hidden" name="answer" value="<?cs var:answer.id ?>">
    <input type="hidden" name="verdict" value="wrong">
    <label><?cs if:answer.status == "answered" ?>What is wrong?<?cs else ?>What did you expect?<?cs /if ?> <textarea name="comment" rows="2" dir="auto" autofocus></textarea></label>
    <label><?cs if:subcount(answer.sql) ?>Correct<?cs else ?>Write<?cs /if ?> the SQL, if you know how <textarea class="code" name="sql" rows="7" spellcheck="false"><?cs
      call:joined(answer.sql) ?></textarea></label>
    <div class="actions"><button class="primary">Send</button> <?cs call:cancel_button("wrong", answer.id) ?></div>
  </form>
</div>
