"""Who is let in: by a password, by the shipped nginx files and by an API key; and what each route then allows."""

import base64
import contextlib
import http.client
import itertools
import os
import re
import select
import ssl
import subprocess
import termios
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest

from support import PROJECT
from support.app import location_block, start_nginx
from support.client import Client
from support.processes import PATIENCE, Port, environment, output_of, wait_for
from support.program import PROGRAM

SECRET = "correct horse ñ "
NEW_SECRET = "battery staple"
WRONG = "x" * 1001  # too long to be hashed, and so quick to refuse
DAY = 86400  # as a window, it makes even the first pause outlast a test
HTML = {"Accept": "text/html"}
QUESTION = "How many bikes are there?"
FORGED = {"Remote-User": "root", "REMOTE_USER": "root", "Remote-Groups": "chiefs", "REMOTE_GROUPS": "chiefs",
          "X-Auth-Request-User": "root", "X-Auth-Request-Groups": "chiefs"}
SITE_TOKEN = {"Authorization": "Bearer eyJ.of.the-site"}
OPEN_SITE = "satisfy any; allow all; underscores_in_headers on;"
ROUTES = re.findall(r'\{ "(\w+)", +"(\S+)", +USER_(\w+),', (PROJECT / "src/web/routes.c").read_text())
numbers = itertools.count()


@pytest.fixture(scope="module")
def settings(database):
    bikes = database("sqlite", "CREATE TABLE bikes (id INTEGER PRIMARY KEY); INSERT INTO bikes VALUES (1), (2);")
    return lambda **server: {**bikes.settings("depot"),
                             "server": {"admins": "root", "admin_groups": "chiefs", **server}}


@pytest.fixture(scope="module")
def local(serve, settings):
    return serve(settings(auth="local", sign_in_attempts=3, sign_in_window=DAY))


@pytest.fixture(scope="module")
def proxy(serve, settings):
    app = serve(settings(auth="proxy"))
    (app.folder / "htpasswd").write_text("".join(f"{name}:{{PLAIN}}secret\n" for name in ("ana", "Ana", "root")))
    (app.folder / "groups.map").write_text('"~^\\Qana\\E$" "north, chiefs";\r\n"~^\\QA.a\\E$" "east";\r\n')
    return app


@pytest.fixture(scope="module")
def certificate(proxy):
    """Gives the lines that name it to nginx."""
    key, made = proxy.folder / "key.pem", proxy.folder / "certificate.pem"
    output_of("openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=localhost",
              "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", made)
    return f"ssl_certificate {made}; ssl_certificate_key {key};"


@pytest.fixture
def nginx(new_folder):
    """Starts another nginx, and returns a client for it."""
    with contextlib.ExitStack() as started:
        def start(site, prefix="", before=""):
            port = started.enter_context(contextlib.closing(Port()))
            started.callback(start_nginx(new_folder(), port, site, before).kill)
            return Client(port.number, prefix)

        yield start


@pytest.fixture
def user(local):
    name = f"zoë.{next(numbers)}"
    run(local, "user add", name, input=f"\ufeff\r\n{SECRET}\r\n\r\n")
    return name


def run(app, command, *arguments, status=0, **options):
    done = app.command(*command.split(), *arguments, **options)
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr if status else done.stdout


def try_password(app, name, password=SECRET, headers=None, **fields):
    return app.post_form("/sign-in", {"name": name, "password": password, **fields}, headers)


def cookie_of(reply):
    assert reply.status == 303, reply
    return {"Cookie": reply.headers["Set-Cookie"].split(";")[0]}


def bearer(key):
    return {"Authorization": f"Bearer {key.strip()}"}


def basic(name, password="secret"):
    return {"Authorization": "Basic " + base64.b64encode(f"{name}:{password}".encode()).decode()}


def who(app, headers):
    """The user's name, then the tags on their account page; or the status of the refusal."""
    page = app.get("/account", headers)
    return re.findall(r'(?:You are <b[^>]*|class="tag[^>]*)>([^<]*)', page.text) if page.status == 200 else page.status


