import errno
import subprocess
import sys

import pytest
from levels.maps import int_grid, layer, ldtk, ldtk_level, tmx
from PIL import Image, ImageColor

import abut
from abut.cli import _picture, _show
from abut.cli._files import whole_file
from abut.cli._picture import Picture
from abut.cli.main import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "120")
    (tmp_path / "a.txt").write_text("P oG\n#/-^")
    return tmp_path


def test_show_prints_the_layers_and_saves_a_picture(folder, capsys):
    assert main(["show", "a.txt"]) == 0
    out = capsys.readouterr().out
    assert "solid, one_way, hazard, pickup" in out
    assert "starts at 8, 16" in out
    assert Image.open(folder / "abut-show.png").format == "PNG"


@pytest.mark.parametrize("y_up", [False, True])
def test_the_picture_has_each_collider_in_its_place(folder, y_up):
    level = abut.load_level("a.txt", y_up=y_up)
    picture = Picture(level)
    picture.dots([(24, 24 if y_up else 8)], "reached", "#123456")
    picture.save("a.png")
    image = Image.open("a.png")
    expected = {
        (0.5, 1.5): _picture._COLORS["solid"],
        (1.8, 1.8): _picture._COLORS["solid"],
        (1.2, 1.2): _picture._MAP,
        (2.5, 1.5): _picture._COLORS["one_way"],
        (3.5, 1.5): _picture._COLORS["hazard"],
        (2.5, 0.5): _picture._COLORS["pickup"],
        (3.5, 0.5): _picture._COLORS["goal"],
        (1.5, 0.5): "#123456",
    }
    cell = _picture._LARGEST_CELL
    for (column, row), color in expected.items():
        place = _picture._MARGIN + round(column * cell), _picture._BAND + round(row * cell)
        assert image.getpixel(place) == ImageColor.getrgb(color)


def test_flags_pick_the_level_and_name_the_roles(folder, capsys):
    second = ldtk_level("B", int_grid("Goo"), int_grid("Ice"), int_grid("Mud"))
    (folder / "a.ldtk").write_text(ldtk(ldtk_level("A"), second))
    flags = ["--level", "B", "--solid", "Goo", "--solid", "Ice", "--one-way", "Mud"]
    assert main(["show", "a.ldtk", "--picture", "b.jpg", *flags]) == 0
    out = capsys.readouterr().out
    assert all(text in out for text in ("'Goo': solid", "'Ice': solid", "'Mud': one_way"))
    assert Image.open("b.jpg").format == "JPEG"


def test_names_stay_plain_text(folder, capsys):
    (folder / "a.tmx").write_text(tmx(layer("[bold]:smile:[/x]"), layer("a&#155;2J")))
    assert main(["show", "a.tmx"]) == 0
    out = capsys.readouterr().out
    assert "[bold]:smile:[/x]" in out
    assert "a\\x9b2J" in out
    assert "Nothing is solid" in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["gone.tmx"], "abut: gone.tmx: the file is missing\n"),
        (["a.txt", "--picture", "no/a.png"], "abut: no/a.png: No such file or directory\n"),
    ],
)
def test_a_failure_is_one_line_and_status_2(capsys, arguments, message):
    assert main(["show", *arguments]) == 2
    assert capsys.readouterr().err == message


def test_the_picture_cannot_be_saved_over_the_level(folder):
    with pytest.raises(SystemExit, match="2"):
        main(["show", "a.txt", "--picture", "a.txt"])
    assert (folder / "a.txt").read_text().startswith("P")


def test_ctrl_c_ends_cleanly(monkeypatch, capsys):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(_show, "open_room", interrupt)
    assert main(["show", "a.txt"]) == 130
    assert capsys.readouterr().err == "abut: interrupted\n"


def test_an_interrupted_write_leaves_the_old_file_and_no_litter(folder):
    with pytest.raises(KeyboardInterrupt), whole_file("a.txt") as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert [path.name for path in folder.iterdir()] == ["a.txt"]
    assert (folder / "a.txt").read_text() == "P oG\n#/-^"


def test_a_full_disk_is_reported_with_the_files_name(folder, monkeypatch, capsys):
    def fill_up(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", fill_up)
    assert main(["show", "a.txt", "--picture", "a.png"]) == 2
    assert capsys.readouterr().err == "abut: a.png: No space left on device\n"
    assert [path.name for path in folder.iterdir()] == ["a.txt"]


def test_python_m_abut_tells_its_version():
    result = subprocess.run([sys.executable, "-m", "abut", "--version"], capture_output=True)
    assert (result.returncode, result.stdout[:5]) == (0, b"abut ")
