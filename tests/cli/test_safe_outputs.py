"""An export that fails, or is aimed at the wrong file, loses nothing."""

import os
import resource
import subprocess

import dicom_writer as dicom
import nibabel as nib
import pytest
from programs import BIN, blobs, cli, label

OUTPUTS = [
    ("-o", "out.nii"),
    ("-o", "out.nii.gz"),
    ("-o", "out.tif"),
    ("--mask", "out.png"),
    ("--table", "out.csv"),
]


@pytest.fixture
def source(tmp_path):
    nib.Nifti1Image(blobs((400, 500)), None).to_filename(tmp_path / "in.nii")
    return tmp_path / "in.nii"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("option", "name", "inputs"), [*((*each, 1) for each in OUTPUTS), ("--table", "out.csv", 2)]
)
def test_a_write_that_runs_out_of_room_leaves_the_old_file(source, tmp_path, option, name, inputs):
    (tmp_path / name).write_text("old")
    before = contents(tmp_path)

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    run = cli("label", *[source] * inputs, option, tmp_path / name, preexec_fn=limit)
    assert (run.returncode, f"{name}: File too large" in run.stderr) == (1, True), run.stderr
    assert contents(tmp_path) == before


def test_a_kill_during_export_leaves_the_old_file(source, tmp_path):
    (tmp_path / "out.csv").write_text("old")
    command = [BIN / "blobscope-cli", "label", *[source] * 2000, "--table", tmp_path / "out.csv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        # By its first line of output, the table has rows.
        assert process.stdout.readline()
        process.kill()
    assert (tmp_path / "out.csv").read_text() == "old"


@pytest.mark.skipif(os.geteuid() == 0, reason="root may write anywhere")
def test_a_read_only_folder(source, tmp_path):
    (tmp_path / "out.nii").write_text("old")
    tmp_path.chmod(0o555)
    run = cli("label", source, "-o", tmp_path / "out.nii")
    tmp_path.chmod(0o755)
    assert (run.returncode, "Permission denied" in run.stderr) == (1, True)
    assert (tmp_path / "out.nii").read_text() == "old"


@pytest.mark.parametrize("link", [None, os.symlink, os.link])
def test_the_input_is_never_replaced_under_any_name(source, tmp_path, link):
    target = tmp_path / "alias.nii" if link else source
    if link:
        link(source, target)
    before = contents(tmp_path)
    run = cli("label", source, "-o", target)
    assert (run.returncode, "never replaces" in run.stderr, contents(tmp_path)) == (2, True, before)


def test_nor_is_a_slice_of_it(tmp_path):
    before = contents(dicom.write_series(tmp_path, blobs()))
    assert cli("label", tmp_path, "--table", tmp_path / "s2").returncode == 2
    assert contents(tmp_path) == before


def test_two_outputs_cannot_be_one_file(source, tmp_path):
    run = cli("label", source, "-o", tmp_path / "out.nii", "--mask", tmp_path / "." / "out.nii")
    assert (run.returncode, "same file" in run.stderr) == (2, True)


def test_a_replaced_file_keeps_its_permissions(source, tmp_path):
    (tmp_path / "out.nii").touch(0o600)
    label(source, "-o", tmp_path / "out.nii")
    status = (tmp_path / "out.nii").stat()
    assert (status.st_mode & 0o777, status.st_size > 0) == (0o600, True)


def test_an_output_that_cannot_be_written_stops_the_work_before_it_starts(source, tmp_path):
    run = cli("label", source, "-o", tmp_path / "out.nii", "--table", tmp_path / "gone/out.csv")
    assert (run.returncode, "its folder does not exist" in run.stderr) == (1, True)
    assert list(tmp_path.iterdir()) == [source]
    assert cli("label", source, "--table", "-", cwd=tmp_path).returncode == 2


@pytest.mark.parametrize("name", ["book.xlsx", "t.tsv", "t.csv.gz", "scan.nii"])
def test_a_table_takes_no_other_formats_name(source, tmp_path, name):
    (tmp_path / name).write_text("old")
    run = cli("label", source, "--table", tmp_path / name)
    assert (run.returncode, "a table is CSV" in run.stderr, (tmp_path / name).read_text()) == (2, True, "old")


@pytest.mark.parametrize(("command", "option"), [("label", "-o"), ("label", "--table"), ("graph", "-o")])
def test_an_empty_name_is_not_taken_for_no_output(source, command, option):
    run = cli(command, source, option, "")
    assert (run.returncode, "name is empty" in run.stderr) == (2, True)
