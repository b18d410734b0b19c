"""From an empty data folder to the dashboards, in a real browser, on the real servers."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from apps.simulations.corpora import write_benchmark
from tests.exports import zipped

PASSWORD = "silt-and-floods"
PATIENCE = 180_000  # milliseconds
QUIET_BROWSER = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture
def page():
    browser_path = next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )
    if browser_path is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("The browser journey needs chromium or google-chrome on PATH.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=browser_path, args=QUIET_BROWSER)
        yield browser.new_page(viewport={"width": 1280, "height": 900})
        browser.close()


def open_dashboard(page, name, chart):
    page.get_by_role("navigation", name="Pages", exact=True).get_by_role("link", name=name).click()
    expect(page.locator(f"#{chart}[data-drawn]")).to_be_visible(timeout=PATIENCE)
    page.set_viewport_size({"width": 390, "height": 800})
    page.wait_for_function("document.documentElement.scrollWidth <= 390")
    page.set_viewport_size({"width": 1280, "height": 900})


def test_sign_in_upload_watch_progress_and_read_each_dashboard(program, page, tmp_path):
    written = write_benchmark(tmp_path / "exports", 2000)
    first, *others = written.files
    (tmp_path / "rest.zip").write_bytes(zipped({file.name: file.read_bytes() for file in others}))
    errors, requests = [], []
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", errors.append)
    page.on("request", lambda request: requests.append(request.url))

    with program.up("--no-demo") as site:
        page.goto(site.setup_link)
        page.get_by_label("Username").fill("amina")
        for box in page.locator("[type=password]").all():
            box.fill(PASSWORD)
        page.get_by_role("button", name="Create and sign in").click()
        page.locator(".menu summary").click()
        page.get_by_role("button", name="Sign out").click()
        page.get_by_label("Username").fill("amina")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").click()

        page.get_by_role("main").get_by_role("link", name="Upload exports").click()
        page.get_by_label("Files").set_input_files([first, tmp_path / "rest.zip"])
        page.get_by_label("Name of the new corpus").fill("Monsoon")
        page.get_by_role("button", name="Upload and import").click()
        expect(page.get_by_role("progressbar")).to_be_visible()
        expect(page.locator("#totals")).to_contain_text("2,000 papers", timeout=PATIENCE)

        page.get_by_role("link", name="Open the dashboards").click()
        page.wait_for_load_state()
        page.goto(f"{page.url}&group=SAARC")
        open_dashboard(page, "Collaborations", "best-pairs")
        expect(page.locator("h1")).to_contain_text("partnership across borders in SAARC")
        expect(page.locator("#pairs-table tbody tr")).to_have_count(20)
        open_dashboard(page, "Network", "co-authorship-map")
        assert page.locator("#co-authorship-map .point").count() > 100
        open_dashboard(page, "Countries", "country-map")
        expect(page.locator("#country-map .plot")).to_contain_text("India")
        open_dashboard(page, "Overview", "papers-by-year")
        open_dashboard(page, "Influencers", "influence-leaders")
        with page.expect_download() as download:
            page.get_by_role("button", name="Download the chart as SVG").first.click()
        leader = page.locator("#authors-table tbody td a").first.inner_text()
        assert leader in download.value.path().read_text()

        page.get_by_label("Up to").select_option("2020")
        page.get_by_label("Scope").get_by_role("button", name="Apply").click()
        page.get_by_role("button", name="Compute").click()
        expect(page.locator("#influence-leaders[data-drawn]")).to_be_visible(timeout=PATIENCE)
        papers = page.locator('#authors-table [data-label="Papers"]').first.inner_text()
        page.locator("#influence-leaders .point").first.click(force=True)
        expect(page.get_by_role("main")).to_contain_text(f"has {papers} papers in this corpus")
        expect(page.locator("#ranks")).to_contain_text("by current influence")

        page.goto(f"{site.address}/api/v1/docs/")
        expect(page.get_by_text("/api/v1/analyses/rankings/authors/")).to_be_visible()

    assert errors == []
    assert [url for url in requests if not url.startswith((site.address, "data:", "blob:"))] == []
