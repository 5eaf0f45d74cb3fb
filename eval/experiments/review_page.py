"""Times the opening of a review page in Chromium, and can take its picture.

python -m framecast.eval.experiments.review_page PAGE [PICTURE [SEARCH]]
"""

import shutil
import statistics
import sys
import time
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

RUNS = 5


def opened(browser: Browser, path: str) -> tuple[Page, float, float]:
    """A new tab with the page, and the seconds by the clock and of the tab's CPU until it showed a sentence."""
    page = browser.new_page(viewport={"width": 1360, "height": 580}, device_scale_factor=1.5)
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable")
    start = time.perf_counter()
    page.goto(Path(path).resolve().as_uri())
    page.wait_for_selector(".cursor")
    clock = time.perf_counter() - start
    metrics = {metric["name"]: metric["value"] for metric in tools.send("Performance.getMetrics")["metrics"]}
    return page, clock, metrics["ProcessTime"]


def main(path: str, picture: str | None = None, search: str = "") -> None:
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        pages, clock, cpu = zip(*(opened(browser, path) for _ in range(RUNS)), strict=True)
        print(f"median of {RUNS}: {statistics.median(clock):.2f} s, of which {statistics.median(cpu):.2f} s of CPU")
        if picture:
            page = pages[-1]
            page.locator(".item", has_text=search).first.click()
            page.locator(".target-side mark.target .word").first.hover()
            page.screenshot(path=picture)


if __name__ == "__main__":
    main(*sys.argv[1:])
