<div class="scroll diagram">
<svg role="group" aria-label="Diagram of the keys that are listed below"
     width="<?cs var:diagram.width ?>" height="<?cs var:diagram.height ?>">
  <marker id="arrowhead" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6">
    <path d="M0 0 8 4 0 8z"/>
  </marker>
  <?cs each:box = diagram.boxes ?>
  <path class="arrow <?cs var:box.key.origin ?>" d="<?cs var:box.arrow ?>" marker-end="url(#arrowhead)"/>
  <a href="<?cs var:box.key.link ?>" transform="translate(<?cs var:box.x ?> <?cs var:box.y ?>)">
    <title><?cs var:box.key.table ?>, by <?cs var:box.key.from_columns ?></title>
    <rect width="<?cs var:diagram.box_width ?>" height="<?cs var:diagram.box_height ?>" rx="8"/>
    <text x="12" y="20"><?cs var:box.label ?></text>
    <text x="12" y="38" class="by"><?cs var:box.columns ?></text>
  </a>
  <?cs /each ?>
  <g class="centre" transform="translate(<?cs var:diagram.centre.x ?> <?cs var:diagram.centre.y ?>)">
    <rect width="<?cs var:diagram.box_width ?>" height="<?cs var:diagram.box_height ?>" rx="8"/>
    <text x="<?cs var:diagram.box_width / 2 ?>" y="29" text-anchor="middle"><?cs var:diagram.centre.label ?></text>
  </g>
</svg>
</div>
<?cs if:diagram.left_out ?>
<p class="count">The diagram leaves out <?cs call:counted(diagram.left_out, "key") ?>. The list has them all.</p>
<?cs /if ?>
