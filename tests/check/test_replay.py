import json
from dataclasses import replace
from pathlib import Path

import pytest

import abut
from abut.check import _replay
from abut.check._fingerprint import fingerprint
from abut.check._hero import Buttons, Hero
from abut.check._replay import Replay, ReplayError, parse_replay, read_replay
from abut.check._run import Run

GOLDEN = Path(__file__).with_name("golden.replay")
GOLDEN_2 = Path(__file__).with_name("golden-2.replay")
GOLDEN_LEVEL = Path(__file__).with_name("golden.txt")
TEXT = GOLDEN.read_text()


def edited(**changes):
    """The golden file with keys replaced. `hero__size` is a key within a key."""
    document = json.loads(TEXT)
    for path, value in changes.items():
        *parents, key = path.split("__")
        parent = document
        for name in parents:
            parent = parent[name]
        parent[key] = value
    return json.dumps(document).encode()


def test_the_golden_replay_still_finishes_its_level():
    replay = read_replay(GOLDEN)
    level = abut.load_level(GOLDEN_LEVEL, **replay.level_options)
    assert fingerprint(level) == replay.level_hash
    run = Run(level, replay.hero)
    outcomes = [run.step(buttons) for buttons in replay.inputs]
    assert [outcome.finished for outcome in outcomes].index(True) == len(outcomes) - 1
    assert run.deaths == 0


@pytest.mark.parametrize("path", [GOLDEN, GOLDEN_2])
def test_a_golden_replay_is_written_as_it_was(path):
    assert read_replay(path).to_text() == path.read_text()


def test_version_2_has_the_view_and_the_rooms():
    seen = [(each.view, each.rooms) for each in map(read_replay, (GOLDEN, GOLDEN_2))]
    assert seen == [("side", False), ("top", True)]


def test_every_set_of_buttons_and_every_digit_of_the_hero_comes_back():
    flags = (False, True)
    inputs = [Buttons(m, j, u, d) for m in (-1, 0, 1) for j in flags for u in flags for d in flags]
    hero = Hero((0.1 + 0.2, 1 / 3), 1e-3, 2 / 7, 0.123456789012345, 2, True)
    options = {"name": "Höhle", "solid": ["Terrain", "地面"]}
    replay = Replay("ü.ldtk", "ab12", options, hero, tuple(inputs * 2))
    assert parse_replay(replay.to_text().encode("ascii")) == replay


def test_only_another_game_may_have_no_hero():
    replay = Replay("", "", {}, None, (), "shooter")
    assert parse_replay(replay.to_text().encode()) == replay
    with pytest.raises(ReplayError, match="'hero' must be an object"):
        parse_replay(replace(replay, kind="level").to_text().encode())


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        f"\n\n{TEXT}\n \n".replace(" ", " \t").replace("\t", "  ").encode(),
        json.dumps(json.loads(TEXT), sort_keys=True, separators=(",", ":")).encode(),
        TEXT.replace("right", "RIGHT").replace('"hero"', '"Hero"').encode(),
        edited(version=1.0, hero__air_jumps=0.0, hero__size=[12, 1.4e1]),
        edited(level__hash=json.loads(TEXT)["level"]["hash"].upper(), kind="Level"),
    ],
    ids=lambda data: "",
)
def test_a_file_that_was_saved_again_means_the_same(data):
    assert parse_replay(data) == read_replay(GOLDEN)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "is empty"),
        (TEXT[:-20].encode(), "cut short"),
        (b"[" * 100_000, "not valid JSON"),
        (b"\x89PNG\r\n", "not UTF-8"),
        (b'{"layers": []}', "not a replay"),
        (b'{"format": "abut-replay", "version": 1}', "'level' is missing"),
        (TEXT.replace('"kind"', '"kind": "game", "Kind"').encode(), "'Kind' is given twice"),
        (edited(version=3, novelty=1), "version 3.*upgrade"),
        (edited(version=1.5), "version 1.5"),
        (edited(version=2), "'view' is missing"),
        (edited(level__view="top"), "'view' means nothing"),
        (edited(version=2, level__view="up", level__rooms=True), "'view' must be side or top"),
        (edited(version=2, level__view="top", level__rooms=1), "'rooms' must be true or false"),
        (edited(version=True), "'version' must be a number"),
        (edited(hero__jump_hight=3), "'jump_hight' means nothing"),
        (edited(hero__jump_height=float("nan")), "jump_height must be above 0"),
        (edited(hero__jump_time=1e-200), "gravity"),
        (edited(hero__size=[1]), r"size must be \(w, h\)"),
        (edited(hero__wall_jump="no"), "wall_jump must be True or False"),
        (edited(hero__air_jumps=-1), "air_jumps must be"),
        (edited(level__options={"scale": 2}), "'scale' means nothing"),
        (edited(level__options={"solid": [1]}), "'solid' must hold names"),
        (edited(inputs=["3 right", "2 rigth"]), "input 2 is '2 rigth'"),
        (edited(inputs=["-3"]), "input 1"),
        (edited(inputs=[3]), "input 1"),
        (edited(inputs=["999999999999 left"]), "too long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, data, cause):
    (tmp_path / "bad.replay").write_bytes(data)
    with pytest.raises(ReplayError, match=rf"bad\.replay: .*{cause}"):
        read_replay(tmp_path / "bad.replay")


def test_a_missing_file_a_folder_and_a_huge_file_are_refused(tmp_path, monkeypatch):
    for path in (tmp_path / "absent", tmp_path):
        with pytest.raises(ReplayError, match="cannot be read"):
            read_replay(path)
    monkeypatch.setattr(_replay, "MAX_BYTES", 100)
    with pytest.raises(ReplayError, match="too large"):
        read_replay(GOLDEN)


def test_a_levels_hash_follows_what_the_hero_meets_and_not_how_it_was_saved(save):
    def hash_of(text):
        return fingerprint(abut.load_level(save(text)))

    assert hash_of("P o G\n#/^-#") == hash_of("p.o.g  \r\n#/^-#\r\n")
    levels = ["P o G\n#/^-#", " Po G\n#/^-#", "P  oG\n#/^-#", "P o G\n#\\^-#", "P o G\n#/H-#"]
    levels += ["P o G\n#/^##", "P o G\n/#^-#", "P oG\n#/^-#"]
    assert len(set(map(hash_of, levels))) == len(levels)
