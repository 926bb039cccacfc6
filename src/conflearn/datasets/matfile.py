"""A MAT file's variables, laid out alike for versions 5 and 7.3, with every axis that MATLAB gives them.

Each value is an array: of numbers, of single characters, of further values (a cell) or of dicts (a struct).
"""

from pathlib import Path
from typing import Any

import h5py
import numpy as np
import scipy.io
import scipy.sparse

from conflearn.errors import InputError

MAX_DENSE = 10_000_000  # elements to which a sparse matrix is expanded


class Unreadable(str):
    """Stands for a value of this kind, such as a table or a function handle."""


def load_variables(path: Path) -> dict[str, Any]:
    try:
        if h5py.is_hdf5(path):
            with h5py.File(path) as file:
                return {name: _from_hdf5(item) for name, item in file.items() if not name.startswith("#")}
        stored = scipy.io.loadmat(path, chars_as_strings=False)
    except Exception as error:  # scipy and h5py raise many kinds of error on a damaged file
        raise InputError(f"{path}: not a readable MAT file ({error})") from None
    return {name: _from_scipy(value) for name, value in stored.items() if not name.startswith("__")}


def mapped(array: np.ndarray, change: Any) -> np.ndarray:
    out = np.empty(array.shape, dtype=object)
    for index in np.ndindex(array.shape):
        out[index] = change(array[index])
    return out


def _from_scipy(value: Any) -> Any:
    if scipy.sparse.issparse(value):
        return value.toarray() if np.prod(value.shape) <= MAX_DENSE else Unreadable("large sparse matrix")
    if type(value) is not np.ndarray:
        return Unreadable("MATLAB object")
    if fields := value.dtype.names:
        return mapped(value, lambda item: {name: _from_scipy(item[name]) for name in fields})
    return mapped(value, _from_scipy) if value.dtype == object else value


def _from_hdf5(item: Any) -> Any:
    kind = np.asarray(item.attrs.get("MATLAB_class", b"")).astype(str).item()
    if "MATLAB_sparse" in item.attrs:
        stored = [item[name][()] if name in item else np.zeros(0, int) for name in ("data", "ir", "jc")]
        shape = (int(item.attrs["MATLAB_sparse"]), len(stored[2]) - 1)
        return _from_scipy(scipy.sparse.csc_array(tuple(stored), shape))
    if "MATLAB_object_decode" in item.attrs or kind == "function_handle":
        return Unreadable(f"MATLAB {kind}")
    if isinstance(item, h5py.Group):
        return _struct(item)
    if item.attrs.get("MATLAB_empty"):
        return np.empty((0, 0))
    value = item[()].T  # HDF5 has the axes in reverse
    if h5py.check_ref_dtype(item.dtype):
        return mapped(value, lambda reference: _from_hdf5(item.file[reference]))
    return (
        value.astype(np.uint32).view("U1")
        if kind == "char" or item.attrs.get("MATLAB_int_decode") == 4
        else value
    )


def _struct(group: h5py.Group) -> np.ndarray:
    """The fields of a struct array have no class of their own, and hold one reference an element."""
    fields = {name: _from_hdf5(item) for name, item in group.items()}
    if not fields or any("MATLAB_class" in item.attrs for item in group.values()):
        return np.full((1, 1), fields)
    out = np.empty(next(iter(fields.values())).shape, dtype=object)
    for index in np.ndindex(out.shape):
        out[index] = {name: values[index] for name, values in fields.items()}
    return out
