<?cs # The open `menu` of `answer`: for a piece of its reading, or for a figure that was clicked. ?>
<section class="choosing" role="dialog" aria-labelledby="choosing-title" tabindex="-1" autofocus>
  <header>
    <h3 id="choosing-title" dir="auto"><?cs var:menu.title ?><?cs if:?menu.figure ?> <small><?cs var:menu.figure ?></small><?cs /if ?></h3>
    <a class="plain" href="<?cs var:answer.link ?>#answer-<?cs var:answer.id ?>" aria-label="Close" data-closes><?cs call:icon("cross") ?></a>
  </header>
  <?cs if:?menu.problem ?><p class="problem" role="alert"><?cs var:menu.problem ?></p><?cs /if ?>

  <?cs if:?menu.form.kind ?>
  <form class="typing" method="post" action="<?cs var:prefix ?><?cs call:ask_path() ?>" data-asks>
    <input type="hidden" name="answer" value="<?cs var:answer.id ?>">
    <input type="hidden" name="edit" value="<?cs var:menu.piece ?>">
    <?cs if:menu.form.kind == "filter" ?>
    <input type="hidden" name="subject" value="<?cs var:menu.form.subject ?>">
    <label class="beside"><span dir="auto"><?cs var:menu.form.subject ?></span>
      <select name="test"><?cs each:test = menu.form.tests ?><option<?cs
        if:test == menu.form.test ?> selected<?cs /if ?>><?cs var:test ?></option><?cs /each ?></select></label>
    <?cs if:?menu.form.hint ?>
    <input name="value" value="<?cs var:menu.form.typed ?>" placeholder="<?cs var:menu.form.hint ?>" aria-label="Value"
           dir="auto" autocomplete="off">
    <?cs /if ?>
    <?cs elif:menu.form.kind == "order" ?>
    <label class="beside">Sort by <select name="key"><?cs each:key = menu.form.keys ?><option value="<?cs
      var:key.value ?>"><?cs var:key.name ?></option><?cs /each ?></select></label>
    <label class="beside">Start with <select name="descending"><option value="true">the highest</option><option value="false"<?cs
      if:!menu.form.is_descending ?> selected<?cs /if ?>>the lowest</option></select></label>
    <label class="beside">Rows to keep <input name="value" type="number" min="1" value="<?cs var:menu.form.typed ?>" placeholder="All"></label>
    <?cs elif:menu.form.kind != "columns" ?>
    <input name="value" value="<?cs var:menu.form.typed ?>" placeholder="March 2025, Q3, since May" aria-label="Period"
           autocomplete="off" required>
    <?cs /if ?>
    <?cs if:subcount(menu.form.picks) ?>
    <div class="picks" role="group" aria-label="Choices"><?cs each:pick = menu.form.picks ?>
      <label dir="auto"><input type="checkbox" name="pick.<?cs var:pick.number ?>" value="<?cs var:pick.value ?>"<?cs
        if:pick.is_chosen ?> checked<?cs /if ?>> <?cs var:pick.name ?></label><?cs /each ?>
    </div>
    <?cs if:?menu.form.most ?><small>These are the <?cs var:menu.form.most ?> commonest. Type any other.</small><?cs /if ?>
    <?cs /if ?>
    <div class="actions"><button class="primary">Apply</button></div>
  </form>
  <?cs /if ?>

  <?cs if:subcount(menu.sections) || ?menu.removal ?>
  <form class="offers" method="post" action="<?cs var:prefix ?><?cs call:ask_path() ?>" data-asks>
    <input type="hidden" name="answer" value="<?cs var:answer.id ?>">
    <?cs if:?menu.piece ?><input type="hidden" name="edit" value="<?cs var:menu.piece ?>"><?cs /if ?>
    <?cs if:?menu.row ?><input type="hidden" name="row" value="<?cs var:menu.row ?>"><?cs /if ?>
    <?cs if:?menu.column ?><input type="hidden" name="column" value="<?cs var:menu.column ?>"><?cs /if ?>
    <?cs each:section = menu.sections ?>
    <div role="group" aria-label="<?cs var:section.heading ?>">
      <h4 class="label"><?cs var:section.heading ?></h4>
      <?cs each:option = section.options ?><?cs
        if:?option.link ?><a class="chip button" href="<?cs var:option.link ?>" dir="auto" data-menu><?cs var:option.name ?></a><?cs
        else ?><button class="chip" name="choice" value="<?cs var:option.key ?>" dir="auto"><?cs var:option.name ?></button><?cs
        /if ?><?cs /each ?>
    </div>
    <?cs /each ?>
    <?cs if:?menu.removal ?><button class="plain" name="remove" value="<?cs var:menu.piece ?>"><?cs
      call:icon("bin") ?><?cs var:menu.removal ?></button><?cs /if ?>
  </form>
  <?cs elif:!?menu.form.kind && !?menu.problem ?>
  <p class="quiet">Nothing else fits this answer.</p>
  <?cs /if ?>
</section>
