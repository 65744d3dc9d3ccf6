#include "engine/io/formats/jpeg_coefficients.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <memory>

namespace blobscope::io {
namespace {

void release_pages_within(void* first, std::size_t bytes) {
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  if (std::align(page, page, first, bytes)) madvise(first, bytes / page * page, MADV_DONTNEED);
}

}  // namespace

void JpegCoefficients::watch(jpeg_decompress_struct& jpeg) {
  library_ = *jpeg.mem;
  jpeg.client_data = this;
  jpeg.mem->request_virt_barray = request;
  jpeg.mem->access_virt_barray = access;
}

jvirt_barray_ptr JpegCoefficients::request(j_common_ptr jpeg, int pool, boolean zeroed,
                                           JDIMENSION blocks_per_row, JDIMENSION rows,
                                           JDIMENSION most_at_once) {
  auto& self = *static_cast<JpegCoefficients*>(jpeg->client_data);
  const auto handle =
      self.library_.request_virt_barray(jpeg, pool, zeroed, blocks_per_row, rows, most_at_once);
  self.arrays_[handle] = {blocks_per_row};
  return handle;
}

JBLOCKARRAY JpegCoefficients::access(j_common_ptr jpeg, jvirt_barray_ptr handle, JDIMENSION first_row,
                                     JDIMENSION rows, boolean writable) {
  auto& self = *static_cast<JpegCoefficients*>(jpeg->client_data);
  // The scans write. Then a single pass reads, from the top down.
  for (Array& array = self.arrays_[handle]; writable == FALSE && array.released_rows < first_row;) {
    release_pages_within(*self.library_.access_virt_barray(jpeg, handle, array.released_rows++, 1, FALSE),
                         array.blocks_per_row * sizeof(JBLOCK));
  }
  return self.library_.access_virt_barray(jpeg, handle, first_row, rows, writable);
}

}  // namespace blobscope::io
