"""The tutor on Slack."""

import logging
from contextlib import AsyncExitStack

from adapters.pace import Pace
from adapters.slack import api, setup
from adapters.slack.connection import IsConnected, listening
from adapters.slack.desk import Desk
from bot.chat import Account, Platform, Reply, Room, Tutor

log = logging.getLogger(__name__)

_DELIVERIES_A_SECOND = 4  # a workspace may post several hundred a minute, live replies included


class SlackAdapter:
    platform = Platform.SLACK

    def __init__(self, tutor: Tutor, *, bot_token: str, app_token: str, api_url: str = "") -> None:
        self.workspace: str | None = None
        self._pace = Pace(_DELIVERIES_A_SECOND)
        self._tutor = tutor
        self._bot_token, self._app_token, self._api_url = bot_token, app_token, api_url
        self._desk: Desk | None = None
        self._is_connected: IsConnected | None = None
        self._running = AsyncExitStack()

    async def start(self) -> None:
        async with AsyncExitStack() as starting:
            session = await starting.enter_async_context(api.new_session())
            client = api.new_client(self._bot_token, self._api_url, session)
            me = await setup.sign_in(client)
            if me.missing_scopes:
                log.warning("%s", me.scope_advice)
            self.workspace, self._desk = me.team, Desk(self._tutor, client, session, me)
            starting.push_async_callback(self.idle)  # once the socket has closed: replies do not need it
            socket = listening(client, me, self._app_token, self._desk.listeners)
            self._is_connected = await starting.enter_async_context(socket)
            self._running = starting.pop_all()

    async def stop(self) -> None:
        await self._running.aclose()
        self._desk = None

    async def is_connected(self) -> bool:
        return self._is_connected is not None and await self._is_connected()

    async def idle(self) -> None:
        """Return once every request in hand has been answered."""
        if self._desk:
            await self._desk.in_flight.drain()

    async def deliver(self, to: Account | Room, reply: Reply, key: str, *, again: bool = False) -> str | None:
        if self._desk is None:
            raise ConnectionError("The Slack adapter is not running")
        if not reply.live:
            await self._pace.wait()
        return await self._desk.deliver(to, reply, key, again=again)