def test_signing_in_leads_back_and_signing_out_ends_the_session(local, user):
    asked = "/conversations?search=a%26b%20%C3%A9"
    door = urlsplit(local.get(asked, HTML).headers["Location"])
    assert (door.path, parse_qs(door.query)) == (f"{local.prefix}/sign-in", {"next": [asked]})
    assert local.get("/conversations?" + urlencode({"search": "東" * 300}), HTML).status == 303
    assert local.request("HEAD", asked, None, {**HTML, **SITE_TOKEN}).status == 303
    assert local.get("/a%0Ab", HTML).status == local.get("/account%0A", HTML).status == 404
    refusal = local.get("/api/v1/sources", {**HTML, "X-Test-User": "root"})
    assert refusal.status == 401 and refusal.headers["WWW-Authenticate"].startswith("Bearer")

    reply = try_password(local, unicodedata.normalize("NFD", f" {user} "), next=asked,
                         headers={"Cookie": "rowsay_session=planted"})
    assert reply.headers["Location"] == local.prefix + asked
    assert reply.headers["Set-Cookie"].split("; ")[1:] == [f"Path={local.prefix}/", "Max-Age=604800", "HttpOnly",
                                                           "SameSite=Lax"]
    cookie = cookie_of(reply)
    assert who(local, {**cookie, **SITE_TOKEN}) == [user]
    assert who(local, cookie) == [user] and who(local, {"Cookie": "rowsay_session=planted"}) == 401
    assert "Max-Age=0" in local.post_form("/sign-out", {}, cookie).headers["Set-Cookie"]
    assert who(local, cookie) == 401
    late = local.post_form("/", {"question": "Typed <at> length"}, {**cookie, **HTML})
    assert late.status == 401 and "Typed &lt;at&gt; length" in late.text and "depot" not in late.text


def test_under_tls_the_cookie_is_secure_and_the_way_back_stays_on_the_host(local, proxy, user, nginx, certificate):
    with contextlib.closing(Port()) as port:
        site = nginx(f"listen 127.0.0.1:{port.number} ssl; {certificate} {location_block('', local.socket)}")
        trusting = ssl.create_default_context(cafile=proxy.folder / "certificate.pem")
        with contextlib.closing(http.client.HTTPSConnection("127.0.0.1", port.number, context=trusting)) as connection:
            connection.request("POST", "/sign-in", urlencode({"name": user, "password": SECRET}))
            reply = connection.getresponse()
    assert reply.headers["Set-Cookie"].endswith("; Path=/; Max-Age=604800; HttpOnly; SameSite=Lax; Secure")
    for place in ("//a.invalid", "https://a.invalid", "/\\a.invalid", "/\t/a.invalid", "/\r\nSet-Cookie: a=b"):
        location = site.get("/sign-in?" + urlencode({"next": place}), cookie_of(reply)).headers["Location"]
        assert re.fullmatch(r"/[\w%][\w%/:.=-]*", location), location


def test_wrong_passwords_are_throttled_on_every_machine(local, user, serve, settings):
    other = serve(settings(auth="local", sign_in_attempts=3, sign_in_window=DAY, state=local.folder / "state"))
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda app: try_password(app, user, "not the <one>"), [local, other] * 3))
    assert sorted(reply.status for reply in replies) == [401] * 3 + [429] * 3
    wrong = next(reply for reply in replies if reply.status == 401)
    assert try_password(local, "nobody").text.replace("nobody", user) == wrong.text and "not the" not in wrong.text

    locked = try_password(local, user)
    assert locked.status == 429 and 0 < int(locked.headers["Retry-After"]) <= DAY and "Set-Cookie" not in locked.headers
    run(local, "user password", user, input=NEW_SECRET)
    assert try_password(other, user, NEW_SECRET).status == 303


def browser_of(reply):
    """What is left of its cookies once the session is over."""
    [cookie] = (line for line in reply.headers.get_all("Set-Cookie") if line.startswith("rowsay_browser="))
    return {"Cookie": cookie.split(";")[0]}


def test_a_guesser_at_the_same_address_does_not_hold_up_the_owners_browser(local, user):
    run(local, "user add", "mallory", input=SECRET)
    guessers = browser_of(try_password(local, "mallory"))
    shared = browser_of(try_password(local, user, headers=guessers))
    assert [try_password(local, user, WRONG, guessers).status for _ in range(4)] == [401] * 3 + [429]

    assert try_password(local, user, headers=shared).status == 303
    assert try_password(local, user, WRONG, guessers).status == 429, "the owner's success cleared the guesser's count"
    assert [try_password(local, "mallory", WRONG).status for _ in range(4)] == [401] * 3 + [429]
    assert try_password(local, "mallory", headers=shared).status == 303
    assert [try_password(local, user, WRONG, shared).status for _ in range(4)] == [401] * 3 + [429]


