<?cs include:"pages/top.cs" ?>
<?cs include:"pages/report_parts.cs" ?>
<div class="report">
<p class="trail"><a href="<?cs var:prefix ?>/reports">Reports</a></p>
<h1><?cs var:title ?></h1>
<?cs if:!has_mail && !subcount(channels) ?>
<?cs call:nowhere_to_send() ?>
<?cs else ?>
<form class="report-form" method="post" action="<?cs var:prefix ?>/reports<?cs if:?report_id ?>/<?cs var:report_id ?>/edit<?cs /if ?>">
  <?cs if:?problem ?><p class="problem" role="alert" dir="auto"><?cs var:problem ?></p><?cs /if ?>
  <?cs if:?values.answer_id ?><input type="hidden" name="answer_id" value="<?cs var:values.answer_id ?>"><?cs /if ?>
  <?cs if:?values.board_id ?><input type="hidden" name="board_id" value="<?cs var:values.board_id ?>"><?cs /if ?>

  <section class="panel" aria-labelledby="what">
    <h2 id="what">What</h2>
    <?cs if:?question ?>
    <p class="subject"><span dir="auto"><?cs var:question ?></span><?cs if:?sentence ?> <small dir="auto">Now: <?cs var:sentence ?></small><?cs /if ?></p>
    <?cs else ?>
    <p class="subject"><?cs if:?board_title ?>The board “<span dir="auto"><?cs var:board_title ?></span>”<?cs else ?>A board<?cs /if ?>
      <small>Its tiles and saved filters, as they are when it is sent.</small></p>
    <?cs /if ?>
    <label>Title <input name="title" value="<?cs var:values.title ?>" required maxlength="<?cs var:title_max_chars ?>" dir="auto"></label>
    <?cs if:?question ?>
    <div class="fields">
      <label>Send it <select name="alert">
        <?cs call:option("none", "every time", values.alert) ?>
        <?cs if:subcount(figures) || ?values.bound ?>
        <?cs call:option("above", "when a figure rises above a bound", values.alert) ?>
        <?cs call:option("below", "when a figure falls below a bound", values.alert) ?>
        <?cs /if ?>
        <?cs call:option("rows", "when new rows appear", values.alert) ?>
      </select></label>
      <?cs if:subcount(figures) ?>
      <label class="for-bound">Figure <select name="column">
        <?cs each:figure = figures ?>
        <option value="<?cs var:figure.name ?>"<?cs if:figure.name == values.column ?> selected<?cs /if ?>><?cs
          var:figure.heading ?><?cs if:?figure.unit ?>, in <?cs var:figure.unit ?>s<?cs /if ?></option>
        <?cs /each ?>
      </select></label>
      <?cs /if ?>
      <label class="for-bound">Bound <input type="number" step="any" name="bound" value="<?cs var:values.bound ?>"></label>
    </div>
    <p class="quiet for-alert">An alert is sent once for each crossing, and not at every check.</p>
    <?cs /if ?>
  </section>

  <section class="panel" aria-labelledby="when">
    <h2 id="when">When</h2>
    <div class="fields">
      <label><span class="for-report">Send</span><span class="for-alert">Check</span> <select name="every">
        <?cs call:option("15 minutes", "every 15 minutes", values.every) ?>
        <?cs call:option("hour", "every hour", values.every) ?>
        <?cs call:option("day", "every day", values.every) ?>
        <?cs call:option("weekday", "Monday to Friday", values.every) ?>
        <?cs call:option("week", "every week", values.every) ?>
        <?cs call:option("month", "every month", values.every) ?>
        <?cs if:?values.cron ?><?cs call:option("cron", "at cron times", values.every) ?><?cs /if ?>
      </select></label>
      <label class="for-week">On <select name="weekday">
        <?cs each:weekday = weekdays ?><?cs call:option(weekday, weekday, values.weekday) ?><?cs /each ?>
      </select></label>
      <label class="for-month">On day <select name="day">
        <?cs loop:day = 1, last_day ?><?cs call:option(day, day, values.day) ?><?cs /loop ?>
      </select></label>
      <?cs if:?values.cron ?><label class="for-cron">Cron <input name="cron" value="<?cs var:values.cron ?>"></label><?cs /if ?>
      <label class="for-time">At <input type="time" name="at" value="<?cs if:?values.at ?><?cs var:values.at ?><?cs else ?>08:00<?cs /if ?>"></label>
      <label>Time zone <input name="time_zone" value="<?cs var:values.time_zone ?>" required list="zones" autocomplete="off"
        spellcheck="false"<?cs if:takes_browser_zone ?> data-browser-zone<?cs /if ?>></label>
      <datalist id="zones"></datalist>
    </div>
  </section>

  <section class="panel" aria-labelledby="whom">
    <h2 id="whom">To whom</h2>
    <?cs if:has_mail ?>
    <label>By mail <small><?cs if:?user ?>users’ names or addresses<?cs else ?>addresses<?cs /if ?>, with commas between them</small>
      <input name="to" value="<?cs var:values.to ?>" autocomplete="off" autocapitalize="off" spellcheck="false" dir="auto"></label>
    <p class="quiet"><?cs if:?user ?>Each user gets only what their own rights show.<?cs /if ?>
      <?cs if:subcount(domains) ?><?cs if:?user ?>Anyone else<?cs else ?>Anyone<?cs /if ?> at <?cs
        each:domain = domains ?><?cs if:!first(domain) ?><?cs if:last(domain) ?> or <?cs else ?>, <?cs /if ?><?cs /if ?><?cs var:domain ?><?cs /each ?> gets what you see.<?cs
      elif:!?user ?>The settings allow mail to no domain yet.<?cs /if ?></p>
    <label class="tick"><input type="checkbox" name="csv"<?cs if:?values.csv ?> checked<?cs /if ?>> Attach the rows as CSV</label>
    <?cs /if ?>
    <?cs if:subcount(channels) ?>
    <fieldset>
      <legend>In a channel <small>everyone there gets what you see</small></legend>
      <?cs each:channel = channels ?>
      <label class="tick"><input type="checkbox" name="channel:<?cs var:channel.name ?>"<?cs if:channel.is_chosen ?> checked<?cs /if ?>>
        #<?cs var:channel.name ?> <span class="tag muted"><?cs var:channel.kind ?></span></label>
      <?cs /each ?>
    </fieldset>
    <?cs /if ?>
  </section>

  <div class="actions">
    <button class="primary"><?cs if:?report_id ?>Save<?cs else ?>Set it up<?cs /if ?></button>
    <a class="button" href="<?cs var:prefix ?>/reports<?cs if:?report_id ?>/<?cs var:report_id ?><?cs /if ?>">Cancel</a>
  </div>
</form>
<?cs /if ?>
</div>
<?cs include:"pages/bottom.cs" ?>
