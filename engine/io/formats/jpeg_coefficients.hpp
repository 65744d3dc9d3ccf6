#pragma once

// clang-format off: jpeglib.h needs FILE
#include <cstdio>
#include <jpeglib.h>
// clang-format on

#include <map>

namespace blobscope::io {

/// libjpeg holds all the coefficients of a progressive file until the last row is out. This gives their
/// memory back to the system as the rows are made, so that both are never held whole.
class JpegCoefficients {
 public:
  /// Stands between the decoder and its memory manager from now on, and so must not move.
  void watch(jpeg_decompress_struct& jpeg);

 private:
  struct Array {
    JDIMENSION blocks_per_row = 0;
    JDIMENSION released_rows = 0;
  };

  static jvirt_barray_ptr request(j_common_ptr jpeg, int pool, boolean zeroed, JDIMENSION blocks_per_row,
                                  JDIMENSION rows, JDIMENSION most_at_once);
  static JBLOCKARRAY access(j_common_ptr jpeg, jvirt_barray_ptr handle, JDIMENSION first_row, JDIMENSION rows,
                            boolean writable);

  jpeg_memory_mgr library_{};
  std::map<jvirt_barray_ptr, Array> arrays_;
};

}  // namespace blobscope::io
