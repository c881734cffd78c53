"""What an evaluation shows, and in what order."""

from collections.abc import Iterator

from gradecli.core import wording
from gradecli.core.rubrics import Criterion
from gradecli.evaluation.figures import Evaluation, counted_work, left_out
from gradecli.evaluation.measures.fairness import Fairness
from gradecli.evaluation.presentation import label_tables, mark_tables
from gradecli.evaluation.presentation.figure_table import Cell, Column, FigureTable, confusion_table
from gradecli.marking.uncertainty import steps_counted_right

ROUTING = "Routing"


def introduction(evaluation: Evaluation) -> list[str]:
    info, counts = evaluation.info, evaluation.counts
    judged = counted_work(counts.judged, info)
    columns = [header for figures in evaluation.criteria for header in figures.human_columns]
    measured = {figures.criterion.name for figures in evaluation.criteria}
    unmarked = [criterion.name for criterion in info.rubric.criteria if criterion.name not in measured]
    lists = {
        "Human marks from": columns,
        "Criteria not judged": unmarked,
        "Rows not judged": left_out(counts),
    }
    return [
        f"Judged {judged} with the {info.rubric.name} rubric ({wording.scale_of_run(info)}).",
        f"Model: {info.model} ({info.model_checksum})   Device: {info.device}",
        *(f"{title}: {', '.join(items)}." for title, items in lists.items() if items),
    ]


def sections(evaluation: Evaluation) -> dict[str, list[FigureTable]]:
    """The tables, under the names of the workbook's sheets."""
    lead = evaluation.criteria[0]
    if lead.labels:
        agreement = label_tables.agreement_tables(lead.labels)
        confusion = [confusion_table(lead.criterion.title, lead.labels.confusion)]
        routing = [label_tables.routing_table(lead.labels, evaluation.info.confidence_threshold)]
        prompts = label_tables.prompt_tables(lead.labels)
    else:
        marks = {figures.criterion.title: figures.marks for figures in evaluation.criteria if figures.marks}
        agreement = mark_tables.agreement_tables(marks)
        confusion = list(mark_tables.confusion_tables(marks))
        routing = []
        prompts = mark_tables.prompt_tables(marks)
    found = {
        "Agreement": list(agreement),
        "Prompts": list(prompts),
        "Confusion": confusion,
        ROUTING: routing,
        "Doubt": [_uncertainty(evaluation)],
        "Fairness": [
            table
            for figures in evaluation.criteria
            for fairness in figures.fairness
            for table in fairness_tables(fairness, figures.criterion, is_lead=figures is lead)
        ],
    }
    return {name: tables for name, tables in found.items() if tables}


def fairness_tables(fairness: Fairness, criterion: Criterion, *, is_lead: bool = True) -> Iterator[FigureTable]:
    """Differences by group, then flag rates, which are the same for every criterion."""
    groups = [*fairness.groups, fairness.whole]
    columns = [
        *(Column("Group", "text"), Column("N", "whole"), Column("Kappa" if criterion.labels else "QWK")),
        *(Column("Model minus human", "signed"), Column("SMD", "signed"), Column("Against the whole", "signed", True)),
        Column("DSM", "signed"),
    ]
    rows: list[list[Cell]] = [
        [
            *(wording.shortened(group.name, 60), group.texts, group.agreement, group.difference),
            *(group.standardized_difference, None if group is fairness.whole else group.against_whole),
            None if group is fairness.whole else group.difference_of_standardized_means,
        ]
        for group in groups
    ]
    meaning = f"calls the group {criterion.labels[0]} more often" if criterion.labels else "marks the group higher"
    note = (
        f"Above zero, the model {meaning} than people do. Against the whole is the group's SMD less everyone's. "
        "DSM is RSMTool's difference of standardized means, which also allows for the model's own spread."
    )
    if fairness.hidden_groups:
        note += (
            f" Hidden: {wording.counted(fairness.hidden_groups, 'group')} of fewer than {fairness.smallest_group}, "
            f"with {fairness.hidden_texts:,} in all."
        )
    yield FigureTable(f"Fairness by {fairness.column}: {criterion.title}", columns, rows, note, detail=not is_lead)
    if is_lead:
        shares = [Column(title, "share") for title in ("Low confidence", "Another flag", "Not scored")]
        rows = [
            [wording.shortened(each.name, 60), each.share_low_confidence, each.share_other_flags, each.share_not_scored]
            for each in groups
        ]
        yield FigureTable(f"Flags by {fairness.column}", [columns[0], *shares], rows)


def _right(criteria: list[Criterion]) -> str:
    """Says how it stands to Exact, which it equals on a short scale."""
    wider = [criterion.title for criterion in criteria if steps_counted_right(criterion.scale)]
    if not wider:
        return "a person's own mark, so on this scale it is the same as Exact"
    where = "" if len(wider) == len(criteria) else f" for {', '.join(wider)}"
    return f"within a tenth of the scale of a person's mark, so{where} it counts near misses that Exact does not"


def _uncertainty(evaluation: Evaluation) -> FigureTable:
    columns = [
        *(Column("Criterion", "text"), Column("Mean confidence", "share"), Column("Really right", "share")),
        *(Column("In the range", "share"), Column("Range width", "amount")),
        *(Column("Wrong if flagged", "share"), Column("Wrong if not", "share"), Column("Ratio", "amount")),
    ]
    rows: list[list[Cell]] = [
        [
            *(figures.criterion.title, uncertainty.mean_confidence, uncertainty.share_right),
            *(uncertainty.range_coverage, uncertainty.range_width),
            *(uncertainty.wrong_when_flagged, uncertainty.wrong_otherwise, uncertainty.times_as_often_wrong),
        ]
        for figures in evaluation.criteria
        for uncertainty in [figures.doubt]
    ]
    lead = evaluation.criteria[0]
    right = "the same label as the human's" if lead.labels else _right([each.criterion for each in evaluation.criteria])
    note = (
        f"Flagged as low-confidence: {lead.doubt.share_low_confidence:.1%}. Right means {right}. "
        "Confidence should match the share really right, and the range should hold 90% of the human marks."
    )
    return FigureTable("How honest the doubt is", columns, rows, note)
