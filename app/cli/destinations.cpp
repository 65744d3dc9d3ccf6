#include "app/cli/destinations.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <set>

#include "engine/io/format.hpp"
#include "engine/io/support/naming_errors.hpp"
#include "engine/io/support/output_file.hpp"
#include "engine/io/write.hpp"

namespace blobscope::cli {
namespace {

namespace fs = std::filesystem;

/// The same for every name of a file, whether or not it exists yet.
fs::path identity_of(const fs::path& path) {
  std::error_code unreadable;
  auto resolved = fs::weakly_canonical(fs::absolute(path, unreadable), unreadable);
  return unreadable ? path : resolved;
}

/// Names paths by where they differ: "a_scan_nii" and "b_scan_nii" for "data/a/scan.nii" and
/// "data/b/scan.nii".
std::vector<std::string> names_from_paths(const std::vector<fs::path>& paths) {
  fs::path common = paths.front().parent_path();
  for (const fs::path& path : paths) {
    while (common.has_relative_path() && *path.lexically_relative(common).begin() == "..") {
      common = common.parent_path();
    }
  }
  std::vector<std::string> names;
  for (const fs::path& path : paths) {
    auto& name = names.emplace_back(path.lexically_relative(common).string());
    std::ranges::replace_if(name, [](char letter) { return letter == '/' || letter == '.'; }, '_');
    while (name.ends_with('_')) name.pop_back();
  }
  return names;
}

/// Each input's stem, or more where that is not enough. Case does not count, as on some file systems.
std::vector<std::string> distinct_names(const std::vector<fs::path>& inputs) {
  std::vector<std::string> names;
  std::map<std::string, std::vector<std::size_t>> namesakes;
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    namesakes[io::lower_case(names.emplace_back(io::stem_of(inputs[index])))].push_back(index);
  }
  for (const auto& [stem, indices] : namesakes) {
    if (indices.size() == 1) continue;
    std::vector<fs::path> paths;
    for (const std::size_t index : indices) paths.push_back(fs::absolute(inputs[index]).lexically_normal());
    const auto longer = names_from_paths(paths);
    for (std::size_t each = 0; each < indices.size(); ++each) names[indices[each]] = longer[each];
  }
  std::set<std::string> taken;
  for (std::string& name : names) {
    const std::string wanted = name;
    for (int copy = 2; !taken.insert(io::lower_case(name)).second; ++copy) {
      name = std::format("{}_{}", wanted, copy);
    }
  }
  return names;
}

bool names_a_folder(const fs::path& target, std::size_t inputs) {
  std::error_code missing;
  if (!target.has_filename() || fs::is_directory(target, missing)) return true;
  if (inputs == 1) return false;
  if (!io::format_by_ending(target)) return true;
  throw UsageError(std::format("{}: {} inputs need an output folder, not one file",
                               io::printable(target.string()), inputs));
}

std::string ending_for(std::string_view format) {
  const auto ending =
      io::lower_case(format.starts_with('.') ? std::string(format) : '.' + std::string(format));
  const auto endings = io::writable_endings();
  if (std::ranges::count(endings, ending) == 0) {
    throw UsageError(std::format("--format takes one of {}", io::join(endings, " ")));
  }
  return ending;
}

void require_no_clash(const std::vector<fs::path>& inputs, const std::vector<fs::path>& targets) {
  std::set<fs::path> read;
  std::set<fs::path> written;
  for (const fs::path& input : inputs) read.insert(identity_of(input));
  for (const fs::path& target : targets) {
    const auto identity = identity_of(target);
    io::naming_errors(target, [&] {
      if (read.contains(identity)) throw UsageError("this file is an input, which an export never replaces");
      if (!written.insert(identity).second) throw UsageError("two outputs cannot be the same file");
    });
  }
}

}  // namespace

std::vector<Destination> plan_destinations(const std::vector<fs::path>& inputs,
                                           std::vector<fs::path> files_behind, const Outputs& outputs) {
  for (const auto& typed : {outputs.labels, outputs.mask, outputs.table}) {
    if (typed == "") throw UsageError("an output's name is empty");
    if (typed == "-") throw UsageError("an output needs a file's name: standard output is for the summary");
  }
  const auto ending = ending_for(outputs.format.value_or("nii.gz"));
  std::vector<Destination> destinations(inputs.size());
  std::vector<fs::path> targets;
  // Those that the user named.
  std::vector<fs::path> files;
  std::vector<fs::path> folders;
  const auto plan = [&](const fs::path& target, fs::path Destination::* slot, std::string_view suffix) {
    if (!names_a_folder(target, inputs.size())) {
      io::require_writable_ending(target);
      files.push_back(destinations[0].*slot = target);
      return;
    }
    folders.push_back(target);
    for (std::size_t index = 0; const std::string& name : distinct_names(inputs)) {
      targets.push_back(destinations[index++].*slot = target / std::format("{}_{}{}", name, suffix, ending));
    }
  };
  if (outputs.labels) plan(*outputs.labels, &Destination::labels, "labels");
  if (outputs.mask) plan(*outputs.mask, &Destination::mask, "mask");
  if (outputs.format && folders.empty()) {
    throw UsageError("--format is for an output folder; a file's format follows its ending");
  }
  if (outputs.table) {
    io::require_table_ending(*outputs.table);
    files.emplace_back(*outputs.table);
  }
  targets.insert(targets.end(), files.begin(), files.end());
  files_behind.insert(files_behind.end(), inputs.begin(), inputs.end());
  if (!targets.empty()) require_no_clash(files_behind, targets);
  for (const fs::path& folder : folders) io::naming_errors(folder, [&] { fs::create_directories(folder); });
  // What cannot be written is better known before the work than after it.
  for (const fs::path& file : files) io::naming_errors(file, [&] { const io::OutputFile trial(file); });
  return destinations;
}

}  // namespace blobscope::cli