def test_a_guesser_with_many_addresses_is_slowed_and_the_owner_is_not(local, user, nginx):
    site = nginx(location_block("", local.socket).replace("$remote_addr", "$http_x_test_address"))

    def try_from(host, password=SECRET, headers=None):
        return try_password(site, user, password, {"X-Test-Address": f"198.51.100.{host}", **(headers or {})})

    assert [try_from(1, WRONG).status for _ in range(4)] == [401] * 3 + [429]
    browser = browser_of(try_from(200))
    assert [try_from(host, WRONG).status for host in range(2, 32)] == [401] * 27 + [429] * 3
    assert try_from(200).status == try_from(201, headers=browser).status == 303


def test_one_address_cannot_try_name_after_name(serve, settings):
    app = serve(settings(auth="local", sign_in_attempts=1, sign_in_window=DAY))
    assert [try_password(app, f"name {number}", WRONG).status for number in range(11)] == [401] * 10 + [429]
    assert "name 0" not in app.log and app.records[-1]["address"] == "127.0.0.1"
    run(app, "user add", "name 0", input=SECRET)
    assert try_password(app, "name 0").status == 303


def test_a_new_password_ends_the_other_sessions_and_no_secret_is_stored(local, user):
    here, there = (cookie_of(try_password(local, user)) for _ in range(2))
    key = local.post("/api/v1/keys", {"name": "Reports"}, here)["key"]

    def change(headers=here, **fields):
        return local.post_form("/account/password",
                               {"current": SECRET, "new": NEW_SECRET, "again": NEW_SECRET, **fields}, headers)

    assert [reply.status for reply in (change(current="wrong"), change(again="other"), change(new="x", again="x"),
                                       change(bearer(key)))] == [401, 400, 400, 403]
    renewed = cookie_of(change())
    assert [who(local, headers) for headers in (here, there, renewed, bearer(key))] == [401, 401, [user], [user]]
    assert try_password(local, user).status == 401

    kept = local.log.encode() + b"".join(path.read_bytes() for path in (local.folder / "state").glob("store.db*"))
    assert b"$argon2id$" in kept
    for secret in (SECRET, NEW_SECRET, key[-40:], renewed["Cookie"][-40:]):
        assert secret.encode() not in kept


def test_groups_and_removal_hold_at_once_and_the_name_is_not_handed_on(local, user):
    ways_in = [cookie_of(try_password(local, user)), bearer(run(local, "key add", user, "Reports"))]
    run(local, "user groups", user, "north,chiefs", "east")
    assert [who(local, headers) for headers in ways_in] == [[user, "Administrator", "chiefs", "east", "north"]] * 2
    assert re.search(rf"^{user} +chiefs,east,north +true +1 ", run(local, "user list"), re.M)
    assert "already" in run(local, "user add", user, input=SECRET, status=1)

    run(local, "user remove", user)
    assert [who(local, headers) for headers in ways_in] == [401, 401] and try_password(local, user).status == 401
    assert "choose another name" in run(local, "user add", user, input=SECRET, status=1)
    run(local, "user restore", user)
    run(local, "user password", user, input=NEW_SECRET)
    ways_in.append(cookie_of(try_password(local, user, NEW_SECRET)))
    assert [who(local, headers) for headers in ways_in] == [401, 401, [user]]


@pytest.mark.parametrize("command, arguments, typed, message", [
    ("user add", ["cy"], "short\n", "from 10 to 1000 characters"),
    ("user add", ["cy"], "", "standard input"),
    ("user add", ["cy", SECRET], "", "usage"),
    ("user add", ["cy,di"], SECRET, "no comma"),
    ("user add", ["cy"], SECRET.encode("utf-16").decode(errors="surrogateescape"), "save its file as UTF-8"),
    ("user add", ["cy"], f"{SECRET}\0more", "save its file as UTF-8"),
    ("user add", ["zoe\u0308"], SECRET, 'write it as "zo\u00eb"'),
    ("user add", ["cy "], SECRET, 'write it as "cy"'),
    ("user add", ["--groups", "caf\udce9", "cy"], SECRET, "not UTF-8"),
    ("user add", ["cy\udcff"], SECRET, "not UTF-8"),
    ("user groups", ["cy", "north"], "", 'no user "cy"'),
    ("user remove", ["cy"], "", 'no user "cy"'),
    ("key add", ["cy", "Reports"], "", 'no user "cy"'),
    ("key delete", ["0"], "", "followed by add, list or revoke"),
    ("key revoke", ["0"], "", "no key"),
])
def test_commands_name_the_mistake(local, command, arguments, typed, message):
    output = run(local, command, *arguments, input=typed, status=2)
    assert message in output and SECRET not in output


