"""Labels images of any size on Dask, from Dask arrays, Zarr and OME-Zarr."""

from blobscope.dask._label import label

__all__ = ["label"]
