"""Reports and alerts, received by a real SMTP server and by a stand-in for Slack's and Teams' webhooks."""

import contextlib
import json
import queue
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from selenium.webdriver.support.select import Select

from support.mailbox import Mailbox, make_certificate
from support.processes import PATIENCE, wait_for

REPORTS = "/api/v1/reports"
PUBLIC = "https://shop.example/ask"
ANA, BEN, ROOT, ZOE = ({"X-Test-User": name} for name in ("ana", "ben", "root", "zoe"))
BEN["X-Test-Groups"] = "north"
MARKUP = "<b>Año</b> <!channel> *x* [a](https://b.example) {{DATE(2030-01-01T00:00:00Z)}}"
SETUP = f"""CREATE TABLE sales (id INTEGER PRIMARY KEY, region TEXT, item TEXT, units INTEGER);
INSERT INTO sales VALUES (1, 'north', 'kettle', 3), (2, 'south', 'teapot', 40), (3, 'south', '{MARKUP}', 2);
CREATE TABLE gauges (region TEXT, level INTEGER); INSERT INTO gauges VALUES ('north', 1), ('south', 1);"""
BY_ITEM = "SELECT item, SUM(units) AS units FROM sales GROUP BY item ORDER BY 2 DESC"
LEVEL = "SELECT SUM(level) AS total FROM gauges"


class Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(self.server.statuses.pop(0) if self.server.statuses else 200)
        self.end_headers()
        self.server.posts.put((self.path, body))

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def webhooks():
    with ThreadingHTTPServer(("127.0.0.1", 0), Webhook) as server:
        server.posts, server.statuses = queue.Queue(), []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def certificate(new_folder):
    return make_certificate(new_folder())


@pytest.fixture(scope="module")
def mailbox(certificate):
    with contextlib.closing(Mailbox(*certificate)) as server:
        yield server


@pytest.fixture(scope="module")
def db(database):
    return database("sqlite", SETUP)


@pytest.fixture(scope="module")
def app(serve, db, mailbox, webhooks):
    hook = f"http://127.0.0.1:{webhooks.server_port}"
    app = serve({**db.settings("depot"), **mailbox.settings(user_domain="shop.example", domains="partner.example"),
                 "server": {"auth": "proxy", "admins": "root", "workers": 1, "public_url": PUBLIC + "/"},
                 "access depot all": {"users": "ana"},
                 "access depot north": {"groups": "north", "rows.sales": "region = 'north'",
                                        "rows.gauges": "region = 'north'"},
                 "access depot south": {"groups": "south", "rows.sales": "region = 'south'"},
                 "channel sales": {"kind": "slack", "url_env": "SLACK"},
                 "channel office": {"kind": "teams", "url": f"{hook}/teams", "users": "ana"},
                 "jobs": {"attempts": 2, "backoff": 0.01}}, env={**mailbox.env, "SLACK": f"{hook}/slack"})
    for user in (BEN, ZOE):
        app.get(REPORTS, user)
    return app


@pytest.fixture(autouse=True)
def nothing_else_is_sent(mailbox, webhooks):
    yield
    left, mailbox.messages = [(message.recipient, message["Subject"]) for message in mailbox.messages], []
    assert left == [] and webhooks.posts.empty()


def answer_id(app, sql, user=ANA, question="Units by item"):
    return app.post("/api/v1/reasoning/chat", {"question": question, "sql": sql}, user)["id"]


def add(app, sql=BY_ITEM, user=ANA, **choices):
    """It is paused, so that only the test runs it."""
    subject = {} if "board_id" in choices else {"answer_id": answer_id(app, sql, user)}
    reply = app.post(REPORTS, {**subject, "paused": True, **choices}, user)
    assert reply.status == 201, reply
    return f"{REPORTS}/{reply['id']}"


def settle(app):
    wait_for(lambda: all(job["state"] not in ("queued", "running")
                         for job in app.get("/api/v1/workflows", ROOT)["workflows"]), "an idle queue")


def run(app, report, user=ANA):
    assert app.post(report + "/run", {}, user).status == 202
    settle(app)
    return app.get(report, user)


