"""Folders of 2D images."""

import pytest
from PIL import Image
from programs import assert_reads_as, cli, info, noise, refusal

VOLUME = noise((12, 7, 11))


@pytest.fixture
def folder(tmp_path):
    for index, pixels in enumerate(VOLUME):
        Image.fromarray(pixels).save(tmp_path / f"scan2_s{index + 1}.{'PNG' if index % 2 else 'png'}")
    for stray in ["Thumbs.db", "notes.txt", "._scan2_s1.png"]:
        (tmp_path / stray).write_text("not a slice")
    return tmp_path


def test_a_stack_is_in_natural_order_without_other_files(folder):
    assert_reads_as(VOLUME, folder, "--stack")


def test_slices_or_pictures_is_a_choice(folder):
    cause = refusal(folder, status=2)
    assert "--stack" in cause
    assert "--each" in cause
    assert "stack" in info(folder)["choices"]


def test_a_list_of_slices_is_not_quietly_labeled_one_by_one(folder):
    run = cli("label", *folder.glob("scan*"), "--stack", "--min", 1)
    assert (run.returncode, run.stdout, "takes the folder" in run.stderr) == (2, "", True)


def test_a_missing_number_is_named(folder):
    (folder / "scan2_s5.png").unlink()
    assert "slice 5 is missing" in refusal(folder, "--stack")
    assert_reads_as(VOLUME[[0, 1, 2, 3, *range(5, 12)]], folder, "--stack", "--allow-gaps")


def test_a_picture_that_is_not_a_slice_is_named(folder):
    Image.fromarray(VOLUME[0]).save(folder / "overview.png")
    assert "overview.png" in refusal(folder, "--stack")


@pytest.mark.parametrize("odd", [noise((7, 12)), noise((7, 11), "uint16"), noise((7, 11, 3))])
def test_a_slice_of_another_size_or_type_is_named(folder, odd):
    Image.fromarray(odd).save(folder / "scan2_s7.png")
    assert refusal(folder, "--stack").startswith("scan2_s7.png: this slice is")


def test_one_colour_of_a_stack(tmp_path):
    volume = noise((35, 7, 11, 3))
    for index, pixels in enumerate(volume):
        Image.fromarray(pixels).save(tmp_path / f"{index:04}.tif")
    assert_reads_as(volume[..., 1], tmp_path, "--stack", "--channel", 1)


def test_an_empty_folder(tmp_path):
    assert "no images" in refusal(tmp_path)
