"""Writes small DICOM files for the tests, straight from PS3.5."""

import struct
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

IMPLICIT = "1.2.840.10008.1.2"
EXPLICIT = IMPLICIT + ".1"
DEFLATED = IMPLICIT + ".1.99"
BIG_ENDIAN = IMPLICIT + ".2"
JPEG = IMPLICIT + ".4.50"
LOSSLESS_JPEG = IMPLICIT + ".4.70"
JPEG_LS = IMPLICIT + ".4.80"
JPEG_2000 = IMPLICIT + ".4.90"
RLE = IMPLICIT + ".5"
UNDEFINED = 0xFFFFFFFF

DICTIONARY = {
    "MediaStorageSOPClassUID": (0x00020002, "UI"),
    "TransferSyntaxUID": (0x00020010, "UI"),
    "ImageType": (0x00080008, "CS"),
    "SOPInstanceUID": (0x00080018, "UI"),
    "Modality": (0x00080060, "CS"),
    "SeriesDescription": (0x0008103E, "LO"),
    "PatientName": (0x00100010, "PN"),
    "SliceThickness": (0x00180050, "DS"),
    "EchoTime": (0x00180081, "DS"),
    "EchoNumbers": (0x00180086, "IS"),
    "SpacingBetweenSlices": (0x00180088, "DS"),
    "SeriesInstanceUID": (0x0020000E, "UI"),
    "SeriesNumber": (0x00200011, "IS"),
    "AcquisitionNumber": (0x00200012, "IS"),
    "InstanceNumber": (0x00200013, "IS"),
    "ImagePositionPatient": (0x00200032, "DS"),
    "ImageOrientationPatient": (0x00200037, "DS"),
    "PlanePositionSequence": (0x00209113, "SQ"),
    "PlaneOrientationSequence": (0x00209116, "SQ"),
    "SamplesPerPixel": (0x00280002, "US"),
    "PhotometricInterpretation": (0x00280004, "CS"),
    "PlanarConfiguration": (0x00280006, "US"),
    "NumberOfFrames": (0x00280008, "IS"),
    "Rows": (0x00280010, "US"),
    "Columns": (0x00280011, "US"),
    "PixelSpacing": (0x00280030, "DS"),
    "BitsAllocated": (0x00280100, "US"),
    "BitsStored": (0x00280101, "US"),
    "HighBit": (0x00280102, "US"),
    "PixelRepresentation": (0x00280103, "US"),
    "RescaleIntercept": (0x00281052, "DS"),
    "RescaleSlope": (0x00281053, "DS"),
    "ModalityLUTSequence": (0x00283000, "SQ"),
    "LUTDescriptor": (0x00283002, "US"),
    "LUTData": (0x00283006, "US"),
    "PixelMeasuresSequence": (0x00289110, "SQ"),
    "PixelValueTransformationSequence": (0x00289145, "SQ"),
    "SegmentIdentificationSequence": (0x0062000A, "SQ"),
    "ReferencedSegmentNumber": (0x0062000B, "US"),
    "IconImageSequence": (0x00880200, "SQ"),
    "GridFrameOffsetVector": (0x3004000C, "DS"),
    "DoseGridScaling": (0x3004000E, "DS"),
    "SharedFunctionalGroupsSequence": (0x52009229, "SQ"),
    "PerFrameFunctionalGroupsSequence": (0x52009230, "SQ"),
    "FloatPixelData": (0x7FE00008, "OF"),
    "PixelData": (0x7FE00010, "OW"),
}