def outcomes(report):
    return {each["name"]: each["outcome"] for each in report["recipients"]}


def test_a_report_is_set_up_in_a_browser_and_arrives_over_tls(serve, shop, mailbox, browser):
    app = serve({**shop("sqlite").settings(), **mailbox.settings(domains="partner.example"),
                 "server": {"workers": 1, "public_url": PUBLIC}}, env=mailbox.env)
    turn = app.post("/api/v1/reasoning/chat", {"question": "Revenue by country"})
    tab = browser()
    tab.execute_cdp_cmd("Emulation.setTimezoneOverride", {"timezoneId": "Asia/Tokyo"})
    try:
        tab.get(f"{app.url}/conversations/{turn['conversation_id']}")
        tab.get(tab.find("a[href*='/reports/new']").get_attribute("href"))
    finally:
        tab.execute_cdp_cmd("Emulation.setTimezoneOverride", {"timezoneId": ""})
    assert not tab.find("[name=bound]").is_displayed() and not tab.find("[name=day]").is_displayed()
    Select(tab.find("[name=weekday]")).select_by_value("Friday")
    tab.find("[name=csv]").click()
    tab.find("[name=to]").send_keys("pat@elsewhere.example\n")
    assert "do not allow mail to its domain" in tab.find(".problem").text
    assert all(re.search("status of 400", error) for error in tab.console_errors())
    tab.find("[name=to]").clear()
    tab.find("[name=to]").send_keys("pat@partner.example\n")
    assert "Every Friday at 08:00, Asia/Tokyo" in tab.find(".report .terms").text

    tab.find("#recipients button").click()
    [mail] = mailbox.take()
    assert (mail.over_tls, mail.recipient) == (True, "pat@partner.example")
    assert mail["Subject"] == "[Test] Revenue by country" and turn["text"] in mail.text and "JST" in mail.text
    assert f"Grade: {turn['grade']}." in mail.text and f">{turn['grade']}<" in mail.html
    widths = [int(width) for width in re.findall(r'width="(\d+)%" height="12"', mail.html)]
    assert max(widths) == 100 and len(widths) == len(turn["rows"]) and not re.search("<svg|<img", mail.html)
    [file] = mail.iter_attachments()
    assert file.get_filename() == "revenue-by-country.csv"
    assert file.get_payload(decode=True) == app.get(f"/answers/{turn['id']}/export.csv").body
    wait_for(lambda: "A test was sent to pat@partner.example." in
             tab.execute_script("return document.getElementById('outcome')?.textContent ?? ''"))

    tab.get(re.search(r"To stop it: (\S+)", mail.text)[1].replace(PUBLIC, app.url))
    tab.find(".door button").click()
    assert "no longer sent" in tab.find(".door [role=status]").text
    assert app.get(REPORTS)["reports"][0]["recipients"][0]["stopped"]


def test_each_user_gets_their_own_rows_and_outsiders_the_owners(app, mailbox):
    report = add(app, to=["ana", "BEN@shop.example", "pat@partner.example"], csv=True)
    assert outcomes(run(app, report)) == {
        "ana": "Sent to ana.", "ben": "Sent to ben.", "pat@partner.example": "Sent to pat@partner.example."}
    ana, ben, pat = mailbox.take(3)
    for mail, sees_all in ((ana, True), (ben, False), (pat, True)):
        parts = [mail.text, mail.html, next(mail.iter_attachments()).get_content()]
        assert all("kettle" in part and ("teapot" in part) == sees_all for part in parts)
    page = re.search(f"{PUBLIC}(/reports/\\w+/answer)", ben.text)[1]
    assert "/reports/" not in pat.text and "kettle" in app.get(page, BEN).text
    assert "teapot" not in app.get(page, BEN).text and app.get(page, ZOE).status == 404

    app.get(REPORTS, {"X-Test-User": "ben"})  # he has left the group
    assert "closed to the reader" in outcomes(run(app, report))["ben"]
    assert app.get(page, {"X-Test-User": "ben"}).status == 403
    assert [mail.recipient for mail in mailbox.take(2)] == ["ana@shop.example", "pat@partner.example"]
    app.get(REPORTS, BEN)


