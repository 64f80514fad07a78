<?cs # The controls of `entry`, by its kind. ?>
<?cs def:line_field(name, value, label, hint, more) ?>
<label><?cs var:label ?> <small><?cs var:hint ?></small>
  <input name="<?cs var:name ?>" value="<?cs var:value ?>" dir="auto" autocomplete="off"<?cs
    if:more == "name" || more == "needed" ?> required<?cs /if ?><?cs
    if:more == "name" || more == "names" ?> list="names" spellcheck="false"<?cs elif:more == "formats" ?> list="formats"<?cs /if ?>></label><?cs
/def ?>
<?cs def:text_field(name, value, label, hint, rows, is_code) ?>
<label><?cs var:label ?> <small><?cs var:hint ?></small>
  <textarea name="<?cs var:name ?>" rows="<?cs var:rows ?>"<?cs if:is_code ?> class="code" spellcheck="false"<?cs
    else ?> dir="auto"<?cs /if ?>><?cs var:value ?></textarea></label><?cs
/def ?>
<?cs def:flag_field(name, value, label) ?>
<label class="flag"><input type="checkbox" name="<?cs var:name ?>"<?cs if:value == "on" ?> checked<?cs /if ?>> <?cs
  var:label ?></label><?cs
/def ?>
<?cs def:word_fields(hint) ?>
<?cs call:text_field("description", entry.description, "Meaning", hint, 2, 0) ?>
<?cs call:text_field("synonyms", entry.synonyms, "Also called", "One name a line.", 2, 0) ?><?cs
/def ?>

<?cs if:entry.kind == "term" ?>
<?cs call:line_field("subject", entry.subject, "Name", "As people say it in a question.", "needed") ?>
<?cs call:text_field("sql", entry.sql, "SQL", "A measure such as SUM(orders.total), or a filter such as orders.status = 'paid'. It may name other terms.", 3, 1) ?>
<?cs call:word_fields("Shown to whoever asks.") ?>
<div class="pair">
  <?cs call:line_field("format", entry.format, "Shown as", "If not as guessed: currency, percentage…", "formats") ?>
  <?cs call:line_field("time", entry.time, "Dated by", "A date column, if not its table’s usual one.", "names") ?>
</div>
<?cs elif:entry.kind == "table" ?>
<?cs call:line_field("subject", entry.subject, "Table", "", "name") ?>
<?cs call:word_fields("What one row is.") ?>
<?cs elif:entry.kind == "column" ?>
<?cs call:line_field("subject", entry.subject, "Column", "As table.column.", "name") ?>
<?cs call:word_fields("Words such as “in cents” or “epoch seconds” are heeded.") ?>
<?cs call:line_field("format", entry.format, "Shown as", "If not as guessed: currency, percentage…", "formats") ?>
<?cs call:flag_field("label", entry.label, "It names a row to people") ?>
<?cs call:flag_field("timestamp", entry.timestamp, "It is the time that “last month” goes by") ?>
<?cs call:flag_field("searchable", entry.searchable, "It is long text, to search by topic") ?>
<?cs call:flag_field("vector", entry.vector, "It holds an embedding") ?>
<?cs call:flag_field("primary_key", entry.primary_key, "It is the primary key, or a part of it") ?>
<?cs call:flag_field("required", entry.required, "Every row has a value in it") ?>
<?cs elif:entry.kind == "key" ?>
<?cs call:line_field("subject", entry.subject, "Column", "Such as orders.buyer, or lines.order_id,part for two.", "name") ?>
<?cs call:line_field("references", entry.references, "References", "The column that has each value once, such as customers.id.", "name") ?>
<?cs elif:entry.kind == "join_path" ?>
<div class="pair">
  <?cs call:line_field("from", entry.from, "From", "A table.", "name") ?>
  <?cs call:line_field("to", entry.to, "To", "Another.", "name") ?>
</div>
<?cs call:text_field("via", entry.via, "Through", "Its keys in order, one a line. Leave it empty, and Preview lists the ways.", 3, 1) ?>
<?cs if:subcount(entry.ways) ?>
<h3 class="label">The ways there</h3>
<ul class="ways"><?cs each:way = entry.ways ?><li><a href="<?cs var:knowledge_link ?>/record?kind=join_path&amp;subject=<?cs
  var:url_escape(entry.subject) ?>&amp;via=<?cs each:key = way.keys ?><?cs var:url_escape(key) ?>%0A<?cs /each ?>"><?cs
  each:key = way.keys ?><?cs if:!first(key) ?> → <?cs /if ?><?cs var:key ?><?cs /each ?></a></li><?cs /each ?></ul>
<?cs /if ?>
<?cs elif:entry.kind == "default_filter" ?>
<?cs call:line_field("subject", entry.subject, "Column", "As table.column.", "name") ?>
<label>Unless a question asks about this column
  <select name="only"><?cs call:option("", "Leave out the rows with these values", entry.only) ?><?cs
    call:option("on", "Count only the rows with these values", entry.only) ?></select></label>
<?cs call:text_field("values", entry.values, "Values", "As stored, one a line. With none: the rows whose flag is set, or that have any value.", 3, 1) ?>
<?cs elif:entry.kind == "code" ?>
<?cs call:line_field("subject", entry.subject, "Column", "As table.column.", "name") ?>
<?cs call:text_field("meanings", entry.meanings, "Codes", "One a line, such as 1 = open; unpaid. The first meaning is the one that is shown.", 6, 1) ?>
<?cs elif:entry.kind == "example" ?>
<?cs call:line_field("subject", entry.subject, "Question", "", "needed") ?>
<?cs call:text_field("sql", entry.sql, "SQL", "A whole query that answers it.", 7, 1) ?>
<?cs else ?>
<?cs call:line_field("title", entry.title, "Title", "", "") ?>
<?cs call:text_field("description", entry.description, "What it is about", "Such as the currency, or when the fiscal year starts.", 5, 0) ?>
<?cs /if ?>
<datalist id="names"><?cs each:name = entry.names ?><option value="<?cs var:name ?>"></option><?cs /each ?></datalist>
<datalist id="formats">
  <option value="currency USD"></option><option value="currency EUR"></option><option value="count"></option>
  <option value="percentage"></option><option value="fraction"></option><option value="hours"></option>
</datalist>
