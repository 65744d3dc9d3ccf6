#include "engine/io/support/memory.hpp"

#include "tests/io/in_folder.hpp"

namespace blobscope::io {
namespace {

class ControlGroups : public InFolder {
 protected:
  void put(const std::string& name, const std::string& contents) const {
    std::filesystem::create_directories((folder / name).parent_path());
    save(name, contents);
  }
};

TEST_F(ControlGroups, TheLowestLimitAboveAJobHolds) {
  EXPECT_EQ(control_group_limit(folder), UINT64_MAX);
  put("proc/self/cgroup", "0::/slurm/job/step\n");
  put("sys/fs/cgroup/slurm/memory.max", "9000\n");
  put("sys/fs/cgroup/slurm/job/memory.max", "2000\n");
  put("sys/fs/cgroup/slurm/job/step/memory.max", "max\n");
  EXPECT_EQ(control_group_limit(folder), 2000U);
}

TEST_F(ControlGroups, AContainerOfVersionOneSeesItsOwnGroupAtTheRoot) {
  put("proc/self/cgroup", "5:cpu:/other\n4:memory:/docker/abc\n0::/\n");
  put("sys/fs/cgroup/memory/memory.limit_in_bytes", "3000\n");
  put("sys/fs/cgroup/memory/other/memory.limit_in_bytes", "1\n");
  EXPECT_EQ(control_group_limit(folder), 3000U);
}

}  // namespace
}  // namespace blobscope::io
