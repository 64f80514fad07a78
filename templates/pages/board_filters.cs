<?cs # A filter_bar_view(). All its boxes are in one form, so that applying one keeps the others. ?>
<div class="filter-bar">
<form class="filters" action="<?cs call:board_link() ?>" aria-label="Filters">
  <input type="hidden" name="saved" value="no">
  <details class="drop filter<?cs if:?bar.period ?> is-set<?cs /if ?>" id="period" name="drop">
    <summary><span class="filter-name">Period</span> <b><?cs
      if:?bar.period ?><?cs var:bar.period ?><?cs else ?>each tile’s own<?cs /if ?></b></summary>
    <div class="drop-box">
      <div class="periods"><?cs each:period = bar.periods ?><a href="<?cs call:board_link() ?>?<?cs var:period.query ?>"<?cs
        if:period.words == bar.period ?> aria-current="true"<?cs /if ?>><?cs var:period.words ?></a><?cs /each ?></div>
      <input name="period" value="<?cs var:bar.period ?>" aria-label="Period, in words" placeholder="Or type one, such as Q3 2025"
        maxlength="200" autocomplete="off">
      <div class="actions"><button class="primary">Apply</button><?cs
        if:?bar.period ?><a class="plain" href="<?cs call:board_link() ?>?<?cs var:bar.without_period ?>">Clear</a><?cs /if ?></div>
    </div>
  </details>
  <?cs each:filter = bar.filters ?>
  <details class="drop filter<?cs if:subcount(filter.chosen) ?> is-set<?cs /if ?>" name="drop"<?cs
    if:filter.key == bar.open ?> open<?cs /if ?>>
    <summary><span class="filter-name"><?cs var:filter.name ?></span> <b dir="auto"><?cs
      if:subcount(filter.chosen) ?><?cs call:comma_list(filter.chosen) ?><?cs else ?>any<?cs /if ?></b></summary>
    <div class="drop-box">
      <div class="ticks"><?cs each:value = filter.values ?>
        <label><input type="checkbox" name="where.<?cs var:filter.key ?>" value="<?cs var:value.text ?>"<?cs
          if:value.is_chosen ?> checked<?cs /if ?>><bdi><?cs var:value.text ?></bdi></label><?cs /each ?>
      </div>
      <input name="where.<?cs var:filter.key ?>" <?cs if:filter.has_more ?>aria-label="Add a value of <?cs
        var:filter.name ?>" placeholder="Type a value" maxlength="200" autocomplete="off"<?cs else ?>type="hidden"<?cs /if ?>>
      <div class="actions"><button class="primary">Apply</button><?cs
        if:subcount(filter.chosen) ?><a class="plain" href="<?cs call:board_link() ?>?<?cs var:filter.cleared ?>">Clear</a><?cs /if ?>
        <a class="plain" href="<?cs call:board_link() ?>?<?cs var:filter.removed ?>">Remove</a></div>
    </div>
  </details>
  <?cs /each ?>
  <?cs if:subcount(bar.offers) ?>
  <details class="drop filter-offers" name="drop">
    <summary><?cs call:icon("plus") ?>Add a filter</summary>
    <div class="drop-box drop-list"><?cs each:offer = bar.offers ?>
      <a href="<?cs call:board_link() ?>?<?cs var:offer.query ?>"><span class="filter-name"><?cs var:offer.name ?></span></a><?cs /each ?>
    </div>
  </details>
  <?cs /if ?>
</form>
<?cs if:is_changed ?>
<form class="actions filter-saving" method="post" action="<?cs call:board_link() ?>">
  <a class="plain" href="<?cs call:board_link() ?>">Reset</a>
  <?cs if:is_owner && !?problem ?><button class="plain" name="filters" value="<?cs var:bar.json ?>"><?cs
    call:icon("tick") ?>Save as default</button><?cs /if ?>
</form>
<?cs /if ?>
</div>
