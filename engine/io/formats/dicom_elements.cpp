// The encoding of a DICOM file, as in PS3.5 section 7 and PS3.10 section 7.

#include "engine/io/formats/dicom_elements.hpp"

#include <algorithm>
#include <utility>

#include "engine/io/support/bytes.hpp"
#include "engine/io/support/input_file.hpp"

namespace blobscope::io {
namespace {

using Stored = DicomAttribute::Stored;

constexpr std::uint32_t shared_groups_tag = 0x5200'9229;
constexpr std::uint32_t per_frame_groups_tag = 0x5200'9230;
constexpr std::uint32_t float_pixels_tag = 0x7fe0'0008;
constexpr std::uint32_t double_pixels_tag = 0x7fe0'0009;
constexpr std::uint32_t pixels_tag = 0x7fe0'0010;
constexpr std::uint32_t item_tag = 0xfffe'e000;
constexpr std::uint32_t item_end_tag = 0xfffe'e00d;
constexpr std::uint32_t sequence_end_tag = 0xfffe'e0dd;
constexpr std::uint32_t undefined_length = 0xffff'ffff;
constexpr std::size_t preamble_bytes = 128;

[[noreturn]] void throw_invalid() { throw Error("the DICOM header is corrupt"); }

bool has_preamble(std::string_view head) {
  return head.size() >= preamble_bytes + 4 && head.substr(preamble_bytes, 4) == "DICM";
}

bool is_representation(std::string_view letters) {
  return letters.size() == 2 &&
         std::ranges::all_of(letters, [](char each) { return each >= 'A' && each <= 'Z'; });
}

/// A stream that can be looked ahead in.
class Cursor {
 public:
  explicit Cursor(std::unique_ptr<ByteStream> stream) : stream_(std::move(stream)) {}

  std::uint64_t position() const { return position_; }

  /// Fewer where the data ends. They last until the next call.
  std::string_view peek(std::size_t count) {
    if (buffer_.size() - used_ < count) {
      buffer_.erase(0, std::exchange(used_, 0));
      const std::size_t held = buffer_.size();
      buffer_.resize(count + 4096);
      buffer_.resize(held + stream_->read_some(std::as_writable_bytes(std::span(buffer_)).subspan(held)));
    }
    return std::string_view(buffer_).substr(used_, count);
  }

  std::string_view take(std::size_t count) {
    const auto bytes = peek(count);
    if (bytes.size() < count) throw_truncated();
    skip(count);
    return bytes;
  }

  void skip(std::uint64_t count) {
    const std::size_t buffered = std::min(count, buffer_.size() - used_);
    used_ += buffered;
    if (count > buffered) stream_->skip(count - buffered);
    position_ += count;
  }

 private:
  std::unique_ptr<ByteStream> stream_;
  std::string buffer_;
  std::size_t used_ = 0;
  std::uint64_t position_ = 0;
};

struct Element {
  std::uint32_t tag = 0;
  std::uint32_t length = 0;
  std::string representation{};
};

class Parser {
 public:
  Parser(std::unique_ptr<ByteStream> stream, bool big_endian)
      : cursor_(std::move(stream)), big_endian_(big_endian) {}

  /// Returns its size.
  std::uint64_t read_file_meta(DicomAttributes& into) {
    const bool implicit = next_is_implicit();
    while (cursor_.peek(2) == std::string_view("\2\0", 2)) read_value(next(implicit), implicit, &into);
    return cursor_.position();
  }

  /// Stops after the pixels.
  void read_data_set(DicomElements& file) {
    // Some writers name one encoding and use the other.
    const bool implicit = next_is_implicit();
    for (std::uint32_t last = 0; !cursor_.peek(1).empty();) {
      const Element element = next(implicit);
      // A stretch of zeros would otherwise be walked to its end.
      if (element.tag == 0 && last == 0 && cursor_.position() > 8) throw_invalid();
      last = element.tag;
      if (last == pixels_tag || last == float_pixels_tag || last == double_pixels_tag) {
        return find_pixels(element, file.pixels);
      }
      if (last == shared_groups_tag) {
        read_items(element, implicit, [&] { return &file.shared; });
      } else if (last == per_frame_groups_tag) {
        read_items(element, implicit, [&] {
          if (std::ssize(file.per_frame) == most_dicom_frames) throw Error("the file has too many frames");
          return &file.per_frame.emplace_back();
        });
      } else {
        read_value(element, implicit, &file.top);
      }
    }
  }

 private:
  bool next_is_implicit() {
    const auto head = cursor_.peek(6);
    return head.size() < 6 || !is_representation(head.substr(4));
  }

  template <class Number>
  Number take() {
    return number_at<Number>(cursor_.take(sizeof(Number)), 0, big_endian_);
  }

