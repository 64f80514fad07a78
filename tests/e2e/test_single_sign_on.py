"""The manual's single sign-on, with nginx, oauth2-proxy and a mock provider. Opt-in: scripts/test --outside."""

import contextlib
import json
import re
import ssl
import uuid
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, HTTPSHandler, ProxyHandler, Request, build_opener

import pytest

from support import PROJECT
from support.app import start_nginx
from support.outside import program
from support.processes import PATIENCE, Port, Process, environment, output_of

pytestmark = pytest.mark.outside

MANY = sorted(str(uuid.uuid5(uuid.NAMESPACE_OID, str(n))) for n in range(80))
PEOPLE = [{"sub": "1001", "email": "ana@example.com", "groups": ["sales-north", "Équipe B"]},
          {"sub": "1002", "email": "root@example.com", "groups": ["data-team"]},
          {"sub": "1003", "email": "cy@example.com"},
          {"sub": "1004", "email": "busy@example.com", "groups": MANY},
          {"sub": "1005", "email": "eve@elsewhere.example", "groups": ["data-team"]},
          {"sub": "1006", "email": "root@example.com", "email_verified": False},
          {"sub": "1007", "email": "mover@example.com", "groups": ["sales-north"]}]
SHOP = "CREATE TABLE customers (region TEXT); INSERT INTO customers VALUES ('north'), ('south'), ('south');"
FORGED = {"X-Auth-Request-User": "root", "X-Auth-Request-Email": "root@example.com",
          "X-Auth-Request-Groups": "data-team"}
COUNT = {"sql": "SELECT COUNT(*) FROM customers"}


def replaced(text, changes):
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    return text


class Site:
    def __init__(self, folder, app, started):
        provider, proxy, plain, secure = (started.enter_context(contextlib.closing(Port())) for _ in range(4))
        self.provider, self.url = f"http://127.0.0.1:{provider.number}", f"https://127.0.0.1:{secure.number}"
        self.certificate = folder / "certificate.pem"

        def start(command, port, **variables):
            process = Process(command, folder / f"{command[0].name}.log", environment(**variables))
            started.callback(process.kill)
            process.wait_until(port.accepts)

        start([program("oidc-provider-mock"), "--port", str(provider.number),
               *(f"--user-claims={json.dumps(person)}" for person in PEOPLE)], provider)
        (folder / "oauth2-proxy.cfg").write_text(replaced((PROJECT / "nginx/oauth2-proxy.cfg").read_text(), {
            "https://login.example.com": self.provider, "https://www.example.com": self.url,
            ":4180": f":{proxy.number}"}))
        start([program("oauth2-proxy"), "--config", folder / "oauth2-proxy.cfg"], proxy,
              OAUTH2_PROXY_CLIENT_SECRET="secret",
              OAUTH2_PROXY_COOKIE_SECRET=output_of("openssl", "rand", "-hex", "16").strip())

        manual = (PROJECT / "docs/operating.md").read_text()
        [by_address] = re.findall(r"```nginx\n +(fastcgi_param REMOTE_USER .*)", manual)
        snippet = replaced((PROJECT / "nginx/snippet-auth-request.conf").read_text(), {
            "/run/rowsay/rowsay.sock": str(app.socket), ":4180": f":{proxy.number}",
            "fastcgi_param REMOTE_USER    $rowsay_verified_user;": by_address})
        output_of("openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=localhost", "-addext",
                  "subjectAltName=IP:127.0.0.1", "-keyout", folder / "key.pem", "-out", self.certificate)
        started.callback(start_nginx(folder, plain, f"""
            listen 127.0.0.1:{secure.number} ssl;
            ssl_certificate {self.certificate}; ssl_certificate_key {folder}/key.pem;
            location = / {{ return 200 "The site"; }}
            {snippet}""").kill)


