"""The page in headless Chromium."""

import shutil

import pytest

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=60_000)  # kernels may have to be compiled


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser, server):
    """Fails the test on a script error, or on a request to another host."""
    page, faults = browser.new_page(base_url=server.url), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda sent: sent.url.startswith(server.url) or faults.append(sent.url))
    yield page
    page.close()
    assert not faults


def test_markup_in_documents_and_queries_stays_text(page, server):
    page.goto("/")
    page.get_by_label("Query").fill('perro <img src=x onerror="window.ran=1"> perrro')
    page.get_by_label("Explain").check()
    expect(page.locator(".hit .text").first).to_contain_text("<script>window.ran=1</script> &amp;")
    expect(page.locator(".hit .text mark").last).to_have_text("dog")  # after an astral character
    page.locator(".hit a").first.click()
    (stored,) = server.index.documents(["<i>a/b?c#d&e</i>"])
    expect(page.locator("dialog .text")).to_have_text(stored.text)
    expect(page.locator("dialog .facts")).to_contain_text("<u>file</u>")
    assert page.locator(":is(main, dialog) :is(img, script, b, i, u)").count() == 0
    assert page.evaluate("window.ran") is None


def test_everything_works_by_keyboard(page):
    page.goto("/")
    expect(page.get_by_label("Query")).to_be_focused()
    page.keyboard.type("huelga\n")
    expect(page.locator(".hit h3")).to_have_text(["Rail strike"])
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("dialog h2")).to_have_text("Rail strike")
    page.keyboard.press("Escape")
    expect(page.locator(".hit a")).to_be_focused()
    page.keyboard.press("/")
    expect(page.get_by_label("Query")).to_be_focused()
    chip = page.locator('[id="en:huelga=strike"]')
    chip.press("Space")
    expect(chip).to_have_attribute("aria-pressed", "false")
    expect(chip).to_be_focused()


def test_corrections_are_in_the_address(page):
    titles = page.locator(".hit h3")
    page.goto("/?q=huelga+lobo")
    page.locator('[id="en:huelga=strike"]').click()
    expect(titles).to_have_text(["الذئب"])
    page.get_by_label("Your own translation of lobo").fill("unemployment")
    page.keyboard.press("Enter")
    expect(titles).to_have_text(["Fewer jobless"])
    page.reload()
    expect(titles).to_have_text(["Fewer jobless"])
    page.go_back()
    expect(titles).to_have_text(["الذئب"])
    page.locator('[id="en:huelga=strike"]').click()
    expect(titles).to_have_count(2)


def test_dates_pages_clusters_and_export(page):
    page.goto("/?q=río+huelga")
    page.get_by_text("Next").click()
    expect(page.get_by_role("status")).to_have_text("Results 11–15 of 15")
    page.get_by_label("Group").check()
    expect(page.locator(".cluster .hit")).to_have_count(15)
    page.get_by_label("Since").fill("2024-06-01")
    expect(page.locator(".hit h3")).to_have_text(["Rail strike"])
    with page.expect_download() as download:
        page.get_by_text("Export CSV").click()
    assert len(download.value.path().read_text().splitlines()) == 2


def test_help_with_reading_and_spelling(page):
    page.goto("/?q=huelag&gloss=1")
    page.locator("#suggestion a").click()
    expect(page.locator(".text ruby").first).to_have_text("traintren")
    page.get_by_label("Translate", exact=True).check()
    expect(page.locator(".translated").last).to_have_text("THE TRAIN STRIKE GOES ON.")


def test_an_error_is_shown(page):
    page.goto("/?q=río&since=2025&until=2024")
    expect(page.get_by_role("status")).to_contain_text("end before they start")


def test_a_phone_and_right_to_left_text(page):
    page.set_viewport_size({"width": 340, "height": 700})
    page.goto("/?q=lobo+perro+" + "x" * 80)
    expect(page.locator(".text", has_text="wolf")).to_have_css("direction", "rtl")
    expect(page.locator(".text", has_text="dog")).to_have_css("direction", "ltr")
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
