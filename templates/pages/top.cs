<?cs include:"pages/macros.cs" ?><!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<meta name="color-scheme" content="light dark">
<title><?cs var:title ?> · Rowsay</title>
<link rel="stylesheet" href="<?cs var:prefix ?>/static/rowsay.css?v=<?cs var:digests.style ?>">
<link rel="stylesheet" href="<?cs var:prefix ?>/static/chart.css?v=<?cs var:digests.chart ?>">
<?cs if:section == "board" ?><link rel="stylesheet" href="<?cs var:prefix ?>/static/board.css?v=<?cs var:digests.board ?>"><?cs /if ?>
<?cs if:?digests.inbox ?><link rel="stylesheet" href="<?cs var:prefix ?>/static/inbox.css?v=<?cs var:digests.inbox ?>"><?cs /if ?>
<?cs if:?digests.diagram ?><link rel="stylesheet" href="<?cs var:prefix ?>/static/diagram.css?v=<?cs var:digests.diagram ?>"><?cs /if ?>
<?cs if:?digests.knowledge ?><link rel="stylesheet" href="<?cs var:prefix ?>/static/knowledge.css?v=<?cs var:digests.knowledge ?>"><?cs /if ?>
<link rel="stylesheet" href="<?cs var:prefix ?>/static/edit.css?v=<?cs var:digests.edit_style ?>">
<link rel="icon" href="<?cs var:prefix ?>/static/icon.svg?v=<?cs var:digests.icon ?>">
<script type="module" src="<?cs var:prefix ?>/static/rowsay.js?v=<?cs var:digests.script ?>"></script>
<script type="module" src="<?cs var:prefix ?>/static/chart.js?v=<?cs var:digests.chart_script ?>"></script>
<?cs if:?digests.reports ?>
<link rel="stylesheet" href="<?cs var:prefix ?>/static/reports.css?v=<?cs var:digests.reports ?>">
<script type="module" src="<?cs var:prefix ?>/static/reports.js?v=<?cs var:digests.reports_script ?>"></script>
<?cs /if ?>
<?cs if:?digests.uploads ?>
<link rel="stylesheet" href="<?cs var:prefix ?>/static/uploads.css?v=<?cs var:digests.uploads ?>">
<?cs if:section == "uploads" ?><link rel="stylesheet" href="<?cs var:prefix ?>/static/upload_pages.css?v=<?cs var:digests.upload_pages ?>"><?cs /if ?>
<script type="module" src="<?cs var:prefix ?>/static/uploads.js?v=<?cs var:digests.uploads_script ?>"></script>
<?cs /if ?>
</head>
<body<?cs if:!is_reader ?> class="outside"<?cs /if ?>>
<a class="skip" href="#main">Skip to the content</a>
<header class="side">
  <a class="brand" href="<?cs var:prefix ?>/">
    <img src="<?cs var:prefix ?>/static/icon.svg?v=<?cs var:digests.icon ?>" alt="" width="26" height="26">Rowsay
  </a>
  <?cs if:is_reader ?><?cs include:"pages/navigation.cs" ?><?cs /if ?>
</header>
<main id="main">
