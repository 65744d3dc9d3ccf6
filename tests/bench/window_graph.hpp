#pragma once

#include <QDir>

namespace blobscope::ui {

/// Opens tracks with about this many edges, a tenth of them weak ties, and prints how the window keeps up.
/// Returns whether the screenshots were saved.
bool time_graph(int edges, const QDir& out);

}  // namespace blobscope::ui
