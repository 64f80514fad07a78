<?cs # One digest_of_pin(), as `tile`. ?>
<?cs if:?tile.title ?><h2 dir="auto" style="margin:0 0 4px;font-size:16px"><?cs var:tile.title ?></h2><?cs /if ?>
<?cs if:?tile.failure ?><p style="margin:0;color:#b02323"><?cs var:tile.failure ?></p><?cs /if ?>
<?cs if:subcount(tile.figures) ?>
<div style="margin-top:6px">
<?cs each:figure = tile.figures ?>
<div style="display:inline-block;margin:0 28px 10px 0;vertical-align:baseline"><div style="color:#59625f;font-size:13px"><?cs
  var:figure.label ?></div><div style="font-size:<?cs if:first(figure) ?>30<?cs else ?>19<?cs /if ?>px;font-weight:700;line-height:1.2;white-space:nowrap"><?cs
  var:figure.value ?></div></div>
<?cs /each ?>
</div>
<?cs /if ?>
<?cs if:?tile.sentence ?><p dir="auto" style="margin:0"><?cs var:tile.sentence ?></p><?cs /if ?>
<?cs each:passage = tile.passages ?>
<p dir="auto" style="margin:10px 0 0;padding-left:12px;border-left:3px solid #e3e1da;font-size:14px"><?cs var:passage ?></p>
<?cs /each ?>
<?cs if:?tile.trend.peak ?>
<div style="margin-top:14px;padding-bottom:2px;border-bottom:1px dashed #e3e1da;color:#59625f;font-size:12px"><?cs var:tile.trend.heading ?>, up to <?cs var:tile.trend.peak ?></div>
<table <?cs call:layout() ?> style="table-layout:fixed;border-bottom:1px solid #85837a;font-size:0;line-height:0"><tr>
<?cs each:column = tile.trend.columns ?>
<td valign="bottom" style="padding:0 1px"><?cs if:?column.height ?><table width="100%" cellpadding="0" cellspacing="0"><tr><td height="<?cs
  var:column.height ?>" bgcolor="#1b8a80"></td></tr></table><?cs /if ?></td>
<?cs /each ?>
</tr></table>
<table <?cs call:layout() ?> style="color:#59625f;font-size:12px"><tr><td><?cs var:tile.trend.first ?></td><td align="right"><?cs var:tile.trend.last ?></td></tr></table>
<?cs /if ?>
<?cs if:subcount(tile.table.rows) ?>
<div style="overflow-x:auto"><table width="100%" cellpadding="4" cellspacing="0" border="0" style="margin-top:12px;font-size:<?cs if:subcount(tile.table.columns) > 3 ?>12<?cs else ?>14<?cs /if ?>px">
<tr bgcolor="#f3f2ed" style="color:#59625f;font-size:12px">
<?cs each:column = tile.table.columns ?><th align="<?cs if:column.is_number ?>right<?cs else ?>left<?cs /if ?>"><?cs var:column.text ?></th><?cs /each ?>
<?cs if:?tile.table.bar_heading ?><th width="<?cs if:subcount(tile.table.columns) > 3 ?>20<?cs else ?>36<?cs /if ?>%" align="left" style="padding-left:12px"><?cs var:tile.table.bar_heading ?></th><?cs /if ?>
</tr>
<?cs each:row = tile.table.rows ?>
<tr<?cs if:tile.table.has_totals && last(row) ?> bgcolor="#f3f2ed" style="font-weight:700"<?cs /if ?>><?cs each:cell = row.cells ?><td<?cs if:cell.is_number ?> align="right" nowrap<?cs /if ?>><?cs var:cell.text ?></td><?cs /each ?><?cs
if:?tile.table.bar_heading ?><td style="padding-left:12px"><?cs if:?row.bar.width ?><table width="100%" cellpadding="0" cellspacing="0"><tr><?cs
  if:row.bar.before ?><td width="<?cs var:row.bar.before ?>%"></td><?cs /if ?><td width="<?cs var:row.bar.width ?>%" height="12" bgcolor="<?cs
  if:row.bar.is_negative ?>#c2571a<?cs else ?>#1b8a80<?cs /if ?>"></td><?cs
  if:row.bar.after ?><td width="<?cs var:row.bar.after ?>%"></td><?cs /if ?></tr></table><?cs /if ?></td><?cs /if ?></tr>
<?cs /each ?>
</table></div>
<?cs if:?tile.table.rest ?><p style="margin:4px 4px 0;color:#59625f;font-size:12px"><?cs var:tile.table.rest ?></p><?cs /if ?>
<?cs /if ?>
<?cs each:note = tile.notes ?>
<p dir="auto" style="margin:10px 0 0;padding-left:10px;border-left:3px solid #8a3b0b;font-size:13px"><?cs var:note ?></p>
<?cs /each ?>
<?cs if:!?tile.failure && !?tile.grade && subcount(tiles) > 1 ?><?cs set:has_ungraded = 1 ?>
<?cs elif:!?tile.failure ?>
<p style="margin:12px 0 0;color:#59625f;font-size:12px"><?cs if:?tile.grade ?><b style="padding:2px 8px;border-radius:10px;text-transform:capitalize;<?cs
  if:tile.grade == "gold" ?>background:#fae6a2;color:#694b00<?cs elif:tile.grade == "silver" ?>background:#e0e6ed;color:#3b4754<?cs
  else ?>background:#fcebdc;color:#8a3b0b<?cs /if ?>"><?cs var:tile.grade ?></b> <?cs /if ?><?cs var:tile.caveat ?></p>
<?cs /if ?>
