"""The chapter's last cells, on files as readers have them."""

import re
from io import StringIO

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_curve

from mlbook import training
from mlbook.chapters.your_own_data import penguins, runs
from needs import ROOT

PAGE = (ROOT / "book/practice/your-own-data.md").read_text("utf-8")
CELLS = re.findall(r"(?s)```{code-cell} python\n(.*?)```", PAGE)
INVENTORY, READ, CONVERT, SCORE = (
    next(cell for cell in CELLS if phrase in cell)
    for phrase in ("def inventory", "written = ", "def as_numbers", "by_class = ")
)
SETTINGS = {"target": "sold", "is_quantity": False, "group": None}
SETTINGS |= {"numbers": ["size"], "categories": ["town"]}
SETTINGS |= {"gaps": {}, "decimal": ".", "thousands": None}


def houses():
    rng = np.random.default_rng(0)
    size = rng.normal(80, 20, 120).round(1)
    return pd.DataFrame(
        {
            "id": [f"H{i}" for i in range(120)],
            "size": np.where(np.arange(120) % 15, size, np.nan),
            "town": ["Ayr", "Rye", None] * 39 + ["Ayr", "Rye", "Only once"],
            "price": 2 * size + rng.normal(0, 5, 120).round(1),
            "sold": np.where(size > 80, "yes", "no"),
        }
    )


def read(text, arguments="", **settings):
    """Run the cells that read a file, changed only as the page tells the reader to."""
    names = vars(penguins) | vars(training) | SETTINGS | settings
    names |= {"np": np, "mine": StringIO(text)}
    exec(INVENTORY.partition("raw = ")[0], names)
    cell = READ.replace("penguin_file()", "mine")
    exec(cell.replace("(file,", f"(file, {arguments}"), names)
    exec(CONVERT, names)
    return names


def study(table, arguments="", **settings):
    text = table if isinstance(table, str) else table.to_csv(index=False)
    names = read(text, arguments, **settings)
    exec(SCORE, names)
    return names


@pytest.mark.slow
def test_a_european_export_gives_the_clean_tables_result():
    text = "Sales\n" + houses().to_csv(sep=";", decimal=",", index=False)
    layout = 'sep=";", skiprows=1,'
    assert study(text, layout, decimal=",")["lead"] == study(houses())["lead"]
    with pytest.raises(ValueError, match=r"Column 'size'.*`decimal`"):
        study(text, layout)


@pytest.mark.parametrize("left_over", [{"group": "Sex"}, {"gaps": {"Sex": ["NA"]}}])
def test_a_setting_that_names_no_column_is_shown_the_real_ones(left_over):
    with pytest.raises(ValueError, match=r"name 'Sex', but .*'town'"):
        study(houses(), **left_over)


@pytest.mark.parametrize("word", ["NA", "None", "null", "N/A", "nan"])
def test_a_word_that_pandas_takes_for_a_gap_stays_a_category_and_a_class(word):
    found = study(houses().replace({"Ayr": word, "no": word}))
    assert (found["X"]["town"] == word).sum() == 40
    assert found["X"]["town"].isna().sum() == 39
    assert found["by_class"]["rows"].to_dict() == {
        word: (houses()["sold"] == "no").sum(),
        "yes": (houses()["sold"] == "yes").sum(),
    }


def test_na_among_numbers_is_named_and_then_is_a_gap_in_that_column_alone():
    text = "size,town,sold\nNA,NA,NA\n,,\n-999,None,yes\n2.5,-999,no\n"
    with pytest.raises(ValueError, match=r"Column 'size' holds 'NA'.*`gaps`"):
        read(text)
    table = read(text, gaps={"size": ["NA", "-999"]})["table"]
    np.testing.assert_array_equal(table["size"], [np.nan, np.nan, np.nan, 2.5])
    assert table["town"].fillna("gap").tolist() == ["NA", "gap", "None", "-999"]
    assert table["sold"].fillna("gap").tolist() == ["NA", "gap", "yes", "no"]


@pytest.mark.parametrize(
    ("decimal", "thousands"), [(",", "."), (".", ","), (",", " "), (".", "'")]
)
def test_thousands_are_read_and_touch_no_other_column(decimal, thousands):
    marks = str.maketrans(".,", decimal + thousands)
    sizes = [3750.5, -1234567.125, 12.0]
    rows = [f"{f'{size:,}'.translate(marks)};007;1.100;01.11.2020" for size in sizes]
    text = "\n".join(["size;town;sold;day", *rows])
    table = read(text, 'sep=";",', decimal=decimal, thousands=thousands)["table"]
    assert table["size"].tolist() == sizes
    assert table.iloc[0, 1:].tolist() == ["007", "1.100", "01.11.2020"]


@pytest.mark.parametrize("value", ["01.11.2020", "39.1", "0.125", "1234.567", "inf"])
def test_what_only_resembles_a_number_with_thousands_is_named(value):
    text = f"size;town;sold\n3.750;Ayr;yes\n{value};Rye;no\n"
    with pytest.raises(ValueError, match=f"Column 'size' holds '{value}'"):
        read(text, 'sep=";",', decimal=",", thousands=".")


def test_a_spare_separator_shifts_no_column_and_a_spare_value_is_refused():
    table = read("size,town,sold\n1,Ayr,yes,\n2,Rye,no,\n")["table"]
    assert table.iloc[1].tolist() == [2, "Rye", "no"]
    with pytest.raises(ValueError, match="line 3"):
        read("size,town,sold\n1,Ayr,yes\n2,Rye, Sussex,no\n")


def test_a_quantity_beats_its_baseline_and_dropped_rows_are_counted(capsys):
    table = houses()
    table.loc[:2, "price"] = np.nan
    assert (
        study(table, target="price", is_quantity=True, categories=[])["lead"].high < 0
    )
    assert "3 rows have no 'price'" in capsys.readouterr().out


def test_a_rare_class_is_reported_or_named():
    table = houses()
    table.loc[5, "sold"] = "withdrawn"
    assert study(table)["by_class"].loc["withdrawn"].tolist() == [1, 0]
    with pytest.raises(ValueError, match="column 'sold'"):
        study(table.replace({"yes": "no"}))


def test_a_column_in_the_wrong_place_is_named():
    with pytest.warns(UserWarning, match="Column 'id' .* identifier"):
        study(houses(), numbers=[], categories=["id"])
    for settings, said in [
        ({"numbers": ["id"]}, "Column 'id'"),
        ({"categories": ["sold"]}, "Column 'sold'"),
        ({"is_quantity": True}, "Column 'sold'"),
        ({"target": "price"}, "Column 'price'.*is_quantity"),
        ({"group": "town"}, "column 'town'"),
    ]:
        with pytest.raises(ValueError, match=said):
            study(houses(), **settings)


def test_the_experiments_intervals_are_the_bootstraps():
    _, *ends = training.bootstrap_interval(np.arange(200) < 170)
    np.testing.assert_allclose(runs.endless_bootstrap(170, 200), ends, atol=0.006)


def test_the_roc_curve_is_scikit_learns():
    labels, scores = np.random.default_rng(0).normal(size=(2, 50)).round(1)
    theirs = roc_curve(labels > 0, scores, drop_intermediate=False)[:2]
    np.testing.assert_allclose(runs.roc_points(labels > 0, scores), theirs)