def test_a_terminal_does_not_show_the_password(local):
    screen, keyboard = os.openpty()
    shown = bytearray()

    def shows(text):
        while select.select([screen], [], [], 0)[0]:
            shown.extend(os.read(screen, 1000))
        return text in shown

    with subprocess.Popen([PROGRAM, "user", "add", "--config", local.config, "--groups", "north", "typist"],
                          stdin=keyboard, stdout=keyboard, stderr=keyboard, env=environment(),
                          start_new_session=True) as command:
        for prompt in (b"Password: ", b"Again: "):
            wait_for(lambda: shows(prompt), prompt)
            os.write(screen, f"{NEW_SECRET}\n".encode())
        assert command.wait(PATIENCE) == 0
    wait_for(lambda: shows(b"Added"))
    assert NEW_SECRET.encode() not in shown and termios.tcgetattr(keyboard)[3] & termios.ECHO
    os.close(screen)
    os.close(keyboard)
    assert who(local, cookie_of(try_password(local, "typist", NEW_SECRET))) == ["typist", "north"]


def test_with_the_store_down_the_cookie_is_dropped_and_strangers_learn_nothing(serve, settings, database):
    store = database("postgresql")
    app = serve(settings(auth="local", store=store.url))
    run(app, "user add", "ana", input=SECRET)
    cookie = cookie_of(try_password(app, "ana"))
    store.server.stop()
    try:
        left = app.post_form("/sign-out", {}, cookie)
        refusals = [left, try_password(app, "ana", headers=HTML), app.get("/api/v1/sources", bearer("rowsay_any"))]
    finally:
        store.server.start()
    assert "Max-Age=0" in left.headers["Set-Cookie"] and "cannot use the store" in app.log
    assert [(reply.status, "127.0.0.1" in reply.text) for reply in refusals] == [(503, False)] * 3


def test_a_key_follows_the_proxys_groups_until_it_is_revoked(proxy):
    cy = {"X-Test-User": "cy", "X-Test-Groups": "chiefs"}
    made = proxy.post("/api/v1/keys", {"name": "Reports"}, cy)
    key = bearer(made["key"])
    assert who(proxy, {**key, "X-Test-User": "root"}) == ["cy", "Administrator", "chiefs"]
    assert who(proxy, {**cy, "X-Test-Groups": "north"}) == who(proxy, key) == ["cy", "north"]
    listed = proxy.get("/api/v1/keys", key)
    assert listed["keys"][0]["used_at"] and made["key"] not in listed.text + run(proxy, "key list")
    assert proxy.post("/api/v1/keys", {"name": "Another"}, key).status == 403

    run(proxy, "key revoke", re.search(r"^(\w+) +cy +Reports", run(proxy, "key list"), re.M)[1])
    assert who(proxy, {**key, **cy}) == 401
    assert "not UTF-8" in proxy.get("/api/v1/keys", {"X-Test-User": "b\xe9n"})["detail"]


def test_a_proxys_user_can_be_removed(proxy):
    di = {"X-Test-User": "di"}
    made = proxy.command("key", "add", "di", "Reports")
    assert '"di" has never visited' in made.stderr
    key = bearer(made.stdout)
    work = {"workflow": "askWithRetrieval", "input": {"question": QUESTION}, "cron": "@yearly"}
    assert proxy.post("/api/v1/schedules", work, di).status == 201
    run(proxy, "user remove", "di")
    assert (who(proxy, di), who(proxy, key)) == (403, 401)
    run(proxy, "user restore", "di")
    assert proxy.get("/api/v1/schedules", di)["schedules"] == [] and who(proxy, key) == 401


