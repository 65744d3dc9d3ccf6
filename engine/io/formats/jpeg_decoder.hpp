#pragma once

// clang-format off: jpeglib.h needs FILE
#include <cstdio>
#include <jpeglib.h>
// clang-format on

#include <cstddef>
#include <string_view>

namespace blobscope::io {

/// libjpeg's decoder of lossy and lossless data with 2 to 16 bits. Damage throws Error.
class JpegDecoder {
 public:
  /// Reads the header. `packed` must outlive the decoder.
  explicit JpegDecoder(std::string_view packed);

  /// What the header says, and until the first row, the settings.
  jpeg_decompress_struct* operator->() { return &state_.jpeg; }
  /// Samples of up to 8 bits take one byte, and the others two.
  void read_row(void* row);
  /// Checks what follows the last row.
  void finish();

 private:
  struct State {
    State();
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State();

    jpeg_error_mgr errors{};
    jpeg_progress_mgr progress{};
    jpeg_decompress_struct jpeg{};
  };

  State state_;
};

}  // namespace blobscope::io
