<?cs def:highlighted(pieces) ?><code><?cs
  each:piece = pieces ?><?cs
    if:?piece.style ?><span class="<?cs var:piece.style ?>"><?cs var:piece.text ?></span><?cs
    else ?><?cs var:piece.text ?><?cs /if ?><?cs
  /each ?></code><?cs
/def ?><?cs

def:counted(count, noun) ?><?cs var:count ?> <?cs var:noun ?><?cs if:count != "1" ?>s<?cs /if ?><?cs
/def ?><?cs

def:also_called(names) ?><?cs
  if:subcount(names) ?> <span class="quiet">Also called <?cs
    each:synonym = names ?><?cs if:!first(synonym) ?>, <?cs /if ?><?cs var:synonym ?><?cs /each ?>.</span><?cs
  /if ?><?cs
/def ?><?cs

def:ask_button(label, asked, of_source) ?>
<form method="post" action="<?cs var:prefix ?>/">
  <input type="hidden" name="source" value="<?cs var:of_source ?>">
  <?cs if:?form.level ?><input type="hidden" name="level" value="<?cs var:form.level ?>"><?cs /if ?>
  <button class="chip" name="question" value="<?cs var:asked ?>" dir="auto"><?cs var:label ?></button>
</form><?cs
/def ?>