  Element next(bool implicit) {
    Element element{.tag = std::uint32_t{take<std::uint16_t>()} << 16};
    element.tag |= take<std::uint16_t>();
    if (implicit || element.tag >> 16 == item_tag >> 16) {
      element.length = take<std::uint32_t>();
      return element;
    }
    element.representation = cursor_.take(2);
    if (!is_representation(element.representation)) throw_invalid();
    element.length = take<std::uint16_t>();
    constexpr std::string_view with_long_length = "OB OD OF OL OV OW SQ SV UC UN UR UT UV";
    if (with_long_length.find(element.representation) != std::string_view::npos) {
      element.length = take<std::uint32_t>();
    }
    return element;
  }

  /// Reads elements or items until the owner's length is used up, or its end tag comes.
  template <class Read>
  void read_contents(const Element& owner, bool implicit, std::uint32_t end_tag, Read read) {
    constexpr int deepest = 64;
    if (++depth_ > deepest) throw_invalid();
    const std::uint64_t end = cursor_.position() + owner.length;
    while (owner.length == undefined_length || cursor_.position() < end) {
      const Element element = next(implicit);
      if (element.tag == end_tag) break;
      read(element);
    }
    --depth_;
  }

  /// `target` gives the place for each item's attributes, or null to pass over them.
  template <class Target>
  void read_items(const Element& sequence, bool implicit, Target target) {
    // A sequence that its writer did not know keeps the implicit encoding inside.
    implicit = implicit || sequence.representation == "UN";
    read_contents(sequence, implicit, sequence_end_tag, [&](const Element& item) {
      if (item.tag != item_tag) throw_invalid();
      DicomAttributes* into = target();
      if (!into && item.length != undefined_length) return cursor_.skip(item.length);
      read_contents(item, implicit, item_end_tag,
                    [&](const Element& each) { read_value(each, implicit, into); });
    });
  }

  void read_value(const Element& element, bool implicit, DicomAttributes* into) {
    const DicomAttribute* known = into && element.length > 0 ? dicom_attribute_with(element.tag) : nullptr;
    if (known && known->stored == Stored::presence) {
      into->set(known->keyword, "present");
      known = nullptr;
    }
    const bool macro = known && known->stored == Stored::macro;
    if (macro || element.length == undefined_length) {
      return read_items(element, implicit, [&] { return macro ? into : nullptr; });
    }
    if (!known) return cursor_.skip(element.length);
    // Every frame gets a copy of the short ones.
    const bool is_long = known->stored == Stored::long_text || known->stored == Stored::words;
    if (element.length > (is_long ? 1U << 20 : 1U << 10)) throw_invalid();
    into->set(known->keyword, as_text(cursor_.take(element.length), known->stored));
  }

  std::string as_text(std::string_view bytes, Stored stored) const {
    if (stored == Stored::u16) return std::to_string(number_at<std::uint16_t>(bytes, 0, big_endian_));
    if (stored == Stored::u32) return std::to_string(number_at<std::uint32_t>(bytes, 0, big_endian_));
    if (stored == Stored::f64) return std::format("{}", number_at<double>(bytes, 0, big_endian_));
    if (stored != Stored::words) return std::string(trim(bytes));
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 2)
      text += as_text(bytes.substr(at), Stored::u16) + '\\';
    return text;
  }

  void find_pixels(const Element& element, DicomPixelData& pixels) {
    pixels.floating = element.tag != pixels_tag;
    pixels.in_words = element.representation == "OW";
    pixels.encapsulated = element.length == undefined_length;
    const auto add = [&](const Element& span) {
      pixels.spans.push_back({cursor_.position(), span.length});
      cursor_.skip(span.length);
    };
    if (!pixels.encapsulated) return add(element);
    read_contents(element, true, sequence_end_tag, [&](const Element& item) {
      if (item.tag != item_tag) throw_invalid();
      add(item);
    });
    if (pixels.spans.size() < 2) throw_truncated();
  }

  Cursor cursor_;
  bool big_endian_;
  int depth_ = 0;
};

}  // namespace

bool is_dicom(std::string_view head) {
  if (has_preamble(head)) return true;
  // Old files have no preamble, and start with one of the first elements of group 2 or 8.
  if (head.size() < 8 || (head[0] != 2 && head[0] != 8) || head[1] != 0) return false;
  return number_at<std::uint16_t>(head, 2) <= 0x18 &&
         (is_representation(head.substr(4, 2)) || number_at<std::uint32_t>(head, 4) - 1 < 256);
}

DicomElements read_dicom_elements(const std::filesystem::path& path) {
  const auto head = InputFile(path).text(0, preamble_bytes + 4);
  if (!is_dicom(head)) throw Error(head.empty() ? "the file is empty" : "not a DICOM file");
  DicomElements file{.top = {}, .shared = {}, .per_frame = {}, .pixels = {path}};
  DicomPixelData& pixels = file.pixels;
  pixels.start = has_preamble(head) ? head.size() : 0;
  pixels.start += Parser(pixels.open(), false).read_file_meta(file.top);
  pixels.syntax = file.top.text("TransferSyntaxUID");
  Parser(pixels.open(), pixels.big_endian()).read_data_set(file);
  return file;
}

}  // namespace blobscope::io
