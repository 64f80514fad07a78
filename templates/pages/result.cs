<?cs # The chart and the table of `answer`. A shared link gives a new answer each time, in the same place. ?>
<div id="<?cs if:answer.shared ?>shared<?cs else ?>result-<?cs var:answer.id ?><?cs /if ?>" data-part>
  <?cs if:?answer.chart.kind || ?answer.pivot.down || subcount(answer.chart_choices) > 1 ?>
  <?cs if:?answer.link ?><input type="hidden" name="view" value="<?cs var:answer.view ?>" form="pinning-<?cs var:answer.id ?>"><?cs /if ?>
  <div class="<?cs if:?answer.chart.kind || ?answer.pivot.down ?>charted<?cs else ?>uncharted<?cs /if ?>">
    <?cs if:subcount(answer.chart_choices) > 1 ?>
    <div class="tabs" role="group" aria-label="Kind of chart"><?cs each:choice = answer.chart_choices ?><a href="<?cs
      var:choice.link ?>" data-key="<?cs var:choice.label ?>"<?cs if:choice.shown ?> aria-current="true"<?cs /if ?>><?cs
      var:choice.label ?></a><?cs /each ?></div>
    <?cs /if ?>
    <?cs if:?answer.chart.kind ?><?cs with:chart = answer.chart ?><?cs include:"pages/chart.cs" ?><?cs /with ?><?cs /if ?>
    <?cs if:?answer.pivot.down ?><?cs with:pivot = answer.pivot ?><?cs include:"pages/pivot.cs" ?><?cs /with ?><?cs /if ?>
  </div>
  <?cs /if ?>
  <?cs if:?answer.pivot.down ?><details class="work unpivoted"<?cs if:answer.opens_rows ?> open<?cs /if ?>><summary>The same as rows, and exports</summary><?cs /if ?>
  <?cs with:grid = answer.grid ?><?cs include:"pages/grid.cs" ?><?cs /with ?>
  <?cs if:?answer.pivot.down ?></details><?cs /if ?>
</div>
