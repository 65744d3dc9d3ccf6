// Inflating on several threads, against what zlib packed.

#define ZLIB_CONST
#include <gmock/gmock.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <zlib.h>

#include <random>

#include "engine/core/error.hpp"
#include "engine/io/inflate/scout.hpp"
#include "engine/io/support/byte_stream.hpp"
#include "tests/io/in_folder.hpp"

namespace blobscope::io {
namespace {

constexpr std::size_t mib = 1 << 20;

/// With a high byte in every other place, copies of it never die out, as in a CT scan.
std::string noise(std::size_t size, bool high_bytes) {
  std::minstd_rand random(size);
  std::string bytes(size, '\3');
  for (std::size_t at = 0; at < size; at += high_bytes ? 2 : 1) bytes[at] = static_cast<char>(random() % 61);
  return bytes;
}

std::string packed(std::string_view bytes, Packing packing = Packing::gzip, int level = 1,
                   int strategy = Z_DEFAULT_STRATEGY) {
  z_stream zlib{};
  const int window = packing == Packing::gzip ? 31 : packing == Packing::zlib ? 15 : -15;
  deflateInit2(&zlib, level, Z_DEFLATED, window, 8, strategy);
  std::string out(deflateBound(&zlib, bytes.size()), '\0');
  zlib.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  zlib.avail_in = static_cast<uInt>(bytes.size());
  zlib.next_out = reinterpret_cast<Bytef*>(out.data());
  zlib.avail_out = static_cast<uInt>(out.size());
  EXPECT_EQ(deflate(&zlib, Z_FINISH), Z_STREAM_END);
  out.resize(zlib.total_out);
  deflateEnd(&zlib);
  return out;
}

class Inflating : public InFolder {
 protected:
  /// Reads in pieces of many sizes.
  std::string unpacked(const std::string& file, Packing packing, int threads) const {
    const tbb::global_control workers(tbb::global_control::max_allowed_parallelism, threads);
    return tbb::task_arena(threads).execute([&] {
      const auto stream = open_stream(save("packed", "abc" + file), 3, packing);
      stream->allow_memory(2 * mib * threads);
      std::string all;
      std::minstd_rand random(threads);
      for (std::size_t count = 1; count > 0;) {
        std::string piece(1 + random() % (1U << random() % 21), '\0');
        count = stream->read_some(std::as_writable_bytes(std::span(piece)));
        all.append(piece, 0, count);
      }
      return all;
    });
  }

  void expect_back(const std::string& bytes, const std::string& file, Packing packing = Packing::gzip) const {
    for (const int threads : {1, 2, 6}) EXPECT_TRUE(unpacked(file, packing, threads) == bytes) << threads;
  }
};

TEST_F(Inflating, AScoutGivesTheTrueBytesOnceItHasTheWindow) {
  for (const bool high_bytes : {false, true}) {
    const std::string bytes = noise(3 * mib, high_bytes);
    const InputFile file(save("packed", packed(bytes, Packing::bare_deflate)));
    Scout scout(file, file.size() / 4, file.size() * 3 / 4, HostArray<std::byte>(4 * mib));
    scout.run();
    ASSERT_GT(scout.size(), mib);
    EXPECT_EQ(scout.doubled() == scout.size(), high_bytes);

    std::string found(bytes.size(), '\0');
    auto rest = std::as_writable_bytes(std::span(found));
    auto inflater = std::make_unique<Inflater>(file);
    inflater->start(0);
    rest = rest.subspan(inflater->inflate(rest, scout.meeting_point()));
    ASSERT_TRUE(scout.take_over(inflater));
    while (const std::size_t count = scout.read_some(rest)) rest = rest.subspan(count);
    EXPECT_EQ(inflater->inflate(rest, file.size()), rest.size());
    EXPECT_TRUE(found == bytes);
  }
}

TEST_F(Inflating, EveryWrapperAndKindOfBlockComesBack) {
  const std::string bytes = noise(5 * mib, true) + std::string(9 * mib, 'x') + noise(4 * mib, false);
  for (const Packing packing : {Packing::gzip, Packing::zlib, Packing::bare_deflate}) {
    expect_back(bytes, packed(bytes, packing), packing);
  }
  for (const int strategy : {Z_FIXED, Z_HUFFMAN_ONLY})
    expect_back(bytes, packed(bytes, Packing::gzip, 1, strategy));
}

TEST_F(Inflating, BlocksInsideStoredDataAreNoBlocks) {
  const std::string inner = packed(noise(8 * mib, false));
  expect_back(inner, packed(inner, Packing::gzip, 0));
}

TEST_F(Inflating, MembersFollowEachOther) {
  const std::string bytes = noise(8 * mib, true);
  for (const std::size_t member : {std::size_t{65'000}, 3 * mib}) {
    std::string file = packed("");
    for (std::size_t at = 0; at < bytes.size(); at += member) file += packed(bytes.substr(at, member));
    expect_back(bytes, file + std::string(100, '\0'));
  }
}

TEST_F(Inflating, AHeaderMayBeLong) {
  std::string file = packed("voxels");
  constexpr char extra_field_and_name = 4 | 8;
  file[3] = extra_field_and_name;
  expect_back("voxels", file.insert(10, "\x01\x20" + std::string(0x2001 + 9000, 'n') + '\0'));
}

TEST_F(Inflating, DamageIsFoundWhoeverMeetsIt) {
  for (const Packing packing : {Packing::gzip, Packing::zlib}) {
    const std::string file = packed(noise(6 * mib, true), packing);
    for (std::size_t eighth = 1; eighth <= 8; ++eighth) {
      const std::size_t at = file.size() * eighth / 8 - 1;
      std::string flipped = file;
      flipped[at] = static_cast<char>(~flipped[at]);
      EXPECT_THROW(unpacked(flipped, packing, 3), Error) << eighth;
      EXPECT_THROW(unpacked(file.substr(0, at), packing, 3), Error) << eighth;
    }
  }
}

}  // namespace
}  // namespace blobscope::io
