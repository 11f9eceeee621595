import numpy as np
import pandas as pd
from playwright.sync_api import expect


def test_a_time_series_is_named_and_one_click_tests_on_its_latest_rows(visit, tmp_path):
    random = np.random.RandomState(0)
    table = pd.DataFrame({"day": pd.date_range("2024-01-01", periods=200)})
    table["wind"] = (np.sin(np.arange(200) / 4) + random.normal(0, 0.1, 200)).round(2)
    table["price"] = (3 * table.wind + random.normal(0, 0.3, 200)).round(2)
    table.to_csv(path := tmp_path / "prices.csv", index=False)
    visitor = visit()
    page = visitor.open().page
    page.locator("input[type=file]").set_input_files(path)
    expect(visitor.stage).to_have_attribute("data-rows", "160")
    page.get_by_role("link", name="Results", exact=True).click()
    gaps, unseen = page.get_by_text("fills gaps"), page.get_by_text("never seen")
    expect(gaps).to_be_visible()

    visitor.button("Test on the latest rows").click()
    expect(gaps).to_be_hidden()
    visitor.button("Train to the end").click()
    expect(unseen).to_be_visible()
    assert "split=last" in page.url

    page.get_by_role("button", name="Go to the best epoch").click()
    expect(page.get_by_text("flattering")).to_be_visible()
    heading = page.get_by_role("heading", name="Results for")
    best = heading.inner_text()
    page.wait_for_selector("[data-testid=stApp][data-test-script-state=notRunning]")
    page.reload()
    expect(heading).to_have_text(best)
    expect(page.get_by_text("flattering")).to_be_visible()
    expect(unseen).to_be_hidden()
