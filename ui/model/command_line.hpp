#pragma once

#include <QStringList>

#include "engine/graph/graph.hpp"
#include "ui/model/workspace.hpp"

namespace blobscope::ui {

/// blobscope-cli, which lies beside the running program.
QString command_line_program();

/// The options of its `label` command that read, label, filter and measure as the window does. They leave out
/// what belongs to the open image alone: its name, its underlay, and edits.
QStringList label_options(const Workspace& workspace);

/// The whole command for the open image, quoted for a POSIX shell.
QString label_command(const Workspace& workspace);
QString graph_command(const std::filesystem::path& path, const GraphSettings& settings);

}  // namespace blobscope::ui
