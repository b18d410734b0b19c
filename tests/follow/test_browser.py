"""An analyst builds a question in a real browser, on a phone's width, by keyboard."""

from django.conf import settings
from playwright.sync_api import expect

from tests.follow.test_questions import viewer  # noqa: F401 - a fixture
from tests.journeys.test_browser import PATIENCE, page  # noqa: F401 - a fixture


def test_pick_step_narrow_edit_and_correct(live_server, viewer, page):  # noqa: F811
    name, errors = settings.SESSION_COOKIE_NAME, []
    page.on("pageerror", errors.append)
    page.context.add_cookies(
        [{"name": name, "value": viewer.cookies[name].value, "url": live_server.url}]
    )
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{live_server.url}/influencers/questions/?corpus=rivers")
    field, query = page.get_by_label("Name, title or DOI"), page.get_by_label("As a query")
    field.press_sequentially("chakm")
    expect(page.get_by_role("option", name="Chaya Chakma")).to_be_visible(timeout=PATIENCE)
    field.press("ArrowDown")
    field.press("Enter")
    page.get_by_role("link", name="Followers", exact=True).press("Enter")
    expect(page.locator("h1")).to_have_text("This corpus holds 3 people citing Chaya Chakma.")
    expect(page.locator("#follow-graph[data-drawn]")).to_contain_text(
        "Dana Dunne", timeout=PATIENCE
    )

    page.get_by_text("Narrow or combine").press("Enter")
    page.get_by_label("Country or group").select_option("SAARC")
    page.get_by_role("button", name="Keep only those").press("Enter")
    expect(page.locator("h1")).to_contain_text("2 people in SAARC citing Chaya Chakma")
    expect(page.locator("tbody tr")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    query.fill(f"papres({query.input_value()})")
    query.press("Enter")
    expect(page.locator("mark")).to_have_text("papres")
    page.get_by_role("alert").get_by_role("link", name="papers", exact=True).press("Enter")
    expect(page.locator("h1")).to_contain_text("4 papers by")
    assert errors == []