def encode(attributes: dict[str, Any], syntax: str, open_ended: bool = False) -> bytes:
    """A value of None is left out. PixelData may be a list: the offset table, and then the fragments."""
    order = ">" if syntax == BIG_ENDIAN else "<"

    def marker(element: int, length: int = 0) -> bytes:
        return struct.pack(order + "HHI", 0xFFFE, element, length)

    def item(body: bytes, is_open: bool) -> bytes:
        body += b"\0" * (len(body) % 2)
        return (
            marker(0xE000, UNDEFINED) + body + marker(0xE00D) if is_open else marker(0xE000, len(body)) + body
        )

    encoded = b""
    for keyword in sorted(attributes, key=DICTIONARY.__getitem__):
        (tag, kind), value, is_open = DICTIONARY[keyword], attributes[keyword], False
        if value is None:
            continue
        if kind == "SQ":
            body = b"".join(item(encode(each, syntax, open_ended), open_ended) for each in value)
            is_open = open_ended
        elif kind == "OW" and isinstance(value, list):
            body, kind, is_open = b"".join(item(each, False) for each in value), "OB", True
        elif kind == "US":
            words = value if isinstance(value, list) else [value]
            body = struct.pack(f"{order}{len(words)}H", *words)
        elif isinstance(value, bytes):
            body = value
        else:
            body = "\\".join(map(str, value if isinstance(value, list | tuple) else [value])).encode()
        body += (b"\0" if kind in ("UI", "OW") else b" ") * (len(body) % 2)
        length = UNDEFINED if is_open else len(body)
        encoded += struct.pack(order + "HH", tag >> 16, tag & 0xFFFF)
        if syntax == IMPLICIT:
            encoded += struct.pack("<I", length)
        else:
            encoded += kind.encode() + struct.pack(
                order + ("xxI" if kind[0] == "O" or kind == "SQ" else "H"), length
            )
        encoded += body + (marker(0xE0DD) if is_open else b"")
    return encoded


def write(
    path: Path, pixels: NDArray[Any], syntax: str = EXPLICIT, open_ended: bool = False, **attributes: Any
) -> Path:
    colour = attributes.get("SamplesPerPixel") == 3
    *frames, rows, columns = pixels.shape[: -1 if colour else None]
    defaults = {
        "Modality": "CT",
        "SeriesInstanceUID": "1.2.3",
        "PhotometricInterpretation": "RGB" if colour else "MONOCHROME2",
        "NumberOfFrames": frames[0] if frames else None,
        "Rows": rows,
        "Columns": columns,
        "BitsAllocated": 8 * pixels.itemsize,
        "PixelRepresentation": int(pixels.dtype.kind == "i"),
        "PixelData": pixels.astype(pixels.dtype.newbyteorder(">" if syntax == BIG_ENDIAN else "<")).tobytes(),
    }
    body = encode(defaults | attributes, syntax, open_ended)
    if syntax == DEFLATED:
        body = zlib.compress(body, wbits=-15)
    path.parent.mkdir(parents=True, exist_ok=True)
    kind = {"CT": "2", "SEG": "66.4", "SR": "88.11"}[attributes.get("Modality", "CT")]
    meta = {"MediaStorageSOPClassUID": f"1.2.840.10008.5.1.4.1.1.{kind}", "TransferSyntaxUID": syntax}
    path.write_bytes(bytes(128) + b"DICM" + encode(meta, EXPLICIT) + body)
    return path


def write_series(
    folder: Path,
    volume: NDArray[Any],
    positions: Sequence[Sequence[float]] | None = None,
    name: str = "s",
    **attributes: Any,
) -> Path:
    """Names and instance numbers run against the positions. A function gives an attribute for each slice."""
    for index, pixels in enumerate(volume):
        number = len(volume) - index
        defaults: dict[str, Any] = {
            "InstanceNumber": number,
            "ImagePositionPatient": list(positions[index]) if positions else [10, 20, 30 + 2 * index],
            "ImageOrientationPatient": [1, 0, 0, 0, 1, 0],
            "PixelSpacing": [0.5, 0.25],
            "SliceThickness": 5,
        }
        own = {key: value(index) if callable(value) else value for key, value in attributes.items()}
        write(folder / f"{name}{number}", pixels, **(defaults | own))
    return folder
