"""Connected components of images, volumes and graphs, for NumPy, PyTorch and CuPy."""

import importlib
from typing import TYPE_CHECKING

from blobscope._engine import version as __version__
from blobscope._graph import GraphComponents, Groups, group, label_graph
from blobscope._label import label
from blobscope._measure import measure
from blobscope._options import Options
from blobscope._shelves import release_memory

__all__ = [
    "GraphComponents",
    "Groups",
    "Options",
    "__version__",
    "group",
    "label",
    "label_graph",
    "measure",
    "release_memory",
]

if TYPE_CHECKING:
    from blobscope import dask as dask
else:

    def __getattr__(name):
        # Dask is optional, and slow to import.
        if name == "dask":
            return importlib.import_module("blobscope.dask")
        raise AttributeError(f"module 'blobscope' has no attribute {name!r}")
