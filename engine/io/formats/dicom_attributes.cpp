#include "engine/io/formats/dicom_attributes.hpp"

#include <algorithm>
#include <cmath>

#include "engine/io/support/text.hpp"

namespace blobscope::io {
namespace {

using enum DicomAttribute::Stored;

/// In the order of their tags.
constexpr DicomAttribute wanted[]{
    {0x0002'0002, "MediaStorageSOPClassUID"},
    {0x0002'0010, "TransferSyntaxUID"},
    {0x0008'0008, "ImageType"},
    {0x0008'0018, "SOPInstanceUID"},
    {0x0008'0060, "Modality"},
    {0x0008'103e, "SeriesDescription"},
    {0x0008'9007, "FrameType"},
    {0x0018'0050, "SliceThickness"},
    {0x0018'0081, "EchoTime"},
    {0x0018'0086, "EchoNumbers"},
    {0x0018'0088, "SpacingBetweenSlices"},
    {0x0018'9082, "EffectiveEchoTime", f64},
    {0x0018'9114, "MREchoSequence", macro},
    {0x0018'9226, "MRImageFrameTypeSequence", macro},
    {0x0020'000e, "SeriesInstanceUID"},
    {0x0020'0011, "SeriesNumber"},
    {0x0020'0012, "AcquisitionNumber"},
    {0x0020'0013, "InstanceNumber"},
    {0x0020'0032, "ImagePositionPatient"},
    {0x0020'0037, "ImageOrientationPatient"},
    {0x0020'0100, "TemporalPositionIdentifier"},
    {0x0020'9111, "FrameContentSequence", macro},
    {0x0020'9113, "PlanePositionSequence", macro},
    {0x0020'9116, "PlaneOrientationSequence", macro},
    {0x0020'9128, "TemporalPositionIndex", u32},
    {0x0028'0002, "SamplesPerPixel", u16},
    {0x0028'0004, "PhotometricInterpretation"},
    {0x0028'0006, "PlanarConfiguration", u16},
    {0x0028'0008, "NumberOfFrames"},
    {0x0028'0010, "Rows", u16},
    {0x0028'0011, "Columns", u16},
    {0x0028'0030, "PixelSpacing"},
    {0x0028'0100, "BitsAllocated", u16},
    {0x0028'0101, "BitsStored", u16},
    {0x0028'0102, "HighBit", u16},
    {0x0028'0103, "PixelRepresentation", u16},
    {0x0028'1052, "RescaleIntercept"},
    {0x0028'1053, "RescaleSlope"},
    {0x0028'3000, "ModalityLUTSequence", macro},
    {0x0028'3002, "LUTDescriptor", words},
    {0x0028'3006, "LUTData", words},
    {0x0028'9110, "PixelMeasuresSequence", macro},
    {0x0028'9145, "PixelValueTransformationSequence", macro},
    {0x0062'000a, "SegmentIdentificationSequence", macro},
    {0x0062'000b, "ReferencedSegmentNumber", u16},
    {0x3004'000c, "GridFrameOffsetVector", long_text},
    {0x3004'000e, "DoseGridScaling"},
    {0x5600'0020, "SpectroscopyData", presence},
};
static_assert(std::ranges::is_sorted(wanted, {}, &DicomAttribute::tag));

}  // namespace

const DicomAttribute* dicom_attribute_with(std::uint32_t tag) {
  const DicomAttribute* found = std::ranges::lower_bound(wanted, tag, {}, &DicomAttribute::tag);
  return found != std::end(wanted) && found->tag == tag ? found : nullptr;
}

std::string_view DicomAttributes::text(std::string_view keyword) const {
  const auto found = values_.find(keyword);
  if (found != values_.end() && !found->second.empty()) return found->second;
  return outer ? outer->text(keyword) : "";
}

std::vector<double> DicomAttributes::numbers(std::string_view keyword) const {
  // Programs that run in a decimal-comma locale write it here too.
  std::string value(text(keyword));
  std::ranges::replace(value, ',', '.');
  auto found = numbers_in<double>(value, keyword, "\\");
  if (std::ranges::all_of(found, [](double each) { return std::abs(each) < 1e18; })) return found;
  throw Error(std::format("'{}' is not a valid number for {}", printable(value.substr(0, 40)), keyword));
}

double DicomAttributes::number(std::string_view keyword, double absent) const {
  const auto found = numbers(keyword);
  return found.empty() ? absent : found.front();
}

std::int64_t DicomAttributes::whole(std::string_view keyword, std::int64_t absent) const {
  return std::llround(number(keyword, static_cast<double>(absent)));
}

}  // namespace blobscope::io
