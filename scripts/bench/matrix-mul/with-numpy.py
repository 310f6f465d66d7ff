"""Makes inputs for matrix-mul, and judges its products, with NumPy, SciPy and pandas.

    with-numpy.py operands DIR N    writes a and b as .npy and .csv, and prints NumPy's seconds for a @ b
    with-numpy.py formats DIR       writes NAME.a.EXT and NAME.b.EXT in many forms, and their product as NAME.want
    with-numpy.py judge WANT FILE   fails unless FILE holds the product in WANT, within rounding
"""
import sys
import time

import numpy as np
import pandas as pd
import scipy.io
import scipy.sparse

random = np.random.default_rng(1)


def save_wanted(path, a, b):
    a, b = (np.asarray(m, dtype=float) for m in (a, b))
    with open(path, "wb") as file:
        np.savez(file, product=a @ b, error=a.shape[-1] * 2.0**-52 * (abs(a) @ abs(b)))


def operands(folder, side):
    a, b = random.standard_normal((2, int(side), int(side)))
    for name, matrix in (("a", a), ("b", b)):
        np.save(f"{folder}/{name}.npy", matrix)
        np.savetxt(f"{folder}/{name}.csv", matrix, fmt="%.17g", delimiter=",")
    save_wanted(f"{folder}/want", a, b)
    started = time.perf_counter()
    a @ b
    print(time.perf_counter() - started)


def formats(folder):
    a, b = random.standard_normal((2, 7, 7)) * 50
    sparse = np.where(a > 20, a, 0)
    cases = [(f"npy-{kind[1:]}{'-big' * (kind[0] == '>')}", "npy", np.save, abs(a).astype(kind), b)
             for kind in ("<f8", ">f8", "<f4", "<f2", "<i8", ">i4", "<i2", "|i1", "<u8", "|u1", "|b1")]
    cases += [
        ("npy-by-column", "npy", np.save, a[:3].T, b[:3]),
        ("npy-vector", "npy", np.save, a, b[0]),
        ("savetxt", "txt", lambda path, m: np.savetxt(path, m, header="made by NumPy"), a[:2], b),
        ("pandas", "csv", lambda path, m: pd.DataFrame(m).to_csv(path), a, b[:, :1]),
        ("pandas-semicolons", "csv", lambda path, m: pd.DataFrame(m).to_csv(path, sep=";", decimal=","), a, b),
        ("mtx-dense", "mtx", scipy.io.mmwrite, a[:4], b + b.T),
        ("mtx-skew", "mtx", scipy.io.mmwrite, a - a.T, b.astype(int)),
        ("mtx-sparse", "mtx", lambda path, m: scipy.io.mmwrite(path, scipy.sparse.coo_matrix(m), precision=17), sparse, sparse + sparse.T),
    ]
    for name, extension, write, left, right in cases:
        write(f"{folder}/{name}.a.{extension}", left)
        write(f"{folder}/{name}.b.{extension}", right)
        save_wanted(f"{folder}/{name}.want", left, right)
        print(name, extension)


def read_csv(path):
    if open(path).read(1) == ",":
        return pd.read_csv(path, index_col=0, float_precision="round_trip").to_numpy()
    return np.loadtxt(path, delimiter=",")


def judge(want, path):
    readers = {"npy": np.load, "mtx": scipy.io.mmread, "txt": np.loadtxt, "csv": read_csv}
    found, wanted = readers[path[-3:]](path), np.load(want)
    sys.exit(0 if found.shape == wanted["product"].shape and (abs(found - wanted["product"]) <= wanted["error"]).all() else 1)


{"operands": operands, "formats": formats, "judge": judge}[sys.argv[1]](*sys.argv[2:])