def test_a_users_address_is_the_operators_to_set_and_never_an_outsiders(app, mailbox, rowsay):
    app.get(REPORTS, {"X-Test-User": "kim", "X-Test-Groups": "north"})
    report = add(app, to=["kim", "kim@partner.example"])
    assert rowsay("user", "address", "--config", app.config, "kim", "Kim <k@b.example>").returncode != 0
    assert rowsay("user", "address", "--config", app.config, "kim", "Kim@partner.example").returncode == 0
    assert "address of a user" in outcomes(run(app, report))["kim@partner.example"]
    [mail] = mailbox.take()
    assert mail.recipient == "Kim@partner.example" and "teapot" not in mail.text
    assert rowsay("user", "remove", "--config", app.config, "kim").returncode == 0
    assert [each["state"] for each in run(app, report)["recipients"]] == ["failed", "failed"]


@pytest.mark.parametrize("choices, words", [
    ({"to": []}, "whom to send it to"), ({"to": ["nobody"]}, "knows no user"), ({"to": ["zoe"]}, "is closed"),
    ({"to": ["pat@sub.partner.example"]}, "do not allow mail"), ({"to": ["Pat <pat@partner.example>"]}, "alone"),
    ({"channels": ["office"]}, "no such channel"), ({"to": [f"p{n}@partner.example" for n in range(51)]}, "50"),
    ({"every": "fortnight"}, '"every" must be'), ({"at": "24:00"}, '"at"'), ({"day": 31}, "1 to 28"),
    ({"time_zone": "Mars/Base"}, "time zone"), ({"cron": "0 0 30 feb *"}, "never comes"), ({"title": "x" * 201}, "200"),
    ({"alert": "above"}, '"bound"'), ({"alert": "above", "bound": "1,000"}, "must be a number"),
    ({"alert": "above", "bound": 1, "column": "item"}, "no figure"), ({"board_id": "x"}, "either"),
])
def test_a_bad_choice_is_named(app, choices, words):
    reply = app.post(REPORTS, {"answer_id": answer_id(app, BY_ITEM, BEN), "to": ["ben"], **choices}, BEN)
    assert reply.status == 400 and words in reply["detail"], reply


def test_a_report_is_changed_paused_and_deleted_only_by_those_who_may(app):
    report = add(app, to=["ben"], channels=["sales"], every="month", day=3, at="7:05", time_zone="Europe/Madrid")

    def patch(user, **body):
        return app.request("PATCH", report, body, user)

    def crons():
        return [each["cron"] for each in app.get("/api/v1/schedules", ANA)["schedules"]]

    assert patch(ANA, paused=False)["when"] == "On day 3 of each month at 07:05, Europe/Madrid"
    assert crons() == ["5 7 3 * *"]
    changed = patch(ANA, every="weekday", to=["ana", "ben"])
    assert crons() == ["5 7 * * mon-fri"] and list(outcomes(changed)) == ["ana", "ben", "sales"]
    assert list(outcomes(app.get(report, BEN))) == ["ben"]
    assert [patch(user, to=["root"]).status for user in (ROOT, BEN, ZOE)] == [403, 403, 404]
    assert [app.post(report + "/test", {}, user).status for user in (ROOT, BEN, ZOE)] == [403, 403, 404]
    assert patch(BEN, paused=True).status == 403 and patch(ROOT, paused=True)["paused"] and crons() == []
    assert patch(ROOT, paused=False).status == 403 and not patch(ANA, paused=False)["paused"]
    assert [app.request("DELETE", report, None, user).status for user in (BEN, ANA, ANA)] == [403, 204, 404]
    assert crons() == []


def test_a_retry_goes_only_to_those_who_lack_it(app, mailbox):
    report = add(app, to=["ana", "ben", "gone@partner.example", "full@partner.example"])
    mailbox.refusals = {"ben@shop.example": ["451 Later"], "gone@partner.example": ["550 No such user"],
                        "full@partner.example": ["452 Full"] * 2}
    shown = run(app, report)
    assert [mail.recipient for mail in mailbox.take(2)] == ["ana@shop.example", "ben@shop.example"]
    assert shown["outcome"] == "Not sent to gone@partner.example: the mail server refused it (SMTP 550)."
    assert "(SMTP 452)" in outcomes(shown)["full@partner.example"]
    dead = app.get("/api/v1/workflows?state=dead", ROOT)["workflows"][0]
    app.post(f"/api/v1/workflows/{dead['id']}/retry", {}, ROOT)
    assert mailbox.take()[0].recipient == "full@partner.example"


