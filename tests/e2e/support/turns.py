"""Works a conversation's menus as a browser with no script does, and reads the answers through the API."""

import html
import re
from urllib.parse import urlencode

CHAT = "/api/v1/reasoning/chat"


class Turn:
    """An answer in a conversation: turn["rows"]."""

    def __init__(self, app, answer, headers=None):
        self.app, self.answer, self.headers = app, answer, headers
        self.path = f"/conversations/{answer['conversation_id']}"

    @classmethod
    def start(cls, app, headers=None, **body):
        reply = app.post(CHAT, body, headers)
        assert reply.status == 200, reply
        return cls(app, reply.json, headers)

    def __getitem__(self, key):
        return self.answer[key]

    def say(self, question):
        return Turn.start(self.app, self.headers, question=question, conversation_id=self["conversation_id"])

    def page(self, **query):
        reply = self.app.get(f"{self.path}?{urlencode({'turn': self['turn'], **query})}",
                             {"X-Rowsay-Part": "1", **(self.headers or {})})
        assert reply.status == 200, reply
        return reply.text

    def choices(self, **target):
        """What the menu of a piece (edit=) or of a figure (row=, column=) offers."""
        return [html.unescape(key) for key in re.findall(r'name="choice" value="([^"]*)"', self.page(**target))]

    def post(self, **fields):
        return self.app.post_form(self.path, {"answer": self["id"], **fields}, self.headers)

    def do(self, **fields):
        """The turn that a menu's form makes."""
        reply = self.post(**fields)
        assert reply.status == 303, re.findall(r'role="alert">([^<]*)', reply.text) or reply
        number = int(re.search(r"turn=(\d+)", reply.headers["Location"])[1])
        [answer] = self.app.get(f"/api/v1{self.path}?before={number + 1}&limit=1", self.headers)["turns"]
        assert answer["status"] == "answered", answer["text"]
        return Turn(self.app, answer, self.headers)
