<?cs # How each column of `upload` was read, as a form for one who `may_correct` it. ?>
<?cs def:left_out(notes) ?><?cs if:subcount(notes) ?>
<div class="remarks"><ul><?cs each:note = notes ?><li dir="auto"><?cs var:note ?></li><?cs /each ?></ul></div>
<?cs /if ?><?cs /def ?>
<?cs call:left_out(upload.report.notes) ?>
<form class="columns-read" method="post" action="<?cs var:prefix ?>/uploads/<?cs var:upload.source ?>" aria-label="How the columns were read" data-reads>
<input type="hidden" name="version" value="<?cs var:upload.version ?>">
<?cs each:table = upload.report.tables ?>
<div class="heading">
  <h2 dir="auto"><?cs if:?table.sheet ?><?cs var:table.sheet ?><?cs else ?><?cs var:table.name ?><?cs /if ?></h2>
  <p class="quiet"><?cs call:counted(table.rows, "row") ?> · <?cs call:counted(subcount(table.columns), "column") ?></p>
</div>
<?cs call:left_out(table.notes) ?>
<div class="scroll">
<table class="listing">
  <thead><tr><th scope="col">Column</th><th scope="col">Read as</th><th scope="col">For example</th></tr></thead>
  <tbody>
  <?cs each:column = table.columns ?>
  <tr<?cs if:column.ask || column.misfit_count != "0" ?> class="doubtful"<?cs /if ?>>
    <th scope="row"><bdi><?cs var:column.heading ?></bdi><?cs
      if:column.unique ?> <span class="tag muted">Key</span><?cs /if ?><?cs
      if:column.is_corrected ?> <span class="tag">Corrected</span><?cs /if ?>
      <small><code><?cs var:column.name ?></code><?cs if:column.empty != "0" ?> · <?cs var:column.empty ?> empty<?cs /if ?><?cs
        each:key = table.keys ?><?cs if:key.column == column.name ?> · points to <code><?cs
          var:key.table ?></code><?cs /if ?><?cs /each ?></small></th>
    <td class="way"><?cs if:may_correct ?>
      <select name="<?cs var:column.field ?>" aria-label="Read <?cs var:column.heading ?> as">
        <option value=""><?cs var:column.reading_head ?></option>
        <optgroup label="Read it instead as">
          <?cs each:way = upload.ways ?><?cs if:way.value != "auto" || column.is_corrected ?><?cs
            call:option(way.value, way.label, "") ?><?cs /if ?><?cs /each ?>
        </optgroup>
      </select><?cs else ?><?cs var:column.reading_head ?><?cs /if ?>
      <?cs if:?column.reading_rest ?><small><?cs var:column.reading_rest ?></small><?cs /if ?></td>
    <td class="samples">
      <?cs if:column.hidden ?><p class="quiet">It looks like passwords or keys, so it is hidden and cannot be asked.</p><?cs /if ?>
      <ul><?cs each:sample = column.samples ?><li><?cs if:?sample.read && sample.read != sample.typed ?><bdi class="typed"><?cs
        var:sample.typed ?></bdi> <span aria-hidden="true">→</span><span class="unseen">became</span> <bdi><?cs var:sample.read ?></bdi><?cs
        else ?><bdi><?cs var:sample.typed ?></bdi><?cs /if ?></li><?cs /each ?></ul>
      <?cs if:column.misfit_count != "0" ?><p class="misfits"><?cs call:counted(column.misfit_count, "value") ?> did not fit<?cs
        each:misfit = column.misfits ?><?cs if:first(misfit) ?>:<?cs else ?>,<?cs /if ?> “<bdi><?cs var:misfit.typed ?></bdi>” in row <?cs
          var:misfit.row ?><?cs /each ?>.<?cs
        if:?column.kept_in ?> What was typed is kept in <code><?cs var:column.kept_in ?></code>.<?cs /if ?></p><?cs /if ?>
    </td>
  </tr>
  <?cs /each ?>
  </tbody>
</table>
</div>
<?cs if:may_correct ?>
<details class="layout"<?cs if:?table.given_heading_row || table.keeps_totals ?> open<?cs /if ?>>
  <summary>Headings and rows of totals</summary>
  <label>The headings are in row <input type="number" name="headings-<?cs var:table.place ?>" min="0" max="1000000" value="<?cs
    var:table.given_heading_row ?>"> <small>Leave it empty to have them found, or give 0 if there are none.</small></label>
  <label><input type="checkbox" name="totals-<?cs var:table.place ?>"<?cs if:table.keeps_totals ?> checked<?cs /if ?>>
    Keep the rows that look like totals, footnotes or another table</label>
</details>
<?cs /if ?>
<?cs /each ?>
<?cs if:may_correct ?>
<?cs if:?upload.choices.encoding ?><p class="encoding"><label>Its text was read as <?cs
  call:encodings(upload.choices.encoding) ?></label></p><?cs /if ?>
<div class="apply">
  <?cs call:reading_progress() ?>
  <div class="actions"><button>Read it again</button><span class="quiet">Change how a column is read, then read the file again.</span></div>
</div>
<?cs /if ?>
</form>
