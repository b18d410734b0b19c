"""An analyst builds a shortlist in a real browser, on a phone's width, by keyboard."""

from django.conf import settings
from playwright.sync_api import expect

from tests.journeys.test_browser import page  # noqa: F401 - a fixture


def test_choose_dismiss_annotate_download_and_delete(live_server, call, page):  # noqa: F811
    name = settings.SESSION_COOKIE_NAME
    cookie = {"name": name, "value": call.analyst.cookies[name].value, "url": live_server.url}
    page.context.add_cookies([cookie])
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{live_server.url}/collaborations/shortlists/new/?corpus=rivers&group=RIVER")
    page.get_by_label("Grants").press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Lower the grants to 3")
    page.get_by_label("Grants").fill("2")
    page.get_by_label("Grants").press("Enter")
    expect(page.locator("h1")).to_contain_text("in all 3 member countries")

    page.get_by_role("button", name="Dismiss Ana Abara and Bir Bista").press("Enter")
    expect(page.get_by_role("button", name="Restore Ana Abara and Bir Bista")).to_be_visible()
    first = page.locator("ol.pairs li").first
    first.get_by_text("Add a note").press("Enter")
    first.get_by_role("textbox").fill("Glaciers\nand silt")
    first.get_by_role("button", name="Save the note").press("Enter")
    expect(first.locator(".note")).to_contain_text("Glaciers")
    expect(first).to_be_focused()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").first.press("Enter")
    assert b'"Glaciers\nand silt"' in download.value.path().read_bytes()

    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete the shortlist").press("Enter")
    expect(page.get_by_role("main")).to_contain_text("none yet")
