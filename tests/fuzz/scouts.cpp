// Scouts start only on files far longer than a fuzzer's input, so here the input says how to make one.

#define ZLIB_CONST
#include <fuzzer/FuzzedDataProvider.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <zlib.h>

#include <random>
#include <thread>

#include "engine/core/error.hpp"
#include "engine/io/support/byte_stream.hpp"
#include "tests/fuzz/targets.hpp"

namespace blobscope::fuzz {
namespace {

constexpr std::size_t mib = 1 << 20;

/// Noise, mixed with copies from a fixed distance.
void add_stretch(FuzzedDataProvider& recipe, std::string& plain) {
  const std::size_t end = plain.size() + mib / 4 - recipe.ConsumeIntegralInRange<std::size_t>(0, mib / 4);
  const unsigned letters = 200U ^ recipe.ConsumeIntegral<std::uint8_t>();
  const auto distance = recipe.ConsumeIntegralInRange<std::size_t>(1, 33'000);
  const auto copied = recipe.ConsumeIntegral<std::uint8_t>();
  std::minstd_rand random(end + 1);
  while (plain.size() < end) {
    for (int count = 0; count < 16; ++count) plain += static_cast<char>(random() % (letters + 1));
    for (int count = 0; count < copied && distance <= plain.size(); ++count)
      plain += plain[plain.size() - distance];
  }
}

/// Stretches with their own levels and kinds of block, in one member or several.
std::string gzip_from(FuzzedDataProvider& recipe, std::string& plain) {
  std::string file(4 * mib, '\0');
  z_stream zlib{};
  deflateInit2(&zlib, 1, Z_DEFLATED, 31, recipe.ConsumeIntegralInRange(4, 9), Z_DEFAULT_STRATEGY);
  zlib.next_out = reinterpret_cast<Bytef*>(file.data());
  zlib.avail_out = static_cast<uInt>(file.size());
  for (int left = 5; left > 0; --left) {
    const std::size_t first = plain.size();
    add_stretch(recipe, plain);
    deflateParams(&zlib, recipe.PickValueInArray({1, 0, 2}),
                  recipe.PickValueInArray({Z_HUFFMAN_ONLY, Z_DEFAULT_STRATEGY, Z_RLE, Z_FIXED}));
    zlib.next_in = reinterpret_cast<const Bytef*>(plain.data() + first);
    zlib.avail_in = static_cast<uInt>(plain.size() - first);
    const int flush = recipe.PickValueInArray({Z_BLOCK, Z_SYNC_FLUSH, Z_FULL_FLUSH, Z_FINISH});
    if (deflate(&zlib, left == 1 ? Z_FINISH : flush) == Z_STREAM_END) deflateReset(&zlib);
  }
  file.resize(file.size() - zlib.avail_out);
  deflateEnd(&zlib);
  return file;
}

}  // namespace

void inflate_with_scouts(std::string_view text) {
  constexpr int threads = 4;
  static const tbb::global_control workers(tbb::global_control::max_allowed_parallelism, threads);
  static tbb::task_arena arena(threads);
  FuzzedDataProvider recipe(reinterpret_cast<const std::uint8_t*>(text.data()), text.size());
  const auto scouts = recipe.ConsumeIntegralInRange<std::size_t>(1, threads - 1);
  const auto piece = mib / 4 - recipe.ConsumeIntegralInRange<std::size_t>(0, mib / 4 - 1000);
  std::string plain;
  std::string file = gzip_from(recipe, plain);
  const std::string whole = file;
  while (recipe.remaining_bytes() >= 4) {
    file[recipe.ConsumeIntegralInRange<std::size_t>(0, file.size() - 1)] = recipe.ConsumeIntegral<char>();
  }
  std::string found;
  try {
    arena.execute([&] {
      const auto stream = io::open_stream(save("a.gz", file), 0, io::Packing::gzip);
      stream->allow_memory((scouts + 1) * 3 * mib / 2);
      // A head start, or on a busy machine the scouts would be recalled before they ran.
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
      std::string buffer(piece, '\0');
      while (const std::size_t count = stream->read_some(std::as_writable_bytes(std::span(buffer)))) {
        found.append(buffer, 0, count);
      }
    });
  } catch (const Error& error) {
    return require(file != whole, error.what());
  }
  // Damage to a later member's first byte makes the rest look like padding.
  require(file == whole ? found == plain : plain.starts_with(found), "what is inflated is what was packed");
}

}  // namespace blobscope::fuzz