def test_a_recipient_stops_it_for_good(app, mailbox):
    report = add(app, to=["ben", "pat@partner.example"])
    run(app, report)
    link = mailbox.take(2)[1]["List-Unsubscribe"].strip("<>").removeprefix(PUBLIC)
    assert app.get(link).status == 200 and not app.get(report, ANA)["recipients"][1]["stopped"]
    assert app.post_form(link, {"List-Unsubscribe": "One-Click"}).status == 200
    assert app.post_form(link[:-1], {}).status == 404
    assert app.post(report + "/stop", {}, BEN)["recipients"][0]["stopped"]
    for to in (["ana"], ["ben", "PAT@partner.example"]):
        app.request("PATCH", report, {"to": to}, ANA)
    run(app, report)
    assert mailbox.messages == [] and app.post(report + "/test", {}, ANA).status == 409
    app.post(report + "/stop", {"stopped": False}, BEN)
    assert run(app, report)["outcome"] == "Sent to ben." and mailbox.take()


def values_in(node):
    """Each object within, as its type and its text."""
    if isinstance(node, dict) and "text" in node:
        yield node.get("type"), node["text"]
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else []:
        yield from values_in(child)


def test_text_stays_text_in_mail_and_channels(app, mailbox, webhooks):
    title = f"{MARKUP}\r\nBcc: x@partner.example\r\n.\r\n"
    assert run(app, add(app, title=title, to=["ana"], channels=["sales", "office"], csv=True))["state"] == "sent"
    [mail] = mailbox.take()
    assert mail["Subject"] == " ".join(title.split()) and mail["Bcc"] is None and not mail.defects
    assert mail.raw.isascii() and max(map(len, mail.raw.split(b"\r\n"))) < 998
    assert "<b>Año" not in mail.html and "&lt;b&gt;Año" in mail.html and MARKUP[:50] in mail.text

    posts = {path: json.loads(body) for path, body in (webhooks.posts.get(timeout=PATIENCE) for _ in range(2))}
    slack, teams = posts["/slack"], posts["/teams"]
    assert slack["mrkdwn"] is False and "<" not in slack["text"] and "&lt;!channel&gt;" in slack["text"]
    texts = list(values_in(slack["blocks"]))
    assert {kind for kind, _ in texts} == {"text"} and any(re.search(r"teapot +40", text) for _, text in texts)
    [attachment] = teams["attachments"]
    assert (teams["type"], attachment["contentType"]) == ("message", "application/vnd.microsoft.card.adaptive")
    texts = list(values_in(attachment["content"]))
    assert {kind for kind, _ in texts} == {"TextRun"} and ("TextRun", "teapot") in texts
    assert not any("{{" in text for _, text in texts)


def test_a_board_goes_to_its_readers_and_is_cut_to_fit_a_channel(app, mailbox, webhooks):
    board = app.post("/api/v1/boards", {"title": "Depot", "readers": ["ben", "kai"]}, ANA)["id"]
    app.get(REPORTS, {"X-Test-User": "kai", "X-Test-Groups": "north"})
    wide = "SELECT a.item, b.item AS second, c.item AS third, a.units + {} AS n FROM sales a, sales b, sales c"
    for number, sql in enumerate([BY_ITEM, *map(wide.format, range(7))]):
        pin = {"answer_id": answer_id(app, sql), "board_id": board, "title": f"Tile {number}"}
        assert app.post("/api/v1/pins", pin, ANA).status == 201
    report = add(app, board_id=board, to=["ben", "kai"], channels=["office"])
    app.request("PATCH", f"/api/v1/boards/{board}", {"readers": ["ben"]}, ANA)
    webhooks.statuses.append(429)
    assert outcomes(run(app, report)) == {"ben": "Sent to ben.", "office": "Sent to #office.",
                                          "kai": "Not sent to kai: the board is not shared with them."}
    [mail] = mailbox.take()
    assert "Tile 7" in mail.html and "teapot" not in mail.html and f"{PUBLIC}/boards/{board}" in mail.text
    _, (_, body) = (webhooks.posts.get(timeout=PATIENCE) for _ in range(2))
    assert len(body) <= 20000 and b"Tile 7" in body

    app.request("PATCH", report, {"paused": False, "cron": "0 0 29 2 *"}, ANA)
    app.request("DELETE", f"/api/v1/boards/{board}", None, ANA)
    shown = run(app, report)
    assert shown["paused"] and "its board has been deleted" in shown["outcome"]


