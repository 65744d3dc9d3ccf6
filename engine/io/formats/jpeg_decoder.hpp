#pragma once

#include <cstddef>
#include <string_view>

#include "engine/io/formats/jpeg_coefficients.hpp"

namespace blobscope::io {

/// libjpeg's decoder of lossy and lossless data with 2 to 16 bits. Damage throws Error.
class JpegDecoder {
 public:
  /// Reads the header. `packed` must outlive the decoder.
  explicit JpegDecoder(std::string_view packed);

  /// What the header says, and until the first row, the settings.
  jpeg_decompress_struct* operator->() { return &state_.jpeg; }
  /// From its byte-order mark on. Empty if there is none.
  std::string_view exif() const;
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
    JpegCoefficients coefficients;
    jpeg_decompress_struct jpeg{};
  };

  State state_;
};

}  // namespace blobscope::io
