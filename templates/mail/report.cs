<?cs # A bulletin_view() as mail. Mail clients keep tables and inline styles, and little else. ?>
<?cs def:layout() ?>role="presentation" width="100%" cellpadding="0" cellspacing="0" border="0"<?cs /def ?>
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title><?cs var:subject ?></title>
</head>
<body style="margin:0;padding:0;background:#f3f2ed">
<table <?cs call:layout() ?> bgcolor="#f3f2ed"><tr><td align="center" style="padding:24px 8px">
<table <?cs call:layout() ?> style="max-width:640px;table-layout:fixed;color:#1c2321;font:15px/1.5 -apple-system,'Segoe UI',Roboto,Helvetica,Arial,sans-serif;text-align:left">
<tr><td style="padding:0 16px 16px">
<div style="color:#0a6a62;font-size:12px;font-weight:700;letter-spacing:.06em"><?cs if:is_alert ?>ALERT<?cs else ?>REPORT<?cs /if ?><?cs if:is_test ?> · TEST<?cs /if ?></div>
<h1 dir="auto" style="margin:2px 0;font-size:24px;line-height:1.25"><?cs var:title ?></h1>
<div style="color:#59625f;font-size:13px"><?cs var:date ?></div>
</td></tr>
<?cs if:?headline ?>
<tr><td dir="auto" bgcolor="#fcebdc" style="padding:14px 16px;border-radius:12px;color:#8a3b0b;font-size:17px;font-weight:600"><?cs var:headline ?></td></tr>
<tr><td height="12"></td></tr>
<?cs /if ?>
<?cs each:tile = tiles ?>
<tr><td bgcolor="#ffffff" style="padding:16px;border:1px solid #e3e1da;border-radius:12px">
<?cs include:"mail/tile.cs" ?>
</td></tr>
<tr><td height="12"></td></tr>
<?cs /each ?>
<?cs if:has_ungraded ?><tr><td style="padding:0 16px 12px;color:#59625f;font-size:12px">A result with no grade comes from a query that a person wrote or edited.</td></tr><?cs /if ?>
<?cs if:?rest ?><tr><td style="padding:0 16px 12px"><?cs var:rest ?></td></tr><?cs /if ?>
<?cs if:?link ?>
<tr><td style="padding:4px 16px 16px"><table role="presentation" cellpadding="0" cellspacing="0" border="0"><tr>
<td bgcolor="#0a6a62" style="padding:9px 18px;border-radius:8px"><a href="<?cs var:link ?>" style="color:#ffffff;font-size:14px;font-weight:600;text-decoration:none"><?cs var:link_label ?></a></td>
</tr></table></td></tr>
<?cs /if ?>
<tr><td style="padding:0 16px;color:#59625f;font-size:12px"><?cs var:reason ?>
<a href="<?cs var:stop_link ?>" style="color:#59625f">Stop sending it to me</a></td></tr>
</table>
</td></tr></table>
</body>
</html>