def shipped(name, app):
    """With only its paths changed."""
    text = (PROJECT / "nginx" / name).read_text()
    return text.replace("/run/rowsay/", f"{app.folder}/").replace("/etc/rowsay/", f"{app.folder}/")


def check_keys_pass(site, signed_in):
    key = bearer(site.post("/api/v1/keys", {"name": f"Key {next(numbers)}"}, signed_in)["key"])
    assert who(site, {**key, **FORGED}) == who(site, signed_in)
    assert site.execute("depot", "SELECT COUNT(*) FROM bikes", key)["rows"] == [[2]]
    for header in ("Bearer rowsay_wrong", "bearer  rowsay_", "Bearer", f"Bearer {basic('root')['Authorization']}"):
        assert who(site, {"Authorization": header, **FORGED}) == 401
    assert who(site, FORGED) == 401


@pytest.mark.parametrize("name, prefix, tags", [("snippet-sign-in.conf", "/ask", []),
                                                ("site.conf", "", ["Administrator", "chiefs", "north"])])
def test_the_shipped_auth_basic(proxy, nginx, certificate, name, prefix, tags):
    before, server, inside = shipped(name, proxy).rpartition("server {")
    if server:
        inside = inside.rpartition("}")[0].replace("443 ssl", f"unix:{proxy.folder}/tls.sock ssl")
    site = nginx(OPEN_SITE + inside, prefix, before)
    assert who(site, basic("ana")) == ["ana", *tags] and who(site, {**basic("Ana"), **FORGED}) == ["Ana"]
    assert who(site, basic("root", "wrong")) == 401
    assert site.get("/account%0A", basic("ana")).status == 404
    assert site.get("/healthz").status == (401 if prefix else 200)
    check_keys_pass(site, basic("ana"))


def test_a_key_does_not_open_a_site_that_has_auth_none(serve, settings, nginx):
    app = serve(settings(auth="none"))
    site = nginx(shipped("snippet-sign-in.conf", app), "/ask")
    assert site.get("/api/v1/sources", bearer("rowsay_any")).status == 401
    assert app.get("/api/v1/keys").status == 404 and app.get("/sign-in").status == 303


def test_the_shipped_auth_request(proxy, nginx, rowsay):
    service = nginx("""
        location = /oauth2/sign_in { return 200 "Then back to $http_x_auth_request_redirect"; }
        location = /oauth2/auth {
            if ($cookie_pass != "good") { return 401; }
            add_header X-Auth-Request-User eve always;
            add_header X-Auth-Request-Email eve@example.com always;
            add_header X-Auth-Request-Groups $cookie_groups always;
            return 202;
        }""")
    snippet, count = re.subn(r"(?<=127\.0\.0\.1:)4180", str(service.port), shipped("snippet-auth-request.conf", proxy))
    assert count == snippet.count("proxy_pass ")
    site = nginx(OPEN_SITE + snippet, "/ask")
    signed_in = {"Cookie": "pass=good; groups=north,east"}
    assert who(site, {"Cookie": "pass=good", **FORGED, **basic("root")}) == ["eve"]
    assert who(site, signed_in) == ["eve", "east", "north"] and who(site, basic("root")) == 401
    assert re.search(r"^eve .* eve@example.com ", rowsay("user", "list", "--config", proxy.config).stdout, re.M)
    assert site.get("/board?a=1&b=2", HTML).text == "Then back to /ask/board?a=1&b=2"
    for refused in (site.post("/mcp", {}, HTML), site.get("/api/v1/sources"), site.get("/static/rowsay.css")):
        assert (refused.status, refused["code"]) == (401, "unauthorized")
        assert refused.headers["WWW-Authenticate"].startswith("Bearer") and "json" in refused.headers["Content-Type"]
    assert who(site, {**signed_in, **SITE_TOKEN}) == ["eve", "east", "north"] and who(site, SITE_TOKEN) == 401
    assert who(site, {**signed_in, **bearer("rowsay_wrong")}) == 401
    check_keys_pass(site, signed_in)


def test_the_link_that_stops_a_report_can_be_let_past_the_web_server(proxy, nginx):
    opened = shipped("snippet.conf", proxy).replace("location ^~ /ask/ ", "location ^~ /ask/stop/ ")
    site = nginx("location /ask/ { return 403; }" + opened, "/ask")
    assert "no longer sent to you" in site.get("/stop/unknown", FORGED).text
    assert site.get("/stop/../api/v1/reports", FORGED).status == 403


