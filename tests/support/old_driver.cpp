// Stands in for libcuda.so.1 of a driver that is too old. The CUDA runtime asks for the version first.

extern "C" int cuDriverGetVersion(int* version) {  // NOLINT(readability-identifier-naming): NVIDIA's name
  *version = 12040;
  return 0;
}
