"""Save the README's picture of the real page in mid-quiz: `python -m benchmarks.screenshot`."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from sandbox import open_sandbox
from tests.contract.web_driver import WebDriver
from tests.world import World

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "pictures" / "page.png"
SCREEN = {"viewport": {"width": 1040, "height": 992}, "device_scale_factor": 1.5}


async def answer_to(asked, world):
    classmate = world.student("bob")
    await classmate.say("/quiz sample")
    return next(each.answer for each in await classmate.questions() if each.stem in asked.text)


async def main():
    with TemporaryDirectory() as folder:
        async with open_sandbox() as box, World(Path(folder), box) as world, WebDriver(**SCREEN) as web:
            await web.connect(world.tutor)
            [*_, asked] = await web.say("ada", "/quiz sample")
            option = web.page.locator("[data-action=option]", has_text=await answer_to(asked, world))
            await web.answers_to(option.click())
            await web.page.mouse.move(0, 0)
            await web.page.screenshot(path=PICTURE)
    print(PICTURE)


if __name__ == "__main__":
    asyncio.run(main())
