import json
from pathlib import Path

import pytest

from gradecli.core.errors import GradeError
from gradecli.models.bundle import MANIFEST_FILE, Bundle, bundled_names
from gradecli.models.manifest import EssayManifest, manifest_checksum, manifest_from_json, manifest_to_json

VERSION_1 = Path(__file__).parents[1] / "formats" / "version-1"
CHECKSUMS = {"essay-model": "df50e0e532c5", "label-model": "b60d035ffa24", "rating-model": "2a89aad8337b"}


@pytest.mark.parametrize("name", CHECKSUMS)
def test_a_bundle_without_a_version_is_version_1_and_keeps_its_checksum(name):
    bundle = Bundle.open(VERSION_1 / name)
    assert (bundle.manifest.version, bundle.checksum) == (1, CHECKSUMS[name])


@pytest.mark.parametrize("model", [*bundled_names(), *(VERSION_1 / name for name in CHECKSUMS)])
def test_a_manifest_comes_back_as_it_was_written(model):
    manifest = Bundle.open(model, verify=False).manifest
    assert manifest_from_json(json.loads(json.dumps(manifest_to_json(manifest)))) == manifest


@pytest.mark.parametrize(
    ("change", "fault"),
    [({"version": 0}, r"\$\.version"), ({"kind": "poem"}, "poem"), ({"traits": {"ideas": {}}}, r"\$\.traits")],
)
def test_an_invalid_manifest_names_its_fault(tmp_path, change, fault):
    stored = json.loads((VERSION_1 / "essay-model" / MANIFEST_FILE).read_bytes()) | change
    (tmp_path / MANIFEST_FILE).write_text(json.dumps(stored | {"checksum": manifest_checksum(stored)}))
    with pytest.raises(GradeError, match=f"is not valid.*{fault}"):
        Bundle.open(tmp_path)


def test_a_model_of_another_kind_is_refused_by_name():
    with pytest.raises(GradeError, match="of the kind 'classifier'"):
        Bundle.open(VERSION_1 / "label-model").manifest_as(EssayManifest)
