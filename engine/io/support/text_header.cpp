#include "engine/io/support/text_header.hpp"

#include "engine/io/support/input_file.hpp"

namespace blobscope::io {
namespace {

std::string plain_key(std::string_view key) {
  auto plain = lower_case(trim(key));
  std::erase(plain, ' ');
  return plain;
}

}  // namespace

void TextHeader::add(std::string_view line, std::string_view separator) {
  const auto at = line.find(separator);
  if (at == std::string_view::npos) return;
  values_[plain_key(line.substr(0, at))] = trim(line.substr(at + separator.size()));
}

bool TextHeader::has(std::string_view key) const { return values_.contains(plain_key(key)); }

std::string_view TextHeader::text(std::string_view key, std::string_view absent) const {
  const auto found = values_.find(plain_key(key));
  return found == values_.end() ? absent : found->second;
}

std::string_view TextHeader::required(std::string_view key) const {
  if (!has(key)) throw Error(std::format("the header has no {}", key));
  return text(key);
}

std::uint64_t read_header_lines(const std::filesystem::path& path,
                                const std::function<bool(std::string_view)>& take, std::uint64_t first) {
  constexpr std::size_t block = 1U << 14;
  constexpr std::size_t longest_header = 4U << 20;
  const InputFile file(path);
  std::string head;
  // Notepad may put a byte-order mark in front.
  if (first == 0 && file.text(0, 3) == "\xef\xbb\xbf") first = 3;
  for (std::size_t start = first; start < file.size();) {
    auto end = head.find('\n', start);
    while (end == std::string::npos && head.size() < file.size()) {
      if (head.size() >= longest_header) throw Error("the header does not end within 4 MiB");
      head += file.text(head.size(), std::max(block, head.size()));
      end = head.find('\n', start);
    }
    end = std::min(end, head.size() - 1) + 1;
    if (!take(trim(std::string_view(head).substr(start, end - start)))) return end;
    start = end;
  }
  return file.size();
}

}  // namespace blobscope::io
