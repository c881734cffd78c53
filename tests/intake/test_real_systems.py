"""Downloads and exports from sites in other languages, with groups, and from quizzes."""

import csv
import io

import pytest

from gradecli.core.errors import GradeError
from gradecli.intake.dates import moment


def as_csv(*rows):
    written = io.StringIO()
    csv.writer(written).writerows(rows)
    return written.getvalue()


@pytest.mark.parametrize(
    "written",
    [
        "Mar 4, 2025 914 PM",
        "4 March, 2025 2114",
        "Tuesday, 4 March 2025, 9:14 pm",
        "4. März 2025 21:14",
        "4. Ma\u0308rz 2025 21:14",
        "4 mrt. 2025 21u14",
        "mardi 4 mars 2025, 21 h 14",
        "martes, 4 de marzo de 2025, 9:14 p. m.",
        "4 марта 2025 21:14",
        "2025年 3月 4日 21:14",
        "04.03.2025 21:14",
        "2025/03/04 9:14:00 PM GMT+1",
        "2025-03-04T21:14:00+01:00",
    ],
)
def test_one_moment_however_it_is_written(written):
    assert moment(written, day_first=True) == moment("2025-03-04 21:14", day_first=False) > 0


@pytest.mark.parametrize(
    ("earlier", "later", "flags"),
    [
        ("28 februari 2025 2114", "3 maart 2025 805", 0),
        ("28-02-2025 2114", "03-03-2025 805", 0),
        ("2-3-2025 900", "3-2-2025 900", 1),
    ],
)
def test_brightspace_dates(save, read, essay, earlier, later, flags):
    files = {f"71-9 - Ada Okafor - {earlier}/e.txt": f"Old. {essay}", f"71-9 - Ada Okafor - {later}/e.txt": essay}
    (work,) = read(save("download", files)).values()
    assert (work.id, len(work.flags), work.text == essay or bool(flags)) == ("71", flags, True)


def test_blackboard_in_another_language(save, read, essay):
    def receipt(student, typed, files):
        return (
            f"Naam: {student}\nOpdracht: E\n\nInzendingsveld:\n{typed}\n\nOpmerkingen:\nGeen.\n\nBestanden:\n{files}\n"
        )

    files = {
        "E_ao_poging_2025-03-03-21-14-09.txt": receipt("Ada Okafor (ao)", essay, "Geen."),
        "E_bl_poging_2025-03-03-21-14-09.txt": receipt("Bo Li (bl)", "Er is geen tekst.", "\tBestandsnaam: x.txt"),
        "x.txt": essay,
    }
    roster = "Efternamn,Förnamn,Användare,Student-ID,E [Poäng: 6] |48\nOkafor,Ada,ao,1,\nLi,Bo,bl,2,\nMoss,Cy,cm,3,\n"
    found = read(save("download", files), roster=save("grades.csv", roster))
    assert {id: (work.name, work.text, work.notes) for id, work in found.items()} == {
        "ao": ("Ada Okafor", essay, ()),
        "bl": ("Bo Li", essay, ()),
        "cm": ("Cy Moss", "", ()),
    }


def test_blind_marking_in_moodle_in_another_language(save, read, essay):
    download = save("download", {f"Участник_{id}_assignsubmission_file/e.txt": essay for id in (7, 8)})
    rows = [(f"Участник{id}", "Ответ", "", "6,00", "Да", "-", "-") for id in (7, 8, 9)]
    worksheet = as_csv(("Код", "Статус", "Оценка", "Максимум", "Изменяема", "Дата (ответ)", "Дата (оценка)"), *rows)
    found = read(download, roster=save("worksheet.csv", worksheet))
    assert {id: (work.name, work.status) for id, work in found.items()} == {
        "7": ("", None),
        "8": ("", None),
        "9": ("", "missing"),
    }


def test_online_text_in_a_translated_worksheet(save, read, essay):
    titles = ("Identifiant", "Nom complet", "Statut", "Note", "Note maximale", "Modifiable", "Modification (remise)")
    titles += ("Texte en ligne", "Modification (note)", "Commentaires")
    row = ("Participant7", "Ada Okafor", "Remis", "", "6,00", "Oui", "3 mars 2025, 10:00", essay, "-", essay[::-1])
    work = read(save("worksheet.csv", as_csv(titles, row)))["7"]
    assert (work.name, work.text) == ("Ada Okafor", essay)


def test_moodle_groups_have_a_row_each_that_names_the_members(save, read, essay):
    download = save("download", {"Owls_1_assignsubmission_file/e.txt": essay})
    people = [(1, "Cy Moss", "Foxes"), (2, "Ada Okafor", "Owls"), (3, "Bo Li", "Owls")]
    roster = as_csv(("Identifier", "Full name", "Group"), *((f"Participant {id}", *rest) for id, *rest in people))
    found = read(download, roster=save("worksheet.csv", roster))
    assert {id: work.status for id, work in found.items()} == {"Owls": None, "1": "missing"}
    assert found["Owls"].notes == ("The group work of Ada Okafor (2), Bo Li (3).",)


