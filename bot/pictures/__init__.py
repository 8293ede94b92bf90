"""Pictures as PNG. What is drawn is users' text, so only a worker draws: see `bot.worker.pictures`."""
