"""The ways in which one DICOM file stores its pixels."""

import io
import itertools
import struct

import dicom_writer as dicom
import numpy as np
import pytest
from PIL import Image
from programs import assert_reads_as, blobs, noise, refusal, voxels

FRAMES = noise((3, 21, 34), "int16")
COLOUR = noise((21, 34, 3))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.dcm"


def packed(array, **options):
    buffer = io.BytesIO()
    Image.fromarray(array).save(buffer, **options)
    return buffer.getvalue() + b"\0" * (buffer.tell() % 2)


def rle(frame):
    def segment(plane):
        runs = b""
        for value, group in itertools.groupby(plane.tobytes()):
            count = len(list(group))
            runs += bytes([(1 - count) % 256, value])
        return runs

    planes = (
        frame.astype(frame.dtype.newbyteorder(">")).view("u1").reshape(frame.shape[0] * frame.shape[1], -1).T
    )
    segments = [segment(plane) for plane in planes]
    starts = np.cumsum([64, *map(len, segments[:-1])], dtype="<u4")
    return (struct.pack("<I", len(segments)) + starts.tobytes()).ljust(64, b"\0") + b"".join(segments)


@pytest.mark.parametrize("syntax", [dicom.IMPLICIT, dicom.EXPLICIT, dicom.BIG_ENDIAN, dicom.DEFLATED])
@pytest.mark.parametrize("open_ended", [False, True])
def test_encodings_with_an_icon_to_pass_over(path, syntax, open_ended):
    icon = [{"Rows": 1, "Columns": 2, "PixelData": b"ab"}]
    assert_reads_as(FRAMES, dicom.write(path, FRAMES, syntax, open_ended, IconImageSequence=icon))


@pytest.mark.parametrize("dtype", ["uint8", "int8", "uint16", "uint32", "int32"])
def test_types(path, dtype):
    assert_reads_as(noise(dtype=dtype), dicom.write(path, noise(dtype=dtype)))


def test_floats(path):
    array = noise(dtype="float32")
    assert_reads_as(array, dicom.write(path, array, PixelData=None, FloatPixelData=array.tobytes()))


def test_an_old_file_with_no_preamble(path):
    data = dicom.write(path, FRAMES, dicom.IMPLICIT, ImageType="ORIGINAL").read_bytes()
    (path.parent / "IM1").write_bytes(data[data.index(b"\x08\0\x08\0") :])
    assert_reads_as(FRAMES, path.parent / "IM1")


def test_unused_bits_are_dropped_and_the_sign_is_extended(path):
    assert_reads_as(FRAMES << 4 >> 4, dicom.write(path, FRAMES, BitsStored=12, HighBit=11))
    assert_reads_as(FRAMES >> 4, dicom.write(path, FRAMES, BitsStored=12, HighBit=15))
    assert_reads_as(FRAMES.view("u2") & 0xFFF, dicom.write(path, FRAMES.view("u2"), BitsStored=12))


@pytest.mark.parametrize("syntax", [dicom.IMPLICIT, dicom.BIG_ENDIAN])
def test_a_modality_lut_gives_the_values(path, syntax):
    table = noise((300,), "uint16")
    stored = FRAMES >> 7
    lut = [{"LUTDescriptor": [300, -100 % 65536, 16], "LUTData": table.tolist()}]
    dicom.write(path, stored, syntax, ModalityLUTSequence=lut)
    assert_reads_as(table[np.clip(stored + 100, 0, 299)], path)


@pytest.mark.parametrize("entry", ["uint8", "uint16"])
def test_a_modality_lut_of_bytes_may_be_packed_or_padded(path, entry):
    table = noise((256,))
    lut = [{"LUTDescriptor": [256, 0, 8], "LUTData": table.astype(entry).view("u2").tolist()}]
    assert_reads_as(table[noise()].astype("u2"), dicom.write(path, noise(), ModalityLUTSequence=lut))


@pytest.mark.parametrize("photometric", ["MONOCHROME1", "PALETTE COLOR"])
def test_display_tables_leave_the_values(path, photometric):
    assert_reads_as(noise(), dicom.write(path, noise(), PhotometricInterpretation=photometric))


@pytest.mark.parametrize("syntax", [dicom.EXPLICIT, dicom.DEFLATED])
def test_one_bit_frames_that_start_within_a_byte(path, syntax):
    bits = np.packbits(blobs(), bitorder="little").tobytes()
    assert_reads_as(blobs(), dicom.write(path, blobs(), syntax, BitsAllocated=1, PixelData=bits))


def test_colour_by_pixel_and_by_plane(path):
    assert_reads_as(COLOUR, dicom.write(path, COLOUR, SamplesPerPixel=3))
    planes = np.moveaxis(COLOUR, -1, 0).tobytes()
    assert_reads_as(
        COLOUR, dicom.write(path, COLOUR, SamplesPerPixel=3, PlanarConfiguration=1, PixelData=planes)
    )


def test_luma_and_chroma_become_rgb(path):
    colour = COLOUR[:, ::2].repeat(2, axis=1)
    ybr = np.asarray(Image.fromarray(colour).convert("YCbCr"))
    paired = ybr.reshape(-1, 6)[:, [0, 3, 1, 2]]
    for photometric, data in [("YBR_FULL", ybr), ("YBR_FULL_422", paired)]:
        dicom.write(
            path, ybr, SamplesPerPixel=3, PhotometricInterpretation=photometric, PixelData=data.tobytes()
        )
        np.testing.assert_allclose(voxels(path), colour, atol=3)


