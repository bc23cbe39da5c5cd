"""Pages in headless Chromium, and what a reader would find wrong with them."""

import hashlib
import shutil
import subprocess
import tarfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote, urlparse

import pytest

SCREENS = {1280: 800, 390: 844}
AXE, AXE_SHA256 = "axe-core@4.14.1", "29348999450cdf2849a8e70b7912fc2da85a849da39c0d0d5394f51d4a9ed95c"
_FAULTS = (Path(__file__).parent / "page_faults.js").read_text()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    if not (program := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@cache
def axe_source():
    if not shutil.which("npm"):
        pytest.skip("npm, which fetches axe-core, is not installed")
    with TemporaryDirectory() as folder:
        subprocess.run(["npm", "pack", "--silent", "--ignore-scripts", AXE], cwd=folder, check=True, timeout=180)
        with tarfile.open(next(Path(folder).glob("*.tgz"))) as package:
            source = package.extractfile("package/axe.min.js").read()
    assert hashlib.sha256(source).hexdigest() == AXE_SHA256
    return source.decode()


@contextmanager
def opened(browser, path, width=390):
    """The page may ask for nothing but files beside it, and nothing may fail."""
    page, trouble = browser.new_page(viewport={"width": width, "height": SCREENS[width]}, offline=True), []
    page.on("request", lambda request: request.url.startswith(("data:", "file:")) or trouble.append(request.url))
    for event in ("pageerror", "dialog", "console"):
        page.on(event, trouble.append)
    page.goto(path.as_uri())
    yield page
    assert not trouble and page.title() != "hacked"
    page.close()


def faults(page):
    """With everything unfolded: content that is cut off, text that is too small, and links that lead nowhere."""
    found = page.evaluate(_FAULTS)
    for address in page.eval_on_selector_all("a:not([download])", "links => links.map(link => link.href)"):
        parts = urlparse(address)
        if not (Path(unquote(parts.path)).is_file() if parts.scheme == "file" else parts.netloc == "arxiv.org"):
            found.append(f"broken link: {address}")
    return found


def barriers(page):
    """What axe-core calls serious or critical. A table's later rows are like its first, and take minutes."""
    page.evaluate(axe_source())
    return page.evaluate("""async () => {
        document.querySelectorAll("details").forEach(fold => fold.open = true);
        document.querySelectorAll("details tbody tr:nth-child(n + 3)").forEach(row => row.remove());
        const {violations} = await axe.run({resultTypes: ["violations"]});
        return violations.filter(found => ["serious", "critical"].includes(found.impact))
            .map(found => `${found.id}: ${found.nodes[0].html.slice(0, 120)}`);
    }""")


def downloaded(page, ending):
    """The name and content of the first file whose name ends so."""
    with page.expect_download() as download:
        page.locator(f"a[download$='{ending}']").first.dispatch_event("click")
    return download.value.suggested_filename, Path(download.value.path()).read_bytes()
