"""`--memory`: the same files as in memory, within the bound."""

import bisect
import os
import subprocess
import sys
import time

import nibabel
import numpy as np
import pytest
import tifffile
from programs import BIN, cli, label, limits_memory, refusal

pytestmark = limits_memory
SMALL = ("--memory", "48M")


def speckles(shape, density=0.3, dtype=np.uint8):
    return (np.random.default_rng(8).random(shape, np.float32) < density).astype(dtype)


def regions(shape, dtype=np.uint16):
    """Boxes of five values, 0 among them."""
    image = np.random.default_rng(8).integers(0, 5, [-(-length // 5) for length in shape]).astype(dtype)
    for axis in range(len(shape)):
        image = image.repeat(5, axis)
    return np.ascontiguousarray(image[tuple(slice(length) for length in shape)])


def save(path, image, **options):
    if path.suffix == ".tif":
        tifffile.imwrite(path, image, **options)
    elif path.suffix == ".raw":
        image.tofile(path)
        return [path, "--raw-shape", ",".join(map(str, image.shape[::-1])), "--raw-type", image.dtype.name]
    else:
        nibabel.Nifti1Image(image.T, np.diag([0.5, 0.5, 2, 1])).to_filename(path)
    return [path]


def report_and_peak(command):
    # A child's peak starts at its parent's size, so a small process must start it.
    peak = "import resource as r, subprocess as s, sys; s.run(sys.argv[1:]); print(r.getrusage(-1).ru_maxrss)"
    return subprocess.check_output([sys.executable, "-Sc", peak, *command], text=True).splitlines()


def assert_streams_alike(folder, *arguments, ending="nii", memory=SMALL):
    reports = []
    for name, limit in [("whole", ()), ("slabs", memory)]:
        (folder / name).mkdir()
        outputs = ["-o", f"labels.{ending}", "--mask", f"mask.{ending}", "--table", "table.csv"]
        outputs[1::2] = [folder / name / each for each in outputs[1::2]]
        reports.append(label(*arguments, *outputs, *limit))
    assert [each["streamed"] for each in reports] == [False, True]
    assert reports[0]["components"] > 0
    for key in ["components", "voxels", "volume", "rule", "connectivity", "components_by_slice"]:
        assert reports[0].get(key) == reports[1].get(key)
    for whole in (folder / "whole").iterdir():
        same = whole.read_bytes() == (folder / "slabs" / whole.name).read_bytes()
        assert same, whole.name


@pytest.mark.parametrize("shape", [(150, 130, 170), (1900, 1700)])
@pytest.mark.parametrize(
    ("name", "options", "ending"),
    [
        ("a.nii", {}, "nii.gz"),
        ("a.nii.gz", {}, "tif"),
        ("a.raw", {}, "nii"),
        ("a.tif", {"byteorder": ">"}, "nii"),
        ("a.tif", {"compression": "zlib", "rowsperstrip": 37}, "nii"),
        ("a.tif", {"compression": "zlib", "tile": (48, 64)}, "nii"),
    ],
)
def test_formats(tmp_path, shape, name, options, ending):
    source = save(tmp_path / name, regions(shape), **options)
    assert_streams_alike(
        tmp_path, *source, "--keep-classes", "--columns", "class,border,diameter", ending=ending
    )


@pytest.mark.parametrize(
    "options",
    [
        ["--otsu", "--min-size", 300, "--exclude-border", "--columns", "intensity,peak", "--channel", 1],
        ["--otsu", "--largest", 40, "--where", "max_x=:1000"],
        ["--join", "color", "--tolerance", 2, "--connectivity", 4],
    ],
)
def test_colour(tmp_path, options):
    image = regions((1900, 1700), np.uint8)
    source = save(tmp_path / "a.tif", np.stack([image, image[::-1], image[:, ::-1]], -1), photometric="rgb")
    assert_streams_alike(tmp_path, *source, *options)


@pytest.mark.parametrize("shape", [(150, 130, 170), (1900, 1700)])
def test_slices(tmp_path, shape):
    source = save(tmp_path / "a.nii", regions(shape))
    assert_streams_alike(tmp_path, *source, "--slices", "--exclude-border", "--largest", 300, "--per-class")


@pytest.mark.parametrize("options", [["--connectivity", 6, "--where", "sphericity=:0.8"], ["--slices"]])
def test_forms(tmp_path, options):
    source = save(tmp_path / "a.nii", regions((250, 130, 170)))
    tables = []
    for limit in [(), ("--memory", "64M")]:
        report = label(
            *source, *options, "--columns", "axes,surface,euler", "--table", tmp_path / "t.csv", *limit
        )
        assert report["streamed"] == bool(limit)
        tables.append(np.loadtxt(tmp_path / "t.csv", delimiter=",", skiprows=1))
    assert len(tables[0]) > 100
    np.testing.assert_allclose(*tables, rtol=1e-9)


def test_intensities_from_a_second_image(tmp_path):
    shape = (150, 130, 170)
    mask = save(tmp_path / "mask.nii", speckles(shape, 0.01))
    (scan,) = save(tmp_path / "scan.nii.gz", regions(shape, np.int16))
    assert_streams_alike(tmp_path, *mask, "--intensity", scan, "--where", "mean=1:", "--columns", "peak")


@pytest.mark.parametrize("options", [[], ["--slices"], ["--where", "euler_number=1:"]])
@pytest.mark.parametrize(("shape", "megabytes"), [((260, 256, 256), 80), ((160, 160, 160), 100)])
def test_the_bound_holds_when_the_table_alone_exceeds_it(tmp_path, shape, megabytes, options):
    board = (sum(np.indices(shape, np.uint8, sparse=True)) % 2).astype(np.uint8)
    command = [BIN / "blobscope-cli", "label", *save(tmp_path / "a.nii", board), *options]
    command += ["--connectivity", "4" if "--slices" in options else "6"]
    command += ["--exclude-border", "-o", tmp_path / "b.nii.gz", "--memory", f"{megabytes}M"]
    report, kilobytes = report_and_peak(command)
    inner = board[:, 1:-1, 1:-1] if "--slices" in options else board[1:-1, 1:-1, 1:-1]
    assert f" {inner.sum()} components" in report
    assert int(kilobytes) <= megabytes << 10


@pytest.mark.parametrize("megabytes", [48, 90, 130])
@pytest.mark.parametrize("columns", ["intensity", "euler"])
def test_the_bound_holds_when_each_voxel_is_a_run_of_few_components(tmp_path, columns, megabytes):
    rods = np.broadcast_to(np.arange(1, 96 * 96 + 1, dtype=np.uint16).reshape(96, 96), (500, 96, 96))
    command = [BIN / "blobscope-cli", "label", *save(tmp_path / "a.nii", rods), "--join", "equal"]
    report, kilobytes = report_and_peak(
        [*command, "--table", tmp_path / "t.csv", "--columns", columns, "--memory", f"{megabytes}M"]
    )
    assert f" {96 * 96} components" in report
    assert int(kilobytes) <= megabytes << 10


def test_an_image_that_fits_is_labeled_whole(tmp_path):
    source = save(tmp_path / "a.nii", regions((20, 20, 20)))
    for size in ["1.5G", "256m", "256 MiB", "1GB"]:
        assert not label(*source, "--memory", size, "--columns", "euler", "--table", tmp_path / "t.csv")[
            "streamed"
        ]
    for size in ["", "G", "0", "512", "-1G", "2X", "1,5G"]:
        assert cli("label", *source, f"--memory={size}", "--json").returncode == 2


def test_the_same_limit_always_takes_the_same_way(tmp_path):
    (path,) = save(tmp_path / "a.nii", regions((100, 100, 100)))
    sizes = range(36 << 10, 64 << 10)
    least = sizes[
        bisect.bisect(sizes, False, key=lambda size: not label(path, "--memory", f"{size}K")["streamed"])
    ]
    for size, streamed in [(least - 1, "true"), (least, "false")] * 3:
        run = cli("label", path, path, path, "--json", "--memory", f"{size}K")
        assert run.stdout.count(f'"streamed":{streamed}') == 3


def test_refusals_name_the_cause(tmp_path):
    (path,) = save(tmp_path / "a.nii", regions((150, 130, 170)))
    assert "even in slabs" in refusal(path, "--memory", "8M")
    assert "--algorithm buf needs it whole" in refusal(path, *SMALL, "--algorithm", "buf")
    run = cli("label", path, *SMALL, env=os.environ | {"TMPDIR": str(tmp_path / "none")})
    assert run.returncode == 1
    assert "set TMPDIR" in run.stderr
    (cut,) = save(tmp_path / "cut.nii.gz", regions((150, 130, 170)))
    cut.write_bytes(cut.read_bytes()[:-9000])
    assert "truncated" in refusal(cut, *SMALL, "-o", tmp_path / "b.nii")
    assert not (tmp_path / "b.nii").exists()


def test_a_kill_leaves_no_scratch_file(tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    with (tmp_path / "a.raw").open("wb") as file:
        file.truncate(256 * 256 * 60_000)
    command = [
        BIN / "blobscope-cli",
        "label",
        file.name,
        "--raw-shape",
        "256,256,60000",
        "--raw-type",
        "uint8",
    ]
    command += ["-o", scratch / "b.nii.gz", "--memory", "64M"]
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(scratch)}) as process:

        def scratch_bytes():
            files = [entry.path for entry in os.scandir(f"/proc/{process.pid}/fd")]
            try:
                return sum(os.stat(each).st_size for each in files if str(scratch) in os.readlink(each))
            except FileNotFoundError:
                return 0

        while process.poll() is None and scratch_bytes() == 0:
            time.sleep(0.005)
        process.kill()
    assert process.returncode == -9
    assert not list(scratch.iterdir())