def test_an_alert_is_sent_once_for_each_crossing(app, db, mailbox):
    report = add(app, LEVEL, to=["ana", "ben"], alert="above", bound=10, title="Flood")

    def check(script):
        db.run(script)
        run(app, report)
        return [(mail.recipient[:3], mail.text.splitlines()[3]) for mail in mailbox.take(0)]

    assert check("UPDATE gauges SET level = 5") == []
    assert app.get(report, ANA)["condition"] == "Total is above 10"
    before = app.get(report, ANA)["recipients"][1]
    assert check("UPDATE gauges SET level = 6") == [("ana", "Total is 12, which is above 10.")]
    assert check("UPDATE gauges SET level = 11") == [("ben", "Total is 11, which is above 10.")]
    assert {**app.get(report, ANA)["recipients"][1], "outcome_at": None} == {**before, "outcome_at": None}
    assert (before["state"], app.get(report, BEN)["outcome"]) == ("private", "Sent to ben.")

    assert check("ALTER TABLE gauges RENAME COLUMN level TO height") == []
    assert app.get(report, ANA)["state"] == "unchecked"
    db.run("ALTER TABLE gauges RENAME COLUMN height TO level")
    app.restart()
    assert check("UPDATE gauges SET level = 12") == []
    assert check("UPDATE gauges SET level = 1") == []

    mailbox.refusals = {"ana@shop.example": ["421 Down"] * 2}
    assert check("UPDATE gauges SET level = 7") == [] and app.get(report, ANA)["state"] == "failed"
    dead = app.get("/api/v1/workflows?state=dead", ROOT)["workflows"][0]
    assert list(app.get(f"/api/v1/workflows/{dead['id']}", ROOT)["input"]) == ["recipient"]
    assert check("UPDATE gauges SET level = 1") == [("ana", "Total is 14, which is above 10.")]


def test_a_crossing_that_waited_follows_the_readers_rights(app, mailbox):
    lea = {"X-Test-User": "lea", "X-Test-Groups": "north"}
    app.get(REPORTS, lea)
    report = add(app, BY_ITEM, to=["lea"], alert="rows")
    mailbox.refusals = {"lea@shop.example": ["421 Down"] * 2}
    assert run(app, report)["state"] == "private" and app.get(report, lea)["state"] == "failed"
    lea["X-Test-Groups"] = "south"
    app.get(REPORTS, lea)
    dead = app.get("/api/v1/workflows?state=dead", ROOT)["workflows"][0]
    app.post(f"/api/v1/workflows/{dead['id']}/retry", {}, ROOT)
    settle(app)
    assert app.get(report, lea)["outcome"] == "Not sent to lea: the reader may no longer see its rows."


