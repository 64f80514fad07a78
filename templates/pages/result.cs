<?cs # The chart and the table of `answer`. A shared link gives a new answer each time, in the same place. ?>
<div id="<?cs if:answer.shared ?>shared<?cs else ?>result-<?cs var:answer.id ?><?cs /if ?>" data-part>
  <?cs if:?answer.chart.kind ?>
  <?cs if:?answer.link ?><input type="hidden" name="view" value="<?cs var:answer.chart.kind ?>" form="pinning-<?cs var:answer.id ?>"><?cs /if ?>
  <div class="charted">
    <?cs if:subcount(answer.chart_choices) > 1 ?>
    <div class="tabs" role="group" aria-label="Kind of chart"><?cs each:choice = answer.chart_choices ?><a href="<?cs
      var:choice.link ?>" data-key="<?cs var:choice.label ?>"<?cs if:choice.shown ?> aria-current="true"<?cs /if ?>><?cs
      var:choice.label ?></a><?cs /each ?></div>
    <?cs /if ?>
    <?cs with:chart = answer.chart ?><?cs include:"pages/chart.cs" ?><?cs /with ?>
  </div>
  <?cs /if ?>
  <?cs with:grid = answer.grid ?><?cs include:"pages/grid.cs" ?><?cs /with ?>
</div>
