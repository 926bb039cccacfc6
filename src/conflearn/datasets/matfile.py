"""A MAT file's variables, laid out alike for versions 5 and 7.3."""

from pathlib import Path
from typing import Any

import h5py
import numpy as np
import pymatreader

from conflearn.errors import InputError


def load_variables(path: Path) -> dict[str, Any]:
    """Cells become lists, and structs dicts; a struct array is a dict of lists. Axes of length 1 vanish."""
    try:
        variables = pymatreader.read_mat(path)
    except Exception as error:  # scipy and h5py raise many kinds of error on a damaged file
        raise InputError(f"{path}: not a readable MAT file ({error})") from None
    variables = {name: value for name, value in variables.items() if not name.startswith(("__", "#"))}
    if not h5py.is_hdf5(path):
        return variables
    with h5py.File(path) as file:
        return _with_shapes(variables, file)


def _with_shapes(value: Any, stored: Any) -> Any:
    """Restore the rows and columns of version 7.3 cell arrays, which pymatreader flattens."""
    if isinstance(stored, h5py.Group) and isinstance(value, dict):
        return {name: _with_shapes(item, stored[name]) for name, item in value.items()}
    if not isinstance(stored, h5py.Dataset) or not h5py.check_ref_dtype(stored.dtype):
        return value
    references = stored[()]
    if not (isinstance(value, list) and len(value) == references.size):
        return _with_shapes(value, stored.file[references.item()]) if references.size == 1 else value
    items = np.empty(references.size, dtype=object)
    for i, reference in enumerate(references.flat):
        items[i] = _with_shapes(value[i], stored.file[reference])
    return items.reshape(references.shape).T.squeeze().tolist()