def test_every_route_enforces_its_role_and_is_not_cached(proxy):
    assert {path for _, path, role in ROUTES if role == "ANYONE"} == {"/healthz", "/static/:name", "/openapi.json",
                                                                      "/sign-in", "/sign-out", "/stop/:token"}
    for method, path, role in ROUTES:
        def send(**headers):
            return proxy.request(method, re.sub(r":\w+", "depot", path), None if method == "GET" else {}, headers)

        reader = send(**{"X-Test-User": "reader"})
        assert (send().status == 401) == (role != "ANYONE"), path
        assert reader.status == 403 if role == "ADMIN" else reader.status < 500, path
        assert reader.headers["Cache-Control"] == "no-store" or path == "/openapi.json", path
        assert method == "GET" or send(**{"X-Test-User": "root", "Sec-Fetch-Site": "cross-site"}).status == 403, path


def test_no_route_shows_or_changes_what_another_user_owns(proxy):
    owner, other = {"X-Test-User": "owner"}, {"X-Test-User": "other", **HTML}
    turn = proxy.post("/api/v1/reasoning/chat", {"question": QUESTION}, owner)
    proxy.post("/api/v1/reasoning/chat", {"question": "Remember that tandems count twice"}, owner)
    work = {"workflow": "askWithRetrieval", "input": {"question": QUESTION}}
    made = [proxy.post(f"/api/v1/{kind}", body, owner)["id"] for kind, body in (
        ("workflows", {**work, "wait": True}), ("schedules", {**work, "cron": "@yearly"}),
        ("pins", {"answer_id": turn["id"]}), ("keys", {"name": "Mine"}))]
    ids = [*made, turn["id"], turn["conversation_id"], proxy.get("/api/v1/facts", owner)["facts"][0]["id"]]
    wait_for(lambda: proxy.get(f"/api/v1/runs/{turn['id']}", owner).status == 200)

    def body_for(method, path):
        if method == "PATCH" or path.endswith("/rename"):
            return {"title": "Taken"}
        if path.endswith("/feedback"):
            return {"answer": turn["id"], "verdict": "wrong"}
        return None if method == "GET" else {"question": QUESTION} if path == "/conversations/:id" else {}

    for method, path, role in ROUTES:
        if role == "READER" and ":id" in path:
            for id in ids:
                reply = proxy.request(method, path.replace(":id", id), body_for(method, path), other)
                assert reply.status == 404, (method, path, reply)
        elif role == "READER" and method == "GET":
            text = proxy.get(f"{path}?user=owner", other).text
            assert not [id for id in ids if id in text], path
    for route, body in (("pins", {"answer_id": turn["id"]}),
                        ("feedback", {"answer_id": turn["id"], "verdict": "wrong"}),
                        ("reasoning/chat", {"question": QUESTION, "conversation_id": turn["conversation_id"]}),
                        ("workflows", {"workflow": "askPinned", "input": {"pin": made[2]}})):
        assert proxy.post(f"/api/v1/{route}", body, other).status == 404, route


def test_in_a_browser_without_javascript(local, user, browser):
    tab = browser(javascript=False)

    def submit(form, **fields):
        for name, value in fields.items():
            tab.find(f"{form} [name={name}]").send_keys(value)
        tab.find(f"{form} button").click()

    tab.get(f"{local.url}/account")
    submit(".door", name=user, password="wrong")
    assert tab.find(".problem").text == "the name or the password is wrong"
    assert all("401" in error for error in tab.console_errors())
    submit(".door", password=SECRET)
    submit("#new-key", name="<b>Reports</b>")
    key = bearer(tab.find("#key").text)
    assert tab.find(".entries span").text == "<b>Reports</b>" and who(local, key) == [user]

    submit("#new-password", current=SECRET, new=NEW_SECRET, again=NEW_SECRET)
    assert tab.find(".success").text == "Your password is changed." and not tab.find_all("#key")
    tab.find(".entries .plain").click()
    tab.find(".dialog .danger").click()
    wait_for(lambda: not tab.find_all(".entries") and tab.find_all("#new-key"))
    assert who(local, key) == 401
    submit(".own form")
    tab.find(".door")
    assert [cookie["name"] for cookie in tab.get_cookies()] == ["rowsay_browser"]
