"""What `grade train` calls."""

from gradecli.core.errors import GradeError
from trainer.export.bundling import check_destination
from trainer.recipes import read_recipe
from trainer.request import Request
from trainer.work_folder import prepare_work


def train(request: Request) -> None:
    recipe = read_recipe(request.recipe)
    check_destination(request.output)
    if missing := [path for path in (*request.data, *request.corrections) if not path.exists()]:
        raise GradeError(f"There is no file or folder {missing[0]}. Give --data a corpus's folder, or a marked table.")
    if request.vectors and not request.vectors.is_file():
        raise GradeError(f"There is no file {request.vectors}. Give --vectors a text file in GloVe's format.")
    if request.start and (request.recipe != "essay" or request.encoder or request.epochs):
        raise GradeError("--from keeps that model's encoder as it is. Leave out --recipe, --encoder and --epochs.")
    if recipe.get("kind") == "classifier":
        from trainer.classifier_training import train as train_kind
    elif recipe.get("kind") == "answer":
        from trainer.answer_training import train as train_kind
    else:
        from trainer.essay_training import train as train_kind
    prepare_work(request)
    train_kind(request, recipe)
