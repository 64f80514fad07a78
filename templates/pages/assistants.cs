<?cs # The account page's lines to paste into a client of MCP. ?><?cs
def:copy_lines(client) ?><button type="button" class="plain" data-copies="sql"><?cs call:icon("copy") ?><span>Copy</span><span
  class="unseen"> the lines for <?cs var:client ?></span></button><?cs /def ?>
<h2 id="assistants">Assistants</h2>
<p class="quiet">An assistant that speaks MCP can ask Rowsay as you, with your rights and limits. <?cs
  if:assistants.has_key ?>These lines hold your new key.<?cs else ?>Make a key above, and it is filled in here.<?cs /if ?>
  <?cs if:?assistants.without_rows ?>It gets no rows of <?cs var:assistants.without_rows ?>, but a link for you to the answer.<?cs /if ?></p>
<div class="clients">
  <details open>
    <summary>Claude Code <small>in a terminal</small></summary>
    <div class="query"><pre id="mcp-command">claude mcp add --transport http rowsay <?cs var:assistants.url ?> --header "Authorization: Bearer <?cs
      var:assistants.key ?>"</pre><?cs call:copy_lines("Claude Code") ?></div>
  </details>
  <details>
    <summary>Cursor and others <small>in mcp.json</small></summary>
    <div class="query"><pre id="mcp-json">{
  "mcpServers": {
    "rowsay": {
      "type": "http",
      "url": "<?cs var:assistants.url ?>",
      "headers": { "Authorization": "Bearer <?cs var:assistants.key ?>" }
    }
  }
}</pre><?cs call:copy_lines("Cursor") ?></div>
  </details>
  <details>
    <summary>VS Code <small>in mcp.json</small></summary>
    <div class="query"><pre id="mcp-vs-code">{
  "servers": {
    "rowsay": {
      "type": "http",
      "url": "<?cs var:assistants.url ?>",
      "headers": { "Authorization": "Bearer <?cs var:assistants.key ?>" }
    }
  }
}</pre><?cs call:copy_lines("VS Code") ?></div>
  </details>
  <details>
    <summary>Codex <small>in config.toml</small></summary>
    <div class="query"><pre id="mcp-toml">[mcp_servers.rowsay]
url = "<?cs var:assistants.url ?>"
http_headers = { Authorization = "Bearer <?cs var:assistants.key ?>" }</pre><?cs call:copy_lines("Codex") ?></div>
  </details>
</div>