class Visitor:
    """Keeps cookies and follows redirects, as a browser does."""

    def __init__(self, site):
        self.site = site
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(),
                                   HTTPSHandler(context=ssl.create_default_context(cafile=site.certificate)))

    def open(self, url, body=None, headers=None, method=None):
        url = self.site.url + url if url.startswith("/") else url
        if isinstance(body, dict):
            body, headers = json.dumps(body).encode(), {"Content-Type": "application/json", **(headers or {})}
        request = Request(url, body, headers or {"Accept": "text/html"}, method=method)
        try:
            reply = self.opener.open(request, timeout=PATIENCE)
        except HTTPError as refusal:
            reply = refusal
        with reply:
            self.status, self.at, self.headers = reply.status, reply.url, reply.headers
            self.text = reply.read().decode()
        return self

    def sign_in(self, subject, path="/ask/account"):
        assert self.open(path).at.startswith(self.site.provider), self.text
        return self.open(self.at, urlencode({"sub": subject}).encode())

    def who(self, **headers):
        self.open("/ask/account", headers={"Accept": "*/*", **headers})
        return re.findall(r'(?:You are <b[^>]*|class="tag[^>]*)>([^<]*)', self.text) or self.status

    def post(self, path, body, **headers):
        return json.loads(self.open(path, body, headers).text)


@pytest.fixture(scope="module")
def site(database, serve, new_folder):
    app = serve({**database("sqlite", SHOP).settings("shop", mcp_share="rows"),
                 "server": {"auth": "proxy", "admin_groups": "data-team"},
                 "access shop north": {"groups": "sales-north", "rows.customers": "region = 'north'"},
                 "access shop all": {"groups": "data-team"}})
    with contextlib.ExitStack() as started:
        yield Site(new_folder(), app, started)


def test_signing_in_leads_back_and_signing_out_ends_it(site):
    asked = "/ask/conversations?search=a%26b%20%C3%A9&after="
    ana = Visitor(site).sign_in("1001", asked)
    assert (ana.status, ana.at) == (200, site.url + asked)
    assert ana.who(**FORGED) == ["ana@example.com", "sales-north", "Équipe B"]
    assert f"{site.url}/ask/mcp" in ana.text
    assert ana.open("/oauth2/sign_out").text == "The site" and ana.who() == 401


def test_groups_decide_rows_and_privileges(site):
    ana, root, cy = (Visitor(site).sign_in(subject) for subject in ("1001", "1002", "1003"))
    assert [each.post("/ask/api/v1/sql/execute", COUNT, **FORGED).get("rows") for each in (ana, root, cy)] == [
        [[1]], [[3]], None]
    assert [each.open("/ask/operator").status for each in (ana, root)] == [403, 200]
    assert cy.who(**FORGED) == ["cy@example.com"]
    assert Visitor(site).sign_in("1004").who() == ["busy@example.com", *MANY]


@pytest.mark.parametrize("subject", ["1005", "1006"])
def test_another_domain_or_an_unverified_address_is_not_let_in(site, subject):
    stranger = Visitor(site).sign_in(subject)
    assert stranger.status >= 400 and stranger.who(**FORGED) == 401


def test_an_assistant_uses_a_key_which_follows_the_groups(site):
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "run_sql", "arguments": COUNT}}
    script = Visitor(site)
    assert script.post("/ask/mcp", call, **FORGED)["status"] == script.status == 401
    assert script.headers["WWW-Authenticate"].startswith("Bearer")
    assert script.post("/ask/mcp", call, Authorization="Bearer rowsay_wrong")["status"] == 401

    key = "Bearer " + Visitor(site).sign_in("1007").post("/ask/api/v1/keys", {"name": "Assistant"})["key"]
    result = script.post("/ask/mcp", call, Authorization=key)["result"]["structuredContent"]
    assert result["rows"] == [[1]] and result["link"].startswith(f"{site.url}/ask/answers/")

    moved = {"email": "mover@example.com", "groups": ["data-team"]}
    assert script.open(f"{site.provider}/users/1007", moved, method="PUT").status == 204
    assert "Your answer" in Visitor(site).sign_in("1007", result["link"]).text
    assert script.post("/ask/mcp", call, Authorization=key)["result"]["structuredContent"]["rows"] == [[3]]