def test_members_of_canvas_groups_are_not_said_to_be_missing(save, read, essay):
    roster = save("grades.csv", 'Student,ID\n"Okafor, Ada",4412\n"Li, Bo",4413\n')
    found = read(save("groups", {"owls_4412_9001_e.txt": essay}), roster=roster)
    assert (found["4412"].name, found["4413"].status, "groups' files" in found.notes) == ("owls", "unreadable", True)
    assert read(save("alone", {"okaforada_4412_9001_e.txt": essay}), roster=roster)["4413"].status == "missing"


def test_canvas_quiz_uploads(save, read, essay):
    names = [
        "mller_zo4413_question_71_901_e.txt",
        "o-neil_bo4414_question_71_902_e.txt",
        "mller_zo4413_question_72_903_x.txt",
    ]
    download = save("download", dict.fromkeys(names, essay))
    with pytest.raises(GradeError, match=r'"71", "72".*--assignment'):
        read(download)
    assert list(read(download, assignment="71")) == ["4413", "4414"]


def test_a_moodle_quiz_in_another_language_with_attachments(save, read, essay):
    titles = ("Apellido(s)", "Nombre", "Correo", "Estado", "Comenzado el", "Finalizado", "Tiempo", "Calificación/6,00")

    def row(name, started, answer):
        return ("Li", name, f"{name}@example.org", "Fin", started, "-", "-", "-", f"Write about this: {essay}", answer)

    rows = [
        row("Bo", "2 de abril de 2025 9:00", f"{essay}Archivos adjuntos: mi plan.docx (14,2 KB), a.png (1 MB)"),
        row("Bo", "28 de marzo de 2025 9:00", f"Old. {essay}"),
        row("Cy", "2 de abril de 2025 9:00", "Archivos adjuntos: ensayo.pdf (900 bytes)"),
    ]
    bo, cy = read(save("quiz.csv", as_csv((*titles, "Pregunta 1", "Respuesta 1", ""), *rows))).values()
    assert (bo.name, bo.text, bo.notes[-1]) == ("Bo Li", essay, "Attached, and not read: mi plan.docx, a.png.")
    assert (cy.status, "attachment: ensayo.pdf" in cy.reason) == ("unreadable", True)


def test_a_brightspace_quiz_has_a_row_for_each_question(save, read, essay):
    titles = (
        "Org Defined ID,Username,FirstName,LastName,Attempt #,Attempt Start,Attempt End,Section #,Q #,Q Type,Q Title"
    )
    titles += ",Q Text,Bonus?,Difficulty,Answer,Answer Match,Score,Out Of"
    answers = [(10, 1, "WR", "Argue.", essay), (9, 1, "WR", "Argue.", "Old."), (10, 2, "MC", "Pick.", "Red")]
    answers += [(10, 3, "WR", "Reflect on it.", "I tried.")]
    rows = [
        ("S1", "ao", "Ada", "Okafor", attempt, "", "", "", number, kind, "", asked, "", 1, answer, "", 0, 6)
        for attempt, number, kind, asked, answer in answers
    ]
    assert read(save("one.csv", as_csv(titles.split(","), *rows[:3])))["S1"].text == essay
    both = save("two.csv", as_csv(titles.split(","), *rows))
    with pytest.raises(GradeError, match=r'1 "Argue\.", 3 "Reflect.*--assignment'):
        read(both)
    assert [read(both, assignment=wanted)["S1"].text for wanted in ("1", "reflect")] == [essay, "I tried."]


def test_canvas_and_microsoft_forms_attempts_in_other_languages(save, read, essay):
    titles = ("naam", "id", "sectie", "sectie_id", "ingeleverd", "poging", "71: Betoog", "6.0", "goed", "fout", "score")
    rows = [("Ada Okafor", 44, "A", 1, "2025-03-03 10:00", n, text, 0, 0, 0, 0) for n, text in ((2, essay), (1, "Old"))]
    assert [work.text for work in read(save("canvas.csv", as_csv(titles, *rows))).values()] == [essay]
    titles = ("ID", "Begintijd", "Tijd van voltooien", "E-mail", "Naam", "Betoog")
    rows = [
        (n, "1-1-2025 9:00", at, "a@example.org", "Ada", text)
        for n, at, text in ((1, "14-3-2025 9:00", essay), (2, "2-3-2025 9:00", "Old"))
    ]
    assert {id: work.text for id, work in read(save("forms.csv", as_csv(titles, *rows))).items()} == {
        "a@example.org": essay
    }


def test_an_ordinary_table_is_not_taken_for_a_worksheet(save, read, essay):
    rows = [(f"Student{n}", f"Name {n}", "done", essay, 6, "yes") for n in (1, 2)]
    found = read(save("class.csv", as_csv(("id", "name", "status", "text", "out of", "late"), *rows)))
    assert {id: work.text for id, work in found.items()} == {"Student1": essay, "Student2": essay}