def test_rle(path):
    frames = FRAMES.repeat(2, axis=2)[..., 1:] | np.int16(1)
    assert_reads_as(frames, dicom.write(path, frames, dicom.RLE, PixelData=[b"", *map(rle, frames)]))
    assert_reads_as(
        COLOUR, dicom.write(path, COLOUR, dicom.RLE, SamplesPerPixel=3, PixelData=[b"", rle(COLOUR)])
    )


def lossless_jpeg(frame):
    """T.81 annex H, for 12 bits: each pixel less its left neighbour, with a four-bit code for each size."""
    frame = frame.astype(int)
    steps = np.diff(frame, prepend=np.r_[2048, frame[:-1, 0]][:, None])
    bits = ""
    for step in map(int, steps.flat):
        size = abs(step).bit_length()
        bits += f"{size:04b}" + (f"{(step - (step < 0)) % (1 << size):0{size}b}" if size else "")
    data = np.packbits([int(bit) for bit in bits + "1" * (-len(bits) % 8)]).tobytes()
    header = struct.pack(">HHHBHHB3B", 0xFFD8, 0xFFC3, 11, 12, *frame.shape, 1, 1, 0x11, 0)
    header += struct.pack(">HHB3xB12x13B", 0xFFC4, 32, 0, 13, *range(13))
    header += struct.pack(">HH6B", 0xFFDA, 8, 1, 1, 0, 1, 0, 0)
    return header + data.replace(b"\xff", b"\xff\0") + b"\xff\xd9"


def test_lossless_jpeg_frames_keep_their_sign(path):
    frames = FRAMES[:, :5, :9] >> 4
    fragments = [b"", *(lossless_jpeg(frame & 0xFFF) for frame in frames)]
    assert_reads_as(
        frames, dicom.write(path, frames, dicom.LOSSLESS_JPEG, BitsStored=12, PixelData=fragments)
    )


def test_jpeg_ls(path):
    # T.87 annex A.7: a row of four zeros is a run, with a set bit for each.
    data = bytes.fromhex("ffd8 fff7000b080001000401011100 ffda0008010100000000 f0 ffd9")
    zeros = np.zeros((1, 4), "uint8")
    assert_reads_as(zeros, dicom.write(path, zeros, dicom.JPEG_LS, PixelData=[b"", data]))


@pytest.mark.parametrize("offset_table", [False, True])
def test_jpeg_2000_frames_in_several_fragments(path, offset_table):
    frames = FRAMES.view("u2")
    streams = [packed(frame, format="JPEG2000", no_jp2=True) for frame in frames]
    table = np.cumsum([0, *(len(each) + 16 for each in streams[:-1])], dtype="<u4").tobytes()
    fragments = [part for each in streams for part in (each[:100], each[100:])]
    dicom.write(path, frames, dicom.JPEG_2000, PixelData=[table if offset_table else b"", *fragments])
    assert_reads_as(frames, path)


@pytest.mark.parametrize(
    ("photometric", "options"), [("YBR_FULL_422", {"subsampling": 1}), ("RGB", {"keep_rgb": True})]
)
def test_jpeg_colour(path, photometric, options):
    data = packed(COLOUR, format="JPEG", **options)
    dicom.write(
        path,
        COLOUR,
        dicom.JPEG,
        SamplesPerPixel=3,
        PhotometricInterpretation=photometric,
        PixelData=[b"", data],
    )
    np.testing.assert_allclose(voxels(path), np.asarray(Image.open(io.BytesIO(data))), atol=1)


@pytest.mark.parametrize("syntax", [dicom.JPEG, dicom.JPEG_2000, dicom.RLE])
def test_a_compressed_frame_that_is_cut_short(path, syntax):
    grey = COLOUR[..., 0].copy()
    data = (
        rle(grey)
        if syntax == dicom.RLE
        else packed(grey, format="JPEG" if syntax == dicom.JPEG else "JPEG2000")
    )
    assert "truncated or corrupt" in refusal(dicom.write(path, grey, syntax, PixelData=[b"", data[:-100]]))


@pytest.mark.parametrize(
    ("attributes", "cause"),
    [
        ({"syntax": "1.2.840.10008.1.2.4.102", "PixelData": [b"", b"video"]}, "1.2.840.10008.1.2.4.102"),
        ({"Rows": 60000}, "claims more pixels"),
        ({"NumberOfFrames": 2**31}, "frames"),
        ({"PixelData": None}, "truncated"),
        ({"Modality": "SR", "PixelData": None, "Rows": None}, "holds no image"),
        ({"ImageType": ["ORIGINAL", "MOSAIC"]}, "mosaic"),
        ({"ModalityLUTSequence": [{"LUTDescriptor": [4, 0, 16], "LUTData": [1, 2]}]}, "LUT is incomplete"),
        ({"ImageType": "A" * 2000}, "corrupt"),
        ({"RescaleSlope": "one"}, "RescaleSlope"),
    ],
)
def test_faults_are_named(path, attributes, cause):
    assert cause in refusal(dicom.write(path, FRAMES[0], **attributes))
