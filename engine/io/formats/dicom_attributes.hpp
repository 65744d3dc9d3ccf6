#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace blobscope::io {

/// One that describes an image. Those that identify a patient are never read.
struct DicomAttribute {
  /// `words` are any number of u16. A macro is a sequence whose attributes count as its owner's.
  enum class Stored { text, long_text, u16, words, u32, f64, macro, presence };

  std::uint32_t tag;
  std::string_view keyword;
  Stored stored = Stored::text;
};

/// Null if it is not wanted.
const DicomAttribute* dicom_attribute_with(std::uint32_t tag);

/// Values by their keyword in the standard, as text. A lookup that fails goes on in `outer`.
class DicomAttributes {
 public:
  const DicomAttributes* outer = nullptr;

  void set(std::string_view keyword, std::string value) { values_[keyword] = std::move(value); }
  /// Empty if the attribute is absent.
  std::string_view text(std::string_view keyword) const;
  std::vector<double> numbers(std::string_view keyword) const;
  /// The first value.
  double number(std::string_view keyword, double absent) const;
  std::int64_t whole(std::string_view keyword, std::int64_t absent) const;

 private:
  std::map<std::string_view, std::string> values_;
};

}  // namespace blobscope::io
