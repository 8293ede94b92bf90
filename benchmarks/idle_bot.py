"""The baseline for speed: a discord.py bot that answers each interaction with a button, and no more."""

import sys

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)


@client.event
async def on_interaction(interaction):
    view = discord.ui.View(timeout=None).add_item(discord.ui.Button(label="A", custom_id="a"))
    view.stop()
    await interaction.response.send_message("Question", view=view)


if __name__ == "__main__":
    token, Route.BASE, gateway = sys.argv[1:]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    client.run(token, log_handler=None)
