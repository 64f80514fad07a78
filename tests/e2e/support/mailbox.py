"""A real SMTP server on loopback, aiosmtpd, that keeps what it receives."""

import email
import email.policy
import ssl

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from support.databases import PASSWORD
from support.processes import Port, output_of, wait_for

LOGIN = "rowsay"


def make_certificate(folder):
    """For 127.0.0.1. Returns the paths of the certificate and its key."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    output_of("openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-keyout", key, "-out", certificate,
              "-subj", "/CN=mail", "-addext", "subjectAltName=IP:127.0.0.1")
    return certificate, key


class Mailbox:
    """`tls` is "starttls", "implicit" or None. `refusals` maps an address to the replies that its next tries get.

    Its password is the databases', so that a test fails if Rowsay ever shows it.
    """

    def __init__(self, certificate, key, tls="starttls"):
        self.certificate, self.tls = certificate, tls
        self.messages, self.refusals, self.logins = [], {}, []
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate, key)
        options = {"starttls": {"tls_context": context, "require_starttls": True, "auth_required": True},
                   "implicit": {"ssl_context": context, "auth_require_tls": False},
                   None: {"auth_require_tls": False}}[tls]
        self._port = Port()
        self._server = Controller(self, "127.0.0.1", self._port.number, server_hostname="mail", ready_timeout=30,
                                  authenticator=self._authenticate, **options)
        self._server.start()

    def settings(self, **more):
        url = f"{'smtps' if self.tls == 'implicit' else 'smtp'}://127.0.0.1:{self._port.number}"
        return {"mail": {"url": url, "user": LOGIN, "password_env": "MAIL_PASSWORD", "from": "reports@shop.example",
                         **more}}

    @property
    def env(self):
        return {"MAIL_PASSWORD": PASSWORD, "SSL_CERT_FILE": self.certificate}

    def _authenticate(self, server, session, envelope, mechanism, given):
        self.logins.append(given.login)
        return AuthResult(success=(given.login, given.password) == (LOGIN.encode(), PASSWORD.encode()), handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.refusals.get(address):
            return self.refusals[address].pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        message.raw, [message.recipient] = envelope.content, envelope.rcpt_tos
        message.over_tls = server.transport.get_extra_info("ssl_object") is not None
        message.text, message.html = (message.get_body((kind,)).get_content() for kind in ("plain", "html"))
        self.messages.append(message)
        return "250 OK"

    def take(self, count=1):
        """Waits for that many messages, and takes all that have come, by their recipients."""
        wait_for(lambda: len(self.messages) >= count, f"{count} messages")
        taken, self.messages = self.messages, []
        return sorted(taken, key=lambda message: message.recipient)

    def close(self):
        self._server.stop()
        self._port.close()
