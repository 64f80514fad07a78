"""Makes calls with the official SDK, and prints what it made of the replies. Its one argument is a job in JSON."""

import asyncio
import json
import sys

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client


async def main(job):
    steps = []

    async def note_progress(progress, total, message):
        steps.append(message)

    async with httpx2.AsyncClient(headers=job.get("headers"), timeout=60, trust_env=False) as http:
        server = (streamable_http_client(job["url"], http_client=http) if "url" in job
                  else StdioServerParameters(command=job["command"][0], args=job["command"][1:], env=job["env"]))
        async with Client(server, mode=job["mode"]) as client:
            tools = (await client.list_tools()).tools
            results = [await client.call_tool(name, arguments, progress_callback=note_progress)
                       for name, arguments in job["calls"]]
            print(json.dumps({"revision": client.protocol_version, "server": client.server_info.name,
                              "read_only": {tool.name: tool.annotations.read_only_hint for tool in tools},
                              "results": [result.model_dump(mode="json") for result in results], "steps": steps}))


asyncio.run(main(json.loads(sys.argv[1])))
