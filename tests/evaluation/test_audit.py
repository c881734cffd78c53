from dataclasses import replace

import openpyxl
import pytest

from gradecli.core.errors import GradeError
from gradecli.core.rubrics import BUILT_IN
from gradecli.evaluation.audit import (
    Suspect,
    label_suspicion,
    mark_suspicion,
    rank_disagreements,
    read_corrections,
    write_audit_sheet,
)
from gradecli.text.fingerprint import text_hash

TRAITS, POLITENESS = BUILT_IN["traits"].criteria, BUILT_IN["politeness"].criteria


def suspect(number, criterion="overall", human=1, system=4, suspicion=0.99, text="Some text."):
    return Suspect(
        id=f"{number:03}",
        text=text,
        text_hash=f"{number:012}",
        criterion=criterion,
        human=human,
        system=system,
        suspicion=suspicion,
    )


def fill(path, sheet="Second marking", **cells):
    workbook = openpyxl.load_workbook(path)
    for cell, value in cells.items():
        workbook[sheet][cell] = value
    workbook.save(path)


def rows(path, sheet="Second marking"):
    return list(openpyxl.load_workbook(path)[sheet].iter_rows(min_row=4, values_only=True))


@pytest.fixture
def audit(tmp_path):
    suspects = [suspect(1), suspect(2, "word_choice"), suspect(1, "word_choice")]
    return write_audit_sheet(tmp_path / "audit.xlsx", suspects, TRAITS)


def test_only_confident_disagreements_are_listed_most_suspicious_first():
    candidates = [suspect(1, suspicion=0.92), suspect(2, suspicion=0.5), suspect(3), suspect(4, human=4)]
    assert [each.id for each in rank_disagreements(candidates)] == ["003", "001"]


def test_suspicion_grows_with_distance_and_shrinks_with_the_models_own_error():
    assert mark_suspicion(4, 3.6, 0.6) == 0
    assert mark_suspicion(4, 3, 0.6) < 0.9 < mark_suspicion(5, 3, 0.6)
    assert mark_suspicion(5, 3, 1.5) < 0.9
    assert mark_suspicion(1, 3, 0.6) == mark_suspicion(5, 3, 0.6)
    assert label_suspicion("polite", {"impolite": 0.97, "polite": 0.03}) == 0.97


def test_each_text_is_marked_once_without_sight_of_the_earlier_marks(audit):
    assert rows(audit) == [
        (1, "001", "Some text.", "Overall\nWord choice", None, None, None, "000000000001"),
        (2, "002", "Some text.", "Word choice", None, None, None, "000000000002"),
    ]
    assert rows(audit, "Disagreements")[0][:6] == (1, "001", "Overall", 1, 4, 0.99)


def test_second_marks_come_back_by_hash_and_criterion(audit):
    assert read_corrections(audit) == {}
    fill(audit, E4=4, F4="3,5", F5=" 2 ")
    assert read_corrections(audit) == {
        "000000000001": {"overall": 4, "word_choice": 3.5},
        "000000000002": {"word_choice": 2},
    }


def test_texts_that_were_sorted_away_from_their_hashes_are_refused(tmp_path):
    texts = ["Plant trees.", "Build a pool."]
    suspects = [
        replace(suspect(at, "politeness", "polite", "impolite"), text=text, text_hash=text_hash(text))
        for at, text in enumerate(texts)
    ]
    path = write_audit_sheet(tmp_path / "a.xlsx", suspects, POLITENESS)
    fill(path, C4=texts[1], C5=texts[0], E4="polite")
    with pytest.raises(GradeError, match="sorted only some"):
        read_corrections(path)


def test_labels_come_back_in_their_own_spelling(tmp_path):
    path = write_audit_sheet(tmp_path / "a.xlsx", [suspect(1, "politeness", "polite", "impolite")], POLITENESS)
    fill(path, E4="Impolite ")
    assert read_corrections(path) == {"000000000001": {"politeness": "impolite"}}


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"E4": 7}, "Row 4 .* has .7., which is not a mark for Overall. Give 1 to 6"),
        ({"F5": "good"}, "Row 5 .* has .good., which is not a mark for Word choice"),
        ({"E9": 3}, "Row 9 .* no text hash"),
        ({"H3": None}, "has lost its 'Text hash' column"),
        ({"E4": 3, "E5": 4, "H5": "000000000001"}, "Row 5 .* another mark"),
    ],
)
def test_a_mistake_in_the_sheet_is_named(audit, cells, message):
    fill(audit, **cells)
    with pytest.raises(GradeError, match=message):
        read_corrections(audit)


def test_a_newer_format_and_other_files_are_refused(audit, tmp_path):
    fill(audit, "About", B5=2)
    with pytest.raises(GradeError, match="newer version"):
        read_corrections(audit)
    openpyxl.Workbook().save(tmp_path / "other.xlsx")
    (tmp_path / "broken.xlsx").write_text("id,text")
    for name in ("other.xlsx", "broken.xlsx"):
        with pytest.raises(GradeError, match="not a second-marking workbook"):
            read_corrections(tmp_path / name)


def test_a_sheet_that_was_filled_in_is_never_replaced(audit):
    assert write_audit_sheet(audit, [suspect(1)], TRAITS) == audit
    fill(audit, E4=4)
    assert write_audit_sheet(audit, [suspect(2)], TRAITS).name == "audit-2.xlsx"
    assert read_corrections(audit) == {"000000000001": {"overall": 4}}


def test_a_long_text_runs_on_in_further_rows(tmp_path):
    text = "\n\n".join(" ".join(f"word{number}" for number in range(300)) for _ in range(20))
    path = write_audit_sheet(tmp_path / "a.xlsx", [suspect(1, text=text)], TRAITS)
    assert " ".join(row[2] for row in rows(path)).split() == text.split()
    fill(path, E6=2)
    assert read_corrections(path) == {"000000000001": {"overall": 2}}


@pytest.mark.parametrize("text", ["=1+1", "<r><t>bold & broken</r>", "<r>x</r>", "http://example.com"])
def test_text_stays_text(tmp_path, text):
    path = write_audit_sheet(tmp_path / "a.xlsx", [suspect(1, text=text)], TRAITS)
    cell = openpyxl.load_workbook(path)["Second marking"]["C4"]
    assert (cell.value.strip(), cell.data_type) == (text, "s")
