<?cs include:"pages/icons.cs" ?>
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

def:joined(pieces) ?><?cs each:piece = pieces ?><?cs var:piece.text ?><?cs /each ?><?cs
/def ?><?cs

def:ago(moment) ?><time datetime="<?cs var:moment.exact ?>" title="<?cs var:moment.exact ?>"><?cs
  var:moment.age ?></time><?cs
/def ?><?cs

def:ask_path() ?>/<?cs if:?conversation.id ?>conversations/<?cs var:conversation.id ?><?cs /if ?><?cs
/def ?><?cs

def:ask_button(label, asked, of_source) ?>
<form method="post" action="<?cs var:prefix ?><?cs call:ask_path() ?>" data-asks>
  <input type="hidden" name="source" value="<?cs var:of_source ?>">
  <?cs if:?form.level ?><input type="hidden" name="level" value="<?cs var:form.level ?>"><?cs /if ?>
  <button class="chip" name="question" value="<?cs var:asked ?>" dir="auto"><?cs var:label ?></button>
</form><?cs
/def ?><?cs

def:option(value, label, chosen) ?><option value="<?cs var:value ?>"<?cs if:value == chosen ?> selected<?cs /if ?>><?cs
  var:label ?></option><?cs
/def ?><?cs

def:cancel_button(kind, id) ?><button type="button" popovertarget="<?cs var:kind ?>-<?cs var:id ?>"
  popovertargetaction="hide">Cancel</button><?cs
/def ?><?cs

def:reading_progress() ?><div class="reading-progress" hidden><p role="status"></p><progress aria-label="Progress"></progress></div><?cs
/def ?><?cs

def:encodings(chosen) ?><select name="encoding"><?cs
  if:chosen == "" ?><option value="">UTF-8, or UTF-16 with a byte order mark</option><?cs
  else ?><option value=""><?cs var:chosen ?></option><option>UTF-8</option><?cs /if ?>
  <option value="windows-1252">Western European (Windows-1252)</option>
  <option value="macintosh">Western European (Mac Roman)</option>
  <option value="windows-1250">Central European (Windows-1250)</option>
  <option value="windows-1257">Baltic (Windows-1257)</option>
  <option value="windows-1251">Cyrillic (Windows-1251)</option>
  <option value="windows-1253">Greek (Windows-1253)</option>
  <option value="windows-1254">Turkish (Windows-1254)</option>
  <option value="windows-1255">Hebrew (Windows-1255)</option>
  <option value="windows-1256">Arabic (Windows-1256)</option>
  <option value="windows-874">Thai (Windows-874)</option>
  <option value="cp932">Japanese (Shift JIS)</option>
  <option value="gb18030">Simplified Chinese (GB 18030)</option>
  <option value="big5">Traditional Chinese (Big5)</option>
  <option value="cp949">Korean (EUC-KR)</option>
  <option value="utf-16le">UTF-16, little-endian</option>
</select><?cs
/def ?>