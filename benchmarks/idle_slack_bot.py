"""The baseline on Slack: a Bolt app that acknowledges each press and replies to it, and no more."""

import asyncio
import sys

from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_sdk.web.async_client import AsyncWebClient


async def main(bot_token, app_token, api_url):
    app = AsyncApp(client=AsyncWebClient(bot_token, base_url=api_url))

    @app.action("a")
    async def pressed(ack, respond):
        await ack()
        await respond("Got it", replace_original=False)

    await AsyncSocketModeHandler(app, app_token).start_async()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
