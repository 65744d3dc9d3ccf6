// A lost GPU, a display that CUDA cannot reach, and too old an OpenGL: the user's work outlives each.

#include <gmock/gmock.h>

#include <QLibrary>
#include <QMessageBox>
#include <QProcess>
#include <QTest>

#include "tests/ui/lose_gpu.hpp"
#include "tests/ui/nifti.hpp"
#include "tests/ui/window_fixture.hpp"

namespace blobscope::ui {
namespace {

using Variables = std::map<QString, QString>;

const Variables software_opengl{{"LIBGL_ALWAYS_SOFTWARE", "1"},
                                {"__GLX_VENDOR_LIBRARY_NAME", "mesa"},
                                {"__NV_PRIME_RENDER_OFFLOAD", "0"}};

bool has_mesa() { return QLibrary("GLX_mesa", 0).load(); }

class Failures : public Window {
 protected:
  /// Repeats this test in a new process with these variables, and returns whether this is that process.
  static bool in_own_process(const Variables& variables = {}) {
    if (qEnvironmentVariableIsSet("BLOBSCOPE_OWN_PROCESS")) return true;
    const auto& test = *::testing::UnitTest::GetInstance()->current_test_info();
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("BLOBSCOPE_OWN_PROCESS", "1");
    for (const auto& [name, value] : variables) environment.insert(name, value);
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(QFile::symLinkTarget("/proc/self/exe"),
                  {QString("--gtest_filter=%1.%2").arg(test.test_suite_name(), test.name())});
    process.waitForFinished(300'000);
    const std::string output = process.readAll().toStdString();
    EXPECT_TRUE(process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0) << output;
    if (output.find("SKIPPED") != std::string::npos) [&] { GTEST_SKIP() << output; }();
    return false;
  }

  /// Leaves a threshold, a deleted box and a selected one.
  void do_some_work(std::optional<Device> device) {
    save_nifti(folder.filePath("image.nii"), three_boxes());
    document.open({folder.filePath("image.nii").toStdString(), {}, {.device = device}});
    settle();
    enter("min", "100");
    push("connectivity_6");
    click_row(0);
    push("delete");
    click_row(1);
  }

  void expect_the_work_to_be_kept() {
    settle();
    EXPECT_EQ(window.findChild<QMessageBox*>(), nullptr);
    EXPECT_EQ(document.problem(), "");
    EXPECT_EQ(cells("Voxels"), (QStringList{"256", "125"}));
    EXPECT_EQ(selection.labels(), std::vector<std::uint32_t>{2});
    answer("export_labels", "kept.nii");
    EXPECT_EQ(labels_in_file(folder.filePath("kept.nii")), labels_from_cpu(document));
    push("undo");
    EXPECT_EQ(cells("Voxels"), (QStringList{"2,016", "256", "125"}));
  }

  void expect_the_cpu_to_have_taken_over(const std::string& excuse = ", as the GPU has failed") {
    expect_the_work_to_be_kept();
    EXPECT_THAT(text_in("machine").toStdString(), ::testing::HasSubstr("on the CPU" + excuse));
    selection.clear();
    selection.move_crosshair(in_large);
    appearance.set(&Look::opacity, 1.0);
    appearance.set(&Look::crosshair, false);
    EXPECT_EQ(colour_at(slice(Pane::axial).centre_of(in_large)), colour_of_label(3));
  }

  /// `next_step` is the first to meet the loss.
  void lose_gpu_before(std::optional<Device> device, const std::function<void()>& next_step) {
    if (!gpu_status().usable) GTEST_SKIP() << gpu_status().description;
    if (!in_own_process()) return;
    do_some_work(device);
    ASSERT_EQ(document.labeling().result.device(), Device::cuda);
    ASSERT_TRUE(lose_gpu());
    next_step();
    expect_the_cpu_to_have_taken_over();
    open(BLOBSCOPE_DATASETS "/coins.png");
    EXPECT_EQ(labels_of(document.labeling().result), labels_from_cpu(document));
  }

  void work_with_opengl(const QString& version) {
    if (!has_mesa()) GTEST_SKIP() << "Mesa is not installed";
    Variables variables = software_opengl;
    variables["MESA_GL_VERSION_OVERRIDE"] = version;
    if (!in_own_process(variables)) return;
    do_some_work({});
    EXPECT_EQ(canvas.failure(), "the views need OpenGL 4.3, and this display has " + version);
    expect_the_work_to_be_kept();
  }
};

TEST_F(Failures, AGpuIsLostBeforeALabeling) {
  lose_gpu_before({}, [this] { enter("min_size", "2"); });
}

TEST_F(Failures, AGpuThatWasAskedForIsLostBeforeALabeling) {
  lose_gpu_before(Device::cuda, [this] { enter("min_size", "2"); });
}

TEST_F(Failures, AGpuIsLostBeforeAnExport) {
  lose_gpu_before({}, [this] {
    answer("export_mask", "mask.nii");
    EXPECT_EQ(std::ranges::count(labels_in_file(folder.filePath("mask.nii")), 1), 256 + 125);
  });
}

TEST_F(Failures, AGpuIsLostBeforeAMeasure) {
  lose_gpu_before({}, [this] {
    trigger(window, "Mean, minimum and maximum");
    settle();
    EXPECT_EQ(cells("Mean"), (QStringList{"120", "200"}));
  });
}

TEST_F(Failures, AGpuIsLostBeforeASliceIsFetched) {
  canvas.limit_textures(16);
  lose_gpu_before({}, [this] { selection.move_crosshair(in_dim); });
}

TEST_F(Failures, AGpuIsLostUnderThePointer) {
  lose_gpu_before({}, [this] { canvas.set_pointer(slice(Pane::axial).centre_of(in_small)); });
}

TEST_F(Failures, TheCpuStandsInForAGpuThatIsAskedForAndAbsent) {
  if (!in_own_process({{"CUDA_VISIBLE_DEVICES", "-1"}})) return;
  do_some_work(Device::cpu);
  document.change_settings([](Settings& settings) { settings.device = Device::cuda; });
  enter("min_size", "2");
  expect_the_cpu_to_have_taken_over(": " + gpu_status().description);
}

#if BLOBSCOPE_CUDA
TEST_F(Failures, AnOldDriverIsNamedAsTheReasonForTheCpu) {
  const QString libraries = BLOBSCOPE_OLD_DRIVER ":" + qEnvironmentVariable("LD_LIBRARY_PATH");
  if (!in_own_process({{"LD_LIBRARY_PATH", libraries}})) return;
  do_some_work({});
  EXPECT_THAT(
      text_in("machine").toStdString(),
      ::testing::HasSubstr("on the CPU: the NVIDIA driver supports CUDA 12.4, and CUDA 13 is needed"));
}
#endif

TEST_F(Failures, LabelsAreUploadedToADisplayThatCudaCannotReach) {
  if (!gpu_status().usable) GTEST_SKIP() << gpu_status().description;
  if (!has_mesa()) GTEST_SKIP() << "Mesa is not installed";
  if (!in_own_process(software_opengl)) return;
  do_some_work(Device::cuda);
  EXPECT_EQ(document.labeling().result.device(), Device::cuda);
  EXPECT_TRUE(text_in("machine").contains("texture upload"));
  EXPECT_TRUE(canvas.paint_path().reason_for_upload.startsWith("CUDA could not"));
  EXPECT_EQ(canvas.read_labels_back(), labels_from_cpu(document));
  expect_the_work_to_be_kept();
}

TEST_F(Failures, OpenGl33LeavesAMessageAndTheTable) { work_with_opengl("3.3"); }

TEST_F(Failures, OpenGl21LeavesAMessageAndTheTable) { work_with_opengl("2.1"); }

}  // namespace
}  // namespace blobscope::ui