def test_the_pages_work_as_plain_forms(app):
    report = add(app, LEVEL, to=["ben"], channels=["sales"], csv=True, title=MARKUP)
    page = report.removeprefix("/api/v1")
    form = {"title": MARKUP, "alert": "below", "bound": "", "column": "total", "every": "month", "day": "2",
            "weekday": "Monday", "at": "09:30", "time_zone": "UTC", "to": "ben, ana", "channel:office": "on"}
    refused = app.post_form(page + "/edit", form, ANA)
    assert refused.status == 400 and 'value="ben, ana"' in refused.text and 'channel:office" checked' in refused.text
    assert app.post_form(page + "/edit", {**form, "bound": "-0.1"}, ANA).status == 303
    shown = app.get(report, ANA)
    assert (shown["bound"], shown["csv"], list(outcomes(shown))) == (-0.1, False, ["ben", "ana", "office"])
    for route, user in (("/reports", ANA), ("/reports", BEN), (page, ANA), (page, BEN), (page + "/edit", ANA)):
        text = app.get(route, user).text
        assert "&lt;b&gt;Año" in text and "<b>Año" not in text and (user is ANA or "office" not in text)
    for button, user in (("resume", ANA), ("pause", ROOT), ("stop", BEN), ("delete", ANA)):
        assert app.post_form(page, {"do": button}, user).status == 303
    assert app.get(report, ANA).status == 404


def test_two_machines_send_a_scheduled_crossing_once(serve, database, certificate):
    store, depot = database("postgresql"), database("sqlite", SETUP)
    with contextlib.closing(Mailbox(*certificate, tls="implicit")) as mailbox:
        settings = {**depot.settings("depot"), **mailbox.settings(domains="partner.example"),
                    "server": {"store": store.url, "workers": 1, "public_url": PUBLIC}}
        one, other = serve(settings, env=mailbox.env), serve(settings, env=mailbox.env)
        report = add(one, "SELECT id, item FROM sales WHERE units > 30", to=["pat@partner.example"], alert="rows",
                     paused=False, cron="0 0 29 2 *")
        store.run("UPDATE schedules SET next_at = 0")
        [first] = mailbox.take()
        assert first.over_tls and first["Subject"] == "Alert: Units by item" and "teapot" in first.html

        depot.run("UPDATE sales SET units = 31 WHERE item = 'kettle'")
        for app in (one, other) * 3:
            app.post(report + "/run", {})
        settle(one)
        [second] = mailbox.take()
        assert "A new row has appeared." in second.text and re.search(r"^1 +kettle", second.text, re.M)
        assert not re.search(r"^2 +teapot", second.text, re.M)


def test_with_passwords_only_those_who_can_sign_in_get_mail(serve, db, mailbox, rowsay):
    app = serve({**db.settings("depot"), **mailbox.settings(),
                 "server": {"auth": "local", "workers": 1, "public_url": PUBLIC}}, env=mailbox.env)

    def command(*words, **options):
        return rowsay(*words[:2], "--config", app.config, *words[2:], **options).stdout.strip()

    command("user", "add", "ana", input="a long passphrase")
    ana = {"Authorization": "Bearer " + command("key", "add", "ana", "tests")}
    body = {"answer_id": answer_id(app, BY_ITEM, ana), "to": ["ana"], "paused": True}
    assert "no mail address" in app.post(REPORTS, body, ana)["detail"]
    command("user", "address", "ana", "ana@home.example")
    app.post(f"{REPORTS}/{app.post(REPORTS, body, ana)['id']}/test", {"to": "ana"}, ana)
    assert mailbox.take()[0].recipient == "ana@home.example"
    command("user", "remove", "ana")
    command("user", "restore", "ana")
    ana = {"Authorization": "Bearer " + command("key", "add", "ana", "tests")}
    assert "no password" in app.post(REPORTS, body, ana)["detail"]


def test_check_tries_the_mail_settings_and_no_password_goes_in_clear(rowsay, config, db, mailbox, certificate):
    def line(server, **env):
        settings = config({**db.settings("depot"), **server.settings(domains="b.example"),
                           "server": {"public_url": PUBLIC}})
        return re.search(".*mail: .*", rowsay("check", "--config", settings, env=env).stdout)[0]

    assert re.match("ok .*over verified TLS", line(mailbox, **mailbox.env))
    assert re.match("FAIL.*did not accept", line(mailbox, **{**mailbox.env, "MAIL_PASSWORD": "wrong"}))
    assert re.match("FAIL.*not trusted", line(mailbox, MAIL_PASSWORD="unsent"))
    with contextlib.closing(Mailbox(*certificate, tls=None)) as plain:
        assert re.match("FAIL.*offers no TLS", line(plain, **plain.env)) and plain.logins == []
