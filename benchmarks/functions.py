"""An async function that is slow and fails now and then: whether a run finishes, and what concurrency gains.

python benchmarks/functions.py [--prompts N] [--seconds S] [--failures SHARE]
"""

import argparse
import asyncio
import random
import time

from lm_eval_personality.backends.function import FunctionModel
from lm_eval_personality.design.prompts import Message, Prompt
from lm_eval_personality.harness.driver import Driver


def main(prompts: int, seconds: float, failures: float) -> None:
    async def application(_: list[Message]) -> str:
        await asyncio.sleep(seconds)
        if random.random() < failures:
            raise TimeoutError
        return "4"

    times = []
    for at_once in (1, 16):
        random.seed(0)
        driver, start = Driver(FunctionModel(application, num_concurrent=at_once), "application"), time.perf_counter()
        replies = driver.write([Prompt.asking(str(k), "") for k in range(prompts)], tokens=1)
        times.append(time.perf_counter() - start)
        print(f"{at_once} at once: {replies.count('4')} of {prompts} answered in {times[-1]:.1f} s")
    print(f"{times[0] / times[1]:.1f} times as fast")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prompts", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=0.1)
    parser.add_argument("--failures", type=float, default=0.05)
    main(**vars(parser.parse_args()))
