<?cs # How `run` ended, as a tag. ?><span class="tag <?cs
  if:?run.grade ?><?cs var:run.grade ?><?cs elif:run.status == "failed" || run.status == "refused" || run.status == "limited" ?>caution<?cs else ?>muted<?cs /if ?>"><?cs
  if:?run.grade ?><?cs var:run.grade ?><?cs else ?><?cs var:run.status ?><?cs /if ?></span>
