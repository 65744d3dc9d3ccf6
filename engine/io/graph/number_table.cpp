#include "engine/io/graph/number_table.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <format>

#include "engine/core/progress.hpp"
#include "engine/io/graph/row_parser.hpp"
#include "engine/io/support/input_file.hpp"
#include "engine/io/support/memory.hpp"

namespace blobscope::io {
namespace {

constexpr std::size_t head_bytes = std::size_t{1} << 20;
constexpr std::size_t piece_bytes = std::size_t{1} << 18;
constexpr std::size_t longest_line = std::size_t{1} << 16;
/// So that both ends of all edges can be counted in 32 bits.
constexpr std::size_t most_lines = INT32_MAX;

/// The lines that begin in one stretch of the file.
struct Piece {
  std::uint64_t offset = 0;
  std::size_t bytes = 0;
  /// Those before it, and its own.
  std::size_t lines_before = 0;
  std::size_t lines = 0;
  std::size_t rows = 0;
  Spellings spellings{};
  std::exception_ptr failure{};
};

/// Whether a line ends with the letter at `at`, which is not the last.
bool ends_line(const char* at) { return (at[0] == '\n') | ((at[0] == '\r') & (at[1] != '\n')); }

class TableReader {
 public:
  TableReader(const std::filesystem::path& path, const TableForm& form, const std::stop_token& stop)
      : file_(path),
        form_(form),
        stop_(stop),
        layout_(layout_of(file_.text(0, head_bytes), file_.size() <= head_bytes, form)),
        pieces_((file_.size() - layout_.start + piece_bytes - 1) / piece_bytes) {}

  NumberTable read() {
    if (pieces_.empty()) return {};
    for_each_piece([&](std::size_t index) { find_lines(index); });
    std::size_t lines = 0;
    for (Piece& piece : pieces_) piece.lines_before = std::exchange(lines, lines + piece.lines);
    if (lines > most_lines) throw Error(std::format("it has more than {} lines", most_lines));
    require_memory(lines * layout_.columns.size() * sizeof(double));
    table_.ids.reset(lines * form_.ids);
    table_.values.reset(lines * values());
    for_each_piece([&](std::size_t index) { parse(pieces_[index]); });

    Spellings spellings;
    for (const Piece& piece : pieces_) spellings.include(piece.spellings);
    spellings.require_agreement(layout_.separator);
    table_.signed_ids = spellings.negative_id != Spellings::never;
    for (const Piece& piece : pieces_) table_.rows += piece.rows;
    close_gaps(table_.ids, form_.ids);
    close_gaps(table_.values, values());
    return std::move(table_);
  }

 private:
  std::size_t values() const { return layout_.columns.size() - form_.ids; }

  /// Throws what the earliest piece throws, whichever thread came first.
  template <class Work>
  void for_each_piece(Work work) {
    std::atomic<std::size_t> failed = SIZE_MAX;
    tbb::parallel_for(std::size_t{0}, pieces_.size(), [&](std::size_t index) {
      give_up_if(stop_);
      try {
        if (index < failed) work(index);
      } catch (const Error&) {
        pieces_[index].failure = std::current_exception();
        failed = index;
      }
    });
    for (const Piece& piece : pieces_) {
      if (piece.failure) std::rethrow_exception(piece.failure);
    }
  }

  /// Up to `bytes` of the file, and then a line feed, so that the last line ends like the others.
  std::string_view text_at(std::uint64_t offset, std::size_t bytes) {
    HostArray<char>& buffer = buffers_.local();
    bytes = std::min(bytes, file_.size() - offset);
    buffer.reset(piece_bytes + longest_line + 2);
    file_.read(offset, std::as_writable_bytes(std::span(buffer).first(bytes)));
    buffer[bytes] = '\n';
    return {buffer.data(), bytes + 1};
  }

  void find_lines(std::size_t index) {
    // From the letter before the stretch, which tells whether a line begins with it.
    const std::size_t before = index == 0 ? 0 : 1;
    const std::uint64_t offset = layout_.start + index * piece_bytes - before;
    auto text = text_at(offset, piece_bytes + longest_line);
    text.remove_suffix(1);
    const auto line_after = [&](std::size_t at) {
      const std::size_t limit = at + longest_line - 2;
      for (; at + 1 < text.size() && !ends_line(&text[at]); ++at) {
        if (at == limit) throw Error(std::format("a line is longer than {} KiB", longest_line >> 10));
      }
      return std::min(at + 1, text.size());
    };
    const std::size_t first = index == 0 ? 0 : line_after(0);
    const std::size_t end = line_after(piece_bytes + before - 1);
    std::uint32_t lines = first < end ? 1 : 0;
    for (std::size_t at = first; at + 1 < end; ++at) lines += ends_line(&text[at]) ? 1 : 0;
    pieces_[index] = {.offset = offset + first, .bytes = end - first, .lines = lines};
  }

  void parse(Piece& piece) {
    std::string_view text = text_at(piece.offset, piece.bytes);
    RowParser parser(form_, layout_);
    std::size_t row = piece.lines_before;
    for (std::size_t line = piece.lines_before; line < piece.lines_before + piece.lines; ++line) {
      if (text.empty()) throw Error("the file changed while it was read");
      if (parser.take(text, layout_.start_line + line, table_.ids.data() + row * form_.ids,
                      table_.values.data() + row * values())) {
        ++row;
      }
    }
    piece.rows = row - piece.lines_before;
    piece.spellings = parser.spellings();
  }

  /// Removes the room of the lines that were no rows.
  template <class Number>
  void close_gaps(HostArray<Number>& numbers, std::size_t per_row) const {
    Number* end = numbers.data();
    for (const Piece& piece : pieces_) {
      const Number* first = numbers.data() + piece.lines_before * per_row;
      if (first != end) std::memmove(end, first, piece.rows * per_row * sizeof(Number));
      end += piece.rows * per_row;
    }
    numbers.reset(table_.rows * per_row);
  }

  InputFile file_;
  const TableForm& form_;
  const std::stop_token& stop_;
  TableLayout layout_;
  std::vector<Piece> pieces_;
  tbb::enumerable_thread_specific<HostArray<char>> buffers_;
  NumberTable table_;
};

}  // namespace

NumberTable read_number_table(const std::filesystem::path& path, const TableForm& form,
                              const std::stop_token& stop) {
  return TableReader(path, form, stop).read();
}

}  // namespace blobscope::io
