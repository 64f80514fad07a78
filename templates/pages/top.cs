<?cs include:"pages/macros.cs" ?><!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title><?cs var:title ?> · Rowsay</title>
<link rel="stylesheet" href="<?cs var:prefix ?>/static/rowsay.css?v=<?cs var:style_digest ?>">
<link rel="icon" href="<?cs var:prefix ?>/static/icon.svg?v=<?cs var:icon_digest ?>">
</head>
<body>
<a class="skip" href="#main">Skip to the content</a>
<header class="bar">
  <a class="brand" href="<?cs var:prefix ?>/">
    <img src="<?cs var:prefix ?>/static/icon.svg?v=<?cs var:icon_digest ?>" alt="" width="26" height="26">Rowsay
  </a>
  <nav aria-label="Main">
    <a href="<?cs var:prefix ?>/"<?cs if:section == "ask" ?> aria-current="true"<?cs /if ?>>Ask</a>
    <a href="<?cs var:prefix ?>/sources"<?cs if:section == "data" ?> aria-current="true"<?cs /if ?>>Data</a>
  </nav>
  <?cs if:?user ?><span class="user"><span class="unseen">Signed in as </span><?cs var:user ?></span><?cs /if ?>
</header>
<main id="main">
